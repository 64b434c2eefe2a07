"""Cells, coloured text and signs, compared pixel by pixel with a model of the picture."""

import random
from base64 import b64decode

import numpy as np
import pytest
from support.art import alike
from support.lettering import text_on
from support.probe import VBLANK_CYCLES, Console
from support.reloading import swapped
from support.roms import Rom, errors, program
from support.sheets import (
    BLACK,
    CELLS,
    CLAY,
    FIRE,
    GRASS,
    RGB,
    STONE,
    arena,
    assets_in,
    put,
    seen,
    sheet,
    write,
)
from support.stepping import about_to_update

from nes_pascal.backend import budgets
from nes_pascal.build.failed_checks import failed_check
from nes_pascal.cartridge.boards import BOARDS
from nes_pascal.runtime.features import read_features

SHOW = "nes.show_screen(screens.arena)"
INKS = (0x30, 0x16, 0x28)
LOOKS = f"const Looks: array[0..4] of sheet_cell = ({', '.join(f'pieces.{n}' for n in CELLS)});"


class Play:
    """Random statements, and the picture that they leave."""

    def __init__(self, seed):
        self.choose, self.statements = random.Random(seed), [SHOW]
        self.under, self.sign, self.box = arena(), arena(), np.s_[:0, :0]
        for _ in range(40):
            self.choose.choice([self.cell] * 5 + [self.show, self.hide, self.text])()

    def cell(self):
        x, y, number = (self.choose.randrange(limit) for limit in (16, 15, len(CELLS)))
        self.statements.append(f"B := {number}; nes.draw_cell({x}, {y}, Looks[B])")
        put(self.under, x, y, list(CELLS.values())[number])

    def text(self):
        """Each starts an area of the top rows afresh, so the colour is all its own."""
        ink, x = self.choose.choice(INKS), self.choose.randrange(20)
        self.hide()
        self.statements.append(f"nes.clear_tiles(0, 0, 32, 2); nes.set_text_color({ink})")
        self.statements.append(f"nes.print({x}, 1, 'TIME'); nes.print_digits({x + 5}, 1, 42, 3)")
        self.statements.append(f"nes.print_char({x + 10}, 1, '!')")
        self.under[:16] = BLACK
        write(self.under, x, 1, "TIME 042  !", ink)

    def show(self):
        x, y, ink = self.choose.randrange(18), self.choose.randrange(22), self.choose.choice(INKS)
        width, height = self.choose.randint(6, 14), self.choose.randint(1, 8)
        self.statements.append(f"nes.show_sign({x}, {y}, {width}, {height})")
        self.statements.append(f"nes.set_text_color({ink}); nes.print({x}, {y}, 'PAUSED')")
        left, top, right, bottom = (8 * (n & ~1) for n in (x, y, x + width + 1, y + height + 1))
        self.box, self.sign[:] = np.s_[top:bottom, left:right], BLACK
        write(self.sign, x, y, "PAUSED", ink)

    def hide(self):
        self.statements.append("nes.hide_sign")
        self.box = np.s_[:0, :0]

    def picture(self):
        picture = self.under.copy()
        picture[self.box] = self.sign[self.box]
        return picture

    def source(self, before=8):
        parts = self.statements[:before], self.statements[before:]
        return program(f"B: byte; {LOOKS}", *map(";\n".join, parts))


def test_the_picture_is_as_the_model_has_it(tmp_path, exhaustive):
    for seed in range(40 if exhaustive else 2):
        play = Play(seed)
        rom = Rom(play.source(), assets_in(tmp_path), checks=seed % 2 == 0)
        assert (seen(rom, 150) == play.picture()).all(), seed


def test_on_every_board(tmp_path, exhaustive):
    play = Play(7)
    rom = Rom(play.source(), assets_in(tmp_path))
    for board in BOARDS if exhaustive else ("cnrom", "mmc1"):
        assert (seen(rom.on(board), 150) == play.picture()).all(), board


def test_tables_and_text_in_other_banks(tmp_path, exhaustive):
    (tmp_path / "big.bin").write_bytes(random.Random(1).randbytes(15_000))
    assets = assets_in(tmp_path) | {"data": dict.fromkeys("abc", tmp_path / "big.bin")}
    more = {f"c{n}": n % 5 for n in range(240)}
    assets["sheets"]["more"] = sheet(tmp_path) | {"cells": more}
    play = Play(8)
    for number in range(4):  # so many different tables cannot stay in the fixed bank
        own = np.roll([GRASS, STONE, CLAY, (0x02, *FIRE)], number + 1, axis=0).tolist()
        palette = [color for each in own for color in (BLACK, *each)]
        assets["screens"][f"s{number}"] = assets["screens"]["arena"] | {"palette": palette}
        play.statements.insert(0, f"nes.show_screen(screens.s{number})")
    play.statements.insert(0, "B := nes.random_byte(); B := data.a[B] + data.b[B] + data.c[B]")
    play.statements.insert(1, "nes.draw_cell(0, 0, More[B and 127])")
    table = f"const More: array[0..239] of sheet_cell = (more.{', more.'.join(more)});"
    rom = Rom(play.source().replace(LOOKS, LOOKS + table), assets)
    for board in ("uxrom", "mmc1", "mmc3", "unrom512") if exhaustive else ("uxrom",):
        far = rom.on(board)
        assert "nes_sheet_prg" in far.layout.state["symbols"]
        assert (seen(far, 200) == play.picture()).all()


