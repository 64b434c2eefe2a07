"""Infinite maps, templates, and the way that layers look."""

import base64
import json
import struct
import zlib
from array import array

import pytest
from PIL import Image, ImageChops
from support.art import saved
from support.converting import converted, converted_data, refusal, warnings
from support.maps import ENCODINGS, Level, zstd

from nes_pascal.assets.formats.tiled.maps import Map
from nes_pascal.build.art_files import ArtFiles
from nes_pascal.build.sources import plain_disk
from nes_pascal.diagnostics import File

HEAD = '<map orientation="orthogonal" tilewidth="16" tileheight="16" width="{}" height="{}"'
TILESET = '<tileset firstgid="5" source="sets/t.tsx"/>'


def written(folder, name, text):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(json.dumps(text) if isinstance(text, dict) else text)
    return folder / name


def infinite(folder, chunks, encoding='encoding="csv"', more=""):
    """Each chunk is 16x16, by the column and row of its corner."""
    text = "".join(
        f'<chunk x="{x}" y="{y}" width="16" height="16">'
        f"{ENCODINGS[encoding](cells, struct.pack('<256I', *cells))}</chunk>"
        for (x, y), cells in chunks.items()
    )
    layer = f'<layer name="Ground"><data {encoding}>{text}</data></layer>'
    head = HEAD.format(30, 20)
    return written(folder, "i.tmx", f'{head} infinite="1">{TILESET}{layer}{more}</map>')


def chunks_of(level, left, top):
    chunks = {}
    for number, cell in enumerate(level.cells):
        x, y = left + number % level.columns, top + number // level.columns
        chunks.setdefault((x & ~15, y & ~15), [0] * 256)[y % 16 * 16 + x % 16] = cell
    return chunks


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_infinite_map_is_the_box_around_its_tiles(encoding, tmp_path):
    level = Level(tmp_path)
    chunks = chunks_of(level, -5, 7) | {(64, -32): [0] * 256}
    assert converted(infinite(tmp_path, chunks, encoding)) == converted(level.tmx())


def test_an_infinite_map_as_data_and_in_part(tmp_path):
    level = Level(tmp_path)
    level.cells, level.rows = [5 + n * n % 3 if n % 7 else 0 for n in range(16 * 20)], 20
    things = (
        '<objectgroup name="collision"><object x="{}" y="{}" width="32" height="40"/></objectgroup>'
    )
    finite = level.tmx(more=things.format(8, 24))
    chunks = chunks_of(level, -5, 7)
    path = infinite(tmp_path, chunks, more=things.format(8 - 5 * 16, 24 + 7 * 16))
    for read, options in (
        (converted_data, {}),
        (converted_data, {"layer": "collision"}),
        (converted, {"at": [1, 2]}),
    ):
        assert read({"file": path} | options) == read({"file": finite} | options)
    listed = [
        {"x": x, "y": y, "width": 16, "height": 16, "data": c} for (x, y), c in chunks.items()
    ]
    document = json.loads(level.tmj().read_text()) | {"infinite": True}
    document["layers"] = [{"type": "tilelayer", "chunks": listed}]
    assert converted_data(written(tmp_path, "i.tmj", document)) == converted_data(finite)


def packed_map(folder, size, data, compression="zlib", layers=1):
    text = base64.b64encode(data).decode()
    layer = f'<layer><data encoding="base64" compression="{compression}">{text}</data></layer>'
    return written(folder, "p.tmx", f"{HEAD.format(*size)}>{TILESET}{layer * layers}</map>")


def test_a_map_of_a_million_cells(tmp_path):
    level, cells = Level(tmp_path), array("I", [5]) * (1 << 20)
    for row in range(15):
        start = (1000 + row) * 1024 + 700
        cells[start : start + 16] = array("I", level.cells[16 * row :][:16])
    path = packed_map(tmp_path, (1024, 1024), zlib.compress(cells.tobytes(), 1))
    assert converted({"file": path, "at": [700, 1000]}) == converted(level.tmx())
    map_ = Map(File("p.tmx", path.read_bytes()))
    assert map_.cells(map_.layers[0]) == cells
    assert "at least 1,048,576 bytes" in refusal(path, "data")


