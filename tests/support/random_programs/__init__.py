"""Random programs that always end and never leave an array's bounds."""
