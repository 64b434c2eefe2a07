"""Recursion in the IR.

Routines that may call each other form a `Recursion`, which counts the calls under way in `level`.
A call among them is a `Descent`, so the graph of ordinary calls has no cycle.
"""

from __future__ import annotations

from nes_pascal.diagnostics import Position
from nes_pascal.ir.model import Callee, Cell, Routine, Storage, Variable
from nes_pascal.ir.tasks import Resumable


class Recursion:
    def __init__(self, entrance: Routine, depth: int, level: tuple[Cell, ...]) -> None:
        self.entrance = entrance  # through which they are all entered from outside
        self.depth = depth
        self.level = level  # 0 outside, and 1 in the first call
        self.members: list[Recursive] = []
        self.gates: list[Routine] = []  # what others call: each makes one descent

    def new_local(self, name: str, size: int) -> Variable:
        """For all levels. It shares its memory with the locals of routines that are not running."""
        owner = self.entrance
        owner.frame.append(variable := Variable(f"{owner.name}.{name}", size, Storage.FRAME))
        variable.at, variable.key = owner.at, (*owner.key, name, str(len(owner.frame)))
        return variable


class Recursive(Resumable):
    def __init__(self, name: str, at: Position, recursion: Recursion) -> None:
        super().__init__(name, at, in_nmi=recursion.entrance.in_nmi)
        self.recursion = recursion


class Descent(Callee):
    """A call that runs one level deeper. `optimize/recursion.py` turns it into jumps."""

    def __init__(self, target: Recursive) -> None:
        super().__init__(f"descend {target.name}")
        self.target = target
        self.waits = True
