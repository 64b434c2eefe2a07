"""The APU's channels, in FamiTracker's order. Four play tones, and the fifth plays samples."""

CHANNELS = ("pulse1", "pulse2", "triangle", "noise")
PULSE_1, PULSE_2, TRIANGLE, NOISE, DPCM = range(5)
