"""Tiled maps as screens and as data, and the other files that become constant arrays."""

import base64
import gzip
import json
import random
import struct
import zlib

import pytest
from PIL import Image, ImageOps
from support.art import alike, legal_screen, shown
from support.roms import convert, errors, program, run
from test_screens import converted, refusal

H, V, D = 0x80000000, 0x40000000, 0x20000000
TILESET = """<tileset name="t" tilewidth="{0}" tileheight="{0}" margin="1" spacing="2">
<image source="../Tiles.png"/><tile id="1"><properties>
<property name="solid" type="bool" value="true"/></properties></tile></tileset>"""
ENCODINGS = {
    'encoding="csv"': lambda cells, _: "\n" + ",\n".join(map(str, cells)),
    "": lambda cells, _: "".join(f'<tile gid="{c}"/>' if c else "<tile/>" for c in cells),
    'encoding="base64"': lambda _, data: base64.b64encode(data).decode(),
    'encoding="base64" compression="zlib"': lambda _, d: base64.b64encode(
        zlib.compress(d)
    ).decode(),
    'encoding="base64" compression="gzip"': lambda _, d: base64.b64encode(
        gzip.compress(d)
    ).decode(),
}


class Level:
    def __init__(self, folder, size=16):
        self.folder, self.size, self.columns, self.rows = folder, size, 256 // size, 240 // size
        source, sheet = (
            legal_screen(3).crop((0, 0, 16, 16)),
            Image.new("RGB", (3 * size + 6, size + 2)),
        )
        tiles = [source.rotate(90 * n).crop((0, 0, size, size)) for n in range(3)]
        for n, tile in enumerate(tiles):
            sheet.paste(tile, (1 + n * (size + 2), 1))
        sheet.save(folder / "Tiles.png")
        (folder / "sets").mkdir(exist_ok=True)
        (folder / "sets/t.tsx").write_text(TILESET.format(size))
        choose, self.image = random.Random(1), Image.new("RGB", (256, 240))
        flips = [0, H, V, H | V, D, D | H, D | V | H]
        self.cells = [
            choose.randint(5, 7) | choose.choice(flips) for _ in range(self.columns * self.rows)
        ]
        for n, cell in enumerate(self.cells):
            tile = tiles[(cell & 15) - 5]
            tile = tile.transpose(Image.Transpose.TRANSPOSE) if cell & D else tile
            tile = ImageOps.mirror(tile) if cell & H else tile
            self.image.paste(
                ImageOps.flip(tile) if cell & V else tile,
                (n % self.columns * size, n // self.columns * size),
            )

    def tmx(self, encoding='encoding="csv"', more="", edit=("", "")):
        data = ENCODINGS[encoding](self.cells, struct.pack(f"<{len(self.cells)}I", *self.cells))
        text = f"""<?xml version="1.0" encoding="UTF-8"?>
        <map orientation="orthogonal" width="{self.columns}" height="{self.rows}"
        tilewidth="{self.size}" tileheight="{self.size}">
        <tileset firstgid="5" source="sets\\T.tsx"/>
        <group><layer name="Ground"><data {encoding}>{data}</data></layer></group>{more}</map>"""
        (self.folder / "m.tmx").write_text("\ufeff\n" + text.replace(*edit))
        return self.folder / "m.tmx"

    def tmj(self):
        document = {
            "orientation": "orthogonal",
            "width": self.columns,
            "height": self.rows,
            "tilewidth": self.size,
            "tileheight": self.size,
            "tilesets": [{"firstgid": 5, "source": "sets/t.tsx"}],
            "layers": [{"type": "tilelayer", "name": "Ground", "data": self.cells}],
        }
        (self.folder / "m.tmj").write_text(json.dumps(document))
        return self.folder / "m.tmj"


def solid_tiles(screen):
    bits = int.from_bytes(bytes.fromhex(screen.solid), "little")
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
        (4, ("gzip", "zstd"), "E6057: layer `Ground` is compressed with zstd"),
        (3, ("</data>", "AAA</data>"), "is damaged"),
        (0, ("</data>", ",5</data>"), "has 241 items"),
        (0, ('width="16" h', 'width="2000000000" h'), "$.width is 2000000000, outside"),
        (0, ('height="15"', 'height="15" infinite="1"'), "turn Infinite off"),
        (0, ("</map>", ""), "error E6057: this is not Tiled's XML"),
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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2\n3\n", ":2:1: error E6058: this row has 1 values"),
        ("1,2\n\n3,1.5\n", ":3:1: error E6058: `1.5` is not a whole number"),
        ("-1,65535", "do not fit 16 bits"),
        ("Delay\n", "holds no values"),
    ],
)
def test_mistakes_in_csv(text, expected, tmp_path):
    (tmp_path / "a.csv").write_text(text)
    assert expected in refusal(tmp_path / "a.csv", "data")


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
