"""The answers that change no text: completion, hovers, outlines and the like."""
