"""Rebuilding while the user works."""
