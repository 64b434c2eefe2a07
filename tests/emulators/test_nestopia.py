"""Holds the front end for Nestopia to what a console does, with ROMs of a few lines."""

from pathlib import Path

import numpy as np
import pytest
from support.audio import module, saved
from support.bare_roms import bare_rom
from support.cynes_colors import as_cynes_shows
from support.nestopia import SAMPLE_RATE, Nestopia, pitch_of
from support.roms import BUTTONS, Rom, program

WARM_UP = 5
NMI_ON = "lda #$80\n sta $2000"
CPU_HERTZ = {"ntsc": 1_789_773, "pal": 1_662_607, "dendy": 1_773_448}
FRAME_CYCLES = {"ntsc": 29_780.5, "pal": 33_247.5, "dendy": 35_464}

# With rendering off, the whole picture is the backdrop.
SHOW_COLOR_0_WITH_MASK_1 = """
        lda #$3F
        sta $2006
        ldx #0
        stx $2006
        lda 0
        sta $2007
        stx $2006
        stx $2006
        lda 1
        sta $2001"""

READ_PADS_INTO_0_AND_1 = """
        ldx #1
        stx $4016
        dex
        stx $4016
        ldy #8
:       lda $4016
        lsr a
        rol 0
        lda $4017
        lsr a
        rol 1
        dey
        bne :-"""

COUNT_IN_X_AND_Y = f"""{NMI_ON}
:       inx
        bne :-
        iny
        jmp :-"""
COUNTING_CYCLES = 5 + 4 / 256
MOVE_THE_COUNT_TO_0 = "stx 0\n sty 1\n ldx #0\n ldy #0"

PERIOD = 253
PLAY_THE_PERIOD = f"""
        lda #1
        sta $4015
        lda #%10111111
        sta $4000
        lda #{PERIOD}
        sta $4002
        lda #0
        sta $4003"""

COUNT_STARTS = """
        lda #$80        ; an MMC3's RAM is off until this, which an MMC1 takes as a reset
        sta $A001
        inc $7FFF
        lda $7FFF
        sta 0"""


def test_a_picture_holds_every_colour_number_and_the_emphasis():
    console = Nestopia(bare_rom(NMI_ON, SHOW_COLOR_0_WITH_MASK_1)).run(WARM_UP)
    for color in range(64):
        emphasis = color % 9 % 8
        console[0:2] = bytes([color, emphasis << 5])
        assert np.array_equal(console.run(2).picture, np.full((240, 256), emphasis << 6 | color))


def test_cynes_tells_all_colours_apart_but_the_blacks_and_the_whites():
    alike = {}
    for number, rgb in enumerate(as_cynes_shows(range(64))):
        alike.setdefault(bytes(rgb), []).append(number)
    blacks = [0x0D, 0x0E, 0x0F, 0x1D, 0x1E, 0x1F, 0x2E, 0x2F, 0x3E, 0x3F]
    assert [each for each in alike.values() if len(each) > 1] == [blacks, [0x20, 0x30]]


def test_each_button_reaches_its_own_pad():
    console = Nestopia(bare_rom(NMI_ON, READ_PADS_INTO_0_AND_1)).run(WARM_UP)
    for name, bit in BUTTONS.items():
        assert console.run(1, name)[0:2] == bytes([bit, 0])
        assert console.run(1, pad2=[name])[0:2] == bytes([0, bit])
    assert console.run(1, "a", "up", "left", "right")[0] == BUTTONS["a"] | BUTTONS["up"]


@pytest.mark.parametrize("region", FRAME_CYCLES)
def test_a_frame_is_as_long_as_in_the_region_of_the_header_or_of_the_console(region):
    def rom(region):
        return bare_rom(COUNT_IN_X_AND_Y, MOVE_THE_COUNT_TO_0, region=region)

    other = "pal" if region == "ntsc" else "ntsc"
    for console in (Nestopia(rom(region)), Nestopia(rom(other), region=region)):
        counted = int.from_bytes(console.run(WARM_UP + 2)[0:2], "little") * COUNTING_CYCLES
        assert 0 < FRAME_CYCLES[region] - counted < 40  # the NMI takes the rest


@pytest.mark.parametrize(("region", "frames"), [("ntsc", 30), ("pal", 25), ("dendy", 25)])
def test_a_period_has_the_pitch_of_the_regions_clock(region, frames):
    sound = Nestopia(bare_rom(PLAY_THE_PERIOD), region=region).run(WARM_UP).run(frames).sound
    assert len(sound) == SAMPLE_RATE // 2
    assert pitch_of(sound) == pytest.approx(CPU_HERTZ[region] / 16 / (PERIOD + 1), rel=0.001)


def test_a_compiled_song_is_in_tune_and_then_silent(tmp_path):
    rows = ["A-3 00 . ...", "C-4 00 . ...", "--- .. . ...", "... .. . C00"]
    assets = {"music": {"tune": saved(tmp_path, module(rows, speed=20))}}
    console = Nestopia(Rom(program("", "nes.play_music(music.tune)"), assets).image)
    first, second, rest = (console.run(10).run(10).sound for _ in range(3))
    assert [pitch_of(first), pitch_of(second)] == pytest.approx([440, 523.25], rel=0.005)
    assert rest.std() < first.std() / 10


@pytest.mark.parametrize("mapper", [1, 4])
def test_a_battery_keeps_the_save_ram_and_nothing_else(mapper):
    save = bytes(range(256)) * 31 + bytes(256)
    console = Nestopia(bare_rom(COUNT_STARTS, mapper=mapper, battery=True), save_ram=save)
    console[9] = 9
    assert (console.run(WARM_UP)[0], console[9]) == (1, 9)
    assert (console.power_cycle().run(WARM_UP)[0], console[9]) == (2, 0)
    assert console.save_ram == save[:-1] + b"\2"


def test_without_a_battery_nothing_is_kept():
    image = bare_rom(COUNT_STARTS, mapper=4)
    console = Nestopia(image).run(WARM_UP)
    assert (console[0], b"") == (console.power_cycle().run(WARM_UP)[0], console.save_ram)
    with pytest.raises(ValueError, match="keeps 0 bytes"):
        Nestopia(image, save_ram=bytes(0x2000))


def test_consoles_share_nothing_and_are_unloaded_when_dropped():
    def loaded():
        lines = Path("/proc/self/maps").read_text(encoding="utf-8").splitlines()
        return {line.split()[5] for line in lines if "nestopia_libretro" in line}

    image, before = bare_rom(NMI_ON, "inc 0"), loaded()
    first, second = (Nestopia(image).run(WARM_UP) for _ in range(2))
    first[0], second[0] = 10, 20
    assert (first.run(3)[0], second.run(1)[0], first[0]) == (13, 21, 13)
    assert len(loaded() - before) == 2
    del first
    assert (len(loaded() - before), second.run(1)[0]) == (1, 22)


def test_what_cannot_be_run_is_refused():
    with pytest.raises(ValueError, match="cannot load"):
        Nestopia(b"not a ROM" * 9)
    with pytest.raises(ValueError, match="not 'secam'"):
        Nestopia(bare_rom(""), region="secam")
