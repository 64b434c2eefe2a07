"""What the compiler and the build know of the 6502 runtime: its files and its features."""
