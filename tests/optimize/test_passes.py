"""Each pass, before and after."""

import pytest

from nes_pascal.ir import text
from nes_pascal.ir.verifier import MalformedIR, verify
from nes_pascal.optimize.pipeline import finish, tidy
from nes_pascal.optimize.tuning import Goal

CASES = {
    "constants fold": ("b0: t0 = 200 + 100; X = t0 + 1; return", "b0: X = 45; return"),
    "a dead store goes": ("b0: X = Y; X = Z; return", "b0: X = Z; return"),
    "a value is reused": ("b0: X = A + B; Y = B + A; return", "b0: X = A + B; Y = X; return"),
    "a volatile stays": ("b0: t0 = Volatile; Volatile = 1; Volatile = 1; return",) * 2,
    "a store may alias": ("b0: Row[I] = 1; Row[J] = 2; X = Row[I]; return",) * 2,
    "a load is forwarded": ("b0: Row[I] = 1; X = Row[I]; return", "b0: Row[I] = 1; X = 1; return"),
    "a subscript that cannot wrap is folded": (
        "b0: t0 = I - 1; X = Row[t0]; return",
        "b0: X = Row[I-1]; return",
    ),
    "one that can is not": ("b0: t0 = I + 1; X = Row[t0]; return",) * 2,
    "neighbours share a subscript": (
        "b0: t0 = I and 3; t1 = t0 shl 2; t2 = t0 + 1; t3 = t2 shl 2; X = Row[t1] + Row[t3];"
        " return",
        "b0: t0 = I and 3; t1 = t0 shl 2; X = Row[t1] + Row[t1+4]; return",
    ),
    "a term that is read elsewhere keeps its constant": (
        "b0: t0 = I + 1; t1 = t0 shl 2; X = Row[t1] + t0; return",
    )
    * 2,
    "a wide value is reused": (
        "b0: X:Y = A:B + C:D; V:W = A:B + C:D; return",
        "b0: X:Y = A:B + C:D; V = X; W = Y; return",
    ),
    "but not once half of it has gone": (
        "b0: X:Y = A:B + C:D; Y = Row[Y]; V:W = A:B + C:D; return",
    )
    * 2,
    "a range settles a test": (
        "b0: if X < 5 b1 b3\nb1: if X < 9 b2 b3\nb2: Y = 1; jump b3\nb3: return",
        "b0: if X < 5 b1 b2\nb1: Y = 1; jump b2\nb2: return",
    ),
    "a boolean becomes a branch": (
        "b0: if X < Y b1 b2\nb1: t0 = 1; jump b3\nb2: t0 = 0; jump b3\n"
        "b3: if t0 = 0 b5 b4\nb4: Z = 1; jump b5\nb5: return",
        "b0: if X < Y b1 b2\nb1: Z = 1; jump b2\nb2: return",
    ),
    "a short count down tests the sign": (
        "b0: .i = 9; jump b1\nb1: Row[.i] = 0; .i = .i - 1; if .i = 255 b2 b1\nb2: return",
        "b0: .i = 9; jump b1\nb1: Row[.i] = 0; .i = .i - 1; if .i < 128 b1 b2\nb2: return",
    ),
    "an invariant leaves its loop": (
        "b0: jump b1\nb1: t0 = A xor B; Row[I] = Row[I] + t0; I = I + 1;"
        " if I = 9 b2 b1\nb2: return",
        "b0: t0 = A xor B; jump b1\nb1: Row[I] = Row[I] + t0; I = I + 1;"
        " if I = 9 b2 b1\nb2: return",
    ),
    "what the loop changes stays in it": (
        "b0: jump b1\nb1: t0 = A xor I; Row[t0] = 1; I = I + 1; if I = 9 b2 b1\nb2: return",
    )
    * 2,
    "a test of the top bit is a test of the sign": (
        "b0: t0 = X and 128; if t0 = 0 b1 b2\nb1: Y = 1; jump b2\nb2: return",
        "b0: if X < 128 b1 b2\nb1: Y = 1; jump b2\nb2: return",
    ),
    "an unused high byte goes": ("b0: X:t0 = A:B + C:D; return", "b0: X = A + C; return"),
}


@pytest.mark.parametrize("name", CASES)
def test_before_and_after(name):
    before, after = CASES[name]
    program = text.read(before)
    tidy([program.entry], program, Goal.SPEED, lambda _, routine: verify(routine))
    assert text.show(program.entry) == after


def test_a_dead_shift_is_not_revived_to_give_a_test_its_bit():
    """Nothing keeps the operands of a dead operation, so `.hi` might no longer be set."""
    program = text.read(
        "b0: .hi = B; .lo = A; t0 = .lo and 1; if t0 = 0 b1 b2\n"
        "b1: .lo:.hi = .lo:.hi shr 1; X = 1; jump b3\n"
        "b2: .lo:.hi = .lo:.hi shr 1; X = 2; jump b3\nb3: return"
    )
    finish(program.entry, program, Goal.SPEED, None)
    assert "shr" not in text.show(program.entry)


def test_the_verifier_refuses_a_loop_with_two_entries():
    program = text.read("b0: if X = 0 b1 b2\nb1: X = 1; jump b2\nb2: jump b1")
    with pytest.raises(MalformedIR, match="in the middle"):
        verify(program.entry)
