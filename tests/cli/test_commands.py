import json
import os
import re
import subprocess
import sys
import tomllib

import pytest
from PIL import Image
from support.projects import NES_PASCAL, execute, source
from support.roms import Machine, art

from nes_pascal.cli import COMMANDS, main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "src").mkdir()
    (tmp_path / "src" / "game.nsp").write_text(source(1, "nes.load_background();"))
    files = {"tiles": art("garden.nam")[:960], "attributes": art("garden.nam")[960:], "short": b"1"}
    for name in ("garden.nam", "garden.cmap", "tiles.chr", "hero.json"):
        files[name] = art(name)
    for name, data in files.items():
        (tmp_path / "src" / name).write_bytes(data)
    return tmp_path


def one_file(*flags, output="game.nes"):
    return main(["src/game.nsp", "-o", output, *flags])


def test_one_file_writes_its_companions_and_takes_a_split_nametable(folder):
    assert one_file("--nametable", "garden.nam", "--mirroring", "VERTICAL") == 0
    whole = (folder / "game.nes").read_bytes()
    parts = ["--nametable-tiles", "tiles", "--nametable-attributes", "attributes"]
    assert one_file(*parts, "--mirroring", "vertical") == 0
    assert (folder / "game.nes").read_bytes() == whole
    assert (whole[:8], len(whole)) == (b"NES\x1a\2\1\1\0", 16 + 0x8000 + 0x2000)
    assert "; Value := 1;" in (folder / "game.asm").read_text()
    assert "Value" in (folder / "game.map").read_text()
    assert "MEMORY" in (folder / "game.cfg").read_text()
    assert Machine(folder / "game.nes").run(9)["Value"] == 1


def test_one_file_replaces_only_the_companions_that_it_wrote(folder, capsys):
    (folder / "game.asm").write_text("; mine")
    for mirroring in ("vertical", "horizontal"):
        assert one_file("--nametable", "garden.nam", "--mirroring", mirroring) == 0
        assert re.findall(r"(.*): warning W1017", capsys.readouterr().err) == ["game.asm:1:1"]
    assert (folder / "game.asm").read_text() == "; mine"
    (folder / "game.asm").unlink()
    assert [one_file("--nametable", "garden.nam") for _ in range(2)] == [0, 0]
    assert not capsys.readouterr().err


def test_a_closed_pipe_ends_a_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "nes_pascal.cli", "explain", "E6024"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize(
    ("name", "data", "hint"),
    [
        ("a.pas", source(1, "nes.print(1, 1, 'café')").encode("cp1252"), "the UTF-8 encoding"),
        ("nes-pascal.toml", "[rom.a]".encode("utf-16"), "the UTF-8 encoding"),
        ("nes-pascal.toml", b"[rom.a]\nsounds.a = 1\n[rom.a.sounds]", "keys together"),
        ("nes-pascal.toml", 'rom.a.source = "é.pas"'.encode("cp1252"), "the UTF-8 encoding"),
    ],
)
def test_the_hint_names_the_cause(name, data, hint, project, monkeypatch, capsys):
    monkeypatch.chdir(project.root)
    (project / "SConstruct").unlink()
    (project / name).write_bytes(data)
    assert main(["check"]) == 1
    assert hint in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("--chr nowhere", "E6002"),
        ("--chr .", "E6003"),
        ("--chr short", "E6004"),
        ("--nametable garden.nam --nametable-tiles tiles", "E6005"),
        ("--nametable-tiles tiles", "E6005"),
        ("--nametable nowhere", "E6006"),
        ("--nametable .", "E6007"),
        ("--nametable tiles", "E6008"),
        ("", "E6009"),
        ("--mirroring diagonal", "E6010"),
        ("--metasprite nowhere", "E6011"),
        ("--metasprite .", "E6012"),
        ("--metasprite garden.nam", "E6013"),
        ("--metasprite hero.json", "E6018"),
        ("--chr tiles.chr --metasprite hero.json --metasprite hero.json", "E6018"),
        ("--collision-map nowhere", "E6019"),
        ("--collision-map .", "E6020"),
        ("--collision-map short", "E6021"),
        ("--chr huge", "E6023"),
        ("-o src/game.nsp", "E6024"),
        ("--chr tiles.chr -o src/tiles.chr", "E6024"),
        ("--collision-map level.map -o src/level.nes", "E6024"),
        ("--nametable garden.nam -o src/short/game.nes", "E6001"),
    ],
)
def test_file_errors(folder, capsys, flags, code):
    (folder / "src" / "huge").write_bytes(bytes(5 << 20))
    (folder / "src" / "level.map").write_bytes(art("garden.cmap"))
    before = {path: path.read_bytes() for path in folder.glob("src/*")}
    assert one_file(*flags.split()) == 1
    assert f"error {code}" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before


