"""Finds the palettes and tiles with which the NES can show a picture."""
