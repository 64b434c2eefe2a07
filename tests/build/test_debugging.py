"""The files that debuggers load, read as a debugger would."""

import re
import shutil
import subprocess

import pytest
from support.big_games import big_program, scatter
from support.projects import Project, source

from nes_pascal.cli import main
from nes_pascal.profile.console import Console

PROGRAM = """program P;
uses Score, Timing;
var Ticks, Inner, Shots: byte; Row: array[0..19] of byte;
procedure Update;
begin
    inc(Ticks);
    Award(Ticks);
    {$I inner}
    if Cooldown(Ticks > 0, 2) then
        inc(Shots);
    Row[Ticks and 15] := 1;
end;
begin
    nes.on_update(Update);
    nes.run;
end.
"""
UNIT = """unit Score;
interface var Points: byte; procedure Award(N: byte);
implementation
procedure Award(N: byte);
begin
    Points := Points + N;
end;
end.
"""
FILES = {"src/a.pas": PROGRAM, "src/inner.inc": "\nInner := Ticks xor 5;", "lib/score.pas": UNIT}
MANIFEST = """[rom.a]
source = "src/a.pas"
unit_paths = ["lib"]
output = "out/a.nes"
fceux_labels = true
"""
WRITTEN_AT = {
    "Ticks": ("a.pas", "inc(Ticks);"),
    "Shots": ("a.pas", "inc(Shots);"),
    "Inner": ("inner.inc", "Inner := Ticks xor 5;"),
    "Points": ("score.pas", "Points := Points + N;"),
}


def records(path):
    found = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        kind, rest = line.split("\t")
        pairs = re.findall(r'(\w+)=("[^"]*"|[^,]*)', rest)
        found.setdefault(kind, []).append({key: value.strip('"') for key, value in pairs})
    return found


def lines_that_write(rom):
    """Runs it. Gives the line that changes each variable, and the files run."""
    info, line_at = records(rom.with_suffix(".dbg")), {}
    for line in info["line"]:
        file = rom.parent / info["file"][int(line["file"])]["name"]
        text = file.read_text(encoding="utf-8").split("\n")[int(line["line"]) - 1].strip()
        for span in (info["span"][int(number)] for number in line["span"].split("+")):
            start = int(info["seg"][int(span["seg"])]["start"], 16) + int(span["start"])
            for address in range(start, start + int(span["size"])):
                assert address not in line_at
                line_at[address] = file.name, text
    watched = {s["name"]: int(s["val"], 16) for s in info["sym"] if s["name"] in WRITTEN_AT}
    console, found, files = Console(rom.read_bytes()), {}, set()
    while len(found) < len(watched):
        address, before = console.cpu.pc, [console.ram[at] for at in watched.values()]
        console.step()
        files.add(line_at.get(address, [""])[0])
        for (name, at), old in zip(watched.items(), before, strict=True):
            if console.ram[at] != old and console.is_nmi_on:
                found[name] = line_at[address]
    return found, files


class Mesen:
    """What Mesen 2's DbgImporter makes of the spans, and its source view of a click on a line."""

    def __init__(self, path):
        info = records(path)
        spans = [range(int(s["start"]), int(s["start"]) + int(s["size"])) for s in info["span"]]
        self.code = {at for span in spans if len(span) <= 4 for at in span}
        self.data = {at for span in spans for at in span} - self.code
        self.runs = {
            (info["file"][int(line["file"])]["name"], int(line["line"])): [
                spans[int(number)] for number in line["span"].split("+")
            ]
            for line in info["line"]  # a line's last record is the one that counts
        }

    def breakpoint(self, line):
        """It is on the first byte of the first span. On data it waits for a read or a write."""
        first = self.runs[line][0].start
        return None if first in self.data else first


@pytest.fixture
def game(project):
    for name, text in (FILES | {"nes-pascal.toml": MANIFEST}).items():
        project.write(name, text)
    return project


@pytest.mark.parametrize("goal", ["speed", "size", "none"])
def test_executed_addresses_lead_to_their_lines(game, goal, monkeypatch):
    monkeypatch.chdir(game / "lib")
    assert main(["../src/a.pas", "-o", "../b.nes", "--unit-path=../lib", "--optimize", goal]) == 0
    found, files = lines_that_write(game / "b.nes")
    assert found == WRITTEN_AT and "timing.pas" in files
    assert not list(game.root.glob("*.nl"))


def test_mesen_takes_the_pascal_for_code_and_stops_as_a_line_begins(game, monkeypatch):
    monkeypatch.chdir(game.root)
    loop = "for Inner := 0 to 3 do\n    Row[Inner] := Ticks;"
    game.write("src/a.pas", PROGRAM.replace("Row[Ticks and 15] := 1;", loop))
    assert main(["src/a.pas", "-o", "b.nes", "--unit-path=../lib", "--optimize=none"]) == 0
    mesen, console = Mesen(game / "b.dbg"), Console((game / "b.nes").read_bytes())
    assert not mesen.data and any(len(runs) > 1 for runs in mesen.runs.values())
    line_at = {at: line for line, runs in mesen.runs.items() for run in runs for at in run}
    first_reached = {}
    while ("src/a.pas", 12) not in first_reached:
        if line := line_at.get(offset := console.cpu.pc - 0x8000):
            first_reached.setdefault(line, offset)
        console.step()
    assert first_reached == {line: mesen.breakpoint(line) for line in first_reached}


