"""Takes an Aseprite file apart, as `docs/ase-file-specs.md` in its source describes."""

import struct
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any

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
from nes_pascal.assets.reading.film import (
    DIRECTIONS,
    MAX_FILM_FRAMES,
    MAX_PIXELS,
    Slice,
    SliceKey,
    Tag,
    bad_image,
    too_many_pixels,
)
from nes_pascal.diagnostics import Failure, File, Location

MAX_LAYERS = 256
_FRAME_MAGIC = 0xF1FA
_HAS_OPACITY, _COMPOSES_GROUPS = 1, 2  # the header's flags
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64  # a layer's
_HAS_CENTER, _HAS_PIVOT = 1, 2  # a slice's
_IS_EXTERNAL, _HAS_TILES, _ZERO_IS_EMPTY = 1, 2, 4  # a tileset's
_GROUP, _TILEMAP = 1, 2  # kinds of layer
_RAW, _LINKED, _PACKED, _TILES = range(4)  # kinds of cel


def damaged(file: File, how: str) -> Failure:
    return bad_image(file, f"this Aseprite file is damaged: {how}", "save it again in Aseprite")


class _Bytes:
    def __init__(self, file: File, data: bytes) -> None:
        self.file, self.data, self.offset = file, data, 0

    def take(self, size: int) -> bytes:
        if not 0 <= size <= len(self.data) - self.offset:
            raise damaged(self.file, "it is cut short")
        self.offset += size
        return self.data[self.offset - size : self.offset]

    def part(self, size: int) -> "_Bytes":
        return _Bytes(self.file, self.take(size))

    def read(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.take(struct.calcsize(f"<{layout}")))

    def text(self) -> str:
        return unicodedata.normalize("NFC", self.take(*self.read("H")).decode(errors="replace"))

    def rest(self) -> bytes:
        return self.take(len(self.data) - self.offset)


