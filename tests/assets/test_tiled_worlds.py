"""Tiled maps as worlds."""

import io
import random
from string import ascii_uppercase

import pytest
from PIL import Image, ImageOps
from support.converting import converted, refusal, warnings
from support.levels import (
    PALETTES,
    RGB,
    SKY,
    cell_at,
    layer,
    painted,
    picture_of,
    places,
    properties,
    quarters,
    sky,
    solids,
    tile,
    tmx,
    world_of,
)
from support.maps import H
from support.roms import Rom, program

from nes_pascal.assets.models.worlds import ALL_SOLID, EMPTY, OUTSIDE, WorldObject
from nes_pascal.assets.reading.request import IllegalPicture
from nes_pascal.assets.world_preview import cell_picture

BLUE = f'backgroundcolor="#{bytes(SKY).hex()}"'
SOLID = properties(solid=True)
COIN = '<tile id="2" type="Gold Coin"/>'
TILES = [sky(), tile(1), tile(2, clear=True), tile(3)]


def said(path, **options):
    return warnings({"file": path, **options}, "worlds")


def refused(path, **options):
    return refusal({"file": path, **options}, "worlds")


def shown(world, number):
    return cell_picture(world, world.cells[number])


@pytest.mark.parametrize("size", [8, 16, 24, 32, 48])
@pytest.mark.parametrize("offset", [(0, 0), (-8, 24), (3, -5)])
def test_layers_of_any_tile_size_and_offset_show_as_drawn(tmp_path, size, offset):
    choose, tiles = random.Random(size), [tile(1, size), tile(2, size, clear=True)]
    low, high = ([[choose.choice((0, n)) for _ in range(7)] for _ in range(5)] for n in (1, 2))
    layers = layer(low) + layer(high, "Top", 'offsetx="{}" offsety="{}"'.format(*offset))
    world = world_of(tmx(tmp_path, tiles, 7, 5, layers, attributes=BLUE))
    expected = painted((7 * size, 5 * size), places(tiles, low) + places(tiles, high, *offset))
    assert picture_of(world) == expected


def test_a_long_map_has_four_palettes_and_flipped_tiles(tmp_path):
    tiles = [sky(), *(tile(n, palette=own) for n, own in enumerate(PALETTES))]
    choose = random.Random(0)
    rows = [choose.choices([1, 1, 1, 2, 3, 4, 5], k=100) for _ in range(20)]
    flipped = [[gid | H if gid == 3 else gid for gid in row] for row in rows]
    world = world_of(tmx(tmp_path, tiles, 100, 20, layer(flipped)))
    tiles[2] = ImageOps.mirror(tiles[2])
    assert picture_of(world) == painted((1600, 320), places(tiles, rows))
    assert (len(world.cells), world.palette[0]) == (6, 0x22)


def test_a_small_world_lies_on_the_backdrop_and_is_solid_beyond_its_side(tmp_path):
    world = world_of(tmx(tmp_path, [sky(8), tile(1, 8)], 3, 3, layer([[1, 1, 2]] * 3)))
    assert (world.width, world.height) == (24, 24)
    assert shown(world, EMPTY) == shown(world, OUTSIDE) == sky().convert("RGB")
    assert (world.cells[EMPTY].solid, world.cells[OUTSIDE].solid) == (0, ALL_SOLID)
    grid, corner = world.layout.grid(), cell_at(world, 16, 16)
    assert (grid[0][0], grid[0][2], grid[2][0], corner.solid) == (EMPTY, OUTSIDE, EMPTY, 0b1010)
    assert cell_picture(world, corner) == painted((16, 16), [(tile(1, 8), (0, 0))])


