"""What scrolling costs, and that it keeps within the vblank."""

import pytest
from support.roms import ROOT
from support.world_costs import SWITCHING, cost, game
from support.world_maps import RandomWorld
from support.world_writes import latest_write

from nes_pascal.cartridge.timing import VBLANK_CYCLES


@pytest.mark.parametrize(("size", "most"), [((70, 15), 700), ((60, 60), 900)])
def test_a_walk_takes_little_on_average(size, most, tmp_path):
    frames = cost(RandomWorld(tmp_path, "w", *size, 1), "nes.set_camera(X, Y)", (2, 0))
    assert 300 < sum(frames) / len(frames) <= most


@pytest.mark.parametrize(
    ("start", "is_noise", "most"), [((160, 32), True, 5000), ((168, 32), False, 5000)]
)
def test_the_worst_frame_at_full_speed(start, is_noise, most, tmp_path):
    """From the second start, a row and a column of cells come near in the same frames."""
    world = RandomWorld(tmp_path, "w", 60, 60, 1, is_noise=is_noise)
    assert 4000 < max(cost(world, "nes.set_camera(X, Y)", (8, 8), start=start)) <= most


@pytest.mark.parametrize("size", [(70, 15), (16, 60), (60, 60)])
def test_a_look_near_the_camera_is_quick(size, tmp_path):
    """With the loading of its arguments, and the storing of its result."""
    world, start = RandomWorld(tmp_path, "w", *size, 1), (8, 0)
    frames = cost(world, "Hit := nes.world_solid(X, Y)", (7, 5), start=start)
    assert 50 < max(frames) <= 90


BUSY = """nes.set_camera(X, Y); nes.draw(fly.all_0, X + 99, Y + 99);
    if Turn mod 3 = 0 then nes.set_background_color(nes_color(Turn and 7));
    if Turn mod 4 = 0 then nes.print(0, 0, 'THE QUICK BROWN FOX JUMPS OVER X');
    if Turn mod 2 = 0 then nes.set_world_cell(X + 99, Y + 99, 2);
    if nes.frame_count = 9 then nes.fade_to(1, 1)"""


@pytest.mark.parametrize("speed", [(8, 8), (8, 0), (3, 5)])
@pytest.mark.parametrize(
    ("mapper", "rows"), [("mmc1", 0), ("mmc1", 1), ("mmc1", 4), ("mmc3", 2), ("mmc3", "lo(Turn)")]
)
def test_no_write_falls_outside_the_vblank(mapper, rows, speed, tmp_path):
    world, setup = RandomWorld(tmp_path, "w", 60, 60, 1), f"nes.show_status({rows})" if rows else ""
    assets = {"sprites": {"fly": ROOT / "assets/firefly.png"}}
    rom = game(world, BUSY, speed, setup, assets=assets, mapper=mapper, policy=SWITCHING)
    assert 1200 < latest_write(rom, 24) <= VBLANK_CYCLES
