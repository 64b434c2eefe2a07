"""People edit label files, and have their own. A build keeps whatever is theirs."""

import re

import pytest
from support.big_games import write_big_game
from support.projects import source

from nes_pascal.cli import main

FIRST = "program P; var Old, Lives: byte; Row: array[0..2] of byte; begin Old := 1; Lives := 2;"
SECOND = "program P; var New: word; Row: array[0..2] of byte; Lives: byte; begin New := 1;"
ENDING = " Row[nes.random_byte() and 1] := Lives; nes.run end."
NOT_OURS = {
    "a.mlb": "NesMemory:2000:Control\n",
    "a.dbg": 'version\tmajor=2,minor=0\nmod\tid=0,name="main.o",file=0\n',
    "a.nes.ram.nl": "$0700#Mine#\n",
}


@pytest.fixture
def build(project, monkeypatch, capsys):
    """Gives the files that it was warned about."""

    def build(program, *flags):
        project.write("a.pas", program + ENDING)
        assert main(["a.pas", "-o", "a.nes", *flags]) == 0
        return re.findall(r"(.*):1:1: warning W1017", capsys.readouterr().err)

    monkeypatch.chdir(project.root)
    return build


def lines(project, name):
    return (project / name).read_text(encoding="utf-8").splitlines()


def address_of(project, name):
    return int(re.search(rf":(\w+)[-\w]*:{name}\b", (project / "a.mlb").read_text())[1], 16)


def test_what_mesen_exports_is_merged(project, build):
    build(FIRST)
    before, exported = address_of(project, "Lives"), (project / "a.mlb").read_text()
    theirs = ["NesMemory:2000:Control:bits: VPHB", "NesPrgRom:0010::only a comment"]
    project.write("a.mlb", "\ufeff" + "\r\n".join(theirs) + "\r\n" + exported)
    project.write("a.mlb", (project / "a.mlb").read_bytes().replace(b"Lives", b"Lives:0 to 9"))
    assert build(SECOND) == []
    merged = lines(project, "a.mlb")
    (project / "a.mlb").unlink()
    build(SECOND)
    assert merged == theirs + [n.replace("Lives", "Lives:0 to 9") for n in lines(project, "a.mlb")]
    assert address_of(project, "Lives") != before


def test_what_fceux_saves_is_merged_and_outlives_the_setting(project, build):
    build(FIRST, "--fceux-labels")
    saved = ["$0001#Old#", "$0002#Lives#", "$0003#Row[0]#", "$0004#Row[1]#the middle", "\\one"]
    project.write("a.nes.ram.nl", "\n".join([*saved, "$0005#Row[2]#", "$0700#Mine#", ""]))
    project.write("a.nes.1.nl", "$FFFA#Vectors#\n")
    assert build(SECOND, "--fceux-labels") == []
    new, lives, row = (address_of(project, name) for name in ("New", "Lives", "Row"))
    comment = [f"${row + 1:04X}#Row[1]#the middle", "\\one"]
    ours = [f"${new:04X}/2#New#", f"${lives:04X}#Lives#"]
    ours += [f"${row + n:04X}#Row[{n}]#" for n in (0, 2)]
    assert sorted(lines(project, "a.nes.ram.nl")) == sorted(["$0700#Mine#", *ours, *comment])
    build(FIRST)
    assert lines(project, "a.nes.ram.nl") == ["$0700#Mine#", *comment]
    assert lines(project, "a.nes.1.nl") == ["$FFFA#Vectors#"]
    assert not (project / "a.nes.0.nl").exists()


def test_files_from_elsewhere_are_left_alone(project, build):
    for name, text in NOT_OURS.items():
        project.write(name, text)
    for _ in range(2):
        assert sorted(build(FIRST, "--fceux-labels")) == sorted(NOT_OURS)
        assert {name: (project / name).read_text() for name in NOT_OURS} == NOT_OURS