def test_what_is_solid_is_as_on_a_screen(tmp_path):
    choose = random.Random(2)

    def some(*gids):
        return [choose.choices([0, *gids], [12] + [1] * len(gids), k=16) for _ in range(15)]

    layers = layer(some(2, 4)) + layer(some(2), "Collision", 'visible="0" offsetx="5"')
    layers += layer(some(2), "Glass", 'opacity="0"', SOLID) + layer(some(4), "Off", 'visible="0"')
    layers += f"""<objectgroup name="Shapes">
        <object x="20" y="30" width="90" height="40" rotation="20">{SOLID}</object>
        <object x="130" y="130" width="70" height="50">{SOLID}<ellipse/></object>
        <object x="0" y="0" width="256" height="99" visible="0">{SOLID}</object></objectgroup>"""
    path = tmx(tmp_path, TILES, 16, 15, layers, f'<tile id="3">{SOLID}</tile>', attributes=BLUE)
    bits = f"{int.from_bytes(converted(path).solid, 'little'):0960b}"[::-1]
    assert "".join(solids(world := world_of(path))) == bits.replace("0", ".").replace("1", "#")
    assert 200 < bits.count("1") < 600 and not world.objects


def test_options_name_what_is_drawn_and_what_is_solid(tmp_path):
    layers = layer([[2, 3, 0]]) + layer([[0, 0, 4]], "Night", 'visible="0"')
    path = tmx(tmp_path, TILES, 3, 1, layers, COIN, attributes=BLUE)
    assert picture_of(world_of(path, layers=["night"])) == painted((48, 16), [(TILES[3], (32, 0))])
    assert solids(world_of(path, solid=["Gold Coin"], collision_layer="Night"))[0] == "..####"
    assert "there is no layer `Day`" in refused(path, layers=["Day"])
    assert "no such class\n  it has `gold_coin`" in refused(path, solid=["brick"])
    assert "`level` has no meaning" in refused(path, level="Cave")


def test_clearing_a_tile_leaves_what_it_covered(tmp_path):
    layers = layer([[1, 2, 4, 2, 1]]) + layer([[3, 3, 3, 0, 2]], "Top")
    described = COIN + '<tile id="3" class="ice"/>'
    world = world_of(tmx(tmp_path, TILES, 5, 1, layers, described, attributes=BLUE))
    cells = [cell_at(world, 16 * n, 0) for n in range(5)]
    assert [cell.kinds[3] for cell in cells] == ["gold_coin"] * 3 + [""] * 2
    assert [world.cells[cells[1].beneath], cells[0].beneath] == [cells[3], EMPTY]
    ice = world.cells[cells[2].beneath]
    assert (ice.kinds[0], cell_picture(world, ice)) == ("ice", TILES[3].convert("RGB"))
    assert ice.beneath == EMPTY


def test_tiles_that_look_alike_remember_different_things_beneath(tmp_path):
    layers = layer([[1, 2]]) + layer([[4, 4]], "Top")
    world = world_of(tmx(tmp_path, TILES, 2, 1, layers, '<tile id="3" type="brick"/>'))
    under = [shown(world, cell_at(world, x, 0).beneath) for x in (0, 16)]
    assert under == [TILES[0].convert("RGB"), TILES[1].convert("RGB")]


def test_small_tiles_keep_a_kind_for_each_quarter(tmp_path):
    described = '<tile id="1" type="a"/><tile id="2" type="b"/>'
    tiles = [tile(n, 8) for n in range(3)]
    world = world_of(tmx(tmp_path, tiles, 2, 2, layer([[2, 1], [1, 3]]), described))
    assert quarters(world, lambda cell, n: cell.kinds[n]) == [["a", ""], ["", "b"]]


def test_a_classed_tile_has_a_cell_though_it_is_not_placed(tmp_path):
    world = world_of(tmx(tmp_path, TILES, 3, 1, layer([[1, 1, 2]]), COIN))
    (coin,) = (cell for cell in world.cells if cell.kinds == ("gold_coin",) * 4)
    assert cell_picture(world, coin) == painted((16, 16), [(TILES[2], (0, 0))])


