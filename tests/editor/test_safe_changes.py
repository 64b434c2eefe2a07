"""Renames, fixes and formatting lose nothing that lies outside the text in view."""

import pytest
from support.editing import Editor, Refused

EVERYWHERE = {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}}
MANIFEST = '[rom.game]\nsource = "game.pas"\n'
UNIT = "unit Lib; interface var Lives: byte; implementation end."
GAME = "program Game; uses Lib; begin Lives := 3; nes.run end."
CHEATING = "program G; {$ifdef A} uses Lib; {$endif} begin {$ifdef A} inc(Lives) {$endif} end."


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
    write(tmp_path, {"nes-pascal.toml": MANIFEST, "game.pas": GAME, "lib.pas": UNIT})
    return tmp_path


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.encode("latin-1"))


def renamed(editor, path, marked="‸Lives"):
    return {each.name for each in editor.rename(editor.at(path, marked), "Other")}


def test_a_rename_reaches_closed_files_that_are_in_no_rom(editor, root):
    spare = "unit Spare; interface uses Lib; implementation begin Lives := 1 end."
    apart = "program Apart; var Lives: byte; begin Oops end."
    write(root, {"spare.pas": spare, "apart.pas": apart})
    assert renamed(editor, root / "lib.pas") == {"lib.pas", "game.pas", "spare.pas"}
    write(root, {"game.pas": GAME, "lib.pas": UNIT, "spare.pas": spare})
    (root / "nes-pascal.toml").unlink()
    assert renamed(editor, root / "lib.pas") == {"lib.pas", "game.pas", "spare.pas"}


def test_a_rename_in_a_shared_unit_reaches_each_rom_of_an_open_project(editor, tmp_path):
    roms = "".join(f'[rom.{n}]\nsource = "{n}.pas"\nunit_paths = ["../lib"]\n' for n in "ab")
    files = {"g/nes-pascal.toml": roms, "g/a.pas": GAME, "g/b.pas": GAME, "lib/lib.pas": UNIT}
    write(tmp_path, files)
    editor.type(tmp_path / "g/a.pas")
    assert renamed(editor, tmp_path / "lib/lib.pas") == {"lib.pas", "a.pas", "b.pas"}


@pytest.mark.parametrize(
    ("files", "marked", "reason"),
    [
        ({"nes-pascal.toml": MANIFEST + "oops"}, "‸Lives", "may hide a ROM"),
        ({"game.pas": "{ \xe9t\xe9 } " + GAME}, "‸Lives", "not UTF-8"),
        (
            {"nes-pascal.toml": MANIFEST + 'asm = ["a.s"]', "a.s": ".import _Lib_Lives\n"},
            "‸Lib",
            r"a\.s uses",
        ),
        (
            {
                "game.pas": GAME.replace("Lives := 3;", "{$ifdef CHEAT} {$I cheat} {$endif}"),
                "cheat.inc": "Lives := 99;",
            },
            "‸Lives",
            r"cheat\.inc:1 has `Lives`",
        ),
        (
            {"nes-pascal.toml": MANIFEST + 'asm = ["a.s"]', "a.s": ".export _Lib_Other\n"},
            "‸Lives",
            r"a\.s uses the name `Other`",
        ),
        ({"game.pas": CHEATING}, "‸Lives", r"game\.pas:1 has `Lives`"),
        ({"game.pas": CHEATING}, "‸Lib", r"game\.pas:1 has `Lib`"),
        (
            {"game.pas": GAME.replace("begin", "{$ifdef CHEAT} var Other: byte; {$endif} begin")},
            "‸Lives",
            r"game\.pas:1 has `Other`",
        ),
        (
            {"game.pas": "{$ifndef DEMO} " + GAME + "\n{$else} " + GAME + " {$endif}"},
            "‸Lives",
            r"game\.pas:2 has `Lives`",
        ),
    ],
)
def test_a_rename_that_would_miss_a_mention_is_refused(editor, root, files, marked, reason):
    write(root, files)
    with pytest.raises(Refused, match=reason):
        renamed(editor, root / "lib.pas", marked)


def test_a_file_that_is_included_twice_keeps_both_its_meanings(editor, root):
    text = """program Game; var Lives, Other: byte;
        procedure P; var Lives : byte; begin {$I reset} end;
        begin P; {$I reset} nes.run end."""
    write(root, {"game.pas": text, "reset.inc": "Lives := 3;"})
    with pytest.raises(Refused, match="hide"):
        renamed(editor, root / "game.pas", "‸Lives : byte")
    write(root, {"game.pas": text.replace("var Lives : byte;", "").replace(", Other", "")})
    assert renamed(editor, root / "game.pas") == {"game.pas", "reset.inc"}


def test_a_condition_that_two_roms_include_still_suits_both(editor, root):
    text = "program Game; const Lives = 3; {$I extra} begin nes.run end."
    roms = MANIFEST + '[rom.b]\nsource = "b.pas"'
    write(root, {"game.pas": text, "extra.inc": "{$if Lives > 1} {$endif}"})
    write(root, {"nes-pascal.toml": roms, "b.pas": text})
    with pytest.raises(Refused, match=r"would cause an error\. extra\.inc:1"):
        renamed(editor, root / "game.pas")


def test_a_unit_outside_the_project_is_checked_within_its_rom(editor, tmp_path):
    manifest = MANIFEST + 'unit_paths = ["../lib"]\ndata.waves = "waves.csv"'
    unit = UNIT.replace("end.", "begin Lives := data.waves[0] + Oops end.")
    write(tmp_path, {"g/nes-pascal.toml": manifest, "g/game.pas": GAME, "g/waves.csv": "1,2"})
    write(tmp_path, {"lib/lib.pas": unit})
    editor.type(tmp_path / "g/game.pas")
    editor.type(path := tmp_path / "lib/lib.pas")
    assert [text for _, text in editor.problems(path)] == ["Oops"]


