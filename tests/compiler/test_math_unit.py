"""The Math unit is as accurate as it says, and the arithmetic is as quick as by hand."""

import math

from number_cycles import PAIRS, Bench
from support.calculator import Calculator
from support.numbers import operand_pairs, wrapped
from support.roms import Rom


def results(kinds, formulas, pairs):
    calculator = Calculator(kinds, formulas, batch=32, uses="uses Math;")
    for pair, found in calculator.results(pairs):
        yield pair, [wrapped(value, kind) for value, (_, kind) in zip(found, formulas, strict=True)]


def test_sines_are_the_nearest_and_whole_roots_are_rounded_down():
    formulas = [("sin(X)", "shortfixed"), ("cos(X)", "shortfixed"), ("isqrt(Y)", "word")]
    pairs = [(n, y) for n, (_, y) in enumerate(operand_pairs(("byte", "cardinal"), 256))]
    for (angle, square), found in results(("byte", "cardinal"), formulas, pairs):
        turned = [round(256 * each(angle * math.tau / 256)) for each in (math.sin, math.cos)]
        assert found == [*turned, math.isqrt(square)]


def test_angles_roots_and_distances(exhaustive):
    formulas = [("arctan2(Y, X)", "byte"), ("sqrt(X)", "fixed"), ("distance(X, Y)", "fixed")]
    pairs = operand_pairs(("fixed", "fixed"), 20_000 if exhaustive else 96)
    pairs += [(x, x * n // 16) for x in (257, -70_001) for n in range(-16, 16)]
    for (x, y), (angle, root, distance) in results(("fixed", "fixed"), formulas, pairs):
        assert abs((angle - math.atan2(y, x) * 256 / math.tau + 128) % 256 - 128) < 1, (x, y)
        assert root == math.isqrt((x & 0xFF_FFFF) << 8)
        if (exact := math.hypot(x, y)) < 32_000 * 256:
            assert 0.97 * exact - 1 <= distance <= 1.01 * exact + 1, (x, y)


def test_what_is_not_called_is_not_linked():
    text = "program P; {} var B: byte; begin B := max(B, 1); nes.run end."
    assert Rom(text.format("uses Math;"), {}).image == Rom(text.format(""), {}).image


def test_the_compiler_is_within_a_tenth_of_assembly():
    bench = Bench([*PAIRS, *PAIRS.values()])
    for pair in PAIRS.items():
        compiled, by_hand = ([bench.time(each, seed) for seed in range(12)] for each in pair)
        assert [held for _, held in compiled] == [held for _, held in by_hand], pair
        assert sum(cycles for cycles, _ in compiled) <= 1.1 * sum(c for c, _ in by_hand), pair