class _Reader:
    def __init__(self, sprite: Sprite, has_opacity: bool) -> None:
        self.sprite, self.file, self.has_opacity = sprite, sprite.file, has_opacity
        self.groups: list[int] = []  # around the next layer, outermost first
        self.has_new_palette = False

    def frame(self, data: _Bytes, usual_milliseconds: int) -> None:
        size, magic, old_count, milliseconds, count = data.read("IHHH2xI")
        if magic != _FRAME_MAGIC:
            raise damaged(self.file, f"frame {len(self.sprite.frames) + 1} is not where it belongs")
        frames, body = self.sprite.frames, data.part(size - 16)
        palette = frames[-1].palette.copy() if frames else bytearray(4 * 256)
        frames.append(Moment(milliseconds or usual_milliseconds or 1, {}, palette))
        for _ in range(count or old_count):
            size, kind = body.read("IH")
            chunk = body.part(size - 6)
            if kind in _CHUNKS:
                _CHUNKS[kind](self, chunk)

    def layer(self, chunk: _Bytes) -> None:
        flags, kind, level, blend_mode, opacity = chunk.read("HHH4xHB3x")
        name, layers = chunk.text(), self.sprite.layers
        if len(layers) == MAX_LAYERS:
            raise bad_image(self.file, f"this has more than {MAX_LAYERS} layers")
        del self.groups[level:]
        parent = self.groups[-1] if self.groups else None
        is_shown = flags & (_VISIBLE | _REFERENCE) == _VISIBLE
        blends = not flags & _BACKGROUND and (kind != _GROUP or self.sprite.composes_groups)
        if kind == _GROUP:
            self.groups.append(len(layers))
        layer = Layer(
            name,
            parent,
            is_group=kind == _GROUP,
            is_shown=is_shown and (parent is None or layers[parent].is_shown),
            is_background=bool(flags & _BACKGROUND),
            blend_mode=blend_mode if blends else 0,
            opacity=opacity if blends and self.has_opacity else 255,
            tileset=chunk.read("I")[0] if kind == _TILEMAP else None,
        )
        layers.append(layer)

    def cel(self, chunk: _Bytes) -> None:
        layer, x, y, opacity, kind, z_index = chunk.read("HhhBHh5x")
        frames, bits = self.sprite.frames, None
        if layer >= len(self.sprite.layers):
            raise damaged(self.file, f"frame {len(frames)} draws on a layer that is not there")
        if kind == _LINKED:
            (number,) = chunk.read("H")
            if number >= len(frames) or layer not in frames[number].cels:
                raise damaged(self.file, f"frame {len(frames)} links to a cel that is not there")
            pixels, bits = frames[number].cels[layer].pixels, frames[number].cels[layer].tile_bits
        elif kind in (_RAW, _PACKED, _TILES):
            width, height = chunk.read("HH")
            bits = TileBits(*chunk.read("2x4I10x")) if kind == _TILES else None
            pixels = Pixels(width, height, chunk.rest(), is_packed=kind != _RAW)
        else:
            message = f"frame {len(frames)} has a kind of cel that cannot be read"
            raise bad_image(self.file, message, "export a sprite sheet or a PNG")
        frames[-1].cels[layer] = Cel(x, y, opacity, z_index, pixels, bits)

    def set_color(self, index: int, color: bytes) -> None:
        if index < 256:
            self.sprite.frames[-1].palette[4 * index : 4 * index + 4] = color

    def palette(self, chunk: _Bytes) -> None:
        self.has_new_palette = True
        first, last = chunk.read("4xII8x")
        for index in range(first, min(last, 255) + 1):
            has_name, color = chunk.read("H4s")
            self.set_color(index, color)
            if has_name & 1:
                chunk.text()

    def old_palette(self, chunk: _Bytes, brightest: int = 255) -> None:
        first = 0
        for _ in range(0 if self.has_new_palette else chunk.read("H")[0]):
            skipped, count = chunk.read("BB")
            first += skipped
            for index in range(first, first + (count or 256)):
                rgb = (min(round(each * 255 / brightest), 255) for each in chunk.take(3))
                self.set_color(index, bytes([*rgb, 255]))

    def tags(self, chunk: _Bytes) -> None:
        for _ in range(*chunk.read("H8x")):
            first, last, way, repeat = chunk.read("HHBH10x")
            direction = DIRECTIONS[way if way < len(DIRECTIONS) else 0]
            tag = Tag(chunk.text(), first, last, direction, repeat, Location(self.file.path))
            self.sprite.tags.append(tag)

    def slice(self, chunk: _Bytes) -> None:
        count, flags = chunk.read("II4x")
        name, keys = chunk.text(), {}
        for _ in range(count):
            frame, x, y, width, height = chunk.read("IiiII16x" if flags & _HAS_CENTER else "IiiII")
            pivot = chunk.read("ii") if flags & _HAS_PIVOT else None
            if frame < MAX_FILM_FRAMES:
                keys[frame] = SliceKey(frame, x, y, width, height, pivot)
        self.sprite.slices.append(Slice(name, list(keys.values())))

    def tileset(self, chunk: _Bytes) -> None:
        number, flags, count, width, height = chunk.read("IIIHH16x")
        chunk.text()
        chunk.take(8 if flags & _IS_EXTERNAL else 0)
        column = None
        if flags & _HAS_TILES:
            column = Pixels(width, height * count, chunk.take(*chunk.read("I")))
        empty = 0 if flags & _ZERO_IS_EMPTY else 0xFFFFFFFF
        self.sprite.tilesets[number] = Tileset((width, height), column, empty)


_CHUNKS: dict[int, Callable[[_Reader, _Bytes], None]] = {
    0x0004: _Reader.old_palette,
    0x0011: partial(_Reader.old_palette, brightest=63),
    0x2004: _Reader.layer,
    0x2005: _Reader.cel,
    0x2018: _Reader.tags,
    0x2019: _Reader.palette,
    0x2022: _Reader.slice,
    0x2023: _Reader.tileset,
}


def read_sprite(file: File) -> Sprite:
    data = _Bytes(file, file.data)
    count, width, height, depth, flags, milliseconds, clear_index = data.read("6x4HIH8xB99x")
    if depth not in (RGBA, GREY, INDEXED) or not count * width * height:
        raise damaged(file, "it has no size, no frames or no colour mode")
    if width * height > MAX_PIXELS:
        raise too_many_pixels(file)
    if count > MAX_FILM_FRAMES:
        raise bad_image(file, f"this has more than {MAX_FILM_FRAMES:,} frames")
    sprite = Sprite(file, (width, height), depth, clear_index, bool(flags & _COMPOSES_GROUPS))
    reader = _Reader(sprite, bool(flags & _HAS_OPACITY))
    for _ in range(count):
        reader.frame(data, milliseconds)
    return sprite
