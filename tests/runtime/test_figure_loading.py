"""Figures that have more than 256 tiles in all load as they are shown, and never show others'."""

import random
from base64 import b64decode
from copy import deepcopy
from functools import cache

import numpy
import pytest
from PIL import Image
from support.art import alike, in_rgb, saved
from support.figures import at_length
from support.probe import Console
from support.reloading import swapped
from support.roms import GARDEN, SCRATCH, QuickMachine, Rom, spans_in
from support.stepping import Stepper

from nes_pascal.assets.models.tiles import split
from nes_pascal.banking.policy import Policy
from nes_pascal.build import steps
from nes_pascal.build.failed_checks import failed_check
from nes_pascal.diagnostics import Failure, render

# The frames of each figure. One has four tiles, of which a figure's last frame leaves one empty.
LENGTHS = (30, 25, 20, 14, 9, 5, 33, 1)
COUNT = len(LENGTHS)
COLORS = numpy.array([(0, 0, 0, 0), (0, 0, 200, 255), (220, 0, 0, 255), (255,) * 4], "uint8")
PATIENCE = 100  # frames


@cache
def frames_of(figure, length):
    pixels = numpy.random.default_rng(figure).integers(0, 4, (length, 16, 16))
    pixels[-1, 8:, 8:] = 0
    return COLORS[pixels]


def sheets(lengths=LENGTHS):
    def entry(figure, length):
        sheet = Image.fromarray(numpy.hstack(frames_of(figure, length)))
        path = saved(sheet, SCRATCH / f"figure {figure} {length}.png")
        return {"file": path, "frame": [16, 16], "anchor": [0, 0], "duration": 2}

    return {"sprites": {f"f{n}": entry(n, length) for n, length in enumerate(lengths)}}


def corner_of(figure):
    return 16 + 24 * figure, 16 + 24 * figure


def stage(update="", setup="", declarations="", first=0, count=COUNT, drawn=0):
    """Bit N of `Wanted` shows figure N. Those that are in `drawn` are no metasprites."""
    draws = "".join(
        f"""nes.animate(Looks[{n}], f{n}.all); if (Wanted and {1 << n}) <> 0 then
        nes.draw(Looks[{n}].Frame, {corner_of(n)[0]}, {corner_of(n)[1]});\n"""
        for n in range(count)
        if drawn >> n & 1
    )
    shows = "if ((Wanted shr I) and 1) = 1 then nes.metasprite_show(M[I])"
    cast = f"""for I := 0 to {count - 1} do if (({drawn} shr I) and 1) = 0 then
        {shows} else nes.metasprite_hide(M[I])"""
    created = "".join(
        f"""M[{n}] := nes.metasprite_create(f{n}.all_0);
        nes.metasprite_set_animation(M[{n}], f{n}.all);
        nes.metasprite_set_position(M[{n}], {corner_of(n)[0]}, {corner_of(n)[1]});\n"""
        for n in range(count)
        if not drawn >> n & 1
    )
    return f"""program P; var M: array[0..{count - 1}] of metasprite; Wanted, Clock: byte;
        Looks: array[0..{count - 1}] of nes_progress; {declarations}
        procedure Cast; var I: byte; begin {draws} {cast * bool(created)} end;
        procedure Update; begin inc(Clock); {update}; Cast end;
        begin {created} Wanted := {first}; Cast; {setup}; nes.on_update(Update); nes.run end."""


@cache
def plain(**settings):
    return Rom(stage(first=0b110), sheets(), **settings)


def visible(picture):
    """As bits. Each figure must be absent, or else be one of its own frames at every pixel."""
    found, picture = 0, numpy.asarray(picture)[..., :3].astype(int)
    for figure, length in enumerate(LENGTHS):
        x, y = corner_of(figure)
        part = picture[y : y + 16, x : x + 16]
        if (drawn := (part != picture[2, 250]).any(axis=2)).any():
            own = (f for f in frames_of(figure, length) if ((f[..., 3] > 0) == drawn).all())
            assert any(alike(part, frame) for frame in own), f"figure {figure} has wrong tiles"
            found |= 1 << figure
    return found


