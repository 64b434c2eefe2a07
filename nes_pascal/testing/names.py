"""Finds what a name in a test means: a variable in RAM, or else a constant of the program."""

from typing import Any

from msgspec.structs import replace

from nes_pascal.debuginfo.layout import Layout, Placed
from nes_pascal.debuginfo.state import placed
from nes_pascal.diagnostics import did_you_mean
from nes_pascal.testing.variables import Memory, Part, Variables

CONSTANTS_START = 0x10000  # beyond the CPU's addresses, since most are in no ROM
_UNNAMED = "only classes, and worlds that the program names, have numbers"


class Names:
    def __init__(self, layout: Layout) -> None:
        self.variables = Variables(layout)
        self.contents = bytearray(CONSTANTS_START)
        self.exact: dict[int, int | str] = {}  # by address
        names, leaves = list(layout.variables), list(layout.state["leaves"])
        for constant in layout.constants:
            address = len(self.contents)
            names.append(Placed(address, len(constant.contents), constant.name))
            leaves += placed(constant.leaves, address)
            self.contents += constant.contents
            if constant.exact is not None:
                self.exact[address] = constant.exact
        worlds = {name: n for n, name in enumerate(layout.state["worlds"]) if n}
        numbers = (worlds | layout.state["kinds"]).items()
        self.of_worlds = {f"worlds.{name.lower()}": number for name, number in numbers}
        state = layout.state.copy()
        state["leaves"] = leaves
        self.everything = Variables(replace(layout, variables=names, state=state))
        owners, state = [Placed(0, 0, name) for name in state["locals"]], state.copy()
        state["leaves"] = [leaf for own in state["locals"].values() for leaf in own]
        self.locals = Variables(replace(layout, variables=owners, state=state))

    def select(self, text: str) -> Part:
        """A constant or a local never hides a global, nor makes its name ambiguous."""
        try:
            return self.variables.select(text)
        except KeyError:
            pass
        try:
            return self.everything.select(text)
        except KeyError:
            if not self.locals.has(text):
                raise
        return self.locals.select(text)

    def read(self, text: str, memory: Memory) -> Any:
        if (key := text.lower()).startswith("worlds.") and self.of_worlds:
            if key not in self.of_worlds:
                raise KeyError(
                    f"there is no `{text}`; {did_you_mean(key, self.of_worlds, _UNNAMED)}"
                )
            return self.of_worlds[key]
        part = self.select(text)
        if (address := _address_of(part)) in self.exact:
            return self.exact[address]
        return part.read(self.contents if address >= CONSTANTS_START else memory)

    def stores(self, text: str, value: object) -> list[tuple[int, int]]:
        if _address_of(part := self.select(text)) >= CONSTANTS_START:
            raise TypeError(f"`{part.name}` is a constant, so it cannot be changed")
        if any("offsets" in leaf.facts for leaf in part.leaves):
            raise TypeError(f"`{part.name}` can only be read, since its task counts on its value")
        return list(part.stores(value))

    def metasprite(self, text: str, memory: Memory) -> int:
        part = self.select(text)
        if part.step or part.leaves[0].facts["type"] != "metasprite":
            raise TypeError(f"`{part.name}` is not one metasprite")
        return int(self.read(text, memory))


def _address_of(part: Part) -> int:
    return part.leaves[0].facts["address"]
