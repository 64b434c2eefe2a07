"""Turns songs and sounds into what the driver reads."""