def test_every_write_is_in_the_vblank_and_get_tile_sees_it(tmp_path):
    play = Play(9)
    play.statements.insert(1, "nes.sprite_show(1); B := nes.get_tile(0, 0); nes.sprite_set_x(1, B)")
    play.statements = [f"{each}; nes.set_background_color($0F)" for each in play.statements]
    rom = Rom(play.source(), assets_in(tmp_path))
    console = Console(rom.image, dirty=True)
    console.run(90, lambda _: (0, 0))
    shadow = rom.layout.state["symbols"]["nes_tile_shadow"]
    assert not console.faults
    assert bytes(console[shadow + n] for n in range(960)) == console.vram[:960]


@pytest.mark.parametrize(
    "statement",
    [
        "for B := 0 to 13 do nes.draw_cell(B, 4, pieces.brick)",
        "for B := 0 to 19 do nes.print(B, 4, 'AB')",
        "nes.show_sign(0, 0, 16, 2)",
    ],
)
def test_the_compilers_sum_covers_the_worst_nmi(statement, tmp_path):
    setup = f"{SHOW}; nes.sprite_show(1); nes.set_text_color($30); nes.hide_sign"
    updates = ["nes.set_background_color(1)", statement]
    console = about_to_update(setup, updates, "B: byte;", assets=assets_in(tmp_path))
    console.run_until_idle()
    console.interrupt()
    features = read_features()
    worst = budgets.vblank_cycles([features[name] for name in console.features], 4)
    assert 0.8 * worst < console.nmi_cycles <= worst <= VBLANK_CYCLES


def test_a_cell_never_shows_half_drawn(tmp_path):
    after = "for B := 0 to 15 do nes.draw_cell(B, 4, pieces.brick)"
    machine = Rom(program("B: byte;", SHOW, after), assets_in(tmp_path)).boot_quickly()
    counts = set()
    for _ in range(30):
        areas = np.hsplit(machine.run(1).nes.picture[64:80], 16)
        bricks = sum((area == CELLS["brick"]).all() for area in areas)
        assert not bricks or bricks + sum((area == CELLS["floor"]).all() for area in areas) == 16
        counts.add(bricks)
    assert {0, 16} < counts


@pytest.mark.parametrize(
    ("mirroring", "x", "y"), [("vertical", 16, 0), ("horizontal", 0, 15)], ids=["across", "down"]
)
def test_on_the_second_screen(mirroring, x, y, tmp_path):
    before = f"nes.show_screens(screens.arena, screens.arena); nes.scroll_to({16 * x}, {16 * y})"
    after = f"""nes.show_sign({2 * x}, {2 * y + 8}, 8, 4);
    nes.draw_cell({x + 1}, {y + 5}, pieces.brick);
    nes.draw_cell({x + 9}, {y + 14}, pieces.flame); nes.hide_sign"""
    expected = arena()
    put(expected, 1, 5, CELLS["brick"])
    put(expected, 9, 14, CELLS["flame"])
    rom = Rom(program("", before, after), assets_in(tmp_path), mirroring=mirroring)
    assert (seen(rom) == expected).all()


def test_a_program_needs_no_screen(tmp_path):
    before = "nes.draw_cell(2, 3, pieces.brick); nes.set_text_color($21); nes.print(3, 1, 'HI')"
    expected = np.full((240, 256), BLACK)
    put(expected, 2, 3, CELLS["brick"])
    write(expected, 3, 1, "HI", 0x21)
    assert (
        seen(Rom(program("", before), {"sheets": {"pieces": sheet(tmp_path)}})) == expected
    ).all()


def test_a_sign_is_legible_without_a_colour_and_a_screen_removes_it(tmp_path):
    after = "nes.show_sign(12, 14, 6, 2); nes.print(12, 14, 'PAUSED')"
    expected = arena()
    expected[112:128, 96:144] = BLACK
    write(expected, 12, 14, "PAUSED", 0x30)
    assert (seen(Rom(program("", SHOW, after), assets_in(tmp_path))) == expected).all()

    after = f"nes.draw_cell(6, 7, pieces.flame); {after}; {SHOW}; nes.hide_sign"
    assert (seen(Rom(program("", SHOW, after), assets_in(tmp_path))) == arena()).all()


