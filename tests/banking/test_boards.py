"""Which board a game gets, and what is said when it fits none."""

import pytest
from support.probe import Console
from support.projects import NES_PASCAL, execute
from support.roms import GARDEN, Machine, Rom, program
from support.scattering import BIG_BOARDS, QUICK, SONGS

from nes_pascal.cartridge.header import read_header
from nes_pascal.diagnostics import Failure, render


def with_data(folder, *sizes, declarations="", body="", **settings):
    for number, size in enumerate(sizes):
        (folder / f"{number}.bin").write_bytes(bytes([number + 1]) * size)
    reads = "".join(f"inc(Sum, data.part{n}[Sum + {size - 200}]); " for n, size in enumerate(sizes))
    assets = {"data": {f"part{n}": folder / f"{n}.bin" for n in range(len(sizes))}}
    return Rom(program(f"var Sum: word; {declarations}", "", reads + body), assets, **settings)


def char_tables(count, width):
    kind = f"array[0..255, 0..{width - 1}] of char"
    return "".join(
        f"const T{n}: {kind} = ({','.join([repr(str(n))] * 256)});" for n in range(count)
    )


def refusal(build):
    with pytest.raises(Failure) as caught:
        build()
    return " ".join(render(caught.value.diagnostics).split())


LARGE = {"declarations": "var Map: array[0..4999] of byte;", "body": "inc(Map[Sum])"}


@pytest.mark.parametrize(
    ("sizes", "more", "mapper", "kib", "reason"),
    [
        ([30_000], {}, "nrom", 32, ""),
        ([20_000] * 2, {}, "uxrom", 64, "`nrom` has too little ROM"),
        ([60_000] * 4, {}, "uxrom", 256, "`nrom` has too little ROM"),
        ([1000], LARGE, "mmc1", 32, "`uxrom` has too little RAM"),
        ([60_000] * 5, {}, "mmc3", 512, "`mmc1` has too little ROM"),
        ([49_600] * 10, LARGE, "mmc3", 512, "`mmc1` has too little ROM"),
    ],
)
def test_auto_takes_the_simplest_that_serves(sizes, more, mapper, kib, reason, tmp_path):
    rom = with_data(tmp_path, *sizes, **more)
    cartridge = rom.layout.cartridge
    assert (cartridge.mapper, cartridge.prg_bytes, cartridge.reason) == (mapper, kib << 10, reason)
    assert read_header(rom.image).prg_bytes + cartridge.chr_bytes + 16 == len(rom.image)
    assert rom.boot().run_until()["Sum"] == sum(range(len(sizes) + 1))


def test_too_much_names_the_largest_and_the_board_that_would_hold_it(tmp_path):
    text = refusal(lambda: with_data(tmp_path, *[60_000] * 4, 65_000, mapper="uxrom"))
    assert "E5008" in text and "65000 part4" in text and "the board `mmc3` would hold it" in text
    text = refusal(lambda: with_data(tmp_path, *[60_000] * 9))
    assert "the largest board has 524288" in text and "would hold" not in text
    text = refusal(lambda: with_data(tmp_path, 1000, **LARGE, mapper="uxrom"))
    assert "E5003" in text and "5000 Map" in text and "the board `mmc1` would hold it" in text


def test_a_full_fixed_bank_says_so_and_auto_finds_a_larger_one(tmp_path):
    (tmp_path / "big.s").write_text(".export _Fast\n.res 20000\n_Fast: lda #7\nrts\n")
    declarations = "var B: byte; function Fast: byte; external;"
    tables = char_tables(3, 32)
    body = "B := Fast; B := B + ord(T0[B, B]) + ord(T1[B, 0]) + ord(T2[B, 0])"
    (tmp_path / "p.pas").write_text(program(declarations + tables, body))
    command = [*NES_PASCAL, "p.pas", "-o", "p.nes", "--asm", "big.s"]
    text = execute([*command, "--mapper", "uxrom"], tmp_path, status=1).err
    assert "E5012" in text and "20003 big" in text and "the board `mmc3` would hold it" in text
    assert "on mmc3" in execute(command, tmp_path).out
    assert Machine(tmp_path / "p.nes").run_until()["B"] > 0


