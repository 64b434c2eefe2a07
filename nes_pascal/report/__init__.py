"""Says where a ROM's bytes go, and which lines of Pascal asked for them."""
