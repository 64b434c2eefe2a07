import re

import pytest
from PIL import Image
from support.roms import ROOT, Machine

from nes_pascal.cli import main

PROGRAM = """program P;
var I, Sum: word;
procedure Grind;
begin
    for I := 1 to 1200 do Sum := Sum + I;
end;
procedure Update;
begin
    if nes.controller_pressed(1, nes.button_a) then Grind;
end;
begin nes.on_update(Update); nes.run end.
"""
RED = 0xD9, 0x36, 0x3E


@pytest.fixture(autouse=True)
def game(project, monkeypatch):
    project.write("a.pas", PROGRAM)
    (project / "SConstruct").unlink()  # so that no process need be started
    monkeypatch.chdir(project.root)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("", "has no frames"),
        ("0 a", "has no frames"),
        ("start", "does not start with a number"),
        ("3, +", "does not start with a number"),
        ("3 jump", "`jump` is not a button"),
        ("30000, 30000", "at most 36000"),
    ],
)
def test_a_bad_script_is_misuse(script, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["profile", "--input", script])
    assert message in capsys.readouterr().err


def test_missed_frames_are_listed_blamed_and_drawn(capsys):
    assert main(["profile", "--input", "4, 1 a+left, 5", "--plot", "p.png"]) == 0
    shown = capsys.readouterr().out
    assert shown.startswith("10 frames") and "missed: 1 (5)\n" in shown
    assert re.search(r"routine\n.*% +Grind\n", shown) and re.search(r"line\n.*a\.pas:5: for", shown)
    plot = Image.open("p.png")
    middles = [plot.getpixel((95 + 90 * frame, 100)) for frame in range(10)]
    assert [number for number, color in enumerate(middles, 1) if color == RED] == [5]
    assert main(["profile", "--input", "10 b", "--plot", "p.png"]) == 0
    assert "missed: none" in capsys.readouterr().out
    assert RED not in (color for _, color in Image.open("p.png").getcolors(9999))


def test_the_plot_never_replaces_another_file(capsys):
    assert main(["profile", "--input", "1", "--plot", "a.pas"]) == 1
    assert "E6024" in capsys.readouterr().err


@pytest.mark.parametrize("loop", ["while Sum = 0 do", "repeat until false"])
def test_every_frame_of_a_hung_game_is_missed(loop, project, capsys):
    project.write("a.pas", PROGRAM.replace("then Grind", f"then {loop}"))
    assert main(["profile", "--input", "4, 6 a"]) == 0
    assert "missed: 6 (5, 6, 7, 8, 9, 10)" in capsys.readouterr().out


def test_a_failed_check_is_reported_with_its_line(project, capsys):
    project.write("a.pas", PROGRAM.replace("then Grind", "then assert(Sum > 0)"))
    project.write("nes-pascal.toml", '[rom.a]\nsource = "a.pas"\nchecks = true\n')
    assert main(["profile", "--input", "4, 6 a"]) == 1
    assert "a.pas:9:1: error E6042: the game halted in frame 5: an ass" in capsys.readouterr().err


WAITING = """program P;
var Runs, Row, Ticks: byte;
procedure Poll; external;
procedure Blank; begin inc(Ticks) end;
procedure Update;
begin
    inc(Runs);
    {}
end;
begin nes.on_update(Update); nes.on_vblank(Blank); nes.run end.
"""
POLL = ".export _Poll\n.importzp nes_frames\n_Poll: lda nes_frames\n: cmp nes_frames\nbeq :-\nrts"
ROWS = f"for Row := 1 to 8 do nes.print(0, Row, '{'AB' * 16}');"


@pytest.mark.parametrize(
    ("statement", "cause", "is_missed"),
    [
        (ROWS, "room in the drawing queue", True),
        ("Poll; Poll; inc(Row);", "your assembly", True),
        ("nes.wait_frame; inc(Row);", "the next frame", False),
    ],
)
def test_a_wait_within_an_update_is_not_idleness(statement, cause, is_missed, project, capsys):
    project.write("a.pas", WAITING.format(statement))
    project.write("poll.s", POLL)
    project.append("nes-pascal.toml", "asm = ['poll.s']\n")
    assert main(["profile", "--input", "20"]) == 0
    shown = capsys.readouterr().out
    waited = int(re.search(rf"(\d+)  {cause}, at a\.pas:8: ", shown)[1])
    missed = re.search(r"missed: (\w+)", shown)[1]
    assert 5 <= waited <= int(missed) if is_missed else (waited, missed) == (10, "none")


@pytest.mark.parametrize(
    ("load", "cause"),
    [
        ("nes.show_screen(screens.garden)", "a vblank"),
        (
            "nes.set_rendering(false); Grind; nes.print(1, 1, 'A'); nes.set_rendering(true)",
            "the drawing to finish",
        ),
    ],
)
def test_loading_is_neither_missed_nor_the_worst_frame(load, cause, project, capsys):
    update = f"if Runs = 3 then begin {load} end; if Runs = 6 then for I := 1 to 200 do Sum += I;"
    grind = "I, Sum: word;\nprocedure Grind; begin for I := 1 to 1200 do Sum += I end;"
    project.write("a.pas", WAITING.format(update).replace("procedure Poll; external;", grind))
    project.append("nes-pascal.toml", f"screens.garden = '{ROOT / 'assets/garden.png'}'\n")
    assert main(["profile", "--input", "20"]) == 0
    shown = capsys.readouterr().out
    last = int(re.search(r"loading, with the picture off: \d+ \(3-(\d+)\)\n", shown)[1])
    share, frame = map(int, re.search(r"\((\d+)%\), in frame (\d+)", shown).groups())
    assert 10 < share < 30 and last < frame <= last + 3
    assert "missed: none" in shown and f"  {cause}, at a.pas:9: " in shown


def test_the_updates_are_those_that_an_emulator_runs(project, capsys):
    project.write("a.pas", WAITING.format(ROWS))
    assert main(["a.pas", "-o", "a.nes"]) == main(["profile", "--input", "40"]) == 0
    found = re.search(r"missed: (\d+).*\nupdates: (\d+)", capsys.readouterr().out)
    machine = Machine(project / "a.nes").run_until("Runs")
    before = machine["Runs"]
    assert abs(machine.run(40)["Runs"] - before - int(found[2])) <= 2 and int(found[1]) > 20


def test_a_program_with_its_own_loop_may_wait_as_it_likes(project, capsys):
    waits = "nes.wait_frame; Ticks := 0; while Ticks = 0 do ;"
    text = WAITING.format("").replace("nes.on_update(Update);", "")
    project.write("a.pas", text.replace("run end", f"run; repeat {waits} until false end"))
    assert main(["profile", "--input", "10"]) == 0
    assert "missed: none\n\nper frame" in capsys.readouterr().out
