"""What an emitter is given: one call, a builder to write with, and the runtime."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from nes_pascal.backend.demands import Demands
from nes_pascal.backend.runtime import Runtime
from nes_pascal.builtins import BuiltinDescriptor, Effect, Phase
from nes_pascal.debuginfo.owners import Owners
from nes_pascal.ir.model import Bytes, Op, Operand, Place, View
from nes_pascal.ir.wide import WideBuilder


class Setting(Struct, frozen=True):
    """All that an emitter knows of the rest of the program."""

    for_speed: bool = True
    calls: list[tuple[str, str]] = []  # each builtin, with each phase that it is called in
    has_drawing: bool = (
        False  # single tiles go through its ring; beside a world, to wait their turn
    )
    has_palette_queue: bool = False
    bypasses_the_runtime: bool = False  # its own code may write to the PPU
    buttons_read: tuple[int, int] = (0, 0)  # of the first pad and the second
    has_wide_frames: bool = False
    has_tall_sprites: bool = False


class Site(WideBuilder):
    builtin: BuiltinDescriptor
    phase: Phase
    arguments: Bytes
    results: tuple[Place, ...]
    reads: int  # the arrays whose addresses are among the arguments
    view: View | None
    following: Op | None  # what comes next in its block, unless statements must stay apart

    def __init__(self, runtime: Runtime, setting: Setting, owners: Owners) -> None:
        super().__init__()
        self.runtime = runtime
        self.setting = setting
        self.owners = owners
        self.for_speed = setting.for_speed
        self.demands = Demands()
        self.unwritten_colors: dict[int, Operand] = {}  # left for the following call to write
        self.uses_scratch = self.uses_wide_scratch = False

    def request(self, features: Iterable[str]) -> None:
        self.demands.request(features, self.owners.spot(self.at) if self.at else None)

    def program_calls(self, *builtins: BuiltinDescriptor, phase: Phase | None = None) -> bool:
        names = [each.name for each in builtins]
        calls = self.setting.calls
        return any(name in names and (not phase or when == phase.name) for name, when in calls)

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
