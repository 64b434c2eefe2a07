"""Turns recursion into jumps, with the cells that outlive a call in arrays that the level indexes.

Each level also records, by number, the call that it returns to. So the stack is not used, and the
depth is limited only by the RAM. A caller fills in the next level before its callee can check the
depth, so the arrays have one level to spare.
"""

from collections.abc import Callable

from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.keys import digest
from nes_pascal.ir.model import (
    Array,
    Block,
    Bytes,
    Cell,
    Element,
    Op,
    Routine,
    Storage,
    Variable,
)
from nes_pascal.ir.operations import Kind, constant_value, to_bytes
from nes_pascal.ir.program import Program
from nes_pascal.ir.recursion import Descent, Recursion, Recursive
from nes_pascal.ir.stages import Stages
from nes_pascal.ir.tasks import Transfer
from nes_pascal.ir.wide import Choice, WideBuilder
from nes_pascal.optimize.kept_cells import (
    FarByte,
    Home,
    find_kept_cells,
    load,
    move_cells,
    prepare,
    store,
)

OWN, NEXT = -1, 0  # from `level` to an index


class Levels:
    """Making it lays out the memory. `write` follows once all globals are known."""

    def __init__(
        self, recursion: Recursion, program: Program, tidy: Callable[[Routine], None]
    ) -> None:
        self.recursion, self.program = recursion, program
        self.passing: dict[Recursive, dict[Cell, int]] = {}  # the inputs that are not kept
        self.arriving: dict[Recursive, list[Cell]] = {}  # the parameters that are read
        self.backs: dict[Recursive, list[Variable]] = {each: [] for each in recursion.members}
        self.labels: dict[Descent, Variable] = {}
        self.targets: dict[Recursive, list[Recursive]] = {}  # of each one's descents
        descents = (each for gate in recursion.gates for each in gate.callees())
        self.entered = list({each.target: None for each in descents if isinstance(each, Descent)})
        for member in recursion.members:
            prepare(member, program, tidy)
            member.kept, self.arriving[member] = find_kept_cells(member, program)
            fleeting = (cell for cell in self.arriving[member] if cell not in member.kept)
            self.passing[member] = {cell: number for number, cell in enumerate(fleeting)}
            self._label(member)
        self.site_size = 1 + any(len(each) > 255 for each in self.backs.values())
        kept = max(max(each.kept.values(), default=-1) + 1 for each in recursion.members)
        passed = max(max(len(own), each.result_size) for each, own in self.passing.items())
        self.arrays = self._new_arrays(self.site_size + kept)
        self.cells = program.new_cells(recursion.entrance, "passed", passed)
        for member in recursion.members:
            move_cells(member, {cell: self.kept(member, cell, OWN) for cell in member.kept})

    def _label(self, member: Recursive) -> None:
        descents = [each for each in member.callees() if isinstance(each, Descent)]
        self.targets[member] = [each.target for each in descents]
        stem = f"nes_level_{digest(member.key)}"
        member.labels = [
            Variable(f"{stem}_{n}", 0, Storage.LABEL) for n in range(len(descents) + 1)
        ]
        for descent, label in zip(descents, member.labels[1:], strict=True):
            self.labels[descent] = label
            self.backs[descent.target].append(label)

    def _new_arrays(self, count: int) -> list[Array]:
        length = self.recursion.depth + 1
        variable = self.recursion.new_local("levels", count * length)
        arrays = [Array(f"{variable.name}.{n}", 255, variable, n * length) for n in range(count)]
        for array in arrays:
            array.length = length
        self.program.track([*arrays])
        return arrays

    def byte(self, number: int, which: int | None) -> Home:
        """Of the first level, if `which` is None."""
        array, level = self.arrays[number], self.recursion.level
        if which is None:
            return Element(array, 0)
        if len(level) > 1:
            return FarByte(Element(array, which), level)
        return Element(array, which, level[0])

    def kept(self, member: Recursive, cell: Cell, which: int | None) -> Home:
        return self.byte(self.site_size + member.kept[cell], which)

    def write(self) -> None:
        recursion = self.recursion
        for routine in (*recursion.gates, *recursion.members):
            _Writer(self).rewrite(routine)
        for member in recursion.members:
            member.parameters, member.result_size = [], 0
        _Writer(self).entrance(recursion.entrance)

    def keep_only_reached(self, stages: Stages) -> bool:
        """Says whether that has dropped any member."""
        entrance, reached = self.recursion.entrance, []
        callers = [each for each in self.program.routines() if entrance in each.called()]
        for routine in callers:
            stages.catch_up(routine)
        for op in (op for routine in callers for op in routine.ops() if op.callee is entrance):
            choice = constant_value(op.a)
            reached += self.entered if choice is None else [self.entered[choice]]
        for member in reached:
            reached += [each for each in self.targets[member] if each not in reached]
        before, entrance.enters = entrance.enters, [e for e in entrance.enters if e in reached]
        return before != entrance.enters


