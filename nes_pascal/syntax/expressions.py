"""The grammar of expressions. Comparisons bind tighter than `and` and `or`."""

from nes_pascal.syntax import tree
from nes_pascal.syntax.cursor import Cursor
from nes_pascal.syntax.lexer import RESERVED

MAX_OPERATORS = 5000  # in one expression
COMPARISON, ADDITION, MULTIPLICATION = 3, 4, 5
RANKS = {
    "or": 1,
    "xor": 1,
    "and": 2,
    **dict.fromkeys(("=", "<>", "<", "<=", ">", ">=", "in"), COMPARISON),
    **dict.fromkeys(("+", "-", "><"), ADDITION),
    **dict.fromkeys(("*", "/", "div", "mod", "shl", "shr"), MULTIPLICATION),
}


class ExpressionParser(Cursor):
    operators = 0

    def expression(self, lowest_rank: int = 1) -> tree.Expression:
        self.operators = 0
        return self.binary(lowest_rank)

    def binary(self, lowest_rank: int) -> tree.Expression:
        first, left = self.token, self.unary()
        while (rank := RANKS.get(self.token.key, 0)) >= lowest_rank:
            self.count_operator()
            operator, right = self.advance(), self.binary(rank + 1)
            left = tree.Binary(operator, left, right, first, self.tokens[self.index - 1])
            if rank == COMPARISON == RANKS.get(self.token.key):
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
        match self.token.kind:
            case "name":
                return self.selectors()
            case "number":
                return tree.Number(self.advance())
            case "string":
                return tree.String(self.advance())
            case "true" | "false":
                return tree.Boolean(self.advance())
            case "@":
                return tree.RoutineValue(self.advance(), self.selectors())
            case "(":
                return self.perhaps_indexed(self.parentheses())
            case "[":
                is_empty = self.peek().kind == "]"
                members = tree.Set(self.advance(), [] if is_empty else self.ranges())
                self.expect("]")
                return members
        hint = ""
        if self.token.kind in RESERVED and self.peek().kind == ".":
            hint = (
                f"a sprite asset that is named like a reserved word is written `_{self.token.text}`"
            )
        raise self.expected("a value", hint)

    def perhaps_indexed(self, value: tree.Expression) -> tree.Expression:
        return self.selectors(value) if self.token.kind == "[" else value

    def parentheses(self) -> tree.Expression:
        at, counted = self.advance(), self.operators
        if self.peek().kind == ":":
            fields = []
            while not self.accept(")"):
                name, _, self.operators = self.name(), self.expect(":"), counted
                fields.append((name, self.binary(1)))
                if self.token.kind != ")":
                    self.expect(";")
            return tree.RecordValue(at, fields)
        items = [self.binary(1)]
        while self.accept(","):
            self.operators = counted  # a long table is not a long expression
            items.append(self.binary(1))
        self.expect(")")
        return tree.Parentheses(at, items)

    def ranges(self) -> list[tree.Range]:
        result = []
        while True:
            low = self.binary(1)
            result.append((low, self.binary(1) if self.accept("..") else low))
            if not self.accept(","):
                return result

    def designator(self) -> tree.Expression:
        self.operators = 0
        return self.selectors()

    def selectors(self, base: tree.Expression | None = None) -> tree.Expression:
        result = base or tree.Name(self.name())
        while self.token.kind in (".", "[", "("):
            self.count_operator()
            opening = (mark := self.advance()).kind
            if opening == ".":
                is_joined = self.token.kind in RESERVED and self.token.offset == mark.offset + 1
                result = tree.Field(self.advance() if is_joined else self.name(), result)
            elif opening == "[":
                result = tree.Index(result.at, result, self.binary(1))
                while self.accept(","):
                    self.count_operator()
                    result = tree.Index(result.at, result, self.binary(1))
                if self.accept(".."):
                    result = tree.Slice(result.at, result.base, result.index, self.binary(1))
                self.expect("]")
            else:
                result = tree.Call(result.at, result, self.arguments(result.at.key == "str"))
        return result

    def arguments(self, takes_a_width: bool) -> list[tree.Expression]:
        arguments = [] if self.token.kind == ")" else [self.binary(1)]
        if takes_a_width and self.token.kind == ":":
            arguments = [tree.Formatted(self.advance(), arguments[0], self.binary(1))]
            if self.token.kind == ":":
                raise self.expected("`,`", "`str` writes only integers, so it takes no decimals")
        while self.accept(","):
            arguments.append(self.binary(1))
        self.expect(")")
        return arguments