def test_assembly_reads_a_table_of_the_program(tmp_path):
    (tmp_path / "peek.s").write_text(".export _Peek\n.import _T5\n_Peek: lda _T5\nrts\n")
    tables = char_tables(7, 25)
    body = "".join(f"Sum := Sum + ord(T{n}[lo(Sum), 0]); " for n in range(7)) + "B := Peek"
    (tmp_path / "p.pas").write_text(
        program(f"var B: byte; Sum: word; function Peek: byte; external; {tables}", body)
    )
    assert (
        "on uxrom"
        in execute([*NES_PASCAL, "p.pas", "-o", "p.nes", "--asm", "peek.s"], tmp_path).out
    )
    assert Machine(tmp_path / "p.nes").run_until()["B"] == ord("5")


@pytest.mark.parametrize("mapper", BIG_BOARDS)
@pytest.mark.parametrize("mirroring", ["horizontal", "vertical"])
def test_the_nametables_are_mirrored_as_asked(mapper, mirroring):
    body = "nes.print(1, 1, 'HERE'); nes.print(33, 33, 'THERE'); nes.scroll_to(100, 100)"
    near = Rom(program("", body), {}, mirroring=mirroring)
    pictures = [each.boot_quickly().run(20).nes.picture for each in (near, near.on(mapper, QUICK))]
    assert (pictures[0] == pictures[1]).all()


@pytest.mark.parametrize("mapper", ["mmc1", "mmc3"])
def test_large_variables_move_to_the_cartridge_and_start_at_zero(mapper):
    declarations = """var Map: array[0..5999] of byte; Grid: array[0..1399] of byte; W, Sum: word;
        procedure Work; var Spare: array[0..999] of byte;
        begin for W := 0 to 999 do Spare[W] := Map[W] + 1;
        for W := 0 to 999 do inc(Sum, Spare[W]) end;"""
    body = "Work; for W := 0 to 5999 do inc(Sum, Map[W] + Grid[W shr 3] + nes.get_tile(1, 1))"
    rom = Rom(program(declarations, body), {}, mapper=mapper)
    assert rom.layout.usage.cartridge_ram > 7000
    for seed in (1, 2):
        console = Console(rom.image, dirty=seed)
        console.run(1, lambda _: (0, 0))
        assert rom.variables(console.__getitem__)["Sum"] == (1000).to_bytes(2, "little")


def test_tiles_text_sprites_and_music_fit_together():
    declarations = "var M: metasprite; Tile: byte; Enemies: array[0..299] of byte;"
    body = """M := nes.metasprite_create(hero.stand_0); nes.metasprite_show(M);
        nes.rotate_sprites(true); nes.play_music(music.play);
        nes.set_tile(2, 2, 9); nes.print(1, 1, 'HI')"""
    after = "nes.wait_frame; Tile := nes.get_tile(2, 2); inc(Enemies[Tile])"
    rom = Rom(program(declarations, body, after), GARDEN | SONGS)
    assert (rom.layout.cartridge.mapper, rom.boot().run_until()["Tile"]) == ("mmc1", 9)


def test_calls_that_banks_make_too_deep_are_refused():
    chain = "var B: byte; procedure P0; begin inc(B) end;" + "".join(
        f"procedure P{n}; begin P{n - 1}; inc(B) end;" for n in range(1, 70)
    )
    rom = Rom(program(chain, "P69"), {}, optimize="none")
    assert "E5007" in refusal(lambda: rom.on("mmc3", QUICK))
    assert rom.on("mmc3").boot().run_until()["B"] == 70


def test_an_array_that_saves_crowd_out_of_the_cartridge_is_named_with_them():
    declarations = "var Map: array[0..8099] of byte; W: word;"
    text = refusal(lambda: Rom(program(declarations, "inc(Map[W]); nes.save(0, W)"), {}))
    assert "the cartridge has 8192 bytes of RAM, and 8" in text
    assert "8100 Map" in text and "battery" in text
