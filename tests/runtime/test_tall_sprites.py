"""With `sprite_size = "8x16"`, figures look as they do without, from about half the sprites."""

import json
import random
from io import BytesIO

import numpy
import pytest
from PIL import Image
from support.art import saved
from support.roms import GARDEN, ROOT, SCRATCH, Rom, errors, program, sprite_asset

from nes_pascal.assets.models.colors import TABLES
from nes_pascal.assets.preview import render
from nes_pascal.banking.policy import Policy
from nes_pascal.build import steps

COLORS = [(0, 0, 0, 0), *((*TABLES["fceux"][n], 255) for n in (2, 0x16, 0x30, 9, 0x2A, 0x38))]


def sheet(name, pixels, **options):
    path = saved(Image.fromarray(numpy.array(COLORS, "uint8")[pixels]), SCRATCH / f"{name}.png")
    return {"file": path, **options}


def figures(frames=1):
    """One is 16x24 with a hole, one has a palette for each half, and one is a pile of raw ones."""
    noise = numpy.random.default_rng(1).integers
    body, halves = noise(0, 4, (24, 16 * frames)), noise(0, 4, (16, 8))
    body[:8, 8:16], body[8:, :8] = 0, body[:7:-1, 15:7:-1]
    halves[8:] += 3 * (halves[8:] > 0)
    choose = random.Random(2)
    parts = [(choose.choice([0, 3]), 8 * choose.randrange(3), 1 + n % 7) for n in range(7)]
    pile = sprite_asset("pile", {"all": [parts]})
    for each in pile["animations"][0]["frames"][0]["sprites"]:
        each["attributes"] = choose.randrange(4) << 6 | 3
    sprites = {
        "body": sheet(f"body {frames}", body, frame=[16, 24], anchor=[5, 24]),
        "other": sheet(f"other {frames}", noise(0, 4, (16, 16 * frames)), frame=[16, 16]),
        "halves": sheet("halves", halves),
    }
    return {"chr": GARDEN["chr"], "metasprites": [json.dumps(pile).encode()], "sprites": sprites}


PARADE = """program P; var Style: byte; M: array[0..2] of metasprite; Box: nes_rect;
    const Looks: array[0..2] of frame = (body.all_0, halves.all_0, pile.all_0);
    procedure Update; var I: byte; begin
        for I := 0 to 2 do begin
            nes.draw(Looks[I], 40, 40 + 64 * ((I + 1) mod 3), odd(Style), Style > 1);
            nes.metasprite_set_position(M[I], 150, 40 + 64 * I);
            nes.metasprite_set_flip_horizontal(M[I], odd(Style));
            nes.metasprite_set_flip_vertical(M[I], Style > 1);
            nes.metasprite_show(M[I])
        end;
        nes.metasprite_bounds(M[0], Box)
    end;
    begin
        M[0] := nes.metasprite_create(body.all_0); M[1] := nes.metasprite_create(halves.all_0);
        M[2] := nes.metasprite_create(pile.all_0); nes.set_sprite_colors(3, 1, $25, $39);
        {setup} nes.on_update(Update); nes.run
    end."""
EVERY_FRAME = "nes.start_animation(Look, body.all); nes.start_animation(Look, other.all);"


@pytest.mark.parametrize(
    ("mapper", "frames", "setup"),
    [
        ("nrom", 1, ""),
        ("mmc3", 1, "nes.show_screen(screens.garden); nes.sprite_hide(0);"),
        ("uxrom", 30, EVERY_FRAME),
    ],
)
def test_they_look_the_same_at_every_pixel(mapper, frames, setup):
    text = PARADE.replace("{setup}", setup).replace("var Style", "var Look: nes_progress; Style")
    assets = figures(frames) | {"screens": {"garden": ROOT / "assets/garden.png"}}
    roms = [Rom(text, assets, sprite_size=size, mapper=mapper) for size in ("8x8", "8x16")]
    short, tall = (each.on(mapper, Policy(scatters=frames > 1)).boot_quickly() for each in roms)
    assert ("nes_figure_state" in roms[1].layout.state["symbols"]) == (frames > 1)
    for style in range(4):
        for machine in (short, tall):
            machine.run(1 if style else 60)["Style"] = style
            machine.run(4)
        assert len(numpy.unique(tall.nes.picture)) > 8
        assert numpy.array_equal(short.nes.picture, tall.nes.picture)
        assert short.bytes("Box") == tall.bytes("Box")
    shown = [entry for entry in range(0x200, 0x300, 4) if tall.nes[entry] < 240]
    assert all(tall.nes[entry + 1] % 2 for entry in shown)


def test_a_figure_takes_fewer():
    def creating(count):
        body = "nes.metasprite_create_all(M, other.all_0)"
        return program(f"var M: array[1..{count}] of metasprite;", body)

    assert errors(creating(17), figures()) and errors(creating(33), figures(), sprite_size="8x16")
    assert not errors(creating(32), figures(), sprite_size="8x16")


@pytest.mark.parametrize("is_turned", ["false", "true"])
def test_one_is_clipped_at_the_top_and_the_bottom(is_turned):
    update = f"""var Y: word; M: metasprite; procedure U; begin
        nes.draw(other.all_0, 99, Y, false, {is_turned});
        nes.metasprite_set_position(M, 50, lo(Y)); nes.metasprite_set_flip_vertical(M, {is_turned})
    end;"""
    setup = "M := nes.metasprite_create(other.all_0); nes.metasprite_show(M); nes.on_update(U)"
    machine = Rom(program(update, setup), figures(), sprite_size="8x16").boot_quickly().run(9)
    for y in (8, 9, 10, 30, 230, 240, 241, 247, 248):
        machine["Y"] = y
        machine.run(2)
        lines = [min(machine.nes[0x200 + 4 * entry] + 1, 240) for entry in (0, 2)]
        assert lines == [y - 8 if 8 < y <= last else 240 for last in (240, 247)]


def test_a_hardware_sprite_shows_a_pair_of_numbered_tiles():
    def picture(size, *sprites):
        body = "".join(
            f"nes.sprite_set_position({n}, {x}, {y}); nes.sprite_set_tile({n}, {tile});"
            f"nes.sprite_show({n});"
            for n, (x, y, tile) in enumerate(sprites)
        )
        return (
            Rom(program("", body), {"chr": GARDEN["chr"]}, sprite_size=size).boot().run(9).picture
        )

    short = picture("8x8", (9, 9, 6), (9, 17, 7), (50, 9, 2), (50, 17, 3))
    assert short.any() and (short == picture("8x16", (9, 9, 6), (50, 9, 3))).all()


def test_the_preview_shows_each_pair_upright():
    rom = Rom(program("", "nes.draw(other.all_0, 9, 9)"), figures(), sprite_size="8x16")
    packer = steps.packer(rom.outputs.needs, rom.converted, rom.settings)
    art = packer.arranged(rom.layout.cartridge.board)
    picture = numpy.asarray(Image.open(BytesIO(render(packer.assets, art))).convert("L"))[::2, ::2]
    drawn = numpy.asarray(Image.open(figures()["sprites"]["other"]["file"]))[..., 3] > 0
    windows = numpy.lib.stride_tricks.sliding_window_view(picture > 0, drawn.shape)
    assert (windows == drawn).all(axis=(2, 3)).any()
