"""The graph rebuilds exactly what has changed."""

import os
import re
import shutil

import pytest
from support.projects import SCONS, SCONSTRUCT, Project, execute, source
from support.roms import ROOT, art

STEPS = ("convert", "compile", "assemble", "pack", "link", "publish", "retrieve")


def objects(project):
    return {path.stem for path in (project / "build").rglob("*.o")}


def test_a_second_build_does_nothing_and_an_edit_rebuilds_one_rom(project):
    project.declare(a=1, b=2)
    first = project.scons()
    assert first.step("convert") == ["tiles.chr"]
    assert first.step("assemble") == ["build/a/a.s", "build/b/b.s", "the runtime"]
    assert "a.nes: ROM " in first.out
    assert "is up to date" in project.scons().out
    project.write("b.pas", source(3))
    second = project.scons()
    assert [second.step(name) for name in ("compile", "pack", "publish")] == [
        ["b.pas"],
        [],
        ["b.nes"],
    ]
    assert (project.value("a"), project.value("b")) == (1, 3)


def test_repainting_relinks_without_compiling(project):
    project.declare('nametable = "room.nam"\nmetasprites = ["hero.json"]\n', a=1)
    project.write(
        "a.pas",
        source(
            1, "nes.load_background(); nes.metasprite_show(nes.metasprite_create(hero.stand_0));"
        ),
    )
    project.write("room.nam", art("garden.nam"))
    project.write("hero.json", art("hero.json"))
    project.scons()
    edits = {
        "tiles.chr": b"\x55" + art("tiles.chr")[1:],
        "room.nam": b"\x55" + art("garden.nam")[1:],
        "hero.json": art("hero.json").replace(b'"tile": 16', b'"tile": 17'),
    }
    for name, data in edits.items():
        before = (project / "a.nes").read_bytes()
        project.write(name, data)
        assert project.scons().step("compile") == []
        assert (project / "a.nes").read_bytes() != before


def test_only_the_features_in_use_are_assembled_and_linked(project):
    project.scons()
    assert objects(project) == {"a", "a.assets", "core"}
    project.write("a.pas", source("nes.get_tile(1, 1)"))
    outcome = project.command("build", "--explain")
    assert "RAM 960/" in outcome.out and outcome.step("assemble") == ["build/a/a.s", "the runtime"]
    assert len(re.findall(r" s  assemble \S*runtime/\S+\.s: it has not run", outcome.out)) > 1
    assert "is up to date" in project.scons().out
    project.write("a.pas", source(1))
    assert "RAM 0/" in project.scons().out


def test_a_flag_rebuilds_what_it_affects(project):
    project.scons()
    project.append("nes-pascal.toml", 'mirroring = "Vertical"\n')
    assert project.scons().step("compile") == []
    assert (project / "a.nes").read_bytes()[6] == 1
    project.append("nes-pascal.toml", 'optimize = "size"\n')
    assert project.scons().step("compile") == ["a.pas"]


def test_changing_the_runtime_or_the_compiler_rebuilds(project, tmp_path):
    for folder in ("nes_pascal", "runtime"):
        shutil.copytree(ROOT / folder, tmp_path / "copy" / folder)

    def build_after(name, text):
        with (tmp_path / "copy" / name).open("a") as file:
            file.write(text)
        return project.scons(PYTHONPATH=str(tmp_path / "copy"))

    build_after("runtime/core/core.s", "")
    before = (project / "a.nes").read_bytes()
    outcome = build_after("runtime/core/core.s", '.segment "CODE"\nnop\n')
    assert (outcome.step("compile"), len(outcome.step("assemble"))) == ([], 1)
    assert (project / "a.nes").read_bytes() != before
    assert not build_after("runtime/math/random.s", "; unused here\n").step("assemble")
    assert len(build_after("runtime/core/nes.inc", "; included\n").step("assemble")) == 1
    assert build_after("runtime/boards/segments.cfg", "# read by ld65\n").step("link")
    assert build_after("nes_pascal/optimize/algebra.py", "# changed\n").step("compile") == ["a.pas"]


def test_another_assembler_reassembles_without_compiling(project, tmp_path):
    project.scons()
    wrapper = tmp_path / "bin" / "ca65"
    wrapper.parent.mkdir()
    wrapper.write_text(f'#!/bin/sh\nexec {shutil.which("ca65")} "$@"\n')
    wrapper.chmod(0o755)
    outcome = project.scons(PATH=f"{wrapper.parent}{os.pathsep}{os.environ['PATH']}")
    assert (outcome.step("compile"), len(outcome.step("assemble"))) == ([], 2)


def test_a_second_checkout_compiles_nothing_and_warns_again(project, tmp_path):
    other = Project(tmp_path / "elsewhere" / "deeper")
    for each in (project, other):
        each.write("a.pas", "program P; var A, Value: byte; begin Value := A + 4; nes.run end.")
    assert "a.pas:1:47: warning W1000" in project.scons().err
    outcome = other.scons()
    assert [name for name in STEPS if outcome.step(name)] == ["publish", "retrieve"]
    assert outcome.err.count("a.pas:1:47: warning W1000") == 1
    assert (other / "a.nes").read_bytes() == (project / "a.nes").read_bytes()


