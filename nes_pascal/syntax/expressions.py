"""The grammar of expressions. Comparisons bind tighter than `and` and `or`."""

from nes_pascal.syntax import tree
from nes_pascal.syntax.cursor import Cursor

MAX_OPERATORS = 5000  # in one expression
_COMPARISON = 3
_RANKS = {"or": 1, "and": 2, "+": 4, "-": 4} | dict.fromkeys(
    ("=", "<>", "<", "<=", ">", ">="), _COMPARISON
)


class ExpressionParser(Cursor):
    operators = 0

    def expression(self) -> tree.Expression:
        self.operators = 0
        return self.binary(1)

    def binary(self, lowest_rank: int) -> tree.Expression:
        left = self.unary()
        while (rank := _RANKS.get(self.token.kind, 0)) >= lowest_rank:
            self.count_operator()
            left = tree.Binary(self.advance(), left, self.binary(rank + 1))
            if rank == _COMPARISON == _RANKS.get(self.token.kind):
                raise self.expected("the end of the comparison", "join comparisons with `and`")
        return left

    def count_operator(self) -> None:
        self.operators += 1
        if self.operators > MAX_OPERATORS:
            self.refuse(f"this expression has more than {MAX_OPERATORS} operators")

    def unary(self) -> tree.Expression:
        self.descend()
        if self.token.kind in ("+", "-", "not"):
            result: tree.Expression = tree.Unary(self.advance(), self.unary())
        else:
            result = self.primary()
        self.depth -= 1
        return result

    def primary(self) -> tree.Expression:
        kind = self.token.kind
        if kind == "name":
            return self.selectors()
        if kind == "number":
            return tree.Number(self.advance())
        if kind in ("true", "false"):
            return tree.Boolean(self.advance())
        if not self.accept("("):
            raise self.expected("a value")
        inner = self.binary(1)
        self.expect(")")
        return inner

    def designator(self) -> tree.Expression:
        self.operators = 0
        return self.selectors()

    def selectors(self) -> tree.Expression:
        result: tree.Expression = tree.Name(self.name())
        while self.token.kind in (".", "[", "("):
            self.count_operator()
            opening = self.advance().kind
            if opening == ".":
                result = tree.Field(self.name(), result)
            elif opening == "[":
                result = tree.Index(result.at, result, self.binary(1))
                self.expect("]")
            else:
                result = tree.Call(result.at, result, self.arguments())
        return result

    def arguments(self) -> list[tree.Expression]:
        arguments = [] if self.token.kind == ")" else [self.binary(1)]
        while self.accept(","):
            arguments.append(self.binary(1))
        self.expect(")")
        return arguments
