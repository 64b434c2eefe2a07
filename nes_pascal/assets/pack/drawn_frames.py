"""Turns frames into the code that `nes.draw` runs. See runtime/sprites/figure_draw.s.

A loop over a list of sprites would take nearly 60 cycles for each. A frame's code stores its tiles,
then its attributes, then its positions. Frames that end alike share that end, so many cost only
their tiles.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.assets.models.sprites import Component, SpriteAsset
from nes_pascal.assets.models.tiles import FLIP_X
from nes_pascal.assets.pack.figure_loading import PAGE_TILES
from nes_pascal.assets.pack.labels import far_pointers
from nes_pascal.assets.pack.oam_code import ATTRIBUTES, ENTRY_BYTES, TILE, X, Y, op, stores_of
from nes_pascal.assets.pack.shelf import Blob, Shelf, bank_symbol, packed_bytes
from nes_pascal.cartridge.memory_map import OAM_ENTRIES

BLOB_BYTES = 1024  # a figure with more code goes on in another blob
# Bit 0 of a style mirrors the figure, and the other bits are its palette plus one, or zero.
_STYLES = [(palette, is_mirrored) for palette in (None, 0, 1, 2, 3) for is_mirrored in (0, 1)]
_NOTHING = "nes_drawn_nothing"
_TABLES = "nes_drawn_tables"
Steps = tuple[str, ...]


class Row(NamedTuple):
    """What the runtime looks up before it runs a frame's code."""

    low: str = f"<{_NOTHING}"
    high: str = f">{_NOTHING}"
    size: int = 0  # in OAM, less one
    reach: int = 0  # from the anchor to the left edge, whichever way it faces
    span: int = 0  # with its left edge before this, all of it is on the screen
    above: int = 0  # likewise for the top edge
    limit: int = 0
    figure: int = 0  # among those that load as they are shown


class _Writer:
    def __init__(self, is_wide: bool) -> None:
        self.is_wide = is_wide
        self.blobs: list[Blob] = []
        self.attributes: dict[int, str] = {}
        self.shared: dict[Steps, str] = {}  # the labels of what the last blob holds
        self.labels = 0

    def label(self) -> str:
        self.labels += 1
        return f"nes_drawn_{self.labels}"

    def table(self, values: Sequence[int]) -> str:
        key = (".byte " + ",".join(map(str, values)),)
        if key not in self.shared:
            self.shared[key] = self.label()
            self.blobs[-1].lines.extend([f"{self.shared[key]}:", *key])
        return self.shared[key]

    def frame(self, name: str, parts: list[Component], figure: int) -> Row:
        last = self.blobs[-1] if self.blobs else None
        if not last or last.name != name or packed_bytes(last.lines) > BLOB_BYTES:
            self.blobs.append(Blob(self.label(), "sprites", name, []))
            self.shared = {}
        reach = max(max(-each.x, each.x + 8) for each in parts)
        above = max(0, *(-each.y for each in parts))
        stages = [
            tuple(self.tiles(parts, bool(figure))),
            tuple(self.looks(parts)),
            (*self.columns(parts, reach), *self.rows(parts, above), op("rts")),
        ]
        start, lowest = self.joined(stages), max(each.y for each in parts) + above
        span, limit = min(264 - 2 * reach, 256 - reach), min(256 - max(lowest, above), 239)
        size = ENTRY_BYTES * len(parts) - 1
        return Row(f"<{start}", f">{start}", size, reach, span, above, limit, figure)

    def joined(self, stages: list[Steps]) -> str:
        """Writes them up to where the rest is there already, and gives the first one's label."""
        ends = [sum(stages[n:], ()) for n in range(len(stages))]
        lines = self.blobs[-1].lines
        for stage, end in zip(stages, ends, strict=True):
            if end in self.shared:
                lines += [] if end is ends[0] else [op("jmp", self.shared[end])]
                break
            self.shared[end] = self.label()
            lines += [f"{self.shared[end]}:", *stage]
        return self.shared[ends[0]]

    def tiles(self, parts: list[Component], is_loaded: bool) -> Iterator[str]:
        yield from [op("ldy", "nes_chosen_figure")] * is_loaded
        for tile, stores in stores_of(TILE, [each.tile for each in parts]):
            if is_loaded:
                page, within = divmod(tile, PAGE_TILES)
                yield op("lda ,y", f"nes_figure_page_list+{page}")
                yield from [op("ora #", within)] * bool(within)
            else:
                yield op("lda #", tile)
            yield from stores
        yield from [op("ldy zp", "nes_drawn_style")] * is_loaded

    def looks(self, parts: list[Component]) -> Iterator[str]:
        for own, stores in stores_of(ATTRIBUTES, [each.attributes for each in parts]):
            yield op("lda ,y", self.attributes.setdefault(own, f"nes_drawn_looks_{own}"))
            yield from stores

    def columns(self, parts: list[Component], reach: int) -> Iterator[str]:
        """No sum carries. A lone sprite has no time to mask its style, so its table is longer."""
        is_masked = len(parts) > 1 and any(each.x != -4 for each in parts)
        yield from [op("tya"), op("and #", 1), op("tay")] * is_masked
        for x, stores in stores_of(X, [each.x for each in parts]):
            plain, mirrored = reach + x, reach - x - 8
            yield op("lda zp", "nes_drawn_left")
            if plain != mirrored:
                repeats = 1 if is_masked else len(_STYLES) // 2
                yield op("adc ,y", self.table([plain, mirrored] * repeats))
            elif plain:
                yield op("adc #", plain)
            yield from stores

    def rows(self, parts: list[Component], above: int) -> Iterator[str]:
        yield op("lda zp", "nes_drawn_top")
        last = -above
        for y, stores in stores_of(Y, [each.y for each in parts]):
            yield from [op("adc #", y - last)] * (y != last)
            yield from stores
            last = y

    def looks_tables(self) -> Iterator[str]:
        for own, label in self.attributes.items():
            looks = (
                (own if palette is None else own & ~3 | palette) ^ FLIP_X * is_mirrored
                for palette, is_mirrored in _STYLES
            )
            yield f"{label}: .byte {','.join(map(str, looks))}"