def look(machine):
    machine.run(1)
    return visible(in_rgb(machine.nes) if isinstance(machine, QuickMachine) else machine.picture)


def tiles_of(bits):
    return sum(4 * length for n, length in enumerate(LENGTHS) if bits >> n & 1)


def frames_until(machine, wanted):
    machine["Wanted"] = wanted
    return next(n for n in range(PATIENCE) if look(machine) == wanted)


def first_picture(machine):
    machine.run(6)  # reset's writes to the palette show as stripes
    return next(seen for _ in range(30) if (seen := look(machine)))


def shuffle(machine, seed, changes):
    """Some casts are replaced before they have loaded."""
    choose, seen = random.Random(seed), 0
    for _ in range(changes):
        wanted = choose.choice([bits for bits in range(256) if tiles_of(bits) <= 256])
        machine["Wanted"], staying = wanted, seen & wanted
        for _ in range(frames := choose.choice([1, 2, 5, PATIENCE])):
            seen = look(machine)
            assert seen & staying == staying
            if seen == wanted:
                break
        assert seen == wanted or frames < PATIENCE
        seen &= wanted


@pytest.mark.parametrize("mapper", ["auto", "mmc3", *map(at_length, ["mmc1", "unrom512"])])
def test_any_cast_that_fits_shows_at_every_pixel(mapper, request):
    rom = plain().on(mapper, Policy(scatters=mapper != "auto"))
    assert (rom.layout.cartridge.mapper, rom.image[5]) == (mapper.replace("auto", "uxrom"), 0)
    machine = rom.boot_quickly()
    assert first_picture(machine) == 0b110
    shuffle(machine, mapper, 150 if request.config.getoption("--exhaustive") else 8)


@pytest.mark.parametrize(
    ("drawn", "mapper"), [(255, "uxrom"), (0b01010101, "mmc1"), (0b00110011, "mmc3")]
)
def test_drawn_figures_load_too(drawn, mapper, request):
    setup = "nes.metasprite_set_palette(M[1], 0)" if drawn != 255 else ""
    text = stage(setup=setup, first=0b110, drawn=drawn)
    rom = Rom(text, sheets()).on(mapper, Policy(scatters=drawn != 255, is_cramped=mapper == "mmc3"))
    machine = rom.boot_quickly().run(20)
    assert look(machine) == 0b110
    shuffle(machine, mapper, 150 if request.config.getoption("--exhaustive") else 8)


def test_a_checked_game_halts_when_a_drawn_figure_does_not_fit():
    rom = Rom(stage(first=0b1000011, drawn=0b11111110), sheets(), checks=True)
    _, line, what = failed_check(rom.boot().run(30).nes.__getitem__, rom.layout.state["symbols"])
    assert line == 4 and "do not fit" in what


def test_a_figure_stays_loaded_until_its_room_is_needed():
    machine = plain().boot_quickly().run(20)
    assert 4 * 14 / 8 < frames_until(machine, 0b1000) <= 4 * 14 / 8 + 3
    assert frames_until(machine, 0b110) <= 2
    frames_until(machine, 0b1)  # 120 tiles, in place of the oldest
    assert frames_until(machine, 0b1100) <= 2
    assert frames_until(machine, 0b10) > 10


def test_exactly_256_tiles_show_together_and_one_more_figure_waits():
    machine, full = plain().boot_quickly().run(20), 0b10011
    assert tiles_of(full) == 256
    frames_until(machine, full)
    machine["Wanted"] = full | 0b10000000
    assert {look(machine) for _ in range(20)} == {full}
    assert frames_until(machine, 0b10000011) <= 4


