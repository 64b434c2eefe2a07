"""`=` and `<>` on whole records and arrays."""

import pytest
from support.snippets import complaint, outcome


@pytest.mark.parametrize("goal", ["speed", "size"])
def test_every_part_counts_but_what_a_string_no_longer_holds(goal):
    declared = """type Entry = record Names: array[0..1] of string[4]; Score: word end;
    var E: array[0..1] of Entry; A, B: array[0..1, 0..149] of byte; R: nes_rect; I: byte;
    Code: array[1..2] of char;
    function Moved: nes_rect; begin result := R; R.Height += 1 end;"""
    body = """E[0].Names[1] := 'abcd'; E[0].Names[1] := 'ab'; E[1].Names[1] := 'ab';
    Log(ord(E[I] = E[1])); E[1].Names[1][2] := 'x'; Log(ord(E[0] = E[1]));
    E[1] := E[0]; E[1].Score := 256; Log(ord(E[0] <> E[1]));
    Log(ord(A = B)); B[1, 149] := 3; Log(ord(A = B)); Log(ord(A[0] = B[0]));
    repeat A[1, 149] += 1; I += 1 until A = B; Log(I);
    Log(ord(Moved = R)); Log(ord(R = Moved)); Code := 'ok'; Log(ord('ok' = Code))"""
    assert outcome(declared, body, optimize=goal) == [1, 0, 1, 1, 0, 1, 3, 1, 0, 1]


@pytest.mark.parametrize(
    ("test", "message"),
    [("R < R", "no order"), ("R = A", "E4004"), ("1 = A", "E4004"), ("S = A", "E4013")],
)
def test_misuse(test, message):
    declared = "var R: nes_rect; A: array[0..3] of byte; S: string[3];"
    assert message in complaint(declared, f"Done := {test}")