def pack_drawn_frames(
    by_name: dict[str, SpriteAsset],
    use: AssetUse,
    features: Collection[str],
    loaded: list[str],
    shelf: Shelf,
) -> None:
    """`loaded` are the figures that load as they are shown, in the order of their numbers."""
    writer = _Writer("wide_draw" in features)
    columns = [each for each in Row._fields if loaded or each != "figure"]
    rows: dict[int, tuple[Row, Blob]] = {}
    for number, named in sorted(enumerate(use.frames, 1), key=lambda each: each[1].asset):
        frames = by_name[named.asset].animations[named.animation].frames
        if named.frame is not None and (parts := frames[named.frame].components):
            figure = loaded.index(named.asset) + 1 if loaded else 0
            rows[number] = row, blob = writer.frame(named.asset, parts, figure), writer.blobs[-1]
            if writer.is_wide:
                blob.lines.append(_whole_row(number, row, len(columns)))
    is_far = shelf.store("drawn_frames", writer.blobs, is_hot=True)
    numbers = range(len(use.frames) + 1)
    shelf.lines += [
        ".import nes_oam" + ", nes_chosen_figure, nes_figure_page_list" * bool(loaded),
        ".importzp nes_drawn_left, nes_drawn_top, nes_drawn_style",
        f"{_NOTHING}: {op('rts')}",
        *writer.looks_tables(),
    ]
    tables = []
    if writer.is_wide:
        shelf.defines["WIDE_DRAWN_FRAMES"] = 1
        shelf.lines += [
            ".import nes_drawn_row",
            f".exportzp nes_last_drawn_column = {len(columns) - 1}",
            *(f".export nes_drawn_{c} := nes_drawn_row + {n}" for n, c in enumerate(columns)),
            _whole_row(0, Row(), len(columns)),
            *far_pointers("nes_drawn_row", [_row_label(n * (n in rows)) for n in numbers], False),
        ]
    else:
        for column in columns:
            values = (getattr(rows[n][0] if n in rows else Row(), column) for n in numbers)
            tables += _exported(f"nes_drawn_{column}", map(str, values))
    if is_far:
        banks = (f"<{bank_symbol(rows[n][1].label)}" if n in rows else "0" for n in numbers)
        tables += _exported("nes_drawn_bank", banks)
    if is_far and shelf.is_cramped and not writer.is_wide:
        shelf.store("drawn_tables", [Blob(_TABLES, "sprites", "(tables of frames)", tables)])
        shelf.lines.append(f".export {bank_symbol(_TABLES)}")
    else:
        shelf.lines += tables


def _exported(label: str, values: Iterator[str]) -> list[str]:
    return [f".export {label}", f"{label}: .byte {','.join(values)}"]


def _row_label(number: int) -> str:
    return f"nes_drawn_row_{number}"


def _whole_row(number: int, row: Row, columns: int) -> str:
    return f"{_row_label(number)}: .byte {','.join(map(str, row[:columns]))}"


def free_sprites(entries: list[int]) -> list[str]:
    """For runtime/sprites/drawn_sprites.s."""
    values = {
        "first_free": ENTRY_BYTES * entries[0],
        "last_free": ENTRY_BYTES * entries[-1] + ENTRY_BYTES - 1,
        "reserved_above": 255 * (entries[-1] < OAM_ENTRIES - 1),
    }
    return [f".exportzp nes_{name} = {value}" for name, value in values.items()]