def test_our_fceux_files_go_though_one_beside_them_is_not_ours(project, build):
    theirs = b"$0700#Mine#\r\n"
    project.write("a.nes.ram.nl", theirs)
    assert build(FIRST, "--fceux-labels") == ["a.nes.ram.nl"]
    assert lines(project, "a.nes.0.nl")
    build(SECOND)
    left = {path.name: path.read_bytes() for path in project.root.glob("*.nl")}
    assert left == {"a.nes.ram.nl": theirs}


def test_labels_made_by_hand_stay_even_with_the_pascals_names(project, build):
    build(FIRST)
    project.write("a.nes.ram.nl", "$0001#Old#\n$0002#Lives#\n")
    assert build(SECOND) == []
    assert lines(project, "a.nes.ram.nl") == ["$0001#Old#", "$0002#Lives#"]


def test_the_graph_does_likewise_and_so_does_cleaning(project):
    def beside():
        return {path.name for path in project.root.glob("a.*")} - {"a.pas"}

    manifest = (project / "nes-pascal.toml").read_text()
    project.append("nes-pascal.toml", "fceux_labels = true\n")
    project.write("a.mlb", NOT_OURS["a.mlb"])
    assert project.scons().err.startswith("a.mlb:1:1: warning W1017")
    project.append("a.nes.ram.nl", "$0700#Mine#\n")
    project.write("nes-pascal.toml", manifest)
    project.scons()
    assert beside() == {"a.nes", "a.dbg", "a.mlb", "a.nes.ram.nl"}
    project.write("a.pas", source(2))
    project.append("nes-pascal.toml", "fceux_labels = true\n")
    project.scons("-c")
    assert {name: (project / name).read_text() for name in beside()} == {
        name: NOT_OURS[name] for name in ("a.mlb", "a.nes.ram.nl")
    }


def test_the_fceux_files_follow_the_size_of_the_rom(project):
    def banks():
        return {path.name.split(".")[2] for path in project.root.glob("*.nl")} - {"ram"}

    theirs = b"$8000#Mine#\r\n"
    for name in ("a.nes.7.nl", "a.nes.1F.nl"):
        project.write(name, theirs)
    write_big_game(project, 8, "fceux_labels = true", size=16_000)
    assert not project.scons().err and banks() == {*"0123456789ABCDEF", "1F"}
    last = lines(project, "a.nes.F.nl")
    assert any("#Part1#" in each for each in last) and not project.scons().step("publish")
    (project / "a.nes.F.nl").unlink()
    project.scons()
    assert lines(project, "a.nes.F.nl") == last
    project.append("a.nes.9.nl", "$9000#Door#\n")
    write_big_game(project, 2, "fceux_labels = true", size=20_000)
    project.scons()
    assert banks() == {*"012379", "1F"}
    write_big_game(project, 5, "fceux_labels = true", size=16_000)
    assert project.scons().err.startswith("a.nes.7.nl:1:1: warning W1017")
    project.scons("-c")
    assert banks() == {"7", "9", "1F"} and lines(project, "a.nes.9.nl") == ["$9000#Door#"]
    assert all((project / f"a.nes.{bank}.nl").read_bytes() == theirs for bank in ("7", "1F"))


def test_a_comment_follows_its_routine_to_another_banks_file(project, build):
    table = "program P; const T: array[0..39999] of byte = ({}); var Row: array[0..2] of byte;"
    large = (
        table.format("1," * 39999 + "2")
        + "Lives: byte; begin Lives := T[nes.random_byte() * word(150)];"
    )
    build(large, "--fceux-labels")
    project.write("a.nes.3.nl", (project / "a.nes.3.nl").read_text().replace("#P#", "#P#start"))
    assert build(FIRST, "--fceux-labels") == []
    assert lines(project, "a.nes.0.nl") == [f"${0x8000 + address_of(project, 'P'):04X}#P#start"]
    assert not (project / "a.nes.2.nl").exists() and not (project / "a.nes.3.nl").exists()
    build(large, "--fceux-labels")
    build(large)
    assert [path.name for path in project.root.glob("*.nl")] == ["a.nes.3.nl"]
