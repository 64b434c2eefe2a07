"""The server, driven over stdio, on a small project in a folder with spaces and accents."""

import base64
import contextlib
import io
import json
import re
import shutil

import pytest
from PIL import Image
from support.editing import CURSOR, Editor, Refused, path_of
from support.projects import NES_PASCAL, execute
from support.roms import ROOT

MANIFEST = """\
[rom.game]
source = "game.pas"
screens.garden = "garden.png"
sprites.hero = { file = "hero.png", frame = [16, 16], animations = { walk = [1, 0] } }
"""
GAME = """\
program Game;
uses Actors;
{$I tuning.inc}
var
    Hero: metasprite;
    Bats: array[0..3] of Actor;
    Score: word;

{ Moves one bat. }
procedure Step(N: byte);
var Speed: byte;
begin
    Speed := TopSpeed;
    with Bats[N] do X := X + Speed;
    Bats[N].Nudge(1);
    inc(Score, Twice(Speed));
end;

begin
    Hero := nes.metasprite_create(hero.walk_0);
    nes.show_screen(screens.garden);
    nes.set_background_color($21);
    nes.run;
    repeat
        nes.wait_frame;
        Step(0);
        Step(1);
        Score := Twice(Score);
    until false;
end.
"""
ACTORS = """\
unit Actors;
interface
type
    Mood = (Calm, Angry);
    Actor = record
        X, Y: byte;  { in pixels }
        Feeling: Mood;
        procedure Nudge(By: byte);
    end;
const Nobody: Actor = (X: 1; Y: 2);
function Twice(N: byte): byte; overload;
function Twice(N: word): word; overload;
implementation
procedure Actor.Nudge(By: byte);
begin
    Y := Y + By;
end;
function Twice(N: byte): byte;
begin
    Twice := 2 * N;
end;
function Twice(N: word): word;
begin
    result := N + N;
end;
end.
"""
TUNING = "const TopSpeed = 20;\n{$if TopSpeed > 9} const Sky: nes_color = $21; {$endif}\n"
EVERYWHERE = {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}}


@pytest.fixture(scope="module")
def server():
    with Editor() as editor:
        yield editor


@pytest.fixture
def editor(server):
    yield server
    server.close_all()
    server.check_log()


