"""No mode of Free Pascal changes a width here, so a program that asks for one is told."""

from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.semantics.names.scope import Scope


def warn_of_integer(reporter: Reporter, scope: Scope, at: Position, directive: str) -> None:
    """Unless the name is the program's own."""
    while scope.outer:
        if "integer" in scope.symbols:
            return
        scope = scope.outer
    message = f"`integer` has 16 bits here, and 32 in Free Pascal under `{directive}`"
    hint = "write `smallint` or `longint`, or choose once with `type integer = smallint;`"
    reporter.report(Code.NARROWER_THAN_IN_FREE_PASCAL, at, message, hint)
