"""Fixed point against exact fractions. `--exhaustive` tries more types and operands."""

import math
import operator
from fractions import Fraction
from itertools import product

import pytest
from support.numbers import BOUNDS, check, operand_pairs, wrapped
from support.random_programs.shapes import FIXED
from support.roms import Rom, errors, program

QUICK = [("fixed", "shortfixed", "speed"), ("longint", "fixed", "size")]
TESTS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt}
HALF = Fraction(1, 2)


def exactly(kinds, cases):
    """Each case's function is given true values, and its result is rounded down."""

    def counting(into, exact):
        def counts(*pair):
            value = exact(
                *(Fraction(n, 256 if k in FIXED else 1) for n, k in zip(pair, kinds, strict=True))
            )
            return None if value is None else math.floor(value * (256 if into in FIXED else 1))

        return counts

    return [(text, into, counting(into, exact)) for text, into, exact in cases]


def quotient(a, b):
    return Fraction(math.trunc(a / b * 256), 256) if b else None


def test_two_variables(exhaustive):
    flags = " + ".join(f"ord(X {symbol} Y) shl {bit}" for bit, symbol in enumerate(TESTS))
    cases = [
        ("X / Y", "fixed", quotient),
        ("X + Y", "fixed", operator.add),
        ("X - Y", "fixed", operator.sub),
        ("X * Y", "fixed", operator.mul),
        ("X * Y", "shortfixed", operator.mul),
        ("min(X, Y)", "fixed", min),
        ("max(X, Y)", "fixed", max),
        (flags, "byte", lambda a, b: sum(t(a, b) << n for n, t in enumerate(TESTS.values()))),
    ]
    for *kinds, goal in product(BOUNDS, BOUNDS, ("speed", "size")) if exhaustive else QUICK:
        own = cases if FIXED.keys() & kinds else cases[:1]
        check(
            kinds,
            exactly(kinds, own),
            operand_pairs(kinds, 480 if exhaustive else 72),
            optimize=goal,
        )


@pytest.mark.parametrize("kind", FIXED)
def test_one_variable(kind, exhaustive):
    cases = [
        ("trunc(X)", "longint", lambda x, _: math.trunc(x)),
        ("floor(X)", "longint", lambda x, _: math.floor(x)),
        ("round(X)", "longint", lambda x, _: wrapped(math.floor(x + HALF), "smallint")),
        ("frac(X)", "fixed", lambda x, _: x - math.trunc(x)),
        ("abs(X)", "fixed", lambda x, _: abs(x)),
        ("-X", "fixed", lambda x, _: -x),
        ("sqr(X)", "fixed", lambda x, _: x * x),
        ("sign(X)", "shortint", lambda x, _: (x > 0) - (x < 0)),
        ("ensurerange(X, -1.5, 100)", "fixed", lambda x, _: min(max(x, -3 * HALF), 100)),
        ("X * 0.1", "fixed", lambda x, _: x * Fraction(26, 256)),
        ("X * -3", "fixed", lambda x, _: x * -3),
        ("X / 4", "fixed", lambda x, _: quotient(x, 4)),
        ("X / 10", "fixed", lambda x, _: quotient(x, 10)),
        ("X / -0.75", "fixed", lambda x, _: quotient(x, Fraction(-3, 4))),
        ("1 / X", "fixed", lambda x, _: quotient(1, x)),
    ]
    kinds = kind, "byte"
    check(kinds, exactly(kinds, cases), operand_pairs(kinds, 2400 if exhaustive else 48))


COUNTS = {  # of 256ths
    "X := 0.1 + 0.1 + 0.1": 77,
    "X := Third * 3": 256,
    "X := Rounded * 3": 255,
    "X := 1 / 512": 1,
    "X := -1 / 512": -1,
    "X := 100000.5 - 100000": 128,
    "X := high(fixed)": 2**23 - 1,
    "X := low(shortfixed)": -(2**15),
    "X := round(-2.5) * 100 + trunc(-2.5) * 10 + floor(-2.5)": -223 * 256,
    "X := ord(0.1 + 0.2 = 0.3)": 256,
    "X := Speeds[1]; inc(X); dec(X, 0.25); inc(X, Speeds[0])": -64 + 256 - 64 + 384,
    "X := 130.5; X := shortfixed(X)": -251 * 128,
    "X := 2; X += 1.5; X *= 3; X /= 4": 672,
    "B := 3; X := (B - 4) / 2": -128,
    "X := 5; X := delay(X, 1) + Half(3)": 384,
}


def test_constants_and_statements():
    declared = f"""const Third = 1 / 3; Rounded: fixed = 1 / 3;
        Speeds: array[0..1] of shortfixed = (1.5, -0.25);
        var X: fixed; B: byte; R: array[1..{len(COUNTS)}] of fixed;
        function Half(N: fixed): shortfixed; begin Half := N / 2 end;"""
    body = "; ".join(f"{text}; R[{n}] := X" for n, text in enumerate(COUNTS, 1))
    data = Rom(program(declared, body), {}, optimize="none").boot_quickly().run_until().bytes("R")
    found = [
        int.from_bytes(data[n :: len(COUNTS)], "little", signed=True) for n in range(len(COUNTS))
    ]
    assert dict(zip(COUNTS, found, strict=True)) == COUNTS


MISUSES = {
    "B := X": "`trunc`",
    "B := byte(X)": "`trunc`",
    "inc(B, 0.5)": "`trunc`",
    "case X of 1: end": "`trunc`",
    "for X := 1 to 2 do": "is no ordinal",
    "X := X div 2": "divide with `/`",
    "X := X and 1": "takes integers",
    "X := X / 0.0": "divides by zero",
    "X := X / 0.001": "once it is rounded",
    "X := 32768": "-32768 to 32767.996",
    "X := shortfixed(127.999)": "128.0 is not a shortfixed",
    "X := X * 40000.5": "is not a fixed",
    "X := 1.5e3": "digits alone",
    "X := sqr(sqr(sqr(sqr(sqr(sqr(sqr(sqr(1.1))))))))": "to be exact",
    "X := sin(B)": "uses Math",
}


@pytest.mark.parametrize("statement", MISUSES)
def test_misuse(statement):
    (error,) = errors(program("var X: fixed; B: byte;", statement), {})
    assert MISUSES[statement] in f"{error.message} {error.hint}"
