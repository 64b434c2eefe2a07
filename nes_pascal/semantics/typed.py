"""The typed tree: names are symbols, constants are folded, and each expression has its type."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.builtins import BuiltinDescriptor, Effect
from nes_pascal.debuginfo.owners import Owners
from nes_pascal.debuginfo.program import NamedConstant, Part
from nes_pascal.debuginfo.state import Handles
from nes_pascal.diagnostics import Position
from nes_pascal.syntax.tree import RoutineDeclaration
from nes_pascal.types import (
    BOOLEAN,
    CHAR,
    INVALID,
    SET,
    STRING,
    ArrayType,
    Record,
    RecordField,
    Scalar,
    TaskType,
    Type,
)

Span = tuple[int, int]  # both ends included


class Home(Enum):
    GLOBAL = auto()
    LOCAL = auto()
    REFERENCE = auto()  # a parameter that stands for its argument
    ROM = auto()
    PORT = auto()  # `absolute`
    STATE = auto()  # of the call site


class Variable:
    def __init__(self, name: str, type_: Type, at: Position, home: Home, mode: str = "") -> None:
        self.name = name
        self.type = type_
        self.at = at
        self.home = home
        self.mode = mode  # of a parameter: `var` or `const`
        self.read_only = home is Home.ROM
        self.declared_type = type_  # a string that is passed by value arrives as one of any size
        self.default: Expression | None = None  # of a parameter
        self.owner: Routine | None = None  # that declares it
        self.unit = ""
        self.key: tuple[str, ...] = ()  # of a named constant: its unit, its routine and itself
        self.address = 0
        self.contents: list[bytes] = []  # in ROM, by stripe
        self.asset = ""  # in place of contents, the name of the `data` that has them
        self.is_mentioned = False
        self.parts: list[Part] = []  # for the memory map

    @property
    def full_name(self) -> str:
        return f"{self.unit}.{self.name}" if self.unit else self.name

    @property
    def is_global(self) -> bool:
        return self.home is Home.GLOBAL


@dataclass(eq=False)
class Usage:
    """What a stretch of code refers to, each with the first place where it does."""

    reads: dict[Variable, Position] = field(default_factory=dict)
    writes: dict[Variable, Position] = field(default_factory=dict)
    opens: dict[Variable, Position] = field(default_factory=dict)  # in a `with`
    calls: dict[Routine, Position] = field(default_factory=dict)
    builtins: dict[BuiltinDescriptor, Position] = field(default_factory=dict)
    sites: dict[Expression, Position] = field(default_factory=dict)  # calls, and `delay`
    handles: dict[Handle, Position] = field(default_factory=dict)  # that are made one at a time
    starts: dict[Control, Position] = field(default_factory=dict)
    becomes: dict[RoutineCall, Position] = field(default_factory=dict)
    suspends: dict[Position, Position] = field(default_factory=dict)

    def variables(self) -> list[Variable]:
        return [*self.reads, *self.writes, *self.opens]

    def absorb(self, other: Usage) -> None:
        for name, theirs in vars(other).items():
            mine = getattr(self, name)
            for key, at in theirs.items():
                mine.setdefault(key, at)


class Routine:
    def __init__(self, name: str, at: Position) -> None:
        self.name = name
        self.at = at
        self.key: tuple[str, ...] = (name,)  # in a unit, with the name of that
        self.parameters: list[Variable] = []
        self.result: Variable | None = None
        self.locals: list[Variable] = []
        self.body: list[Statement] = []
        self.usage = Usage()
        self.awaits_body = self.is_external = self.has_exit = False
        self.namesakes = [self]  # all that its scope declares by its name; they share this list
        self.is_overload = False  # so it does not hide those of outer scopes
        self.private_to: str | None = None  # a unit whose interface does not list it
        self.record: Record | None = None  # that it is a method of
        self.receiver: Variable | None = None  # `Self`, unless it is static or a constructor
        self.is_constructor = False
        self.outer: Routine | None = None  # that it is nested in
        self.captures: dict[Variable, Variable] = {}  # a parameter for each outer variable it uses
        self.task_type: TaskType | None = None  # only a task has one
        self.wording: list[object] = []  # of a task: its tokens, and its constants' values
        self.previous: Variable | None = None  # `self`
        self.state: Record | None = None  # what each of its call sites keeps
        self.state_fields: dict[Variable | Expression, RecordField] = {}

    @property
    def implicit_parameters(self) -> list[Variable]:
        """They join the others once all bodies are checked; those that are written become `var`."""
        return [self.receiver] if self.receiver else [*self.captures.values()]

    def outwards(self) -> list[Routine]:
        return [self, *(self.outer.outwards() if self.outer else ())]

    def view_of(self, variable: Variable) -> Variable:
        """What stands for it here."""
        if variable.owner in (None, self) or variable.home in (Home.ROM, Home.PORT):
            return variable
        if variable not in self.captures:
            own = Variable(variable.name, variable.type, variable.at, Home.REFERENCE, "const")
            own.read_only, variable.is_mentioned = variable.read_only, True
            self.captures[variable] = own
        return self.captures[variable]

    @property
    def argument_counts(self) -> tuple[int, ...]:
        required = sum(not each.default for each in self.parameters)
        return tuple(range(required, len(self.parameters) + 1))

    @property
    def heading(self) -> str:
        listed = (
            f"{p.mode} {p.name}: {p.declared_type.name}".strip() + " = ..." * bool(p.default)
            for p in self.parameters
        )
        result = f": {self.result.type.name}" if self.result else ""
        return f"{self.name}({'; '.join(listed)}){result}"


class Declared(NamedTuple):
    """What the sections of a program, a unit or a routine hold."""

    variables: list[Variable]
    initial: dict[Variable, Assignment]
    routines: dict[Routine, RoutineDeclaration]


class Expression:
    def __init__(self, at: Position, type_: Type, operands: Sequence[Expression] = ()) -> None:
        self.at = at
        self.type = type_
        self.operands = operands
        self.calls: bool = any(operand.calls for operand in operands)  # so it may change variables

    @property
    def scalar(self) -> Scalar:
        assert isinstance(self.type, Scalar)
        return self.type


class Known(Expression):
    """Known at compile time, and so fit to be a constant."""


class Constant(Known):
    is_untyped = False  # it can become a colour or a sprite
    wraps = False  # made of `$` bytes, `+` and `-`: `value` is exact, but wraps among bytes
    is_cast = False  # its type widens an expression, and not only its value
    is_mask = False  # it comes of `not`, so a negative value stands for its low bits

    def __init__(self, at: Position, type_: Type, value: int) -> None:
        super().__init__(at, type_)
        self.value = value


class Text(Known):
    def __init__(self, at: Position, value: bytes) -> None:
        super().__init__(at, STRING)
        self.value = value


def as_text(node: Expression) -> Text | None:
    if isinstance(node, Constant) and node.type is CHAR:
        return Text(node.at, bytes([node.value]))
    return node if isinstance(node, Text) else None


class Set(Known):
    def __init__(self, at: Position, members: list[tuple[Constant, Constant]]) -> None:
        super().__init__(at, SET)
        self.members = members


class Handle(Expression):
    """A sprite or metasprite that its call site reserves. Its number is settled last of all."""

    value = 0
    asset = ""
    owner = ""  # the place that it is assigned to, which tells it apart in another build
    target: Place | None = None


class Place(Expression):
    """A variable, or a part of one."""

    variable: Variable
    first_stripe = 0
    is_indexed = False

    def lies_in(self, whole: Place, first_stripe: int = 0) -> None:
        self.variable, self.is_indexed = whole.variable, whole.is_indexed
        self.first_stripe = whole.first_stripe + first_stripe


class VariablePlace(Place):
    def __init__(self, at: Position, variable: Variable) -> None:
        super().__init__(at, variable.type)
        self.variable = variable


class FieldPlace(Place):
    def __init__(self, at: Position, record: Place, field_: RecordField) -> None:
        super().__init__(at, field_.type, (record,))
        self.lies_in(record, field_.first_stripe)
        self.record = record
        self.field = field_


class ElementPlace(Place):
    def __init__(self, array: Place, array_type: ArrayType, index: Expression) -> None:
        super().__init__(array.at, array_type.element, (array, index))
        self.lies_in(array)
        self.is_indexed = True
        self.array = array
        self.array_type = array_type
        self.index = index


class Opened(Place):
    """The place of a `With`, whose indexes were evaluated when that began."""

    def __init__(self, record: Place) -> None:
        super().__init__(record.at, record.type)
        self.lies_in(record)
        self.record = record


def table(at: Position, name: str, kind: Type, contents: list[bytes]) -> VariablePlace:
    variable = Variable(name, kind, at, Home.ROM)
    variable.contents = contents
    return VariablePlace(at, variable)


class Conversion(Expression):
    """Keeps the low bits, or extends them as the operand's type says."""

    is_cast = False  # the program asked for it


