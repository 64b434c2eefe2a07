"""Whatever runs out, the error names its largest users of every kind, and a way out."""

import pytest
from support.art import legal_screen
from support.projects import NES_PASCAL, execute
from support.roms import GARDEN, ROOT, Rom, program

from nes_pascal.diagnostics import render
from nes_pascal.diagnostics.overflow import Overflow


def overflow(declarations, body, assets, mapper="nrom", **settings):
    with pytest.raises(Overflow) as caught:
        Rom(program(declarations, body), assets, mapper=mapper, **settings)
    return caught.value.shortage, " ".join(render(caught.value.diagnostics).split())


@pytest.mark.parametrize("count", [2, 5])
def test_the_rom(count, tmp_path):
    (tmp_path / "big.bin").write_bytes(bytes(20_000))
    assets = {
        "data": {f"part{n}": tmp_path / "big.bin" for n in range(count)},
        "music": {"theme": ROOT / "assets/music/garden.txt"},
        "screens": {"garden": ROOT / "assets/garden.png"},
    }
    body = "".join(f"inc(W, data.part{n}[W]); " for n in range(count))
    body += "nes.play_music(music.theme); nes.show_screen(screens.garden)"
    shortage, text = overflow("var W: word;", body, assets)
    assert f"{20_000 * count} data 20000 part0 20000 part1" in text
    assert {user.kind for user in shortage.users} == {
        "data",
        "music",
        "screens",
        "routines",
        "runtime",
    }
    assert "shorten the largest `data`, or store it packed and unpack it in the game" in text
    assert text.endswith('the board `uxrom` would hold it: set `mapper = "auto"`')


def test_the_figure_is_exact(tmp_path):
    def built(size):
        (tmp_path / "big.bin").write_bytes(bytes(size))
        return "var W: word;", "W := data.big[W]", {"data": {"big": tmp_path / "big.bin"}}

    shortage, _ = overflow(*built(32_700))
    declarations, body, assets = built(32_700 - (shortage.used - shortage.limit))
    layout = Rom(program(declarations, body), assets).layout
    assert (layout.cartridge.mapper, layout.usage.rom) == ("nrom", shortage.limit)


def test_the_ram():
    declarations = """var Map: array[0..599] of byte;
        procedure Work; var Spare: array[0..299] of byte;
        begin Spare[Map[1]] := 1; Map[2] := Spare[Map[3]] end;"""
    _, text = overflow(declarations, "Work; Map[0] := nes.get_tile(1, 1)", {})
    assert all(
        each in text for each in ("960 tile_shadow", "600 Map", "300 Work.Spare", "`nes.get_tile`")
    )


@pytest.mark.parametrize(
    ("segment", "size", "way_out"),
    [
        ("ZEROPAGE", 255, "move the rest to `BSS`"),
        ("BSS", 1600, "reserve less"),
        ("RODATA", 32_700, "shorten"),
    ],
)
def test_an_assembly_file(segment, size, way_out, tmp_path):
    (tmp_path / "greedy.s").write_text(f'.segment "{segment}"\n.res {size}\n')
    (tmp_path / "p.pas").write_text(program("", ""))
    command = [*NES_PASCAL, "p.pas", "-o", "p.nes", "--asm", "greedy.s", "--mapper", "nrom"]
    done = execute(command, tmp_path, status=1)
    assert f"{size} greedy" in done.err
    assert way_out in done.err


def test_the_sprites():
    declarations = "var Crowd: array[1..15] of metasprite; Sparks: array[1..9] of sprite;"
    body = "nes.metasprite_create_all(Crowd, hero.stand_0); nes.sprite_create_all(Sparks)"
    shortage, text = overflow(declarations, body, GARDEN)
    assert f"{shortage.used - 9} Crowd (hero) 9 sprites 9 Sparks create fewer" in text


def test_the_tiles(tmp_path):
    for seed in range(3):
        legal_screen(seed).save(tmp_path / f"{seed}.png")
    assets = {"screens": {f"room{n}": tmp_path / f"{n}.png" for n in range(3)}}
    body = (
        "".join(f"nes.show_screen(screens.room{n}); " for n in range(3)) + "nes.print(1, 1, 'AB')"
    )
    _, text = overflow("", body, assets, mapper="nrom")
    assert all(each in text for each in ("room0", "room1", "room2", "letters", 'mapper = "auto"'))


def test_the_vblank():
    _, text = overflow("", "nes.set_tile(1, 1, 1); nes.sprite_show(1)", {}, background_queue=127)
    assert all(each in text for each in ("queued writes", "sprites", "set `background_queue` to"))


@pytest.mark.parametrize("depth", [770, 3000])
def test_the_levels_of_a_recursion(depth):
    declarations = f"""var Sum: byte; procedure Down(N: byte); depth {depth};
        begin if N > 0 then Down(N - 1); inc(Sum, N) end;"""
    text = overflow(declarations, "Down(Sum); nes.print(1, 1, 'A')", {})[1]
    assert "lower the `depth`" in text
