"""The kinds of run-time check. A failed one leaves its number in `nes_check_kind`."""

from enum import IntEnum


class CheckKind(IntEnum):
    BAD_INDEX = 1
    OUT_OF_RANGE = 2
    DIVISION_BY_ZERO = 3
    FAILED_ASSERT = 4
    FOREIGN_FRAME = 5
    NO_ROOM_FOR_A_FIGURE = 6
    TOO_DEEP = 7
    NIL_CALLED = 8
    TOO_MANY_CHANGED_CELLS = 9
    FOREIGN_CELL = 10
