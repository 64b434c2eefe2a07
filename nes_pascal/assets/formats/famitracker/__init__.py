"""FamiTracker and its forks: their modules, their text exports, and how they play them."""