def test_what_is_too_large(tmp_path):
    for name, pack in (("zlib", zlib.compress), ("zstd", zstd.compress)):
        bomb = packed_map(tmp_path, (2, 2), pack(bytes(1 << 22)), name)
        assert "does not decode to 4 cells" in refusal(bomb)
    assert "can have 4,194,304" in refusal(packed_map(tmp_path, (4096, 4096), b""))
    assert "in all its layers" in refusal(packed_map(tmp_path, (2048, 2048), b"", layers=5))
    assert "stray one" in refusal(
        infinite(tmp_path, dict.fromkeys([(0, 0), (9600, 9600)], [5] * 256))
    )
    entities = f'<!DOCTYPE map [<!ENTITY a "{"x" * 2000}"><!ENTITY b "{"&a;" * 1000}">]>'
    assert "entities add more" in refusal(written(tmp_path, "e.tmx", f"{entities}<map>&b;</map>"))


def having(**numbers):
    listed = (f'<property name="{k}" type="int" value="{v}"/>' for k, v in numbers.items())
    return f"<properties>{''.join(listed)}</properties>"


def with_objects(folder, objects, name="Things"):
    text = f'{HEAD.format(2, 2)}>{TILESET}<objectgroup name="{name}">{objects}</objectgroup></map>'
    return written(folder, "o.tmx", text)


BAT = f"""<template><tileset firstgid="1" source="../sets/t.tsx"/>
<object type="bat" gid="2" width="16" height="8" rotation="90">{having(hp=3, speed=1)}</object>
</template>"""
JSON_BAT = {"type": "template", "tileset": {"firstgid": 1, "source": "../sets/t.tsx"}}
JSON_BAT["object"] = {"type": "bat", "gid": 2, "width": 16, "height": 8, "rotation": 90}
JSON_BAT["object"]["properties"] = [{"name": "hp", "value": 3}, {"name": "speed", "value": 1}]


@pytest.mark.parametrize(("name", "template"), [("bat.tx", BAT), ("bat.tj", JSON_BAT)], ids=[0, 1])
def test_an_instance_takes_what_it_does_not_override(name, template, tmp_path):
    Level(tmp_path)
    written(tmp_path, f"kit/{name}", template)
    own = 'type="owl" gid="7" x="99" y="80" width="4" height="6" rotation="0"'
    plain = 'type="bat" gid="6" x="40" y="50" width="16" height="8" rotation="90"'
    detached = f"<object {plain}>{having(hp=3, speed=1)}</object>"
    detached += f'<object {own}>{having(hp=9, speed=1)}</object><object type="bat" gid="6"/>'
    expected = converted_data(with_objects(tmp_path, detached))
    instances = f'<object template="kit/{name}" x="40" y="50"/>'
    instances += f'<object template="kit/{name}" {own}>{having(hp=9)}</object>'
    path = with_objects(tmp_path, instances + '<object type="bat" gid="6"/>')
    assert converted_data(path) == expected

    written(tmp_path, "o.tmx", path.read_text().replace(TILESET, ""))
    for kind, images in (("data", set()), ("screens", {"Tiles.png"})):
        (finder := ArtFiles(plain_disk(kind))).gather(kind, str(path))
        assert {p.rpartition("/")[2] for p in finder.paths} == {"o.tmx", name, "t.tsx", *images}


def test_solid_and_hidden_templates(tmp_path):
    shape = '<polygon points="0,0 40,0 0,40"/>' + having(solid=1)
    written(tmp_path, "a.tx", f"<template><object>{shape}</object></template>")
    written(tmp_path, "b.tx", f'<template><object visible="0">{shape}</object></template>')
    expected = converted(with_objects(tmp_path, f'<object x="8">{shape}</object>'))
    instances = '<object template="a.tx" x="8"/><object template="b.tx" x="99"/>'
    assert converted(with_objects(tmp_path, instances)) == expected and any(expected.solid)
    assert "is not a Tiled template" in refusal(
        with_objects(tmp_path, '<object template="o.tmx"/>')
    )


