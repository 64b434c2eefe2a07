"""Where a world meets the rest of the runtime: nothing starves, and no picture is wrong."""

import numpy as np
import pytest
from PIL import Image
from support.art import saved
from support.roms import Rom
from support.world_costs import SWITCHING
from support.world_maps import RandomWorld
from support.world_writes import latest_write

from nes_pascal.assets.models.colors import TABLES
from nes_pascal.cartridge.timing import VBLANK_CYCLES

GAME = """program P;
var Turn, Texts, Spin: word; Shown: byte; Look: nes_progress; Notes: array[0..99] of byte;
procedure Vblank; begin while Spin > 0 do dec(Spin) end;
procedure Update; begin inc(Turn); {each} end;
begin {setup}; nes.on_update(Update); nes.run end."""
PINK, DARK, LIGHT = 0x25, 0x07, 0x17
BAR = "nes.show_status(4)"
# Colours and text in every frame, and three figures with more than 256 tiles in all.
GREEDY = """nes.set_camera({} * Turn, {} * Turn); nes.set_background_color(nes_color(Turn div 9));
    if not nes.drawing then begin inc(Texts); nes.print(0, 1, 'THE QUICK BROWN FOX JUMPS OVER') end;
    case Shown of 1: nes.animate(Look, f1.all); 2: nes.animate(Look, f2.all) end;
    nes.draw(Look.Frame, 0, 0);
    if Turn > 5 then nes.draw(f0.all_0, nes.camera_x + 99, nes.camera_y + 99)"""


def game(world, setup, each="", assets=None, **settings):
    text = GAME.format(setup=setup, each=each)
    return Rom(text, {"worlds": {"w": world.entry}} | (assets or {}), **settings)


def pictures(rom, first_turn, count):
    """Those that are not blank."""
    machine = rom.boot_quickly().run(6)
    while machine["Turn"] < first_turn:
        machine.run(1)
    taken = [machine.run(1).nes.picture.copy() for _ in range(count)]
    return [each for each in taken if len(np.unique(each)) > 1]


def is_view(picture, world, x, y):
    return (picture == world.view(world.grid, x, y))[32:232, 8:248].all()


def greedy_game(folder, rows, speed, setup, **settings):
    world = RandomWorld(folder, "w", 90, rows, 1, is_noise=False)
    world.grid[:], world.animations = 0, {0: [0, 4]}
    for tile, color in ((0, DARK), (4, LIGHT)):
        world.tiles[tile] = np.where(np.tri(16, k=-12), 0x27, color)
        world.tiles[tile][0, [0, 9]] = world.tiles[tile][9, 9] = 0x27
    world.save()

    def figure(number, frames):
        dots = np.random.default_rng(number).integers(0, 2, (16, 16 * frames, 1))
        image = Image.fromarray((dots * (*TABLES["fceux"][PINK], 255)).astype("uint8"))
        return {"file": saved(image, folder / f"f{number}.png"), "frame": [16, 16]}

    sprites = {f"f{n}": figure(n, frames) for n, frames in enumerate((1, 40, 40))}
    setup = f"{setup}; nes.show_world(worlds.w, 0, 0); nes.fade_to(4, 1)"
    return game(world, setup, GREEDY.format(*speed), {"sprites": sprites}, **settings)


@pytest.mark.parametrize(("rows", "speed"), [(15, (0, 0)), (15, (8, 0)), (90, (4, 4))])
def test_colours_text_tiles_and_figures_all_get_their_turn(rows, speed, tmp_path):
    machine = greedy_game(tmp_path, rows, speed, BAR).boot_quickly().run(40)
    texts, seen = machine["Texts"], [machine.run(1).nes.picture.copy() for _ in range(40)]
    assert machine["Texts"] >= texts + 4 and PINK in seen[-1]
    assert {(each[150:200] == DARK).mean() > 0.5 for each in seen} == {False, True}
    assert len({each[4, 100] for each in seen}) >= 4


@pytest.mark.parametrize(
    ("rows", "speed", "setup", "mapper"),
    [(15, (2, 0), BAR, "mmc1"), (90, (8, 3), BAR, "mmc3"), (90, (8, 8), "", "uxrom")],
)
def test_together_they_keep_within_the_vblank(rows, speed, setup, mapper, tmp_path):
    rom = greedy_game(tmp_path, rows, speed, setup, mapper="auto", policy=SWITCHING)
    assert 1800 < latest_write(rom.on(mapper, SWITCHING), 20) <= VBLANK_CYCLES


@pytest.fixture
def world(tmp_path):
    return RandomWorld(tmp_path, "w", 60, 40, 2)


def test_the_last_worlds_figures_do_not_show_in_the_next(world, tmp_path):
    block = saved(Image.new("RGB", (16, 16), TABLES["fceux"][PINK]), tmp_path / "block.png")
    each = """if Turn < 4 then nes.draw(block.all_0, 260, 260);
        if Turn = 4 then begin nes.show_world(worlds.w, 0, 0); nes.set_camera(2, 0) end"""
    sprites = {"sprites": {"block": {"file": block, "transparent": "none"}}}
    last, *later = pictures(game(world, "nes.show_world(worlds.w, 160, 160)", each, sprites), 3, 12)
    assert PINK in last and later and not any(PINK in each for each in later)


def test_the_bar_is_there_although_the_first_step_fills_the_vblank(world):
    start = "nes.show_world(worlds.w, 8, 8); nes.set_camera(300, 300); nes.on_vblank(Vblank)"
    first, second, *_ = pictures(game(world, f"{BAR}; {start}"), 0, 12)
    assert is_view(first, world, 16, 16) and is_view(second, world, 24, 24)


@pytest.mark.parametrize(("bar", "most_blank"), [("", 0), (BAR, 3)])
def test_a_save_to_flash_shows_no_wrong_picture(world, bar, most_blank):
    setup, each = f"{bar}; nes.show_world(worlds.w, 300, 0)", "if Turn = 6 then nes.save(0, Notes)"
    seen = pictures(game(world, setup, each, mapper="unrom512"), 3, 10)
    assert len(seen) >= 10 - most_blank and all(is_view(each, world, 300, 0) for each in seen)


def test_get_tile_is_right_when_text_and_steps_fill_their_room(world):
    each = """nes.set_camera(8 + 8 * Turn, 8 + 8 * Turn);
        for Shown := 0 to 6 do
        begin nes.print(0, 0, 'THE QUICK BROWN FOX JUMPS'); nes.print(0, 1, 'OVER A DOG') end;
        for Shown := 0 to 31 do if nes.get_tile(Shown, 2) <> nes.get_tile(0, 3) then inc(Texts)"""
    setup = f"{BAR}; nes.show_world(worlds.w, 8, 8); nes.on_vblank(Vblank)"
    machine = game(world, setup, each).boot_quickly().run(120)
    turn = machine["Turn"]
    assert turn < machine.run(20)["Turn"] < 140 and machine["Texts"] == 0