@pytest.mark.parametrize("has_other_checks", [False, True])
def test_a_checked_game_halts_at_the_metasprite_that_does_not_fit(has_other_checks):
    created = (f"\nM{n} := nes.metasprite_create(f{n}.all_0);" for n in range(3))
    moves = "nes.metasprite_set_animation(M0, f0.all); nes.metasprite_set_animation(M1, f1.all);"
    frames = ", ".join(f"f{n}.all_{k}" for n in range(3) for k in range(LENGTHS[n]))
    text = f"""program P; const Named: array[1..75] of frame = ({frames});
        var M0, M1, M2: metasprite;
        begin {chr(10) * 296} {"".join(created)} {moves * has_other_checks}
        nes.metasprite_show(M0); nes.metasprite_show(M1); nes.run;
        nes.wait_frame; nes.metasprite_show(M2) end."""
    rom = Rom(text, sheets(), checks=True)
    assert ("checks" in rom.features) == has_other_checks
    file, line, what = failed_check(rom.boot().run(30).nes.__getitem__, rom.layout.state["symbols"])
    assert (file, line) == ("test.pas", 302) and "do not fit" in what


def test_moving_a_line_of_a_checked_game_asks_the_same_of_the_packer():
    assert plain(checks=True).outputs.needs == (
        Rom("\n" + stage(first=0b110), sheets(), checks=True).outputs.needs
    )


def test_a_screen_comes_back_with_all_its_figures(tmp_path):
    image = Image.new("RGB", (256, 240))
    image.paste((255, 255, 255), (0, 224, 99, 231))
    update = "if Wanted <> Shown then nes.show_screen(screens.s); Shown := Wanted"
    text = stage(update, "nes.show_screen(screens.s); Shown := Wanted", "var Shown: byte;", 0b11)
    screens = {"screens": {"s": saved(image, tmp_path / "s.png")}}
    machine = Rom(text, sheets() | screens).boot()
    assert first_picture(machine) == 0b11
    for before, wanted in ((0b11, 0b1001000), (0b1001000, 0b10011)):
        machine["Wanted"] = wanted
        seen = [look(machine) for _ in range(16)]
        assert set(seen) <= {before, 0, wanted} and seen[-1] == wanted


BUSY = {
    "alone": ("", "", ""),
    "drawing": (
        "nes.fill_tiles(0, 27, 32, 3, 0); nes.print_number(1, 28, Clock, 3);"
        "nes.rotate_sprites(true);"
        "nes.set_background_palette(1, $0F, 1, 2, 3); Got := nes.get_tile(3, 28)",
        "",
        "var Got: byte;",
    ),
    "queue": ("for I := 0 to 11 do nes.set_tile(I, 28, 0)", "", "var I: byte;"),
    "callback": (
        "nes.set_scroll(0, 0)",
        "nes.on_vblank(Blank)",
        """var Data: byte absolute $2007; Address: byte absolute $2006;
        procedure Blank; var I: byte; begin Address := $23; Address := $80;
        for I := 1 to 50 do Data := 0 end;""",
    ),
}


@pytest.mark.parametrize("name", ["drawing", *map(at_length, ["alone", "queue", "callback"])])
def test_loading_shares_the_vblank(name):
    update, setup, declarations = BUSY[name]
    update += "; if not Began then Wanted := %1000010; Began := true"
    text = stage(update, setup, f"var Began: boolean; {declarations}", 0b10)
    rom = Rom(text, sheets(), background_queue=12)
    console = Console(rom.image, dirty=7)
    frames = console.run(12, lambda _: (0, 0))
    assert not console.faults
    assert {frame.picture["@scroll"] for frame in frames} == {"0,0"}
    shuffle(rom.boot_quickly().run(20), name, 3)


class WithTiles(Stepper):
    def __init__(self, image):
        self.tiles = bytearray(0x2000)
        super().__init__(image, dirty=3)

    def write_ppu(self, register, value):
        if register == 7 and self.v < len(self.tiles):
            self.tiles[self.v] = value
        super().write_ppu(register, value)


