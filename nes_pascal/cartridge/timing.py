"""The NTSC console's frame, in CPU cycles."""

FRAME_CYCLES = 29781
VBLANK_CYCLES = 2273
