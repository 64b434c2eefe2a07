"""Makes the code that places a metasprite's sprites. See runtime/sprites/metasprite_draw.s.

A shape is where the sprites of a frame lie, and a figure's frames tend to have few. Straight code
takes a third of the time of a loop over a list, and about four times the room. So the shapes that
most frames share become code, until the ROM has grown by `MOST_GROWTH`, and the rest stay lists.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nes_pascal.assets.models.sprites import Frame
from nes_pascal.assets.pack.oam_code import ENTRY_BYTES, X, Y, op, stores_of
from nes_pascal.assets.pack.shelf import byte_lines, packed_bytes

MOST_GROWTH = 256  # over a list for each frame
_DONE, _LOOP = "nes_shape_is_placed", "nes_place_listed_shape"
_ACROSS, _DOWN, _MIRROR = "nes_shape_across", "nes_shape_down", "nes_shape_mirror"
_LIST, _SAVED_X = "nes_shape_list", "nes_drawn_metasprite"


class Shape(NamedTuple):
    figure: str
    corners: tuple[tuple[int, int], ...]  # X and Y in OAM, from the anchor


def shape_of(figure: str, frame: Frame) -> Shape:
    return Shape(figure, tuple((each.x, each.y - 1) for each in frame.components))


class Shapes:
    def __init__(self, shapes: Iterable[Shape], entries: Iterable[tuple[str, list[int]]]) -> None:
        """There is a shape for each frame, and each metasprite has its figure and OAM entries."""
        self.labels: dict[Shape, str] = {}
        self.lines: dict[str, list[str]] = defaultdict(list)  # by figure
        self.has_lists = False
        spacings = defaultdict(set)
        for figure, own in entries:
            spacings[figure].add(tuple(entry - own[0] for entry in own))
        room, shortest_first = MOST_GROWTH, sorted(shapes, key=lambda each: len(each.corners))
        for shape, frames in Counter(each for each in shortest_first if each.corners).most_common():
            room += frames * 2 * len(shape.corners)
            lines, spacing = _listed(shape), spacings[shape.figure]
            code = self.code(shape, *spacing) if len(spacing) == 1 else []
            if code and packed_bytes(code) <= room:
                lines = code
            else:
                self.has_lists = True
            room -= packed_bytes(lines)
            self.labels[shape] = f"nes_shape_{len(self.labels)}"
            self.lines[shape.figure] += [f"{self.labels[shape]}:", *lines]

    def jump_to(self, shape: Shape) -> str:
        return op("jmp", self.labels.get(shape, _DONE))

    def code(self, shape: Shape, entries: Sequence[int]) -> list[str]:
        """If its first sprites make a shape that is there already, it goes on to that."""
        starts = (Shape(shape.figure, shape.corners[:n]) for n in range(len(shape.corners), 0, -1))
        start = next((each for each in starts if each in self.labels), Shape(shape.figure, ()))
        xs, ys = zip(*shape.corners[len(start.corners) :], strict=True)
        entries = entries[len(start.corners) :]
        ending = [op("lda zp", _ACROSS)] if start.corners else []
        return [*_columns(xs, entries), *_rows(ys, entries), *ending, self.jump_to(start)]

    def fixed_lines(self, has_gaps: bool) -> list[str]:
        imports = [
            f".import nes_oam, {_DONE}",
            f".importzp {_ACROSS}, {_DOWN}, {_MIRROR}, {_LIST}, {_SAVED_X}",
        ]
        return imports + (_loop(has_gaps) if self.has_lists else [])


def _added(amount: int) -> list[str]:
    return [op("clc"), op("adc #", amount & 255)] if amount else []


def _columns(xs: Sequence[int], entries: Sequence[int]) -> Iterator[str]:
    for number, (x, stores) in enumerate(stores_of(X, xs, entries, "y")):
        yield from [op("lda zp", _ACROSS)] if number else []
        yield from [*_added(x), op("eor zp", _MIRROR), *stores]


def _rows(ys: Sequence[int], entries: Sequence[int]) -> Iterator[str]:
    yield op("lda zp", _DOWN)
    last = 0
    for y, stores in stores_of(Y, ys, entries, "y"):
        yield from [*_added(y - last), *stores]
        last = y


def _listed(shape: Shape) -> list[str]:
    """The call never returns. Its address leads to a count, and the last sprite comes first."""
    offsets = [offset & 255 for x, y in reversed(shape.corners) for offset in (y, x)]
    return [op("jsr", _LOOP), *byte_lines(bytes([len(offsets) + 1, *offsets]))]


def _loop(has_gaps: bool) -> list[str]:
    opening = [op("pla"), op("sta zp", _LIST), op("pla"), op("sta zp", f"{_LIST}+1")]
    opening += [op("stx zp", _SAVED_X), op("tya"), op("tax")]
    opening += [op("ldy #", 1), op("lda (),y zp", _LIST), op("tay")]
    body = [op("lda (),y zp", _LIST), op("clc"), op("adc zp", _ACROSS), op("eor zp", _MIRROR)]
    body += [op("sta ,x", f"nes_oam+{X}"), op("dey")]
    body += [op("lda (),y zp", _LIST), op("clc"), op("adc zp", _DOWN)]
    body += [op("sta ,x", f"nes_oam+{Y}"), op("dey")]
    body += [op("lda ,x", "nes_next_entry"), op("tax")] if has_gaps else [op("inx")] * ENTRY_BYTES
    body.append(op("cpy #", 1))
    back = op("bne #", 256 - 2 - packed_bytes(body))
    return [f"{_LOOP}:", *opening, *body, back, op("ldx zp", _SAVED_X), op("jmp", _DONE)]
