"""What the compiler says of a program, before anything has an address."""

from msgspec import Struct

from nes_pascal.debuginfo.state import Leaf, Unlinked
from nes_pascal.diagnostics import Diagnostic, Location


class Symbol(Struct, frozen=True):
    name: str  # in Pascal
    label: str
    size: int


class Part(Struct, frozen=True):
    """Of a variable that holds tasks or call sites."""

    name: str
    offset: int
    size: int


class VariableSymbol(Symbol, frozen=True):
    leaves: list[Leaf] = []
    parts: list[Part] = []


class Slotted(Struct, frozen=True, array_like=True):
    """A local of a routine, or one byte of it, in memory that others have at other times."""

    name: str
    label: str
    offset: int
    size: int


class Local(Struct, frozen=True):
    """A scalar that a task or a call site keeps from frame to frame."""

    owner: str  # the name that its path starts with
    label: str
    leaf: Leaf


class NamedConstant(Struct, frozen=True):
    name: str
    leaves: list[Leaf]
    contents: bytes  # laid out as a variable's
    exact: int | str | None  # an integer or a text, which may be too large for any type


class SourceLine(Struct, frozen=True):
    """What a routine's code was made from, from an offset on."""

    offset: int
    routine: str  # inlined code still counts as its own routine's
    path: str
    line: int
    text: str


class RoutineSymbol(Symbol, frozen=True):
    lines: list[SourceLine]
    is_shared: bool = False  # by several lines, and so it belongs to none of them


class Asker(Struct, frozen=True, order=True):
    """A line that needs a feature of the runtime."""

    path: str
    line: int


class ProgramInfo(Struct, frozen=True):
    source: str
    warnings: list[Diagnostic]
    features: list[str]
    variables: list[VariableSymbol]
    routines: list[RoutineSymbol]
    tables: list[Symbol]
    externals: dict[str, Location]
    askers: dict[str, list[Asker]]  # by feature
    instructions: int
    stack: int  # bytes, at most
    callback_cycles: int | None  # of the vblank callback at worst; None if there is no bound
    state: Unlinked
    texts: dict[str, str]  # the labels of the literals that a task may refer to
    constants: list[NamedConstant] = []
    locals: list[Slotted] = []
    task_variables: list[Local] = []

    @property
    def rom_bytes(self) -> int:
        return sum(each.size for each in (*self.routines, *self.tables))
