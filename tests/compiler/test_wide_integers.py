"""32-bit arithmetic against Python's integers. `--exhaustive` tries more types and operands."""

import operator
from itertools import product

import pytest
from support.numbers import check, operand_pairs
from support.random_programs.shapes import RANGES
from support.roms import Rom, errors, program, run

WIDE = ("cardinal", "longint")
QUICK = [
    ("longint", "longint", "speed"),
    ("cardinal", "cardinal", "size"),
    ("word", "word", "speed"),
]
TESTS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt}


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1) if b else None


def remainder(a, b):
    return a - b * quotient(a, b) if b else None


def test_two_variables(exhaustive):
    for *kinds, goal in product(RANGES, RANGES, ("speed", "size")) if exhaustive else QUICK:
        mask = 0xFFFF_FFFF if "cardinal" in kinds else -1
        flags = " + ".join(f"ord(X {symbol} Y) shl {bit}" for bit, symbol in enumerate(TESTS))
        cases = [
            ("X + Y", "longint", operator.add),
            ("X - Y", "longint", operator.sub),
            ("X * Y", "longint", operator.mul),
            ("X div Y", "longint", lambda a, b, mask=mask: quotient(a & mask, b & mask)),
            ("X mod Y", "longint", lambda a, b, mask=mask: remainder(a & mask, b & mask)),
            ("X shl byte(Y and 63)", "longint", lambda a, b: a << (b & 63)),
            ("X shr byte(Y and 63)", "longint", lambda a, b: a >> (b & 63)),
            ("min(X, Y)", "longint", min),
            ("max(X, Y)", "longint", max),
            ("sqr(X)", "longint", lambda a, _: a * a),
            ("sign(X)", "shortint", lambda a, _: (a > 0) - (a < 0)),
            (flags, "byte", lambda a, b: sum(t(a, b) << n for n, t in enumerate(TESTS.values()))),
        ]
        check(kinds, cases, operand_pairs(kinds, 480 if exhaustive else 72), optimize=goal)


@pytest.mark.parametrize("kind", WIDE)
def test_constants(kind, exhaustive):
    exact = {"*": operator.mul, "div": quotient, "mod": remainder}
    exact |= {"shl": operator.lshift, "shr": operator.rshift}
    factors = [3, 7, 10, 256, 1000, 65536, 100_000, 2**30, 2**31 - 1] if exhaustive else [10, 4096]
    steps = [*product(("*", "div", "mod"), factors)]
    steps += product(("shl", "shr"), range(34) if exhaustive else (3, 7, 17))
    cases = [(f"X {s} {n}", kind, lambda a, _, s=s, n=n: exact[s](a, n)) for s, n in steps]
    for first in range(0, len(cases), 12):
        pairs = operand_pairs((kind, "byte"), 960 if exhaustive else 60)
        check((kind, "byte"), cases[first : first + 12], pairs)


WIDTHS = {
    "L := W * W": 60_000**2 - 2**32,
    "L := word(W * W)": 60_000**2 % 65536,
    "L := W div S": -20_000,
    "L := (V - W) div 2": -29_999,
    "L := ord(W + W > 60000)": 0,
    "L := ord(W + W > 100000)": 1,
    "L := ord(longint(W) + W > 60000)": 1,
    "L := ord(W + word(1000) * 1000 div 1000 * 10 > W)": 0,
    "L := hi($12345678)": 0x56,
    "L := $12345678; L := hi(L)": 0x1234,
    "L := -1; L := L and not $80000000": 2**31 - 1,
    "Odd := -1; L := Odd div 1 + ord(Odd + 1 < W)": 0,
    "L := 65535; inc(L); inc(L, 100000); dec(L, S)": 165_539,
    "L := 0; for Score := 65534 to 65537 do inc(L, Score)": 262_142,
    "L := -70000; case L of 70000: L := 1; -80000..-65536: L := 2 else L := 3 end": 2,
    "L := 2; Row[L] := 70000; L := Row[L * 100000 div 100000] + delay(L, 1)": 70_000,
    "L := sizeof(Score) * 10 + sizeof(cardinal)": 34,
}


def test_widths_and_statements():
    declared = f"""var L: longint; W, V: word; S: shortint; Score: 0..999999; Odd: -1..40000;
        Row: array[0..3] of longword; R: array[1..{len(WIDTHS)}] of longint;"""
    body = "; ".join(f"{text}; R[{n}] := L" for n, text in enumerate(WIDTHS, 1))
    rom = Rom(program(declared, f"W := 60000; V := 2; S := -3; {body}"), {}, optimize="none")
    data, count = rom.boot_quickly().run_until().bytes("R"), len(WIDTHS)
    found = [int.from_bytes(data[n::count], "little", signed=True) for n in range(count)]
    assert dict(zip(WIDTHS, found, strict=True)) == WIDTHS


@pytest.mark.parametrize(
    "step", ["inc(Score, 2)", "Score := Score * 100", "Row[Score - 934462] := 1"]
)
def test_a_check_sees_every_byte(step):
    declared = "var Score: 0..999999; Row: array[0..3] of byte; Passed: boolean;"
    text = program(declared, f"Score := 999997; inc(Score); Passed := true; {step}")
    machine = Rom(text, {}, checks=True).boot_quickly().run(8)
    assert (machine["Passed"], machine["Done"]) == (1, 0)


@pytest.mark.parametrize(
    ("declared", "body", "message"),
    [
        ("var L: longint;", "L := 2147483648", "is not a longint value"),
        ("var L: longint;", "L := L + 4294967296", "does not fit 32 bits"),
        ("var L: -1..4294967295;", "", "do not fit 32 bits"),
        ("var A: array[70000..70001] of byte;", "", "must fit 16 bits"),
    ],
)
def test_misuse(declared, body, message):
    (error,) = errors(program(declared, body), {})
    assert message in error.message


def test_the_new_names_are_not_reserved():
    declared = "type Fixed = byte; var Floor, Round, Sign: Fixed; Longint: word;"
    assert (
        run(declared, "Floor := 2; Round := 3; Sign := 4; Longint := Floor * Round * Sign")[
            "Longint"
        ]
        == 24
    )