def test_a_spare_tile_that_needs_a_fifth_palette_is_left_out_alone(tmp_path):
    tiles = [sky(), *(tile(n, palette=own) for n, own in enumerate(PALETTES))]
    tiles += [tile(7, palette=(0x00, 0x10, 0x2B)), tile(8)]
    described = '<tile id="5" type="odd"/><tile id="6" type="fine"/>'
    path = tmx(tmp_path, tiles, 6, 1, layer([[1, 1, 2, 3, 4, 5]]), described)
    world = world_of(path)
    assert {cell.kinds[0] for cell in world.cells} == {"", "fine"}
    assert world.kinds == {"odd": 0, "fine": 0}
    assert "W1061: some tiles of class `odd` are not on the map" in said(path)


@pytest.mark.parametrize(("text", "has_room"), [("HI", True), (ascii_uppercase, False)])
def test_spare_tiles_stay_unless_text_needs_their_room(text, has_room, tmp_path):
    described = "".join(f'<tile id="{n}" type="prize"/>' for n in range(201, 241))
    rows = [[1] * 20] * 10 + [list(range(2 + 20 * n, 22 + 20 * n)) for n in range(10)]
    path = tmx(tmp_path, [sky(), *map(tile, range(240))], 20, 20, layer(rows), described)
    setup = f"nes.show_world(worlds.w, 0, 0); nes.print(0, 0, '{text}')"
    source = program("Cell: byte;", setup, "Cell := nes.cell_of(worlds.prize)")
    rom = Rom(source, {"worlds": {"w": path}})
    assert bool(rom.boot().run_until()["Cell"]) == has_room
    assert [each.code.value for each in rom.warnings] == ["W1061"] * (not has_room)


def test_what_lies_beneath_never_costs_a_world_its_place(tmp_path):
    tiles, rows = [sky(), *map(tile, range(40))], range(20)
    layers = layer([range(2, 22)] * 20) + layer([[22 + n] * 20 for n in rows], "Top")
    described = "".join(f'<tile id="{21 + n}" type="brick"/>' for n in rows)
    path = tmx(tmp_path, tiles, 20, 20, layers, described)
    expected = painted((320, 320), places(tiles, [[22 + n] * 20 for n in rows]))
    assert picture_of(world_of(path)) == expected and "cells that look alike" in said(path)


def test_worlds_of_one_tileset_get_the_same_cells_and_interface(tmp_path):
    tiles = [sky(), *(tile(n, palette=PALETTES[n % 4]) for n in range(12))]
    worlds = []
    for seed in range(3):
        row = random.Random(seed).sample([*range(1, 14), *[1] * 9], 22)
        worlds.append(world_of(tmx(tmp_path, tiles, 22, 1, layer([row]), COIN)))
    assert len({repr((each.tiles, each.palette, each.cells)) for each in worlds}) == 1
    assert len({repr(each.layout) for each in worlds}) == 3


def test_repainting_leaves_the_interface(tmp_path):
    described = f"""<tile id="1" type="begin">{properties(speed=1.5)}</tile>{COIN}
        <tile id="3"><animation><frame tileid="3" duration="100"/>
        <frame tileid="1" duration="50"/></animation></tile>"""
    plain, busy = (
        world_of(tmx(tmp_path, TILES, 3, 1, layer([low]) + layer([high], "Enemies"), described))
        for low, high in (([1, 1, 1], [0, 0, 0]), ([2, 3, 4], [2, 4, 0]))
    )
    assert plain.interface == busy.interface
    assert set(plain.kinds) == {"_begin", "gold_coin", "enemies"}


def test_tiles_play_unless_told_not_to(tmp_path):
    frames = '<frame tileid="1" duration="100"/><frame tileid="3" duration="50"/>'
    described = f'<tile id="1"><animation>{frames}</animation></tile>'
    path = tmx(tmp_path, TILES, 4, 1, layer([[1, 1, 2, 4]]), described)
    world = world_of(path)
    (played,) = world.animations
    still = cell_at(world, 48, 0).tiles[0]
    assert (played.tile, played.ticks) == (cell_at(world, 32, 0).tiles[0], (6, 3))
    assert played.patterns == tuple(world.tiles[16 * n :][:16] for n in (played.tile, still))
    assert not world_of(path, animated=False).interface.is_animated
    assert not said(path, animated=False)


