"""The way back into an expression, for the parts of the checker that meet one inside their own."""

from typing import Protocol

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.syntax import tree
from nes_pascal.types import Type


class Operands(Protocol):
    def expression(self, node: tree.Expression, wanted: Type | None = None) -> typed.Expression:
        """An integer one is not yet settled. `wanted` only decides what an ambiguous name is."""

    def value(
        self, node: tree.Expression, wanted: Type, code: Code | None = None
    ) -> typed.Expression:
        """Converted to that type. `code` replaces the usual one for a mismatch."""

    def ordinal(self, node: tree.Expression, wanted: Type | None = None) -> typed.Expression: ...

    def known_ordinal(
        self, node: tree.Expression, wanted: Type | None, code: Code
    ) -> typed.Constant | None:
        """None once an error has been reported."""

    def call(
        self, callee: tree.Expression, arguments: list[tree.Expression], *, as_value: bool
    ) -> typed.Expression: ...
