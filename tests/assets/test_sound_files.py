"""Reading modules and notes, and how they pass through the build."""

import json
import random
import re

import pytest
from support.audio import Listener, module, random_module, saved
from support.projects import source
from support.roms import Rom, convert, diagnostics, program, run

from nes_pascal.build.manifest import read_manifest
from nes_pascal.diagnostics import Failure

NOTE = "A-3 00 . ..."
TUNE = module([NOTE, "C#4 .. A 037 : : : F-# 00 . C00"], "MACRO 0 0 -1 -1 0 : 9 4")


def converted(folder, text, kind="music", name="tune.txt", **options):
    return json.loads(convert(kind, "tune", {"file": saved(folder, text, name), **options})[0])


def refusal(folder, text, **keywords):
    with pytest.raises(Failure) as raised:
        converted(folder, text, **keywords)
    (diagnostic,) = raised.value.diagnostics
    return diagnostic


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TUNE.lstrip(),
        TUNE.replace("\n", "\r\n"),
        TUNE.replace("\n", "  \n\n"),
        TUNE.replace(" ", "\t"),
        TUNE.lower(),
        TUNE.rstrip(),
        TUNE.replace("C#4", "Db4"),
        ('TITLE "Déjà: ""vu"""\n# TRACK\n' + TUNE).encode("cp1252"),
        'PLAYBACKRATE 0 16639\nTUNING 0 0\nDPCMDEF 0 1 "x"\nDPCM : AA\n' + TUNE,
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text, tmp_path):
    assert converted(tmp_path, text) == converted(tmp_path, TUNE)


def test_choosing_a_song(tmp_path):
    second = module(["C-2 00 . ..."])
    both = TUNE + second.replace('"tune"', '"Café ""2"""')
    assert converted(tmp_path, both) == converted(tmp_path, TUNE)
    for song in (2, 'CAFE\u0301 "2"'):
        assert converted(tmp_path, both, song=song) == converted(tmp_path, second)
    for text, song in ((both, 3), (both, "cafe"), (TUNE + second, "tune")):
        found = refusal(tmp_path, text, song=song)
        assert found.code == "E6071" and '1 "tune"' in found.hint


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("A-3", "H-3", 7, "not a note"),
        ("A-3", "A-8", 7, "not a note"),
        ("F-#", "C-4", 8, "not a note"),
        ("037", "0G7", 8, "not a cell"),
        (" : F-# 00 . C00", "", 8, "4 channels, not 5"),
        ("9 4", "9 400", 1, "from -128 to 127"),
        ("9 4", "1 " * 300, 1, "more than 253"),
        ("TRACK 2", "TRACK 0", 3, "from 1 to 256"),
        ("TRACK 2", "TRACK", 3, "rows, speed, tempo"),
        ("ORDER 00", "ORDER 01", 5, "frame 00"),
        ("PATTERN 00", "", 7, "PATTERN"),
        ("MACRO", "PATTERN 00\nMACRO", 1, "after a TRACK"),
    ],
)
def test_a_mistake_is_located(old, new, line, words, tmp_path):
    found = refusal(tmp_path, TUNE.replace(old, new))
    assert (found.code, found.location.line) == ("E6070", line) and words in found.message


@pytest.mark.parametrize(
    ("name", "contents", "advice"),
    [
        ("a.fms", b"FMS!\x10\0\0\0\xff", "Export > FamiStudio Text"),
        ("a.wav", b"RIFF\0\0\0\0WAVE", "under `sounds`"),
        ("a.txt", b"", "File > Export text"),
    ],
)
def test_other_formats_say_how_to_export(name, contents, advice, tmp_path):
    found = refusal(tmp_path, contents, name=name)
    assert found.code == "E6051" and advice in found.hint


@pytest.mark.parametrize(
    ("rows", "head", "code", "line"),
    [
        (["", ": : : : C-3 00 . ...", ": : : : D-3 00 . ..."], "", "W1012", 8),
        ([NOTE], "EXPANSION 1", "W1011", 1),
        ([NOTE, "... .. . K02", "... .. . K01"], "", "W1012", 8),
        (["A-3 05 . ..."], "", "W1012", 7),
        (["^-1 .. . ..."], "", "W1012", 7),
        ([NOTE], "MACHINE 1", "W1013", 1),
        ([NOTE], "FRAMERATE 120", "W1013", 1),
        ([NOTE], "RWO 00", "W1013", 1),
        ([": : A-3 00 . H11"], "", "W1012", 7),
    ],
)
def test_what_is_not_played_brings_one_warning(rows, head, code, line, tmp_path):
    ((found, location, *_),) = converted(tmp_path, module(rows, head))["warnings"]
    assert (found, location[1]) == (code, line)


