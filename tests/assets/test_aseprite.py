"""Aseprite's own files, wherever a picture will do."""

import pytest
from PIL import Image, ImageOps
from support import aseprite as ase
from support.art import legal_screen, saved
from support.converting import converted, converted_sprites, refusal, warnings
from support.maps import Level
from support.roms import ROOT

from nes_pascal.assets.formats.raw import read_chr, read_font
from nes_pascal.assets.models.tiles import decode
from nes_pascal.assets.reading.pictures import as_rgba, open_film
from nes_pascal.diagnostics import Failure, File

HERO = ROOT / "assets/hero.png"
RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
SHAPE = ase.in_mode(ase.SHAPE, "RGBA")


def dot(color):
    return Image.new("RGBA", (1, 1), color)


def frames_of(data):
    film = open_film(File("a.ase", data))
    return [as_rgba(film.frame(n).image) for n in range(film.length)]


def written(folder, data):
    (folder / "s.aseprite").write_bytes(data)
    return folder / "s.aseprite"


def walker(folder, *chunks):
    first, second = (Image.open(HERO).crop((x, 0, x + 16, 16)) for x in (0, 16))
    frames = [[ase.layer(), *chunks, ase.cel(0, first)], [ase.cel(0, second)], [ase.link(0, 0)]]
    return written(folder, ase.document((16, 16), frames, milliseconds=[50, 100, 5000]))


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_each_colour_mode_with_links_groups_and_a_tilemap(mode):
    first, second = Image.new("RGBA", (16, 16)), Image.new("RGBA", (16, 16))
    first.paste(SHAPE, (-1, 2))
    second.paste(SHAPE, (3, 0))
    second.paste(ImageOps.mirror(SHAPE), (8, 8))
    assert frames_of(ase.showcase(mode)) == [first, second]


def over_red(*layers, flags=1, **cel):
    chunks = [ase.layer(), *layers, ase.cel(0, dot(RED)), ase.cel(len(layers), dot(BLUE), **cel)]
    return ase.document((1, 1), [chunks], flags=flags)


@pytest.mark.parametrize(
    ("data", "color"),
    [
        (over_red(ase.layer()), BLUE),
        (over_red(ase.layer(), is_raw=True), BLUE),
        (over_red(ase.layer(), z_index=-1), RED),
        (over_red(ase.layer(), opacity=0), RED),
        (over_red(ase.layer(flags=0, blend=1)), RED),
        (over_red(ase.layer(flags=ase.VISIBLE | ase.REFERENCE)), RED),
        (over_red(ase.layer(opacity=51)), (204, 0, 51, 255)),
        (over_red(ase.layer(opacity=0), flags=0), BLUE),
        (over_red(ase.layer(flags=0, kind=ase.GROUP), ase.layer(level=1)), RED),
        (over_red(ase.layer(flags=0, kind=ase.GROUP), ase.layer()), BLUE),
        (over_red(ase.layer(kind=ase.GROUP, opacity=0), ase.layer(level=1)), BLUE),
        (over_red(ase.layer(kind=ase.GROUP, opacity=0), ase.layer(level=1), flags=3), RED),
    ],
    ids=range(12),
)
def test_which_layer_shows(data, color):
    assert frames_of(data) == [dot(color)]


def test_palettes_and_the_clear_index():
    pair = Image.frombytes("P", (2, 1), bytes([0, 2]))

    def colors(data):
        return [[frame.getpixel((x, 0)) for x in (0, 1)] for frame in frames_of(data)]

    assert colors(ase.still(pair, clear_index=2)) == [[ase.PALETTE[0], CLEAR]]
    assert colors(ase.still(pair, ase.VISIBLE | ase.BACKGROUND)) == [ase.PALETTE[::2]]
    first = [ase.old_palette(), ase.layer(), ase.cel(0, pair)]
    changing = ase.document((2, 1), [first, [ase.palette([RED] * 3), ase.link(0, 0)]], "P")
    assert colors(changing) == [[CLEAR, ase.PALETTE[2]], [CLEAR, RED]]


def test_a_turned_tile():
    cells = [1 | ase.FLIP_DIAGONAL | ase.FLIP_X]
    chunks = [ase.tileset(SHAPE), ase.layer(kind=ase.TILEMAP), ase.tilemap(0, 1, cells)]
    assert frames_of(ase.document((8, 8), [chunks]))[0].tobytes() == SHAPE.rotate(-90).tobytes()


def test_tags_are_animations_with_the_frames_durations(tmp_path):
    path = walker(tmp_path, ase.tags(("Walk left", 0, 1, 1, 2), ("end", 0, 2, 2, 0)))
    animations = converted_sprites(path).animations
    played = {k: (a.loops, [f.duration for f in a.frames]) for k, a in animations.items()}
    assert played == {"Walk_left": (False, [6, 3, 6, 3]), "_end": (True, [3, 6, 255, 45, 6])}
    listed = {"animations": {"a": [0, 1, 0]}, "duration": 4}
    sheet = converted_sprites({"file": HERO, "frame": [16, 16]} | listed)
    assert converted_sprites({"file": walker(tmp_path)} | listed) == sheet


