"""An enumeration with gaps, in a game test."""

import pytest

from nes_pascal.testing import Game, build

PROGRAM = """program P; type Tile = (Sky = 1, Wall = 4, Door);
var Under: Tile; Costs: array[Tile] of byte;
begin Costs[Tile(2)] := 7; nes.run; if Costs[Sky] > 0 then Under := Door end."""


def test_a_number_that_no_member_has_is_written_as_it_is_read(project):
    project.write("a.pas", PROGRAM)
    game = Game(build("a", project.root)).run(2)
    game["Under"] = game["Costs[2]"] - 4
    assert game["Under"] == 3
    with pytest.raises(ValueError, match="one of Sky, Wall, Door"):
        game["Under"] = 4
    with pytest.raises(IndexError):
        game["Costs[0]"]


def test_members_with_one_number_are_interchangeable(project):
    project.write("a.pas", PROGRAM.replace("Door)", "Door, Gate = 5)"))
    game = Game(build("a", project.root)).run(2)
    game["Under"], game["Costs[Gate]"] = "gate", 9
    assert (game["Under"], game["Under"], game["Costs[Door]"]) == ("Door", "Gate", 9)
    assert game["Under"] != "Wall"
    assert str(game["Under"]) == "Door"
