"""What names mean. Types and values are looked up apart, so `var Sprite: sprite` hides nothing."""

from collections.abc import Iterator

from nes_pascal.datatypes import PREDECLARED_TYPES, Type
from nes_pascal.semantics.typed import Constant, Routine, Variable

Symbol = Variable | Constant | Routine | Type


class Scope:
    def __init__(self, outer: "Scope | None") -> None:
        self.outer = outer
        self.symbols: dict[str, Symbol] = {}
        self.spellings: dict[str, str] = {}

    def add(self, name: str, symbol: Symbol) -> None:
        self.symbols[name.lower()] = symbol
        self.spellings[name.lower()] = name

    def find(self, key: str) -> Symbol | None:
        found = self.symbols.get(key)
        return found if found or not self.outer else self.outer.find(key)

    def find_type(self, key: str) -> Type | None:
        found = self.symbols.get(key)
        if isinstance(found, Type):
            return found
        return self.outer.find_type(key) if self.outer else None

    def names(self, *kinds: type) -> Iterator[str]:
        for key, symbol in self.symbols.items():
            if isinstance(symbol, kinds):
                yield self.spellings[key]
        if self.outer:
            yield from self.outer.names(*kinds)


def predeclared() -> Scope:
    scope = Scope(None)
    for known in PREDECLARED_TYPES:
        scope.add(known.name, known)
    return scope
