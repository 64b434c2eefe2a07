"""Asset files to neutral models, and those to NES data. The compiler sees only `interface.py`."""
