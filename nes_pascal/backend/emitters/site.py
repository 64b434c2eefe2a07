"""What an emitter is given: one call, a builder to write with, and the runtime."""

from collections.abc import Callable, Mapping

from nes_pascal.backend.runtime import Runtime
from nes_pascal.builtins import BuiltinDescriptor, Effect, Phase
from nes_pascal.ir.model import Bytes, Place, View
from nes_pascal.ir.program import Program
from nes_pascal.ir.wide import WideBuilder


class Site(WideBuilder):
    builtin: BuiltinDescriptor
    phase: Phase
    arguments: Bytes
    results: tuple[Place, ...]
    reads: int  # the arrays whose addresses are among the arguments
    view: View | None

    def __init__(
        self,
        program: Program,
        runtime: Runtime,
        used: Mapping[tuple[BuiltinDescriptor, Phase], list[Bytes]],
        for_speed: bool,
    ) -> None:
        super().__init__()
        self.program = program
        self.runtime = runtime
        self.used = used  # the arguments of every call in the program
        self.for_speed = for_speed
        self.uses_scratch = self.uses_wide_scratch = False

    @property
    def has_drawing(self) -> bool:
        """Single tiles then go through its ring. Beside a world they must, to wait their turn."""
        return not self.runtime.requested.isdisjoint(("drawing", "world"))

    def program_calls(self, *builtins: BuiltinDescriptor, phase: Phase | None = None) -> bool:
        return any(builtin in builtins and phase in (None, when) for builtin, when in self.used)

    def arguments_of(self, *builtins: BuiltinDescriptor) -> list[Bytes]:
        return [
            each
            for (builtin, _), calls in self.used.items()
            if builtin in builtins
            for each in calls
        ]

    def set(self, name: str, value: "Bytes | int") -> None:
        """Stores into one of the runtime's variables."""
        for offset, byte in enumerate((value,) if isinstance(value, int) else value):
            self.copy(self.runtime.cell(name, offset), byte)


Emitter = Callable[[Site], None]
EMITTERS: dict[BuiltinDescriptor, Emitter] = {}  # any other just calls `nes_<name>`


def emitter(*builtins: BuiltinDescriptor) -> Callable[[Emitter], Emitter]:
    def register(function: Emitter) -> Emitter:
        EMITTERS.update(dict.fromkeys(builtins, function))
        return function

    return register


def call_runtime(site: Site, name: str = "") -> None:
    descriptor = site.builtin
    routine = site.runtime.routine(f"nes_{name or descriptor.name}")
    routine.removable, routine.reads = descriptor.effect is Effect.NONE, site.reads
    routine.view = site.view
    if descriptor.effect is Effect.WAITS:
        routine.wait(site.runtime.every_global)
    site.call(routine, site.arguments, site.results)
