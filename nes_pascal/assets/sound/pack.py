"""Writes the songs and sounds that one program uses as ca65 data."""

from collections.abc import Collection
from typing import Any


def pack_audio(songs: list[Any], sounds: list[Any], features: Collection[str]) -> list[str]:
    return []
