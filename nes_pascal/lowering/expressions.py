"""Lowers expressions. A value stays an operand that names its variable for as long as that is safe.

It is copied to a temporary only when something that is evaluated later contains a call.
"""

from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes, Cell, Element, Place
from nes_pascal.ir.operations import Kind, constant_value, evaluate, to_bytes
from nes_pascal.ir.wide import Choice
from nes_pascal.lowering.places import DIVISION_BY_ZERO, OUT_OF_RANGE, PlaceLowering
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.folding import COMPARISONS

# The low bytes of these results do not depend on the high bytes of their operands.
CARRYING = {"+": Kind.ADD, "-": Kind.SUB, "*": Kind.MUL}
_BYTEWISE = {"and": Kind.AND, "or": Kind.OR, "xor": Kind.XOR}
_DIVISIONS = {"div": (Kind.DIV, Kind.SIGNED_DIV), "mod": (Kind.MOD, Kind.SIGNED_MOD)}


class ExpressionLowering(PlaceLowering):
    def invoke(self, node: typed.AnyCall, results: tuple[Cell, ...] = ()) -> None:
        raise NotImplementedError

    def delayed(self, node: typed.Delay) -> Bytes:
        raise NotImplementedError

    def value(self, node: typed.Expression, before_a_call: bool = False, size: int = 0) -> Bytes:
        """Its low `size` bytes, or all of it."""
        size = size or node.type.size
        if isinstance(node, typed.Constant | typed.Handle):
            return to_bytes(node.value, size)
        if isinstance(node, typed.Place):
            return self.load(self.select(node), before_a_call)[:size]
        if isinstance(node, typed.Conversion):
            (inner,) = node.operands
            value = self.value(inner, before_a_call, min(size, inner.type.size))
            return self.extended(value, size, inner.scalar.signed)
        if isinstance(node, typed.RangeCheck):
            if not self.checks:
                return self.value(node.operands[0], before_a_call, size)
            value = self.value(node.operands[0], before_a_call=True)
            self.check_range(value, node.scalar, node.bounds, OUT_OF_RANGE, node.at)
            return value[:size]
        if isinstance(node, typed.Delay):
            return self.delayed(node)[:size]
        if not isinstance(node, typed.AnyCall):
            result = temporaries(size)
            self.assign(result, node)
            return result
        result = tuple(Cell(highest=self.layout.highest(each)) for each in node.type.stripes())
        self.invoke(node, result)
        return result[:size]

    def operands(self, node: typed.Expression, size: int = 0) -> tuple[Bytes, Bytes]:
        """The right operand is evaluated first."""
        left, right = node.operands
        second = self.value(right, left.calls, size)
        return self.value(left, False, size), second

    def assign(self, dst: tuple[Place, ...], node: typed.Expression) -> None:
        """`dst` may be narrower than the value."""
        if isinstance(node, typed.Arithmetic):
            self.arithmetic(dst, node)
        elif isinstance(node, typed.Conversion) and len(dst) <= node.operands[0].type.size:
            self.assign(dst, node.operands[0])
        elif not isinstance(node, typed.Operation | typed.Membership):
            self.move(dst, self.value(node, False, len(dst)))
        elif isinstance(node, typed.Logical) and _is_plain_negation(node):
            self.emit(Kind.XOR, dst, self.value(node.operands[0]), (1,))
        elif isinstance(local := dst[0], Cell) and not local.variable:
            yes, no = Block(), Block()  # with no copy after it, a test of it can be threaded
            self.condition(node, yes, no)
            self.choose(local, yes, no)
        else:
            yes, no, truth = Block(), Block(), Cell(highest=1)
            self.condition(node, yes, no)
            self.choose(truth, yes, no)
            self.copy(dst[0], truth)

    def arithmetic(self, dst: tuple[Place, ...], node: typed.Arithmetic) -> None:
        symbol, size, signed = node.operator, len(dst), node.scalar.signed
        if symbol in CARRYING:
            self.emit(CARRYING[symbol], dst, *self.operands(node, size))
        elif symbol in _BYTEWISE:
            self.bytewise(_BYTEWISE[symbol], dst, *self.operands(node, size))
        elif symbol == "not":
            self.bytewise(Kind.XOR, dst, self.value(node.operands[0], False, size), (255,) * size)
        elif symbol == "shl":
            count = self.value(node.operands[1], node.operands[0].calls)
            self.shift_by(Kind.SHL, dst, self.value(node.operands[0], False, size), count)
        elif size < node.type.size:
            self.move(dst, self.value(node)[:size])
        elif symbol == "shr":
            self.shift_by(Kind.SAR if signed else Kind.SHR, dst, *self.operands(node))
        elif symbol in _DIVISIONS:
            a, b = self.operands(node)
            self.emit(_DIVISIONS[symbol][signed], dst, a, self.divisor(b, node))
        else:
            self.move(dst, self.magnitude(node) if symbol == "abs" else self.extreme(node))

    def shift_by(self, kind: Kind, dst: tuple[Place, ...], value: Bytes, count: Bytes) -> None:
        """The shifts of a constant byte, such as `1 shl N`, are looked up."""
        if len(value) == 1 and isinstance(byte := value[0], int) and constant_value(count) is None:
            shifts = bytes(evaluate(kind, (byte,), (each,))[0] for each in range(9))
            self.move(
                dst, (Element(self.layout.table("shifts", shifts), 0, self.capped(count, 8)),)
            )
        else:
            super().shift_by(kind, dst, value, count)

    def divisor(self, value: Bytes, node: typed.Arithmetic) -> Bytes:
        if self.checks:
            value, good, bad = self.steady(value), Block(), Block()
            self.branch_if_equal(value, (0,) * len(value), bad, good)
            self.fail(bad, good, DIVISION_BY_ZERO, node.at)
        return value

    def magnitude(self, node: typed.Arithmetic) -> Bytes:
        result = temporaries(node.type.size)
        self.assign(result, node.operands[0])
        if node.scalar.signed:
            with self.only_if(Kind.LESS, result[-1], 128, holds=False):
                self.emit(Kind.SUB, result, (0,) * len(result), result)
        return result

    def extreme(self, node: typed.Arithmetic) -> Bytes:
        result, replace, done = temporaries(node.type.size), Block(), Block()
        self.assign(result, node.operands[0])
        other = self.steady(self.value(node.operands[1]))
        targets = (done, replace) if node.operator == "min" else (replace, done)
        self.branch_if_less(result, other, node.scalar.signed, *targets)
        self.start(replace)
        self.move(result, other)
        self.enter(done)
        return result

    def condition(self, node: typed.Expression, yes: Block, no: Block) -> None:
        if isinstance(node, typed.Comparison):
            self.comparison(node, yes, no)
        elif isinstance(node, typed.Constant):
            self.leave(Kind.JUMP, targets=[yes if node.value else no])
        elif isinstance(node, typed.Membership):
            (operand,), choices = node.operands, [Choice(*span, yes) for span in node.spans]
            self.dispatch(self.value(operand), operand.scalar.signed, choices, no)
        elif not isinstance(node, typed.Logical):
            self.branch(Kind.EQUAL, self.value(node), (0,), no, yes)
        elif node.operator == "not":
            self.condition(node.operands[0], no, yes)
        else:
            undecided = Block()
            targets = (undecided, no) if node.operator == "and" else (yes, undecided)
            self.condition(node.operands[0], *targets)
            self.start(undecided)
            self.condition(node.operands[1], yes, no)

    def comparison(self, node: typed.Comparison, yes: Block, no: Block) -> None:
        symbol, (a, b) = node.operator, self.operands(node)
        left_is_signed, right_is_signed = (side.scalar.signed for side in node.operands)
        if left_is_signed != right_is_signed:
            a, b, comparable = self.steady(a), self.steady(b), Block()
            if_negative = COMPARISONS[symbol](-left_is_signed, -right_is_signed)
            top = (a if left_is_signed else b)[-1:]
            self.branch(Kind.LESS, top, (128,), comparable, yes if if_negative else no)
            self.start(comparable)
        if symbol in (">", "<="):
            a, b = b, a
        if symbol in ("<>", ">=", "<="):
            yes, no = no, yes
        if symbol in ("=", "<>"):
            self.branch_if_equal(a, b, yes, no)
        else:
            self.branch_if_less(a, b, left_is_signed and right_is_signed, yes, no)


def _is_plain_negation(node: typed.Logical) -> bool:
    is_test = isinstance(node.operands[0], typed.Operation | typed.Membership)
    return node.operator == "not" and not is_test
