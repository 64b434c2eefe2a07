"""The typed tree: names are symbols, constants are folded, and each expression has its type."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.builtins import BuiltinDescriptor, Effect
from nes_pascal.debuginfo.owners import Owners
from nes_pascal.debuginfo.program import NamedConstant
from nes_pascal.debuginfo.state import Handles
from nes_pascal.diagnostics import Position
from nes_pascal.semantics.typed.values import Arithmetic as Arithmetic
from nes_pascal.semantics.typed.values import ByTrueValues as ByTrueValues
from nes_pascal.semantics.typed.values import Comparison as Comparison
from nes_pascal.semantics.typed.values import Constant as Constant
from nes_pascal.semantics.typed.values import Conversion as Conversion
from nes_pascal.semantics.typed.values import ElementPlace as ElementPlace
from nes_pascal.semantics.typed.values import Expression as Expression
from nes_pascal.semantics.typed.values import FieldPlace as FieldPlace
from nes_pascal.semantics.typed.values import FieldValue as FieldValue
from nes_pascal.semantics.typed.values import Handle as Handle
from nes_pascal.semantics.typed.values import Home as Home
from nes_pascal.semantics.typed.values import Known as Known
from nes_pascal.semantics.typed.values import Logical as Logical
from nes_pascal.semantics.typed.values import Membership as Membership
from nes_pascal.semantics.typed.values import Opened as Opened
from nes_pascal.semantics.typed.values import Operation as Operation
from nes_pascal.semantics.typed.values import Place as Place
from nes_pascal.semantics.typed.values import RangeCheck as RangeCheck
from nes_pascal.semantics.typed.values import Set as Set
from nes_pascal.semantics.typed.values import Span as Span
from nes_pascal.semantics.typed.values import Text as Text
from nes_pascal.semantics.typed.values import Variable as Variable
from nes_pascal.semantics.typed.values import VariablePlace as VariablePlace
from nes_pascal.semantics.typed.values import as_text as as_text
from nes_pascal.semantics.typed.values import table as table
from nes_pascal.syntax.tree import RoutineDeclaration
from nes_pascal.types import (
    INVALID,
    Record,
    RecordField,
    TaskType,
    Type,
)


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
        self._body: list[Statement] = []
        self.usage = Usage()
        # See `recollection`. While it is unread it has no locals, and its usage has no sites.
        self.unread: Callable[[], None] | None = None
        self.digest = b""  # of all that its typed tree depends on, if it is plain
        self.start, self.length = at, 0  # of the text that has its body
        self.repeats: list[Routine] = []  # those that an unread one calls twice, or in a loop
        self.awaits_body = self.is_external = self.has_exit = False
        self.namesakes = [self]  # all that its scope declares by its name; they share this list
        self.is_inline = False  # so it has a copy for each open array, however many
        self.is_overload = False  # so it does not hide those of outer scopes
        self.private_to: str | None = None  # a unit whose interface does not list it
        self.record: Record | None = None  # that it is a method of
        self.receiver: Variable | None = None  # `Self`, unless it is static or a constructor
        self.is_constructor = False
        self.outer: Routine | None = None  # that it is nested in
        self.own: set[Variable] = set()  # in RAM, and declared by it
        self.captures: dict[Variable, Variable] = {}  # a parameter for each outer variable it uses
        self.task_type: TaskType | None = None  # only a task has one
        self.wording: list[object] = []  # of a task: its tokens, and its constants' values
        self.previous: Variable | None = None  # `self`
        self.state: Record | None = None  # what each of its call sites keeps
        self.state_fields: dict[Variable | Expression, RecordField] = {}
        self.depth = 0  # as its heading states it
        self.recursion: Recursion | None = None
        self.shares_its_result = False  # among the levels of that

    def read(self) -> None:
        if check := self.unread:
            self.unread = None
            check()

    @property
    def body(self) -> list[Statement]:
        self.read()
        return self._body

    @body.setter
    def body(self, statements: list[Statement]) -> None:
        self._body = statements

    @property
    def implicit_parameters(self) -> list[Variable]:
        """They join the others once all bodies are checked; those that are written become `var`."""
        return [self.receiver] if self.receiver else [*self.captures.values()]

    def outwards(self) -> list[Routine]:
        return [self, *(self.outer.outwards() if self.outer else ())]

    def view_of(self, variable: Variable) -> Variable:
        """What stands for it here."""
        if not any(variable in each.own for each in self.outwards()[1:]):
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


@dataclass(eq=False)
class Recursion:
    """Routines that may all come to call each other."""

    members: list[Routine]
    depth: int  # how many calls of them may be under way at once


class Declared(NamedTuple):
    """What the sections of a program, a unit or a routine hold."""

    variables: list[Variable]
    initial: dict[Variable, Assignment]
    routines: dict[Routine, RoutineDeclaration]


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

    def references(self) -> list[Place]:
        pairs = zip(self.operands, self.routine.parameters, strict=True)
        return [each for each, p in pairs if p.home is Home.REFERENCE and isinstance(each, Place)]


class ResolvedBuiltinCall(Expression):
    def __init__(
        self, at: Position, type_: Type, builtin: BuiltinDescriptor, arguments: list[Expression]
    ) -> None:
        super().__init__(at, type_, arguments)
        self.builtin = builtin

    def outputs(self) -> list[Place]:
        pairs = zip(self.operands, self.builtin.parameters, strict=False)
        return [each for each, p in pairs if p.out and isinstance(each, Place)]

    def updated(self) -> list[Expression]:
        """The outputs that are read first."""
        pairs = zip(self.operands, self.builtin.parameters, strict=False)
        return [each for each, parameter in pairs if parameter.is_read]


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
class Instruction:
    at: Position
    mnemonic: str
    index: str = ""  # `x` or `y`
    constant: Constant | None = None
    place: Place | None = None  # one byte, or a row of them
    offset: int = 0  # into that row
    target: int | None = None  # the position that it branches or jumps to


@dataclass(eq=False)
class Assembly(Statement):
    code: list[Instruction]
    pushes: int  # the most bytes that it has on the stack
    needed: list[Place] = field(default_factory=list)  # it may read these before it writes them
    assigned: list[Place] = field(default_factory=list)
    overwritten: set[Place] = field(default_factory=set)  # what these held makes no difference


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
    changed: frozenset[Variable] = frozenset()  # by the body of such a loop, or by what that calls


class Reach(NamedTuple):
    """What code does to globals, counting all that it calls."""

    reads: set[Variable]
    writes: set[Variable]
    waits: bool
    is_opaque: bool  # it waits or calls assembly, and so may read or write any
    stalls: bool  # frames may pass in it, and a debugger may then read any
    counts_frames: bool  # it reads `nes.frame_count`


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
    names: dict[Routine | Variable, str] = field(default_factory=dict)  # of those outside routines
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
