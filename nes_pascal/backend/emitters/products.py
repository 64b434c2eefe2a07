"""Multiplication and division: by a constant, shifts and sums; else a call of the runtime."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from nes_pascal.backend.emitters import reciprocals
from nes_pascal.backend.emitters.site import Site
from nes_pascal.ir.assembly import Assembly, Instruction, Slot
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Bytes, Cell, Op, Routine, may_change
from nes_pascal.ir.operations import PRODUCTS, Kind, constant_value, to_bytes

# The most that is written out in place, for size and for speed.
MAX_TERMS_OF_A_WORD = 2, 4
MAX_DIVISION_STEPS = 2, 5
MAX_REMAINDER_STEPS = 2, 7  # these are half as long
MAX_DIVIDEND = 6  # bytes
# The fewest bytes that a reciprocal stands in for: a step of long division, a call and its routine.
STEP_BYTES, CALL_BYTES, ROUTINE_BYTES = 10, 11, 49
REMAINDER_BYTES = 18  # at most; long division gives it for nothing


class Plan(NamedTuple):
    """What the rest of the program allows. A reciprocal or a table must not make it longer."""

    has_squares: bool = False  # a wide product has brought in the runtime's tables
    may_replace_calls: bool = False  # those that divide a byte by a constant


class Trial(NamedTuple):
    """What a routine's products would call, if each were made the plain way."""

    has_squares: bool
    needs_division: bool  # so that the runtime's routine stays
    growth: int  # in bytes, if reciprocals took the place of its calls


def try_products(routine: Routine, new_site: Callable[[], Site]) -> Trial:
    calls: list[tuple[str, Op]] = []
    products = [op for op in routine.ops() if op.kind in PRODUCTS]
    for op in products:
        Products(site := new_site(), Plan()).expand(op)
        calls += [(e.callee.name, op) for block in site.blocks for e in block.ops if e.callee]
    has_squares = any(name.startswith("nes_quickly") for name, _ in calls)
    growth, remainders = 0, {(op.a, op.b) for op in products if op.kind is Kind.MOD}
    for name, op in calls:
        if name == "nes_divide_bytes" and op.kind is Kind.DIV and constant_value(op.b):
            steps = reciprocals.for_a_byte(constant_value(op.b) or 1, 255)
            growth += reciprocals.size_of(steps) - CALL_BYTES
            growth += REMAINDER_BYTES * ((op.a, op.b) in remainders)
        elif name.startswith("nes_divide") and not name.endswith("by_ten"):
            return Trial(has_squares, True, growth)
    return Trial(has_squares, False, growth)


def plan_products(trials: list[Trial]) -> Plan:
    is_shorter = sum(each.growth for each in trials) <= ROUTINE_BYTES
    may_replace_calls = is_shorter and not any(each.needs_division for each in trials)
    return Plan(any(each.has_squares for each in trials), may_replace_calls)


