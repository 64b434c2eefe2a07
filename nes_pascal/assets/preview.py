"""Draws what the NES will show of a ROM's art, on one sheet."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PIL import Image, ImageDraw

from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.colors import BLACK, TABLES
from nes_pascal.assets.models.screens import COLUMNS, HEIGHT, KEEP, ROWS, WIDTH, Screen, palette_at
from nes_pascal.assets.models.sprites import CLEAR, Animation, SpriteAsset
from nes_pascal.assets.models.worlds import World
from nes_pascal.assets.pack.arrangement import TABLE_BYTES, Arrangement
from nes_pascal.assets.reading.pictures import signed_png
from nes_pascal.assets.world_preview import world_panels

SCALE, GAP, CAPTION, SHEET_WIDTH = 2, 16, 18, 1072
PAPER, INK, BEHIND_SPRITES = "#20242c", "#dde1e8", (84, 92, 108)
GREYS = [BLACK, 0x00, 0x10, 0x30]
Panel = tuple[str, Image.Image]


def _tile(colors: bytes) -> Image.Image:
    table = TABLES["mesen"]
    pixels = (bytes((*table[each], 255)) if each != CLEAR else bytes(4) for each in colors)
    return Image.frombytes("RGBA", (8, 8), b"".join(pixels))


def _grid(cells: Sequence[bytes], columns: int) -> Image.Image:
    image, drawn = (
        Image.new("RGBA", (8 * columns, -8 * (-len(cells) // columns))),
        dict[bytes, Image.Image](),
    )
    for number, cell in enumerate(cells):
        if cell not in drawn:
            drawn[cell] = _tile(cell)
        image.paste(drawn[cell], (number % columns * 8, number // columns * 8))
    return image


def _colored(tile: bytes, palette: Sequence[int]) -> bytes:
    return tiles.recolored(tiles.decode(tile), dict(enumerate(palette)))


def _swatches(palettes: Sequence[Sequence[int]]) -> Image.Image:
    cells = [bytes([color]) * 64 for palette in palettes for color in (*palette, CLEAR)]
    return _grid(cells, len(cells))


def _screen(screen: Screen, chr_: bytes) -> Image.Image:
    nametable, own = (
        screen.nametable,
        tiles.split(screen.tiles or chr_),
    )
    colors = [GREYS[n % 4] if color == KEEP else color for n, color in enumerate(screen.palette)]
    palettes = [[colors[0], *colors[start + 1 : start + 4]] for start in range(0, 16, 4)]
    places = [(column, row) for row in range(ROWS) for column in range(COLUMNS)]
    cells = [
        _colored(
            own[name] if name < len(own) else tiles.BLANK, palettes[palette_at(nametable, *at)]
        )
        for name, at in zip(nametable, places, strict=False)
    ]
    image = Image.new("RGBA", (WIDTH, HEIGHT + 10))
    image.paste(_grid(cells, COLUMNS))
    image.paste(_swatches(palettes), (0, HEIGHT + 2))
    return image


def _solids(screen: Screen) -> Image.Image:
    bits = int.from_bytes(screen.solid, "little")
    cells = [bytes([0x16 if bits >> n & 1 else BLACK]) * 64 for n in range(COLUMNS * ROWS)]
    return _grid(cells, COLUMNS)


def _animated_tiles(screen: Screen) -> Image.Image:
    """A column for each, with its first frames."""
    shown = screen.animations[: SHEET_WIDTH // SCALE // 8 - 2]
    rows = min(max(len(each.patterns) for each in shown), ROWS)
    cells = [
        _colored(each.patterns[row], GREYS) if row < len(each.patterns) else bytes([CLEAR]) * 64
        for row in range(rows)
        for each in shown
    ]
    return _grid(cells, len(shown))


def _frames(asset: SpriteAsset, animation: Animation, chr_: bytes) -> Image.Image:
    parts = [part for frame in animation.frames for part in frame.components]
    xs, ys = ([part[axis] for part in parts] or [0] for axis in (0, 1))
    width, height = max(xs) - min(xs) + 10, max(ys) - min(ys) + 10
    columns = min(len(animation.frames), max(SHEET_WIDTH // SCALE // width - 1, 1))
    rows = -(-len(animation.frames) // columns)
    image, raw = (
        Image.new("RGB", (columns * width, rows * height), BEHIND_SPRITES),
        tiles.split(chr_),
    )
    for number, frame in enumerate(animation.frames):
        left, top = number % columns * width + 1 - min(xs), number // columns * height + 1 - min(ys)
        for x, y, index, attributes in reversed(frame.components):
            pixels = tiles.decode(raw[index]) if asset.is_raw else asset.tiles[index]
            if not asset.is_colored:
                pixels = tiles.recolored(pixels, dict(enumerate([CLEAR, *GREYS[1:]])))
            tile = _tile(tiles.flipped(pixels, attributes))
            image.paste(tile, (left + x, top + y), tile)
    return image


def _cell(pixels: bytes) -> Image.Image:
    return _grid([pixels[at : at + 64] for at in range(0, len(pixels), 64)], 2)


def _world(world: World) -> Image.Image:
    return next(world_panels(world, world.width))[1]


def picture_of(assets: Assets, member: str) -> Image.Image | None:
    """Of a bundle's only asset, or of the animation, the frame or the cell with that key."""
    chr_ = assets.chr or bytes(tiles.TABLE_TILES * tiles.TILE_BYTES)
    pictures: dict[str, Callable[[], Image.Image]] = {}
    for name, screen in assets.screens.items():
        pictures[name] = partial(_screen, screen, chr_)
    for name, world in assets.worlds.items():
        pictures[name] = partial(_world, world)
    for sheet in assets.sheets.values():
        pictures |= {name: partial(_cell, pixels) for name, pixels in sheet.cells.items()}
    for asset in assets.sprites.values():
        for name, animation in asset.animations.items():
            pictures[name] = partial(_frames, asset, animation, chr_)
            for number, frame in enumerate(animation.frames):
                still = Animation(False, [frame])
                pictures.setdefault(f"{name}_{number}", partial(_frames, asset, still, chr_))
    return next((draw() for name, draw in pictures.items() if member in ("", name.lower())), None)


