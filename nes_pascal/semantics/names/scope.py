"""What names mean. Types and values are looked up apart, so `var Sprite: sprite` hides nothing."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nes_pascal.semantics.typed import Expression, Known, Place, Routine, Variable
from nes_pascal.types import PREDECLARED_TYPES, RecordField, Type

STANDARD_FUNCTIONS = "ord chr succ pred low high length sizeof lo hi abs odd min max finished delay"
NUMBER_FUNCTIONS = "trunc floor round frac sqr sign ensurerange"
STRING_FUNCTIONS = "concat copy pos upcase uppercase lowercase inttostr"
STRING_PROCEDURES = "insert delete setlength str val move"
STANDARD_PROCEDURES = "include exclude fillchar assert exit yield become start resume stop"


class Standard(NamedTuple):
    name: str
    is_function: bool


class OpenField(NamedTuple):
    """A field that `with` has made a plain name."""

    record: Place
    field: RecordField


class OpenMethod(NamedTuple):
    """A method that is a plain name: under `with`, or within another method."""

    record: Place | None
    routine: Routine


class Alias(NamedTuple):
    """What has been checked already, so that a short form can be checked as its long one."""

    value: Expression


Symbol = Variable | Known | Routine | Type | Standard | OpenField | OpenMethod | Alias
ANYTHING = (Variable, Known, Routine, Type, Standard, OpenField, OpenMethod, Alias)


class Scope:
    def __init__(self, outer: "Scope | None") -> None:
        self.outer = outer
        self.symbols: dict[str, Symbol] = {}
        self.spellings: dict[str, str] = {}
        self.is_used = False

    def add(self, name: str, symbol: Symbol) -> None:
        self.symbols[name.lower()] = symbol
        self.spellings[name.lower()] = name

    def view(self, outer: "Scope | None") -> "Scope":
        """The same names in another chain: a unit's, as one of its users sees them."""
        other = Scope(outer)
        other.symbols, other.spellings = self.symbols, self.spellings
        return other

    def as_of(self, count: int, module: "Scope") -> "Scope":
        """As in Free Pascal, the names after the first so many hide none from further out.

        But a routine hides a unit's or a standard one wherever it stands, as a global routine does,
        and anything hides a routine for strings, since programs are older than those.
        """
        other, further = Scope(self.outer), list(self.outwards())[1:]
        own = further[: further.index(module) + 1]
        for position, (key, symbol) in enumerate(self.symbols.items()):
            is_for_strings = key in f"{STRING_FUNCTIONS} {STRING_PROCEDURES}".split()
            rivals = own if isinstance(symbol, Routine) else further[: -is_for_strings or None]
            if position < count or not any(key in each.symbols for each in rivals):
                other.add(self.spellings[key], symbol)
        return other

    def find(self, key: str, kinds: tuple[type, ...] = ANYTHING) -> Symbol | None:
        scope: Scope | None = self
        while scope:
            if (found := scope.symbols.get(key)) and isinstance(found, kinds):
                scope.is_used = True
                return found
            scope = scope.outer
        return None

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.outer

    def names(self, *kinds: type) -> Iterator[str]:
        for key, symbol in self.symbols.items():
            if isinstance(symbol, kinds):
                yield self.spellings[key]
        if self.outer:
            yield from self.outer.names(*kinds)


class Members(NamedTuple):
    """What a record has beyond its layout."""

    methods: Scope
    hidden: dict[str, str]  # `private` or `strict private`, by key
    unit: str


def predeclared(widened: Mapping[Type, Type]) -> Scope:
    scope = Scope(None)
    for name, known in PREDECLARED_TYPES.items():
        scope.add(name, widened.get(known, known))
    for name in f"{STANDARD_FUNCTIONS} {NUMBER_FUNCTIONS} {STRING_FUNCTIONS} assigned".split():
        scope.add(name, Standard(name, True))
    for name in f"{STANDARD_PROCEDURES} {STRING_PROCEDURES}".split():
        scope.add(name, Standard(name, False))
    return scope
