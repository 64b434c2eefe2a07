"""The API and the plugin that users' game tests are written with."""

import re
import sys

import pytest
from PIL import Image
from support.projects import NES_PASCAL, Project, execute, source
from support.roms import ROOT

from nes_pascal.cli import main
from nes_pascal.testing import BuildError, Game, build

PROGRAM = """program Kinds;
uses Left, Right;
type
    Hue = (Red, Green, Blue);
    Bat = record Speed: smallint; Name: string[4]; Trail: array[1..2] of word; Tint: Hue end;
var
    Bats: array[-1..1] of Bat; Grid: array[2..3, Hue] of shortint;
    Seen: array['a'..'c', boolean] of char;
    Level: 1..9; Ticks, Sum: word; Second, Agrees, Stop: boolean; Größe: byte; Shade: nes_color;
procedure Update;
begin
    inc(Ticks);
    Second := nes.controller_down(2, nes.button_b) and nes.controller_down(1, nes.button_up);
    Sum := Bats[1].Trail[2] + Left.Twin + Right.Twin + Only + Größe;
    Agrees := (Bats[0].Name[2] = 'é') and (length(Bats[0].Name) = 2) and (Grid[3, Red] = -7)
        and (Bats[-1].Tint = Blue) and (Seen['c', false] = ']');
    nes.set_background_color(Shade);
    assert(not Stop);
end;
begin
    Level := 3; Bats[0].Speed := -300; Bats[1].Name := 'Abe'; Bats[-1].Trail[2] := 515;
    Grid[2, Blue] := -1; Seen['b', true] := 'x';
    nes.on_update(Update); nes.run
end."""
PYTEST = [sys.executable, "-m", "pytest", "-p", "nes_pascal.pytest_plugin"]


@pytest.fixture(scope="module")
def rom(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("kinds"))
    project.append("nes-pascal.toml", "checks = true\n[build]\ncache = false\n")
    project.write("a.pas", PROGRAM)
    project.write("left.pas", "unit Left; interface var Twin, Only: byte; implementation end.")
    project.write("right.pas", "unit Right; interface var Twin: byte; implementation end.")
    return build(project=project.root)


@pytest.fixture
def game(rom, tmp_path):
    return Game(rom, screens=tmp_path)


def test_values_are_read_by_their_types(game):
    assert game["Bats[-1]"] == {"Speed": 0, "Name": "", "Trail": [0, 515], "Tint": "Red"}
    assert (game["bats[0].SPEED"], game["Bats[$1].Name"], game["Level"]) == (-300, "Abe", 3)
    assert game["Grid"] == [[0, 0, -1], [0, 0, 0]]
    assert game["Grid[2, blue]"] == game["Grid[2][Blue]"] == -1
    assert (game["Seen['b', true]"], game["Second"]) == ("x", False)


def test_the_program_sees_what_is_written(game):
    game["Bats[1]"] = {"trail": [1, 1000]}
    game["Left.Twin"], game["Right.Twin"], game["Only"], game["Größe"] = 1, 2, 4, 8
    assert (game.run(1)["Sum"], game["Agrees"], game["Bats[1].Name"]) == (1015, False, "Abe")
    game["Bats[0].Name"], game["Grid[3]"], game["Bats[-1].Tint"] = "Zé", [-7, 0, 0], "blue"
    game["Seen['c', false]"] = "]"
    assert game.run(1)["Agrees"] is True


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("Levle", 1, "did you mean `Level`"),
        ("", 1, "there is no variable"),
        ("Twin", 1, "could be Left.Twin or Right.Twin"),
        ("Level", 10, "from 1 to 9, not 10"),
        ("Level", True, "is a byte"),
        ("Level[1]", 1, "not an array"),
        ("Level.X", 1, "not a record"),
        ("Level + 1", 1, "expected a field or an index"),
        ("Second", 1, "is a boolean"),
        ("Bats[2]", {}, "from -1 to 1, not 2"),
        ("Bats[0]", 1, "takes a dictionary"),
        ("Bats[0]", {"Speed": 1, "Sped": 2}, "it has Speed, Name, Trail, Tint"),
        ("Bats[0].Name", "Bruce", "room for 4"),
        ("Bats[0].Tint", "Pink", "one of Red, Green, Blue"),
        ("Grid[2]", [1, 2], "a list of 3"),
        ("Grid[2]", [1, 2, 128], r"`Grid\[2\]\[Blue\]` is from -128 to 127"),
    ],
)
def test_a_bad_write_says_why_and_changes_nothing(game, name, value, message):
    before = game["Bats"], game["Grid"]
    with pytest.raises((LookupError, TypeError, ValueError), match=message):
        game[name] = value
    assert (game["Bats"], game["Grid"]) == before


