"""Makes random Tiled maps that the NES can show, and says what each pixel of them should be."""

import json
import random

import numpy as np
from PIL import Image

from nes_pascal.assets.models.colors import TABLES

BACKDROP = 0x21
PALETTES = [(0x07, 0x17, 0x27), (0x09, 0x1A, 0x2A), (0x02, 0x12, 0x30), (0x04, 0x14, 0x34)]
KINDS = ("", "", "coin", "ladder")


class RandomWorld:
    """`tiles` holds colour numbers, and `grid` the tile of each cell."""

    def __init__(self, folder, name, columns, rows, seed, tile_count=24, size=16, is_noise=True):
        chance, noise = random.Random(seed), np.random.default_rng(seed)
        self.size, self.width, self.height = size, size * columns, size * rows
        patterns = noise.integers(0, 4, (40, 8, 8))
        parts = size // 8

        def tile(number):
            colors = np.array([BACKDROP, *PALETTES[number % 4 if size == 16 else 0]])
            grid = [[chance.choice(patterns) for _ in range(parts)] for _ in range(parts)]
            return colors[np.block(grid)]

        self.tiles = np.array([tile(number) for number in range(tile_count)], np.uint8)
        self.solid = [chance.random() < 0.4 for _ in range(tile_count)]
        self.kinds = [KINDS[number // 4 % 4] for number in range(tile_count)]
        self.grid = noise.integers(0, tile_count, (rows, columns))
        if rows * columns > 4000 or not is_noise:  # large noise would fit no cartridge
            high, wide = (28, 52) if is_noise else (12, 20)
            self.grid = np.tile(self.grid[:high, :wide], (rows // high + 1, columns // wide + 1))
            self.grid = self.grid[:rows, :columns]
        self.folder, self.name, self.bands, self.animations = folder, name, [], {}
        self.save()

    def save(self):
        folder, name = self.folder, self.name
        sheet = np.array(TABLES["mesen"], np.uint8)[np.hstack(self.tiles)]
        Image.fromarray(sheet).save(folder / f"{name}.png")
        sizes = {"tilewidth": self.size, "tileheight": self.size}
        tiles = [
            {"id": n, "type": kind, "properties": [{"name": "solid", "value": solid}]}
            for n, (kind, solid) in enumerate(zip(self.kinds, self.solid, strict=True))
        ]
        for tile, frames in self.animations.items():
            tiles[tile]["animation"] = [{"tileid": each, "duration": 130} for each in frames]
        rows, columns = self.grid.shape
        extent = {"width": columns, "height": rows}
        layer = {"type": "tilelayer", "name": "Ground", "data": (self.grid + 1).ravel().tolist()}
        tileset = {"firstgid": 1, "image": f"{name}.png", "tiles": tiles, **sizes}
        whole = {"orientation": "orthogonal", "layers": [layer | extent], "tilesets": [tileset]}
        (path := folder / f"{name}.tmj").write_text(json.dumps(whole | sizes | extent))
        palette = [color for own in PALETTES for color in (BACKDROP, *own)]
        self.entry = {"file": path, "palette": palette, "colors": "mesen"}

    def with_bands(self, *bands):
        """Each is where it ends, and its speed."""
        self.bands, self.entry["parallax"] = bands, [{"to": t, "speed": s} for t, s in bands]
        return self

    def view(self, grid, x, y):
        """The picture with that top left corner."""
        picture = self._plain_view(grid, x, y)
        for end, speed in reversed(self.bands):
            repeated = np.tile(self.grid[:, :32], 2)
            picture[:end] = self._plain_view(repeated, int(x * speed) % 512, 0)[:end]
        return picture

    def _plain_view(self, grid, x, y):
        size, picture = self.size, np.full((272, 288), BACKDROP, np.uint8)
        cells = grid[y // size :, x // size :][: 256 // size, : 272 // size]
        drawn = self.tiles[cells].swapaxes(1, 2).reshape(size * len(cells), -1)
        picture[: len(drawn), : drawn.shape[1]] = drawn
        return picture[y % size :, x % size :][:240, :256]
