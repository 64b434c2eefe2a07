"""Computed strings in reloads, game tests, profiles, reports, the vblank callback and banks."""

import json
import re

import pytest
from support.playing import as_a_game
from support.reloading import reloaded
from support.roms import Rom, program
from support.scattering import QUICK

from nes_pascal.cli import main

GAME = """program P;
var Name: string[8] = 'ada'; Status, Typed: string[20]; Steps, Count: byte;
function Labelled(N: byte): string; begin Labelled := upcase(Name) + ' ' + IntToStr(N) end;
task Typist; var C: char;
begin for C in Labelled(7) + ' and many more words to come' do begin Typed += C; yield 4 end end;
var Job: Typist;
procedure Update;
begin
    if nes.controller_down(1, nes.button_a) then move(Status[1], Name[1], Count);
    if not nes.controller_down(1, nes.button_right) then exit;
    inc(Steps); Status := Labelled(Steps); nes.print(2, 2, Status + '!'); resume(Job)
end;
begin Count := 9; start(Job); nes.on_update(Update); nes.run end."""


def test_a_reload_keeps_the_text_that_a_task_is_going_through():
    result = reloaded(("' ' + IntToStr(N)", "'-' + IntToStr(N)"), game=GAME)
    assert result["reason"] == ""
    assert "ADA-50" in result["last"]["values"]["Status"]
    assert "ADA 7 and man" in result["last"]["values"]["Typed"]


@pytest.mark.parametrize("mapper", ["nrom", "mmc3"])
def test_a_game_test(mapper, tmp_path):
    game = as_a_game(Rom(GAME, {}, policy=QUICK, mapper=mapper, checks=True), tmp_path)
    game["Name"] = "grace"
    game.run(12, "right").run(1)
    assert (game["Status"], game["Typed"]) == ("GRACE 12", "GRA")
    with pytest.raises(AssertionError, match="pas:9"):
        game.run(3, "a")


def test_the_vblank_callback_and_the_main_thread_may_both_work_on_strings():
    declared = """var Ticks: byte; Wrong, Disturbed: boolean; N: word;
    function Echoed(N: word): word; var Code: byte;
    begin val(copy('x' + IntToStr(N), 2), result, Code) end;
    procedure Tick;
    begin inc(Ticks); Disturbed := Disturbed or (Echoed(Ticks and 7) <> (Ticks and 7)) end;"""
    after = "repeat inc(N, 997); Wrong := Wrong or (Echoed(N) <> N) until Ticks > 60"
    machine = Rom(program(declared, "nes.on_vblank(Tick)", after), {}).boot_quickly().run_until()
    assert (machine["Wrong"], machine["Disturbed"]) == (0, 0)


def test_a_profile_and_a_report(project, monkeypatch, capsys):
    project.write("a.pas", GAME)
    (project / "SConstruct").unlink()  # so that no process need be started
    monkeypatch.chdir(project.root)
    assert main(["profile", "--input", "2, 20 right"]) == 0
    rows = re.findall(r"^ *([\d.]+) +[\d.]+% +(.*)", capsys.readouterr().out, re.M)
    assert {name: float(each) for each, name in rows}["Labelled"] > 100
    assert main(["report", "--format", "json"]) == 0
    assert "Labelled" in [each["name"] for each in json.loads(capsys.readouterr().out)["routines"]]
