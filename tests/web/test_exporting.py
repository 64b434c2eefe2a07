"""What `nes-pascal export` and `NesExport` write, and what they leave alone."""

import json
import re
import zipfile
from base64 import b64decode

import pytest
from support.projects import SCONSTRUCT, source

from nes_pascal.cli import main
from nes_pascal.web.bundle import bundled

SAVING = source(1, "nes.save(0, Value);")
PAGE, LICENCES, ZIP = OUTPUTS = ("dist/a/index.html", "dist/a/LICENSES.txt", "dist/a.zip")
BUILDER = SCONSTRUCT.replace("Environment(", "env = Environment(").replace(").Nes", ")\nenv.Nes")


@pytest.fixture
def export(project, monkeypatch, capsys):
    """With no SConstruct, the command takes the steps in this process. It gives the messages."""
    (project / "SConstruct").unlink()
    monkeypatch.chdir(project.root)

    def run(*words, status=0):
        assert main(["export", *words]) == status
        return capsys.readouterr().err

    return run


def game_in(path):
    return json.loads(re.search(r'application/json">(.*)</script>', path.read_text("utf-8"))[1])


def contents(project):
    return [(project / name).read_bytes() for name in OUTPUTS]


def test_the_zip_is_the_folder_and_is_always_the_same(project, export):
    project.write("dist/a/notes.txt", "mine")
    export()
    export("a.nes", "-o", "far/ä b.zip")
    with zipfile.ZipFile(project / ZIP) as archive:
        assert archive.namelist() == ["index.html", "LICENSES.txt"]  # at its top, as itch.io asks
        assert list(map(archive.read, archive.namelist())) == contents(project)[:2]
        assert {each.date_time for each in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert (project / "far/ä b.zip").read_bytes() == (project / ZIP).read_bytes()
    assert (project / "dist/a/notes.txt").read_text() == "mine"
    page, licences, _ = contents(project)
    assert b"Ben Firshman" in page and b"Ben Firshman" in licences
    assert b"<title>a</title>" in page and bytes(project.root) not in page


def test_only_its_own_files_are_replaced(project, export):
    export()
    ours = contents(project)
    project.write("a.pas", source(2))
    with zipfile.ZipFile(project / ZIP, "a") as archive:
        archive.writestr("manual.txt", "mine")
    changed = [ours[0].replace(b">Play<", b">Go<"), ours[1] + b"Art by me", contents(project)[2]]
    project.write(ZIP, ours[2])
    for name, theirs, own in zip(OUTPUTS, changed, ours, strict=True):
        project.write(name, theirs)
        assert export(status=1).startswith(f"{name}:1:1: error E6024")
        assert (project / name).read_bytes() == theirs
        project.write(name, own)
        assert contents(project) == ours
    project.write(PAGE, ours[0].replace(b"\n", b"\r\n"))  # as Git checks it out on Windows
    export()
    assert (project / PAGE).read_bytes() != ours[0]
    assert "cannot write" in export("-o", "a.pas", status=1)
    assert not (project / "a.pas.zip").exists()


def test_a_game_that_saves_is_offered_an_id(project, export):
    project.write("a.pas", SAVING)
    line, table = re.search(r"add `(.*)` under `(.*)`", export(status=1)).groups()
    assert not (project / "dist").exists() and line not in export(status=1)
    project.append("nes-pascal.toml", f'{table}\n{line}\ntitle = "Été\u00a0!"\n')
    export()
    assert game_in(project / PAGE)["storageKey"] == "nes-pascal saves " + line.split('"')[1]
    assert "<title>Été\u00a0!</title>" in (project / PAGE).read_text("utf-8")
    export("--save-id", "demo")
    assert game_in(project / PAGE)["storageKey"] == "nes-pascal saves demo"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('mapper = "unrom512"', "E6045: this ROM is for the board `unrom512`"),
        ('region = "dendy"', 'with `region = "any"` it suits both'),
        ('[export]\ntitle = "A"', "write a table such as `[export.a]`"),
        ("[export.b]", "`export.b` must be a table with a ROM's name"),
        ('[export.a]\ntitel = "A"', "did you mean `title`"),
        ('[export.a]\ntitle = " "', "`export.a.title` must be one line"),
        ("[export.a]\nsave_id = 7", "`export.a.save_id` must be a name"),
    ],
)
def test_refusals(project, export, lines, message):
    project.append("nes-pascal.toml", lines)
    assert message in export(status=1)
    assert not (project / "dist").exists()


def test_a_missing_save_id_is_reported_at_the_rom_in_the_manifest(project, export):
    project.write("a.pas", SAVING)
    project.write("nes-pascal.toml", '[rom.b]\nsource = "a.pas"\n\n[rom.a]\nextend = "b"\n')
    assert export("a", status=1).startswith("nes-pascal.toml:4:1: error E6046")
    project.write("SConstruct", SCONSTRUCT)
    project.write("art/notes.txt", "")
    printed = project.command("export", "a", folder="art", status=1).err
    assert printed.startswith("../nes-pascal.toml:4:1: error E6046")


def test_a_bad_flag_is_misuse(export):
    with pytest.raises(SystemExit, match="2"):
        export("--save-id", "")


def test_the_builder_and_the_command_agree_and_follow_the_source(project, exhaustive):
    project.append("nes-pascal.toml", '[export.a]\ntitle = "Ours"\nsave_id = "x"\n')
    project.write("SConstruct", BUILDER + 'env.NesExport("dist/a", "a.nes")\n')
    project.scons()
    assert b64decode(game_in(project / PAGE)["image"]) == (project / "a.nes").read_bytes()
    first = contents(project)
    project.write("a.pas", source(2))  # so `a.nes` is stale
    project.command("export", folder="dist")
    second = contents(project)
    assert second != first and b"<title>Ours" in second[0]
    project.write(PAGE, "mine")
    assert "E6024" in project.scons(status=2).err
    assert contents(project) == [b"mine", *second[1:]]
    if not exhaustive:
        return
    project.scons("-c")
    assert [(project / name).exists() for name in OUTPUTS] == [True, False, False]
    (project / PAGE).unlink()
    project.scons()
    assert contents(project) == second and not project.scons().step("export")
    project.write(ZIP, first[2])  # an older export of its own
    project.scons()
    assert contents(project) == second
    project.write("a.pas", source("Oops"))
    project.command("export", status=1)
    assert contents(project) == second
    project.write("a.pas", SAVING)
    own = 'env.NesExport("../out", env.NesRom("b.nes", "a.pas"){})\n'
    project.write("SConstruct", BUILDER + own.format(""))
    assert "give NesExport `save_id=" in project.scons(status=2).err
    assert "pass `--save-id" in project.command("export", "b", status=1).err
    for name in ("y", "z"):
        project.write("SConstruct", BUILDER + own.format(f', save_id="{name}"'))
        project.scons()
        assert game_in(project / "../out/index.html")["storageKey"][-1] == name
    for call, message in (('"a.pas"', "needs one ROM"), ('"a.nes", titel=""', "`title`")):
        project.write("SConstruct", f'{BUILDER}env.NesExport("dist/a", {call})\n')
        assert message in project.scons(status=2).err


def test_a_module_that_cannot_be_bundled_is_refused(tmp_path):
    (tmp_path / "a.js").write_text("export let count = 0;\n")
    with pytest.raises(ValueError, match="export let count"):
        bundled(tmp_path / "a.js")
