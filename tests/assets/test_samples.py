"""Real files from other people's projects, which are not kept in this repository."""

import pytest
from support.art import SAMPLES, alike, shown
from support.converting import converted, converted_sprites, refusal
from support.levels import on_the_console, picture_of, solids, world_of
from support.roms import convert

from nes_pascal.assets.formats.raw import read_chr
from nes_pascal.assets.models.tiles import split

pytestmark = pytest.mark.skipif(not SAMPLES.exists(), reason="the samples are not here")
STALLAR = SAMPLES / "nesst/stallar"


def test_a_sheet_of_tiles_equals_its_chr():
    path = SAMPLES / "chr/player-anim.png"
    drawn, raw = (
        split(read_chr(path.name, path.read_bytes())),
        split(path.with_suffix(".chr").read_bytes()),
    )
    assert drawn[:96] == [tile for n, tile in enumerate(raw) if n % 16 < 12]


def test_the_forms_of_one_screen_tool_project_agree():
    assert converted(STALLAR / "game-over.nam") == converted(STALLAR / "game-over.rle")
    session, plain = converted(STALLAR / "session.nss"), converted(STALLAR / "game-over.nam")
    pairs = set(zip(*(each.nametable[:960] for each in (session, plain)), strict=True))
    assert len(pairs) == len(dict(pairs)) > 9
    assert shown(STALLAR / "session.nss").picture.std() > 0
    entries = ({"file": STALLAR / "session.nss", "table": 1}, STALLAR / "metasprites.msb")
    animations = (converted_sprites(each).animations["all"].frames for each in entries)
    places = [
        [[part[:2] for part in frame.components] for frame in frames] for frames in animations
    ]
    assert places[0] == places[1] and len(places[0]) == 14


def test_an_aseprite_file_equals_its_export():
    path = SAMPLES / "aseprite/16x16Deliveryman.aseprite"
    assert converted_sprites(path) == converted_sprites(path.with_suffix(".json"))


def test_a_map_equals_its_csv():
    path = SAMPLES / "tiled/full_game/Level1.tmx"
    assert convert("data", "d", path)[0] == convert("data", "d", path.with_suffix(".csv"))[0]
    assert "list it under `data`" in refusal(path)


def test_a_small_map_with_solid_tiles():
    machine = shown(
        SAMPLES / "tiled/file_fixers/sector-01.tmx",
        "var Wall, Floor: boolean;",
        "Wall := nes.background_collision(70, 5); Floor := nes.background_collision(5, 5)",
    )
    assert (machine["Wall"], machine["Floor"]) == (1, 0)


@pytest.mark.parametrize(
    ("kind", "name", "advice"),
    [
        ("sprites", "nesst/stallar/session.nss", "add `table = 0` or `table = 1`"),
        ("sprites", "tiled/full_game/Sprites.png", "`frame = [16, 16]`"),
        ("screens", "tiled/full_game/Metatiles.png", "not an exact 2x enlargement"),
        ("screens", "tiled/file_fixers/metatiles.png", "go under `chr`"),
        ("screens", "tiled/file_fixers/metatiles.tsx", "name the map"),
        ("screens", "png/font_rgb.png", "go under `chr`"),
    ],
)
def test_the_rest_say_what_to_change(kind, name, advice):
    assert advice in refusal(SAMPLES / name, kind)


def test_a_real_scroller_and_a_small_map_are_worlds_as_they_are_saved():
    world = world_of(path := SAMPLES / "tiled/full_game/Level1.tmx")
    assert (world.width, world.height, len(world.objects)) == (2048, 240, 22)
    assert world == world_of(path, scale=2, layers=["Tile Layer 1"])
    small = world_of(SAMPLES / "tiled/file_fixers/sector-01.tmx")
    assert solids(small)[0] == "." * 8 + "#" * 8 + "." * 8 and len(small.objects) == 5
    for own, x in ((path, 600), (SAMPLES / "tiled/file_fixers/sector-01.tmx", 0)):
        expected = picture_of(world_of(own)).crop((x + 8, 8, x + 192, 160))
        assert alike(on_the_console(own, x).picture[8:160, 8:192], expected)