def test_a_spare_tile_plays_only_if_a_placed_one_does(tmp_path):
    frames = '<animation><frame tileid="1" duration="50"/><frame tileid="3" duration="{}"/>'
    described = f'<tile id="1" type="coin">{frames.format(50)}</animation></tile>'
    described += f'<tile id="3">{frames.format(100)}</animation></tile>'
    path = tmx(tmp_path, TILES, 3, 1, layer([[1, 1, 1]]), described)
    assert any(cell.kinds[0] for cell in world_of(path).cells) and not world_of(path).animations
    assert "a tile of class `coin` will stand still" in said(path)
    path = tmx(tmp_path, TILES, 3, 1, layer([[1, 1, 4]]), described)
    assert len(world_of(path).animations) == 2 and not said(path)


def test_objects_come_with_their_classes_and_properties(tmp_path):
    own = properties(Lives=3, angry=True, speed=1.5, says="boo")
    loot = '<properties><property name="loot" propertytype="Item" value="Key"/></properties>'
    layers = f"""<objectgroup name="Things" offsetx="4" visible="0">
        <object type="Bat" x="10.4" y="20" width="16" height="8">{own}</object>
        <object name="Start" x="40" y="9"><point/>{properties(speed=2)}</object>
        <object gid="3" x="28" y="32" width="16" height="16">{loot}</object>
        <object id="9" gid="2" x="-99" y="16" width="16" height="16"/></objectgroup>"""
    path = tmx(tmp_path, TILES, 9, 9, layers, COIN)
    assert (world := world_of(path)).objects == (
        WorldObject("bat", 14, 20, 16, 8, {"lives": 3, "angry": 1, "speed": 384}),
        WorldObject("start", 44, 9, 0, 0, {"speed": 512}),
        WorldObject("gold_coin", 32, 16, 16, 16, {}, {"loot": "key"}),
        WorldObject("things", 0, 0, 0, 16, {"tile": 1}),
    )
    assert world.interface.properties == ["angry", "lives", "loot", "speed", "tile"]
    assert world.fractions == ("speed",) and "key" in world.kinds
    assert "W1062: object 9 of layer `Things` lies outside" in said(path)


@pytest.mark.parametrize(
    ("name", "inside", "options", "is_markers"),
    [
        ("Top", "", {}, False),
        ("Top", "", {"markers": ["top"]}, True),
        ("Top", properties(markers=True), {}, True),
        ("Enemies", "", {}, True),
        ("Enemies", properties(markers=False), {}, False),
        ("Enemies", "", {"markers": []}, False),
        ("Enemies", "", {"layers": ["Ground", "Enemies"]}, False),
    ],
)
def test_a_layer_of_markers_is_objects_and_is_not_drawn(
    tmp_path, name, inside, options, is_markers
):
    layers = layer([[1, 1, 1]]) + layer([[0, 3, 2]], name, inside=inside)
    world = world_of(tmx(tmp_path, TILES, 3, 1, layers, COIN), **options)
    markers = [("gold_coin", 16, {"tile": 2}), (name.lower(), 32, {"tile": 1})]
    assert [(o.kind, o.x, o.properties) for o in world.objects] == markers * is_markers
    assert (picture_of(world) == painted((48, 16), [])) == is_markers


@pytest.mark.parametrize(("size", "scale"), [(16, 2), (16, 3), (8, 3), (8, 4), (32, 2)])
def test_an_enlargement_needs_no_option(tmp_path, size, scale):
    tiles, things = [sky(size), tile(1, size)], '<objectgroup><object x="12" y="12"/></objectgroup>'
    path = tmx(tmp_path, tiles, 3, 1, layer([[1, 2, 1]]) + things, scale=scale)
    assert picture_of(world := world_of(path)) == painted((3 * size, size), [(tiles[1], (size, 0))])
    assert world.objects[0].x == 12 // scale and not said(path)


