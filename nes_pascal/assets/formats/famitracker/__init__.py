"""FamiTracker's text export."""
