"""Songs and sounds in banks, under a main thread that never stops calling across them."""

import random
import re
from functools import cache

import pytest
from support.audio import module, random_module, saved
from support.banked_audio import BankedListener, long_module
from support.nestopia import Nestopia, pitch_of
from support.roms import ROOT, SCRATCH, Rom, spans_in
from support.tracker import Song

from nes_pascal.banking.policy import Policy
from nes_pascal.build import steps
from nes_pascal.diagnostics import Failure

BIG_BOARDS = ["uxrom", "mmc1", "mmc3", "unrom512"]
SCATTERED = Policy(shared=0, cluster=0.001, copies_tables=False, scatters=True)
REGIONS = ["ntsc", "any"]
FRAMES = 10
SOUNDS = {
    "rise": {"notes": "A1..A4:600", "volume": [15, 1]},
    "fall": {"notes": "A3..A0:600", "channel": "triangle"},
    "slow": {"notes": "A4..A1:600", "channel": "pulse1", "priority": 1},
    "wail": {"notes": "C2..C4:300 C4..C2:300", "channel": "pulse1", "priority": 1},
    "over": {"file": ROOT / "assets/music/garden.txt", "song": "over", "priority": 1},
    "tick": {"notes": "3..9:5", "channel": "noise", "priority": 1},
}
JUKEBOX = """program Jukebox;
const
    Songs: array[1..{songs}] of song = ({song_list});
    Noises: array[1..{sounds}] of sound = ({sound_list});
    Up: array[0..15] of byte = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0);
    Down: array[0..15] of byte = (15, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14);
var Tune, Noise, Laps, Faults: byte;
function Next(N: byte): byte; begin Next := Up[Down[Up[N and 15] and 15] and 15] end;
function Last(N: byte): byte; begin Last := Down[Up[Down[N and 15] and 15] and 15] end;
begin
    nes.run;
    repeat
        if Tune > 0 then begin nes.play_music(Songs[Tune]); Tune := 0 end;
        if Noise > 0 then begin nes.play_sound(Noises[Noise]); Noise := 0 end;
        if Last(Next(Next(Last(Laps)))) <> (Laps and 15) then Faults := 1;
        inc(Laps)
    until false
end."""


def jukebox(texts, sounds=SOUNDS, **settings):
    music = {f"m{n}": saved(SCRATCH, text, f"m{n}.txt") for n, text in enumerate(texts)}
    text = JUKEBOX.format(
        songs=len(music),
        song_list=", ".join(f"music.{name}" for name in music),
        sounds=len(sounds),
        sound_list=", ".join(f"sounds.{name}" for name in sounds),
    )
    assets = {"music": music, "sounds": sounds}
    return Rom(text, assets, optimize="none", **settings)  # so that the calls stay calls


def defines_of(rom):
    packer = steps.packer(rom.outputs.needs, rom.converted, rom.settings)
    board = rom.layout.cartridge.board
    return set(packer.shelf(board, switches_banks=True).defines)


class Performance(BankedListener):
    def __init__(self, rom):
        super().__init__(rom.image)
        self.spans, self.chance = spans_in(rom.labels), random.Random(2)
        self.windows = set()  # that NMIs have found

    def ask(self, variable, number):
        self.ram[address := self.spans[variable][0]] = number
        for _ in range(2000):
            self.step(1)
            if not self.ram[address]:
                return
        pytest.fail("the main thread has stopped")

    def frame(self):
        self.step(self.chance.randrange(1, 40))
        assert not self.ram[self.spans["Faults"][0]]
        self.windows.add(self.mapper.slots[0])
        return self.interrupt()

    def concert(self, songs, frames):
        """Each frame's writes. The songs play alone, and then under the sounds."""
        heard = []
        for turn in range(max(2 * songs, songs + len(SOUNDS))):
            self.ask("Tune", turn % songs + 1)
            if turn >= songs:
                self.ask("Noise", (turn - songs) % len(SOUNDS) + 1)
            heard += [self.frame()[0] for _ in range(frames)]
        return heard