@pytest.fixture
def root(tmp_path):
    (folder := tmp_path / "mes jeux vidéo").mkdir()
    files = {
        "nes-pascal.toml": MANIFEST,
        "game.pas": GAME,
        "actors.pas": ACTORS,
        "tuning.inc": TUNING,
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    for name in ("hero.png", "garden.png"):
        shutil.copy(ROOT / "assets" / name, folder)
    return folder


def changed(editor, path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    return editor.type(path, text.replace(old, new, 1))


def test_errors_follow_unsaved_text_in_every_kind_of_file(editor, root):
    editor.type(root / "game.pas")
    for name, old, new, problem in [
        ("game.pas", "X + Speed", "X + Sped", ("E3005", "Sped")),
        ("game.pas", "    Speed := TopSpeed;\n", "", ("E3008", "Speed")),
        ("game.pas", "Speed: byte", "Speed, Idle: byte", ("W1003", "Idle")),
        ("game.pas", "uses Actors", "uses Actor", ("E6026", "Actor")),
        ("actors.pas", "2 * N", "2 * true", ("E4004", "true")),
        ("tuning.inc", "$21", "$99", ("E4002", "$99")),
        ("nes-pascal.toml", "source", "mappr = 1\nsource", ("E6032", "mappr")),
        ("nes-pascal.toml", "garden.png", "gardn.png", ("E6050", "garden")),
        ("nes-pascal.toml", "[16, 16]", "[15, 15]", ("E6052", "hero")),
    ]:
        changed(editor, path := root / name, old, new)
        assert editor.first_diagnostics(path, bool)
        assert editor.problems(path) == [problem]
        changed(editor, path, old, old)
        assert editor.problems(path) == []


def test_an_edit_shows_errors_in_other_files(editor, root):
    changed(editor, root / "actors.pas", "X, Y: byte", "Y: byte; Z: byte")
    assert ("E3007", "X") in editor.problems(root / "game.pas")
    editor.close_all()
    assert editor.problems(root / "game.pas") == []
    editor.type(root / "game.pas")
    changed(editor, root / "nes-pascal.toml", "screens.garden", "screens.yard")
    assert editor.problems(root / "game.pas") == [("E3005", "garden")]


def test_a_change_on_the_disk_is_noticed(editor, root):
    editor.type(root / "game.pas")
    assert editor.problems(root / "game.pas") == []
    (root / "tuning.inc").write_text("const Top = 1;")
    assert editor.first_diagnostics(root / "game.pas", bool)[0]["code"] == "E3005"


def test_files_in_no_rom_are_checked_alone(editor, root, tmp_path):
    unit = "unit Spare; interface uses Actors; implementation\nprocedure P; var B: byte;\nbegin "
    editor.type(
        path := root / "spare.pas",
        unit + "B := B + Twice(1); nes.show_screen(screens.garden) end; end.",
    )
    assert editor.problems(path) == [("E3008", "B")]
    editor.type(path := tmp_path / "alone.pas", "program P; begin Oops; nes.run end.")
    assert editor.problems(path) == [("E3013", "Oops")]
    editor.type(path := tmp_path / "stray.inc", "1, 2, 3")
    assert editor.problems(path) == []


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
def test_positions_after_accents_and_emoji_with_crlf(server, root, encoding):
    server.close_all()
    text = (
        "\ufeffprogram P; var Éte\u0301: byte;\r\n{ \f\u2028 }\r\n"
        "begin { 🦊 e\u0301 } E\u0301té:=1;  { 🦊🦊 } Été := Oops; nes.run end.\r\n"
    )
    with Editor(encoding) if encoding != "utf-16" else contextlib.nullcontext(server) as editor:
        editor.type(path := root / "p.pas", text)
        assert editor.problems(path) == [("E3005", "Oops")]
        editor.type(path, text := text.replace("Oops", "2"))
        place = editor.at(path, f"🦊🦊 }} É{CURSOR}té")
        found = editor.ask("references", place, context={"includeDeclaration": True})
        spellings = ["Éte\u0301", "E\u0301té", "Été"]
        assert [editor.quoted(path, each["range"]) for each in found] == spellings
        assert [name for _, name, kind, _ in editor.names(path) if kind == "variable"] == spellings
        assert editor.formatted(path) == text.replace(":=1", " := 1")
        editor.rename(place, "Hiver")
        assert editor.texts[path] == re.sub("|".join(spellings), "Hiver", text)
        editor.close_all()


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("game.pas", "X + Speed", "X + Sped"),
        ("game.pas", "nes.wait_frame", "nes.wait_fram"),
        ("game.pas", "screens.garden", "garden"),
        ("game.pas", "Step(0);", "Step(0)"),
        ("game.pas", "Speed := Top", "Speed = Top"),
        ("game.pas", "Speed: byte", "Speed, Idle: byte"),
        ("game.pas", "Speed: byte", "Idle, Speed: byte"),
        ("game.pas", "    Score: word;\n", "    Score: word;\n    Idle: byte;\n"),
        ("game.pas", "uses Actors", "uses Actors, Timing"),
        ("actors.pas", "begin\n    Y :=", "var\n    Idle: byte;\nbegin\n    Y :="),
        ("nes-pascal.toml", "frame =", "fram ="),
        ("nes-pascal.toml", "garden.png", "gardn.png"),
    ],
)
def test_a_fix_undoes_the_slip(editor, root, name, old, new):
    changed(editor, path := root / name, old, new)
    assert editor.diagnostics(path)
    (action,) = editor.ask("codeAction", path, range=EVERYWHERE, context={"diagnostics": []})
    assert editor.edited(path, action["edit"]["changes"][path.as_uri()]) == path.read_text()


