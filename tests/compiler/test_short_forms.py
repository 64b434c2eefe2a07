"""`+=` and its kin, and `for ... in`."""

import pytest
from support.roms import Rom, program
from support.snippets import complaint, outcome


@pytest.mark.parametrize("checks", [False, True])
def test_an_update_evaluates_its_target_once_and_first(checks):
    declared = """var A: array[0..299] of word; G, Case: byte;
    function Next: byte; begin G += 1; Next := G end;"""
    body = """A[Next] += 300; A[G] *= Next + 1; A[Next + 280] -= 1; Case -= 2 - 1; G += Next;
    Log(A[1]); Log(A[283]); Log(Case); Log(G)"""
    assert outcome(declared, body, checks=checks) == [900, 65535, 255, 8]


def test_an_update_is_checked():
    rom = Rom(program("var D: 0..9;", "D := 9; D += 1"), {}, checks=True)
    assert rom.boot_quickly().run(20)["nes_check_kind"] == 2


@pytest.mark.parametrize("checks", [False, True])
def test_what_a_loop_goes_through(checks):
    declared = """type Hue = (Red, Green, Blue); Row = array[1..2] of byte; Few = 3..4;
    const Grid: array[Hue] of Row = ((1, 2), (3, 4), (5, 6));
    Names: array[0..1] of string = ('ab', '');
    var H: Hue; B: byte; V: smallint; R: Row; S: string[4]; C: char;
    procedure Spell(const T: string); var C: char; begin for C in T do Log(ord(C)) end;"""
    body = """for H in Hue do Log(ord(H)); for B in Few do Log(B);
    for B in Grid do begin if B = 2 then continue; if B = 5 then break; Log(B) end;
    for R in Grid do Log(R[2]); H := Red; for B in Grid[H] do begin H := Blue; Log(B) end;
    for V in [300, -1..0, 0] do Log(V); for B in [] do Log(9);
    for S in Names do Spell(S); Spell('c'); for C in 'd' do Log(ord(C))"""
    expected = [0, 1, 2, 3, 4, 1, 3, 4, 2, 4, 6, 1, 2, 65535, 0, 300, 97, 98, 99, 100]
    assert outcome(declared, body, checks=checks) == expected


def test_each_instance_keeps_its_place_in_a_loop():
    declared = """const Rows: array[0..1, 0..1] of byte = ((1, 2), (3, 4));
    task Play(N: byte); var B: byte; begin for B in Rows[N] do begin Log(B); yield end end;
    var T: array[0..1] of Play; I: byte;"""
    body = "start(T[0], 0); start(T[1], 1); for I := 0 to 5 do resume(T[I and 1])"
    assert outcome(declared, body) == [1, 3, 2, 4]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("for B in A do B := 1", "E3012"),
        ("for B in nes_rect do", "not an ordinal type"),
        ("for B in word do", "65535 is not a byte"),
        ("for B in 'ab' do", "found char"),
        ("for A in [1] do", "E4004"),
        ("for A[0] in A do", "not with a part"),
        ("A += 1", "E4013"),
        ("Q += 1", "E3007"),
    ],
)
def test_misuse(body, message):
    assert message in complaint("var B: byte; A: array[0..1] of byte;", body)
