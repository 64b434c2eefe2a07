"""A big game in real SCons: edits cost no more steps than a small game's, and leave no trace."""

from PIL import Image
from support.art import legal_screen
from support.roms import Machine

MANIFEST = """[rom.game]
source = "game.pas"
screens = { room = "room.png" }
data = { one = "one.bin", two = "two.bin" }
sounds = { beep = { notes = "C4" } }
"""
SOURCE = """program Big; var W, Sum: word; Done: boolean;
begin nes.show_screen(screens.room); nes.run; nes.play_sound(sounds.beep);
W := nes.random_byte(); Sum := data.one[W] + word(data.two[W]); Done := true end."""


def test_art_can_take_a_game_to_another_board_and_back_without_a_compilation(project):
    def painted(seed, tiles):
        (legal_screen(seed, tiles) if tiles else Image.new("RGB", (256, 240))).save(
            project / "room.png"
        )
        return project.scons(), (project / "game.nes").read_bytes()

    project.write("nes-pascal.toml", MANIFEST)
    project.write("game.pas", SOURCE)
    for number, name in enumerate(("one.bin", "two.bin"), 1):
        (project / name).write_bytes(bytes([number]) * 15_550)
    first, small = painted(1, 0)
    assert " on " not in first.out
    second, big = painted(2, 200)
    assert "on uxrom" in second.out and not second.step("compile")
    assert Machine(project / "game.nes").run_until()["Sum"] == 3
    project.write("nes-pascal.toml", MANIFEST.replace("C4", "C4..C6"))
    assert not project.scons().step("compile")
    project.write("nes-pascal.toml", MANIFEST)
    assert [painted(1, 0)[1], painted(2, 200)[1]] == [small, big]
