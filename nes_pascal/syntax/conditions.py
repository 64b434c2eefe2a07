"""Works out the expression of an `{$if}`. Operators rank as in Free Pascal, not as in a program."""

import re
from collections.abc import Callable, Container, Mapping

from nes_pascal.syntax.operators import BINARY, COMPARISONS, MAX_BITS

Value = bool | int
MAX_DEPTH = 32
_TOKEN = re.compile(r"[$%&]?\w+|<>|<=|>=|\.\.|\S")
_NUMBER = re.compile(r"\$[0-9a-f]{1,32}|%[01]{1,64}|&[0-7]{1,32}|[0-9]{1,32}")
_BASES = {"$": 16, "%": 2, "&": 8}
_PARENTHESES = "put each comparison in parentheses, as in `(A > 1) and (B = 2)`"
_Operators = Mapping[str, Callable[[int, int], Value]]
_SUMS: _Operators = {name: BINARY[name] for name in ("+", "-", "or", "xor")}
_PRODUCTS: _Operators = {name: BINARY[name] for name in ("*", "div", "mod", "shl", "shr", "and")}


class Unreadable(Exception):
    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


def truth(value: Value) -> bool:
    """0 and 1 will do, as in `{$if 0}`."""
    if value not in (0, 1):
        raise Unreadable(f"expected a boolean, found {value}", _PARENTHESES)
    return bool(value)


def evaluate(text: str, defines: Container[str], constant: Callable[[str], Value]) -> Value:
    """Raises `Unreadable`. `constant` is asked only for the names that the result depends on."""
    reader = _Reader(text, defines, constant)
    value = reader.comparison()
    if reader.token:
        raise reader.expected("the end of the condition")
    return value


class _Reader:
    def __init__(
        self, text: str, defines: Container[str], constant: Callable[[str], Value]
    ) -> None:
        self.left: list[str] = _TOKEN.findall(text)[::-1]
        self.defines = defines
        self.constant = constant
        self.depth = 0
        self.is_skipping = False  # the other side of an `and` or an `or` has settled it

    @property
    def token(self) -> str:
        return self.left[-1].lower() if self.left else ""

    def accept(self, token: str) -> bool:
        return self.token == token and bool(self.left.pop())

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.expected(f"`{token}`")

    def expected(self, what: str) -> Unreadable:
        hints = {"/": "divide with `div`", "'": "a condition has only integers and booleans"}
        hint = _PARENTHESES if self.token in COMPARISONS else hints.get(self.token, "")
        found = f"`{self.left[-1][:40]}`" if self.left else "nothing"
        return Unreadable(f"expected {what}, found {found}", hint)

    def comparison(self) -> Value:
        left = self.sum()
        if self.accept("in"):
            return self.is_listed(left)
        if (symbol := self.token) not in COMPARISONS:
            return left
        self.left.pop()
        return self.compared(symbol, left, self.sum())

    def compared(self, symbol: str, left: Value, right: Value) -> Value:
        if type(left) is not type(right) and not self.is_skipping:
            raise Unreadable("this compares a boolean with a number", _PARENTHESES)
        return COMPARISONS[symbol](left, right)

    def is_listed(self, value: Value) -> bool:
        self.expect("[")
        is_found, has_more = False, self.token != "]"
        while has_more:
            low = self.sum()
            high = self.sum() if self.accept("..") else low
            is_found |= all([self.compared("<=", low, value), self.compared("<=", value, high)])
            has_more = self.accept(",")
        self.expect("]")
        return is_found

    def sum(self) -> Value:
        return self.chain(_SUMS, lambda: self.chain(_PRODUCTS, self.factor))

    def chain(self, operators: _Operators, operand: Callable[[], Value]) -> Value:
        value = operand()
        while (symbol := self.token) in operators:
            self.left.pop()
            was_skipping = self.is_skipping
            self.is_skipping |= (symbol == "and" and not value) or (
                symbol == "or" and value is True
            )
            right = operand()
            if not self.is_skipping:
                value = _applied(symbol, operators[symbol], value, right)
            self.is_skipping = was_skipping
        return value

    def factor(self) -> Value:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unreadable(f"this condition is nested more than {MAX_DEPTH} deep")
        value = self.operand()
        self.depth -= 1
        return value

    def operand(self) -> Value:
        if (token := self.token) in ("not", "+", "-"):
            self.left.pop()
            value = self.factor()
            if self.is_skipping:
                return value
            return not truth(value) if token == "not" else _applied(token, _SUMS[token], 0, value)
        if self.accept("("):
            value = self.comparison()
            self.expect(")")
            return value
        if _NUMBER.fullmatch(token):
            self.left.pop()
            return int(token[1:], _BASES[token[0]]) if token[0] in _BASES else int(token)
        name = self.name("a value")
        if token in ("true", "false"):
            return token == "true"
        if self.accept("("):
            return self.call(name)
        return False if self.is_skipping else self.constant(name)

    def name(self, what: str) -> str:
        if not self.token.isidentifier():
            raise self.expected(what)
        return self.left.pop()

    def call(self, function: str) -> bool:
        if function.lower() != "defined" and not self.is_skipping:
            hint = "conditions are settled before declarations are read; test a `{$define}` instead"
            raise Unreadable(f"a condition can call `defined`, but not `{function[:40]}`", hint)
        symbol = self.name("a name")
        self.expect(")")
        return symbol.lower() in self.defines


def _applied(symbol: str, function: Callable[[int, int], Value], a: Value, b: Value) -> Value:
    if isinstance(a, bool) or isinstance(b, bool):
        if symbol not in ("and", "or", "xor"):
            raise Unreadable(f"`{symbol}` takes numbers, not booleans")
        return function(truth(a), truth(b))
    if symbol in ("div", "mod") and not b:
        raise Unreadable("this divides by zero")
    if symbol in ("shl", "shr") and b < 0:
        raise Unreadable("this shifts by a negative count")
    if (result := function(a, b)).bit_length() > MAX_BITS:
        raise Unreadable(f"a number here has more than {MAX_BITS} bits")
    return result
