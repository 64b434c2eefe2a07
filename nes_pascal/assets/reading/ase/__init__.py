"""Aseprite's own files, which end in .aseprite or .ase."""