class RangeCheck(Expression):
    """Its operand, which a checked program requires to be within the bounds."""

    def __init__(self, operand: Expression, bounds: Scalar) -> None:
        super().__init__(operand.at, operand.type, (operand,))
        self.bounds = bounds


class Membership(Expression):
    def __init__(self, at: Position, operand: Expression, spans: list[Span]) -> None:
        super().__init__(at, BOOLEAN, (operand,))
        self.spans = spans


class Operation(Expression):
    def __init__(self, at: Position, type_: Type, operator: str, *operands: Expression) -> None:
        super().__init__(at, type_, operands)
        self.operator = operator


class Arithmetic(Operation):
    """Its operands have its type, but for a shift's count."""


class ByTrueValues(Operation):
    """`div`, `mod`, `shr`, `abs`, `min` or `max`, where no one type suits all the operands.

    Its type is unsigned, but an operand that is above its top stands for a negative value.
    """

    def __init__(
        self, at: Position, type_: Type, operator: str, operands: list[Expression], tops: list[int]
    ) -> None:
        super().__init__(at, type_, operator, *operands)
        self.tops = tops


class Comparison(Operation):
    """Its operands have one type, or else are a word and a smallint."""

    @property
    def is_of_wholes(self) -> bool:
        return not isinstance(self.operands[0].type, Scalar)