def test_editing_a_template_rebuilds(project):
    with_objects(project.root, '<object template="bat.tx"/>')
    project.append("nes-pascal.toml", '[rom.a.data]\nd = "o.tmx"')
    project.write("a.pas", "program P; var Value: byte; begin Value := data.d[0].hp; nes.run end.")
    for hp in (4, 9):
        project.write("bat.tx", f"<template><object>{having(hp=hp)}</object></template>")
        project.scons()
        assert project.value() == hp


def covered(level, group, layer=""):
    cells = ",".join(["5"] * 8 + ["0"] * 232)
    top = f'<layer name="Top" {layer}><data encoding="csv">{cells}</data></layer>'
    return level.tmx(more=f"<group {group}><group>{top}</group></group>")


@pytest.mark.parametrize(
    "attributes", [('opacity="0"',), ("", 'opacity="0"'), ('tintcolor="#00ffffff"',)]
)
def test_a_layer_without_opacity_is_not_drawn(attributes, tmp_path):
    level = Level(tmp_path)
    expected = converted(level.tmx())
    assert converted(covered(level, "")) != expected
    assert converted(path := covered(level, *attributes)) == expected and not warnings(path)


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [(('opacity="0.5"', 'opacity="0.5"'), "an opacity of 0.25"), (("", 'mode="add"'), "the blend")],
)
def test_a_layer_that_would_blend_is_drawn_in_full(attributes, cause, tmp_path):
    level = Level(tmp_path)
    expected = converted(covered(level, ""))
    assert converted(path := covered(level, *attributes)) == expected
    assert f"W1024: layer `Top` has {cause}" in warnings(path)


def test_tints_multiply_through_groups(tmp_path):
    level = Level(tmp_path)
    tints = '<group tintcolor="#ffff00"><layer tintcolor="#ff00ffff"'
    found = converted(level.tmx(edit=("<group><layer", tints)))
    green = ImageChops.multiply(level.image, Image.new("RGB", (256, 240), "#00ff00"))
    expected = converted(saved(green, tmp_path / "g.png"))
    assert (found.tiles, found.palette) == (expected.tiles, expected.palette)


def test_a_tint_that_takes_too_many_colours_is_left_out(tmp_path):
    level = Level(tmp_path)
    expected = converted(covered(level, 'offsetx="8"'))
    assert converted(path := covered(level, 'offsetx="8" tintcolor="#808080"')) == expected
    assert "layer `Top` is drawn without its tint" in warnings(path)


@pytest.mark.parametrize(("across", "down"), [(1, 0), (0, 1), (1, 1)])
def test_an_image_repeats(across, down, tmp_path):
    image, whole = Image.new("RGBA", (16, 24), "red"), Image.new("RGBA", (256, 240))
    image.putpixel((3, 5), (255, 255, 255, 255))
    image.save(tmp_path / "i.png")
    for x in range(-11, 256, 16) if across else [37]:
        for y in range(-22, 240, 24) if down else [50]:
            whole.paste(image, (x, y))
    attributes = f'offsetx="37" offsety="50" repeatx="{across}" repeaty="{down}"'
    layer = f'<imagelayer {attributes}><image source="i.png"/></imagelayer>'
    path = written(tmp_path, "r.tmx", f"{HEAD.format(16, 15)}>{layer}</map>")
    assert converted(path) == converted(saved(whole, tmp_path / "w.png"))


def test_animated_tiles_stand_still(tmp_path):
    level, tileset = Level(tmp_path), tmp_path / "sets/t.tsx"
    tileset.write_text(
        tileset.read_text().replace("</tile>", "<animation><frame/></animation></tile>")
    )
    assert "t.tsx:1:1: warning W1024: tileset `t` has animated tiles" in warnings(level.tmx())
