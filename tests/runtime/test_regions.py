"""PAL, Dendy and `any`: finding the console, and playing in tune and in time on it."""

from functools import cache
from itertools import groupby

import numpy as np
import pytest
from py65.devices.mpu6502 import MPU
from support import tracker
from support.audio import Listener, module, random_module, saved, wait
from support.nestopia import SAMPLE_RATE, Nestopia, pitch_of
from support.roms import ROOT, SCRATCH, Rom, program, spans_in
from support.tracker import OPENING, SILENCE, Song

from nes_pascal.cartridge.timing import CONSOLES, timing_of

CPU_HERTZ = {"ntsc": 1_789_773, "pal": 1_662_607, "dendy": 1_773_448}
FRAME_CYCLES = {"ntsc": 29_780.5, "pal": 33_247.5, "dendy": 35_464}
VBLANK_CYCLES = {"ntsc": 2273, "pal": 7459, "dendy": 2273}
RATES = {"ntsc": 60, "pal": 50, "dendy": 50}
FOUND = {"ntsc": 60, "pal": 50 | 0x40, "dendy": 50 | 0x80}  # in `nes_region`
AT_50_HERTZ = [("pal", "pal"), ("dendy", "dendy"), ("any", "pal"), ("any", "dendy")]
EVERY_PAIR = [("ntsc", "ntsc"), ("any", "ntsc"), *AT_50_HERTZ]
THEME = ROOT / "assets/music/garden.txt"
PLAY = "nes.play_music(music.tune)"
ASKS = program("var Rate: byte;", "Rate := nes.frame_rate()")


def test_the_table_of_consoles():
    for name, timing in CONSOLES.items():
        assert timing.frame_rate == round(timing.cpu_hertz / timing.frame_cycles) == RATES[name]
        assert 0 <= timing.frame_cycles - FRAME_CYCLES[name] < 1
        assert timing_of(name).vblank_cycles == VBLANK_CYCLES[name]
    assert timing_of("any") == timing_of("ntsc")


@pytest.mark.parametrize(("region", "console"), EVERY_PAIR)
def test_the_frame_rate(region, console):
    text = program(
        "var Before, After, InNmi: byte; procedure P; begin InNmi := nes.frame_rate() end;",
        "Before := nes.frame_rate(); nes.on_vblank(P)",
        "After := nes.frame_rate() + 1",
    )
    rom = Rom(text, {}, region=region)
    nes, spans = Nestopia(rom.image, region=console).run(12), spans_in(rom.labels)
    rate = RATES[console]
    assert [nes[spans[name][0]] for name in ("Before", "After", "InNmi")] == [rate, rate + 1, rate]


@pytest.mark.parametrize("region", RATES)
def test_in_one_region_the_frame_rate_is_a_constant(region):
    text = "program P; var B: byte; begin B := {} div 2; nes.run end."
    rates = "nes.frame_rate()", RATES[region]
    asked, written = (Rom(text.format(rate), {}, region=region) for rate in rates)
    assert asked.image == written.image


def test_game_tests_run_a_rom_for_pal_as_if_on_ntsc():
    assert Rom(ASKS, {}, region="pal").boot().run_until()["Rate"] == 50


def test_a_rom_for_any_region_looks_only_if_it_has_to():
    assert Rom(program("", ""), {}, region="any").features == ["core"]
    assert Rom(ASKS, {}, region="any").boot().run_until()["Rate"] == 60


class Clocked:
    """A CPU and a vblank flag, which is lost if it is read on the cycle that sets it."""

    def __init__(self, image, frame, vblank, first):
        self.memory = [*bytes(0x8000), *image[16:0x8010]]
        self.frame, self.vblank, self.first, self.cleared = frame, vblank, first, -1
        self.cpu = MPU(memory=self, pc=self.memory[0xFFFC] | self.memory[0xFFFD] << 8)

    def __getitem__(self, address):
        if address != 0x2002:
            return self.memory[address]
        number, since = divmod(self.cpu.processorCycles - self.first, self.frame)
        is_up, self.cleared = number > self.cleared and 1 <= since < self.vblank, number
        return 0x80 * is_up

    def __setitem__(self, address, value):
        self.memory[address] = value

    def run_to(self, address):
        while self.cpu.pc != address:
            self.cpu.step()
            assert self.cpu.processorCycles < 8 * self.frame, "it has hung"


