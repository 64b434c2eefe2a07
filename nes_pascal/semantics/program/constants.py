"""Describes the constants of a program and its units, so that game tests can read them."""

from nes_pascal.debuginfo.program import NamedConstant
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.state import leaves_of
from nes_pascal.types import BYTE, MAX_SET_MEMBERS, String, Type, is_integer, set_between


def describe_constant(name: str, symbol: object) -> NamedConstant | None:
    """None for one that has no bytes here: a vast set, or another name for some `data`."""

    def stored(kind: Type, contents: bytes, exact: int | str | None = None) -> NamedConstant:
        assert isinstance(symbol, typed.Expression | typed.Variable)
        leaves = leaves_of(typed.Variable(name, kind, symbol.at, typed.Home.ROM))
        return NamedConstant(name, leaves, contents, exact)

    if isinstance(symbol, typed.Constant):
        kind, value = symbol.type, symbol.value
        contents = (value % (1 << 8 * kind.size)).to_bytes(kind.size, "little")
        return stored(kind, contents, value if is_integer(kind) else None)
    if isinstance(symbol, typed.Set):
        low, high = (symbol.value[0][0], symbol.value[-1][1]) if symbol.value else (0, 0)
        element = symbol.members[0][0].scalar if symbol.members else BYTE
        if high - low < MAX_SET_MEMBERS:
            kind = set_between(element, low, high)
            return stored(kind, kind.encoded(symbol.value))
    if isinstance(symbol, typed.Text):
        return stored(String("string", 0), bytes(1), symbol.value.decode("latin-1"))
    if isinstance(symbol, typed.Variable) and symbol.contents:
        return stored(symbol.type, b"".join(symbol.contents))
    return None
