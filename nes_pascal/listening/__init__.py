"""Songs and sounds outside a game: as an NSF file, and as WAV files of what that plays."""
