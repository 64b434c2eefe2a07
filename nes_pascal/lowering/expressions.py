"""Lowers expressions. A value stays an operand that names its variable for as long as that is safe.

It is copied to a temporary only when something that is evaluated later contains a call.
"""

from collections.abc import Callable
from typing import NamedTuple

from nes_pascal.builtins import BY_ID, BuiltinId, Phase
from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import Builder, temporaries
from nes_pascal.ir.model import Block, Bytes, Cell, Element, Operand, Place
from nes_pascal.ir.operations import Kind, to_bytes
from nes_pascal.lowering.storage import Layout
from nes_pascal.semantics import typed

ARITHMETIC = {"+": Kind.ADD, "-": Kind.SUB}
# The test, whether it swaps the operands, and whether it is negated.
_COMPARISONS = {
    "=": (Kind.EQUAL, False, False),
    "<>": (Kind.EQUAL, False, True),
    "<": (Kind.LESS, False, False),
    ">=": (Kind.LESS, False, True),
    ">": (Kind.LESS, True, False),
    "<=": (Kind.LESS, True, True),
}


class Selection(NamedTuple):
    """Some stripes of a variable, and where in them: at `offset + subscript`."""

    regions: list[ir.Region]
    offset: int = 0
    subscript: Cell | None = None


class ExpressionLowering(Builder):
    def __init__(
        self,
        program: ir.Program,
        layout: Layout,
        phase: Phase,
        routine_for: Callable[[typed.Routine], ir.Routine],
    ) -> None:
        super().__init__()
        self.program = program
        self.layout = layout
        self.phase = phase
        self.routine_for = routine_for
        self.locals: dict[typed.Variable, list[ir.Region]] = {}

    def regions(self, variable: typed.Variable) -> list[ir.Region]:
        if variable.is_global:
            return self.layout.globals[variable]
        if variable not in self.locals:
            self.locals[variable] = self.layout.regions(variable, None)
        return self.locals[variable]

    def select(self, node: typed.Place, before_a_call: bool) -> Selection:
        if isinstance(node, typed.FieldPlace):
            whole, first = self.select(node.record, before_a_call), node.field.first_stripe
            return whole._replace(regions=whole.regions[first : first + node.type.stripe_count])
        if not isinstance(node, typed.ElementPlace):
            return Selection(self.regions(node.variable))
        regions, offset, outer = self.select(node.array, before_a_call or node.index.calls)
        offset = offset * node.array_type.count - node.array_type.low
        (index,) = self.value(node.index)
        if outer:
            # The sum is formed in full, since its parts alone may not fit a byte.
            index = self.byte(Kind.ADD, self.scaled(outer, node.array_type.count), index)
            index, offset = self.byte(Kind.ADD, index, offset & 0xFF), 0
        if not isinstance(index, Cell) or index.volatile or before_a_call:
            index = self.snapshot(index)
        if isinstance(index, int):
            return Selection(regions, offset + index)
        return Selection(regions, offset, index)

    def scaled(self, value: Operand, factor: int) -> Operand:
        total = value
        for digit in f"{factor:b}"[1:]:
            total = self.byte(Kind.SHL, total, 1)
            if digit == "1":
                total = self.byte(Kind.ADD, total, value)
        return total

    def place(self, node: typed.Place, before_a_call: bool = False) -> tuple[Place, ...]:
        regions, offset, subscript = self.select(node, before_a_call)
        return tuple(
            Element(region, offset, subscript) if isinstance(region, ir.Array) else region
            for region in regions
            if isinstance(region, Cell | ir.Array)
        )

    def value(self, node: typed.Expression, before_a_call: bool = False) -> Bytes:
        if isinstance(node, typed.Constant | typed.Handle):
            return to_bytes(node.value, node.type.size)
        if isinstance(node, typed.Place):
            places = self.place(node)
            return tuple(map(self.snapshot, places)) if before_a_call else places
        result = temporaries(node.type.size)
        if isinstance(node, typed.RoutineCall | typed.ResolvedBuiltinCall):
            for cell, stripe in zip(result, node.type.stripes(), strict=True):
                cell.highest = self.layout.highest(stripe)
            self.invoke(node, result)
        else:
            self.assign(result, node)
        return result

    def operands(self, node: typed.Expression) -> tuple[Bytes, Bytes]:
        """The right operand is evaluated first."""
        left, right = node.operands
        second = self.value(right, left.calls)
        return self.value(left), second

    def assign(self, dst: tuple[Place, ...], node: typed.Expression) -> None:
        if isinstance(node, typed.Arithmetic):
            self.emit(ARITHMETIC[node.operator], dst, *self.operands(node))
        elif not isinstance(node, typed.Operation):
            for place, operand in zip(dst, self.value(node), strict=True):
                self.copy(place, operand)
        elif node.operator == "not" and not isinstance(node.operands[0], typed.Operation):
            self.emit(Kind.XOR, dst, self.value(node.operands[0]), (1,))
        else:
            yes, no, truth = Block(), Block(), Cell(highest=1)
            self.condition(node, yes, no)
            self.choose(truth, yes, no)
            self.copy(dst[0], truth)

    def condition(self, node: typed.Expression, yes: Block, no: Block) -> None:
        if isinstance(node, typed.Comparison):
            kind, swapped, negated = _COMPARISONS[node.operator]
            a, b = self.operands(node)
            self.branch(
                kind, *((b, a) if swapped else (a, b)), *((no, yes) if negated else (yes, no))
            )
        elif isinstance(node, typed.Constant):
            self.leave(Kind.JUMP, targets=[yes if node.value else no])
        elif not isinstance(node, typed.Logical):
            self.branch(Kind.EQUAL, self.value(node), (0,), no, yes)
        elif node.operator == "not":
            self.condition(node.operands[0], no, yes)
        else:
            undecided = Block()
            targets = (undecided, no) if node.operator == "and" else (yes, undecided)
            self.condition(node.operands[0], *targets)
            self.start(undecided)
            self.condition(node.operands[1], yes, no)

    def builtin(self, id_: BuiltinId) -> ir.Builtin:
        return ir.Builtin(id_, self.phase, self.program.every_global)

    def invoke(
        self, node: typed.RoutineCall | typed.ResolvedBuiltinCall, results: tuple[Cell, ...] = ()
    ) -> None:
        if isinstance(node, typed.RoutineCall):
            callee: ir.Callee = self.routine_for(node.routine)
            outputs = [False] * len(node.operands)
        else:
            callee = self.builtin(node.id)
            outputs = [parameter.out for parameter in BY_ID[node.id].parameters]
        last_call = max((i for i, each in enumerate(node.operands) if each.calls), default=-1)
        arguments: Bytes = ()
        places: tuple[Place, ...] = ()
        for position, (argument, is_output) in enumerate(zip(node.operands, outputs, strict=True)):
            if is_output and isinstance(argument, typed.Place):
                places += self.place(argument, True)
            else:
                arguments += self.value(argument, position < last_call)
        received = temporaries(len(places))
        self.call(callee, arguments, results + received)
        for place, cell in zip(places, received, strict=True):
            self.copy(place, cell)
