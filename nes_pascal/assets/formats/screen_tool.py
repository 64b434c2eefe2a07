"""Reads what NES Screen Tool and NEXXT save: nametables, metasprite banks and sessions."""

import re

from msgspec.structs import replace

from nes_pascal.assets.formats import raw
from nes_pascal.assets.formats.sheets import animations_of, with_given_slots
from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.screens import COLUMNS, KEEP, ROWS, Screen
from nes_pascal.assets.models.sprites import CLEAR, Component, Frame, SpriteAsset
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code, Failure, Position, Source

NAMES = COLUMNS * ROWS
TABLE_BYTES = tiles.TABLE_TILES * tiles.TILE_BYTES
BANK_BYTES = 256 * 64 * 4
MAX_BLOB = 1 << 20
UNUSED = 255
_BLOB = re.compile(r"([0-9a-f]{2})(?:\[([0-9a-f]{1,8})\])?|(.)", re.IGNORECASE)
_BAD = Code.BAD_SCREEN_TOOL_FILE


class Session:
    def __init__(self, request: Request) -> None:
        self.source = Source(*request.file)
        if not self.source.text.lstrip().startswith("NSTssTXT"):
            raise request.failure("this is not a text session", "save it again with NEXXT", _BAD)
        lines = re.finditer(r"^[ \t]*(\w+)=(.*?)[ \t]*$", self.source.text, re.MULTILINE)
        self.lines = {line[1]: line for line in lines}

    def failure(self, key: str, problem: str, hint: str = "") -> Failure:
        at = Position(self.source, self.lines[key].start() if key in self.lines else 0)
        return Failure.of(_BAD, at, f"`{key}` {problem}", hint)

    def number(self, key: str, default: int) -> int:
        if key in self.lines and not re.fullmatch(r"-?[0-9]{1,9}", self.lines[key][2]):
            raise self.failure(key, "is not a number")
        return int(self.lines[key][2]) if key in self.lines else default

    def blob(self, key: str, *sizes: int) -> bytes:
        data = bytearray()
        for byte, count, stray in _BLOB.findall(self.lines[key][2] if key in self.lines else ""):
            if stray or len(data) + int(count or "1", 16) > MAX_BLOB:
                raise self.failure(key, "is damaged")
            data += bytes.fromhex(byte) * int(count or "1", 16)
        if len(data) not in sizes:
            raise self.failure(
                key, f"has {len(data)} bytes, not {sizes[0]}", "is the file cut short?"
            )
        return bytes(data)

    def chr(self) -> bytes:
        return self.blob("CHRMain", 2 * TABLE_BYTES, 4 * TABLE_BYTES)

    def palette(self, request: Request) -> list[int]:
        start = 16 * request.options.get("palette_set", self.number("VarPalBank", 0) & 3)
        return request.palette() or [n & 0x3F for n in self.blob("Palette", 64)[start : start + 16]]


def _unpacked(request: Request) -> bytes:
    data, result = request.file.data, bytearray()
    position = 1
    while position < len(data) and len(result) <= NAMES + 64:
        if data[position] != data[0]:
            result.append(data[position])
        elif data[(position := position + 1) : position + 1] == b"\0":
            return bytes(result + result[-1:] * (len(result) in (NAMES - 1, NAMES + 63)))
        elif position < len(data):
            result += result[-1:] * data[position]
        position += 1
    raise request.failure("this does not unpack to one screen", "is the file cut short?", _BAD)


def _table(request: Request, chr_: bytes, number: int) -> list[bytes]:
    if not (found := tiles.split(chr_[number * TABLE_BYTES :][:TABLE_BYTES])):
        raise request.failure(f"its CHR has no pattern table {number}")
    return found


def _require_tile(request: Request, table: list[bytes], number: int) -> bytes:
    if number >= len(table):
        raise request.failure(f"this uses tile {number}, and its CHR has only {len(table)}")
    return table[number]


def read_nametable_screen(request: Request) -> Screen:
    if request.suffix == "nss":
        request.allow("table palette palette_set collision_map")
        session = Session(request)
        if (size := (session.number("VarNameW", 32), session.number("VarNameH", 30))) != (32, 30):
            problem = f"makes the canvas {size[0]}x{size[1]} tiles, and a screen is 32x30"
            raise session.failure("VarNameW", problem, "save one screen of it as a .nam")
        data = session.blob("NameTable", NAMES) + session.blob("AttrTable", 64)
        chr_, palette = session.chr(), session.palette(request)
    else:
        request.allow("chr table palette attributes collision_map")
        data = request.file.data if request.suffix == "nam" else _unpacked(request)
        if attributes := request.options.get("attributes"):
            data = raw.read_nametable([(request.file.path, data[:NAMES]), attributes])
        data = raw.read_nametable([(request.file.path, data + bytes(64 * (len(data) == NAMES)))])
        chr_, palette = raw.own_chr(request), request.palette()
    palette += [KEEP] * (16 - len(palette))
    if not chr_:
        request.allow("palette attributes collision_map")
        return Screen(request.name, b"", data, palette)
    table, found = _table(request, chr_, request.options.get("table", 0)), dict[bytes, int]()
    names = bytes(
        found.setdefault(_require_tile(request, table, n), len(found)) for n in data[:NAMES]
    )
    return Screen(request.name, b"".join(found), (names + data[NAMES:]), palette)