def test_a_fix_adds_a_unit(editor, root):
    changed(editor, path := root / "game.pas", "Twice(Score)", "isqrt(Score)")
    assert editor.diagnostics(path)
    (action,) = editor.ask("codeAction", path, range=EVERYWHERE, context={"diagnostics": []})
    editor.type(path, editor.edited(path, action["edit"]["changes"][path.as_uri()]))
    assert editor.problems(path) == []


@pytest.mark.parametrize(
    ("typed", "offered", "absent"),
    [
        ("Sp‸", "Speed N Score Twice TopSpeed Angry nes screens hero byte while", "By X"),
        ("if Twice(Bats[N + 1].‸", "X Y Feeling Nudge", "Speed"),
        ("with Bats[0] do if (‸", "X Nudge Speed", "By"),
        ("nes.‸", "wait_frame run button_a", "Speed"),
        ("nes.show_screen(screens.ga‸", "garden", "walk"),
        ("Speed := hero.‸", "walk walk_0 walk_1", "garden"),
        ("Actors.‸", "Twice Nobody", "Speed"),
        ("{ Sp‸ }", "", "Speed"),
        ("Speed := 'Sp‸", "", "Speed"),
    ],
)
@pytest.mark.parametrize("is_cut_off", [False, True])
def test_completion_in_half_typed_code(editor, root, typed, offered, absent, is_cut_off):
    before, after = GAME.split("    inc(Score")
    place = editor.type(
        root / "game.pas", before + typed + ("" if is_cut_off else f"\ninc(Score{after}")
    )
    offers = set(editor.offers(place))
    assert offers >= set(offered.split()) and not offers & set(absent.split())


def test_completion_of_units_and_of_the_manifest(editor, root):
    units = editor.offers(changed(editor, root / "game.pas", "uses Actors;", "uses Timing, ‸"))
    assert {"Actors", "Math"} <= set(units) and "Game" not in units
    for typed, offer in [
        ("map‸", "mapper"),
        ("mapper = ‸", '"mmc3"'),
        ('sprites.bat = { file = "a,b.png", fr‸', "frame"),
        ("[rom.game.sprites.bat]\nanimations = { fly = { frames = [0, 1], ‸", "loop"),
        ("[rom.game.worlds.a]\nparallax = [\n{ ‸", "speed"),
        ("[rom.game.‸", "sounds"),
        ("[‸", "defaults"),
    ]:
        assert offer in editor.offers(editor.type(root / "nes-pascal.toml", MANIFEST + typed))


@pytest.mark.parametrize(
    ("typed", "labels", "argument"),
    [
        ("Step(‸", ["Step(N: byte)"], 0),
        ("Bats[0].Nudge(‸)", ["Actor.Nudge(By: byte)"], 0),
        ("Score := Twice((1 + ‸", ["Twice(N: byte): byte", "Twice(N: word): word"], 0),
        ("Score := min(max(1, 2), ‸", ["min(A, B)"], 1),
        (
            "if nes.controller_down(1, ‸",
            ["nes.controller_down(pad: byte; buttons: byte): boolean"],
            1,
        ),
    ],
)
def test_signature_help(editor, root, typed, labels, argument):
    found = editor.ask("signatureHelp", changed(editor, root / "game.pas", "Step(0);", typed))
    assert [each["label"] for each in found["signatures"]] == labels
    assert found["activeParameter"] == argument


def picture_in(markdown):
    return Image.open(io.BytesIO(base64.b64decode(re.search(r"base64,([^)]+)", markdown)[1])))


