"""Reads the boxes of the `Dialogue` unit from the picture, as a player does."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from nes_pascal.assets.models import tiles
from nes_pascal.assets.models.texts import FRAME, NO_BREAK

TEXT_BOX, MENU_BOX = 0, 1  # as in runtime/dialogue/boxes.inc
CURSOR, MORE = FRAME[6], FRAME[8]
MOST_INDENT = 6  # a portrait may stand there
UNKNOWN = "\ufffd"


class Dialogue(NamedTuple):
    text: str
    menu: list[str]
    cursor: int | None
    is_waiting: bool


def _shape(pixels: bytes) -> bytes:
    """The same in any palette."""
    order = bytes(dict.fromkeys(pixels))
    return pixels.translate(bytes.maketrans(order, bytes(range(len(order)))))


class DialogueReader:
    def __init__(self, symbols: dict[str, int], letters: dict[str, bytes]) -> None:
        self.symbols = symbols
        self.letters = {_shape(tiles.decode(glyph)): letter for letter, glyph in letters.items()}

    def read(
        self, peek: Callable[[int], int], screenshot: Callable[[], Image.Image], indent: int
    ) -> Dialogue | None:
        def value(name: str, index: int) -> int:
            return peek(self.symbols[f"nes_box_{name}"] + index)

        def rows(box: int) -> list[str]:
            if not value("states", box):
                return []
            left, top = (
                (16 * value(side, box) + value("shift", axis)) % 256
                for axis, side in enumerate(("lefts", "tops"))
            )
            size = 16 * value("widths", box), 16 * value("heights", box)
            return self._rows(screenshot().crop((left, top, left + size[0], top + size[1])))

        if not (self.letters and (value("states", TEXT_BOX) or value("states", MENU_BOX))):
            return None
        text, menu = rows(TEXT_BOX), rows(MENU_BOX)
        cursor = next((n for n, row in enumerate(menu[2::2]) if row[1] == CURSOR), None)
        choices = [_words(menu[n][2:-1], menu[n - 1][2:-1]) for n in range(2, len(menu), 2)]
        is_waiting = cursor is not None or any(MORE in row for row in text[-1:])
        return Dialogue(
            _words(*(row[1 + min(indent, MOST_INDENT) : -1] for row in text[2::2])),
            choices,
            cursor,
            is_waiting,
        )

    def _rows(self, box: Image.Image) -> list[str]:
        """A row is blank until the frame has been drawn round it."""
        colors = box.quantize()

        def letter(x: int, y: int) -> str:
            return self.letters.get(_shape(colors.crop((x, y, x + 8, y + 8)).tobytes()), UNKNOWN)

        rows = [
            "".join(letter(x, y) for x in range(0, box.width, 8)) for y in range(0, box.height, 8)
        ]
        return [row if row[-1] in FRAME else " " * len(row) for row in rows]


def _words(*lines: str) -> str:
    return " ".join(" ".join(lines).replace(NO_BREAK, " ").split())
