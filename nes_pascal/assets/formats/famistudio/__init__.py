"""FamiStudio: its text export, and how it plays a song."""