def test_hover(editor, root):
    def hover(marked, name="game.pas"):
        return editor.ask("hover", editor.at(root / name, marked))["contents"]["value"]

    assert "procedure Step(N: byte)\n```\n\nMoves one bat." in hover("St‸ep(0)")
    assert "const TopSpeed = 20" in hover(":= Top‸Speed")
    assert "X: byte\n```\n\nin pixels" in hover("do ‸X")
    assert "Twice(N: word)" in hover("Tw‸ice(Score)")
    assert "var Hero: metasprite" in hover("H‸ero :=")
    assert "Angry: Mood = 1" in hover("An‸gry", "actors.pas")
    assert "The program" in hover("sou‸rce", "nes-pascal.toml")
    entry = re.search(r"`nes.wait_frame` \| (.*?) \|", (ROOT / "docs/builtins.md").read_text())[1]
    assert entry in hover("wait_‸frame")
    assert picture_in(hover("($2‸1)")).getpixel((0, 0)) == (0x64, 0xB0, 0xFF)
    assert picture_in(hover("screens.gar‸den")).width == 256
    assert picture_in(hover("walk‸_0")).height > 16
    (swatch,) = editor.ask("documentColor", root / "tuning.inc")
    (presented,) = editor.ask("colorPresentation", root / "tuning.inc", **swatch)
    assert presented["label"] == editor.quoted(root / "tuning.inc", swatch["range"]) == "$21"


def test_definition_and_references(editor, root):
    def lines(found):
        return [(path_of(each["uri"]).name, each["range"]["start"]["line"] + 1) for each in found]

    def definition(marked, name="game.pas"):
        return lines(editor.ask("definition", editor.at(root / name, marked)))

    assert definition("Tw‸ice(Score)") == [("actors.pas", 22)]
    assert definition("Tw‸ice(N: word): word;\nbegin", "actors.pas") == [("actors.pas", 12)]
    assert definition("Top‸Speed") == definition("{$I tu‸ning") == [("tuning.inc", 1)]
    assert definition("uses Act‸ors") == [("actors.pas", 1)]
    assert definition("(he‸ro.walk_0") == [("hero.png", 1), ("nes-pascal.toml", 4)]
    assert definition('"he‸ro.png', "nes-pascal.toml") == [("hero.png", 1)]
    place = editor.at(root / "actors.pas", "‸X, Y")
    found = editor.ask("references", place, context={"includeDeclaration": False})
    assert lines(found) == [("actors.pas", 10), ("game.pas", 14), ("game.pas", 14)]


def test_outline_and_workspace_symbols(editor, root):
    editor.type(root / "game.pas")
    outline = editor.ask("documentSymbol", root / "actors.pas")
    names = ["Mood", "Actor", "Nobody", "Actor.Nudge", "Twice", "Twice"]
    assert [each["name"] for each in outline] == names
    assert [each["name"] for each in outline[1]["children"]] == ["X", "Y", "Feeling"]
    assert [each["name"] for each in editor.request("workspace/symbol", query="tpsp")] == [
        "TopSpeed"
    ]


def test_semantic_tokens(editor, root):
    kinds = {(text, kind) for _, text, kind, _ in editor.names(root / "game.pas")}
    assert kinds >= {("Hero", "variable"), ("hero", "namespace"), ("N", "parameter")}
    assert kinds >= {("X", "property"), ("Nudge", "method"), ("with", "keyword"), ("Actor", "type")}


def built(root):
    execute([*NES_PASCAL, "build"], root)
    return (root / "game.nes").read_bytes()


def test_costs_from_the_last_build(editor, root):
    path = root / "game.pas"
    path.write_text(
        GAME.replace(
            "        Step(1);", "        Step(1);\n        Score := $7733;\nnes.wait_frame;"
        )
    )
    assert editor.ask("codeLens", path) == []
    built(root)
    report = json.loads(execute([*NES_PASCAL, "report", "--format", "json"], root).out)
    routine, score = (
        next(e for e in report[k] if e["name"] == n)
        for k, n in (("routines", "Step"), ("variables", "Score"))
    )
    changed(editor, path, "var\n", "\n\n{ moved }\nvar\n")
    (lens,) = editor.ask("codeLens", path)
    assert re.fullmatch(
        rf"{routine['bytes']} bytes, \d+ cycles, at \${routine['address']:04X}",
        lens["command"]["title"],
    )
    hover = editor.ask("hover", editor.at(path, "Sc‸ore"))["contents"]["value"]
    assert f"2 bytes at ${score['address']:04X}" in hover
    lines = editor.texts[path].split("\n")
    hints = {
        lines[e["position"]["line"]].strip(): e["label"]
        for e in editor.ask("inlayHint", path, range=EVERYWHERE)
    }
    assert hints["Score := $7733;"] == "8 bytes, 10 cycles"  # two loads, and two stores