class Products:
    """For one block. A division gives both its results, so a `div` beside its `mod` is free."""

    def __init__(self, site: Site, plan: Plan) -> None:
        self.site = site
        self.plan = plan
        self.divided: dict[tuple[Bytes, Bytes, bool], tuple[Bytes, Bytes]] = {}

    def note(self, op: Op) -> None:
        self.divided = {
            (a, b, signed): results
            for (a, b, signed), results in self.divided.items()
            if not (op.callee or any(may_change(place, each) for place in op.dst for each in a + b))
        }

    def expand(self, op: Op) -> None:
        site = self.site
        a, b = site.steady(op.a), site.steady(op.b)
        if op.kind is Kind.MUL:
            site.move(op.dst, _multiply(site, a, b, self.plan))
            return
        key = a, b, op.kind in (Kind.SIGNED_DIV, Kind.SIGNED_MOD)
        if key not in self.divided:
            self.divided[key] = self.divide(op, a, b)
        site.move(op.dst, self.divided[key][op.kind in (Kind.MOD, Kind.SIGNED_MOD)])

    def divide(self, op: Op, a: Bytes, b: Bytes) -> tuple[Bytes, Bytes]:
        site, divisor = self.site, constant_value(b) or 0
        if op.kind in (Kind.SIGNED_DIV, Kind.SIGNED_MOD):
            return _divide_signed(site, a, b)
        is_of_bytes = _significant(a) == _significant(b) == 1
        if site.for_speed and op.kind is Kind.DIV and is_of_bytes and divisor.bit_count() > 1:
            quotient = self.byte_quotient(a, divisor, op.highest if len(a) == 1 else 255)
            if quotient:
                rest = site.compute(Kind.SUB, a[:1], _multiply(site, quotient, b[:1], self.plan))
                return site.extended(quotient, len(a), False), site.extended(rest, len(a), False)
        return _divide(site, a, b, op.kind is Kind.MOD)

    def byte_quotient(self, a: Bytes, divisor: int, highest: int) -> Bytes | None:
        """None if long division is shorter."""
        at, steps = self.site.at, reciprocals.for_a_byte(divisor, highest)
        if (255 // divisor).bit_length() > MAX_DIVISION_STEPS[True]:
            pays = self.plan.may_replace_calls
        else:
            pays = reciprocals.size_of(steps) <= STEP_BYTES * (highest // divisor).bit_length()
        if not (pays and at):
            return None
        dividend, quotient = Slot(0, None), Cell(highest=highest // divisor)
        lines = [
            ("lda", dividend),
            *((each, dividend if each == "adc" else None) for each in steps),
        ]
        code = [Instruction(*line, "", None, at) for line in (*lines, ("sta", Slot(None, 0)))]
        assembly = Assembly(code, pushes=0)
        assembly.removable = True
        self.site.call(assembly, a[:1], (quotient,))
        return (quotient,)


def _call(site: Site, name: str, arguments: Bytes, results: int) -> Bytes:
    routine, cells = site.runtime.routine(name), temporaries(results)
    routine.removable = True
    site.uses_scratch = True
    site.call(routine, arguments, cells)
    return cells


def _call_wide(site: Site, name: str, arguments: Bytes, results: int) -> Bytes:
    site.uses_wide_scratch = True
    return _call(site, name, arguments, results)


def _significant(value: Bytes) -> int:
    """How many bytes it has, without the high ones that are known to be zero."""
    return max((place for place, byte in enumerate(value, 1) if byte != 0), default=1)


def _digits(factor: int, bits: int) -> list[tuple[int, int]]:
    """The fewest signed powers of two that add up to it, as (power, sign), highest first."""
    plain = [(power, 1) for power in range(bits) if factor >> power & 1]
    mixed = []
    for power in range(bits):
        if factor >> power & 1:
            mixed.append((power, sign := -1 if factor >> power & 2 else 1))
            factor -= sign << power
    ways = (digits[::-1] for digits in (plain, mixed))
    return min(ways, key=lambda way: len(way) + (bool(way) and way[0][1] < 0))


def cycles_to_multiply(factor: int, size: int) -> int:
    """Roughly, by shifts and sums."""
    digits = _digits(factor, 8 * size)
    shifts = digits[0][0] % 8 if digits else 0
    return shifts * (2, 7)[size > 1] + (len(digits) - 1) * (8, 20)[size > 1]


def _multiply(site: Site, a: Bytes, b: Bytes, plan: Plan) -> Bytes:
    size = len(a)
    if constant_value(a) is not None:
        a, b = b, a
    if (factor := constant_value(b)) is not None:
        digits = _digits(factor, 8 * size)
        if size == 1 or len(digits) <= MAX_TERMS_OF_A_WORD[site.for_speed]:
            return _shift_and_add(site, a, digits)
    if size > 2:
        return _multiply_wide(site, a, b, plan)
    if size == 1 and not plan.has_squares:
        return _call(site, "nes_multiply_low", (*a, *b), 1)
    if a[1:] == b[1:] and a[1:] in ((), (0,)):
        return _narrow_product(site, "bytes", (a[0], b[0]), plan)[:size]
    return _narrow_product(site, "words", (*b, *a) if a[1] == 0 else (*a, *b), plan)


def _narrow_product(site: Site, factors: str, arguments: Bytes, plan: Plan) -> Bytes:
    prefix = "nes_quickly" if plan.has_squares else "nes"
    return _call(site, f"{prefix}_multiply_{factors}", arguments, 2)


def _multiply_wide(site: Site, a: Bytes, b: Bytes, plan: Plan) -> Bytes:
    size, used = len(a), max(_significant(a), _significant(b))
    if a[0] == 0 or b[0] == 0:  # as when a whole number has become a fixed-point one
        a, b = (a[1:], b[:-1]) if a[0] == 0 else (a[:-1], b[1:])
        return (0, *_multiply(site, a, b, plan))
    if used == 1:
        return site.extended(_narrow_product(site, "bytes", (a[0], b[0]), plan), size, False)
    prefix = "nes_quickly" if site.for_speed else "nes"
    if used == 2:
        return _call_wide(site, f"{prefix}_multiply_to_long", (*a[:2], *b[:2]), 4)[:size]
    a, b = (site.extended(each, 4, True) for each in (a, b))
    return _call_wide(site, f"{prefix}_multiply_longs", (*a, *b), 4)[:size]


def _shift_and_add(site: Site, value: Bytes, digits: list[tuple[int, int]]) -> Bytes:
    zero: Bytes = (0,) * len(value)
    total = zero
    for (power, sign), (lower, _) in pairwise([*digits, (0, 0)]):
        if total is zero and sign > 0:
            total = value
        else:
            total = site.compute(Kind.ADD if sign > 0 else Kind.SUB, total, value)
        total = site.shifted(Kind.SHL, total, power - lower)
    return total


def _divide(site: Site, a: Bytes, b: Bytes, for_remainder: bool) -> tuple[Bytes, Bytes]:
    """The quotient and the remainder, in cells that nothing else writes."""
    size, divisor = len(a), constant_value(b)
    if (used := max(_significant(a), _significant(b))) < size:
        quotient, remainder = _divide(site, a[:used], b[:used], for_remainder)
        return site.extended(quotient, size, False), site.extended(remainder, size, False)
    if divisor and divisor.bit_count() == 1:
        quotient, remainder = temporaries(size), temporaries(size)
        site.bytewise(Kind.AND, remainder, a, to_bytes(divisor - 1, size))
        site.shift(Kind.SHR, quotient, a, divisor.bit_length() - 1)
        return quotient, remainder
    steps = (((1 << 8 * size) - 1) // divisor).bit_length() if divisor else 8 * size
    most = (MAX_REMAINDER_STEPS if for_remainder else MAX_DIVISION_STEPS)[site.for_speed]
    if divisor and steps * size <= most:
        return _subtract_multiples(site, a, divisor, steps)
    if size in (3, 4) and divisor == 10 and site.for_speed:
        results = _call_wide(site, "nes_divide_long_by_ten", site.extended(a, 4, False), 5)
        return results[:size], site.extended(results[4:], size, False)
    if size > 2:
        length = min(max(_significant(a), 3), MAX_DIVIDEND)
        arguments = site.extended(b, 4, False) + a[:length]
        results = _call_wide(site, f"nes_divide_{8 * length}_bits", arguments, len(arguments))
        return site.extended(results[4:], size, False), site.extended(results[:4], size, False)
    if size == 1:
        results = _call(site, "nes_divide_bytes", (*a, *b), 2)
    elif divisor == 10 and site.for_speed:
        results = (*_call(site, "nes_divide_by_ten", a, 3), 0)
    elif b[1] == 0:
        results = (*_call(site, "nes_divide_by_byte", (*a, b[0]), 3), 0)
    else:
        results = _call(site, "nes_divide_words", (*a, *b), 4)
    return results[:size], results[size:]


def _subtract_multiples(site: Site, a: Bytes, divisor: int, steps: int) -> tuple[Bytes, Bytes]:
    quotient, remainder = temporaries(1), temporaries(len(a))
    site.move(quotient, (0,))
    site.move(remainder, a)
    for power in reversed(range(steps)):
        multiple = to_bytes(divisor << power, len(a))
        with site.only_if(Kind.LESS, remainder, multiple, holds=False):
            site.emit(Kind.SUB, remainder, remainder, multiple)
            site.emit(Kind.ADD, quotient, quotient, (1 << power,))
    return site.extended(quotient, len(a), False), remainder


def _divide_signed(site: Site, a: Bytes, b: Bytes) -> tuple[Bytes, Bytes]:
    size, divisor = len(a), constant_value(b)
    if divisor and divisor.bit_count() == 1 and divisor < 1 << 8 * size - 1:
        count, rounded = divisor.bit_length() - 1, temporaries(size)
        site.move(rounded, a)
        with site.only_if(Kind.LESS, rounded[-1], 128, holds=False):
            site.emit(Kind.ADD, rounded, rounded, to_bytes(divisor - 1, size))
        multiple = temporaries(size)
        site.bytewise(Kind.AND, multiple, rounded, to_bytes(-divisor, size))
        return site.shifted(Kind.SAR, rounded, count), site.compute(Kind.SUB, a, multiple)
    if size > 4 or (size > 2 and divisor == 10 and site.for_speed):
        return _divide_magnitudes(site, a, b)
    if size > 2:
        a, b = (site.extended(each, 4, True) for each in (a, b))
        results = _call_wide(site, "nes_divide_signed_longs", (*b, *a), 8)
        return results[4 : 4 + size], results[:size]
    a, b = (site.extended(each, 2, True) for each in (a, b))
    results = _call(site, "nes_divide_signed", (*a, *b), 4)
    return results[:size], results[2 : 2 + size]


def _magnitude(site: Site, value: Bytes) -> Bytes:
    if isinstance(sign := value[-1], int) and sign < 128:
        return value
    site.move(result := temporaries(len(value)), value)
    site.negate_if_negative(result, sign)
    return result


def _divide_magnitudes(site: Site, a: Bytes, b: Bytes) -> tuple[Bytes, Bytes]:
    """For what the runtime has no signed routine for."""
    quotient, remainder = temporaries(len(a)), temporaries(len(a))
    dividend, divisor = _magnitude(site, a), _magnitude(site, b)
    for cells, value in zip(
        (quotient, remainder), _divide(site, dividend, divisor, False), strict=True
    ):
        site.move(cells, value)
    site.negate_if_negative(quotient, site.byte(Kind.XOR, a[-1], b[-1]))
    site.negate_if_negative(remainder, a[-1])
    return quotient, remainder
