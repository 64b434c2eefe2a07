"""`check`, `report`, `preview` and `profile` see what `scons` sees."""

import json
import os
import re
import shlex
import sys

import pytest
from PIL import Image
from support.manual import PAGES, blocks_in
from support.projects import NES_PASCAL, SCONSTRUCT, source
from support.roms import ROOT, art

from nes_pascal.cli import main

GRAPH = """import nes_pascal
env = Environment(tools=[nes_pascal.generate])
env.NesProject()
for made, given in (("table.bin", "table.in"), ("sky.png", "sky.in"), ("gen.pas", "gen.in")):
    env.Command(made, given, Copy("$TARGET", "$SOURCE"))
env.NesRom("out/whole.nes", "whole.pas", screens={"sky": "sky.png"})
compiled = env.NesCompile("work/p.s", "gen.pas", optimize="size")
objects = env.NesAssemble("work/p.o", compiled), env.NesPack("work/a.o", compiled, mapper="cnrom")
env.NesLink("parts.nes", [objects, compiled])
Default(None)
print("read")
"""
UNIT = (
    "unit Shared; interface\nconst Top = {$ifdef BAD} Oops {$else} 1 {$endif};\nimplementation end."
)
USER = source("Top").replace("P;", "P; uses Shared;")
WARNED = "program P; var A, Value: byte; begin Value := A + 4; nes.run end."


@pytest.fixture
def ask(project, monkeypatch, capsys):
    """Runs a command in this process. Gives its JSON, or else all that it printed."""

    def ask(*words, status=0):
        found, printed = main(words), capsys.readouterr()
        assert found == status, printed
        return json.loads(printed.out) if "json" in words else printed.out + printed.err

    monkeypatch.chdir(project.root)
    return ask


def places(found):
    return [(each["path"], each["line"], each["code"], each["roms"]) for each in found]


def test_generated_inputs_and_every_way_of_declaring_a_rom(project, ask, monkeypatch, capsys):
    def paint(color):
        Image.new("RGB", (256, 240), color).save(project / "sky.in", "PNG")

    project.write("SConstruct", GRAPH)
    project.append("nes-pascal.toml", 'data.table = "table.bin"\n')
    project.write("a.pas", source("data.table[nes.random_byte()]"))
    project.write("whole.pas", source(1, "nes.show_screen(screens.sky);"))
    project.write("table.in", bytes(300))
    project.write("gen.in", source("Oops"))
    paint("white")
    with monkeypatch.context() as without_cc65:
        without_cc65.setenv("PATH", str(project.root))
        found = ask("check", "--format", "json", status=1)
    assert places(found) == [("gen.pas", 4, "E3005", ["parts"])]

    project.write("table.in", bytes(400))
    assert ask("report", "--format", "json")["assets"][0]["bytes"] == 400
    project.write("gen.in", source("nes.random_byte()"))
    assert "parts: cnrom, optimize size\n" in ask("report", "parts.nes")
    project.write("gen.in", source(1, "while true do inc(Value);"))
    assert "gen.pas:1:1: error E6042" in ask("profile", "parts", "--input", "1", status=1)

    paint("black")
    project.write("whole.pas", "oops")
    assert "whole.pas:1:1: error" in ask("preview", "out/whole", status=1)
    assert Image.open(project / "build/out/whole/preview.png").getpixel((99, 99)) == (0, 0, 0)
    with pytest.raises(SystemExit, match="2"):
        main(["report", "part"])
    assert "did you mean `parts`?" in capsys.readouterr().err
    assert not list(project.root.rglob("*.nes"))


def test_a_check_hides_no_warning_and_replaces_no_rom(project, ask):
    project.write("a.nes", "the last good one")
    project.write("a.pas", WARNED)
    shown = ask("check")
    assert shown.startswith("a.pas:1:47: warning W1000") and "ROM" not in shown
    assert (project / "a.nes").read_text() == "the last good one"
    assert project.scons().err == shown == ask("check")


@pytest.mark.parametrize("has_sconstruct", [True, False])
def test_an_error_in_a_shared_unit_names_its_roms(project, ask, monkeypatch, has_sconstruct):
    tables = [f'[rom.{name}]\nsource = "a.pas"\ndefines = ["BAD"]\n' for name in ("demo", "trial")]
    project.declare("".join(tables), a=1, other="Wrong")
    project.write("a.pas", USER)
    project.write("shared.pas", UNIT)
    project.write("sub/lone.pas", WARNED)
    if has_sconstruct:
        lines = project.scons("trial.nes", status=2).err.splitlines()
        assert lines[0].startswith("shared.pas:2:26: error E3005: ")
        assert lines[-2] == "  in ROM `trial`"
    else:
        (project / "SConstruct").unlink()
        assert "\n  in ROMs `demo`, `trial`\n" in ask("check", status=1)
    monkeypatch.chdir("sub")
    assert places(ask("check", "../shared.pas", "lone.pas", "--format", "json", status=1)) == [
        (os.path.join("..", "shared.pas"), 2, "E3005", ["demo", "trial"]),
        ("lone.pas", 1, "W1000", []),
    ]


