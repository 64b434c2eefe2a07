"""The JSON that Aseprite exports with a sprite sheet."""
