"""Game tests read constants and where metasprites are."""

import pytest
from support import roms
from support.playing import as_a_game

HUD = """unit Hud; interface const Rows = 3; Both = 1; var Lives: byte;
implementation const Hidden = 'h'; Score = 7; begin Lives := 5 end."""
PROGRAM = f"""program P; uses Hud;
type Kind = (Bat, Moth); Species = record Name: string; Speed: smallint; Next: Kind end;
const
    Cells = 32 * 30; Fall = -2; Huge = 100000 * 100000; Sky: nes_color = $21; Top: word = 300;
    Title = 'Café'; Nothing = ''; First = Moth; Easy = true; Both = 2; Lives = 9; Vowels = ['a'];
    Table: array[Kind] of Species = ((Name: 'BAT'; Speed: -300; Next: Moth), (Name: 'MOTH'));
    Same = Table; Long = '{"ab" * 200}';
var Score: byte; Looks: array[1..2] of metasprite;
procedure Update; begin inc(Score); nes.metasprite_set_position(Looks[2], Score, 200) end;
begin nes.metasprite_create_all(Looks, hero.stand_0); nes.on_update(Update); nes.run end."""


def started(text, folder):
    return as_a_game(roms.Rom(text, files={"hud.pas": HUD}), folder)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return started(PROGRAM, tmp_path_factory.mktemp("constants"))


def test_scalars_and_texts_are_read_though_nothing_uses_them(game):
    expected = {"Cells": 960, "fall": -2, "Huge": 10**10, "Sky": 0x21, "Top": 300}
    expected |= {"Title": "Café", "Nothing": "", "First": "Moth", "Long": "ab" * 200}
    assert {name: game[name] for name in expected} == expected
    assert game["Easy"] is True


def test_tables_are_read_whole_or_in_part(game):
    assert game["Table[Bat]"] == {"Name": "BAT", "Speed": -300, "Next": "Moth"}
    assert (game["Table[Moth].Name"], game["Same"]) == ("MOTH", game["Table"])


def test_units_qualify_constants_and_variables_win(game):
    assert [game[name] for name in ("Rows", "Hidden", "Both", "Hud.Both")] == [3, "h", 2, 1]
    assert (game["Lives"], game["Hud.Score"]) == (5, 7)


def test_misuse_is_explained(game):
    with pytest.raises(TypeError, match="is a constant"):
        game["Table[Bat].Speed"] = 1
    with pytest.raises(KeyError, match="did you mean `Cells`"):
        game["Cels"]
    for name in ("Score", "Looks", "Cells"):
        with pytest.raises(TypeError, match="not one metasprite"):
            game.position(name)


def test_a_position_follows_the_game(game):
    game.run(3)
    assert (game.position("Looks[2]"), game.position("Looks[1]")) == ((game["Score"], 200), (0, 0))
    assert game["Score"] >= 3
    game["Looks[1]"] = 2
    with pytest.raises(ValueError, match="holds no metasprite"):
        game.position("Looks[1]")


def test_a_metasprite_that_nothing_moves_is_at_the_origin(tmp_path):
    text = roms.program("M: metasprite;", "M := nes.metasprite_create(hero.stand_0)")
    assert started(text, tmp_path).position("M") == (0, 0)
