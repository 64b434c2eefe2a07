"""Games in a browser. `common/` has what the live player and an exported game both use."""
