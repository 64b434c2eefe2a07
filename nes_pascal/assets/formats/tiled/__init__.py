"""Maps and tilesets from Tiled."""
