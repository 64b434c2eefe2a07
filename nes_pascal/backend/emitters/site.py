"""What an emitter is given: one call, a builder to write with, and the runtime."""

from collections.abc import Callable, Mapping

from nes_pascal.backend.runtime import Runtime
from nes_pascal.builtins import BY_ID, BuiltinId
from nes_pascal.builtins.traits import BackendEmitter, Effect, Phase
from nes_pascal.ir.model import Bytes, Place
from nes_pascal.ir.program import Program
from nes_pascal.ir.wide import WideBuilder


class Site(WideBuilder):
    id: BuiltinId
    phase: Phase
    arguments: Bytes
    results: tuple[Place, ...]
    reads: int  # the arrays whose addresses are among the arguments

    def __init__(
        self,
        program: Program,
        runtime: Runtime,
        used: Mapping[tuple[BuiltinId, Phase], list[Bytes]],
        for_speed: bool,
    ) -> None:
        super().__init__()
        self.program = program
        self.runtime = runtime
        self.used = used  # the arguments of every call in the program
        self.for_speed = for_speed
        self.uses_scratch = False

    def program_calls(self, *ids: BuiltinId, phase: Phase | None = None) -> bool:
        return any(id_ in ids and phase in (None, when) for id_, when in self.used)

    def arguments_of(self, *ids: BuiltinId) -> list[Bytes]:
        return [each for (id_, _), calls in self.used.items() if id_ in ids for each in calls]

    def set(self, name: str, value: "Bytes | int") -> None:
        """Stores into one of the runtime's variables."""
        for offset, byte in enumerate((value,) if isinstance(value, int) else value):
            self.copy(self.runtime.cell(name, offset), byte)


Emitter = Callable[[Site], None]
EMITTERS: dict[BackendEmitter, Emitter] = {}


def emitter(name: BackendEmitter) -> Callable[[Emitter], Emitter]:
    return lambda function: EMITTERS.setdefault(name, function)


def call_runtime(site: Site, name: str = "") -> None:
    descriptor = BY_ID[site.id]
    routine = site.runtime.routine(f"nes_{name or descriptor.name}")
    routine.removable, routine.reads = descriptor.effect is Effect.NONE, site.reads
    if descriptor.effect is Effect.WAITS:
        routine.wait(site.runtime.every_global)
    site.call(routine, site.arguments, site.results)


EMITTERS[BackendEmitter.CALL] = call_runtime
