"""Division by constants, and the products that share the tables of squares."""

import random

from support.calculator import Calculator
from support.roms import Rom, program
from support.snippets import outcome

WIDE_PRODUCT = ("longword(X) * Y", "longword")


def test_every_byte_by_constants():
    divisors = [3, 5, 6, 7, 9, 10, 11, 12, 13, 20, 23, 24, 30, 37, 50, 60, 63, 100]
    formulas = [(f"X {symbol} {d}", "byte") for d in divisors for symbol in ("div", "mod")]
    formulas += [("(X and 63) div 10", "byte"), ("X mod 100 div 10", "byte"), WIDE_PRODUCT]
    calculator = Calculator(("byte", "word"), formulas, batch=16)
    for (x, _), found in calculator.results([(x, 1) for x in range(256)]):
        parts = [part for d in divisors for part in divmod(x, d)]
        assert found == [*parts, (x & 63) // 10, x % 100 // 10, x]


def test_words_beside_a_wide_product():
    choose = random.Random(1)
    formulas = [("X * Y", "word"), ("lo(X) * lo(Y)", "word"), WIDE_PRODUCT]
    values = [0, 1, 255, 256, 999, 1000, 32767, 32768, 65534, 65535]
    pairs = [(x, y) for x in values for y in values]
    pairs += [(choose.getrandbits(16), choose.getrandbits(16)) for _ in range(200)]
    for (x, y), found in Calculator(("word", "word"), formulas, batch=16).results(pairs):
        assert found == [x * y & 0xFFFF, (x & 255) * (y & 255), x * y]


def test_a_range_that_holds_on_one_way_does_not_leave_a_loop():
    declared = """procedure P(X: byte); var I: byte;
    begin for I := 1 to 2 do if X < 100 then Log(X div 10 + I) else Log(X div 10) end;"""
    assert outcome(declared, "P(Count + 249); P(Count + 97)") == [24, 24, 10, 11]


def test_a_reciprocal_replaces_a_call_only_if_the_routine_goes_too():
    def features(body):
        return Rom(program("var A, B: byte;", "", f"nes.wait_frame; {body}"), {}).features

    assert "divide_bytes" not in features("A := B div 3")
    assert "divide_bytes" in features("A := B div 3; B := 100 div A")
