"""Player two has the first one's picture, in other colours."""

from base64 import b64decode

import numpy
import pytest
from PIL import Image
from support.art import saved
from support.reloading import swapped
from support.roms import SCRATCH, Rom, diagnostics, program

from nes_pascal.assets.models.colors import TABLES

OWN, SECOND = (0x02, 0x16, 0x30), (0x09, 0x2A, 0x38)
PIXELS = numpy.random.default_rng(1).integers(0, 4, (16, 16))


def hero(**options):
    colors = [(0, 0, 0, 0), *((*TABLES["fceux"][each], 255) for each in OWN)]
    path = saved(Image.fromarray(numpy.array(colors, "uint8")[PIXELS]), SCRATCH / "recolored.png")
    return {"sprites": {"hero": {"file": path, "anchor": [0, 0], **options}}}


GAME = """program P; var M: array[0..1] of metasprite; Palette: byte; I: byte;
    procedure Update; begin
        if nes.controller_down(1, nes.button_right) then begin
            nes.metasprite_set_palette(M[0], 0)
        end;
        nes.metasprite_set_palette(M[1], Palette);
        nes.draw(hero.all_0, 90, 50, false, false, Palette)
    end;
    begin
        nes.set_background_color($21); nes.set_sprite_colors(0, $09, $2A, $38);
        nes.metasprite_create_all(M, hero.all_0);
        for I := 0 to 1 do begin
            nes.metasprite_set_position(M[I], 30 + 30 * I, 50); nes.metasprite_show(M[I])
        end;
        nes.on_update(Update); nes.run
    end."""


def test_each_figure_has_its_own_palette_or_the_one_it_is_given():
    machine = Rom(GAME, hero()).boot_quickly().run(9)
    for palette, colors in ((0, SECOND), (255, OWN), (0, SECOND), (4, OWN)):
        machine["Palette"] = palette
        picture = numpy.asarray(machine.run(3).nes.picture)
        for x, wanted in ((30, OWN), (60, colors), (90, colors)):
            assert (picture[50:66, x : x + 16] == numpy.array([0x21, *wanted])[PIXELS]).all()


def test_a_reload_keeps_palettes_and_the_progress_of_animations():
    text = GAME.replace("I: byte;", "I: byte; Look: nes_progress; {more}")
    text = text.replace("nes.draw(hero.all_0,", "nes.animate(Look, hero.all); nes.draw(Look.Frame,")
    edited = text.replace("{more}", "const First: frame = hero.all_0;")
    result = swapped(Rom(text, hero()), Rom(edited, hero()))
    assert result["reason"] == ""
    assert result["later"]["values"]["Look.Frame"] == "hero.all_0"
    assert result["later"]["values"]["Look.Animation"] == "hero.all"
    for when in ("earlier", "later", "last"):
        pixels = numpy.frombuffer(b64decode(result[when]["pixels"]), "uint32").reshape(240, 256)
        first, second, drawn = (pixels[50:66, x : x + 16] for x in (30, 60, 90))
        assert (first == second).all() and (first == drawn).all() and len(numpy.unique(first)) == 4


@pytest.mark.parametrize(
    ("body", "codes"),
    [
        ("nes.metasprite_set_palette(M, 4)", ["BAD_PALETTE_FOR_A_SPRITE"]),
        ("nes.set_sprite_colors(B, 1, 2, 3)", ["NOT_A_CONSTANT"]),
        ("nes.set_sprite_colors(4, 1, 2, 3)", ["BAD_SPRITE_PALETTE_INDEX"]),
        ("nes.metasprite_set_palette(M, 255); nes.metasprite_set_palette(M, 2)", []),
        ("nes.metasprite_set_palette(M, 1)", ["PALETTE_NEVER_SET"]),
        ("nes.metasprite_set_palette(M, 1); nes.set_sprite_palette_color(B, 1, 1)", []),
    ],
)
def test_misuse_is_reported(body, codes):
    body = f"M := nes.metasprite_create(hero.all_0); B := 1; nes.sprite_set_x(9, B); {body}"
    found = diagnostics(program("var M: metasprite; B: byte;", body), hero(palette_number=2))
    assert [each.code.name for each in found] == codes