def test_renaming_keeps_the_rom(editor, root):
    before = built(root)
    for name, marked, new in [
        ("game.pas", "Top‸Speed", "Fastest"),
        ("game.pas", "H‸ero:", "Player"),
        ("game.pas", "do ‸X", "Across"),
        ("game.pas", "Nu‸dge", "Push"),
        ("actors.pas", "B‸y", "Amount"),
        ("game.pas", "Tw‸ice(Speed)", "Doubled"),
        ("game.pas", "Act‸ors", "Cast"),
    ]:
        editor.rename(editor.at(root / name, marked), new)
    assert "{$if Fastest > 9}" in (root / "tuning.inc").read_text()
    assert "Player := nes.metasprite_create(hero.walk_0)" in (root / "game.pas").read_text()
    assert (root / "cast.pas").read_text().count("Doubled") == 3
    assert built(root) == before


@pytest.mark.parametrize(
    ("marked", "name", "reason"),
    [
        ("Sp‸eed:", "Y", "hide"),  # the `with` would take it
        ("Sp‸eed:", "Score", "hide|error"),
        ("Sp‸eed:", "N", "error"),
        ("Sp‸eed:", "begin", "reserved"),
        ("Sp‸eed:", "2fast", "no name"),
        ("St‸ep(N", "Twice", "hide|error"),
        ("gar‸den", "yard", "manifest"),
        ("by‸te", "octet", "comes with"),
        ("Act‸ors", "Game", "already"),
        ("Act‸ors", "Timing", "already"),
    ],
)
def test_an_unsafe_rename_is_refused(editor, root, marked, name, reason):
    with pytest.raises(Refused, match=reason):
        editor.rename(editor.at(root / "game.pas", marked), name)


def test_a_rename_reaches_every_rom_and_refuses_what_it_cannot_see(editor, root):
    path, manifest = root / "game.pas", root / "nes-pascal.toml"
    path.write_text(GAME.replace("Step(0);", "{$ifdef DEMO} Score := 9; {$endif}"))
    with pytest.raises(Refused, match="no ROM compiles"):
        editor.rename(editor.at(path, "Sc‸ore"), "Points")
    manifest.write_text(MANIFEST + '[rom.demo]\nextend = "game"\ndefines = ["DEMO"]\nasm = ["a.s"]')
    (root / "a.s").write_text(".import _Score\n")
    with pytest.raises(Refused, match=r"a\.s uses"):
        editor.rename(editor.at(path, "Sc‸ore"), "Points")
    (root / "a.s").write_text("")
    editor.rename(editor.at(path, "Sc‸ore"), "Points")
    assert "Score" not in path.read_text()
    changed(editor, path, "Twice(Points)", "Twice(Points")
    with pytest.raises(Refused, match="Mend"):
        editor.rename(editor.at(path, "Po‸ints"), "Score")


def test_the_addresses_of_locals(editor, root):
    text = """program P; var Sum: byte;
    procedure Add; var Kept: byte; state Calls: byte;
    begin inc(Calls); Kept := Calls; nes.wait_frame; Sum := Kept end;
    begin nes.run; repeat Add until false end."""
    (path := root / "game.pas").write_text(text)
    (root / "nes-pascal.toml").write_text(MANIFEST + 'optimize = "none"')
    built(root)
    for name in ("Kept", "Calls"):
        address = re.search(rf":(\w+):\w*Add_{name}", (root / "game.mlb").read_text())[1]
        hover = editor.ask("hover", editor.at(path, f"‸{name}: byte"))["contents"]["value"]
        assert f"at ${address}." in hover
