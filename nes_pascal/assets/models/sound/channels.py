"""The APU's channels that the driver plays, in FamiTracker's order."""

CHANNELS = ("pulse1", "pulse2", "triangle", "noise")
PULSE_2, TRIANGLE, NOISE = 1, 2, 3