def test_a_unit_that_only_a_generated_program_uses_is_checked_in_its_rom(project, ask):
    project.append("SConstruct", 'Command("b.pas", "b.in", Copy("$TARGET", "$SOURCE"))\n')
    project.append("nes-pascal.toml", '[rom.b]\nsource = "b.pas"\ndefines = ["BAD"]\n')
    project.write("b.in", USER)
    project.write("shared.pas", UNIT)
    found = ask("check", "shared.pas", "--format", "json", status=1)
    assert places(found) == [("shared.pas", 2, "E3005", ["b"])]


def test_what_goes_wrong_in_the_sconstruct_is_a_finding(project, ask):
    project.write("SConstruct", SCONSTRUCT + "\n1 / 0\n")
    (found,) = ask("check", "--format", "json", status=1)
    assert places([found]) == [("SConstruct", 4, "E5002", [])] and "ZeroDivision" in found["hint"]
    project.write("SConstruct", "")
    assert "E6030: this declares no ROM" in ask("check", status=1)
    project.write("SConstruct", SCONSTRUCT + 'Command("t.bin", [], "echo no table; exit 1")\n')
    project.append("nes-pascal.toml", 'data.t = "t.bin"\nasm = ["gone.s"]\n')
    failed, missing = ask("check", "--format", "json", status=1)
    assert failed["hint"] == "no table\nscons: *** [t.bin] Error 1"
    assert places([missing]) == [("nes-pascal.toml", 6, "E6001", ["a"])]


def test_a_builder_that_is_misused_points_at_the_call(project, ask):
    call = 'Environment(tools=[nes_pascal.generate]).NesRom("b.nes", "a.pas", check=True)\n'
    project.write("SConstruct", SCONSTRUCT + "\n" + call)
    (found,) = ask("check", "--format", "json", status=1)
    assert places([found]) == [("SConstruct", 4, "E5002", [])] and "`checks`?" in found["hint"]
    assert 'SConstruct", line 4' in project.scons(status=2).err


def test_a_rom_is_named_as_scons_would_take_it_and_art_is_no_rom(project, ask, capsys):
    project.write("a.pas", WARNED)
    assert "W1000" in ask("check", "./a.nes")
    project.write("level.tmx", "")
    with pytest.raises(SystemExit, match="2"):
        main(["check", "level.tmx"])
    assert "`level.tmx` is not a Pascal file; name the ROM that uses it" in capsys.readouterr().err


def test_a_build_may_run_a_command_without_waiting_for_itself(project):
    command = shlex.join([*NES_PASCAL, "report", "-o", "a.html"])
    project.append("SConstruct", f'Command("a.html", "a.nes", {command!r})\n')
    project.scons(timeout=120)
    assert "32,768 bytes" in (project / "a.html").read_text()


def test_run_finds_the_emulator_in_the_manifest_that_scons_reads(project):
    emulator = shlex.join([sys.executable, "-c", "print('started')"])
    (project / "nes-pascal.toml").unlink()
    project.write("own.toml", f'run.emulator = {json.dumps(emulator)}\nrom.a.source = "a.pas"')
    project.write("SConstruct", SCONSTRUCT.replace("Project()", 'Project("own.toml")'))
    assert project.command("run", "--no-browser", "--port=0", timeout=60).out.endswith("started\n")


def test_only_a_roms_own_assets_must_be_used(project, ask):
    project.write("hero.json", art("hero.json"))
    project.write("garden.nam", art("garden.nam"))
    project.write("garden.cmap", art("garden.cmap"))
    manifest = f"""[defaults]
        source = "a.pas"
        chr = "tiles.chr"
        nametable = "garden.nam"
        collision_map = "garden.cmap"
        metasprites = ["hero.json"]
        screens.Title = '{ROOT / "assets/garden.png"}'
        sprites.ball = '{ROOT / "assets/bricks/ball.png"}'
        music.theme = '{ROOT / "assets/music/garden.txt"}'
        data.table = "garden.nam"
        sounds.jump.notes = "C4"
        [rom.a]
        [rom.b]
        nametable = "garden.nam"
        sounds = {{ jump.notes = "C5", coin.notes = "C6" }}
        optional_assets = ["sounds.Coin"]"""
    project.write("nes-pascal.toml", manifest)
    found = ask("check", "--format", "json")
    assert [(each["message"].partition(" is ")[0], each["roms"]) for each in found] == [
        ("`sounds.jump`", ["b"]),
        ("the nametable", ["b"]),
    ]


def test_the_manuals_examples(project, ask):
    (project / "SConstruct").unlink()
    project.write("nes-pascal.toml", 'rom.game.source = "src/game.pas"')
    project.write("src/game.pas", source(1))
    recorded = 'def test_it(start_game):\n    game = start_game("game")\n    game.run(5)\n'
    project.write("tests/test_recorded_1.py", recorded)
    blocks = blocks_in(PAGES["commands.md"] + PAGES["debugging.md"], "sh")
    examples = re.findall(r"^nes-pascal ((?:check|report|profile).*)", "".join(blocks), re.M)
    assert len(examples) >= 6
    for example in examples:
        ask(*shlex.split(example, comments=True))
