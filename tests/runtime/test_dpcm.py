"""Samples in songs and as sounds, and the reads that their fetches can spoil."""

import random

import numpy as np
import pytest
from support.audio import KICK, KIT, SNARE, module, saved, wait
from support.banked_audio import BankedListener
from support.fetching import Fetching
from support.nestopia import Nestopia, pitch_of
from support.probe import Console
from support.recordings import sine, wav
from support.roms import SCRATCH, Rom, program, spans_in
from support.sheets import assets_in
from support.tracker import OPENING
from support.world_maps import RandomWorld

from nes_pascal.banking.policy import Policy
from nes_pascal.cartridge.boards import BOARDS
from nes_pascal.diagnostics import Failure

PLAY = "nes.play_music(music.tune)"
STOP = "stop"


def drums(*cells, speed=2):
    text = module([f": : : : {cell}" for cell in cells], KIT, speed)
    return {"music": {"tune": saved(SCRATCH, text, "drums.txt")}}


def endless():
    """A sample that loops at the highest rate."""
    return drums("E-3 00 . ...", speed=250)


def hits(rom, frames):
    """By frame: STOP, or the bytes that the channel will fetch, its control bits and any level."""
    listener, found = BankedListener(rom.image), {}
    for frame in range(-OPENING, frames):
        listener.step(60)
        writes = dict(listener.interrupt()[0])
        if writes.get(0x4015) == 0x1F:
            start, size = 0xC000 + 64 * writes[0x4012], 16 * writes[0x4013] + 1
            data = bytes(listener[start + n] for n in range(size))
            found[frame] = data, writes[0x4010], writes.get(0x4011)
        elif 0x4015 in writes and frame >= 0:
            found[frame] = STOP
    return found


@pytest.mark.parametrize("mapper", BOARDS)
def test_a_songs_samples_are_in_view_on_every_board(mapper):
    cells = "C-3 00 . ...", "D-3 00 . G01", "E-3 00 . S01", "D-3 00 . Y02 W03", "C-3 00 . X00 Y00"
    rom = Rom(program("", PLAY), drums(*cells), mapper=mapper, policy=Policy(scatters=True))
    kick = KICK, 15, None
    assert hits(rom, 11) == {
        0: kick,
        3: (SNARE, 12, 40),
        4: (KICK, 0x4F, None),
        5: STOP,
        6: (SNARE[128:], 3, 40),
        **dict.fromkeys((8, 9, 10), kick),
    }


def test_a_sample_as_a_sound_borrows_the_channel_and_a_pause_stops_a_loop(tmp_path):
    assets = drums("E-3 00 . ...") | {
        "sounds": {"s": {"file": saved(tmp_path, SNARE[:300], "a.DMC"), "rate": 14}}
    }
    after = f"{wait(3)} nes.play_sound(sounds.s); {wait(10)} nes.pause_music"
    loop, own = (KICK, 0x4F, None), (SNARE[:300] + b"\xaa" * 5, 14, None)
    heard = hits(Rom(program("", PLAY, after), assets), 15)
    assert heard == {0: loop, 1: own, 7: STOP, 8: loop, 10: loop, 11: STOP}


def test_a_fade_stops_a_looping_sample_and_starts_no_more():
    rom = Rom(program("", PLAY, f"{wait(3)} nes.fade_music(0, 1)"), drums("E-3 00 . ...", speed=8))
    assert hits(rom, 20) == {0: (KICK, 0x4F, None), 8: (KICK, 0x4F, None), 10: STOP}


def test_a_song_with_samples_as_a_sound():
    assets = {
        "sounds": {
            "s": {
                "file": drums("C-3 00 . ...", "D-3 00 . ...", speed=4)["music"]["tune"],
                "loop": False,
            }
        }
    }
    heard = hits(Rom(program("", "nes.play_sound(sounds.s)"), assets), 9)
    assert heard == {-2: (KICK, 15, None), 2: (SNARE, 12, 40), 6: STOP}


@pytest.mark.parametrize(("region", "mapper"), [("ntsc", "nrom"), ("pal", "mmc1")])
def test_nestopia_plays_a_recording(region, mapper, tmp_path):
    assets = {"sounds": {"s": saved(tmp_path, wav(sine(330, 0.5)), "a.wav")}}
    rom = Rom(
        program("", "", f"{wait(9)} nes.play_sound(sounds.s)"), assets, region=region, mapper=mapper
    )
    nes = Nestopia(rom.image).run(16)
    during, _, after = nes.run(15).sound, nes.run(20), nes.run(5).sound
    assert pitch_of(during) == pytest.approx(330, rel=0.005)
    assert np.diff(after).std() < np.diff(during).std() / 20


def test_too_many_samples(tmp_path):
    def rom(count, **settings):
        files = (
            saved(tmp_path, random.Random(n).randbytes(4000), f"{n}.dmc") for n in range(count)
        )
        sounds = {f"s{n}": file for n, file in enumerate(files)}
        calls = ";".join(f"nes.play_sound(sounds.{name})" for name in sounds)
        return Rom(program("", calls), {"sounds": sounds}, **settings)

    assert rom(4).layout.cartridge.mapper == "nrom"
    with pytest.raises(
        Failure, match="with `s4`, the program uses more than 16320 bytes of samples"
    ):
        rom(5)
    with pytest.raises(Failure) as raised:
        rom(4, mapper="uxrom")
    assert "samples" in raised.value.diagnostics[0].hint


