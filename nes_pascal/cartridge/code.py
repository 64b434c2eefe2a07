"""A compiled program in pieces, with all that each piece uses in ROM.

It is the same for every board. Joined in order, the pieces are the source for a board without
banks. For a big one, `banking` moves them about and redirects each use that has become far.
"""

from enum import IntEnum

import msgspec
from msgspec import Struct

TEXTS = "nes_texts"  # stands for all the constants that are passed by address, as one array
OPPOSITE = {"beq": "bne", "bcc": "bcs", "bmi": "bpl", "bvc": "bvs"}
OPPOSITE |= {second: first for first, second in OPPOSITE.items()}


class Way(IntEnum):
    CALL = 0  # or a jump that ends a routine
    READ = 1  # of the byte at `amount`, or of one that an index register adds to it
    POINT = 2  # a read through a pointer
    VIEW = 3  # a call of the runtime, which reads `amount` bytes at the address in `nes_scratch`
    ADDRESS = 4
    JUMP = 5  # to another part of a routine that has been divided


class Use(Struct, frozen=True, array_like=True, gc=False):
    way: Way
    label: str
    weight: int  # how often it may run
    amount: int = 0


class Step(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Some lines of a routine. One that has a use or a branch is a single instruction."""

    text: str
    size: int = 0
    use: Use | None = None
    branch: str = ""  # the label in its routine that it branches or jumps to
    label: str = ""  # that it defines
    opens_line: bool = False  # of Pascal
    in_full: "list[Step]" = []  # what a call of shared lines stands for, if those use the ROM


class RoutineCode(Struct, frozen=True):
    label: str
    name: str
    heading: list[str]
    steps: list[Step]
    keeps_a: bool  # it takes A, or its callers count on its leaving A alone
    is_shared: bool  # it is a few lines that several routines have in common
    tasks: list[str]  # those that it resumes
    resume_labels: list[str]  # if it is a task itself


class TableCode(Struct, frozen=True):
    label: str
    name: str
    values: str  # with commas between them
    is_text: bool  # it is a part of `TEXTS`


class Reserved(Struct, frozen=True):
    label: str
    size: int

    def __str__(self) -> str:
        return f"{self.label + ':':23} .res {self.size}"


class Code(Struct, frozen=True):
    opening: list[str]
    zero_page: list[Reserved]
    ram: list[Reserved]
    routines: list[RoutineCode]  # callees first
    tables: list[TableCode]
    exports: list[str]  # of all but the routines and the tables
    entry: str
    callback: str  # for the vblank, if there is one
    pooled_data: list[str]  # the labels of the data that is a part of `TEXTS`

    def packed(self) -> bytes:
        return msgspec.msgpack.encode(self)

    @staticmethod
    def unpacked(data: bytes) -> "Code":
        return msgspec.msgpack.decode(data, type=Code)


def export(label: str) -> str:
    return f".export {label}: abs"


def segment(name: str) -> list[str]:
    return ["", f'.segment "{name}"']


def table_rows(values: list[str], width: int = 16) -> list[str]:
    return [
        f"        .byte {','.join(values[n : n + width])}" for n in range(0, len(values), width)
    ]
