"""Writes Tiled maps, each with the picture that it should make."""

import base64
import gzip
import json
import random
import struct
import sys
import zlib

from PIL import Image, ImageOps

from support.art import legal_screen

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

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
    'encoding="base64" compression="zstd"': lambda _, d: base64.b64encode(
        zstd.compress(d)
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