class Logical(Operation):
    """`not`, or the short-circuit `and` and `or`."""


class RoutineCall(Expression):
    def __init__(
        self, at: Position, type_: Type, routine: Routine, arguments: list[Expression]
    ) -> None:
        super().__init__(at, type_, arguments)
        self.routine = routine
        self.receiver: Expression | None = None  # of a method; it later joins the arguments
        self.calls = True

    def outputs(self) -> list[Place]:
        pairs = zip(self.operands, self.routine.parameters, strict=True)
        return [each for each, p in pairs if p.mode == "var" and isinstance(each, Place)]


class ResolvedBuiltinCall(Expression):
    def __init__(
        self, at: Position, type_: Type, builtin: BuiltinDescriptor, arguments: list[Expression]
    ) -> None:
        super().__init__(at, type_, arguments)
        self.builtin = builtin

    def outputs(self) -> list[Place]:
        pairs = zip(self.operands, self.builtin.parameters, strict=False)
        return [each for each, p in pairs if p.out and isinstance(each, Place)]


AnyCall = RoutineCall | ResolvedBuiltinCall


class Delay(Expression):
    def __init__(self, at: Position, operand: Expression, count: int) -> None:
        super().__init__(at, operand.scalar.base, (operand,))
        self.count = count
        self.calls = True


class Expansion(Expression):
    """A call, used as a statement, that stands for other statements."""

    def __init__(self, at: Position, body: list[Statement]) -> None:
        super().__init__(at, INVALID)
        self.body = body


@dataclass(eq=False)
class Statement:
    at: Position


class Break(Statement):
    pass


class Continue(Statement):
    pass


class Exit(Statement):
    pass


@dataclass(eq=False)
class Assert(Statement):
    condition: Expression
    message: bytes


