"""The Language Server Protocol: each request, in terms of what the rest of the package finds."""
