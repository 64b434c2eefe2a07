"""Scopes, units, types and declarations."""
