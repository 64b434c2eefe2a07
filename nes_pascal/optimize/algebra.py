"""Rewrites that need only an operation's operands and their ranges."""

from nes_pascal.ir.model import (
    Array,
    Block,
    Bytes,
    Cell,
    Element,
    LongAccess,
    Op,
    Operand,
    may_change,
)
from nes_pascal.ir.operations import SHIFTS, UNSIGNED, Kind, constant_value, evaluate, to_bytes
from nes_pascal.optimize.facts import Range
from nes_pascal.optimize.ranges import unwrapped


def identity(op: Op, span: Range, same: bool) -> Operand | None:
    """What a byte-wide operation simply equals. `span` is its first operand's range."""
    kind, (a,), (b,) = op.kind, op.a, op.b
    if same and kind not in SHIFTS and kind is not Kind.ADD:
        return 0 if kind in (Kind.SUB, Kind.XOR) else a
    if not isinstance(b, int):
        return None
    if isinstance(a, int):
        return evaluate(kind, (a,), (b,))[0]
    possible = (1 << span[1].bit_length()) - 1
    if kind is Kind.AND:
        return a if possible & b == possible else None if possible & b else 0
    return a if b == 0 else None


def fold(op: Op) -> list[Op] | None:
    constants = [each for each in op.a + op.b if isinstance(each, int)]
    if len(constants) < len(op.a + op.b):
        return None
    result = evaluate(op.kind, constants[: len(op.a)], constants[len(op.a) :])
    return [Op(Kind.COPY, (d,), (r,), (), op.at) for d, r in zip(op.dst, result, strict=True)]


def drop_sign(op: Op, a: Range, b: Range) -> None:
    """The ranges are those of the highest bytes."""
    if op.kind in UNSIGNED and a[1] < 128 and b[1] < 128:
        op.kind = UNSIGNED[op.kind]


def _literal_at(index: Bytes) -> tuple[Array, Bytes] | None:
    """The string that an index into the whole ROM is the address of, and the index within that."""
    low, high, small = (index[2], index[1], 0) if index[0] == 0 else index
    address = low.variable if isinstance(low, Cell) and low.offset == 0 else None
    if not (address and address.target and address.target.table and isinstance(high, Cell)):
        return None
    is_whole = high.variable is address and high.offset == 1
    return (address.target.table, (*to_bytes(address.address, 2), small)) if is_whole else None


def bring_near(op: Op, long: LongAccess) -> bool:
    """Makes an access to a long array an ordinary one, if its page is known."""
    array, index = _literal_at(op.a[:3]) or (long.array, op.a[:3])
    base, small, value = constant_value(index[:2]), index[2], op.a[3:]
    if base is None or isinstance(small, Element) or long.array.volatile:
        return False
    known, subscript = (small, None) if isinstance(small, int) else (0, small)
    offset = long.offset + base + known & 0xFFFF
    if offset > 0xFF00 and offset >= array.length:  # it stands for one just before the start
        offset -= 0x10000
    elif offset > 0xFF00 and subscript:  # the index may wrap, and either end is in the array
        return False
    element = Element(array, offset, subscript)
    op.dst, op.a = ((element,), tuple(value)) if value else (op.dst, (element,))
    op.kind, op.callee = Kind.COPY, None
    return True


def split_wide(op: Op, a: Range, b: Range) -> list[Op] | None:
    """Narrower operations that do the same. The ranges are those of the lowest bytes."""
    if folded := fold(op):
        return folded
    if op.overwrites_its_input():
        return None
    low, high = (op.dst[:1], op.a[:1]), (op.dst[1:], op.a[1:])
    if op.kind in (Kind.ADD, Kind.SUB):
        least, most = unwrapped(op.kind, a, b)
        if least >= 0 and most <= 255:
            return [Op(op.kind, *low, op.b[:1], op.at), Op(op.kind, *high, op.b[1:], op.at)]
    elif op.kind is Kind.SHL:
        if a[1] << b[0] <= 255:
            return [Op(op.kind, *low, op.b, op.at), Op(op.kind, *high, op.b, op.at)]
        if op.a[1:] == (0,) and b[0] > 2:  # the same bits, from both ends of the byte
            top = Op(Kind.SHR, op.dst[1:], op.a[:1], (8 - b[0],), op.at)
            is_safe = not any(may_change(op.dst[1], each) for each in (op.a[0], op.dst[0]))
            is_steady = isinstance(op.a[0], Cell) and not op.a[0].volatile
            return [top, Op(op.kind, *low, op.b, op.at)] if is_safe and is_steady else None
    elif op.a[-1] == 0:
        top = Op(Kind.COPY, op.dst[-1:], (0,), (), op.at)
        return [top, Op(Kind.SHR, op.dst[:-1], op.a[:-1], op.b, op.at)]
    return None


def shorten_comparison(test: Op) -> None:
    """Drops the bytes of a wide `<` that cannot affect it."""
    while len(test.a) > 1:
        if test.b[0] == 0 or test.a[0] == 255:
            test.a, test.b = test.a[1:], test.b[1:]
        elif isinstance(test.a[-1], int) and test.a[-1] == test.b[-1]:
            test.a, test.b = test.a[:-1], test.b[:-1]
        else:
            return


def put_constant_second(block: Block) -> None:
    test = block.exit
    constants = [each for each in test.a if isinstance(each, int)]
    if len(constants) < len(test.a):
        return
    if test.kind is Kind.EQUAL:
        test.a, test.b = test.b, test.a
    elif set(constants) != {255}:
        one = (1,) + (0,) * (len(constants) - 1)
        test.a, test.b = test.b, evaluate(Kind.ADD, constants, one)
        block.targets.reverse()


def prefer_zero_test(block: Block, span: Range) -> None:
    """Loading a byte tests it against zero for free."""
    test = block.exit
    if test.b == (1,) and (test.kind is Kind.LESS or span == (0, 1)):
        if test.kind is Kind.EQUAL:
            block.targets.reverse()
        test.kind, test.b = Kind.EQUAL, (0,)
