"""Checks statements and expressions."""
