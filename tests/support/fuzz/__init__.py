"""Mutates valid projects, and requires each to end in a ROM or a located message."""
