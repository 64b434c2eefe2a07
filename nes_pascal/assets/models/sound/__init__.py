"""Songs and sounds, whatever format they came in."""
