import re

import pytest
from PIL import Image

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
