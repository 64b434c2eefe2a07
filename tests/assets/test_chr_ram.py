"""On the big boards, tiles load with their screens, and everything shows as it does from ROM."""

import io
from base64 import b64decode
from functools import cache
from random import Random

import numpy
import pytest
from PIL import Image
from support.art import alike, in_rgb, legal_screen, saved
from support.landscapes import landscape
from support.probe import Console
from support.reloading import swapped
from support.roms import GARDEN, ROOT, Rom, art, program

from nes_pascal.assets import preview
from nes_pascal.assets.pack.arrangement import arrange
from nes_pascal.assets.pack.tile_codec import compress_tiles
from nes_pascal.build import steps
from nes_pascal.cartridge.boards import BOARDS
from nes_pascal.diagnostics import Failure, render

BIG = ("uxrom", "mmc1", "mmc3", "unrom512")
LOAD = 16  # frames, at most
# It reads from other banks, between the calls that map those of the screens.
BULK = """var Sum: word; procedure Add; var I, Own: word; begin
    Own := 0; for I := 0 to 19 do Own := Own + data.bulk[I * 1000]; Sum := Own end;"""


def slide_show(count, more="", update=""):
    listed = ", ".join(f"screens.s{n}" for n in range(count))
    return program(
        f"""const Slides: array[1..{count}] of screen = ({listed});
        var Wanted, Shown: byte; {more}
        procedure Update; begin
            if Wanted <> Shown then begin nes.show_screen(Slides[Wanted]); Shown := Wanted end;
            {update} end;""",
        "nes.on_update(Update)",
    )


def as_screens(images, folder):
    return {f"s{n}": saved(image, folder / f"{n}.png") for n, image in enumerate(images)}


def turn_to(machine, number):
    """Gives the frames that it took."""
    machine["Wanted"] = number + 1
    frames = next(n for n in range(1, LOAD) if machine.run(1)["Shown"] == number + 1)
    machine.run(3)
    return frames


def packer_of(rom):
    return steps.packer(rom.outputs.needs, rom.converted, rom.settings)


@pytest.fixture(scope="module")
def slides(tmp_path_factory):
    images = list(map(landscape, range(40)))
    screens = as_screens(images, tmp_path_factory.mktemp("slides"))
    return images, Rom(slide_show(40), {"screens": screens})


@pytest.mark.parametrize("mapper", [*BIG, "auto"])
def test_forty_slides_match_at_every_pixel(slides, mapper):
    images, rom = slides[0], slides[1].on(mapper)
    assert rom.layout.cartridge.mapper == mapper.replace("auto", "uxrom") and rom.image[5] == 0
    if mapper == "auto":
        assert rom.image == rom.on("uxrom").image
        return
    machine = rom.boot_quickly().run(LOAD)
    for number in Random(mapper).sample(range(40), 40):
        turn_to(machine, number)
        assert (in_rgb(machine.nes) == numpy.asarray(images[number])).all(), number


def test_the_slides_tiles_are_compressed_and_counted(slides):
    packer, rom = packer_of(slides[1]), slides[1]
    streams = list(map(compress_tiles, packer.arranged(BOARDS["uxrom"]).ram.sets))
    raw = sum(len(screen.tiles) for screen in packer.assets.screens.values())
    assert raw > 100_000 and all(stream in rom.image for stream in streams)
    assert sum(map(len, streams)) <= 0.65 * raw
    counted = sum(user.size for user in packer.sizes(BOARDS["uxrom"]))
    assert counted == pytest.approx(rom.layout.modules.assets.usage.rom, rel=0.005)


@pytest.mark.parametrize(("mapper", "banks"), [("mmc1", 0), ("mmc3", 32), ("uxrom", 0)])
def test_chr_rom_is_taken_on_request_if_it_holds_the_art(slides, mapper, banks):
    packer = packer_of(slides[1])
    given = packer.assets, packer.needs.assets, packer.needs.features, BOARDS[mapper], packer.at
    assert len(arrange(*given, prefers_chr_rom=True).chr) == banks * 8192


def test_the_preview_shows_what_is_loaded(slides):
    packer = packer_of(slides[1])
    assets, arranged = packer.assets._replace(screens={}), packer.arranged(packer.simplest())
    assert Image.open(io.BytesIO(preview.render(assets, arranged))).height > 8 * 160


def test_the_preview_shows_what_a_world_loads():
    worlds = {"worlds": {"meadow": ROOT / "assets/russet/meadow.tmx"}}
    packer = packer_of(Rom(program("", "nes.show_world(worlds.meadow, 0, 0)"), worlds))
    captions = dict(preview._tables(packer.assets, packer.arranged(packer.simplest())))
    assert "loaded with worlds.meadow" in captions


