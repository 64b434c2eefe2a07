"""Text and bulk drawing, read back from the PPU and from the picture."""

import io
import random
from base64 import b64decode

import numpy as np
import pytest
from PIL import Image
from support.lettering import LETTERS, text_on
from support.probe import VBLANK_CYCLES, Console
from support.reloading import reloaded
from support.roms import GARDEN, ROOT, Machine, Rom, errors, program
from support.stepping import about_to_update

from nes_pascal.assets.models import tiles
from nes_pascal.backend import budgets
from nes_pascal.diagnostics import Failure
from nes_pascal.runtime.features import read_features

SCREENS = {"screens": {"garden": ROOT / "assets/garden.png"}}


def shown(declarations, before, after="", assets=None, **settings):
    rom = Rom(program(declarations, before, after), assets or {}, **settings)
    return rom.boot().run_until().run(20).picture


def drawn_tiles(rom):
    return sum(tile != tiles.BLANK for tile in tiles.split(rom.image[16 + 0x8000 :]))


def test_every_glyph_is_its_own():
    assert sorted(LETTERS.values()) == list(map(chr, range(32, 127)))


PRINTS = {
    "nes.print(1, 2, 'Hello, {NES}!')": " Hello, {NES}!",
    "nes.print(0, 2, ''); nes.print(0, 2, 'é')": "e",
    "Name := 'Ada'; Name[2] := 'n'; nes.print(0, 2, Name); Name := 'xyz'": "Ana",
    "B := 2; nes.print(0, 2, Words[B]); nes.print_char(4, 2, Words[1][B])": "two n",
    "Say('via'); for B := 0 to 2 do nes.print_char(4 + B, 2, chr(88 + B))": "via XYZ",
    "nes.print_number(0, 2, 65535, 5); nes.print_number(6, 2, 0, 3)": "65535   0",
    "B := 207; nes.print_number(0, 2, B, 8); nes.print_digits(9, 2, B, 7)": "     207 0000207",
    "nes.print_number(0, 2, 10203, 4); nes.print_number(5, 2, 7, 0)": "0203",
    "S := -5; nes.print_number(0, 2, S, 3); nes.print_digits(4, 2, S * 99, 5)": " -5 -0495",
    "S := -5; nes.print_number(0, 2, word(S), 5); nes.print_number(6, 2, -S, 1)": "65531 5",
    "S := -5; B := 250; nes.print_number(0, 2, B * 200 + S, 5)": "49995",
    "nes.print(0, 2, 'abcdef'); nes.clear_tiles(1, 1, 3, 2)": "a   ef",
}
DECLARED = """B: byte; S: shortint; Name: string[5];
const Words: array[1..2] of string[3] = ('one', 'two');
procedure Say(const Text: string); begin nes.print(0, 2, Text) end;"""


@pytest.mark.parametrize("statements", PRINTS)
def test_printing_before_and_after_the_start(statements):
    for before, after in ((statements, ""), ("", statements)):
        assert text_on(shown(DECLARED, before, after), 2).rstrip() == PRINTS[statements]


def test_numbers_are_right_at_every_power_of_ten():
    values = [0, 9, 10, 99, 100, 999, 1000, 9999, 10000, 59999, 60000, 65535]
    declared = f"I: byte; const V: array[0..11] of word = ({', '.join(map(str, values))});"
    picture = shown(declared, "", "for I := 0 to 11 do nes.print_number(0, I + 1, V[I], 6)")
    assert [text_on(picture, row + 1, 0, 6) for row in range(12)] == [f"{v:6}" for v in values]


@pytest.mark.parametrize(
    ("statements", "count"),
    [
        ("nes.print(0, 0, 'ABBA'); Name := 'unseen'[1]", 2),
        ("nes.print_digits(0, 0, B, 2)", 10),
        ("nes.print(0, 0, Words[B])", 5),
        ("Say('ABBA')", 2 + 5),
        ("Say('A'); nes.print_char(0, 0, chr(B))", 94),
    ],
)
def test_only_the_glyphs_that_can_show_take_room(statements, count):
    declared = DECLARED if "Say" in statements else DECLARED.partition("procedure")[0]
    statements = statements.replace("'unseen'[1]", "'xyz'")
    assert drawn_tiles(Rom(program(declared, statements), {})) == count


