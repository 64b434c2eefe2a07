"""What code asks of the runtime, and so which features a program needs."""

from collections.abc import Iterable

from msgspec import Struct, field

from nes_pascal.backend.runtime import Runtime
from nes_pascal.debuginfo.owners import Spot
from nes_pascal.ir.model import Storage, Variable
from nes_pascal.runtime.features import Feature, closure


class Demands(Struct, omit_defaults=True):
    """Of one routine, or of all."""

    features: dict[str, set[Spot]] = field(default_factory=dict)  # with the lines that ask
    imports: dict[str, bool] = field(default_factory=dict)  # whether each is in the zero page
    constants: dict[str, int] = field(default_factory=dict)  # bytes that its objects import
    defines: dict[str, int] = field(default_factory=dict)  # for its files that include `board.inc`
    externals: list[str] = field(default_factory=list)
    sign_areas: int = 1  # in the largest sign

    def request(self, features: Iterable[str], at: Spot | None = None) -> None:
        for name in features:
            self.features.setdefault(name, set()).update([at] if at else ())

    def add(self, other: "Demands") -> None:
        for name, askers in other.features.items():
            self.features.setdefault(name, set()).update(askers)
        self.imports |= other.imports
        self.constants |= other.constants
        for name, value in other.defines.items():
            self.defines[name] = max(self.defines.get(name, 0), value)
        self.externals += [each for each in other.externals if each not in self.externals]
        self.sign_areas = max(self.sign_areas, other.sign_areas)

    def met_by(self, runtime: Runtime) -> list[Feature]:
        return closure(runtime.features, set(self.features))


def runtime_arrays(
    runtime: Runtime, demands: Demands, features: Iterable[Feature]
) -> list[Variable]:
    """Those whose length differs from ROM to ROM, so that the program has to reserve them."""
    return [
        Variable(name, size, Storage.RUNTIME)
        for feature in features
        for names, size in (
            (feature.per_metasprite, runtime.metasprites),
            (feature.per_queue_slot, runtime.queue_size + 1),  # a ring keeps one slot empty
            (feature.per_sign_area, demands.sign_areas),
        )
        for name in names
    ]


def declarations(runtime: Runtime, demands: Demands, features: list[Feature]) -> list[str]:
    lines = [f".import{'zp' * near} {name}" for name, near in sorted(demands.imports.items())]
    lines += [f".import {symbol}" for symbol in demands.externals]
    lines += [f".export {array.name}" for array in runtime_arrays(runtime, demands, features)]
    lines += [f".exportzp {name} = {value}" for name, value in sorted(demands.constants.items())]
    if any(feature.per_metasprite for feature in features):
        lines.append(f".exportzp nes_last_metasprite = {runtime.metasprites - 1}")
    if any(feature.per_queue_slot for feature in features):
        lines.append(f".exportzp nes_last_queue_slot = {runtime.queue_size}")
    if any(feature.per_sign_area for feature in features):
        lines.append(f".exportzp nes_sign_areas = {demands.sign_areas}")
    return lines
