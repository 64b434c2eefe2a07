"""Asset files to neutral models, and those to NES data."""
