"""Where the packers put what they have made, so that a big board can spread it over its banks.

A group, such as the songs, is far if its blobs may be in banks that the runtime must map. The
runtime is then assembled with `FAR_<GROUP>`, and `bank_symbol` gives each blob's bank.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from nes_pascal.cartridge.boards import Board

_MOST_KEPT_NEAR = 0x1000  # of a group that is read in every frame
_SPELT = [str(byte) for byte in range(256)]
_WIDTHS = {".byte": 1, ".lobytes": 1, ".hibytes": 1, ".addr": 2, ".word": 2}


def packed_bytes(lines: Iterable[str]) -> int:
    total = 0
    for line in lines:
        directive, _, values = line.rpartition(":")[2].strip().partition(" ")
        total += _WIDTHS.get(directive, 0) * (values.count(",") + 1) * bool(values)
    return total


def byte_lines(data: bytes) -> list[str]:
    values = [_SPELT[byte] for byte in data]
    return [f".byte {','.join(values[i : i + 64])}" for i in range(0, len(data), 64)]


def bank_symbol(label: str) -> str:
    return f"{label}_bank"


class Blob(NamedTuple):
    """Lines that stay together in one bank."""

    label: str  # unique, and only for `bank_symbol`; the lines define their own labels
    kind: str  # the manifest's key and the asset's name, for messages and the report
    name: str
    lines: list[str]


class Shelf(Struct):
    board: Board
    switches_banks: bool = False  # a game that fits 32 KiB never does
    is_cramped: bool = False  # the fixed bank is too full to keep anything there for speed
    lines: list[str] = []  # for the fixed bank
    blobs: list[Blob] = []
    arrays: dict[str, tuple[str, bytes]] = {}  # by label: the name, and what Pascal reads
    defines: dict[str, int] = {}  # for the runtime's files that include `board.inc`
    board_files: list[str] = []  # more to link from `runtime/boards/`
    reserved_banks: int = 0  # the last before the fixed one, in a ROM of the largest size
    sample_bytes: int = 0  # of `lines`

    @property
    def most_kept_near(self) -> int:
        return 0 if self.is_cramped else _MOST_KEPT_NEAR

    def store(self, group: str, blobs: list[Blob], *, is_hot: bool = False) -> bool:
        """Says whether the group is far."""
        lines = [line for blob in blobs for line in blob.lines]
        is_near = is_hot and self.switches_banks and packed_bytes(lines) <= self.most_kept_near
        if is_near or not self.board.window:
            self.lines += lines
            return False
        self.blobs += blobs
        if self.switches_banks:
            self.defines[f"FAR_{group.upper()}"] = 1
        return self.switches_banks

    def store_in_view(self, blob: Blob) -> None:
        """For what the runtime reads without mapping a bank."""
        if self.board.window and not self.switches_banks:
            self.blobs.append(blob)
        else:
            self.lines += blob.lines

    def store_array(self, label: str, name: str, contents: bytes) -> None:
        if self.board.window:
            self.arrays[label] = name, contents
        else:
            self.lines += [f".export {label}", f"{label}:", *byte_lines(contents)]
