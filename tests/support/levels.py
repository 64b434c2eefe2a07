"""Writes levels for Tiled and LDtk, and reads the worlds that they make."""

import json
import random
from functools import cache

from PIL import Image

from nes_pascal.assets.models.colors import TABLES
from nes_pascal.assets.models.worlds import World
from nes_pascal.assets.world_preview import cell_picture, whole
from nes_pascal.build.messages import model_in
from support.roms import Rom, convert, program

RGB = TABLES["mesen"]
SKY = RGB[0x22]
PALETTES = [(0x06, 0x16, 0x27), (0x0A, 0x1A, 0x29), (0x01, 0x11, 0x30), (0x04, 0x14, 0x25)]


def world_of(file, **options):
    return model_in(convert("worlds", "w", {"file": file, **options})[0], World)


def picture_of(world):
    return whole(world, [cell_picture(world, cell) for cell in world.cells])


def cell_at(world, x, y):
    return world.cells[world.layout.grid()[y // 16][x // 16]]


def quarters(world, key):
    """Rows of 8x8 tiles. `key` is given a cell and one of its quarters."""
    grid = world.layout.grid()
    return [
        [
            key(world.cells[grid[y // 2][x // 2]], y % 2 * 2 + x % 2)
            for x in range(-(-world.width // 8))
        ]
        for y in range(-(-world.height // 8))
    ]


def solids(world):
    return ["".join(row) for row in quarters(world, lambda cell, n: ".#"[cell.solid >> n & 1])]


@cache
def tile(seed, size=16, palette=PALETTES[0], clear=False):
    """Noise that repeats every 8 pixels. A quarter of it is the sky, or is clear."""
    colors = [(0, 0, 0, 0) if clear else (*SKY, 255), *((*RGB[n], 255) for n in palette)]
    pixels = random.Random(seed).choices(colors, k=64)
    image = Image.new("RGBA", (size, size))
    image.putdata([pixels[y % 8 * 8 + x % 8] for y in range(size) for x in range(size)])
    return image


def sky(size=16):
    return Image.new("RGBA", (size, size), SKY)


def sheet(path, tiles, scale=1):
    size = tiles[0].width
    image = Image.new("RGBA", (size * len(tiles), size))
    for number, each in enumerate(tiles):
        image.paste(each, (size * number, 0))
    image.resize((scale * image.width, scale * size), Image.Resampling.NEAREST).save(path, "png")


def painted(size, placed, background=SKY):
    """From tiles with their places, the lowest first."""
    image = Image.new("RGB", size, background)
    for each, place in placed:
        image.paste(each, place, each)
    return image


def places(tiles, rows, x=0, y=0):
    size = tiles[0].width
    return [
        (tiles[gid - 1], (x + size * column, y + size * row))
        for row, own in enumerate(rows)
        for column, gid in enumerate(own)
        if gid
    ]


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    listed = (
        f'<property name="{k}" type="{types[type(v)]}" value="{str(v).lower()}"/>'
        for k, v in values.items()
    )
    return f"<properties>{''.join(listed)}</properties>"


def layer(rows, name="Ground", attributes="", inside=""):
    cells = ",".join(str(gid) for row in rows for gid in row)
    return f'<layer name="{name}" {attributes}>{inside}<data encoding="csv">{cells}</data></layer>'


def tmx(folder, tiles, columns, rows, layers, described="", scale=1, attributes="", name="a"):
    sheet(folder / f"{name}.png", tiles, scale)
    size = f'tilewidth="{tiles[0].width * scale}" tileheight="{tiles[0].width * scale}"'
    (folder / f"{name}.tsx").write_text(
        f'<tileset name="t" {size}><image source="{name}.png"/>{described}</tileset>'
    )
    (path := folder / f"{name}.tmx").write_text(
        f'<map orientation="orthogonal" width="{columns}" height="{rows}" {size} {attributes}>'
        f'<tileset firstgid="1" source="{name}.tsx"/>\n{layers}</map>'
    )
    return path


def _ldtk_layer(uid, name, type_, size=16, **rest):
    return {
        "__identifier": name,
        "__type": type_,
        "__gridSize": size,
        "__cWid": 64 // size,
        "__cHei": 32 // size,
        "__opacity": 1,
        "__tilesetDefUid": None if type_ == "Entities" else 9,
        "layerDefUid": uid,
        "visible": True,
    } | rest


def _ldtk_tile(number, x, y, flips=0, rule=None):
    return {"px": [x, y], "t": number, "f": flips, "a": 1, "d": [rule, 0] if rule else [0]}


LDTK_TILES = [tile(1), tile(2, clear=True), tile(3), tile(4), tile(5, clear=True)]


def ldtk_project():
    """Of 4x2 cells, for a sheet of `LDTK_TILES`. Rule 21 draws the walls and rule 20 the rest."""
    fields = {"Lives": ("Int", 3), "Angry": ("Bool", True), "Speed": ("Float", 2)}
    fields |= {"Loot": ("LocalEnum.Item", "Gold"), "Goal": ("Point", {"cx": 3, "cy": 1})}
    fields |= {"Says": ("String", "boo"), "Unset": ("Int", None)}
    bat = {"__identifier": "Bat", "px": [24, 32], "__pivot": [0.5, 1], "width": 16, "height": 24}
    bat["fieldInstances"] = [
        {"__identifier": k, "__type": type_, "__value": v} for k, (type_, v) in fields.items()
    ]
    walls = [
        _ldtk_tile(0, 0, 16, 0, 21),
        _ldtk_tile(0, 16, 16, 1, 21),
        _ldtk_tile(1, 16, 16, 2, 21),
    ]
    back = [_ldtk_tile(2, x, 16, 0, 20) for x in (0, 16, 32)]
    layers = [
        _ldtk_layer(1, "Things", "Entities", entityInstances=[bat], __pxTotalOffsetX=2),
        _ldtk_layer(2, "Decor", "Tiles", gridTiles=[_ldtk_tile(1, 16, 0, 3)], __pxTotalOffsetX=4),
        _ldtk_layer(
            3, "Land", "IntGrid", intGridCsv=[0, 0, 0, 7, 1, 1, 2, 0], autoLayerTiles=walls
        ),
        _ldtk_layer(4, "Back", "AutoLayer", autoLayerTiles=back),
    ]
    values = [
        {"value": 1, "identifier": "Dirt", "groupUid": 1, "color": "#6c0600"},
        {"value": 2, "identifier": "ladder", "groupUid": 0, "color": "#0c9300"},
        {"value": 7, "identifier": None, "groupUid": 0, "color": "#155fd9"},
    ]
    defined = [{"uid": each["layerDefUid"], "identifier": each["__identifier"]} for each in layers]
    defined[2] |= {
        "intGridValues": values,
        "intGridValuesGroups": [{"uid": 1, "identifier": "Walls"}],
    }
    defined[2]["autoRuleGroups"] = [{"rules": [{"uid": 21, "pattern": [1]}]}]
    defined[3]["autoRuleGroups"] = [{"rules": [{"uid": 20, "pattern": [0]}]}]
    defined[3]["autoSourceLayerDefUid"] = 3
    tileset = {"uid": 9, "identifier": "T", "relPath": "art/t.png", "tileGridSize": 16, "__cWid": 5}
    tileset["enumTags"] = [{"enumValueId": "Coin", "tileIds": [4]}]
    declared = [{"identifier": k, "__type": type_} for k, (type_, _) in fields.items()]
    level = {"identifier": "Cave", "pxWid": 64, "pxHei": 32, "__bgColor": f"#{bytes(SKY).hex()}"}
    return {
        "jsonVersion": "1.5.3",
        "defs": {
            "layers": defined,
            "tilesets": [tileset],
            "entities": [
                {"uid": 5, "identifier": "Bat", "fieldDefs": declared},
                {"uid": 6, "identifier": "Door"},
            ],
            "enums": [{"uid": 7, "identifier": "Item", "values": [{"id": "Gold"}, {"id": "Key"}]}],
        },
        "levels": [level | {"layerInstances": layers}],
    }


def with_separate_level(project):
    """The project, and its level as the file `a/Cave.ldtkl`."""
    (level,) = project["levels"]
    stub = level | {"layerInstances": None, "externalRelPath": "a/Cave.ldtkl"}
    return project | {"levels": [stub]}, level


def ldtk(folder, project, name="a.ldtk"):
    (folder / "art").mkdir(exist_ok=True)
    sheet(folder / "art/t.png", LDTK_TILES)
    (folder / name).write_text(json.dumps(project, indent=1))
    return folder / name


def on_the_console(entry, x=0, declarations="", after="", **settings):
    source = program(declarations, f"nes.show_world(worlds.w, {x}, 0)", after)
    return Rom(source, {"worlds": {"w": entry}}, **settings).boot().run_until()