@pytest.mark.parametrize("mapper", ["mmc1", "mmc3"])
def test_a_little_art_stays_in_chr_rom(mapper, tmp_path):
    images = [legal_screen(seed, 230) for seed in range(7)]
    rom = Rom(slide_show(7), {"screens": as_screens(images, tmp_path)}, mapper=mapper)
    machine = rom.boot_quickly().run(LOAD)
    assert rom.image[5] == 4
    for number, image in enumerate(images):
        assert turn_to(machine, number) <= 4 and alike(in_rgb(machine.nes), image)


def test_tiles_that_are_there_are_not_loaded_again(tmp_path):
    first = landscape(1)
    images = [first, Image.fromarray(numpy.roll(first, 64, axis=1)), landscape(2)]
    rom = Rom(slide_show(3), {"screens": as_screens(images, tmp_path)}, mapper="uxrom")
    machine = rom.boot_quickly().run(LOAD)
    for number, is_loaded in ((0, True), (1, False), (0, False), (2, True), (1, True)):
        assert (turn_to(machine, number) > 4) == is_loaded
        assert alike(in_rgb(machine.nes), images[number])


@pytest.fixture(scope="module")
def busy_game(tmp_path_factory):
    """It has all that shares the tables with the screens, and more maps than stay near."""
    folder, chance = tmp_path_factory.mktemp("busy"), Random(1)
    palette = [color for hue in (1, 5, 8, 10) for color in (15, hue, hue + 16, hue + 48)]
    (folder / "bulk.bin").write_bytes(bytes([1]) * 20000)
    screens = {}
    for n in range(36):
        rows = ("".join(chance.choices("01", k=32)) for _ in range(30))
        (folder / f"{n}.cmap").write_text("\n".join(rows))
        (folder / f"{n}.chr").write_bytes(chance.randbytes(4096))
        (folder / f"{n}.nam").write_bytes(bytes(chance.choices(range(60), k=1024)))
        own = {"file": "nam", "chr": "chr", "collision_map": "cmap"}
        screens[f"s{n}"] = {k: folder / f"{n}.{v}" for k, v in own.items()} | {"palette": palette}
    source = slide_show(
        36,
        BULK + "var M: metasprite; Tile, Walls, X: byte; Pair, Fail: boolean;",
        """if Pair then begin nes.show_screens(screens.s3, screens.s4); Pair := false;
            nes.scroll_to(0, 120) end;
        nes.print(2, 2, 'Hello'); nes.set_tile(2, 4, 65); Walls := 0;
        {$ifdef SHADOW} Tile := nes.get_tile(9, 9); {$endif}
        for X := 0 to 7 do Walls := 2 * Walls + ord(nes.background_collision(8 * X, 80));
        Add; assert(not Fail, 'why')""",
    ).replace(
        "nes.on_update",
        """nes.load_background(); nes.play_music(music.theme);
        M := nes.metasprite_create(hero.stand_0); nes.metasprite_set_position(M, 99, 99);
        nes.metasprite_show(M); nes.on_update""",
    )
    music = {"theme": ROOT / "assets/music/garden.txt"}
    assets = GARDEN | {"screens": screens, "music": music, "data": {"bulk": folder / "bulk.bin"}}

    @cache
    def built_for(mapper):
        """With all this, `get_tile` needs the cartridge's RAM."""
        defines = ("SHADOW",) if BOARDS[mapper].has_ram else ()
        return Rom(source, assets, checks=True, mapper=mapper, defines=defines)

    return folder, built_for


@pytest.mark.parametrize("mapper", BIG)
def test_text_figures_collisions_and_checks_work_with_loaded_tiles(busy_game, mapper, request):
    if mapper in ("mmc3", "unrom512") and not request.config.getoption("exhaustive"):
        pytest.skip("the slide show covers this board's loading")
    folder, rom = busy_game[0], busy_game[1](mapper)
    packer = packer_of(rom)
    machine = rom.boot_quickly().run(LOAD + 4)
    plain = Rom(
        program(
            "var M: metasprite;",
            """nes.load_background(); nes.print(2, 2, 'Hello'); nes.set_tile(2, 4, 65);
            M := nes.metasprite_create(hero.stand_0); nes.metasprite_set_position(M, 99, 99);
            nes.metasprite_show(M)""",
        )
    )
    assert alike(in_rgb(machine.nes), in_rgb(plain.boot_quickly().run(LOAD).nes))

    def drawn(number):
        return numpy.asarray(preview._screen(packer.assets.screens[f"s{number}"], b""))[:240]

    placed = packer.arranged(BOARDS[mapper]).screens
    for number in (35, 0, 17):
        turn_to(machine, number)
        assert alike(in_rgb(machine.run(3).nes)[128:], drawn(number)[128:])
        walls = (folder / f"{number}.cmap").read_text().split()[10][:8]
        assert machine["Walls"] == int(walls, 2)
        if BOARDS[mapper].has_ram:
            assert machine["Tile"] == placed[number].nametable[9 * 32 + 9]
    machine["Pair"] = 1
    both = numpy.concatenate([drawn(3)[120:], drawn(4)[:120]])
    assert alike(in_rgb(machine.run(LOAD).nes)[128:], both[128:])
    assert alike(in_rgb(machine.nes)[:80], both[:80])
    assert machine["Sum"] == 20

    machine["Fail"] = 1
    failing = Rom(program("", "assert(Done, 'why')"), checks=True).boot_quickly().run(LOAD)
    red, expected = machine.run(LOAD).nes.picture, failing.nes.picture
    assert (red[128:] == expected[128:]).all() and (red[:120, :80] == expected[:120, :80]).all()
    assert (red[128:136] == 0x30).any()


