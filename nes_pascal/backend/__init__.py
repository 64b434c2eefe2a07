"""IR to ca65 source. `generate` shows the order of the stages."""