def test_slices_give_the_anchor_and_each_frames_box(tmp_path):
    box = ase.slice_("Hitbox", (0, 3, 2, 10, 13), (1, 4, 2, 8, 8), (2, 0, 0, 0, 0))
    path = walker(tmp_path, box, ase.slice_("feet", (0, 6, 12, 4, 4, 2, 4)))

    def frames(**options):
        return converted_sprites({"file": path} | options).animations["all"].frames

    assert [each.box for each in frames()[:2]] == [(-5, -14, 10, 13), (-4, -14, 8, 8)]
    assert frames()[2].box[2:] == (0, 0) and frames() == frames(anchor=[8, 16])
    assert frames(anchor=[0, 0], box="feet")[1].box == (6, 12, 4, 4)
    assert "it has `Hitbox`, `feet`" in refusal({"file": path, "box": "hat"}, "sprites")


def test_one_frame_can_be_a_sheet_or_hold_many_figures(tmp_path):
    sheet = Image.open(HERO)
    chunks = [ase.layer(), ase.cel(0, sheet), ase.slice_("right", (0, 16, 0, 16, 16))]
    path = written(tmp_path, ase.document(sheet.size, [chunks]))
    cut = {"frame": [16, 16]}
    assert converted_sprites({"file": path} | cut) == converted_sprites({"file": HERO} | cut)
    right = {"file": HERO, "animations": {"all": [1]}, "duration": 6} | cut
    assert converted_sprites({"file": path, "slice": "right"}) == converted_sprites(right)


def test_as_a_screen_a_tileset_tiles_and_a_font(tmp_path):
    image = legal_screen(2, 9).convert("RGBA")
    screen, path = converted(saved(image, tmp_path / "s.png")), written(tmp_path, ase.still(image))
    assert converted(path) == screen and not warnings(path)
    written(tmp_path, ase.document(image.size, [[ase.layer(), ase.cel(0, image)], []]))
    assert converted(path) == screen and "has 2 frames, and a screen shows only" in warnings(path)
    with pytest.raises(Failure, match="only a still picture will do here"):
        read_chr("s.ase", path.read_bytes())

    level = Level(tmp_path)
    screen = converted(level.tmx())
    written(tmp_path, ase.still(Image.open(tmp_path / "Tiles.png").convert("RGBA")))
    tileset = tmp_path / "sets/t.tsx"
    tileset.write_text(tileset.read_text().replace("Tiles.png", "s.aseprite"))
    (tmp_path / "Tiles.png").unlink()
    assert converted(level.tmx()) == screen

    assert decode(read_chr("c.ase", ase.still(ase.SHAPE))[:16]) == ase.SHAPE.tobytes()
    font = SHAPE.crop((-8, 0, 8, 8))
    as_png = File("f.png", saved(font, tmp_path / "f.png").read_bytes())
    assert read_font(File("f.ase", ase.still(font))) == read_font(as_png)


def one_frame(*chunks):
    return ase.document((8, 8), [[ase.layer(), *chunks]])


def resized(cel, width, height):
    return cel[:22] + width.to_bytes(2, "little") + height.to_bytes(2, "little") + cel[26:]


CROWDED = Image.frombytes("RGBA", (4, 1), bytes([0, 0, 0, 255, *RED, *BLUE, 9, 99, 9, 255]))
FAULTS = {
    "it is cut short": ase.showcase("P")[:-9],
    "layer `Sun` has a blend mode": over_red(ase.layer("Sun", blend=1)),
    "links to a cel that is not there": one_frame(ase.link(0, 5)),
    "draws on a layer that is not there": one_frame(ase.cel(1, SHAPE)),
    "has tiles, but no tileset": one_frame(ase.tilemap(0, 1, [1])),
    "pixels of layer `Layer` cannot be read": one_frame(resized(ase.cel(0, SHAPE), 1, 1)),
    "`Layer` has more than 4 million": one_frame(resized(ase.cel(0, SHAPE), 65535, 65535)),
    "image has more than 4 million": ase.document((65535, 65535), [[]]),
    "more than 1,024 frames": ase.document((1, 1), [[]] * 1025),
    "more than 256 layers": one_frame(*[ase.layer()] * 256),
    "tag `a` has frames that this file lacks": one_frame(ase.tags(("a", 0, 1, 0, 0))),
    "tag `A` has the name of another": one_frame(ase.tags(("a", 0, 0, 0, 0), ("A", 0, 0, 0, 0))),
    "plays more than 255 frames": one_frame(ase.tags(("a", 0, 0, 0, 65535))),
    "at x=0, y=0 in the 2nd frame has 4 colours": ase.document(
        (8, 8), [[ase.layer()], [ase.cel(0, CROWDED)]]
    ),
}


@pytest.mark.parametrize("expected", FAULTS)
def test_what_is_wrong_with_a_file(expected, tmp_path):
    assert expected in refusal(written(tmp_path, FAULTS[expected]), "sprites")


def test_many_large_layers_are_refused_before_they_are_all_drawn(monkeypatch):
    monkeypatch.setattr("nes_pascal.assets.reading.ase.drawing.MAX_DRAWN", 1 << 20)
    large = Image.new("RGBA", (600, 600))
    frames = [[ase.layer(), ase.cel(0, large)], [ase.link(0, 0)], [ase.link(0, 0)]]
    with pytest.raises(Failure, match="million pixels in all its layers"):
        frames_of(ase.document((8, 8), frames))
