"""Every frame of a scrolling world equals its map, on every board and in both emulators."""

import pytest
from support.world_maps import RandomWorld
from support.world_walks import Walk, walking_rom

from nes_pascal.banking.policy import GENEROUS

ACROSS, DOWN, BOTH, TINY = (70, 15), (16, 70), (50, 45), (12, 10)
# The sizes of a ROM's worlds in cells, and the rows of its status bar. Each has its own engine.
SHAPES = {
    "across": ([ACROSS, TINY], 0),
    "down": ([DOWN, (10, 16)], 0),
    "both": ([BOTH, DOWN, (17, 15)], 0),
    "vast": ([(1024, 300)], 0),
    "across under a bar": ([ACROSS], 4),
    "across under a low bar": ([ACROSS], 2),
    "across under an odd bar": ([ACROSS], 3),
    "down under a bar": ([DOWN], 6),
    "both under a bar": ([BOTH, ACROSS], 4),
    "both under a low bar": ([BOTH], 2),
    "both under one row": ([BOTH], 1),
}
IN_CYNES = ("nrom", "uxrom", "mmc1", "mmc3")
SCATTERED = GENEROUS._replace(scatters=True)


def worlds_of(folder, shape, seed):
    sizes = enumerate(SHAPES[shape][0])
    return {f"w{n}": RandomWorld(folder, f"w{n}", *size, seed + n) for n, size in sizes}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_frame_equals_the_map(shape, tmp_path, exhaustive, request):
    """The shapes take turns at the boards, unless all are asked for."""
    first, rows = request.config.getoption("--first-seed"), SHAPES[shape][1]
    turn = list(SHAPES).index(shape) % len(IN_CYNES)
    for seed, mapper in enumerate(IN_CYNES if exhaustive else [IN_CYNES[turn]], first):
        worlds = worlds_of(tmp_path, shape, seed)
        rom = walking_rom(worlds, rows, mapper=mapper, policy=SCATTERED)
        Walk(rom.boot(), worlds, rows, seed).wander(1000 if exhaustive else 120)


@pytest.mark.parametrize("region", ["ntsc", "pal", "dendy"])
@pytest.mark.parametrize("mapper", [*IN_CYNES, "unrom512"])
def test_the_second_emulator_agrees(mapper, region, tmp_path, exhaustive, request):
    seed = request.config.getoption("--first-seed")
    few = {"ntsc": ["both"], "pal": ["both under a bar"], "dendy": []}[region]
    for shape in SHAPES if exhaustive else few or ["down under a bar"]:
        worlds, rows = worlds_of(tmp_path, shape, seed), SHAPES[shape][1]
        rom = walking_rom(worlds, rows, mapper=mapper, region=region, policy=SCATTERED)
        Walk(rom.boot_quickly(), worlds, rows, seed).wander(400 if exhaustive else 50)


def test_a_map_of_small_tiles_is_solid_and_classed_by_the_tile(tmp_path):
    worlds = {"w": RandomWorld(tmp_path, "w", 75, 61, 3, tile_count=3, size=8)}
    worlds["w"].kinds[:] = ["coin", "", "ladder"]
    worlds["w"].solid[:] = [True, False, True]
    worlds["w"].save()
    Walk(walking_rom(worlds).boot_quickly(), worlds, 0, 3).wander(200)


@pytest.mark.parametrize(("rows", "region"), [(0, "ntsc"), (4, "ntsc"), (2, "pal")])
def test_bands_scroll_at_their_own_speeds(rows, region, tmp_path):
    worlds = worlds_of(tmp_path, "both under a bar", 5)
    worlds["w1"].with_bands((24, 0), (40, 0.125), (48, 0.5), (96, 0.9375))
    worlds["far"] = RandomWorld(tmp_path, "far", 300, 15, 9).with_bands((64, 0.75))
    rom = walking_rom(worlds, rows, region=region)
    assert rom.layout.cartridge.mapper == "mmc3"
    Walk(rom.boot() if rows == 4 else rom.boot_quickly(), worlds, rows, 5).wander(70)
