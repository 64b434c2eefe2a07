"""Reads a project as it stands in the editor, with the compiler's own front end."""
