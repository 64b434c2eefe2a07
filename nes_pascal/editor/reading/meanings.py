"""What a name in the text stands for."""

from enum import Enum
from typing import NamedTuple

from nes_pascal.diagnostics import Position
from nes_pascal.semantics import typed
from nes_pascal.semantics.names.scope import Standard
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import Enumeration, Type

Spot = tuple[str, int]  # a path and an offset, which stay the same from one survey to the next


def spot_of(at: Position) -> Spot:
    return at.source.path, at.offset


class Sort(Enum):
    UNIT = "unit"
    TYPE = "type"
    CONSTANT = "constant"
    MEMBER = "member of an enumeration"
    VARIABLE = "variable"
    PARAMETER = "parameter"
    FIELD = "field"
    ROUTINE = "routine"
    METHOD = "method"
    STANDARD = "standard routine"
    BUILTIN = "builtin"
    ASSET = "asset"
    NAMESPACE = "group of names"  # `nes`, `screens` or a figure


class AssetName(NamedTuple):
    group: str  # before the dot
    member: str = ""
    value: typed.Expression | None = None


class Meaning(NamedTuple):
    sort: Sort
    name: str
    declaration: Position | None = None  # None for what no Pascal text declares
    thing: object = None  # the checker's symbol, a field, or an `AssetName`


class Mention(NamedTuple):
    at: Token
    meaning: Meaning

    @property
    def declares(self) -> bool:
        declaration = self.meaning.declaration
        return declaration is not None and spot_of(declaration) == spot_of(self.at)


def symbol_meaning(symbol: object, name: str, at: Position | None) -> Meaning:
    """`at` is where the scope got the name. Types and constants have no place of their own."""
    match symbol:
        case typed.Routine():
            return Meaning(Sort.METHOD if symbol.record else Sort.ROUTINE, name, symbol.at, symbol)
        case typed.Variable() if symbol.home is not typed.Home.ROM:
            is_own_name = getattr(symbol.at, "key", "") == name.lower()  # not `result` or `self`
            return Meaning(Sort.VARIABLE, name, symbol.at if is_own_name else None, symbol)
        case Standard():
            return Meaning(Sort.STANDARD, name, None, symbol)
        case Type():
            return Meaning(Sort.TYPE, name, at, symbol)
        case typed.Constant(type=Enumeration()) if symbol.at is at:
            return Meaning(Sort.MEMBER, name, at, symbol)
    return Meaning(Sort.CONSTANT, name, at, symbol)
