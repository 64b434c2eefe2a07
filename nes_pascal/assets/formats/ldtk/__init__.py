"""Projects of the level editor LDtk, from version 1.0 on."""
