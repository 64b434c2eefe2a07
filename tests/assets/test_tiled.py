"""Tiled maps as screens and as data, and the other files that become constant arrays."""

import pytest
from PIL import Image, ImageOps
from support.art import alike, shown
from support.converting import converted, refusal
from support.maps import ENCODINGS, Level
from support.roms import convert, errors, program, run

from nes_pascal.syntax.lexer import RESERVED


def solid_tiles(screen):
    bits = int.from_bytes(screen.solid, "little")
    return {(n % 32, n // 32) for n in range(960) if bits >> n & 1}


@pytest.mark.parametrize("size", [8, 16])
def test_every_encoding_and_every_flip(size, tmp_path):
    level = Level(tmp_path, size)
    assert alike(shown(level.tmj()).picture, level.image)
    screen = converted(level.tmj())
    assert all(converted(level.tmx(encoding)) == screen for encoding in ENCODINGS)
    cells = {
        (x, y): level.cells[y * 8 // size * level.columns + x * 8 // size]
        for x in range(32)
        for y in range(30)
    }
    assert solid_tiles(screen) == {place for place, cell in cells.items() if cell & 15 == 6}


def test_a_collision_layer_and_a_part_of_a_map(tmp_path):
    level = Level(tmp_path)
    level.cells = [5] * len(level.cells)
    wall = '<object x="31.6" y="16" width="16" height="8.2"/>'
    walls = f'<objectgroup name="Collision">{wall}</objectgroup>'
    assert solid_tiles(converted(level.tmx(more=walls))) == {(4, 2), (5, 2)}
    assert solid_tiles(converted({"file": level.tmx(more=walls), "at": [2, 1]})) == {(0, 0), (1, 0)}


@pytest.mark.parametrize(
    ("encoding", "edit", "expected"),
    [
        (4, ("gzip", "lzma"), ":6:16: error E6057: layer `Ground` is compressed with lzma"),
        (4, ("gzip", "zstd"), "is damaged"),
        (0, ("</data>", "x</data>"), "a cell is not the number of a tile"),
        (0, ("orthogonal", "isometric"), ":3:9: error E6057: the map is isometric"),
        (0, ("</group>", ""), "this closes a tag other than the one that is open"),
        (0, ("<group>", "\n<<<<<<< HEAD\n<group>"), "the marks of an unfinished merge"),
        (0, ("UTF-8", "nonsense"), "its encoding cannot be read"),
        (3, ("</data>", "AAA</data>"), "is damaged"),
        (0, ("</data>", ",5</data>"), "has 241 cells"),
        (0, ('width="16" h', 'width="2000000000" h'), "`width` of the map is 2000000000"),
        (0, ("</map>", ""), "error E6057: this is not Tiled's XML or JSON: the file ends too soon"),
        (0, ("T.tsx", "gone.tsx"), "E6050: this names `sets/gone.tsx`"),
        (0, ('firstgid="5"', 'firstgid="2"'), "is too small to have tile"),
        (0, ("<group>", "<group>" * 5000 + "</group>" * 4999), "nested more than"),
    ],
)
def test_mistakes_in_a_map(encoding, edit, expected, tmp_path):
    assert expected in refusal(Level(tmp_path).tmx(list(ENCODINGS)[encoding], edit=edit))


OBJECTS = """<objectgroup name="Things"><object class="Bat" x="300.4" y="20"><properties>
<property name="speed" type="int" value="-2"/></properties></object>
<object type="apple" gid="6" x="8" y="48" width="16" height="16"/></objectgroup>"""


def test_layers_csv_and_binary_files_are_constant_arrays(tmp_path):
    level = Level(tmp_path)
    level.cells, level.rows = [5 + n % 3 if n else 0 for n in range(16 * 40)], 40
    (tmp_path / "a.csv").write_text(
        "\ufeffDelay; Hit points;\r\n\r\n10;$100;\r\n 20 ; -3;\r\n;;\r\n"
    )
    (tmp_path / "b.csv").write_text("1,2,3\n4,5,6\n")
    (tmp_path / "c.bin").write_bytes(bytes(range(200)) * 2)
    data = {
        "level": level.tmx(more=OBJECTS),
        "things": {"file": tmp_path / "m.tmx", "layer": "things"},
        **{
            name: tmp_path / f"{name}.{suffix}"
            for name, suffix in zip("abc", ("csv", "csv", "bin"), strict=True)
        },
    }
    machine = run(
        "const Map = data.level; var X, Y: byte; Sum, Things, Rest: word;",
        """for Y := 0 to high(Map) do for X := 0 to high(Map[0]) do inc(Sum, Map[Y, X]);
        for X := 0 to high(data.things) do with data.things[X] do case Kind of
            data.things_bat: inc(Things, X + Speed); data.things_apple: inc(Things, Y + Tile) end;
        X := 1; Rest := data.a[0].Hit_points + data.a[X].Hit_points
            + data.b[X, 2] + data.c[399 - X]""",
        assets={"data": data},
    )
    assert machine["Sum"] == 255 + sum(n % 3 for n in range(640))
    assert (machine["Things"], machine["Rest"]) == (298 + 33, 256 - 3 + 6 + 198)
    assert [each.code for each in errors(program("", "data.b[0, 0] := 1"), {"data": data})] == [
        "E3006"
    ]


def test_what_the_art_names_is_scanned_and_repainting_does_not_compile(project):
    level = Level(project.root)
    level.tmx()
    project.write("w.csv", "1,2")
    project.append("nes-pascal.toml", '[rom.a.screens]\ns = "m.tmx"\n[rom.a.data]\nw = "w.csv"')
    project.write(
        "a.pas",
        "program P; var Value: byte; begin nes.show_screen(screens.s);"
        "Value := data.w[1]; nes.run end.",
    )
    project.scons()
    before = (project / "a.nes").read_bytes()
    ImageOps.mirror(Image.open(project / "Tiles.png")).save(project / "Tiles.png")
    project.write("w.csv", "1,7")
    outcome = project.scons()
    assert (outcome.step("convert"), outcome.step("compile")) == (["m.tmx", "w.csv"], [])
    assert (project / "a.nes").read_bytes() != before and project.value() == 7
    assert not project.scons().step("convert")

    spoilt = Image.open(project / "Tiles.png")
    spoilt.putpixel((3, 3), (255, 0, 255))
    spoilt.save(project / "Tiles.png")
    marked = project.scons(status=2).err.partition("see the marked copy: ")[2].split()[0]
    assert (255, 0, 255) in {color for _, color in Image.open(project / marked).getcolors()}


def test_the_interface_of_data_is_only_its_shape(tmp_path):
    interfaces = set()
    for text in ("1,2", "200,0"):
        (tmp_path / "a.csv").write_text(text)
        interfaces.add(convert("data", "a", tmp_path / "a.csv")[1])
    assert len(interfaces) == 1


def test_headings_that_pascal_could_not_say(tmp_path):
    names = ["1up", *map(str.title, sorted(RESERVED))]
    (tmp_path / "a.csv").write_text(f"{','.join(names)}\n{','.join('2' * len(names))}")
    body = "; ".join(f"inc(Sum, data.a[0]._{name})" for name in names)
    machine = run("var Sum: word;", body, assets={"data": {"a": tmp_path / "a.csv"}})
    assert machine["Sum"] == 2 * len(names)


@pytest.mark.parametrize("text", ["[1, 2]", '{"waves": 3}'])
def test_json_that_is_no_map(text, tmp_path):
    (tmp_path / "a.json").write_text(text)
    assert "E6057: this is not a Tiled map" in refusal(tmp_path / "a.json", "data")


def having(name, kind, value):
    return f'<properties><property name="{name}" type="{kind}" value="{value}"/></properties>'


def group(*objects, attributes='name="Things"'):
    return f"<objectgroup {attributes}>{''.join(objects)}</objectgroup>"


def layer(cells, attributes='name="Things"'):
    return f'<layer {attributes}><data encoding="csv">{cells}</data></layer>'


def small_map(folder, layers, alignment="unspecified"):
    (folder / "m.tmx").write_text(
        f"""<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16" objectalignment="{alignment}">
        <tile id="1" type="bat">{having("Type", "int", 7)}</tile></tileset>
        <tileset firstgid="11"/><tileset firstgid="21" source="t.tsx"/>{layers}</map>"""
    )
    return {"file": folder / "m.tmx", "layer": "Things"}


def records(entry, *fields):
    """Of the first two objects, as a program reads them."""
    names = {f"V{n}{field}": f"data.d[{n}].{field}" for n in (0, 1) for field in fields}
    body = "; ".join(f"{name} := {value}" for name, value in names.items())
    machine = run(f"var {', '.join(names)}: word;", body, assets={"data": {"d": entry}})
    return [[machine[f"V{n}{field}"] for field in fields] for n in (0, 1)]


@pytest.mark.parametrize(
    ("alignment", "corner"),
    [("unspecified", [32, 48]), ("topleft", [32, 64]), ("center", [24, 56]), ("right", [16, 56])],
)
def test_an_object_takes_after_its_tile(alignment, corner, tmp_path):
    plain = '<object name="Zed" gid="2" x="32" y="64" width="16" height="16"/>'
    own = f'<object type="cat" gid="2" x="32" y="64">{having("type", "float", "3.0")}</object>'
    found = records(small_map(tmp_path, group(plain, own), alignment), "X", "Y", "Kind", "_type")
    assert found == [[*corner, 1, 7], [*corner, 2, 3]]


def test_a_turned_or_many_sided_object_has_the_box_around_it(tmp_path):
    turned = '<object x="40" y="8" width="32" height="16" rotation="90"/>'
    polygon = '<object x="40" y="8"><polygon points="0,0 -10,5 20,30"/></object>'
    found = records(small_map(tmp_path, group(turned, polygon)), "X", "Y", "Width", "Height")
    assert found == [[24, 8, 16, 32], [30, 8, 30, 30]]


SPEEDS = [f"<object>{having('speed', *each)}</object>" for each in (("int", 2), ("float", 1.5))]


@pytest.mark.parametrize(
    ("layers", "expected"),
    [
        (group('<object id="9" template="b.tx"/>'), "this names `b.tx`"),
        (group('<object gid="21"/>'), "this names `t.tsx`"),
        (
            group(*SPEEDS),
            "object 2 of layer `Things` has `speed` = 1.5, which is not a whole number",
        ),
        (group(f"<object>{having('X', 'int', 1)}</object>"), "`x`, whose name is taken"),
        (group('<object gid="1"/><object gid="11"/>'), "object from another tileset"),
        (layer("1,11"), "layer `Things` mixes tilesets"),
        (group() + layer("1,2"), "2 layers are named `Things`"),
    ],
)
def test_data_that_is_ambiguous(layers, expected, tmp_path):
    assert expected in refusal(small_map(tmp_path, layers), "data")


def test_the_first_tile_layer_is_the_default_whatever_shares_its_name(tmp_path):
    entry = small_map(tmp_path, group("<object/>") + layer("13,12"))
    machine = run("var V: byte;", "V := data.d[0, 0]", assets={"data": {"d": entry["file"]}})
    assert machine["V"] == 2


SOLID = having("solid", "bool", "true")
SQUARE = '<object x="16" y="16" width="16" height="8"/>'
CORNER = "5" + ",0" * 239
FOUR = {(0, 0), (1, 0), (0, 1), (1, 1)}


def walls(*objects):
    return group(*objects, attributes='name="collision" visible="0"')


def open_ground(folder, more):
    level = Level(folder)
    level.cells = [5] * len(level.cells)
    return level.tmx(more=more)


@pytest.mark.parametrize(
    ("more", "solid"),
    [
        (walls(SQUARE.replace("/>", ' rotation="90"/>')), {(1, 2), (1, 3)}),
        (
            walls('<object x="8"><polygon points="0,0 20,0 0,20"/></object>'),
            {(1, 0), (2, 0), (1, 1)},
        ),
        (
            walls('<object x="-16" y="-16" width="32" height="32"><ellipse/></object>'),
            FOUR - {(1, 1)},
        ),
        (walls('<object gid="5" y="16" width="16" height="16"/>'), FOUR),
        (walls(SQUARE.replace("/>", ' visible="0"/>')), set()),
        (group(SOLID, SQUARE), {(2, 2), (3, 2)}),
        (group(SQUARE.replace("/>", f">{SOLID}</object>")), {(2, 2), (3, 2)}),
        (group(SOLID, SQUARE, '<object gid="5"/>', attributes='visible="0"'), set()),
        (f"<group>{SOLID}<group>{layer(CORNER)}</group></group>", FOUR),
        (f'<group name="Collision">{layer(CORNER)}</group>', FOUR),
    ],
)
def test_what_is_solid(more, solid, tmp_path):
    assert solid_tiles(converted(open_ground(tmp_path, more))) == solid


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        (group('<object gid="5"/>'), "is a tile, and a screen does not draw objects"),
        (walls('<object><polyline points="0,0 9,9"/></object>'), "a polyline, which cannot be"),
    ],
)
def test_objects_that_a_screen_cannot_take(more, expected, tmp_path):
    assert expected in refusal(open_ground(tmp_path, more))


def test_the_tileset_of_an_object_is_scanned(project):
    small_map(project.root, group('<object gid="21"/>'))
    project.append("nes-pascal.toml", '[rom.a.data]\nd = "m.tmx"')
    project.write("a.pas", "program P; var Value: byte; begin Value := data.d[0].hp; nes.run end.")
    for hp in (4, 9):
        tile = f'<tile id="0">{having("hp", "int", hp)}</tile>'
        project.write("t.tsx", f"<tileset>{tile}</tileset>")
        project.scons()
        assert project.value() == hp
