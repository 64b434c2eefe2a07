"""Counts the slowest way through the vblank callback, and warns if a vblank is too short for it.

The IR is run on ranges of values. Ways that meet are joined, with the higher count, and a loop goes
round until its test must fail. An `external` routine is not counted.
"""

from functools import cache, reduce
from typing import NamedTuple

from nes_pascal.backend.block_cycles import BlockCycles
from nes_pascal.backend.drafting import Drafter
from nes_pascal.backend.inline_lines import most_cycles
from nes_pascal.backend.machine import NOTHING, Inline, Instruction, Native
from nes_pascal.backend.symbols import Symbols
from nes_pascal.cartridge.instructions import OPCODES
from nes_pascal.cartridge.timing import FRAME_CYCLES
from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.diagnostics.overflow import User, largest_users
from nes_pascal.ir.loops import find_loops
from nes_pascal.ir.model import Block, Callee, Cell, Op, Routine, Variable
from nes_pascal.ir.operations import BRANCHES, Kind
from nes_pascal.ir.program import Program
from nes_pascal.ir.recursion import Recursive
from nes_pascal.ir.tasks import Task, Transfer
from nes_pascal.optimize import ranges
from nes_pascal.optimize.bounds import Bounds

AROUND_THE_CALL = 43  # see runtime/core/vblank_callback.s
MAX_STEPS = 100_000
MAX_DEPTH = 200


class Way(NamedTuple):
    spent: dict[str, int]  # cycles, by routine
    bounds: Bounds

    @property
    def cycles(self) -> int:
        return sum(self.spent.values())

    def after(self, name: str, cycles: int) -> "Way":
        return Way(self.spent | {name: self.spent.get(name, 0) + cycles}, self.bounds)


class _NoBound(Exception):
    def __init__(self, at: Position | None) -> None:
        self.at = at


def count_callback(
    program: Program,
    drafters: dict[Routine, Drafter],
    symbols: Symbols,
    reporter: Reporter,
    spare: int,
) -> int | None:
    """None if no bound is found."""
    if not (callback := program.on_vblank):
        return 0
    assert callback.at
    costs = {routine: BlockCycles(each, symbols) for routine, each in drafters.items()}
    try:
        way = _Count(costs).run(callback, Way({callback.name: AROUND_THE_CALL}, Bounds()))
    except _NoBound as endless:
        message = f"this may go on for so long that the vblank callback `{callback.name}` overruns"
        hint = "no bound is known; give it a fixed limit, or move it to the update callback"
        reporter.report(Code.CALLBACK_HAS_NO_BOUND, endless.at or callback.at, message, hint)
        return None
    if way and way.cycles > spare:
        message = f"`{callback.name}` can take {way.cycles} cycles, and the vblank has {spare} left"
        users = largest_users(User("routines", name, cycles) for name, cycles in way.spent.items())
        lines = [
            "the largest users, in cycles:",
            *users,
            "move the slow part to the update callback",
        ]
        reporter.report(Code.CALLBACK_OVERRUNS_VBLANK, callback.at, message, "\n".join(lines))
    return way.cycles if way else 0


def _joined(*ways: Way | None) -> Way | None:
    """None stands for a place that no way reaches."""
    if not (found := [way for way in ways if way]):
        return None
    slowest = max(found, key=lambda way: way.cycles)
    return Way(slowest.spent, reduce(Bounds.joined, (way.bounds for way in found)))


