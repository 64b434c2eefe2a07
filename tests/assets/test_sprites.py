"""Sheets become metasprites, which show and animate as they were drawn."""

import json
from itertools import groupby

import numpy
import pytest
from PIL import Image, ImageOps
from support.art import SAMPLES, alike, saved
from support.converting import refusal
from support.roms import ROOT, Rom, art, convert, program

from nes_pascal.assets.models.sprites import SpriteAsset
from nes_pascal.build.messages import model_in
from nes_pascal.diagnostics import Failure, render

HERO = ROOT / "assets/hero.png"
SHEET = {"file": HERO, "frame": [16, 16]}
NAVY = (0, 0, 99, 255)


def converted(entry):
    return model_in(convert("sprites", "s", entry)[0], SpriteAsset)


def playing(entry, animation="all", extra="", **assets):
    setup = f"""M := nes.metasprite_create(s.{animation}_0);
        nes.metasprite_set_position(M, 108, 108);
        nes.metasprite_set_animation(M, s.{animation}); nes.metasprite_show(M);
        nes.set_background_color($02); {extra}"""
    assets["sprites"] = {"s": entry} | assets.get("sprites", {})
    return Rom(program("var M, N: metasprite;", setup), assets)


def frames_seen(rom, path, count):
    """Which frame of the sheet shows, and for how long."""
    sheet, machine = Image.open(path).convert("RGBA"), rom.boot().run_until()
    flat = numpy.asarray(Image.alpha_composite(Image.new("RGBA", sheet.size, NAVY), sheet))
    drawn = [flat[:, x : x + 16] for x in range(0, sheet.width, 16)]
    pictures = (machine.run(1).picture[100:116, 100:116] for _ in range(count))
    seen = (next(n for n, each in enumerate(drawn) if alike(picture, each)) for picture in pictures)
    return [(frame, len(list(run))) for frame, run in groupby(seen)][1:-1]


def test_a_sheet_animates_in_its_own_colours():
    entry = SHEET | {"animations": {"a": {"frames": [0, 1], "duration": [3, 5]}}}
    assert set(frames_seen(playing(entry, "a"), HERO, 30)) == {(0, 3), (1, 5)}


def test_empty_equal_and_mirrored_tiles_take_no_room(tmp_path):
    corner, image = Image.open(HERO).crop((0, 0, 8, 8)), Image.new("RGBA", (32, 16))
    for place, tile in {
        (0, 0): corner,
        (8, 0): ImageOps.mirror(corner),
        (0, 8): ImageOps.flip(corner),
        (24, 8): corner,
    }.items():
        image.paste(tile, place)
    rom = playing({"file": saved(image, tmp_path / "s.png"), "frame": [16, 16]})
    assert 0 < len(rom.image[-4096:].rstrip(b"\0")) <= 16
    assert rom.layout.state["metasprite_entries"] == [0, 1, 2]
    assert {frame for frame, _ in frames_seen(rom, tmp_path / "s.png", 40)} == {0, 1}


def test_backgrounds_without_transparency(tmp_path):
    flat = Image.alpha_composite(Image.new("RGBA", (32, 16), "#f0f"), Image.open(HERO))
    for name, image in {
        "rgb": flat.convert("RGB"),
        "rgba": flat,
        "indexed": flat.convert("RGB").quantize(8),
    }.items():
        assert converted(SHEET | {"file": saved(image, tmp_path / f"{name}.png")}) == converted(
            SHEET
        )
    entry = SHEET | {"file": tmp_path / "rgba.png"}
    mistyped = refusal(entry | {"transparent": "#ff00fe"}, "sprites")
    assert "E6052: `transparent` is #ff00fe, and no pixel" in mistyped and "#ff00ff" in mistyped
    assert converted(entry | {"transparent": "#FF00FF"}) == converted(SHEET)
    flat.putpixel((31, 15), (0, 0, 0, 0))
    crowded = SHEET | {"file": saved(flat, tmp_path / "clear.png")}
    assert "E6054: the 8x8 sprite at x=0, y=0 has 4 colours" in refusal(crowded, "sprites")
    wide = saved(flat.crop((0, 0, 288, 16)), tmp_path / "wide.png")
    assert "this is 288x16, and a frame is at most 256" in refusal(wide, "sprites")
    assert "not whole frames of 12x16" in refusal(SHEET | {"frame": [12, 16]}, "sprites")
    assert "has frame 2, and the file has 2" in refusal(
        SHEET | {"animations": {"a": [2]}}, "sprites"
    )


