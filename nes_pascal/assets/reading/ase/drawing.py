"""Draws the frames of an Aseprite file as the editor shows them."""

import struct

from PIL import Image

from nes_pascal.assets.reading.ase.chunks import damaged, read_sprite
from nes_pascal.assets.reading.ase.sprite import (
    GREY,
    INDEXED,
    RGBA,
    Cel,
    Layer,
    Moment,
    Pixels,
    Sprite,
    TileBits,
    Tileset,
)
from nes_pascal.assets.reading.compression import unpacked
from nes_pascal.assets.reading.film import MAX_PIXELS, Film, Frame, bad_image, too_many_pixels
from nes_pascal.diagnostics import File

MAX_DRAWN = 1 << 26  # pixels, in all layers and frames
SMALLEST_CEL, SMALLEST_TILE = 4096, 256  # what each counts for, as handling one takes time too
_MODES = {RGBA: "RGBA", GREY: "LA", INDEXED: "P"}
_INDEXES_AS_GREYS = bytearray(band for index in range(256) for band in (index, index, index, 255))


class _Painter:
    def __init__(self, sprite: Sprite) -> None:
        self.sprite, self.file = sprite, sprite.file
        self.room = MAX_DRAWN
        self.has_background = any(each.is_background and each.is_shown for each in sprite.layers)

    def spend(self, pixels: int) -> None:
        self.room -= pixels
        if self.room < 0:
            message = f"this has more than {MAX_DRAWN >> 20} million pixels in all its layers"
            raise bad_image(self.file, message, "merge some layers, or hide them")

    def frame(self, number: int) -> Frame:
        moment = self.sprite.frames[number]
        image = self.picture(moment)
        if self.sprite.depth == INDEXED:
            image = self.with_indexes(moment, image)
        return Frame(image, moment.milliseconds)

    def picture(self, moment: Moment) -> Image.Image:
        sprite, canvas = self.sprite, Image.new("RGBA", self.sprite.size)
        if sprite.depth == INDEXED and self.has_background:  # where the clear index is a colour
            canvas.paste(tuple(moment.palette[4 * sprite.clear_index :][:4]), (0, 0, *sprite.size))
        self.paint(canvas, moment, None)
        return canvas

    def with_indexes(self, moment: Moment, picture: Image.Image) -> Image.Image:
        """Sheets of tiles need them. Layers that blend may have made colours that have none."""
        greys = Image.new("RGBA", picture.size, (*[self.sprite.clear_index] * 3, 255))
        self.paint(greys, moment._replace(palette=_INDEXES_AS_GREYS), None)
        result = Image.frombytes("P", picture.size, greys.getchannel("R").tobytes())
        result.putpalette(moment.palette if self.has_background else self.cleared(moment), "RGBA")
        return result if result.convert("RGBA").tobytes() == picture.tobytes() else picture

    def cleared(self, moment: Moment) -> bytearray:
        start = 4 * self.sprite.clear_index
        return moment.palette[:start] + bytes(4) + moment.palette[start + 4 :]

    def stacked(self, moment: Moment, group: int | None) -> list[int]:
        """The layers, from back to front. A cel's z-index moves it among them."""
        sprite = self.sprite
        members = [
            number
            for number, layer in enumerate(sprite.layers)
            if layer.parent == group or not sprite.composes_groups
        ]
        moves = [moment.cels[each].z_index if each in moment.cels else 0 for each in members]
        order = sorted(range(len(members)), key=lambda place: (place + moves[place], moves[place]))
        in_order = (members[place] for place in order)
        return sorted(in_order, key=lambda number: not sprite.layers[number].is_background)

    def paint(self, canvas: Image.Image, moment: Moment, group: int | None) -> None:
        for number in self.stacked(moment, group):
            layer, cel = self.sprite.layers[number], moment.cels.get(number)
            if not (layer.is_shown and layer.opacity):
                continue
            if layer.is_group and self.sprite.composes_groups:
                self.spend(max(canvas.width * canvas.height, SMALLEST_CEL))
                self.paint(own := Image.new("RGBA", canvas.size), moment, number)
                self.blend(canvas, own, layer, 255)
            elif cel and not layer.is_group:
                self.spend(max(canvas.width * canvas.height // 4, SMALLEST_CEL))
                self.blend(canvas, self.cel(cel, layer, moment), layer, cel.opacity)

    def blend(self, canvas: Image.Image, image: Image.Image, layer: Layer, opacity: int) -> None:
        if layer.blend_mode and image.getbbox():
            message = f"layer `{layer.name}` has a blend mode other than Normal"
            raise bad_image(self.file, message, "merge it down, hide it or set it to Normal")
        if (share := opacity * layer.opacity / 255**2) < 1:
            image.putalpha(image.getchannel("A").point(lambda alpha: round(alpha * share)))
        canvas.alpha_composite(image)

    def cel(self, cel: Cel, layer: Layer, moment: Moment) -> Image.Image:
        """In its place on a clear canvas."""
        canvas = Image.new("RGBA", self.sprite.size)
        if cel.tile_bits:
            self.paint_tiles(canvas, cel, cel.tile_bits, layer, moment)
        else:
            canvas.paste(self.image(cel.pixels, layer, moment), (cel.x, cel.y))
        return canvas

    def data(self, pixels: Pixels, depth: int, layer: Layer) -> bytes:
        if (count := pixels.width * pixels.height) > MAX_PIXELS or pixels.height > MAX_PIXELS:
            raise too_many_pixels(self.file, f"layer `{layer.name}`")
        self.spend(count + len(pixels.data))
        size = count * depth // 8
        data = unpacked(pixels.data, size) if pixels.is_packed and size else pixels.data[:size]
        if data is None or len(data) != size:
            raise damaged(self.file, f"the pixels of layer `{layer.name}` cannot be read")
        return data

    def image(self, pixels: Pixels, layer: Layer, moment: Moment) -> Image.Image:
        depth, size = self.sprite.depth, (pixels.width, pixels.height)
        if not (data := self.data(pixels, depth, layer)):
            return Image.new("RGBA", (1, 1))
        image = Image.frombytes(_MODES[depth], size, data)
        if depth == INDEXED:
            image.putpalette(self.cleared(moment), "RGBA")
        return image.convert("RGBA")

    def tileset(self, layer: Layer) -> tuple[Tileset, Pixels]:
        if layer.tileset is None or not (tileset := self.sprite.tilesets.get(layer.tileset)):
            raise damaged(self.file, f"layer `{layer.name}` has tiles, but no tileset")
        if not tileset.column:
            message = f"the tileset of layer `{layer.name}` is in another file"
            raise bad_image(self.file, message, "convert the tilemap to an ordinary layer")
        if max(tileset.tile_size) > 2048:
            raise damaged(self.file, f"the tiles of layer `{layer.name}` are too large")
        return tileset, tileset.column

    def paint_tiles(
        self, canvas: Image.Image, cel: Cel, bits: TileBits, layer: Layer, moment: Moment
    ) -> None:
        tileset, pixels = self.tileset(layer)
        column, (width, height) = self.image(pixels, layer, moment), tileset.tile_size
        cells = self.data(cel.pixels, 32, layer)
        self.spend(len(cells) // 4 * max(width * height, SMALLEST_TILE))
        tiles: dict[int, Image.Image] = {}
        for place, (cell,) in enumerate(struct.iter_unpack("<I", cells)):
            if cell != tileset.empty and (top := (cell & bits.number) * height) < column.height:
                if cell not in tiles:
                    tiles[cell] = _flipped(column.crop((0, top, width, top + height)), cell, bits)
                down, across = divmod(place, cel.pixels.width)
                canvas.paste(tiles[cell], (cel.x + across * width, cel.y + down * height))


def _flipped(tile: Image.Image, cell: int, bits: TileBits) -> Image.Image:
    if cell & bits.flip_diagonal:
        tile = tile.transpose(Image.Transpose.TRANSPOSE).crop((0, 0, *tile.size))
    if cell & bits.flip_x:
        tile = tile.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return tile.transpose(Image.Transpose.FLIP_TOP_BOTTOM) if cell & bits.flip_y else tile


def open_aseprite(file: File) -> Film:
    sprite = read_sprite(file)
    return Film(sprite.size, len(sprite.frames), _Painter(sprite).frame, sprite.tags, sprite.slices)
