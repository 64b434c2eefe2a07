"""What an asset is, whatever format it came in. The compiler sees only `interface.py`."""