@pytest.mark.parametrize(
    ("frame", "vblank", "found"),
    [
        *((FRAME_CYCLES[name], VBLANK_CYCLES[name], FOUND[name]) for name in FOUND),
        (2 * FRAME_CYCLES["ntsc"], 2273, FOUND["ntsc"]),
    ],
    ids=[*FOUND, "overclocked"],
)
def test_the_console_is_found_wherever_the_frame_falls(frame, vblank, found):
    rom = Rom(ASKS, {}, region="any")
    (link,) = (
        segment
        for each in rom.layout.modules.runtime
        for segment in each.segments
        if segment.name == "RESET_REGION"
    )
    region = rom.layout.state["symbols"]["nes_region"]
    for first in range(40, 47):
        console = Clocked(rom.image, frame, vblank, first)
        console.cpu.pc = link.start
        console.run_to(link.start + link.size)
        assert (console[region], console.cpu.y) == (found, 0)


@cache
def concert(region):
    """A song of four notes, half a second each with its rest; then a sound of two such notes."""
    rows = ["A-2 00 . V02", ": E-4 00 . V02", ": : A-3 00 . ...", "C-5 00 . ..."]
    cut = "--- .. . ... : --- .. . ... : --- .. . ..."
    rows = [each for row in rows for each in (row, "", "", "", cut)]
    rows[-1] += " : ... .. . C00"
    assets = {
        "music": {"tune": saved(SCRATCH, module(rows, speed=6))},
        "sounds": {"s": {"notes": "C5:24 -:6 A5:24", "volume": 15}},
    }
    after = f"{wait(20)} {PLAY}; while nes.music_playing do; nes.play_sound(sounds.s)"
    return Rom(program("", "", after), assets, region=region).image