def test_art_leaves_the_programs_palettes_and_raw_tiles_alone():
    extra = """nes.set_sprite_palette(0, $02, $16, $16, $16); nes.set_sprite_zero(40, 39, 3, 0);
        N := nes.metasprite_create(bat.fly_0); nes.metasprite_set_position(N, 200, 50);
        nes.metasprite_show(N)"""
    raw = {"chr": [art("tiles.chr")], "metasprites": [art("bat.json")]}
    rom = playing(SHEET, extra=extra, **raw)
    assert frames_seen(rom, HERO, 30)
    alone = Rom(program("var N: metasprite;", extra), raw)
    assert (rom.boot().run(12).picture[:90] == alone.boot().run(12).picture[:90]).all()


def test_too_many_sprite_colours():
    others = {f"t{n}": SHEET | {"palette": [15, 1 + n, 0x21 + n, 0x31 + n]} for n in range(4)}
    extra = "; ".join(f"N := nes.metasprite_create({name}.all_0)" for name in others)
    with pytest.raises(Failure) as caught:
        playing(SHEET, extra=extra, sprites=others)
    assert "E6060: no sprite palette is left for `t3`" in render(caught.value.diagnostics)
    pinned = playing(
        SHEET | {"palette_number": 2}, extra="nes.set_sprite_palette(2, 2, 22, 22, 22)"
    )
    assert len(numpy.unique(pinned.boot().run(12).picture.reshape(-1, 3), axis=0)) == 2


@pytest.mark.parametrize("order", [[0x30, 0x16, 0x01], [0x16, 0x2A, 0x30]])
def test_palette_fixes_the_slots_that_the_program_recolours(order, tmp_path):
    image = Image.new("RGBA", (16, 16))
    image.paste("white", (0, 0, 4, 8))
    image.paste("#b53120", (4, 0, 8, 8))
    plain = {"file": saved(image, tmp_path / "s.png"), "palette_number": 1}
    entry = plain | {"palette": [15, *order]}
    extra = f"nes.set_sprite_palette_color(1, {order.index(0x30) + 1}, $16)"
    white, red = playing(entry).boot().run(12).picture[101, [101, 105]].tolist()
    recoloured = playing(entry, extra=extra).boot().run(12).picture[101, [101, 105]].tolist()
    assert white != red and recoloured[0] == red
    other = {"t": plain | {"palette": [15, *order[::-1]]}}
    with pytest.raises(Failure) as caught:
        playing(entry, extra="N := nes.metasprite_create(t.all_0)", sprites=other)
    assert "orders sprite palette 1 unlike another" in render(caught.value.diagnostics)


@pytest.mark.parametrize("suffix", ["gif", "png"])
def test_an_animated_image_plays_with_its_durations(suffix, tmp_path):
    sheet, path = Image.open(HERO), tmp_path / f"s.{suffix}"
    assert converted(SHEET | {"file": saved(sheet, path)}) == converted(SHEET)
    first, second = (sheet.crop((x, 0, x + 16, 16)) for x in (0, 16))
    clearing = {"disposal": 2} if suffix == "gif" else {}
    first.save(path, save_all=True, append_images=[second], duration=[50, 100], **clearing)
    assert set(frames_seen(playing(path), HERO, 30)) == {(0, 3), (1, 6)}
    listed = {"animations": {"a": [1, 0]}, "duration": 4}
    assert converted({"file": path} | listed) == converted(SHEET | listed)
    assert "has frames of its own" in refusal({"file": path, "frame": [8, 8]}, "sprites")


def test_the_poster_of_an_animated_png_is_no_frame(tmp_path):
    frames = [Image.open(HERO).crop((x, 0, x + 16, 16)) for x in (0, 16)]
    poster, path = Image.new("RGBA", (16, 16)), tmp_path / "s.png"
    poster.save(path, save_all=True, append_images=frames, default_image=True, duration=133)
    assert converted(path) == converted(SHEET)