@pytest.mark.parametrize("more", [at_length(""), "nes.rotate_sprites(true)"])
def test_no_nmi_leaves_a_sprite_with_another_figure_s_tile(more, request):
    """Figure 6 takes the room of figure 1, and the updates run late, so that none waits."""
    update = f"nes.metasprite_restart_animation(M[1]); {more}"
    rom = Rom(stage(update, first=0b11), sheets())
    packer = steps.packer(rom.outputs.needs, rom.converted, rom.settings)
    figures = packer.arranged(rom.layout.cartridge.board).sprites
    own = [set(split(figures[f"f{n}"].loaded.chr)) for n in range(COUNT)]
    console, has_replaced = WithTiles(rom.image), False
    console.run(2, lambda _: (0, 0))
    console.ram[spans_in(rom.labels)["Wanted"][0]] = 0b1000001
    console.interrupt()
    for _ in range(30):
        console.step()
    console.interrupt()
    flags = [rom.layout.state["symbols"][name] for name in ("nes_oam_busy", "nes_staged_tiles")]
    is_long = request.config.getoption("--exhaustive")
    for step in range(7000):
        before = [console[flag] for flag in flags]
        console.step()
        if before != [console[flag] for flag in flags] or (is_long and step % 7 == 0):
            trial = deepcopy(console)
            trial.interrupt()
            has_replaced |= trial.tiles != console.tiles
            for y, tile, _, _ in zip(*[iter(trial.oam)] * 4, strict=True):
                drawn = bytes(trial.tiles[0x1000 + 16 * tile :][:16])
                assert y >= 0xEF or drawn in own[(y - 15) // 24]
    assert has_replaced


def test_hardware_sprites_keep_their_tiles():
    setup = "nes.set_sprite_palette(3, $0F, 1, $16, $30); nes.sprite_set_palette(63, 3);"
    setup += "nes.sprite_set_position(63, 200, 20); nes.sprite_set_tile(63, 6); nes.sprite_show(63)"
    machine = Rom(stage(setup=setup, first=1), sheets() | {"chr": GARDEN["chr"]}).boot().run(20)
    before = machine.picture[16:32, 200:208]
    assert len(numpy.unique(before)) > 2
    for wanted in (0b1100, 0b1000000, 0b1):
        frames_until(machine, wanted)
        assert (machine.picture[16:32, 200:208] == before).all()


def test_a_reload_loads_what_is_shown():
    update = "if nes.controller_down(1, nes.button_right) then Wanted := %11000"
    rom = Rom(stage(update, first=0b11), sheets())
    result = swapped(rom, rom)
    assert result["reason"] == ""
    for when in ("earlier", "last"):
        pixels = numpy.frombuffer(b64decode(result[when]["pixels"]), "uint8").reshape(240, 256, 4)
        assert visible(pixels) == 0b11000


def test_figures_that_fit_pay_nothing():
    rom = Rom(stage(count=2), sheets())
    assert rom.layout.cartridge.mapper == "nrom"
    assert "nes_figure_state" not in rom.on("uxrom").layout.state["symbols"]


def test_the_report_counts_a_figure_s_tiles():
    rom = plain()
    sizes = steps.packer(rom.outputs.needs, rom.converted, rom.settings).sizes(
        rom.layout.cartridge.board
    )
    assert 119 * 16 < next(each.size for each in sizes if each.name == "f0") < 119 * 16 + 30 * 25


@pytest.mark.parametrize(
    ("lengths", "settings", "expected"),
    [
        ((65, 1), {}, "the figure `f0` has 259 tiles, and there is room for 256"),
        ((40, 40), {"mapper": "cnrom"}, "the sprites need 318 tiles"),
        ((40, 40), {"background_queue": 31}, "the vblank has no time for a tile"),
    ],
)
def test_what_cannot_load_is_refused(lengths, settings, expected):
    with pytest.raises(Failure) as caught:
        Rom(stage("nes.set_tile(1, 1, 0)", count=2), sheets(lengths), **settings)
    assert expected in render(caught.value.diagnostics)
