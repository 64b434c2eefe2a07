"""Runs a ROM without a picture, and finds where its cycles go."""
