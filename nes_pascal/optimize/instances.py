"""Lays out the instances of tasks, and moves into them the cells that outlive a yield.

A task's frame lies above those of all that it can call, as locals do. The return addresses in those
frames are the instance's stack: it needs no pointer, and can neither overflow nor underflow.

This comes before inlining, so that what a frame means depends on its own task alone.
"""

from collections.abc import Callable
from hashlib import sha256

from nes_pascal.debuginfo.program import Part
from nes_pascal.ir import text
from nes_pascal.ir.model import Array, Cell, Routine
from nes_pascal.ir.program import Program
from nes_pascal.ir.tasks import Instances, Step, Task, TaskStep
from nes_pascal.optimize.kept_cells import find_kept_cells, move_cells, prepare

ADDRESS_BYTES = 2


def lay_out(instances: Instances, program: Program, tidy: Callable[[Routine], None]) -> None:
    for task in instances.tasks:
        _measure(task, program, tidy)
    for task in [task for task in instances.tasks if task.is_started]:
        for each in task.successors():
            each.is_started = True
    called = {step.target for t in instances.tasks for step in t.steps if step.step is Step.CALL}
    for task in (each for target in called if target for each in target.successors()):
        task.is_called = True
    tops: dict[Task, int] = {}
    _grow(instances, max((_top(t, tops) for t in instances.tasks), default=ADDRESS_BYTES), program)
    for task in instances.tasks:
        move_cells(task, {cell: instances.byte(n, task.index) for cell, n in task.kept.items()})


def _measure(task: Task, program: Program, tidy: Callable[[Routine], None]) -> None:
    prepare(task, program, tidy)
    task.steps = [callee for callee in task.callees() if isinstance(callee, TaskStep)]
    task.kept, inputs = find_kept_cells(task, program)
    task.received = [cell if cell in inputs else Cell() for cell in task.parameters]
    task.parameters = []
    # The numbers of texts and assets shift with edits elsewhere, and mostly stand as arguments.
    code = text.show(task, hides_constant_arguments=True)
    task.digest = sha256(f"{task.wording}{code}{task.types}".encode()).hexdigest()[:16]


def _top(task: Task, tops: dict[Task, int]) -> int:
    if task not in tops:
        called = {each.target for each in task.steps if each.step is Step.CALL and each.target}
        below = (_top(each, tops) for target in called for each in target.successors())
        task.floor = max(below, default=ADDRESS_BYTES)
        first = task.floor + ADDRESS_BYTES * task.is_called
        task.kept_bytes = max(task.kept.values(), default=-1) + 1
        task.kept = {cell: first + number for cell, number in task.kept.items()}
        tops[task] = first + task.kept_bytes
    return tops[task]


def _grow(instances: Instances, size: int, program: Program) -> None:
    first, count = instances.bytes[0], instances.count
    assert first.variable
    for number in range(1, size):
        region = type(first)(f"{first.name}.{number}", 255, first.variable, number * count)
        if isinstance(region, Array):
            region.length = count
        instances.bytes.append(region)
    program.track(instances.bytes[1:])
    first.variable.size = size * count
    parts = [("resume address", 0, ADDRESS_BYTES)]
    for task in instances.tasks:
        parts += [(f"{task.name} return address", task.floor, ADDRESS_BYTES)] * task.is_called
        parts += [(f"{task.name} {c.name or 'temporary'}", n, 1) for c, n in task.kept.items()]
    first.variable.parts = [
        Part(name, at * count, n * count) for name, at, n in dict.fromkeys(parts)
    ]
