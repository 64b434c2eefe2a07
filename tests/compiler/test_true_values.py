"""`div`, `mod`, `shr`, `abs`, `min` and `max` where signed and unsigned values meet."""

from itertools import product

import pytest
from support.calculator import Calculator
from support.roms import diagnostics, program, run

BYTES = [0, 1, 2, 3, 5, 100, 127, 128, 181, 182, 200, 254, 255]
WORDS = [0, 1, 100, 32767, 32768, 65533, 65535]
SMALLINTS = [-32768, -256, -3, -1, 0, 1, 100, 32767]


def div(a, b):
    return int(a / b)


# Each is stored in a smallint.
OF_BYTES = {
    "-X div 2": lambda x, y: div(-x, 2),
    "(X - Y) div 2": lambda x, y: div(x - y, 2),
    "(X - Y) mod 7": lambda x, y: x - y - 7 * div(x - y, 7),
    "(X - Y) shr 1": lambda x, y: x - y >> 1,
    "abs(X - Y)": lambda x, y: abs(x - y),
    "min(X - Y, 5)": lambda x, y: min(x - y, 5),
    "max(X - Y, 0)": lambda x, y: max(x - y, 0),
    "((X - Y) * 3 + 1) div 4": lambda x, y: div((x - y) * 3 + 1, 4),
    "((X - Y) div 2) div 2": lambda x, y: div(div(x - y, 2), 2),
    "(X - 300) div 3": lambda x, y: div(x - 300, 3),
    "1000 div (2 * X - 2 * Y + 1)": lambda x, y: div(1000, 2 * x - 2 * y + 1),
    "((X - Y) and 15) div 2": lambda x, y: (x - y & 15) // 2,
    "word(9) + (X - Y) div 2": lambda x, y: 9 + div(x - y, 2),
    "X * Y div 2": lambda x, y: x * y // 2,
    # These are too large for a smallint, and may be negative too.
    "(X * Y - 7) div 2": lambda x, y: div(x * y - 7, 2),
    "(X * Y - 7) mod 10": lambda x, y: x * y - 7 - 10 * div(x * y - 7, 10),
    "(X * Y - 7) shr 3": lambda x, y: x * y - 7 >> 3,
    "(7 - X * Y) div 3": lambda x, y: div(7 - x * y, 3),
    "abs(X * Y - 7) div 2": lambda x, y: abs(x * y - 7) // 2,
    "min(X * Y - 7, 9)": lambda x, y: min(x * y - 7, 9),
    "X * Y div (2 * X - 2 * Y + 1)": lambda x, y: div(x * y, 2 * x - 2 * y + 1),
}
OF_A_WORD_AND_A_SMALLINT = {
    "max(X, Y)": max,
    "max(Y, X)": max,
    "min(X, Y)": min,
    "min(Y, X)": min,
    "min(X, Y) div 2": lambda x, y: div(min(x, y), 2),
    "max(X, Y) div 2": lambda x, y: max(x, y) // 2,
    "ord(min(X, Y) < 0)": lambda x, y: min(x, y) < 0,
    "max(word(3) - X, lo(X) - 99)": lambda x, y: max(3 - x & 0xFFFF, (x & 255) - 99 & 0xFFFF),
    "max(X, -3)": lambda x, y: x,
    "min(Y, 40000)": lambda x, y: y,
    "max(min(X, Y), -2)": lambda x, y: max(min(x, y), -2),
}


@pytest.mark.parametrize("goal", ["speed", "none"])
@pytest.mark.parametrize(
    ("kinds", "values", "formulas"),
    [
        (("byte", "byte"), (BYTES, BYTES), dict(list(OF_BYTES.items())[:11])),
        (("byte", "byte"), (BYTES, BYTES), dict(list(OF_BYTES.items())[11:])),
        (("word", "smallint"), (WORDS, SMALLINTS), OF_A_WORD_AND_A_SMALLINT),
    ],
)
def test_the_result_is_that_of_whole_numbers(kinds, values, formulas, goal):
    calculator = Calculator(kinds, [(text, "smallint") for text in formulas], optimize=goal)
    for pair, found in calculator.results(list(product(*values))):
        expected = {text: work(*pair) & 0xFFFF for text, work in formulas.items()}
        assert dict(zip(formulas, found, strict=True)) == expected, pair


def test_subranges_are_widened_as_bytes_are():
    declarations = "var P, Q: 0..9; Far, Near: 0..999; S: shortint; I: smallint;"
    machine = run(
        declarations,
        "P := 3; Q := 5; Near := 3; Far := 900",
        "nes.wait_frame; S := (P - Q) div 2; I := (Near - Far) div 3",
    )
    assert (machine["S"] - 256, machine["I"] - 65536) == (-1, -299)


def test_with_nothing_signed_a_difference_still_wraps():
    statements = "B := 3; C := 5; W := (B - C) div 2; B := (B - C) div 2"
    machine = run("var B, C: byte; W: word;", statements)
    assert (machine["W"], machine["B"]) == (32767, 127)


@pytest.mark.parametrize(("kind", "codes"), [("smallint", []), ("byte", ["W1008"])])
def test_abs_is_only_doubted_where_it_does_nothing(kind, codes):
    source = program(f"var B, C: byte; R: {kind};", "B := 1; C := 2; R := abs(B - C)")
    assert [each.code for each in diagnostics(source, {})] == codes
