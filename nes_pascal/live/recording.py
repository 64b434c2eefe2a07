"""What the player's page sends when it is asked for a test, and what it gets back."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START, PRG_START

MOST_FRAMES = 10 * 60 * 60
_SAVED_BYTES = PRG_START - CARTRIDGE_RAM_START

Scalar = bool | int | float | str
Pad = Annotated[int, Meta(ge=0, le=255)]  # bit 0 is A


class Edit(Struct, frozen=True):
    name: str
    value: Scalar | list[Scalar]  # a list stands for a set


class Stretch(Struct, frozen=True, rename="camel"):
    """Some edits of variables, and then frames with the same buttons held."""

    edits: list[Edit]
    pads: tuple[Pad, Pad]
    frames: Annotated[int, Meta(ge=0)]
    is_late: bool  # at its end, when the variables may be half updated


class Recording(Struct, frozen=True, rename="camel"):
    """All that was played since the game's first frame, without what was rewound."""

    name: str
    image: bytes
    saves: Annotated[bytes, Meta(min_length=_SAVED_BYTES, max_length=_SAVED_BYTES)] | None
    stretches: list[Stretch]
    memory: Annotated[bytes, Meta(min_length=PRG_START, max_length=PRG_START)]  # at the end
    was_reloaded: bool

    def __post_init__(self) -> None:
        if sum(each.frames for each in self.stretches) > MOST_FRAMES:
            raise ValueError(f"a recording has at most {MOST_FRAMES} frames")


class Written(Struct, frozen=True):
    path: str  # from the project's folder
    text: str


class Refusal(Exception):
    """No test can be made of a recording. The text tells the user why."""


TestWriter = Callable[[Path, Path, Recording], Written]  # given the project, and the ROM's `Linked`