def export(last_pattern="02"):
    """As a tracker writes it."""
    order = f"ORDER 01 : 01 00 00 00 00\nORDER 02 : 00 {last_pattern} 00 00 00\n"
    head, _, pattern = module([NOTE, NOTE]).partition("PATTERN 00")
    patterns = "".join(f"PATTERN 0{n}{pattern}\n" for n in range(3))
    return f"# FamiTracker text export 0.4.2\n{head}{order}\n{patterns}# End of export\n"


@pytest.mark.parametrize(
    ("text", "lacking"),
    [
        (export().partition("PATTERN 02")[0], "pattern 02,"),
        (export().partition("PATTERN 00")[0], "pattern 00 and 2 more"),
        (export().partition("PATTERN 01")[0].partition("\n")[2], "pattern 01 and 1 more"),
        (export().rpartition("ROW 01")[0], "the rows of pattern 02 from 01 on"),
        (export("07"), None),  # an empty pattern is not written
        (export().removesuffix("# End of export\n"), None),
        (export("01").partition("PATTERN 02")[0], None),
        (export().partition("PATTERN 02")[0] + TUNE, None),  # it is not the file's last song
        (TUNE.replace("TRACK 2", "TRACK 9"), None),  # written by hand
    ],
)
def test_an_export_that_is_cut_off(text, lacking, tmp_path):
    found = converted(tmp_path, text)["warnings"]
    assert [(code, lacking in message) for code, _, message, _ in found] == (
        [("W1023", True)] if lacking else []
    )


def test_a_sound_that_lost_its_end_says_so(tmp_path):
    with pytest.raises(Failure) as raised:
        converted(tmp_path, export().partition("PATTERN 02")[0], "sounds")
    assert [each.code for each in raised.value.diagnostics] == ["W1023", "E6073"]


def test_a_sound_must_be_heard_and_must_end(tmp_path):
    for rows, speed in (([NOTE], 2), (["... .. . C00"], 2), ([NOTE, "", "... .. . C00"], 201)):
        assert refusal(tmp_path, module(rows, speed=speed), kind="sounds").code == "E6073"


def test_a_silent_song_and_one_of_noise_alone(tmp_path):
    for cell, noise in (("", None), (": : : 3-# 00 . ...", (15, 12, 0))):
        rom = Rom(
            program("", "nes.play_music(music.m)"),
            {"music": {"m": saved(tmp_path, module([cell]))}},
        )
        assert Listener(rom.image).frames(9)[2:] == [[None, None, None, noise]] * 7


def test_limits(tmp_path):
    order = "".join(f"ORDER {frame:02X} : 00 00 00 00 00\n" for frame in range(1, 256))
    endless = module([""] * 256).replace("PATTERN", order + "PATTERN")
    assert [refusal(tmp_path, t).code for t in (endless, TUNE + "\n" * 200_000)] == ["E6072"] * 2
    chord = saved(tmp_path, module([f"{NOTE} : {NOTE} : {NOTE} : 1-# 00 . C00"]))
    sounds = {f"s{n}": chord for n in range(64)}
    with pytest.raises(Failure, match="more than 255 channels of sounds"):
        Rom(
            program("", ";".join(f"nes.play_sound(sounds.{n})" for n in sounds)), {"sounds": sounds}
        )


def test_damaged_files_are_read_or_refused(tmp_path):
    chance, refused = random.Random(1), 0
    words = re.split("( |\n)", random_module(1, ends=True, everything=True))
    for trial in range(60):
        damaged = words[:]
        for _ in range(2):
            strange = chance.choice(["", "-1", "FF", "255", "0", ":", '"', "\n", "²", "ß", "\0"])
            damaged[chance.randrange(len(words))] = chance.choice([strange, chance.choice(words)])
        try:
            converted(tmp_path, "".join(damaged), ("music", "sounds")[trial % 2])
        except Failure as failure:
            refused += 1
            assert failure.diagnostics[0].location.line
    assert 0 < refused < 60


