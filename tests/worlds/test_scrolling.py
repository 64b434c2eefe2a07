"""Every frame of a scrolling world equals its map, on every board and in both emulators."""

import pytest
from support.world_maps import RandomWorld
from support.world_walks import Walk, walking_rom

ACROSS, DOWN, BOTH, TINY = (70, 15), (16, 70), (50, 45), (12, 10)
# The sizes of a ROM's worlds in cells, and the rows of its status bar. Each has its own engine.
SHAPES = {
    "across": ([ACROSS, TINY], 0),
    "down": ([DOWN, (10, 16)], 0),
    "both": ([BOTH, DOWN, (17, 15)], 0),
    "across under a bar": ([ACROSS], 4),
    "across under a low bar": ([ACROSS], 2),
    "across under an odd bar": ([ACROSS], 3),
    "down under a bar": ([DOWN], 6),
    "both under a bar": ([BOTH, ACROSS], 4),
    "both under a low bar": ([BOTH], 2),
    "both under one row": ([BOTH], 1),
    "vast": ([(1024, 300)], 0),
}
IN_CYNES = ("nrom", "uxrom", "mmc1", "mmc3")


def worlds_of(folder, shape, seed):
    sizes = enumerate(SHAPES[shape][0])
    return {f"w{n}": RandomWorld(folder, f"w{n}", *size, seed + n) for n, size in sizes}


@pytest.mark.parametrize("mapper", IN_CYNES)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_frame_equals_the_map(shape, mapper, tmp_path):
    worlds, rows = worlds_of(tmp_path, shape, 1), SHAPES[shape][1]
    rom = walking_rom(worlds, rows, mapper=mapper)
    Walk(rom.boot(), worlds, rows, 1).wander(150)