def test_a_sign_takes_five_bytes_for_each_area_and_keeps_within_them(tmp_path):
    def reserved(call):
        rom = Rom(program("X, W: byte;", f"{SHOW}; X := nes.random_byte(); W := X", call), assets)
        return rom.layout.state["symbols"]["nes_sign_areas"]

    assets = assets_in(tmp_path)
    assert reserved("nes.show_sign(12, 14, 6, 2); nes.show_sign(0, 0, 2, 2)") == 3
    assert reserved("nes.show_sign(X, 13, 6, 2)") == 4 * 2
    assert reserved("nes.show_sign(X, 14, W, 1)") == 16
    before = f"{SHOW}; X := 31; W := 250 + (nes.random_byte() and 1)"
    after = "nes.show_sign(X, 14, W, 2); nes.hide_sign"
    assert (seen(Rom(program("X, W: byte;", before, after), assets)) == arena()).all()


def test_dropping_the_queue_does_not_hang_a_sign(tmp_path):
    after = """nes.show_sign(0, 8, 16, 2); nes.clear_background_updates();
    nes.draw_cell(7, 4, pieces.brick); nes.hide_sign"""
    expected = arena()
    put(expected, 7, 4, CELLS["brick"])
    assert (seen(Rom(program("", SHOW, after), assets_in(tmp_path))) == expected).all()


def test_a_cell_on_a_screen_that_its_sheet_does_not_list(tmp_path):
    assets = assets_in(tmp_path) | {"sheets": {"pieces": sheet(tmp_path, screens=[])}}
    source = program("", SHOW, "nes.draw_cell(1, 5, pieces.brick)")
    assert (seen(Rom(source, assets)) == arena()).all()
    rom = Rom(source, assets, checks=True)
    failure = failed_check(rom.boot().run(20).nes.__getitem__, rom.layout.state["symbols"])
    assert failure[1:] == (7, "this cell's sheet is not for the screen that is showing")


GAME = """program P; var Steps: byte; Held: sheet_cell;
procedure Update; begin
    {first}
    if not nes.controller_down(1, nes.button_right) then exit;
    inc(Steps);
    case Steps of
        1: begin Held := pieces.flame; nes.draw_cell(9, 9, Held) end;
        2: begin nes.set_text_color($16); nes.print(3, 1, 'SCORE') end;
        3: begin nes.set_text_color($28); nes.show_sign(4, 8, 6, 2); nes.print(4, 8, 'PAUSED') end;
        4: nes.draw_cell(2, 4, pieces.brick);
        30: begin nes.hide_sign; nes.draw_cell(0, 3, Held); nes.print(20, 1, 'GO') end;
    end;
end;
begin nes.show_screen(screens.arena); nes.on_update(Update); nes.run end."""


def test_a_reload_keeps_cells_colours_and_the_sign_though_all_is_renumbered(tmp_path):
    def pixels(when):
        """The player hides the first column."""
        return np.frombuffer(b64decode(result[when]["pixels"]), np.uint8).reshape(240, 256, 4)[
            :, 8:
        ]

    old, screen, cells = Rom(GAME, assets_in(tmp_path)), arena(), dict(CELLS)
    put(screen, 15, 1, CELLS["brick"])
    cells["brick"] = CELLS["brick"][::-1]
    assets = assets_in(tmp_path, screen) | {"sheets": {"pieces": sheet(tmp_path, cells)}}
    first = "if Steps = 99 then begin nes.draw_cell(0, 0, pieces.moss); nes.print(0, 0, '+') end;"
    result = swapped(old, Rom(GAME.replace("{first}", first), assets))
    assert (result["reason"], result["later"]["values"]["Held"]) == ("", "pieces.flame")

    put(screen, 9, 9, cells["flame"])
    write(screen, 3, 1, "SCORE", 0x16)
    signed = screen.copy()
    signed[64:80, 32:80] = BLACK
    write(signed, 4, 8, "PAUSED", 0x28)
    assert alike(pixels("later"), RGB[signed][:, 8:])

    put(screen, 2, 4, cells["brick"])
    put(screen, 0, 3, cells["flame"])
    write(screen, 20, 1, "GO", 0x28)
    assert alike(pixels("last"), RGB[screen][:, 8:])


def test_a_reload_shows_an_edit_to_a_sign_of_the_set_up():
    game = """program P; procedure Update; begin end;
    begin
        nes.print(4, 8, 'UNDER'); nes.show_sign(4, 8, 6, 2); nes.print(4, 8, 'READY');
        nes.on_update(Update); nes.run
    end."""
    result = swapped(Rom(game, {}), Rom(game.replace("READY", "GO"), {}))
    pixels = np.frombuffer(b64decode(result["later"]["pixels"]), np.uint8).reshape(240, 256, 4)
    assert (result["reason"], text_on(pixels, 8).strip()) == ("", "GO")


@pytest.mark.parametrize(
    ("code", "statement"),
    [
        ("E3042", "nes.draw_cell(32, 0, pieces.brick)"),
        ("E4004", "nes.draw_cell(0, 0, 1)"),
        ("E3042", "nes.show_sign(0, 0, 33, 2)"),
        ("E3065", "nes.set_text_color(Ink)"),
    ],
)
def test_misuse(code, statement, tmp_path):
    found = errors(program("Ink: nes_color;", f"Ink := 1; {statement}"), assets_in(tmp_path))
    assert [each.code for each in found] == [code]