@pytest.mark.parametrize("mapper", ["uxrom", "mmc1"])
def test_music_goes_on_during_a_load(busy_game, mapper):
    rom = busy_game[1](mapper)
    calm, loading = (rom.boot_quickly().run(40) for _ in range(2))
    loading["Wanted"] = 9
    sounds = [abs(numpy.fft.rfft(each.run(30).nes.sound)) for each in (calm, loading)]
    assert loading["Shown"] == 9 and numpy.corrcoef(sounds[0][9:], sounds[1][9:])[0, 1] > 0.98


@pytest.mark.parametrize("assets", [{}, {"chr": [art("tiles.chr")]}], ids=["no tiles", "chr"])
def test_a_program_without_scratch_keeps_its_zero_page(assets):
    sprite = "nes.sprite_set_position(1, 9, 9); nes.sprite_set_tile(1, 65); nes.sprite_show(1)"
    source = program("var A, B, C: word;", sprite, "inc(A); inc(B); inc(C)")
    rom = Rom(source, assets)
    on_ram, on_rom = (rom.on(mapper).boot().run(LOAD) for mapper in ("uxrom", "nrom"))
    assert "scratch" not in rom.features and (on_ram.picture == on_rom.picture).all()
    assert (on_ram["A"], on_ram["B"], on_ram["C"]) == (1, 1, 1)
    assert on_ram.picture.any() == bool(assets)


def test_reset_leaves_no_noise_in_the_ram():
    class WithTiles(Console):
        def write_ppu(self, register, value):
            if register == 7 and self.v & 0x3FFF < 0x2000:
                chr_ram[self.v & 0x1FFF] = value
            super().write_ppu(register, value)

    chr_ram, chr_ = bytearray(Random(1).randbytes(8192)), art("tiles.chr")[:160].ljust(8192, b"\0")
    WithTiles(Rom(program("", ""), {"chr": [chr_]}, mapper="uxrom").image, dirty=1).run(
        1, lambda _: (0, 0)
    )
    assert chr_ram == chr_


def test_a_reload_keeps_the_game_while_it_loads_its_screen_again(tmp_path):
    game = """program P; var Steps: byte; procedure Update; begin
        if nes.controller_down(1, nes.button_right) and (Steps < 3) then inc(Steps);
        if Steps = 1 then nes.show_screen(screens.s1) end;
    begin nes.show_screen(screens.s0); nes.on_update(Update); nes.run end."""

    def built(seed):
        screens = as_screens([landscape(0), legal_screen(seed, 240)], tmp_path)
        return Rom(game, {"screens": screens}, mapper="uxrom")

    result = swapped(built(1), built(2))
    assert (result["reason"], result["later"]["values"]) == ("", {"Steps": "3"})
    pixels = numpy.frombuffer(b64decode(result["later"]["pixels"]), "uint8").reshape(240, 256, 4)
    inner = numpy.s_[8:232, 8:248]  # jsnes draws the edges in its own way
    assert alike(pixels[inner], numpy.asarray(legal_screen(2, 240))[inner])


def test_as_many_screens_as_a_game_can_name(request, tmp_path):
    if not request.config.getoption("exhaustive"):
        pytest.skip("it is long")
    images = list(map(landscape, range(255)))
    rom = Rom(slide_show(255), {"screens": as_screens(images, tmp_path)})
    machine = rom.boot_quickly().run(LOAD)
    for number, image in enumerate(images):
        turn_to(machine, number)
        assert (in_rgb(machine.nes) == numpy.asarray(image)).all(), number


def test_no_board_helps_a_table_that_is_too_full(tmp_path):
    screens = as_screens([legal_screen(1, 230)], tmp_path)
    source = program("", "nes.show_screen(screens.s0); nes.set_tile(0, 0, 65)")
    with pytest.raises(Failure) as caught:
        Rom(source, {"screens": screens, "chr": GARDEN["chr"]})
    text = render(caught.value.diagnostics)
    assert "E6059: screen `s0`" in text and "the ROM's `chr`" in text and "mapper" not in text
