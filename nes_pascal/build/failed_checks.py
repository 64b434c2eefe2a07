"""Reads the report that a failed run-time check leaves in RAM (see runtime/core/checks.s)."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

KINDS = {
    1: "an index is out of bounds",
    2: "a value is outside its range",
    3: "a division by zero",
    4: "an assertion failed",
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
    return FailedCheck(name.decode(errors="replace"), number, KINDS[read(kind)])
