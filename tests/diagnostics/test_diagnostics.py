"""Advice for habits from other Pascals. test_explanations.py has a program for each code."""

import pytest
from support.roms import diagnostics

from nes_pascal.diagnostics import render

PRELUDE = """program P;
type Hue = (Red, Blue); const K: byte = 1;
var B: byte; W: word; T: boolean; H: Hue; C: nes_color; S: sprite; M: metasprite; R: nes_rect;
    Row: array[1..4] of byte;
procedure Step; begin end; procedure Take(var N: byte); begin N := 1 end;
function One: byte; begin One := 1 end;
"""
MENTIONS = "B := 0; W := 0; T := true; H := Red; C := 0; S := S; M := M; R.X := 0; Row[1] := 0;"


def check(case):
    """Declarations, then `|`, then the main block."""
    declarations, _, body = case.partition("|")
    return diagnostics(f"{PRELUDE}{declarations}\nbegin {MENTIONS}\n{body}; nes.run\nend.", {})


@pytest.mark.parametrize(
    ("case", "advice"),
    [
        ("var Q: ^byte;|", "no pointers"),
        ("| B := B \N{EN DASH} 1", "type a plain `-`"),
        ("| Take(@B)", "no pointers"),
        ("var Q: real;|", "`fixed` or `shortfixed`"),
        ("| B := 1.5", "`trunc`"),
        ("| B := B / 2", "integers divide with `div`"),
        ("var Q: int64;|", "at most 32 bits"),
        ("| writeln('Hello', B)", "no console"),
        ("type Q = class N: byte; end;|", "no objects"),
        ("label Again;|", "no `goto`"),
        ("procedure Q; procedure Z; begin end;|", "has it no body?"),
        ("procedure Q; begin Z end; procedure Z; begin Q end;|", "Q -> Z -> Q"),
        ("| T := B and 3 = 0", "write `(B and 3) = 0`"),
        ("| B := B and 15 + 1", "write `(B and 15) + 1` or `B and (15 + 1)`"),
        ("| B := B + 1 and W", "write `B + (1 and W)` or `(B + 1) and W`"),
        ("| B := B or W - 1", "`(B or W) - 1`"),
        ("| B := Roww[1]", "did you mean `Row`?"),
    ],
)
def test_advice(case, advice):
    found = check(case)
    assert len(found) == 1 and advice in render(found), render(found)