def test_too_long_a_film(tmp_path):
    frames = [Image.new("L", (256, 256), n) for n in range(65)]
    frames[0].save(tmp_path / "s.gif", save_all=True, append_images=frames[1:])
    assert "its 65 frames, has more than 4 million" in refusal(tmp_path / "s.gif", "sprites")


def test_an_animation_named_like_a_reserved_word(tmp_path):
    tagged = aseprite(tmp_path, [{"name": "end", "from": 0, "to": 1}])
    assert set(frames_seen(playing(tagged, "_end"), HERO, 30)) == {(0, 3), (1, 6)}
    assert list(converted(SHEET | {"animations": {"Break": [0]}}).animations) == ["_Break"]
    assert "one name" in refusal(SHEET | {"animations": {"end": [0], "_end": [1]}}, "sprites")


def aseprite(tmp_path, tags, trimmed=False):
    sheet, frames = Image.open(HERO), []
    packed = Image.new("RGBA", (64, 16))
    for n in range(3):
        frame = sheet.crop((16 * (n % 2), 0, 16 * (n % 2) + 16, 16))
        left, top, right, bottom = frame.getbbox() if trimmed else (0, 0, 16, 16)
        packed.paste(frame.crop((left, top, right, bottom)), (17 * n, 0))
        place = {"w": right - left, "h": bottom - top}
        frames.append(
            {
                "frame": place | {"x": 17 * n, "y": 0},
                "spriteSourceSize": place | {"x": left, "y": top},
                "sourceSize": {"w": 16, "h": 16},
                "duration": [50, 100, 5000][n],
            }
        )
    packed.save(tmp_path / "Sheet.png")
    listed = frames if trimmed else {f"z {9 - n}": each for n, each in enumerate(frames)}
    meta = {"image": "C:\\Art\\sheet.png", "frameTags": tags}
    (tmp_path / "s.json").write_text(json.dumps({"frames": listed, "meta": meta}))
    return tmp_path / "s.json"


@pytest.mark.parametrize(
    ("tag", "loops", "ticks"),
    [
        ({"to": 2}, True, [3, 6, 255, 45]),
        ({"to": 1, "direction": "reverse", "repeat": "2"}, False, [6, 3, 6, 3]),
        ({"to": 2, "direction": "pingpong"}, True, [3, 6, 255, 45, 6]),
        ({"to": 1, "direction": "pingpong_reverse", "repeat": "3"}, False, [6, 3, 6, 3]),
    ],
)
def test_aseprite_tags(tag, loops, ticks, tmp_path):
    tags = [{"name": "Walk left", "from": 0} | tag]
    whole = converted(aseprite(tmp_path, tags))
    assert converted(aseprite(tmp_path, tags, trimmed=True)) == whole
    animation = whole.animations["Walk_left"]
    assert (animation.loops, [frame.duration for frame in animation.frames]) == (loops, ticks)


def test_screen_tool_and_png2chr_sprites_with_their_own_tiles(tmp_path):
    body = bytearray(b"\xff" * 65536)
    for frame, first in enumerate((16, 20)):
        for n in range(4):
            start = 256 * frame + 4 * n
            body[start : start + 4] = 56 + n // 2 * 8, first + n, 0, 56 + n % 2 * 8
    (tmp_path / "s.msb").write_bytes(b"\x40\x40" + body)
    own = {"chr": ROOT / "tests/data/tiles.chr", "palette": [15, 0x07, 0x26, 0x37]}
    assert set(frames_seen(playing({"file": tmp_path / "s.msb"} | own), HERO, 40)) == {
        (0, 8),
        (1, 8),
    }
    rom = playing({"file": ROOT / "tests/data/hero.json"} | own, "walk")
    assert set(frames_seen(rom, HERO, 40)) == {(0, 8), (1, 8)}


@pytest.mark.skipif(not SAMPLES.exists(), reason="the samples are other people's work")
def test_a_real_aseprite_sheet_keeps_its_timing():
    path = SAMPLES / "aseprite/16x16Deliveryman.json"
    assert set(frames_seen(playing(path, "idle"), path.with_suffix(".png"), 140)) == {
        (0, 60),
        (1, 3),
    }
    walk = frames_seen(playing(path, "walk"), path.with_suffix(".png"), 60)
    assert {ticks for _, ticks in walk} == {6} and len(walk) >= 8