def test_frames_and_pads(rom, game):
    assert {Game(rom, ram_seed=seed)["Ticks"] for seed in range(10)} == {game["Ticks"]} == {1}
    assert [game.run(1, "up", pad2=held)["Second"] for held in (["b"], [])] == [True, False]
    assert game.run_until(lambda: game["Ticks"] == 10) == 7
    with pytest.raises(AssertionError, match="after 3 frames"):
        game.run_until(lambda: False, limit=3)
    with pytest.raises(ValueError, match="`jump` is not a button"):
        game.run(1, "jump")
    with pytest.raises(ValueError, match="frames comes first"):
        game.run("a")


def test_ram_is_random_until_the_program_clears_it(rom, monkeypatch):
    monkeypatch.setattr(Game, "_start", lambda _: None)
    first, again, other, plain = (Game(rom, ram_seed=seed)["Grid"] for seed in (1, 1, 2, None))
    assert first == again != other != plain == [[0, 0, 0]] * 2


def test_a_failed_check_names_its_line(game):
    game["Stop"] = True
    with pytest.raises(AssertionError, match=r"^a\.pas:18: an assertion failed"):
        game.run(2)


def test_screens_are_recorded_and_compared(rom, game, tmp_path):
    with pytest.raises(AssertionError, match="--record"):
        game.run(2).assert_screen("plain.png")
    Game(rom, screens=tmp_path, record=True).run(2).assert_screen("plain.png")
    game.assert_screen("plain.png")
    Game(rom, screens=tmp_path, record=True).assert_screen("early.png")
    Image.new("RGB", (256, 240), "pink").save(tmp_path / "early.png")
    with pytest.raises(AssertionError, match="just been recorded"):
        Game(rom, screens=tmp_path, record=True).assert_screen("early.png")
    stored = Image.open(tmp_path / "plain.png")
    stored.paste((1, 2, 3), (10, 20, 13, 22))
    stored.save(tmp_path / "art.png")
    with pytest.raises(AssertionError, match=r"^6 pixels .* x=10\.\.12, y=20\.\.21") as raised:
        game.assert_screen("art.png")
    colors = Image.open(re.search("see (.*)", str(raised.value))[1]).getcolors(9999)
    assert (6 * 4, (255, 0, 255)) in colors
    with pytest.raises(AssertionError, match="E6024"):
        Game(rom, screens=tmp_path, record=True).assert_screen("art.png")


def test_a_program_that_never_runs(project):
    project.write("a.pas", source(1, "while Value = 1 do ;"))
    with pytest.raises(AssertionError, match=r"did not reach `nes\.run`"):
        Game(build("a", project.root))
    with pytest.raises(BuildError, match="E6030"):
        build(project=project.root.parent)


def test_pytest_never_plays_a_stale_rom(project):
    project.write("tests/test_a.py", "def test_value(game):\n    assert game['Value'] == 2\n")
    project.scons()
    project.write("a.pas", source(2))
    assert "1 passed" in execute(PYTEST, project / "tests").out
    project.write("a.pas", source("Oops"))
    assert "a.pas:4:10: error E3005" in execute(PYTEST, project.root, status=1).out
    refused = project.command("test", status=1)
    assert "E3005" in refused.err and "test session" not in refused.out


def test_the_new_project_and_the_manuals_examples(tmp_path):
    page = (ROOT / "docs/testing.md").read_text(encoding="utf-8")
    tests, script = re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    main(["new", str(tmp_path)])
    (tmp_path / "tests/test_manual.py").write_text(tests)
    shown = execute([*NES_PASCAL, "test", "-x", "--record"], tmp_path / "src").out
    assert "7 passed" in shown and re.search(r"^recorded .*start\.png$", shown, re.MULTILINE)
    again = [*NES_PASCAL, "test", "test_manual.py", "-k", "ram"]
    assert "3 passed" in execute(again, tmp_path / "tests").out
    execute([sys.executable, "-c", script], tmp_path)
    assert Image.open(tmp_path / "tests/walked.png").getbbox()


def test_the_plugin_imports_nothing_else():
    code = "import pytest, sys; s = {*sys.modules}; import nes_pascal.pytest_plugin; "
    shown = execute([sys.executable, "-c", code + "print(*sorted({*sys.modules} - s))"], ROOT)
    assert shown.out.split() == ["nes_pascal", "nes_pascal.pytest_plugin"]


def test_a_missing_emulator_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "cynes", None)
    with pytest.raises(SystemExit, match="2"):
        main(["test"])
    assert "pip install cynes" in capsys.readouterr().err
