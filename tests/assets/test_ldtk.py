"""LDtk projects as worlds."""

import json

import pytest
from PIL import Image, ImageOps
from support.art import alike
from support.converting import refusal, warnings
from support.levels import (
    LDTK_TILES,
    RGB,
    cell_at,
    ldtk,
    ldtk_project,
    on_the_console,
    painted,
    picture_of,
    quarters,
    solids,
    with_separate_level,
    world_of,
)

from nes_pascal.assets.models.worlds import WorldObject
from nes_pascal.assets.world_preview import cell_picture

WALL, VINE, BACK, _, COIN = LDTK_TILES


@pytest.fixture
def project():
    return ldtk_project()


def layer(project, name):
    return next(e for e in project["levels"][0]["layerInstances"] if e["__identifier"] == name)


def test_layers_show_with_their_flips_stacks_and_offsets(tmp_path, project):
    placed = [(BACK, (32, 16)), (WALL, (0, 16)), (ImageOps.mirror(WALL), (16, 16))]
    placed += [(ImageOps.flip(VINE), (16, 16)), (VINE.rotate(180), (20, 0))]
    path = ldtk(tmp_path, project)
    assert picture_of(world_of(path)) == painted((64, 32), placed)
    assert picture_of(world_of(path, layers=["decor"])) == painted((64, 32), placed[-1:])
    layer(project, "Decor")["visible"] = False
    assert picture_of(world_of(ldtk(tmp_path, project))) == painted((64, 32), placed[:-1])


def test_values_are_kinds_with_their_own_numbers(tmp_path, project):
    world = world_of(ldtk(tmp_path, project))
    others = dict.fromkeys(("coin", "bat", "door", "gold", "key"), 0)
    assert world.kinds == {"dirt": 1, "ladder": 2, "value_7": 7} | others
    assert [row[::2] for row in quarters(world, lambda cell, n: cell.kinds[n])[::2]] == [
        ["", "", "", "value_7"],
        ["dirt", "dirt", "ladder", ""],
    ]


def test_which_values_are_solid(tmp_path, project):
    def solid(**options):
        return solids(world_of(ldtk(tmp_path, project), **options))[1:3]

    assert solid() == solid(collision_layer="land") == ["........", "####...."]
    assert solid(solid=["Ladder", 7]) == ["......##", "....##.."]
    project["defs"]["layers"][2]["intGridValuesGroups"] = []
    assert solid() == ["........", "........"]
    layer(project, "Land")["__identifier"] = "Collisions"
    assert solid() == ["......##", "######.."]


def test_clearing_a_value_takes_the_tiles_that_its_rules_drew(tmp_path, project):
    world = world_of(ldtk(tmp_path, project))
    for x in (0, 16, 32):
        left = world.cells[cell_at(world, x, 16).beneath]
        assert (cell_picture(world, left), left.solid, left.kinds[0]) == (
            BACK.convert("RGB"),
            0,
            "",
        )


def test_a_tagged_tile_has_a_cell_though_it_is_not_placed(tmp_path, project):
    world = world_of(ldtk(tmp_path, project))
    (coin,) = (cell for cell in world.cells if cell.kinds[0] == "coin")
    assert cell_picture(world, coin) == painted((16, 16), [(COIN, (0, 0))])


def test_entities_are_objects(tmp_path, project):
    world = world_of(ldtk(tmp_path, project))
    values = {"lives": 3, "angry": 1, "speed": 512, "goal_x": 50, "goal_y": 16}
    assert world.objects == (WorldObject("bat", 18, 8, 16, 24, values, {"loot": "gold"}),)
    assert set(world.properties) == {*values, "loot", "unset"} and world.fractions == ("speed",)
    project["levels"][0]["layerInstances"] = []
    assert world_of(ldtk(tmp_path, project)).interface == world.interface


def test_a_level_without_tiles_shows_the_colours_of_its_values(tmp_path, project):
    image = picture_of(world_of(ldtk(tmp_path, project | {}), layers=["Things"]))
    assert len(image.getcolors()) == 1
    for each in project["levels"][0]["layerInstances"]:
        each |= {"gridTiles": [], "autoLayerTiles": []}
    image = picture_of(world_of(ldtk(tmp_path, project)))
    assert [image.getpixel((x, 16)) for x in (16, 32, 48)] == [RGB[0x06], RGB[0x1A], RGB[0x22]]


def test_a_background_image_is_cropped_and_stretched(tmp_path, project):
    place = {"cropRect": [16, 0, 8, 8], "scale": [2, 2], "topLeftPx": [5, 3]}
    project["levels"][0] |= {"bgRelPath": "art/t.png", "__bgPos": place, "layerInstances": []}
    part = VINE.crop((0, 0, 8, 8)).resize((16, 16), Image.Resampling.NEAREST)
    assert picture_of(world_of(ldtk(tmp_path, project))) == painted((64, 32), [(part, (5, 3))])


def test_a_level_may_be_in_its_own_file_or_in_one_of_several_worlds(tmp_path, project):
    expected, (separate, level) = world_of(ldtk(tmp_path, project)), with_separate_level(project)
    (tmp_path / "a").mkdir()
    (tmp_path / "a/Cave.ldtkl").write_text("\ufeff" + json.dumps(level), encoding="utf-8")
    assert world_of(ldtk(tmp_path, separate, "a.json")) == expected
    assert "name the project's .ldtk file" in refusal(tmp_path / "a/Cave.ldtkl", "worlds")
    worlds = [{"identifier": "Up", "levels": [level | {"pxWid": 16}]}]
    worlds += [{"identifier": "Down", "levels": [level]}]
    path = ldtk(tmp_path, project | {"levels": [], "worlds": worlds})
    assert world_of(path, level="down/cave") == expected
    assert "has 2 levels\n  name one with `level`; it has `Up/Cave`, `Down/Cave`" in refusal(
        path, "worlds"
    )
    assert "2 levels named `Cave`" in refusal({"file": path, "level": "Cave"}, "worlds")
    assert "no level `Sky`" in refusal({"file": path, "level": "Sky"}, "worlds")


def test_mistakes_are_located(tmp_path, project):
    layer(project, "Back")["__opacity"] = 0.5
    assert "layer `Back` is partly transparent" in warnings(ldtk(tmp_path, project), "worlds")
    layer(project, "Land")["intGridCsv"].pop()
    text = refusal(ldtk(tmp_path, project), "worlds")
    assert "E6081: layer `Land` has 7 cells" in text and "a.ldtk:1:" not in text
    assert "list it under `worlds`" in refusal(tmp_path / "a.ldtk")


def test_the_console_shows_the_level_and_knows_its_values(tmp_path, project):
    asked = "Kind := nes.world_kind(40, 20); Wall := nes.world_solid(9, 20)"
    machine = on_the_console(
        path := ldtk(tmp_path, project), 0, "var Kind: byte; Wall: boolean;", asked
    )
    expected = painted((256, 240), [(picture_of(world_of(path)).convert("RGBA"), (0, 0))])
    assert alike(machine.picture[8:232, 8:248], expected.crop((8, 8, 248, 232)))
    assert (machine["Kind"], machine["Wall"]) == (2, 1)