def notes_in(sound):
    """When each starts and ends, in samples."""
    block = SAMPLE_RATE // 200
    levels = np.ptp(sound[: len(sound) // block * block].reshape(-1, block).astype(int), axis=1)
    runs = groupby(range(len(levels)), key=lambda n: levels[n] > levels.max() / 3)
    spans = ([*run] for is_loud, run in runs if is_loud)
    return [(span[0] * block, (span[-1] + 1) * block) for span in spans if len(span) > 40]


@pytest.mark.parametrize(("region", "console"), EVERY_PAIR)
def test_what_nestopia_plays(region, console):
    sound = Nestopia(concert(region), region=console).run(15).run(RATES[console] * 7 // 2).sound
    notes = notes_in(sound)
    pitches = [pitch_of(sound[start:end]) for start, end in notes]
    # NTSC's periods are 0.9% flat on Dendy, and 7% on PAL.
    assert pitches == pytest.approx([220, 659.26, 220, 1046.5, 523.25, 880], rel=0.0045)
    starts = [(start - notes[0][0]) / SAMPLE_RATE for start, _ in notes]
    assert starts == pytest.approx([0, 0.5, 1, 1.5, 2.02, 2.52], abs=0.025)
    assert [(end - start) / SAMPLE_RATE for start, end in notes] == pytest.approx(
        [0.4] * 6, abs=0.03
    )


def listen(region, console, after, **assets):
    rom = Rom(program("", "", after), assets, region=region)
    listener = Listener(rom.image)
    if region == "any":
        listener.memory[rom.layout.state["symbols"]["nes_region"]] = FOUND[console]
    return listener


def period(hertz, console):
    return min(round(CPU_HERTZ[console] / 16 / hertz - 1), 2047)


@pytest.mark.parametrize(("region", "console"), AT_50_HERTZ)
def test_songs_take_six_ticks_in_five_frames(region, console, monkeypatch):
    periods = [period(55 * 2 ** ((note - 9) / 12), console) for note in range(96)]
    monkeypatch.setattr(tracker, "PERIODS", periods)
    ticks = Song(THEME.read_text()).heard(250)
    for frame, heard in enumerate(listen(region, console, PLAY, music={"tune": THEME}).frames(200)):
        due = frame * 6 // 5
        assert heard in ticks[max(due - 1, 0) : due + 2], frame


@pytest.mark.parametrize("speed", [2, 3, 5, 6, 7])
def test_the_first_frame_of_every_row_is_heard(speed, tmp_path):
    tune = saved(tmp_path, module(["A-3 00 . S01"], speed=speed))
    heard = listen("pal", "pal", PLAY, music={"tune": tune}).frames(OPENING + 25 * speed)
    assert sum(frame != SILENCE for frame in heard) == 30


def test_a_silent_note_may_run_off_the_tables_of_periods(tmp_path):
    """The arpeggio climbs on after the volume has reached 0, through whatever the ROM holds."""
    head = "MACRO 0 0 -1 -1 0 : 9 9 9 9 9 9 9 9 0\nMACRO 1 0 0 -1 2 : 3\nINST2A03 1 0 0 -1 -1 -1"
    tune = saved(tmp_path, module(["C-2 01 . ..."], head, speed=120))
    for console in ("pal", "dendy"):
        heard = listen("any", console, PLAY, music={"tune": tune}).frames(110)
        assert heard[12:100] == [SILENCE] * 88 and heard[104] != SILENCE


def test_a_row_to_every_tick_keeps_its_tempo(tmp_path):
    tune = saved(tmp_path, module(["A-3 00 . ..."] * 119 + ["A-3 00 . C00"], speed=1))
    heard = listen("pal", "pal", PLAY, music={"tune": tune}).frames(110)
    assert heard[OPENING:].index(SILENCE) in (100, 101)


def test_a_pause_and_a_new_start_change_nothing_of_a_song():
    steps = [PLAY, "nes.pause_music", "nes.resume_music", PLAY]
    heard = listen("pal", "pal", f"; {wait(23)}".join(steps), music={"tune": THEME}).frames(115)
    song = listen("pal", "pal", PLAY, music={"tune": THEME}).frames(46)
    assert heard == song[:23] + [SILENCE] * 23 + song[23:] + song


def test_on_ntsc_a_rom_for_any_region_plays_what_one_for_ntsc_does(tmp_path):
    assets = {
        "music": {"tune": saved(tmp_path, random_module(3))},
        "sounds": {"s": {"file": THEME, "song": "over"}},
    }
    after = f"{PLAY}; {wait(60)} nes.play_sound(sounds.s)"
    plain, any_ = (listen(each, "ntsc", after, **assets).frames(120) for each in ("ntsc", "any"))
    assert plain == any_


def sounded(entry, frames, region="pal", console="pal"):
    heard = listen(region, console, "nes.play_sound(sounds.s)", sounds={"s": entry}).frames(frames)
    return [next(filter(None, frame), None) for frame in heard]


@pytest.mark.parametrize(("region", "console"), AT_50_HERTZ)
def test_a_sweep_keeps_its_length_its_pitches_and_its_envelope(region, console):
    *heard, end = sounded({"notes": "A2..A6:120", "volume": [15, 1]}, 101, region, console)
    assert end is None
    for frame, (volume, found, _) in enumerate(heard):
        progress = frame / 99
        assert volume == pytest.approx(15 - 14 * progress, abs=0.7)
        assert found == pytest.approx(period(110 * 16**progress, console), rel=0.035)
    assert heard[0][1] == period(110, console)


@pytest.mark.parametrize("lead", range(6))
def test_a_sound_keeps_its_notes_and_rests_of_one_frame(lead):
    notes = f"A3:{6 + lead} A4:1 -:1 A5:1 A3:{9 - lead}"
    heard = [tone and tone[1] for tone in sounded({"notes": notes}, 16)]
    low, middle, high = (period(hertz, "pal") for hertz in (220, 440, 880))
    assert [each for each, _ in groupby(heard)] == [low, middle, None, high, low, None]
    assert heard[14]


def test_the_shortest_sounds_and_noise():
    assert sounded({"notes": "A4:1", "volume": 9}, 2) == [(9, period(440, "pal"), 2), None]
    noise = {"notes": "15:6 3:6", "channel": "noise", "volume": 9}
    assert sounded(noise, 11) == [(9, 0, 0)] * 5 + [(9, 12, 0)] * 5 + [None]