@cache
def on_nrom(region):
    delays = module(["A-3 00 . G02", "C-4 00 . G01 : E-4 00 . G03"], speed=5)
    texts = [random_module(1, everything=True), delays, random_module(5), long_module(2, 4, 20, 99)]
    return jukebox(texts, region=region, mapper="nrom")


def concert_of(rom, frames):
    performance = Performance(rom)
    if rom.settings.region == "any":
        performance.ram[rom.layout.state["symbols"]["nes_region"]] = 50 | 0x40  # PAL
    return performance.concert(4, frames), performance.windows


@cache
def heard_on_nrom(region, frames):
    return concert_of(on_nrom(region), frames)[0]


@pytest.mark.parametrize("mapper", BIG_BOARDS)
def test_the_writes_are_those_on_nrom(mapper, request):
    regions, frames = [REGIONS[BIG_BOARDS.index(mapper) % 2]], FRAMES
    if request.config.getoption("exhaustive"):
        regions, frames = ("ntsc", "pal", "any"), 150
    for region in regions:
        rom = on_nrom(region).on(mapper, SCATTERED)
        assert {"FAR_SONGS", "FAR_SOUNDS", "SAMPLES"} <= defines_of(rom)
        heard, windows = concert_of(rom, frames)
        assert heard == heard_on_nrom(region, frames)
        assert len(windows) > 1


def test_a_game_that_fits_32_kib_switches_no_bank():
    heard, windows = concert_of(on_nrom("ntsc").on("mmc3"), FRAMES)
    assert (heard, len(windows)) == (heard_on_nrom("ntsc", FRAMES), 1)


def test_nestopia_plays_a_far_song_and_a_far_sound_in_tune():
    rom = on_nrom("any").on("mmc1", SCATTERED)
    spans, pitches = spans_in(rom.labels), []
    for variable, number in (("Tune", 2), ("Noise", 2)):
        nes = Nestopia(rom.image, region="pal").run(12)
        nes[spans[variable][0]] = number
        pitches.append(pitch_of(nes.run(3 + 2 * (variable == "Tune")).run(3).sound))
    assert pitches == pytest.approx([440, 217], rel=0.015)  # the sound is on its way down


def check_against_the_tracker(rom, texts, numbers, frames=8):
    performance = Performance(rom)
    for number in numbers:
        performance.ask("Tune", number + 1)
        for tones in Song(texts[number]).heard(frames):
            performance.frame()
            assert performance.apu.heard() == tones, number


def test_thirty_songs_with_nothing_in_common_fit_every_big_board(request):
    if not request.config.getoption("exhaustive"):
        pytest.skip("only with --exhaustive")
    texts = [long_module(seed) for seed in range(30)]
    rom = jukebox(texts)
    assert (rom.layout.cartridge.mapper, rom.layout.usage.rom > 100_000) == ("uxrom", True)
    for each in (rom, *map(rom.on, BIG_BOARDS[1:])):
        check_against_the_tracker(each, texts, range(30))


def test_a_song_with_hundreds_of_shapes():
    rows = [f"A-3 {n % 20:02X} {n // 20 + 3:X} ..." for n in range(256)]
    texts = [
        module(rows, long_module(1, 1, 20).partition("TRACK")[0], speed=1).replace(
            "INST2A03 0 -1 -1", "INST2A03 63 -1 -1"
        )
    ]
    check_against_the_tracker(jukebox(texts, {"tick": SOUNDS["tick"]}), texts, [0], 270)


def test_a_song_that_is_larger_than_a_bank(exhaustive):
    if not exhaustive:
        pytest.skip("only with --exhaustive")
    texts = [long_module(0, 44), long_module(1, 17), long_module(2, 17)]
    rom = jukebox(texts)
    assert rom.layout.cartridge.mapper == "mmc3"  # whose fixed bank is the largest
    check_against_the_tracker(rom, texts, range(3))
    with pytest.raises(Failure) as raised:
        rom.on("uxrom")
    (error,) = raised.value.diagnostics
    assert (error.code, error.location.path[-6:]) == ("E6072", "m0.txt")
    assert re.fullmatch(r"the song `m0` takes 1\d{4} bytes, .* `uxrom` hold 16383", error.message)
