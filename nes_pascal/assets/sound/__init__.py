"""Music and sounds: from FamiTracker text and written notes to what the driver reads."""