def _panels(assets: Assets, art: Arrangement | None) -> Iterator[Panel]:
    chr_ = assets.chr or bytes(tiles.TABLE_TILES * tiles.TILE_BYTES)
    if assets.nametable:
        yield "nametable", _screen(Screen("", b"", assets.nametable, [KEEP] * 16), chr_)
    furnished = {each.screen.name: each.screen for each in art.screens if each.looks} if art else {}
    for name, screen in assets.screens.items():
        yield f"screens.{name}", _screen(furnished.get(name, screen), chr_)
        if screen.animations:
            yield f"animated in screens.{name}", _animated_tiles(screen)
        if screen.solid:
            yield f"solid in screens.{name}", _solids(screen)
    for sheet in assets.sheets.values():
        yield from ((f"{sheet.name}.{name}", _cell(own)) for name, own in sheet.cells.items())
    for asset in assets.sprites.values():
        for name, animation in asset.animations.items():
            yield f"{asset.name}.{name}", _frames(asset, animation, chr_)
    for number, own in art.palettes.colors.items() if art else ():
        listed = " ".join("unused" if color == KEEP else f"${color:02X}" for color in own)
        yield f"sprite palette {number}: {listed}", _swatches([own])
    for caption, table in _tables(assets, art):
        if table:
            yield caption, _grid([_colored(tile, GREYS) for tile in tiles.split(table)], 16)


def _tables(assets: Assets, art: Arrangement | None) -> Iterator[tuple[str, bytes]]:
    if art and art.ram:
        yield "pattern table 0, always", art.ram.first
        yield "pattern table 1", _as_sprites_show(art.ram.second, art)
        users = [(f"screens.{each.screen.name}", each.table) for each in art.screens]
        users += [(each.screen.name, each.table) for each in art.worlds]
        for number, own in enumerate(art.ram.sets, 1):
            first, *others = (name for name, table in users if table == number)
            yield f"loaded with {first}{f' and {len(others)} more' if others else ''}", own
        return
    chr_ = art.chr if art else assets.chr
    for number, start in enumerate(range(0, len(chr_), TABLE_BYTES)):
        table = chr_[start : start + TABLE_BYTES]
        shown = _as_sprites_show(table, art) if art and number % 2 else table
        yield f"bank {number // 2}, pattern table {number % 2}", shown


def _as_sprites_show(table: bytes, art: Arrangement) -> bytes:
    """With each tall sprite's lower half below its upper one."""
    if not art.has_tall_sprites:
        return table
    own = tiles.split(table + bytes(-len(table) % (32 * tiles.TILE_BYTES)))
    rows = (
        own[start + half : start + 32 : 2] for start in range(0, len(own), 32) for half in (0, 1)
    )
    return b"".join(tile for row in rows for tile in row)


def _full_size(assets: Assets, art: Arrangement | None) -> Iterator[Panel]:
    for caption, panel in _panels(assets, art):
        size = SCALE * panel.width, SCALE * panel.height
        yield caption, panel.resize(size, Image.Resampling.NEAREST)
    for world in assets.worlds.values():
        yield from world_panels(world, 4 * WIDTH)


def render(assets: Assets, art: Arrangement | None) -> bytes:
    """Without an arrangement, it leaves out what depends on the program."""
    placed, x, y, bottom = [], GAP, GAP, GAP
    for caption, image in _full_size(assets, art):
        width = max(image.width, 7 * len(caption))
        if x > GAP and x + width + GAP > SHEET_WIDTH:
            x, y = GAP, bottom
        placed.append((x, y, caption, image.convert("RGBA")))
        x, bottom = x + width + GAP, max(bottom, y + CAPTION + image.height + GAP)
    right = max([SHEET_WIDTH, *(left + image.width + GAP for left, _, _, image in placed)])
    sheet = Image.new("RGB", (right, bottom), PAPER)
    for x, y, caption, image in placed:
        ImageDraw.Draw(sheet).text((x, y), caption, INK, font_size=13)
        sheet.paste(image, (x, y + CAPTION), image)
    return signed_png(sheet)
