"""Game tests of programs that save, and on boards and consoles that cynes lacks."""

import sys

import pytest
from support.projects import Project, execute

from nes_pascal.testing import Game, UnsupportedBoard, build

PROGRAM = """program P;
var Gold, Loose: byte; Found: boolean; Map: array[0..2999] of byte;
procedure Update;
begin
    if nes.controller_pressed(1, nes.button_a) then nes.save(0, Gold);
    Map[1] := Map[2999] + Loose
end;
begin Found := nes.load(0, Gold); nes.on_update(Update); nes.run end."""
ROMS = """
[rom.mmc1]
source = "saver.pas"
[rom.mmc3]
source = "saver.pas"
mapper = "mmc3"
[rom.flash]
source = "a.pas"
mapper = "unrom512"
[rom.pal]
source = "a.pas"
region = "pal"
[build]
cache = false
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("saver"))
    project.append("nes-pascal.toml", ROMS)
    project.write("saver.pas", PROGRAM)
    return project.root


@pytest.mark.parametrize(("board", "seed"), [("mmc1", None), ("mmc3", 1)])
def test_only_saves_outlast_the_power(root, board, seed):
    game = Game(rom := build(board, root), ram_seed=seed)
    assert not game["Found"]
    game["Gold"], game["Loose"], game["Map[2999]"] = 30, 4, 5
    assert game.run(3, "a")["Map[1]"] == 9
    game["Gold"] = 31
    game.power_cycle()
    assert [game[name] for name in ("Found", "Gold", "Loose", "Map[2999]")] == [True, 30, 0, 0]
    assert Game(rom, saves=game.saves)["Gold"] == 30
    assert not Game(rom)["Found"]
    with pytest.raises(ValueError, match="8192 bytes"):
        Game(rom, saves=b"short")


def test_another_region_is_played_with_a_warning(root):
    with pytest.warns(UserWarning, match="PAL console.*NTSC speed"):
        game = Game(build("pal", root))
    game["Value"] = 9
    assert (game.power_cycle()["Value"], game.saves) == (1, None)


def test_a_board_that_cynes_lacks_is_refused_with_an_offer(root):
    with pytest.raises(UnsupportedBoard, match='mapper = "mmc3"'):
        Game(build("flash", root))
    (root / "test_it.py").write_text("def test_it(start_game):\n    start_game('flash')\n")
    command = [sys.executable, "-m", "pytest", "-p", "nes_pascal.pytest_plugin"]
    shown = execute(command, root, status=1).out
    assert 'mapper = "mmc3"' in shown and "UnsupportedBoard" not in shown