def test_an_include_of_a_lone_program_may_be_named_like_a_unit(editor, tmp_path):
    game = GAME.replace("uses Lib;", "{$I vars.pas}")
    write(tmp_path, {"game.pas": game, "vars.pas": "var Lives: byte;"})
    editor.type(tmp_path / "game.pas")
    editor.type(path := tmp_path / "vars.pas")
    assert editor.problems(path) == []
    assert renamed(editor, path) == {"game.pas", "vars.pas"}


def test_a_file_with_two_paths_is_not_edited_twice(editor, root):
    write(root, {"nes-pascal.toml": MANIFEST + '[rom.b]\nsource = "b/b.pas"', "b/b.pas": GAME})
    (root / "b/lib.pas").symlink_to(root / "lib.pas")
    with pytest.raises(Refused, match="links to one file"):
        renamed(editor, root / "lib.pas")


def test_a_sprite_keeps_the_name_that_saves_know_it_by(editor, root):
    unit = """unit Lib; interface var Ship: record Hull: sprite; Fuel: byte end;
        implementation begin Ship.Hull := nes.sprite_create() end."""
    game = "program Game; uses Lib; var S: sprite; B: byte; begin nes.save(0, %s); nes.run end."
    write(root, {"lib.pas": unit, "game.pas": game % "S"})
    for marked in ("‸Lib", "‸Ship", "‸Hull"):
        with pytest.raises(Refused, match=r"game\.pas:1 may hold `Lib\.Ship\.Hull`"):
            renamed(editor, root / "lib.pas", marked)
    assert renamed(editor, root / "lib.pas", "‸Fuel") == {"lib.pas"}
    write(root, {"game.pas": game % "B"})
    assert renamed(editor, root / "lib.pas", "‸Ship") == {"lib.pas"}


@pytest.mark.parametrize(
    "text",
    [
        "uses {$ifdef DEBUG} Timing, {$endif} Lib; begin",
        "var Idle: byte; begin {$ifdef DEBUG} Idle := 1; {$endif}",
        "var Idle: byte; {$I more.inc} begin More := 1;",
    ],
)
def test_no_fix_removes_what_other_text_needs(editor, root, text):
    write(root, {"more.inc": "More: byte;"})
    editor.type(path := root / "game.pas", f"program Game; {text} nes.run end.")
    assert [code[0] for code, _ in editor.problems(path)] == ["W"]
    assert editor.ask("codeAction", path, range=EVERYWHERE, context={"diagnostics": []}) == []


def fixed(editor, path, text):
    editor.type(path, text)
    assert editor.problems(path)
    actions = editor.ask("codeAction", path, range=EVERYWHERE, context={"diagnostics": []})
    return [editor.edited(path, each["edit"]["changes"][path.as_uri()]) for each in actions]


def test_no_fix_removes_a_semicolon_that_another_rom_needs(editor, root):
    text = "program G; begin if true then nes.run; {$ifdef A} nes.run {$endif} else end."
    assert fixed(editor, root / "game.pas", text) == []


@pytest.mark.parametrize(
    ("line", "wrong", "right"),
    [
        ('mapper = "%s" # not mmc3', "mmc4", "mmc3"),
        ('data.a = "%s"', "my wave.csv", "my waves.csv"),
    ],
)
def test_a_fix_in_the_manifest_changes_the_value_alone(editor, root, line, wrong, right):
    write(root, {"my waves.csv": "1,2"})
    text = MANIFEST + line
    assert fixed(editor, root / "nes-pascal.toml", text % wrong) == [text % right]


def test_a_unit_that_brings_start_up_code_is_not_unused(editor, root):
    lib = "unit Lib; interface implementation uses Sky; procedure P; begin Tint := 1 end; end."
    sky = "unit Sky; interface var Tint: byte; implementation begin Tint := 2 end."
    write(root, {"lib.pas": lib, "sky.pas": sky})
    editor.type(path := root / "game.pas", "program Game; uses Lib; begin nes.run end.")
    assert editor.problems(path) == []


def test_text_stays_text_in_a_hover(editor, root):
    comment, literal = "{ ```![a](b)`\n=== }", "'it''s'#10'```'#10'# Big'"
    text = f"program P;\nconst\n{comment}\nS‸ = {literal};\nbegin nes.run end."
    hover = editor.ask("hover", editor.type(root / "game.pas", text))["contents"]["value"]
    assert hover == f"```pascal\nconst S = {literal}\n```\n\n" + r"\`\`\`\!\[a\](b)\`" + "\n\\==="


def test_which_files_the_command_formats(project, tmp_path_factory):
    theirs = tmp_path_factory.mktemp("theirs") / "lib.pas"
    theirs.write_text(untidy := UNIT.replace(": ", ":"))
    (project / "lib.pas").symlink_to(theirs)
    project.write("nes-pascal.toml", MANIFEST)
    project.write("game.pas", GAME.replace("begin", "{$I speed.pas} begin") + "\n")
    project.write("speed.pas", "const Speed=1;\n")
    project.write(".venv/other.pas", untidy)
    assert project.command("format").out == "formatted speed.pas\n"
    listed = project.command("format", "--check", ".", status=1).out
    assert "lib.pas" in listed and "other.pas" not in listed
