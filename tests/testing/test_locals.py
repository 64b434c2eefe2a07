"""Locals, `state` and the variables of tasks have names, in tests, the player and debug files."""

import re

import pytest
from support.playing import as_a_game
from support.reloading import swapped
from support.roms import Rom

from nes_pascal.build.debugging import debug_info

PROGRAM = """program P;
type Mood = (Calm, Angry);
var Seen: word; Sum: byte;
function Ticks(By: byte): word;
state Count: word;
begin Count := Count + By; Ticks := Count end;
task Patrol(Speed: shortint);
var Steps: smallint; Trail: array[0..1] of Mood;
begin
    Steps := 0; Trail[0] := Calm; Trail[1] := Angry;
    repeat
        Steps := Steps + Speed; Seen := Ticks(2) + Steps + ord(Trail[Sum and 1]); yield
    until false;
end;
var Brains: array[1..2] of Patrol;
procedure Add(Amount: byte);
var Twice: byte; state Calls: byte;
begin inc(Calls); Twice := Amount + Amount; nes.wait_frame; Sum := Twice end;
begin
    start(Brains[1], 3); start(Brains[2], -100);
    nes.run;
    repeat
        resume(Brains[1]); resume(Brains[2]);
        Seen := Ticks(1); Seen := Ticks(200);
        Add(21 + hi(Seen) div 128);
    until false;
end."""


@pytest.fixture(scope="module", params=[{}, {"optimize": "none"}, {"mapper": "mmc1"}], ids=str)
def rom(request):
    return Rom(PROGRAM, **request.param)


def test_a_game_test_reads_state_and_the_variables_of_tasks(rom, tmp_path):
    game = as_a_game(rom, tmp_path).run(9)
    turns = game["Ticks.Count"]
    assert turns > 8 and game["Ticks_2.Count"] == 200 * turns
    assert game["Brains[1].Patrol.Steps"] == 3 * turns
    patrol = {"Speed": -100, "Steps": -100 * turns, "Trail": ["Calm", "Angry"]}
    assert game["Brains[2]"] == {"Patrol": patrol, "Ticks": {"Count": 2 * turns}}
    game["Ticks_2.Count"] = 7
    assert game.run(1)["Seen"] == 207
    with pytest.raises(TypeError, match="only be read"):
        game["Brains[1].Patrol.Steps"] = 0
    with pytest.raises(KeyError, match="it has Speed, Steps, Trail"):
        game["Brains[1].Patrol.Step"]


def test_the_debug_files_name_all_three():
    rom = Rom(PROGRAM, optimize="none")
    machine, symbols = rom.boot().run(12), debug_info(rom.layout, "p.nes", "").decode()
    address = int(re.search(r'name="Add_Twice",.*val=0x(\w+)', symbols)[1], 16)
    assert machine.nes[address] == 42
    assert machine.bytes("Brains_Patrol_Speed") == bytes([3, 156])
    assert machine["Ticks_2_Count"] == 200 * machine["Ticks_Count"] > 0
    spans = re.findall(r"NesInternalRam:(\w+)-?(\w*):", rom.labels)
    taken = [n for first, last in spans for n in range(int(first, 16), int(last or first, 16) + 1)]
    assert len(taken) == len(set(taken)) and address in taken


def test_the_player_lists_them():
    shown = swapped(rom := Rom(PROGRAM), rom)["earlier"]["values"]
    turns = int(shown["Ticks.Count"])
    assert shown["Brains[].Patrol.Steps"] == f"{3 * turns}, {-100 * turns}"
    assert not any("nes.state" in name for name in shown)