def test_stray_pixels_in_an_enlargement_are_outvoted(tmp_path):
    path = tmx(tmp_path, TILES, 3, 1, layer([[1, 2, 1]]), scale=2)
    exact, image = world_of(path), Image.open(tmp_path / "a.png").copy()
    for place in ((32, 0), (41, 7), (50, 21)):
        image.putpixel(place, (1, 2, 3, 255))
    image.save(tmp_path / "a.png")
    assert world_of(path) == world_of(path, scale=2) == exact
    assert "W1060" in said(path) and not said(path, scale=2)
    assert "does not divide tiles of 32" in refused(path, scale=3)


def test_blocky_tiles_are_taken_as_cells(tmp_path):
    tiles = [sky(), Image.new("RGBA", (16, 16), RGB[6])]
    for scale in (1, 2, 4):
        assert world_of(tmx(tmp_path, tiles, 2, 1, layer([[1, 2]]), scale=scale)).width == 32


def test_an_image_layer_repeats_behind_the_tiles(tmp_path):
    (band := tile(5).crop((0, 0, 12, 5))).save(tmp_path / "b.png")
    layers = '<imagelayer name="Far" offsetx="3" offsety="14" repeatx="1" parallaxx="0.5">'
    layers += f'<image source="b.png"/></imagelayer>{layer([[0] * 39 + [2]] * 2)}'
    path = tmx(tmp_path, TILES, 40, 2, layers, attributes=BLUE)
    placed = [(band, (x, 14)) for x in range(-9, 640, 12)] + places(TILES, [[2]] * 2, 624)
    assert picture_of(world_of(path)) == painted((640, 32), placed)
    assert "layer `Far` has a parallax factor" in said(path)


def chunk(name, cells):
    inside = f'<chunk x="-16" y="32" width="4" height="1">{cells}</chunk>'
    return f'<layer name="{name}"><data encoding="csv">{inside}</data></layer>'


def test_an_infinite_map_is_the_box_around_its_tiles(tmp_path):
    layers = chunk("Ground", "0,1,2,1") + chunk("Enemies", "0,0,0,3")
    layers += '<objectgroup><object x="-230" y="515"/></objectgroup>'
    world = world_of(tmx(tmp_path, TILES, 9, 9, layers, attributes='infinite="1"'))
    assert picture_of(world) == painted((48, 16), [(TILES[1], (16, 0))])
    assert [(each.x, each.y) for each in world.objects] == [(32, 0), (10, 3)]


def test_a_broken_rule_is_marked_where_the_editor_shows_it(tmp_path):
    tiles = [sky(), tile(1), tile(2, palette=PALETTES[1], clear=True)]
    layers = chunk("A", "1,2,1,2") + chunk("B", "0,3,3,3")
    path = tmx(tmp_path, tiles, 4, 1, layers, scale=2, attributes='infinite="1"')
    with pytest.raises(IllegalPicture) as caught:
        world_of(path)
    message, marked = (
        caught.value.diagnostics[0].message,
        Image.open(io.BytesIO(caught.value.marked)),
    )
    assert "at column -15, row 32 (x=-480, y=1024) needs too many colours" in message
    assert message.endswith("(and so do 1 more)")
    assert [marked.getpixel((48 * n + 24, 0)) == (255, 0, 255) for n in range(4)] == [0, 1, 0, 1]


def test_too_many_cells_or_tiles_or_pixels_are_refused(tmp_path):
    choose, tiles = random.Random(0), [tile(n, 8) for n in range(300)]
    rows = [choose.choices(range(1, 9), k=40) for _ in range(40)]
    assert "different 16x16 cells, and can have 256" in refused(
        tmx(tmp_path, tiles, 40, 40, layer(rows))
    )
    assert "301 different 8x8 tiles" in refused(
        tmx(tmp_path, tiles, 30, 10, layer([range(1, 301)]))
    )
    assert "E6080: this is 16400x16" in refused(tmx(tmp_path, TILES, 1025, 1, layer([[1] * 1025])))


def test_a_million_cells(tmp_path):
    rows = [[1 + (x * y % 97 == 0) for x in range(1024)] for y in range(4)] * 256
    world = world_of(tmx(tmp_path, TILES, 1024, 1024, layer(rows)))
    assert world.layout.grid() == [bytes(2 * (gid - 1) for gid in row) for row in rows]