READER = """program P; var First, Second: byte;
begin {}; nes.run;
    repeat nes.wait_frame; First := nes.buttons_down(1); Second := nes.buttons_down(2) until false
end."""


def phantoms(rom, frames):
    """The frames that show buttons other than those now held or last seen, and those that are late.

    In one frame of four, an interrupt falls among the readings.
    """
    console, chance, spans = Fetching(rom.image), random.Random(1), spans_in(rom.labels)
    console.run(8, lambda _: (0, 0))
    cpu, symbols, places = (
        console.cpu,
        rom.layout.state["symbols"],
        [spans[n][0] for n in ("First", "Second")],
    )
    wrong = late = 0
    seen = [0, 0]
    while cpu.pc != symbols["nes_wait_frame"]:
        console.ram[symbols["nes_frames"]] ^= cpu.processorCycles & 1
        cpu.step()
    for _ in range(frames):
        if chance.random() < 0.3:
            console.buttons = [chance.choice([0, 0, 0x80, chance.randrange(256)]) for _ in range(2)]
        cpu.processorCycles += chance.randrange(29_000, 30_000)
        interrupted = chance.randrange(1200)
        for step in range(5000):
            cpu.step()
            console.ram[symbols["nes_frames"]] ^= step == 3
            cpu.processorCycles += chance.randrange(200, 900) if step == interrupted else 0
            if cpu.pc == symbols["nes_wait_frame"]:
                break
        before, seen = seen, [console.ram[place] for place in places]
        wrong += any(seen[n] not in (before[n], console.buttons[n]) for n in range(2))
        late += seen != list(console.buttons)
    return wrong, late, console.spoilt


def test_no_phantom_button(exhaustive):
    frames = 100_000 if exhaustive else 1500
    naive, *_ = phantoms(Rom(READER.format(""), {}), 300)
    wrong, late, spoilt = phantoms(Rom(READER.format(PLAY), endless()), frames)
    print(f"naive {naive} of 300; of {frames}: {wrong} wrong, {late} late, {spoilt} reads spoilt")
    assert naive > 15 and spoilt > frames / 10
    assert wrong == 0 and late < frames / 50


def test_a_game_without_samples_reads_its_pads_as_one_without_sound(tmp_path):
    def size(call, assets):
        rom = Rom(READER.format(call), assets)
        return rom.layout.modules.runtime[rom.features.index("controller")].usage.rom

    tune = {"music": {"tune": saved(tmp_path, module(["A-3 00 . ..."], KIT, tempo=131))}}
    assert size("", {}) == size(PLAY, tune) < size(PLAY, endless())


def test_cells_signs_and_the_shadow_are_read_back_safely(tmp_path):
    after = """for B := 0 to 119 do begin
            nes.draw_cell(B mod 15, B div 15, pieces.brick);
            if B mod 20 = 9 then begin nes.show_sign(2, 2, 12, 6); nes.hide_sign end
        end; B := nes.get_tile(1, B)"""
    text = program("var B: byte;", f"nes.show_screen(screens.arena); {PLAY}", after)
    rom = Rom(text, assets_in(tmp_path) | endless())
    calm, busy = Console(rom.image), Fetching(rom.image)
    for console in (calm, busy):
        console.run(130, lambda _: (0, 0))
    assert busy.spoilt > 5 and not busy.faults and busy.vram == calm.vram
    assert busy.ram[spans_in(rom.labels)["Done"][0]]


@pytest.mark.parametrize("mapper", ["uxrom", "mmc3"])
def test_the_status_bar_is_steady(mapper, tmp_path, exhaustive):
    world = RandomWorld(tmp_path, "w", 60, 40, 2)
    setup = f"nes.show_status(4); nes.show_world(worlds.w, 99, 55); {PLAY}"
    text = program("", setup, "Done := true; repeat nes.wait_frame until false")
    rom = Rom(text, {"worlds": {"w": world.entry}} | endless(), mapper=mapper)
    expected = world.view(world.grid, 99, 55)
    for region in ("ntsc", "pal"):
        nes = Nestopia(rom.image, region=region).run(60)
        for frame in range(3000 if exhaustive else 100):
            assert np.array_equal(nes.run(1).picture[32:232, 8:248], expected[32:232, 8:248]), frame
        assert nes.sound.std() > 100


def test_no_sample_plays_while_the_flash_chip_takes_a_command():
    class Watching(BankedListener):
        def __setitem__(self, address, value):
            if 0x8000 <= address < 0xC000:
                statuses.add(self.apu.registers[0x15])
            super().__setitem__(address, value)

    statuses = set()
    text = program("var B: byte;", PLAY, f"{wait(5)} nes.save(0, B)")
    listener = Watching(Rom(text, endless(), mapper="unrom512").image)
    for _ in range(5):
        listener.step(100)
        listener.interrupt()
    assert listener.apu.registers[0x15] == 0x1F
    listener.step(3000)
    assert statuses == {0x0F}