def test_the_graph_keeps_it_right_from_the_cache_and_after_an_edit(game, tmp_path):
    other = Project(tmp_path / "else where" / "clone")
    shutil.copytree(game.root, other.root, dirs_exist_ok=True)
    game.scons()
    first = {path.name: path.read_bytes() for path in (game / "out").iterdir()}
    shutil.rmtree(game.root)
    assert not other.scons().step("link")
    assert {path.name: path.read_bytes() for path in (other / "out").iterdir()} == first
    other.write("lib/score.pas", "{ a note }\n\n" + UNIT)
    other.scons()
    assert lines_that_write(other / "out/a.nes")[0] == WRITTEN_AT
    assert (other / "out/a.nes").read_bytes() == first["a.nes"]
    assert first["a.dbg"] != (other / "out/a.dbg").read_bytes()
    symbols = {s["name"]: int(s["val"], 16) for s in records(other / "out/a.dbg")["sym"]}
    assert f"${symbols['Row']:04X}/14#Row#\n" in first["a.nes.ram.nl"].decode()
    assert f"${symbols['P']:04X}#P#\n" in first["a.nes.0.nl"].decode()


def test_the_records_are_shaped_as_ld65_shapes_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / 'a",b.pas').write_text(source(1))
    assert main(['a",b.pas', "-o", "a.nes"]) == 0
    lines = '.dbg file, "t.pas", 0, 0\n.dbg line, "t.pas", 1\nstart: rts\n.dbg line\n'
    (tmp_path / "t.s").write_text(lines + ".zeropage\nvalue: .res 1\n")
    subprocess.run(["ca65", "-g", "t.s"], check=True)
    config = 'MEMORY { Z: start=0, size=9, file=""; P: start=$8000, size=9, file=%O; }'
    (tmp_path / "t.cfg").write_text(
        config + "SEGMENTS { CODE: load=P; ZEROPAGE: load=Z, type=zp; }"
    )
    subprocess.run(["ld65", "-C", "t.cfg", "--dbgfile", "t.dbg", "-o", "t", "t.o"], check=True)
    ours, theirs = records(tmp_path / "a.dbg"), records(tmp_path / "t.dbg")
    assert ours["version"] == theirs["version"] and ours["file"][0]["name"] == "a',b.pas"
    assert all(int(count) == len(ours.get(kind, ())) for kind, count in ours["info"][0].items())
    for kind, rows in ours.items():
        shapes = [list(row) for row in theirs[kind]]
        shapes += [["id", "name", "mod"]] * (kind == "scope")  # as it is for a module with no code
        assert all(list(row) in shapes for row in rows), kind


@pytest.mark.parametrize("mapper", ["mmc1", "mmc3"])
def test_each_file_names_the_code_that_runs_in_every_bank(mapper, project, monkeypatch):
    monkeypatch.chdir(project.root)
    scatter(monkeypatch)
    text = big_program(4, "Map: array[0..2999] of byte;", "inc(Map[2998 + (Ticks and 1)]);")
    project.write("a.pas", re.sub(r"data.table\d\[(.*?)\]", r"(\1)", text))
    assert main(["a.pas", "-o", "a.nes", "--mapper", mapper, "--fceux-labels"]) == 0
    info, console = records(project / "a.dbg"), Console((project / "a.nes").read_bytes())

    def offset_in(segment):  # as Mesen finds it
        return int(info["seg"][int(segment)]["ooffs"]) - 16

    line_at = {
        offset_in(span["seg"]) + int(span["start"]) + byte: int(line["line"])
        for line in info["line"]
        for span in (info["span"][int(number)] for number in line["span"].split("+"))
        for byte in range(int(span["size"]))
    }
    symbols = {each["name"]: each for each in info["sym"]}
    mesen, lines = (project / "a.mlb").read_text(), text.split("\n")
    banks = set()
    for number in range(4):
        routine, total = symbols[f"Part{number}"], int(symbols[f"Sum{number}"]["val"], 16)
        address = int(routine["val"], 16)
        start = (
            offset_in(routine["seg"]) + address - int(info["seg"][int(routine["seg"])]["start"], 16)
        )
        ran = []
        while not (console.is_nmi_on and console.ram[total]):
            ran.append((console.cpu.pc, console.mapper.place(console.cpu.pc) - 0x8000))
            console.step()
        assert (address, start) in ran
        assert lines[line_at[ran[-1][1]] - 1].strip().startswith(f"Sum{number} :=")
        assert f"NesPrgRom:{start:04X}:Part{number}\n" in mesen
        fceux = (project / f"a.nes.{start // 0x4000:X}.nl").read_text()
        (name,) = re.findall(rf"^\${address:04X}#(\w+)#", fceux, re.MULTILINE)
        assert f"Part{number}" in name.split("_or_")
        banks.add(routine["seg"])
    assert len(banks) > 2
    first, last = (int(n, 16) for n in re.search(r"NesWorkRam:(\w+)-(\w+):Map", mesen).groups())
    assert console.mapper.ram[last] == 1 and last - first == 2999
    assert f"${0x6000 + first:04X}/BB8#Map#" in (project / "a.nes.ram.nl").read_text()
    segment = info["seg"][int(symbols["Map"]["seg"])]
    assert int(symbols["Map"]["val"], 16) == 0x6000 + first and "ooffs" not in segment


@pytest.mark.parametrize("name", ["a.dbg", "a.nes.ram.nl"])
def test_they_never_replace_an_input(name, project, monkeypatch, capsys):
    monkeypatch.chdir(project.root)
    project.write(name, bytes(8192))
    project.append("nes-pascal.toml", f'fceux_labels = true\nchr = "{name}"')
    assert main(["a.pas", "-o", "a.nes", "--chr", name, "--fceux-labels"]) == main(["check"]) == 1
    assert capsys.readouterr().err.count("E6024") == 2
