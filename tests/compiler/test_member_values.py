"""Enumerations whose members have numbers of their own."""

import pytest
from support.roms import Rom, program
from support.snippets import complaint, outcome

TILE = "type Tile = (Sky = 2, Wall = ord(Sky) * 16, Door, Pit := 5, Last = Door); var T: Tile;"


def test_numbers_bounds_and_gaps():
    declared = f"""{TILE} var Seen: array[Tile] of byte;
    function Cost: byte; begin case T of Sky, Pit: Cost := 1; Wall..Door: Cost := 9 end end;"""
    body = """for T in Tile do begin Seen[T] := Cost; Log(ord(T)) end;
    Log(ord(low(Tile))); Log(ord(Last)); Log(sizeof(Seen)); Log(Seen[Door])"""
    assert outcome(declared, body, checks=True) == [2, 5, 32, 33, 2, 33, 32, 9]


def test_a_cast_below_the_first_member_fails_its_check():
    rom = Rom(program(f"{TILE} var B: byte;", "B := 1; T := Tile(B)"), {}, checks=True)
    assert rom.boot_quickly().run(20)["nes_check_kind"] == 2


@pytest.mark.parametrize(
    ("declared", "body", "message"),
    [
        ("type E = (A = -1);", "", "E3108"),
        ("type E = (A = 'x');", "", "E3108"),
        ("type E = (A = Done);", "", "not a constant"),
        (TILE, "T := Sky; case T of Sky, Door: end", "leaves out Pit, Wall\n"),
    ],
)
def test_misuse(declared, body, message):
    assert message in complaint(declared, body)