@pytest.mark.parametrize(
    ("table", "entry", "words"),
    [
        ("music", "{ song = 1 }", "has no `file`"),
        ("music", '{ file = "a.txt", song = 0 }', "number from 1"),
        ("music", '{ file = "a.txt", priority = 1 }', "not a known key"),
        ("music", '{ file = "a.txt", pulse2 = "C4" }', "no meaning with a `file`"),
        ("music", '{ notes = "C4", pulse1 = "C4" }', "another name"),
        ("music", '{ notes = "C4 D4 E4", noise = "3 3" }', "16 frames, and `notes` lasts 24"),
        ("music", '{ notes = "C4:18001" }', "more than 18000"),
        ("music", '{ triangle = "C4 H4" }', "triangle` has `H4`"),
        ("music", '{ triangle = { notes = "C4", duty = 1 } }', "on or off"),
        ("music", '{ noise = { notes = "3:2", volume = [0, 9, 0] } }', "every note silent"),
        ("music", "{ noise = { volume = 3 } }", "notes in quotes"),
        ("sounds", "{ priority = 1 }", "no `notes`"),
        ("sounds", '{ file = "a.txt", notes = "C4" }', "no meaning with a `file`"),
        ("sounds", '{ notes = "C4", song = 1 }', "no meaning without"),
        ("sounds", '{ notes = "C4 H4" }', "`H4`, which is not a note"),
        ("sounds", '{ notes = "C4:0" }', "not a note"),
        ("sounds", '{ notes = "C1" }', "pulse2 cannot play"),
        ("sounds", '{ notes = "C4", channel = "noise" }', "noise cannot play"),
        ("sounds", '{ notes = "- -" }', "has no note"),
        ("sounds", '{ notes = "C4:600 C4" }', "more than 600"),
        ("sounds", '{ notes = "C4", volume = [0, 0] }', "from 1 to 15"),
        ("sounds", '{ notes = "C4:2", volume = [0, 9, 0] }', "silent"),
        ("sounds", '{ notes = "C4", channel = "triangle", volume = 3 }', "on or off"),
    ],
)
def test_mistakes_in_the_manifest(table, entry, words, tmp_path):
    text = f'[rom.a]\nsource = "a.pas"\n[rom.a.{table}]\nx = {entry}\n'
    with pytest.raises(Failure) as raised:
        read_manifest(str(saved(tmp_path, text, "nes-pascal.toml")))
    (found,) = raised.value.diagnostics
    assert words in found.message and found.location.line == 4


@pytest.mark.parametrize("name", ["Music", "Sound", "Song", "Sounds"])
def test_a_program_may_use_the_new_names_for_itself(name):
    assets = {"sounds": {"x": {"notes": "C4"}}}
    for declarations, body in [
        (f"var {name}: record X: byte end;", f"{name}.X := 7; B := {name}.X"),
        (f"type {name} = (Off, Loud); var V: {name};", "V := Loud; B := 7"),
        (f"function {name}(N: byte): byte; begin {name} := N end;", f"B := {name}(7)"),
    ]:
        assert run(f"var B: byte; {declarations}", body, assets=assets)["B"] == 7
    unit = {f"{name}.pas": f"unit {name}; interface const X = 7; implementation end."}
    text = f"program P; uses {name}; var B: byte; begin B := {name}.X; nes.run end."
    assert Rom(text, assets, unit).boot().run(8)["B"] == 7


def test_wrong_names_and_types():
    def found(body):
        return diagnostics(program("", body), {"sounds": {"jump": {"notes": "C4"}}})

    assert "`jump`" in found("nes.play_sound(sounds.jmup)")[0].hint
    assert "under `music`" in found("nes.play_music(music.theme)")[0].hint
    assert [each.code for each in found("nes.play_music(sounds.jump)")] == ["E4004"]
    assert [each.code for each in found("")] == ["W1002"]


def test_editing_relinks_without_compiling_and_warnings_come_back(project):
    def declare(notes, song):
        tables = f'music.m = {{ file = "m.txt", song = {song} }}\nsounds.s.notes = "{notes}"\n'
        project.write("nes-pascal.toml", f'[rom.a]\nsource = "a.pas"\n{tables}')

    def heard():
        return [
            tone and tone[1] for tone in Listener((project / "a.nes").read_bytes()).frames(3)[-1]
        ]

    project.write("a.pas", source(1, "nes.play_music(music.m); nes.play_sound(sounds.s);"))
    project.write("m.txt", module([NOTE]) + module(["A-2 00 . ..."], tempo=131))  # needs pads
    declare("A5", 1)
    assert project.scons().step("compile") and heard() == [253, 126, None, None]
    declare("A4", 2)
    assert not project.scons("--no-cache").step("compile") and heard() == [507, 253, None, None]
    project.write("m.txt", module([NOTE]) + module(["A-4 00 . K01"], tempo=131))
    edited = project.scons()
    assert not edited.step("compile") and heard() == [126, 253, None, None]
    for path in project.root.glob("build/assets/*.song"):
        path.unlink()
    cached = project.scons()
    assert not cached.step("convert") and "W1012" in cached.err and cached.err == edited.err
    assert project.command("check").err == edited.err
