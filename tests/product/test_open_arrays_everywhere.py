"""Open arrays in reloads, game tests, profiles and reports."""

import json
import re

import pytest
from support.playing import as_a_game
from support.reloading import reloaded
from support.roms import Rom
from support.scattering import QUICK

from nes_pascal.cli import main

GAME = """program P;
const Row: array[0..3] of byte = (5, 6, 7, 8); Other: array[1..2] of byte = (1, 2);
var X, Y, Last, Steps: byte; Mixed: word; Own: array[0..2] of byte;
function Stirred(const A: array of byte): word; var I: byte;
begin result := 0; for I := 0 to high(A) do begin STIR end end;
task Watch(const A: array of byte); begin repeat X := A[0]; Y := length(A); yield until false end;
var Watcher: Watch;
procedure Update;
begin
    if not nes.controller_down(1, nes.button_right) then exit;
    inc(Steps); resume(Watcher);
    Mixed := Stirred(Row[0..Last]) + Stirred(Other) + Stirred([3]) + Stirred([4]) + Stirred(Own)
end;
begin start(Watcher, Row[Y + 1..3]); nes.on_update(Update); nes.run end.""".replace(
    "STIR", "result := result + A[I] * 3 - A[I] shl 1; " * 12
)


def test_a_task_keeps_its_slice_over_a_reload():
    result = reloaded(("X := A[0]", "X := A[1]"), game=GAME)
    assert result["reason"] == ""
    assert [result["last"]["values"][name] for name in "XY"] == ["7", "3"]


@pytest.mark.parametrize("mapper", ["nrom", "mmc3"])
def test_a_game_test(mapper, tmp_path):
    game = as_a_game(Rom(GAME, {}, policy=QUICK, mapper=mapper, checks=True), tmp_path)
    game["Last"] = 1
    game.run(3, "right").run(1)
    assert game["Mixed"] == 12 * (5 + 6 + 1 + 2 + 3 + 4)
    game["Last"] = 4
    with pytest.raises(AssertionError, match="pas:12"):
        game.run(3, "right")


def test_a_profile_and_a_report(project, monkeypatch, capsys):
    project.write("a.pas", GAME)
    (project / "SConstruct").unlink()  # so that no process need be started
    monkeypatch.chdir(project.root)
    assert main(["profile", "--input", "2, 20 right"]) == 0
    rows = re.findall(r"^ *([\d.]+) +[\d.]+% +(.*)", capsys.readouterr().out, re.M)
    assert {name: float(each) for each, name in rows}["Stirred"] > 100
    assert main(["report", "--format", "json"]) == 0
    assert "Stirred" in [each["name"] for each in json.loads(capsys.readouterr().out)["routines"]]
