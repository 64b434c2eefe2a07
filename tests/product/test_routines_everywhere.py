"""Recursion, procedure values and `asm` in reloads, game tests, profiles and reports."""

import json
import re

import pytest
from support.playing import as_a_game
from support.reloading import reloaded
from support.roms import Rom

from nes_pascal.cli import main

GAME = """program P;
type Brain = procedure(var X: byte); Actor = record X: byte; Think: Brain end;
var Crowd: array[1..2] of Actor; Idle: Brain; Total: word; Steps: byte; Row: array[0..63] of byte;
function Fib(N: byte): word; depth 12;
begin if N < 2 then Fib := N else Fib := Fib(N - 1) + Fib(N - 2) end;
procedure Creep(var X: byte); begin inc(X) end;
procedure Leap(var X: byte);
asm
    inc X
    inc X
    ldx #63
@next:
    inc Row,x
    dex
    bpl @next
end;
procedure Update; var I: byte;
begin
    if nes.controller_down(1, nes.button_b) then Total := Fib(20);
    if nes.controller_down(1, nes.button_a) then Idle(Steps);
    if not nes.controller_down(1, nes.button_right) then exit;
    inc(Steps); Total := Fib(Steps and 7); Crowd[1].Think := @Leap;
    for I := 1 to 2 do with Crowd[I] do Think(X)
end;
begin Crowd[1].Think := @Creep; Crowd[2].Think := @Creep; nes.on_update(Update); nes.run end.
"""


def picked(values, *names):
    return [values[name] for name in names]


def test_a_reload_follows_routines_by_name_and_runs_the_new_code():
    another = "procedure Rest(var X: byte); begin end; const First: Brain = @Rest;"
    result = reloaded(
        ("procedure Creep", f"{another} procedure Creep"),
        ("Crowd[1].Think := @Leap;", "if Steps = 0 then Crowd[1].Think := @Leap; Idle := First;"),
        ("    inc X\n    inc X", "    dec X"),
        ("depth 12", "depth 300"),
        game=GAME,
    )
    names = "Crowd[].Think", "Crowd[].X", "Total"
    assert result["reason"] == ""
    assert picked(result["later"]["values"], *names) == ["Leap, Creep", "40, 20", "3"]
    assert picked(result["last"]["values"], *names) == ["Leap, Creep", "10, 50", "1"]


def test_the_game_restarts_if_a_routine_that_is_held_has_gone():
    assert "Leap" in reloaded(("Leap", "Bound"), game=GAME)["reason"]


@pytest.mark.parametrize("mapper", ["nrom", "mmc3"])
def test_a_game_test(mapper, tmp_path):
    rom = Rom(GAME, {}, mapper=mapper, checks=True)
    game = as_a_game(rom, tmp_path)
    assert picked(game, "Crowd[1].Think", "Idle") == ["Creep", "nil"]
    game["Crowd[2]"] = {"X": 100, "Think": "leap"}
    game.run(7, "right").run(1)
    assert picked(game, "Crowd[1].X", "Crowd[2].X", "Row[0]", "Total") == [14, 114, 14, 13]
    with pytest.raises(ValueError, match="Creep"):
        game["Idle"] = "Fib"
    for button, failure in (("a", "pas:20.*`nil`"), ("b", "pas:4.*`depth`")):
        with pytest.raises(AssertionError, match=failure):
            as_a_game(rom, tmp_path).run(5, button)


def test_a_profile_and_a_report(project, monkeypatch, capsys):
    project.write("a.pas", GAME)
    (project / "SConstruct").unlink()  # so that no process need be started
    monkeypatch.chdir(project.root)
    assert main(["profile", "--input", "2, 20 right"]) == 0
    rows = re.findall(r"^ *([\d.]+) +[\d.]+% +(.*)", capsys.readouterr().out, re.M)
    cycles = {name: float(each) for each, name in rows}
    assert cycles["a.pas:14: dex"] == pytest.approx(2 * 64 * 20 / 22, abs=0.1)
    assert cycles["Fib"] > cycles["Leap"] > cycles["Creep"]
    assert main(["report", "--format", "json"]) == 0
    routines = json.loads(capsys.readouterr().out)["routines"]
    assert [each["name"] for each in routines].count("Fib") == 1
