"""Writes Aseprite's own files."""

import zlib
from struct import pack

from PIL import Image

VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
GROUP, TILEMAP = 1, 2
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
PALETTE = [(9, 9, 9, 255), (255, 255, 255, 255), (170, 170, 170, 255), (85, 85, 85, 255)]


def _chunk(kind, body):
    return pack("<IH", len(body) + 6, kind) + body


def _text(text):
    return pack("<H", len(text.encode())) + text.encode()


def layer(name="Layer", flags=VISIBLE, kind=0, level=0, blend=0, opacity=255):
    tileset = bytes(4) if kind == TILEMAP else b""
    head = pack("<HHH4xHB3x", flags, kind, level, blend, opacity)
    return _chunk(0x2004, head + _text(name) + tileset)


def _cel(number, kind, body, x=0, y=0, opacity=255, z_index=0):
    return _chunk(0x2005, pack("<HhhBHh5x", number, x, y, opacity, kind, z_index) + body)


def cel(number, image, is_raw=False, **more):
    data = image.tobytes() if is_raw else zlib.compress(image.tobytes())
    return _cel(number, 0 if is_raw else 2, pack("<HH", *image.size) + data, **more)


def link(number, frame, **more):
    return _cel(number, 1, pack("<H", frame), **more)


def tilemap(number, width, cells, **more):
    masks = FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL
    head = pack("<3H4I10x", width, len(cells) // width, 32, *masks)
    return _cel(number, 3, head + zlib.compress(pack(f"<{len(cells)}I", *cells)), **more)


def tileset(tile):
    """Of the empty tile, and this one."""
    data = zlib.compress(bytes(len(tile.tobytes())) + tile.tobytes())
    head = pack("<IIIHHh14x", 0, 6, 2, *tile.size, 1)
    return _chunk(0x2023, head + _text("") + pack("<I", len(data)) + data)


def palette(colors=PALETTE):
    entries = b"".join(pack("<H4B", 1, *color) + _text("named") for color in colors)
    return _chunk(0x2019, pack("<III8x", len(colors), 0, len(colors) - 1) + entries)


def old_palette(colors=PALETTE):
    return _chunk(4, pack("<HBB", 1, 0, len(colors)) + b"".join(bytes(c[:3]) for c in colors))


def tags(*listed):
    """Each is a name, its first and last frames, a direction and a number of repeats."""
    entries = b"".join(pack("<HHBH10x", *numbers) + _text(name) for name, *numbers in listed)
    return _chunk(0x2018, pack("<H8x", len(listed)) + entries)


def slice_(name, *keys):
    """Each key is a frame, x, y, width and height, and perhaps a pivot's x and y."""
    head = pack("<II4x", len(keys), 2 if len(keys[0]) == 7 else 0) + _text(name)
    return _chunk(0x2022, head + b"".join(pack(f"<{len(key)}i", *key) for key in keys))


def document(size, frames, mode="RGBA", milliseconds=(), clear_index=0, flags=1):
    """A frame is a list of chunks."""
    body = b""
    for number, chunks in enumerate(frames):
        data, time = b"".join(chunks), milliseconds[number] if milliseconds else 100
        body += pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), time, len(chunks)) + data
    depth = {"RGBA": 32, "LA": 16, "P": 8}[mode]
    numbers = 0xA5E0, len(frames), *size, depth, flags, 100, clear_index
    return pack("<I5HIH8xB99x", 128 + len(body), *numbers) + body


def still(image, flags=VISIBLE, clear_index=0):
    chunks = [palette(), layer(flags=flags), cel(0, image)]
    return document(image.size, [chunks], image.mode, clear_index=clear_index)


def in_mode(indexes, mode):
    """A picture of `PALETTE`, in which index 0 is clear."""
    image = indexes.copy()
    image.putpalette([band for color in [(0, 0, 0, 0), *PALETTE[1:]] for band in color], "RGBA")
    return image if mode == "P" else image.convert("RGBA").convert(mode)


SHAPE = Image.frombytes("P", (8, 8), bytes(n * n // 5 % 4 for n in range(64)))


def showcase(mode):
    """A figure of 16x16 with one of everything."""
    shape = in_mode(SHAPE, mode)
    layers = [layer(kind=GROUP), layer(level=1), layer(kind=TILEMAP), layer(flags=0)]
    marks = [
        tags(("walk", 0, 1, 2, 3)),
        slice_("box", (0, 1, 1, 9, 9, 4, 8), (1, 0, 0, 9, 9, 4, 4)),
    ]
    first = [old_palette(), palette(), tileset(shape), *layers, *marks, cel(1, shape, x=-1, y=2)]
    second = [link(1, 0, x=3), tilemap(2, 2, [0, 1 | FLIP_X], y=8), cel(3, shape, is_raw=True)]
    return document((16, 16), [first, second], mode, flags=3)