class _Count:
    def __init__(self, costs: dict[Routine, BlockCycles]) -> None:
        self.costs = costs
        self.cycles_of = cache(self.slowest_way)
        self.steps = self.depth = 0
        self.left_the_task: Way | None = None  # the ways back to the innermost `resume`
        self.labels: dict[Variable, tuple[Task, Block, int]] = {
            op.callee.label: (task, block, number + 1)
            for task in costs
            if isinstance(task, Task)
            for block in task.blocks
            for number, op in enumerate(block.ops)
            if isinstance(op.callee, Transfer) and op.callee.label
        }

    def run(
        self,
        routine: Routine,
        way: Way,
        start: Block | None = None,
        skipped: int = 0,
        call: Op | None = None,
    ) -> Way | None:
        """Gives the way on from its end. `skipped` operations of `start` are passed over."""
        costs, loops = self.costs[routine], find_loops(routine)
        if self.depth > MAX_DEPTH:
            raise _NoBound(routine.at)
        self.depth += 1
        # By when each block is due: a loop goes round again once the rest of its pass is done.
        pending = {(0, 0): (start or routine.blocks[0], way)}
        earlier: dict[Block, Bounds] = {}
        ended = None
        while pending:
            due = min(pending)
            block, way = pending.pop(due)
            self.steps += 1 + len(block.ops)
            if due[1]:  # it is going round again
                is_stuck = block in earlier and earlier[block].cells == way.bounds.cells
                if is_stuck or way.cycles > FRAME_CYCLES:
                    raise _NoBound(loops[block].latches[-1].exit.at)
                earlier[block] = way.bounds
            else:
                earlier.pop(block, None)
            if self.steps > MAX_STEPS:
                raise _NoBound(block.exit.at)
            onward, done = self.block(routine, block, way, skipped, call)
            ended, skipped = _joined(ended, done), 0
            for holds, target in zip((True, False), block.targets if onward else (), strict=False):
                assert onward
                is_test = block.exit.kind in BRANCHES
                if bounds := onward.bounds.along(block.exit, holds) if is_test else onward.bounds:
                    edge = Way(onward.spent, bounds).after(routine.name, costs.edge(block, target))
                    due = costs.position[target], 0
                    if costs.position[target] <= costs.position[block]:
                        due = costs.position[loops[target].blocks[-1]], len(routine.blocks) - due[0]
                    pending[due] = target, _joined(edge, pending.get(due, (None, None))[1]) or edge
        self.depth -= 1
        return ended

    def block(
        self, routine: Routine, block: Block, way: Way, skipped: int, call: Op | None
    ) -> tuple[Way | None, Way | None]:
        """The way on to its targets, and the way out of the routine."""
        way = Way(way.spent, way.bounds.copy()).after(
            routine.name, self.costs[routine].inside[block]
        )
        has_pushed = False
        for op in block.ops[skipped:]:
            if not op.callee:
                way.bounds.apply(op)
            elif isinstance(op.callee, Inline):
                way = way.after(routine.name, self.assembly(routine, op, op.callee, way.bounds))
            elif isinstance(op.callee, Transfer) and op.callee.instruction in ("pha", ""):
                has_pushed |= bool(op.callee.instruction)
            elif isinstance(op.callee, Transfer) and op.callee.halts:
                return None, self.leave(routine, op.callee, way, has_pushed)
            elif onward := self.call(op, op.callee, way):
                way = onward
            else:
                return None, None
        if block.exit.kind is not Kind.RETURN:
            return way, None
        results = [way.bounds.of(each) for each in block.exit.a]
        for place, span in zip(call.dst if call else (), results, strict=False):
            way.bounds.set(place, span)
        return None, way

    def slowest_way(self, routine: Routine, inline: Inline) -> int | None:
        return most_cycles(self.costs[routine].lines(Instruction(NOTHING, inline.signature)))

    def assembly(self, routine: Routine, op: Op, inline: Inline, bounds: Bounds) -> int:
        cycles = self.cycles_of(routine, inline)
        if cycles is None:
            raise _NoBound(op.at)
        for mnemonic, operand, *_ in inline.code:
            if isinstance(operand, Cell) and OPCODES[mnemonic].stores:
                bounds.set(operand, ranges.ANY)
        return cycles

    def call(self, op: Op, callee: Callee, way: Way) -> Way | None:
        if isinstance(callee, Routine):
            if any(isinstance(each, Recursive) for each in callee.enters):
                raise _NoBound(callee.at)
            for cell, span in zip(
                callee.parameters, [way.bounds.of(each) for each in op.a], strict=True
            ):
                way.bounds.set(cell, span)
            return self.run(callee, way, call=op)
        if isinstance(callee, Transfer) and callee.to:
            return self.go_on_at(callee.to, way)
        if isinstance(callee, Transfer):
            self.left_the_task = _joined(self.left_the_task, way)
            return None
        assert isinstance(callee, Native)
        if callee.writes and not callee.signature.indirect:
            way.bounds.forget_globals()
        for place in op.dst:
            way.bounds.set(place, ranges.ANY)
        return way.after(callee.name, callee.cycles)

    def leave(
        self, routine: Routine, transfer: Transfer, way: Way, to_a_saved_address: bool
    ) -> Way | None:
        if transfer.to:
            return self.go_on_at(transfer.to, way)
        if not isinstance(routine, Task):
            return self.resume(routine, way)
        if to_a_saved_address:
            return way
        self.left_the_task = _joined(self.left_the_task, way)
        return None

    def go_on_at(self, label: Variable, way: Way) -> Way | None:
        task, block, skipped = self.labels[label]
        return self.run(task, way, block, skipped)

    def resume(self, resumer: Routine, way: Way) -> Way | None:
        """It may stand at any label, and a task that ends goes on in any that calls it."""
        tasks = [task for task in resumer.enters if isinstance(task, Task)]

        def from_label(label: Variable, way: Way) -> None:
            if label in self.labels and (finished := self.go_on_at(label, way)):
                for back, callee in (pair for each in tasks for pair in each.callees_at.items()):
                    if self.labels[label][0] in callee.successors():
                        from_label(back, finished)

        outer, self.left_the_task = self.left_the_task, None
        for task in tasks:
            for label in task.labels:
                from_label(label, way)
        left, self.left_the_task = self.left_the_task, outer
        return left
