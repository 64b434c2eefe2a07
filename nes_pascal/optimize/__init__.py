"""Passes over the IR, one to a file. `pipeline` puts them in order."""