def test_assembly_as_editors_and_web_pages_leave_it(folder, capsys):
    def build(data):
        (folder / "src" / "own.s").write_bytes(data)
        return one_file("--nametable", "garden.nam", "--asm", "own.s")

    assert build('; A note\r\xa0\xa0.byte "OLD\xa0MAC"\r'.encode()) == 0
    assert "OLD\xa0MAC".encode() in (folder / "game.nes").read_bytes()
    assert build("rts".encode("utf-16")) == 1
    assert "own.s:1:1: error E6001: this is not UTF-8" in capsys.readouterr().err


def test_a_missing_assembler_says_how_to_get_it(folder, capsys, monkeypatch):
    monkeypatch.setenv("PATH", str(folder))
    assert one_file("--nametable", "garden.nam") == 1
    assert "E5001: ca65, a part of cc65" in (message := capsys.readouterr().err)
    assert "cc65.github.io" in message


@pytest.mark.parametrize("words", [[], ["biuld"], ["game.pas"], ["build", "-j0"], ["new"]])
def test_misuse(words):
    with pytest.raises(SystemExit, match="2"):
        main(words)


@pytest.mark.parametrize("words", [["-V"], ["--help"], *([name, "--help"] for name in COMMANDS)])
def test_help(words, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(words)
    assert "nes-pascal" in capsys.readouterr().out


def test_build_check_and_clean_from_a_subfolder(project):
    project.declare(a=1, b=2)
    project.write("sub/notes.txt", "")
    (project / "SConstruct").unlink()
    project.command("build", "a", folder="sub")
    assert (project.value(), (project / "b.nes").exists()) == (1, False)
    assert "no ROM `c`" in project.command("build", "c", status=2).err
    project.write("b.pas", source("Oops"))
    assert "\x1b" not in project.command("build", status=1).err
    (found,) = json.loads(project.command("check", "--format", "json", folder="sub", status=1).out)
    assert [found[key] for key in ("path", "line", "code")] == [
        os.path.join("..", "b.pas"),
        4,
        "E3005",
    ]
    project.command("check", "a", "a.pas")
    project.command("clean", folder="sub")
    assert not (project / "a.nes").exists()


def test_colour_on_a_terminal(project):
    project.write("a.pas", source("Oops"))
    reader, terminal = os.openpty()
    variables = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    subprocess.run([*NES_PASCAL, "check"], cwd=project.root, stderr=terminal, env=variables)
    assert b"\x1b[1;31merror" in os.read(reader, 4096)


def test_new_never_replaces_a_file(project):
    assert "E6024" in project.command("new", ".", status=1).err
    assert not (project / "src").exists()


def test_each_new_adventure_has_a_save_id_of_its_own(tmp_path):
    def save_ids(name):
        execute([*NES_PASCAL, "new", name, "--template", "adventure"], tmp_path)
        manifest = tomllib.loads((tmp_path / name / "nes-pascal.toml").read_text())
        return {each["save_id"] for each in manifest["export"].values()}

    (first,), (second,) = save_ids("one"), save_ids("two")  # its languages share one
    assert first != second and int(first, 16)


def test_preview_draws_the_art_even_if_the_program_is_broken(tmp_path):
    execute([*NES_PASCAL, "new", "."], tmp_path)
    assert "build/game/preview.png" in execute([*NES_PASCAL, "preview"], tmp_path).out
    (tmp_path / "src/game.pas").write_text("oops")
    execute([*NES_PASCAL, "preview"], tmp_path, status=1)
    drawn = Image.open(tmp_path / "art/garden.png").resize((512, 480), 0)
    assert (
        Image.open(tmp_path / "build/game/preview.png").crop((16, 34, 528, 514)).tobytes()
        == drawn.tobytes()
    )
    assert (
        "E6024" in execute([*NES_PASCAL, "preview", "-o", "art/hero.png"], tmp_path, status=1).err
    )
