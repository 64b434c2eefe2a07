"""Multiplication, division, shifts and comparisons, against Python's integers.

Operands are the awkward values and some random ones. With `--exhaustive`, a byte takes all 256.
"""

import operator
import random
from itertools import product

import pytest
from support.calculator import Calculator
from support.random_programs.shapes import NARROW, RANGES, size
from support.roms import Rom

TESTS = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
EDGES = [0, 1, 2, 3, 9, 10, 11, 15, 16, 17, 127, 128, 129, 255, 256, 257, 2559, 2560, 32767]


def as_type(value, kind):
    low, high = RANGES[kind]
    return (value - low) % (high - low + 1) + low


def expected(symbol, a, b, kinds, into):
    """None where the result is unspecified."""
    if symbol == "shl":
        return as_type(a << min(b & 0xFFFF, 16), into)
    if symbol == "shr":
        return as_type(a >> min(b & 0xFFFF, 16), into)
    if symbol == "*":
        return as_type(a * b, into)
    if "word" in kinds:
        a, b = a & 0xFFFF, b & 0xFFFF
    if not b:
        return None
    quotient = int(a / b)
    return as_type(quotient if symbol == "div" else a - b * quotient, into)


@pytest.fixture
def operands(request):
    def operands(kind, choose):
        if size(kind) == 1 and request.config.getoption("--exhaustive"):
            return sorted(as_type(value, kind) for value in range(256))
        values = [*EDGES, *(-each for each in EDGES), 32768, *choose.sample(range(65536), 12)]
        values += [choose.getrandbits(n) for n in range(5, 17)]
        return sorted({as_type(value, kind) for value in values})

    return operands


@pytest.mark.parametrize("kinds", list(product(NARROW, repeat=2)), ids="-".join)
def test_every_pair(kinds, operands):
    cases = list(product(["*", "div", "mod", "shl", "shr"], ["byte", "word"]))
    flags = " + ".join(f"ord(X {symbol} Y) shl {bit}" for bit, symbol in enumerate(TESTS))
    formulas = [(f"X {symbol} Y", into) for symbol, into in cases] + [(flags, "byte")]
    choose = random.Random(1)
    pairs = list(product(*(operands(kind, choose) for kind in kinds)))
    for (a, b), (*values, compared) in Calculator(kinds, formulas).results(pairs):
        assert compared == sum(test(a, b) << bit for bit, test in enumerate(TESTS.values())), (a, b)
        for (symbol, into), value in zip(cases, values, strict=True):
            assert expected(symbol, a, b, kinds, into) in (None, value), (a, symbol, b, into)


@pytest.mark.parametrize("kind", ["byte", "word"])
def test_shifts_of_constants(kind, operands):
    formulas = [("1 shl Y", "byte"), ("$81 shl Y", "byte"), ("$C0 shr Y", "byte")]
    pairs = [(0, count) for count in operands(kind, random.Random(3))]
    for (_, count), values in Calculator(("byte", kind), formulas).results(pairs):
        assert values == [1 << count & 255, 0x81 << count & 255, 0xC0 >> count]


@pytest.mark.parametrize("goal", ["speed", "size"])
@pytest.mark.parametrize("kind", NARROW)
def test_by_constants(kind, goal, operands):
    choose = random.Random(2)
    constants = [each for each in operands(kind, choose) if each][:: 1 if goal == "speed" else 3]
    for start in range(0, len(constants), 32):
        group = constants[start : start + 32]
        arms = (
            f"{n}: case Which of 0: F := X * ({c}); 1: F := X div ({c}); else F := X mod ({c}) end;"
            for n, c in enumerate(group)
        )
        values = operands(kind, choose)
        source = f"""program P; var Done: boolean; Row: byte;
            const Xs: array[1..{len(values)}] of {kind} = ({", ".join(map(str, values))});
            var Found: array[0..2, 1..{len(values)}] of {kind};
            function F(X: {kind}; Which: byte): {kind};
            begin case Row of {"".join(arms)} else F := 0 end end;
            procedure Work; var I: word; W: byte;
            begin if Done then exit; for W := 0 to 2 do for I := 1 to {len(values)} do
                Found[W, I] := F(Xs[I], W); Done := true end;
            begin nes.on_update(Work); nes.run end."""
        machine = Rom(source, {}, optimize=goal).boot_quickly().run_until()
        for row, constant in enumerate(group):
            machine["Row"], machine["Done"] = row, 0
            data, count = machine.run_until().bytes("Found"), 3 * len(values)
            found = [as_type(int.from_bytes(data[n::count], "little"), kind) for n in range(count)]
            cases = product(["*", "div", "mod"], values)
            assert found == [expected(symbol, x, constant, [kind], kind) for symbol, x in cases]
