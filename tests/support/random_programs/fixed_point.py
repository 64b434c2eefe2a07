"""Random fixed-point values. Free Pascal has none, so its text counts 256ths in integers."""

from support.random_programs.shapes import FIXED, INTEGERS

COUNTS = [0, 1, -1, 26, 64, 128, -128, 255, 256, -256, 384, 512, 768, 1000, 32767, -32768]
FREE_PASCAL = """type fixed = longint; shortfixed = smallint;
function ToFixed(N: int64): int64; begin ToFixed := SarInt64(N shl 40, 40) end;
"""


class FixedPoint:
    """A part of `Expressions`."""

    def either(self, ours, theirs):
        return theirs if self.dialect.is_free_pascal else ours

    def fixed_literal(self, kind, allows_zero=True):
        count = (
            self.choose.choice(COUNTS) if self.chance(0.6) else self.choose.randint(*FIXED[kind])
        )
        count = count if allows_zero else count or 77
        return self.either(f"{count / 256:.8f}", str(count))

    def fixed_value(self, kind, depth):
        if self.chance(0.15):
            return self.fixed_literal(kind)
        text = self.operand(depth)
        return self.either(text, f"{kind}(ToFixed({text}))")

    def operand(self, depth):
        """An integer or a fixed-point value, and not a constant."""
        if self.chance(0.8):
            return self.fraction(depth)
        text = self.dialect.cast(self.integer(depth - 1), self.choose.choice(INTEGERS)).text
        return self.either(text, f"(Opaque({text}) * 256)")

    def fraction(self, depth):
        if depth <= 0 or self.chance(0.25):
            kind = self.choose.choice(list(FIXED))
            text = (self.chance(0.2) and self.call(kind, depth - 1)) or self.place(kind, depth)
            return self.either(text, f"ToFixed({text})")
        operator = self.choose.choice(
            ["+", "+", "-", "-", "*", "*", "/", "min", "max", "abs", "frac", "sqr", "limit"]
        )
        a = self.fraction(depth - 1)
        if operator in ("abs", "frac"):
            exact = f"abs({a})" if operator == "abs" else f"{a} mod 256"
            return self.either(f"{operator}({a})", f"ToFixed({exact})")
        if operator == "sqr":
            return self.either(f"sqr({a})", f"ToFixed(SarInt64(sqr({a}), 8))")
        if operator == "limit":
            low, high = (self.fixed_literal("fixed") for _ in range(2))
            return self.either(f"ensurerange({a}, {low}, {high})", f"min(max({a}, {low}), {high})")
        if self.chance(0.4):
            b = f"({self.fixed_literal(self.choose.choice(list(FIXED)), operator != '/')})"
        elif operator == "/":
            a, b = self.operand(depth - 1), self.fraction(depth - 1)
            b = self.either(f"(abs({b}) + 0.25)", f"ToFixed(abs({b}) + 64)")
        else:
            a, b = (a, self.operand(depth - 1))[:: self.choose.choice([1, -1])]
        plain = f"{operator}({a}, {b})" if operator in ("min", "max") else f"({a} {operator} {b})"
        exact = {"*": f"SarInt64({a} * {b}, 8)", "/": f"{a} * 256 div {b}"}.get(operator, plain)
        return self.either(plain, f"ToFixed({exact})")

    def fixed_update(self):
        kind, operator = self.choose.choice(list(FIXED)), self.choose.choice("+-*/")
        if not (target := self.place(kind, writable=True)):
            return None
        old = f"ToFixed({target})"
        amount = self.fixed_literal(kind, False) if operator == "/" else self.fraction(1)
        ours = f"{target} {operator}= {amount}"
        if operator in "+-" and self.chance(0.5):
            ours = f"{'inc' if operator == '+' else 'dec'}({target}, {amount})"
        exact = {"*": f"SarInt64({old} * {amount}, 8)", "/": f"{old} * 256 div ({amount})"}
        theirs = exact.get(operator, f"{old} {operator} {amount}")
        return self.either(ours, f"{target} := {kind}(ToFixed({theirs}))")

    def rounded(self, depth):
        """A smallint."""
        how, value = self.choose.choice(["trunc", "floor", "round"]), self.fraction(depth)
        exact = {
            "trunc": f"{value} div 256",
            "floor": f"SarInt64({value}, 8)",
            "round": f"SarInt64({value} + 128, 8)",
        }
        return f"smallint({self.either(f'{how}({value})', exact[how])})"

    def fixed_comparison(self, depth):
        operator, left = self.choose.choice(["=", "<>", "<", "<=", ">", ">="]), self.fraction(depth)
        right = self.fixed_literal("fixed") if self.chance(0.4) else self.operand(depth - 1)
        return f"({left} {operator} {right})"

    def halves(self, place, kind):
        """Words that hold all the bits of a scalar."""
        if kind in FIXED:
            part = self.either(f"floor(frac({place}) * 256)", f"ToFixed({place}) mod 256")
            whole = self.either(f"floor({place})", f"SarInt64(ToFixed({place}), 8)")
            return [f"word({part})", f"word({whole})"]
        return [f"word({place})"] + [f"hi({place})"] * (kind in ("cardinal", "longint"))
