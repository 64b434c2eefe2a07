"""Reads the report that a failed run-time check leaves in RAM (see runtime/core/checks.s)."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from nes_pascal.debuginfo.checks import CheckKind

KINDS: dict[int, str] = {
    CheckKind.BAD_INDEX: "an index is out of bounds",
    CheckKind.OUT_OF_RANGE: "a value is outside its range",
    CheckKind.DIVISION_BY_ZERO: "a division by zero",
    CheckKind.FAILED_ASSERT: "an assertion failed",
    CheckKind.FOREIGN_FRAME: "this frame or animation is not of the metasprite's own asset",
    CheckKind.NO_ROOM_FOR_A_FIGURE: "a figure's tiles do not fit beside those shown",
    CheckKind.TOO_DEEP: "this routine has more calls under way than its `depth` allows",
    CheckKind.NIL_CALLED: "a procedure variable is called while it is `nil`",
    CheckKind.TOO_MANY_CHANGED_CELLS: (
        "more cells have changed than `changed_cells` allows; raise it in the manifest"
    ),
    CheckKind.FOREIGN_CELL: "this cell's sheet is not for the screen that is showing",
}
NAME_BYTES = 32
Read = Callable[[int], int]


class FailedCheck(NamedTuple):
    file: str  # without its folder
    line: int
    what: str


def has_failed(read: Read, symbols: Mapping[str, int]) -> bool:
    return "nes_check_kind" in symbols and read(symbols["nes_check_kind"]) in KINDS


def failed_check(read: Read, symbols: Mapping[str, int]) -> FailedCheck:
    line, kind, file = (symbols[f"nes_check_{part}"] for part in ("line", "kind", "file"))
    name = bytes(map(read, range(file, file + NAME_BYTES))).partition(b"\0")[0]
    number = read(line) | read(line + 1) << 8
    what = ": ".join(filter(None, (KINDS[read(kind)], _message(read, symbols))))
    return FailedCheck(name.decode(errors="replace"), number, what)


def _message(read: Read, symbols: Mapping[str, int]) -> str:
    pointer = symbols.get("nes_check_message")
    if not (text := pointer and read(pointer) | read(pointer + 1) << 8):
        return ""
    return bytes(map(read, range(text + 1, text + 1 + read(text)))).decode("latin-1")
