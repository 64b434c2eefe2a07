"""Writes WAV files."""

import struct

import numpy as np


def sine(hertz, seconds, rate=44100):
    return 0.4 * np.sin(2 * np.pi * hertz * np.arange(int(seconds * rate)) / rate)


def wav(values, rate=44100, kind="<i2", channels=1, *, is_extensible=False):
    """`kind` is numpy's name for a sample, or `24`."""
    values = np.repeat(values, channels)
    if kind == "24":
        data = (values * 0x7FFFFFFF).astype("<i4").view("u1").reshape(-1, 4)[:, 1:].tobytes()
    else:
        scaled = {"u1": values * 127 + 128, "<i2": values * 0x7FFF, "<i4": values * 0x7FFFFFFF}
        data = scaled.get(kind, values).astype(kind).tobytes()
    size, encoding = len(data) // len(values), 3 if "f" in kind else 1
    block = size * channels
    form = struct.pack(
        "<HHIIHH",
        0xFFFE if is_extensible else encoding,
        channels,
        rate,
        rate * block,
        block,
        8 * size,
    )
    form += struct.pack("<HHIH14x", 22, 8 * size, 0, encoding) * is_extensible
    chunks = ((b"JUNK", b"odd"), (b"fmt ", form), (b"data", data))
    body = b"".join(
        name + struct.pack("<I", len(own)) + own + bytes(len(own) % 2) for name, own in chunks
    )
    return b"RIFF" + struct.pack("<I", 4 + len(body)) + b"WAVE" + body