@pytest.mark.parametrize("assets", [GARDEN, SCREENS, GARDEN | SCREENS], ids=range(3))
def test_text_leaves_the_art_as_it_was(assets):
    load = "nes.show_screen(screens.garden)" if "screens" in assets else "nes.load_background()"
    plain, lettered = (
        shown("", load, each, assets) for each in ("", "nes.print(4, 9, 'Score 12')")
    )
    assert text_on(lettered, 9, 4, 12) == "Score 12"
    lettered[72:80, 32:96] = plain[72:80, 32:96]
    assert (lettered == plain).all()


def sheet(cells, ink, paper):
    """A space, and then glyphs that are each one dot further down."""
    image = Image.new("RGB", (8 * cells, 8), paper)
    for cell in range(1, cells):
        image.putpixel((8 * cell + cell % 7, cell // 7 % 8), ink)
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.parametrize("colors", [("white", "black"), ("black", "white")])
def test_a_font_of_the_users_own(colors, project):
    ink, paper = (Image.new("RGB", (1, 1), each).getpixel((0, 0)) for each in colors)
    project.write("font.png", sheet(35, ink, paper))
    project.write("game.pas", program("", "nes.print(1, 1, 'a!')"))
    project.write("nes-pascal.toml", '[rom.game]\nsource = "game.pas"\nfont = "font.png"')
    project.scons("game.nes")
    picture = Machine(project / "game.nes").run(9).picture
    lit = np.argwhere((picture != picture[0, 0]).any(axis=2)).tolist()
    assert lit == [[8, 16 + 1], [8 + 4, 8 + 5]]

    project.command("game.pas", "-o", "alone.nes", "--font", "font.png")
    assert (project / "alone.nes").read_bytes() == (project / "game.nes").read_bytes()

    project.write("game.pas", program("", "nes.print(1, 1, 'abc')"))
    assert "E6061: the font has nothing for `c`" in project.scons("game.nes", status=2).err


def test_a_character_that_the_built_in_font_lacks_is_pointed_at(project):
    project.write("game.pas", "program Game;\nbegin\nnes.print(1, 1, '£5');\nnes.run;\nend.")
    project.write("nes-pascal.toml", '[rom.game]\nsource = "game.pas"')
    shown = project.scons("game.nes", status=2).err
    assert "game.pas:3:17: error E6061: the font has nothing for `£`" in shown

    project.write("font.png", sheet(ord("£") - 31, (255, 255, 255), (0, 0, 0)))
    project.write("nes-pascal.toml", '[rom.game]\nsource = "game.pas"\nfont = "font.png"')
    project.scons("game.nes")


def test_a_failed_check_shows_where_if_there_is_room():
    source = program("B: byte;", "", "\n" * 105 + "assert(B = 1)")
    picture = Rom(source, GARDEN, checks=True).boot().run(12).picture
    assert text_on(picture, 14).strip() == "test.pas:112"
    full = {"chr": [bytes([1]) * 8192]}
    red = Rom(source, full, checks=True).boot().run(12).picture
    assert (red == picture[0, 0]).all()
    with pytest.raises(Failure) as refusal:
        Rom(program("", "nes.print(0, 0, 'Hi')"), full)
    assert refusal.value.diagnostics[0].code == "E6059"


def random_drawing(seed):
    """Statements, and what all four nametables then hold, by place."""
    choose, statements, writes = random.Random(seed), [], []
    for _ in range(60):
        x, y, tile = choose.randrange(64), choose.randrange(60), choose.randrange(1, 256)
        width, height = choose.choice([(1, 9), (40, 2), (32, 1), (5, 5), (0, 3), (64, 4)])
        match choose.choice(["fill", "rectangle", "run", "tile", "attribute"]):
            case "fill":
                statements.append(f"nes.fill_tiles({x}, {y}, {width}, {height}, {tile})")
                writes += [(x + a, y + b, tile) for b in range(height) for a in range(width)]
            case "rectangle":
                statements.append(f"nes.draw_tiles({x}, {y}, Block)")
                writes += [(x + a, y + b, 20 * b + a) for b in range(12) for a in range(20)]
            case "run":
                statements.append(f"B := {height}; nes.draw_tiles({x}, {y}, Block[B])")
                writes += [(x + a, y, 20 * height + a) for a in range(20)]
            case "tile":
                statements.append(f"nes.set_tile({x % 32}, {y % 30}, {tile})")
                writes.append((x % 32, y % 30, tile))
            case "attribute":
                statements.append(f"nes.draw_attribute({x % 16}, {y % 16}, {tile})")
                writes.append((x % 16, y % 16 - 16, tile))
    return statements, writes


def nametables(writes, mirroring):
    vram = bytearray(0x800)
    for x, y, value in (each for each in writes if each[1] < 60):
        (column, across), (row, down) = divmod(x % 64, 32)[::-1], divmod(y, 30)[::-1]
        offset = 32 * row + column
        if y < 0:
            across, down, offset = x // 8, (y + 16) // 8, 960 + y % 8 * 8 + x % 8
        vram[0x400 * (across if mirroring == "vertical" else down) + offset] = value
    return vram


EVERYTHING = """nes.show_screen(screens.garden); nes.fill_tiles(0, 0, 32, 30, 0);
for B := 0 to 63 do nes.set_attribute(B and 7, B shr 3, 0); nes.sprite_set_x(1, 0);
nes.scroll_to(3, 4); nes.set_rendering(true); nes.set_brightness(3);
Seen := nes.get_tile(0, 0)"""


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_lost_or_reordered_and_all_fits_the_vblank(seed):
    statements, writes = random_drawing(seed)
    mirroring = ("vertical", "horizontal")[seed % 2]
    busy = "; nes.set_background_color(1); nes.scroll_to(1, 1);"
    rows = tuple(tuple(range(20 * row, 20 * row + 20)) for row in range(12))
    declared = f"B, Seen: byte; const Block: array[0..11, 0..19] of byte = {rows};"
    before, after = ";".join([EVERYTHING, *statements[:10]]), busy.join(statements[10:])
    rom = Rom(program(declared, before, after), SCREENS, mirroring=mirroring)
    console = Console(rom.image, dirty=True)
    frames = console.run(150, lambda _: (0, 0))
    assert not console.faults
    assert console.vram == nametables(writes, mirroring)
    shadow = rom.address_of("nes_tile_shadow")
    assert console.ram[shadow : shadow + 960] == console.vram[:960]
    assert len({frame.picture["@background"] for frame in frames}) > 20


def test_the_compilers_sum_covers_the_worst_nmi():
    setup = "nes.show_screen(screens.garden); nes.sprite_show(1); nes.set_rendering(true)"
    updates = ["nes.set_brightness(2)", "nes.scroll_to(1, 1)", "nes.draw_tiles(0, 0, Block)"]
    declared = "Block: array[0..29, 0..3] of byte;"
    console = about_to_update(setup, updates, declared, assets=SCREENS)
    console.run_until_idle()
    console.interrupt()
    features = read_features()
    worst = budgets.vblank_cycles([features[name] for name in console.features], 4)
    assert 0.85 * worst < console.nmi_cycles <= worst <= VBLANK_CYCLES


def test_an_nmi_at_any_instruction_loses_nothing():
    statements = ["nes.print(30, 1, 'ABCD')", "nes.fill_tiles(31, 1, 2, 2, 9)"]

    def result(steps):
        console = about_to_update("", statements, assets={}, mirroring="vertical")
        for _ in range(steps):
            console.step()
        console.interrupt()
        console.run_until_idle()
        return console.interrupt()["@background"]

    total = about_to_update("", statements, assets={}).run_until_idle()
    assert len({result(steps) for steps in range(0, total + 2, 11)}) == 1


def test_text_is_the_same_after_a_reload_that_renumbers_its_glyphs():
    game = """program P; var Steps: byte;
    procedure Update; begin
        if not nes.controller_down(1, nes.button_right) then exit;
        inc(Steps); if Steps = 20 then nes.fill_tiles(0, 0, 32, 30, 0);
        nes.print_number(3, 3, Steps, 4); nes.print(3, 4, 'STEPS'); {more}
    end;
    begin nes.on_update(Update); nes.run end."""
    result = reloaded(("{more}", "if Steps = 99 then nes.print(0, 0, 'A+Z')"), game=game)
    assert result["reason"] == ""
    pixels = np.frombuffer(b64decode(result["later"]["pixels"]), np.uint8).reshape(240, 256, 4)
    assert [text_on(pixels, row).strip() for row in (3, 4)] == ["20", "STEPS"]


@pytest.mark.parametrize(
    ("code", "statement"),
    [
        ("E3042", "nes.print(64, 0, 'x')"),
        ("E4004", "nes.draw_tiles(0, 0, 'text')"),
        ("E4004", "nes.draw_tiles(0, 0, Wide)"),
        ("E3042", "nes.draw_tiles(0, 0, Long)"),
        ("E3065", "nes.show_screens(screens.garden, Other)"),
    ],
)
def test_misuse(code, statement):
    declared = "Wide: array[0..3] of word; Long: array[0..959] of byte; Other: screen;"
    assert [e.code for e in errors(program(declared, statement), SCREENS)] == [code]
