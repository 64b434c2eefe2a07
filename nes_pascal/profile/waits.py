"""Tells a program that has finished its frame from one that is held up in the middle of it."""

from enum import Enum, auto
from typing import NamedTuple

from nes_pascal.cartridge.memory_map import PRG_START
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.profile.banks import changes_banks

FRAME_WAIT = "frame"  # the runtime feature in which a program is meant to wait
ASSEMBLY = "your assembly"
_WAITS_FOR = {
    "drawing": "room in the drawing queue",
    "signs": "the sign to be drawn",
    "rendering_drawing": "the drawing to finish",
    "screens": "a vblank",
    "core": "a vblank",
    "world": "changed cells to be drawn",
}


class Ending(Enum):
    """What the program was doing when a frame ended."""

    IDLE = auto()
    BUSY = auto()
    STALLED = auto()  # waiting, but not for the next frame
    PAUSED = auto()  # in a `nes.wait_frame` that holds up the update


class Wait(NamedTuple):
    ending: Ending
    cause: str = ""


class Waits:
    def __init__(self, layout: Layout) -> None:
        self.has_frame_loop = layout.state["hasFrameLoop"]
        code = [(each.start, each.size) for each in layout.routines]
        code += [(r.start, r.user.size) for r in layout.residents if r.user.kind == "routines"]
        self.pascal = {place for start, size in code for place in range(start, start + size)}
        # Under `nes.on_update` the runtime does the waiting, and none of the program's own code.
        self.never_waiting = self.pascal if self.has_frame_loop else set[int]()
        modules = layout.modules
        owners = [*zip(layout.features, modules.runtime, strict=True)]
        owners += [(each.name, each) for each in modules.board if not changes_banks(each, layout)]
        owners += [(ASSEMBLY, module) for module in modules.assembly if self.has_frame_loop]
        self.owners = {
            place: name
            for name, module in owners
            for segment in module.segments
            if segment.start >= PRG_START
            for place in range(segment.start, segment.start + segment.size)
        }

    def of(self, loop: list[int], is_in_update: bool) -> Wait:
        """`loop` has the places of a loop that is only waiting, the outermost call's first."""
        owner = next((self.owners[place] for place in loop if place in self.owners), None)
        if owner is None or (owner == FRAME_WAIT and not is_in_update):
            return Wait(Ending.IDLE)
        if owner == FRAME_WAIT:
            return Wait(Ending.PAUSED, "the next frame")
        if loop[0] in self.pascal:
            return Wait(Ending.STALLED, "its loop to end")
        return Wait(Ending.STALLED, _WAITS_FOR.get(owner, owner))
