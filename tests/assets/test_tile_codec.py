"""Whatever the encoder is given, the 6502 sends back."""

from random import Random

import pytest
from support.art import SAMPLES
from support.converting import converted
from support.roms import ROOT
from support.tile_decoder import decoder, unpacked

from nes_pascal.assets.pack.tile_codec import CHANGES, compress_tiles

OURS = [ROOT / "assets" / name for name in ("garden.png", "stars/title.png", "fireflies/night.png")]
THEIRS = [*SAMPLES.glob("png/powerpad_bg.png"), *SAMPLES.glob("png/spaminc_title.png")]


def random_tiles(chance, count):
    """Of planes and rows of every kind that has a code."""
    rows = [0] * 8
    for _ in range(2 * count):
        before, own = rows[-8:], [rows[-1]]
        for _ in range(8):
            changed = own[-1] ^ chance.choice(CHANGES)
            own.append(chance.choice([own[-1], 0, 255, changed, changed, chance.randrange(256)]))
        own = chance.choice([own[1:], own[1:], own[1:], [0] * 8, [255] * 8])
        rows += [a ^ b for a, b in zip(own, before, strict=True)] if chance.randrange(2) else own
    return bytes(rows[8:])


def test_random_tiles_come_back(request):
    for seed in range(5000 if request.config.getoption("exhaustive") else 80):
        chr_ = random_tiles(chance := Random(seed), chance.choice([1, 1, 2, 3, 20]))
        assert unpacked(compress_tiles(chr_), seed)[0] == chr_, seed


@pytest.mark.parametrize("chr_", [bytes(4096), Random(1).randbytes(4096)], ids=["blank", "noise"])
def test_a_whole_table_comes_back_and_fits_a_bank(chr_):
    assert unpacked(stream := compress_tiles(chr_))[0] == chr_
    assert len(stream) < 4096 * 4 / 3


@pytest.mark.parametrize("paths", [OURS, THEIRS], ids=["ours", "samples"])
def test_real_art_is_small_and_quick(paths):
    if not paths:
        pytest.skip("there are no samples")
    raw = [converted(path).tiles for path in paths]
    streams = list(map(compress_tiles, raw))
    sent, cycles = zip(*map(unpacked, streams), strict=True)
    assert list(sent) == raw
    assert sum(map(len, streams)) <= 0.61 * sum(map(len, raw))
    assert sum(cycles) <= 60 * sum(map(len, raw))
    assert len(decoder()) <= 242
