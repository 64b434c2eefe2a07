"""The settings that the compiler reads. The fields are the manifest's keys."""

from collections.abc import Mapping
from typing import NamedTuple

from nes_pascal.cartridge.boards import AUTO
from nes_pascal.optimize.tuning import Goal, Tuning


class Options(NamedTuple):
    optimize: str = "speed"
    background_queue: int = 4
    checks: bool = False
    defines: tuple[str, ...] = ()
    region: str = "ntsc"
    save_slots: int = 3
    changed_cells: int = 64
    mapper: str = AUTO  # only to refuse early what it can never hold; the code is the same for all
    profiles: Mapping[str, float] = {}  # what they hold: each routine's share of the cycles

    @property
    def tuning(self) -> Tuning:
        return Tuning(Goal(self.optimize), self.profiles)
