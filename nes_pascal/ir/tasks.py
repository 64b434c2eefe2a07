"""Tasks in the IR.

A task is a routine in which a `yield` is a call that returns in some later frame. So its blocks
keep their order and every pass works on it. Each variable has its own copies of the tasks.
"""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from nes_pascal.debuginfo.state import Leaf
from nes_pascal.diagnostics import Position
from nes_pascal.ir.model import Array, Callee, Cell, Element, Place, Region, Routine, Variable

RUNNING = 1  # as the high byte of a resume address, which is otherwise 0 or in ROM


class Step(Enum):
    START = "start"  # its first argument is the index, if there is one
    YIELD = "yield"
    CALL = "enter"
    BECOME = "become"
    RETURN = "finish"
    LEAVE = "leave"  # back to whoever resumed it


class TaskStep(Callee):
    """What lowering writes. `optimize/transfers.py` turns it into stores and `Transfer`s."""

    def __init__(self, step: Step, target: Task | None = None) -> None:
        super().__init__(f"{step.value} {target.identity}" if target else step.value)
        self.step = step
        self.target = target
        self.waits = step in (Step.YIELD, Step.CALL)
        self.halts = step in (Step.BECOME, Step.RETURN, Step.LEAVE)


class Transfer(Callee):
    """Instructions that move control about. The index of an array's instance travels in X."""

    def __init__(self, instruction: str, to: Variable | None, label: Variable | None) -> None:
        super().__init__(f"{instruction} {to.name}" if to else instruction or "begin")
        self.instruction = instruction
        self.to = to
        self.label = label  # where control comes back, much later
        self.waits = self.forgets_locals = bool(label)
        self.halts = not label and instruction != "pha"
        self.is_indexed = False


class Input(NamedTuple):
    """A scalar of a task's parameter, described as for the live player."""

    leaf: Leaf
    cells: tuple[Cell, ...]


class Resumable(Routine):
    """It is entered by a jump, and keeps what it needs across a call that `waits` in arrays."""

    def __init__(self, name: str, at: Position, *, in_nmi: bool) -> None:
        super().__init__(name, at, in_nmi=in_nmi)
        self.labels: list[Variable] = []  # its start, and each place where it goes on
        self.kept: dict[Cell, int] = {}  # the byte of each


class Task(Resumable):
    def __init__(self, name: str, at: Position, identity: str, instances: Instances) -> None:
        super().__init__(name, at, in_nmi=instances.resumer.in_nmi)
        self.identity = identity  # by which a reload finds it among the copies in the next build
        self.instances = instances
        self.index = instances.new_index()
        self.received: list[Cell] = []  # its parameters, once they are passed in its frame
        self.inputs: list[Input] = []
        self.residents: list[tuple[Variable, list[Region]]] = []  # locals that have addresses
        self.types: list[Leaf] = []  # of all its variables
        self.wording = ""  # changes when its source does
        self.steps: list[TaskStep] = []
        self.digest = ""
        self.callees_at: dict[Variable, Task] = {}
        self.is_called = self.is_started = False  # directly, or as what such a task becomes
        self.floor = 0  # its part of an instance: a return address if it is called, then `kept`
        self.kept_bytes = 0

    def successors(self) -> list[Task]:
        found = {self: None}
        for task in (pending := [self]):
            targets = (each.target for each in task.steps if each.step is Step.BECOME)
            fresh = {target: None for target in targets if target and target not in found}
            found |= fresh
            pending += fresh
        return list(found)


class Instances:
    """Each one is a few bytes: its resume address, high byte first, and then its tasks' frames."""

    def __init__(
        self, name: str, shape: Leaf, first_byte: Region, first: int, resumer: Routine
    ) -> None:
        self.name = name
        self.bytes = [first_byte]
        self.first = first  # the index of an array's first instance
        self.count = first_byte.length if isinstance(first_byte, Array) else 1
        self.shape = shape  # its indexes, for the live player
        self.resumer = resumer
        self.tasks: list[Task] = []
        self.is_interruptible = False  # a running one may be stopped or started

    def new_index(self) -> tuple[Cell, ...]:
        is_array = isinstance(self.bytes[0], Array)
        return (Cell("instance", self.first + self.count - 1),) * is_array

    def byte(self, number: int, index: tuple[int | Cell, ...]) -> Place:
        region = self.bytes[number]
        if isinstance(region, Cell):
            return region
        assert isinstance(region, Array)
        if isinstance(index[0], int):
            return Element(region, index[0] - self.first)
        return Element(region, -self.first, index[0])
