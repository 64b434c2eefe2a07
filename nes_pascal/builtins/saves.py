"""Saved games."""

TITLE = "Saved games"
