"""Replaces calls with copies of their routines, where that makes the program smaller or faster."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from nes_pascal.ir.liveness import unset_cells
from nes_pascal.ir.loops import PASSES, block_weights, find_loops, in_common
from nes_pascal.ir.model import (
    Block,
    Bytes,
    Cell,
    Element,
    Op,
    Operand,
    Place,
    Routine,
    may_change,
)
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program
from nes_pascal.ir.tasks import Resumable
from nes_pascal.ir.wide import WideBuilder

# Sizes are in operations. The limits keep the work on a long chain of calls linear.
MAX_SINGLE_USE = 250
MAX_ANYWHERE = 2  # no larger than the call
MAX_IN_A_LOOP = 12
PER_CONSTANT = 2
MAX_CALLER = 600  # beyond which only what is no larger than its call is inlined


class Plan(NamedTuple):
    """What is known of a routine's callers. It is settled before anything is inlined."""

    is_called_once: bool
    weight: int  # as far as it matters
    constants: tuple[int | None, ...]  # the arguments that all its calls agree on


def plan_inlining(weights: dict[Routine, int]) -> dict[Routine, Plan]:
    routines = list(weights)
    sites = Counter(task for routine in routines for task in routine.enters)
    constants: dict[Routine, tuple[int | None, ...]] = {}
    for callee, calls in (pair for each in routines for pair in (each.calls or {}).items()):
        sites[callee] += calls.sites
        constants[callee] = in_common(constants.get(callee, calls.constants), calls.constants)
    return {
        each: Plan(sites[each] == 1, min(weight, PASSES * PASSES), constants.get(each, ()))
        for each, weight in weights.items()
    }


def take_constants(routine: Routine, plan: Plan) -> None:
    """A parameter that is set at once is never read, and so is not passed."""
    pairs = zip(routine.parameters, plan.constants, strict=False)
    known = [Op(Kind.COPY, (cell,), (n,), (), routine.at) for cell, n in pairs if n is not None]
    routine.blocks[0].ops[:0] = known


def may_be_inlined(routine: Routine, size: int, plan: Plan) -> bool:
    """At the best of sites."""
    most = MAX_IN_A_LOOP + (1 + PER_CONSTANT) * len(routine.parameters)
    most = MAX_SINGLE_USE if plan.is_called_once else most
    return size <= most and not (routine.frame or routine.enters)


def inline_calls(
    routine: Routine,
    program: Program,
    plans: Mapping[Routine, Plan],
    templates: Mapping[Routine, Routine],
    *,
    for_speed: bool,
) -> None:
    """`templates` has the optimized code of the callees that may be inlined."""
    weights = block_weights(routine, find_loops(routine), plans[routine].weight)
    size = routine.size()
    out = WideBuilder()
    out.blocks = []
    for block in routine.blocks:
        ops, exit_, targets = block.ops, block.exit, block.targets
        block.ops = []
        out.start(block)
        is_hot = for_speed and weights[block] >= PASSES
        for op in ops:
            if isinstance(op.callee, Routine) and (callee := templates.get(op.callee)):
                is_only_call = plans[op.callee].is_called_once
                allowed = MAX_SINGLE_USE if is_only_call else _allowance(op, is_hot)
                if callee.size() <= (allowed if size < MAX_CALLER else MAX_ANYWHERE):
                    size += callee.size()
                    forgets = isinstance(routine, Resumable)  # so nothing may outlive a jump
                    unset = unset_cells(callee, program.every_global) if forgets else []
                    _Copy(callee, op).write(out, unset)
                    continue
            out.block.ops.append(op)
        out.block.exit, out.block.targets = exit_, targets
    routine.blocks = out.blocks


def _allowance(call: Op, is_hot: bool) -> int:
    """Passing an argument is an operation saved, and a constant one will fold more away."""
    constants = sum(isinstance(each, int) for each in call.a)
    return len(call.a) + (MAX_IN_A_LOOP + PER_CONSTANT * constants if is_hot else MAX_ANYWHERE)


def _is_spare(cell: Cell, call: Op) -> bool:
    """Whether it may change before the call ends. A task's calls already aim at its variables."""
    return not (cell.variable or any(may_change(cell, argument) for argument in call.a))


class _Copy:
    def __init__(self, callee: Routine, call: Op) -> None:
        self.callee = callee
        self.call = call
        self.cells: dict[Cell, Cell] = {}
        returned = {b.exit.a for b in callee.blocks if b.exit.kind is Kind.RETURN}
        if len(returned) == 1:
            # Results are computed where they are wanted, so a test of one can be threaded.
            for result, wanted in zip(returned.pop(), call.dst, strict=True):
                if (
                    isinstance(result, Cell)
                    and isinstance(wanted, Cell)
                    and result.highest <= wanted.highest
                    and _is_spare(wanted, call)
                ):
                    self.cells.setdefault(result, wanted)

    def cell(self, cell: Cell) -> Cell:
        if cell.variable:
            return cell
        if cell not in self.cells:
            self.cells[cell] = Cell(cell.name, cell.highest)
        return self.cells[cell]

    def place(self, place: Place) -> Place:
        if isinstance(place, Cell):
            return self.cell(place)
        array, offset, subscript = place
        return Element(array, offset, self.cell(subscript)) if subscript else place

    def value(self, value: tuple[Operand, ...]) -> Bytes:
        return tuple([each if isinstance(each, int) else self.place(each) for each in value])

    def op(self, op: Op) -> Op:
        dst = tuple(map(self.place, op.dst))
        copy = Op(op.kind, dst, self.value(op.a), self.value(op.b), op.at, op.callee)
        copy.bound = op.bound
        return copy

    def write(self, out: WideBuilder, unset: list[Cell]) -> None:
        out.at = self.call.at
        for parameter, argument in zip(self.callee.parameters, self.call.a, strict=True):
            out.copy(self.cell(parameter), argument)
        for cell in unset:
            out.copy(self.cell(cell), 0)
        copies = {block: Block() for block in self.callee.blocks}
        after = Block()
        out.leave(Kind.JUMP, targets=[copies[self.callee.blocks[0]]])
        for block, copy in copies.items():
            out.start(copy)
            copy.ops = [self.op(op) for op in block.ops]
            copy.exit = self.op(block.exit)
            copy.targets = [copies[target] for target in block.targets]
            if copy.exit.kind is Kind.RETURN:
                pairs = zip(self.call.dst, copy.exit.a, strict=True)
                moves = [(place, result) for place, result in pairs if place is not result]
                out.move([place for place, _ in moves], tuple(result for _, result in moves))
                copy.jump(after)
        out.start(after)
