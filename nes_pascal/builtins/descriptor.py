"""What the registry says about one builtin."""

from typing import NamedTuple

from nes_pascal.builtins.ids import BuiltinId
from nes_pascal.builtins.traits import BackendEmitter, Effect, Parameter, SemanticHook
from nes_pascal.diagnostics import Code
from nes_pascal.types import (
    Scalar,
    Type,
)

RuntimeFeature = str


class BuiltinDescriptor(NamedTuple):
    id: BuiltinId
    parameters: tuple[Parameter, ...]
    summary: str
    emitter: BackendEmitter | None = BackendEmitter.CALL  # None: the hook replaces the call
    features: tuple[RuntimeFeature, ...] = ()  # besides those that the emitter refers to
    queued_features: tuple[RuntimeFeature, ...] = ()  # only for calls after `nes.run`
    result: Scalar | None = None  # None for a statement
    hook: SemanticHook | None = None
    effect: Effect = Effect.CHANGES_STATE
    vblank_safe: bool = False
    bare: bool = False  # usually written without `()`
    count_code: Code = Code.BUILTIN_ARGUMENT_COUNT
    type_code: Code | None = None  # in place of the usual code for a mismatch

    @property
    def name(self) -> str:
        return self.id.name.lower()

    @property
    def signature(self) -> str:
        parameters = "; ".join(f"{'out ' * p.out}{p.name}: {p.type.name}" for p in self.parameters)
        call = f"nes.{self.name}" if self.bare else f"nes.{self.name}({parameters})"
        return f"{call}: {self.result.name}" if self.result else call

    @property
    def fix_text(self) -> str:
        return f"it is `{self.signature}`"


def takes(**types: Type) -> tuple[Parameter, ...]:
    return tuple(Parameter(name, kind) for name, kind in types.items())
