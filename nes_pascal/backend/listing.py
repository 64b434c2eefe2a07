"""Joins each routine's blocks into one list of lines, and so gives it its size."""

from collections.abc import Iterator
from typing import NamedTuple

from nes_pascal.backend.encoding import Encoder
from nes_pascal.backend.layout import Jump, lay_out
from nes_pascal.backend.machine import MachineRoutine, Signature
from nes_pascal.backend.modes import LABEL, Line, Mode, hop
from nes_pascal.backend.outline import outline
from nes_pascal.cartridge.code import OPPOSITE
from nes_pascal.diagnostics import Position
from nes_pascal.ir.model import Routine
from nes_pascal.ir.tasks import Resumable


class Listing(NamedTuple):
    label: str
    lines: list[Line]
    aliases: dict[str, str]  # its locals, and their slots
    routine: Routine | None  # None for lines that several routines share
    signature: Signature | None = None

    @property
    def name(self) -> str:
        return self.routine.name if self.routine else self.label

    @property
    def size(self) -> int:
        return sum(line.size for line in self.lines)

    def with_sources(self) -> Iterator[tuple[Line, Position | None]]:
        """Each line, with its place in the Pascal if that is on another line than the last."""
        last = None
        for line in self.lines:
            where = line.at.locate()[:2] if line.at else last
            yield line, line.at if where != last else None
            last = where


def list_routines(
    routines: list[MachineRoutine], encoder: Encoder, shares_code: bool
) -> list[Listing]:
    """The NMI shares none, since its cycles are counted."""
    bodies, aliases = {}, {}
    for each in routines:
        encoder.begin(each.routine)
        bodies[each] = [encoder.block(block) for block in each.blocks]
        aliases[each] = encoder.aliases
    movable = [body for each in routines if not each.routine.in_nmi for body in bodies[each]]
    shared = outline(movable) if shares_code else {}
    own = [
        Listing(
            encoder.entry_label(each.routine),
            _joined(each, bodies[each], encoder),
            aliases[each],
            each.routine,
            each.signature,
        )
        for each in routines
    ]
    return own + [Listing(label, lines, {}, None) for label, lines in shared.items()]


def _joined(routine: MachineRoutine, bodies: list[list[Line]], encoder: Encoder) -> list[Line]:
    jumps = lay_out(routine.blocks, [sum(line.size for line in body) for body in bodies])
    targets = {jump.target for ends in jumps for jump in ends}
    numbered = enumerate((block for block in routine.blocks if block in targets), 1)
    # Its own labels would end the scope of cheap ones.
    named = isinstance(routine.routine, Resumable)
    labels = {
        block: encoder.names.label(block, (*routine.routine.key, str(n))) if named else f"@{n}"
        for n, block in numbered
    }
    lines = []
    for block, body, ends in zip(routine.blocks, bodies, jumps, strict=True):
        lines += [Line(LABEL, Mode.NONE, labels[block])] if block in labels else []
        lines += body
        lines += [line for each in ends for line in _jump(each, labels[each.target], block.at)]
    return lines


def _jump(jump: Jump, label: str, at: Position | None) -> list[Line]:
    if jump.short:
        return [Line(jump.short, Mode.RELATIVE, label, at, is_local=True)]
    far = Line("jmp", Mode.ABSOLUTE, label, at, is_local=True)
    return [hop(OPPOSITE[jump.condition], far), far] if jump.condition else [far]
