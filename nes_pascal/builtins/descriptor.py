"""What the registry says about one builtin."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from nes_pascal.diagnostics import Code
from nes_pascal.types import BOOLEAN, Scalar, Type

RuntimeFeature = str  # the name of a file in `runtime/`


class Effect(Enum):
    NONE = auto()  # the call may be dropped if nothing uses its result
    CHANGES_STATE = auto()  # never dropped, repeated or reordered
    STALLS = auto()  # and frames may pass in it, during which a debugger may read any global
    STALLS_IF_DRAWING = auto()  # but only in a program that has the `drawing` feature
    WAITS = auto()  # for a frame, and a debugger may also write any global meanwhile


class Phase(Enum):
    """When a call can run."""

    SETUP = auto()  # only before `nes.run`
    RUNNING = auto()  # on the main thread, possibly under NMIs
    VBLANK = auto()


class Parameter(NamedTuple):
    name: str
    type: Type
    out: bool = False
    is_read: bool = False  # as well as written
    default: int | None = None

    @property
    def spelling(self) -> str:
        mode = "var " if self.is_read else "out " * self.out
        if self.default is None:
            return f"{mode}{self.name}: {self.type.name}"
        value = ("false", "true")[self.default] if self.type is BOOLEAN else self.default
        return f"{self.name}: {self.type.name} = {value}"


@dataclass(frozen=True, eq=False)
class BuiltinDescriptor:
    name: str
    parameters: tuple[Parameter, ...]
    summary: str
    features: tuple[RuntimeFeature, ...] = ()  # besides those that the emitter refers to
    queued_features: tuple[RuntimeFeature, ...] = ()  # only for calls after `nes.run`
    result: Scalar | None = None  # None for a statement
    effect: Effect = Effect.CHANGES_STATE
    vblank_safe: bool = False
    bare: bool = False  # usually written without `()`
    count_code: Code = Code.BUILTIN_ARGUMENT_COUNT
    type_code: Code | None = None  # in place of the usual code for a mismatch

    @property
    def signature(self) -> str:
        parameters = "; ".join(each.spelling for each in self.parameters)
        call = f"nes.{self.name}" if self.bare else f"nes.{self.name}({parameters})"
        return f"{call}: {self.result.name}" if self.result else call

    @property
    def fix_text(self) -> str:
        return f"it is `{self.signature}`"


def takes(**types: Type) -> tuple[Parameter, ...]:
    return tuple(Parameter(name, kind) for name, kind in types.items())
