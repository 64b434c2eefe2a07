"""`profile --replay` plays what the player has recorded, frame for frame."""

import pytest

from nes_pascal.cli import main
from nes_pascal.live.recording import Edit, Recording, Stretch
from nes_pascal.testing import Game, build
from nes_pascal.testing.recorded.files import store
from nes_pascal.testing.recorded.rehearsal import _memory, rehearse

PROGRAM = """program P;
var Updates, Gold: byte; Flags: set of 0..7 = [1];
procedure Update;
begin
    inc(Updates);
    if nes.controller_pressed(1, nes.button_b) then begin Gold := 9; nes.save(0, Gold) end;
    if nes.controller_pressed(1, nes.button_start) then if not nes.load(0, Gold) then Gold := 1;
    if nes.controller_pressed(2, nes.button_a) and (Gold = 9) and (Flags = []) then
        assert(Updates <> {});
end;
begin nes.on_update(Update); nes.run end.
"""
MANIFEST = '[rom.other]\nsource = "none.pas"\n[rom.a]\nsource = "a.pas"\nchecks = true\n'
OPENING = 'def test_it(start_game):\n    game = start_game("a")\n    '


@pytest.fixture(autouse=True)
def game(project, monkeypatch):
    project.write("a.pas", PROGRAM.format(0))
    project.write("nes-pascal.toml", MANIFEST)
    monkeypatch.chdir(project.root)


def test_its_saves_edits_and_both_pads_arrive_in_the_same_frames(project, capsys):
    rom = build("a", project.root)
    saves = Game(rom).run(1, "b").run(3).saves
    game = Game(rom, saves=saves).run(2).run(1, "start").run(2)
    game["Flags"] = set()
    game.run(1, pad2=["a"])
    moves = [Stretch([], (0, 0), 2, False), Stretch([], (8, 0), 1, False)]
    moves += [Stretch([], (0, 0), 2, False), Stretch([Edit("Flags", [])], (0, 1), 1, False)]
    recording = Recording("a.nes", rom._image, saves, moves, _memory(game), False)
    test = store(project.root, rehearse(rom, recording)).path
    (project / "SConstruct").unlink()  # so that no process need be started
    project.write("a.pas", PROGRAM.format(game["Updates"]))
    assert main(["profile", "--replay", test]) == 1
    assert "a.pas:9:1: error E6042: the game halted in frame 7" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def (", "1:1: error E6047: this is not Python"),
        ("\0", "this is not Python"),
        ("", "one function, not 0"),
        (f"{OPENING}game.run(0)", "runs no frames"),
        (f"{OPENING}game.power_cycle()", "3:5: error E6047: the player does not write"),
        (f"{OPENING}game.run(1, 'jump')", "`jump` is not a button"),
        (f"{OPENING}game.run('a')", "write this as in"),
        (f"{OPENING}game.run(2 * 3)", "only plain values"),
        (f"{OPENING}game.run(36001)", "to 36000 frames"),
        (f"{OPENING}saves = (here / 'a.pas').read_bytes()", "bytes, not 8192"),
        (f"{OPENING}game['Golf'] = 1; game.run()", "3:5: error E6047: there is no"),
    ],
)
def test_what_cannot_be_replayed_is_refused(text, message, project, capsys):
    (project / "SConstruct").unlink()
    project.write("played.py", text)
    assert main(["profile", "--replay", "played.py"]) == 1
    assert message in capsys.readouterr().err
