"""A recorded run makes the code that ran fast, and the rest small."""

import json

import pytest
from support.roms import Machine

ELSEWHERE = "; ".join(f"Grid[A and 7, {n}] := Grid[B and 7, {n}] div 7 + A * 13" for n in range(9))
PROGRAM = f"""program P;
var A, B, Frames: byte; Sum: word; Grid: array[0..7, 0..10] of byte;
procedure Grind;
var I: byte;
begin for I := 0 to 99 do Sum := Sum + (I xor Frames) div 7 + Grid[I and 7, 3] end;
procedure Elsewhere;
begin inc(A, 5); dec(B); {ELSEWHERE} end;
procedure Update;
begin
    if Frames < 20 then begin inc(Frames); Grind end;
    if nes.controller_down(1, nes.button_a) and (A < 40) then Elsewhere;
end;
begin nes.on_update(Update); nes.run end.
"""
MANIFEST = """
[rom.a]
source = "a.pas"
[rom.small]
extend = "a"
optimize = "size"
"""
GUIDED = """
[rom.guided]
extend = "small"
profiles = ["run é.json"]
"""


@pytest.fixture
def recorded(project):
    project.write("a.pas", PROGRAM)
    project.write("nes-pascal.toml", MANIFEST)
    project.command("profile", "a", "--input", "10", "--record", "run é.json")
    project.append("nes-pascal.toml", GUIDED)
    return json.loads((project / "run é.json").read_text())


def cycles(project, rom):
    project.command("profile", rom, "--input", "10", "--record", "again.json")
    return json.loads((project / "again.json").read_text())["total"]


def size(project, rom):
    return len((project / f"{rom}.nes").read_bytes()[16:].translate(None, b"\0\xff"))


def result(project, rom):
    machine = Machine(project / f"{rom}.nes")
    machine.run(30, "a")
    return machine["Sum"], machine.bytes("Grid")


def test_it_has_the_speed_of_one_level_and_nearly_the_size_of_the_other(project, recorded):
    assert recorded["cycles"]["Elsewhere"] == 0 < recorded["cycles"]["Grind"]
    project.scons()
    assert cycles(project, "guided") <= recorded["total"] * 1.01 < cycles(project, "small")
    assert size(project, "guided") < size(project, "a")
    assert result(project, "guided") == result(project, "a")


def test_a_changed_profile_rebuilds_and_a_stale_one_is_harmless(project, recorded):
    project.scons()
    before = (project / "guided.nes").read_bytes()
    recorded["cycles"] = {"GRIND": 0, "Elsewhere": recorded["total"], "Gone": 5}
    project.write("run é.json", "\ufeff" + json.dumps(recorded, indent=1).replace("\n", "\r\n"))
    project.scons()
    assert (after := (project / "guided.nes").read_bytes()) != before
    assert result(project, "guided") == result(project, "a")
    project.scons("-c")
    project.scons("guided.nes", NES_PASCAL_CACHE=str(project / "another cache"))
    assert (project / "guided.nes").read_bytes() == after


def test_only_a_profile_is_replaced(project):
    project.write("a.pas", PROGRAM)
    project.write("nes-pascal.toml", MANIFEST)
    project.command("profile", "a", "--input", "1", "--record", "a.pas", status=1)
    assert (project / "a.pas").read_text() == PROGRAM