def test_the_graph_and_the_one_file_command_make_the_same_rom(project):
    project.write("a.pas", source("nes.random_byte()", "nes.set_tile(1, 2, 3);"))
    project.scons()
    project.command("a.pas", "-o", "alone.nes", "--chr", "tiles.chr")
    for suffix in (".nes", ".mlb"):
        assert (project / f"alone{suffix}").read_bytes() == (project / f"a{suffix}").read_bytes()


def test_one_source_in_several_ways_and_places(project, tmp_path):
    tables = '[rom.tall]\nextend = "a"\nmirroring = "vertical"\noutput = "out/x.nes"\n'
    project.declare(tables + '[rom.far]\nsource = "a.pas"\noutput = "../far.nes"\n', a=1)
    project.scons("tall.nes")
    assert (project / "out/x.nes").read_bytes()[6] == 1
    assert not (project / "a.nes").exists()
    assert project.scons().step("compile") == []  # they share the first one's
    assert (tmp_path / "far.nes").read_bytes() == (project / "a.nes").read_bytes()


def test_the_usual_flags(project):
    project.declare(a=1, b=2, c=3)
    assert project.scons("-n").step("compile") == ["a.pas", "b.pas", "c.pas"]
    assert not (project / "build").exists()
    project.write("a.pas", "nonsense")
    assert "a.pas:1:1: error E2102" in project.scons("-k", "-j2", status=2).err
    assert (project.value("b"), project.value("c")) == (2, 3)
    project.write("b.pas", source(5))
    outcome = project.scons("b.nes", "--debug=explain", "--tree=prune")
    assert "because `b.pas' changed" in outcome.out
    assert "build/runtime/core.o" in outcome.out
    assert "cannot build NES ROMs" in project.scons("--implicit-deps-unchanged", status=2).err
    project.scons("-c")
    assert [path for path in (project / "build").rglob("*") if path.is_file()] == []
    assert not (project / "b.nes").exists()


@pytest.mark.parametrize("duplicate", [False, True])
def test_variants_sconscripts_and_generated_inputs(project, duplicate):
    project.write("src/game.pas", source(7))
    project.write(
        "src/SConscript",
        """Import("env")
def paint(target, source, env):
    with open(str(target[0]), "wb") as file:
        file.write(b"Z" * 8192)
tiles = env.Command("made.chr", [], paint)
env.NesRom("game.nes", "game.pas", chr=tiles, optimize=env["GOAL"])
env.NesRom("copy.nes", env.Command("copy.pas", "game.pas", Copy("$TARGET", "$SOURCE")))
""",
    )
    project.write(
        "SConstruct",
        f"""import nes_pascal
for goal in ("speed", "size"):
    env = Environment(tools=[nes_pascal.generate], GOAL=goal)
    SConscript("src/SConscript", "env", variant_dir="build/" + goal, duplicate={duplicate})
""",
    )
    project.scons()
    assert (project / "build/size/game.nes").read_bytes().endswith(b"Z" * 8192)
    assert "is up to date" in project.scons().out
    project.write("src/game.pas", source(8))
    project.scons()
    assert project.value("build/speed/game") == project.value("build/size/copy") == 8
    project.write("src/game.pas", source("Oops"))
    assert "src/game.pas:4:10: error" in project.scons("build/size/game.nes", status=2).err


def test_a_manifest_may_name_a_file_that_the_sconstruct_generates(project):
    (project / "a.pas").rename(project / "a.in")
    project.append("SConstruct", 'Command("a.pas", "a.in", Copy("$TARGET", "$SOURCE"))\n')
    project.scons("a.nes")
    assert project.value() == 1


def test_a_missing_file_fails_only_its_own_rom(project):
    project.declare(a=1, b=2)
    (project / "a.pas").rename(project / "aa.pas")
    project.scons("b.nes")
    message = project.scons(status=2).err
    assert "nes-pascal.toml:4:1: error E6001: `rom.a.source` names `a.pas`" in message
    assert "did you mean `aa.pas`?" in message


def test_pyproject_can_be_the_manifest(project):
    (project / "nes-pascal.toml").unlink()
    project.write("pyproject.toml", '[tool.nes-pascal.rom.a]\nsource = "a.pas"\n')
    project.scons()
    assert project.value() == 1


def test_this_repository_builds_its_game(tmp_path):
    for name in ("assets", "games", "site_scons"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "nes-pascal.toml", tmp_path)
    (tmp_path / "SConstruct").write_text(SCONSTRUCT.replace("nes_pascal.generate", '"nes"'))
    assert "warning" not in execute([SCONS, "-Q", "-j2"], tmp_path).err
    assert (tmp_path / "game.nes").read_bytes().startswith(b"NES\x1a")
