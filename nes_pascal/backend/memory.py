"""Decides which variables go in the zero page: those that save most for each byte they take."""

from collections import Counter

from nes_pascal.backend.frames import Frames
from nes_pascal.cartridge.memory_map import RAM_BYTES, ZERO_PAGE_BYTES
from nes_pascal.cartridge.shortages import ZERO_PAGE_FOR_ASSEMBLY, most_ram, out_of_ram
from nes_pascal.diagnostics import Position
from nes_pascal.diagnostics.overflow import User
from nes_pascal.ir.model import Storage, Variable
from nes_pascal.runtime.features import Feature

_LESS_RUNTIME = {
    "sprite_rotation": "sprite_rotation is for `nes.rotate_sprites`; do without it",
    "tile_shadow": "tile_shadow is for `nes.get_tile`; a smaller map of your own can replace it",
}


class Memory:
    def __init__(
        self,
        variables: list[Variable],
        frames: Frames,
        savings: Counter[Variable],
        features: list[Feature],
        runtime_arrays: list[Variable],
        has_assembly: bool,
    ) -> None:
        self.frames = frames
        self.features = features
        self.spare = ZERO_PAGE_FOR_ASSEMBLY * has_assembly
        self.runtime_arrays = runtime_arrays
        self.variables = variables + frames.variables()
        self.zero_page: set[Variable] = set()
        self.zero_page_used = self.ram_used = 0
        fastest = sorted(self.variables, key=lambda each: -savings[each] / each.size)
        tightest = sorted(self.variables, key=lambda each: -each.size)  # wastes less of the page
        for order in (fastest, tightest, fastest):  # the last counts on the cartridge's RAM
            self.place(order)
            if self.ram_used <= RAM_BYTES:
                break

    def place(self, variables: list[Variable]) -> None:
        self.zero_page = set()
        self.zero_page_used = sum(sum(feature.zero_page.values()) for feature in self.features)
        self.ram_used = sum(sum(feature.ram.values()) for feature in self.features)
        self.ram_used += sum(array.size for array in self.runtime_arrays)
        for variable in sorted(variables, key=lambda each: each.storage is not Storage.POINTER):
            if self.zero_page_used + variable.size <= ZERO_PAGE_BYTES - self.spare:
                self.zero_page.add(variable)
                self.zero_page_used += variable.size
            else:
                self.ram_used += variable.size

    def in_zero_page(self, variable: Variable) -> bool:
        return variable in self.zero_page or variable.storage is Storage.RUNTIME_ZERO_PAGE

    def check(self, at: Position, mapper: str) -> None:
        if self.ram_used <= (limit := most_ram(mapper)):
            return
        users = [
            *(
                User("globals", v.name, v.size)
                for v in self.variables
                if v.storage is Storage.GLOBAL
            ),
            *(User("locals", variable.name, variable.size) for variable in self.frames.places),
            User("locals", "all that are not arrays", sum(map(len, self.frames.pools.values()))),
            *(
                User("runtime", f.name, sum([*f.ram.values(), *f.zero_page.values()]))
                for f in self.features
            ),
            User(
                "runtime", "metasprites and queue", sum(each.size for each in self.runtime_arrays)
            ),
        ]
        biggest = max([*self.frames.places, *self.variables], key=lambda v: v.size, default=None)
        is_to_blame = biggest and biggest.size >= self.ram_used - limit
        culprit = biggest.at if biggest and is_to_blame else None
        hint = next(
            (_LESS_RUNTIME[f.name] for f in self.features[::-1] if f.name in _LESS_RUNTIME), ""
        )
        raise out_of_ram(culprit or at, self.ram_used, users, mapper, hint)