@dataclass(eq=False)
class Fill(Statement):
    target: Place
    count: Expression | None  # of bytes; None for the whole target
    value: Expression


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


def step(at: Position, builtin: BuiltinDescriptor) -> Statement:
    return Call(at, ResolvedBuiltinCall(at, INVALID, builtin, []))


@dataclass(eq=False)
class If(Statement):
    arms: list[tuple[Expression, list[Statement]]]
    otherwise: list[Statement]


@dataclass(eq=False)
class Case(Statement):
    selector: Expression
    arms: list[tuple[list[Span], list[Statement]]]
    otherwise: list[Statement]
    is_complete: bool  # the labels cover the selector's type


@dataclass(eq=False)
class With(Statement):
    opened: Opened
    body: list[Statement]


@dataclass(eq=False)
class Yield(Statement):
    count: Expression


@dataclass(eq=False)
class Become(Statement):
    call: RoutineCall


@dataclass(eq=False)
class Control(Statement):
    """`start`, `resume` or `stop`."""

    verb: str
    instance: Place | None  # None for the one that is running
    call: RoutineCall | None = None


class Instances:
    """A variable that holds one instance of a task, or an array of them."""

    def __init__(self, variable: Variable, task: Routine) -> None:
        self.variable = variable
        self.task = task
        self.resumer = Routine(variable.name, variable.at)  # stands for `resume` in the call graph
        self.starts: list[Control] = []  # those that can run
        self.own_indexes: set[Variable] = set()  # parameters that always equal the instance's index
        self.state: Variable | None = None
        self.in_nmi = False


class Loop(Statement):
    def __init__(self, at: Position) -> None:
        self.at = at
        self.body: list[Statement] = []
        self.usage = Usage()
        self.has_break = False
        self.has_exit = False  # from the whole routine
        self.has_continue = False


class ConditionLoop(Loop):
    """`while`, or `repeat` with its condition negated: it goes on while the condition holds."""

    condition: Expression
    tests_first = True
    is_paced = False  # each pass waits or yields
    spins = False  # it may go round for frames on end without waiting for one


class For(Loop):
    counter: VariablePlace
    first: Expression
    last: Expression
    last_usage: Usage
    step: int
    counter_is_stable = True  # nothing in the body can change it
    element: Variable | None = None  # of a `for ... in` whose counter is hidden
    string: Variable | None = None  # that it goes through


class Reach(NamedTuple):
    """What code does to globals, counting all that it calls."""

    reads: set[Variable]
    writes: set[Variable]
    waits: bool
    is_opaque: bool  # it waits or calls assembly, and so may read or write any
    stalls: bool  # frames may pass in it, and a debugger may then read any


@dataclass(eq=False, repr=False)
class Program:
    name: str
    globals: list[Variable]  # those that the program mentions
    setup: Routine  # the main block, up to and including `nes.run`
    main: Routine  # the rest of it
    on_update: Routine | None
    on_vblank: Routine | None
    assets: AssetUse
    handles: Handles
    owners: Owners
    builtins: set[BuiltinDescriptor]  # those that can run
    has_several_figures: bool  # among its assets, so that a frame can be the wrong one's
    constants: list[NamedConstant] = field(default_factory=list)  # for game tests
    running: set[Routine] = field(default_factory=set)  # called after `nes.run`
    shared: set[Variable] = field(default_factory=set)  # between the NMI and the main thread
    reaches: dict[Routine, Reach] = field(default_factory=dict)
    instances: dict[Variable, Instances] = field(default_factory=dict)
    call_state: Variable | None = None  # of all call sites outside tasks
    roots: dict[Routine, RecordField] = field(default_factory=dict)  # their parts of it

    @property
    def entries(self) -> list[Routine]:
        """Those that run without being called."""
        return [self.setup, self.main, *filter(None, (self.on_update, self.on_vblank))]

    def stalls_in(self, builtin: BuiltinDescriptor) -> bool:
        if builtin.effect is Effect.STALLS_IF_DRAWING:
            return any("drawing" in each.features for each in self.builtins)
        return builtin.effect is Effect.STALLS
