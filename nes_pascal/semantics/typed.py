"""The typed tree: names are symbols, constants are folded, and each expression has its type."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from nes_pascal.assets.interface import AssetUse
from nes_pascal.builtins import BuiltinId
from nes_pascal.datatypes import ArrayType, RecordField, Type
from nes_pascal.diagnostics import Position


@dataclass(eq=False)
class Variable:
    name: str
    type: Type
    at: Position
    is_global: bool


@dataclass(eq=False)
class Usage:
    """What a stretch of code refers to, each with the first place where it does."""

    reads: dict[Variable, Position] = field(default_factory=dict)
    writes: dict[Variable, Position] = field(default_factory=dict)
    calls: dict[Routine, Position] = field(default_factory=dict)
    builtins: dict[BuiltinId, Position] = field(default_factory=dict)

    def absorb(self, other: Usage) -> None:
        for variable, at in other.reads.items():
            self.reads.setdefault(variable, at)
        for variable, at in other.writes.items():
            self.writes.setdefault(variable, at)
        for routine, at in other.calls.items():
            self.calls.setdefault(routine, at)
        for builtin, at in other.builtins.items():
            self.builtins.setdefault(builtin, at)


@dataclass(eq=False, repr=False)
class Routine:
    name: str
    at: Position
    parameters: list[Variable] = field(default_factory=list)
    result: Variable | None = None
    body: list[Statement] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)


class Expression:
    def __init__(self, at: Position, type_: Type, operands: Sequence[Expression] = ()) -> None:
        self.at = at
        self.type = type_
        self.operands = operands
        self.calls: bool = any(operand.calls for operand in operands)  # so it may change variables


class Constant(Expression):
    def __init__(self, at: Position, type_: Type, value: int) -> None:
        super().__init__(at, type_)
        self.value = value


class Handle(Expression):
    """A sprite or metasprite that its call site reserves. Its number is settled last of all."""

    value = 0
    asset = ""


class Place(Expression):
    """Something that can be assigned."""

    variable: Variable


class VariablePlace(Place):
    def __init__(self, at: Position, variable: Variable) -> None:
        super().__init__(at, variable.type)
        self.variable = variable


class FieldPlace(Place):
    def __init__(self, at: Position, record: Place, field_: RecordField) -> None:
        super().__init__(at, field_.type, (record,))
        self.variable = record.variable
        self.record = record
        self.field = field_


class ElementPlace(Place):
    def __init__(self, array: Place, array_type: ArrayType, index: Expression) -> None:
        super().__init__(array.at, array_type.element, (array, index))
        self.variable = array.variable
        self.array = array
        self.array_type = array_type
        self.index = index


class Operation(Expression):
    def __init__(self, at: Position, type_: Type, operator: str, *operands: Expression) -> None:
        super().__init__(at, type_, operands)
        self.operator = operator


class Arithmetic(Operation):
    pass


class Comparison(Operation):
    pass


class Logical(Operation):
    """`not`, or the short-circuit `and` and `or`."""


class RoutineCall(Expression):
    def __init__(
        self, at: Position, type_: Type, routine: Routine, arguments: list[Expression]
    ) -> None:
        super().__init__(at, type_, arguments)
        self.routine = routine
        self.calls = True


class ResolvedBuiltinCall(Expression):
    def __init__(
        self, at: Position, type_: Type, id_: BuiltinId, arguments: list[Expression]
    ) -> None:
        super().__init__(at, type_, arguments)
        self.id = id_


@dataclass(eq=False)
class Statement:
    at: Position


class Break(Statement):
    pass


class Continue(Statement):
    pass


@dataclass(eq=False)
class Assignment(Statement):
    target: Place
    value: Expression


@dataclass(eq=False)
class Increment(Statement):
    target: Place
    operator: str
    amount: Expression


@dataclass(eq=False)
class Call(Statement):
    call: Expression


@dataclass(eq=False)
class If(Statement):
    arms: list[tuple[Expression, list[Statement]]]
    otherwise: list[Statement]


class Loop(Statement):
    def __init__(self, at: Position) -> None:
        self.at = at
        self.body: list[Statement] = []
        self.usage = Usage()
        self.has_break = False
        self.has_continue = False


class ConditionLoop(Loop):
    """`while`, or `repeat` with its condition negated: it goes on while the condition holds."""

    condition: Expression
    tests_first = True
    spins = False  # it may go round for frames on end without waiting for one


class For(Loop):
    counter: VariablePlace
    first: Expression
    last: Expression
    step: int
    counter_is_stable = True  # nothing in the body can change it


@dataclass(eq=False, repr=False)
class Program:
    name: str
    globals: list[Variable]  # those that the program mentions
    setup: Routine  # the main block, up to and including `nes.run`
    main: Routine  # the rest of it
    on_update: Routine | None
    on_vblank: Routine | None
    assets: AssetUse
    running: set[Routine] = field(default_factory=set)  # called after `nes.run`
    shared: set[Variable] = field(default_factory=set)  # between the NMI and the main thread