def _components(body: bytes, origin: tuple[int, int], is_tall: bool) -> list[list[Component]]:
    """Those of each metasprite, up to the last that has any. A tall sprite's tile is 0..511."""
    figures = []
    for start in range(0, BANK_BYTES, 256):
        parts = []
        for y, tile, flags, x in zip(*[iter(body[start : start + 256])] * 4, strict=True):
            top = (tile & 1) * 256 + (tile & 0xFE)
            halves = [top, top + 1][:: -1 if flags & tiles.FLIP_Y else 1] if is_tall else [tile]
            for n, each in enumerate(halves if y != UNUSED else ()):
                parts.append(Component(x - origin[0], y - origin[1] + 8 * n, each, flags & 0xE3))
        figures.append(parts)
    while figures and not figures[-1]:
        figures.pop()
    return figures


def _sprite_table(request: Request, chr_: bytes, used: set[int]) -> list[bytes]:
    """Neither format says which table its sprites are in."""
    if "table" in request.options or len(chr_) <= TABLE_BYTES:
        return _table(request, chr_, request.options.get("table", 0))
    both = [_table(request, chr_, number) for number in (0, 1)]
    drawn = [table for table in both if any(any(table[n]) for n in used if n < len(table))]
    if len(drawn) != 1:
        hint = "add `table = 0` or `table = 1`; `nes-pascal preview` shows the result"
        raise request.failure("the sprites could be in either pattern table", hint)
    return drawn[0]


def read_metasprites(request: Request) -> SpriteAsset:
    common = "table palette palette_number animations duration"
    if request.suffix == "nss":
        request.allow(f"{common} palette_set")
        session = Session(request)
        origin = session.number("VarSpriteGridX", 64), session.number("VarSpriteGridY", 64)
        body, is_tall = (
            session.blob("MetaSprites", BANK_BYTES),
            session.number("BtnSprite8x16", 0) > 0,
        )
        chr_, palette = session.chr(), session.palette(request)
    else:
        request.allow(f"{common} chr")
        if len(data := request.file.data) != BANK_BYTES + 2:
            message = f"a metasprite bank is {BANK_BYTES + 2} bytes, and this file has {len(data)}"
            raise request.failure(message, code=_BAD)
        origin, body, is_tall = (data[0], data[1]), data[2:], False
        chr_, palette = raw.own_chr(request), request.palette()
    figures = _components(body, origin, is_tall)
    parts = [part for figure in figures for part in figure]
    if (
        not parts
        or max(map(len, figures)) > 64
        or any(not -128 <= n <= 120 for p in parts for n in p[:2])
    ):
        message = "this has no metasprites, or one that is too large or too far from the origin"
        raise request.failure(message, code=_BAD)
    animations = animations_of(request, [Frame(0, figure, None) for figure in figures])
    asset = SpriteAsset(request.name, animations)
    if not chr_:
        request.allow("animations duration")
        return asset
    table = tiles.split(chr_) if is_tall else _sprite_table(request, chr_, {p.tile for p in parts})
    return with_own_tiles(request, asset, table, palette)


def with_own_tiles(
    request: Request, asset: SpriteAsset, table: list[bytes], palette: list[int]
) -> SpriteAsset:
    """Takes the tiles that it uses out of a table, and colours them if there is a palette."""
    found: dict[bytes, int] = {}

    def converted(part: Component) -> Component | None:
        pixels, start = (
            tiles.decode(_require_tile(request, table, part.tile)),
            4 * (part.attributes & 3),
        )
        if not any(pixels):
            return None
        if palette:
            if start >= len(palette):
                raise request.failure(f"this uses palette {start // 4}, which `palette` lacks")
            pixels = tiles.recolored(
                pixels, dict(enumerate([CLEAR, *palette[start + 1 : start + 4]]))
            )
        return part._replace(tile=found.setdefault(pixels, len(found)))

    result = asset.with_components(lambda parts: list(filter(None, map(converted, parts))))
    result = replace(result, tiles=list(found), is_colored=bool(palette), is_raw=False)
    return with_given_slots(request, result, palette)