def drop_unreached_members(recursions: list[Levels], stages: Stages) -> None:
    """Such a one may be made for the locals of a caller that is gone, and those have no memory."""
    while any(each.keep_only_reached(stages) for each in recursions):
        pass


class _Writer(WideBuilder):
    def __init__(self, levels: Levels) -> None:
        super().__init__()
        self.levels = levels
        self.entered = entered = levels.entered  # from outside
        self.level = levels.recursion.level
        self.choice_size = (len(entered) > 1) + (len(entered) > 256)

    def transfer(
        self, instruction: str, to: Variable | None = None, label: Variable | None = None
    ) -> None:
        callee = Transfer(instruction, to, label)
        callee.reads = callee.writes = self.levels.program.every_global
        self.call(callee, ())

    def go_to_one(self, number: Bytes, labels: list[Variable | None]) -> None:
        """None is the way out of the recursion."""
        blocks = [Block() for _ in labels]
        choices = [Choice(n, n, block) for n, block in enumerate(blocks[:-1])]
        if choices:
            self.dispatch(number, False, choices, blocks[-1])
        else:
            self.leave(Kind.JUMP, targets=blocks)
        for block, label in zip(blocks, labels, strict=True):
            self.start(block)
            self.transfer("jmp" if label else "rts", label)
            self.leave(Kind.HALT)

    def entrance(self, routine: Routine) -> None:
        routine.blocks, routine.parameters = self.blocks, list(temporaries(self.choice_size))
        routine.enters, self.at = list(self.levels.recursion.members), routine.at
        self.go_to_one(tuple(routine.parameters), [each.labels[0] for each in self.entered])

    def rewrite(self, routine: Routine) -> None:
        self.blocks = []
        for block in routine.blocks:
            ops, exit_, targets, block.ops = block.ops, block.exit, block.targets, []
            self.start(block)
            if isinstance(routine, Recursive) and block is routine.blocks[0]:
                self.begin(routine)
            for op in ops:
                self.at = op.at
                if isinstance(op.callee, Descent):
                    self.descend(op, op.callee)
                else:
                    self.block.ops.append(op)
            if isinstance(routine, Recursive) and exit_.kind is Kind.RETURN:
                self.at = exit_.at
                self.finish(routine, exit_.a)
            else:
                self.block.exit, self.block.targets = exit_, targets
        routine.blocks = self.blocks

    def begin(self, member: Recursive) -> None:
        self.at = member.at
        self.transfer("", label=member.labels[0])
        self.emit(Kind.ADD, self.level, self.level, to_bytes(1, len(self.level)))
        for cell, number in self.levels.passing[member].items():
            self.copy(cell, self.levels.cells[number])

    def descend(self, op: Op, descent: Descent) -> None:
        levels, target = self.levels, descent.target
        label = levels.labels.get(descent)
        which, site = (NEXT, levels.backs[target].index(label) + 1) if label else (None, 0)
        for cell, value in zip(target.parameters, op.a, strict=True):
            if cell in levels.passing[target]:
                self.copy(levels.cells[levels.passing[target][cell]], value)
            elif cell in levels.arriving[target]:
                store(self, levels.kept(target, cell, which), value)
        for number, value in enumerate(to_bytes(site, levels.site_size)):
            store(self, levels.byte(number, which), value)
        if label:
            self.transfer("jmp", target.labels[0], label)
        else:
            choice = to_bytes(self.entered.index(target), self.choice_size)
            self.call(levels.recursion.entrance, choice)
        self.move(op.dst, levels.cells[: len(op.dst)])

    def finish(self, member: Recursive, results: Bytes) -> None:
        levels = self.levels
        self.move(levels.cells[: len(results)], results)
        self.emit(Kind.SUB, self.level, self.level, to_bytes(1, len(self.level)))
        site = tuple(load(self, levels.byte(n, NEXT)) for n in range(levels.site_size))
        self.go_to_one(tuple(map(self.snapshot, site)), [None, *levels.backs[member]])
