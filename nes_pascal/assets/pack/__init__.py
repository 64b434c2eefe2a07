"""Turns the models that one program uses into the bytes that the runtime reads."""
