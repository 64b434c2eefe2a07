"""Packs a ROM's samples. The channel can read them only from $C000 up, and at any moment, so they
go at the end of the fixed bank.
"""

from collections.abc import Sequence

from nes_pascal.assets.models.sound.samples import ADDRESS_STEP, MOST_SAMPLE_BYTES
from nes_pascal.assets.models.sound.songs import Song, Sound
from nes_pascal.assets.pack.shelf import Shelf, byte_lines
from nes_pascal.assets.pack.sound.data import too_many

SampleLabels = dict[bytes, str]


def pack_samples(users: Sequence[Song | Sound], shelf: Shelf) -> SampleLabels:
    labels: SampleLabels = {}
    data = b""
    for user in users:
        for sample in (each for each in user.samples if each not in labels):
            data += bytes(-len(data) % ADDRESS_STEP)
            labels[sample] = f"samples+{len(data)}"
            data += sample
        if len(data) > MOST_SAMPLE_BYTES:
            hint = "shorten the longest samples, lower their rate, or give a song `samples = false`"
            raise too_many(MOST_SAMPLE_BYTES, "bytes of samples", user, hint)
    if data:
        data += bytes(-(len(data) + shelf.board.top) % ADDRESS_STEP)
        shelf.sample_bytes = len(data)
        shelf.lines += [f".export nes_sample_bytes: abs = {len(data)}", '.segment "SAMPLES"']
        shelf.lines += ["samples:", *byte_lines(data), '.segment "RODATA"']
    return labels
