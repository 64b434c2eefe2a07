"""Sounds, their priorities, what is heard in jsnes, and the driver under awkward NMIs."""

import json
import subprocess
from base64 import b64encode

import numpy
import pytest
from support.art import SAMPLES
from support.audio import Apu, listen, module, random_module, saved, wait
from support.probe import Console
from support.roms import ROOT, Rom, program
from support.tracker import OPENING, SILENCE, Song

THEME = ROOT / "assets/music/garden.txt"
A_220, A_440, A_880 = 507, 253, 126
SAMPLE_RATE = 44100


def theme(frames):
    return Song(THEME.read_text()).heard(frames)


def sounded(entry, frames):
    return listen("nes.play_sound(sounds.s)", sounds={"s": entry}).frames(frames)


@pytest.mark.parametrize(
    ("entry", "channel", "tones"),
    [
        ({"notes": "A4:1 -:1 a5:2", "volume": 9}, 1, [(9, A_440, 2), None, *[(9, A_880, 2)] * 2]),
        ({"notes": "A3..A5", "length": 3}, 1, [(12, A_220, 2), (7, A_440, 2), (2, A_880, 2)]),
        (
            {"notes": "G#4:2 Ab4:3", "channel": "Pulse1", "duty": 0, "volume": [2, 8, 4]},
            0,
            [(volume, 268, 0) for volume in (2, 5, 8, 6, 4)],
        ),
        ({"notes": "A3:70", "channel": "triangle"}, 2, [(15, A_440, 0)] * 70),
        (
            {"notes": "15..13:3", "channel": "noise", "duty": 1, "volume": 5},
            3,
            [(5, 0, 1), (5, 1, 1), (5, 2, 1)],
        ),
    ],
)
def test_notes(entry, channel, tones):
    expected = [[tone if n == channel else None for n in range(4)] for tone in tones]
    assert sounded(entry, len(tones) + 2) == [*expected, SILENCE, SILENCE]


def test_songs_as_sounds(tmp_path):
    songs = [(saved(tmp_path, random_module(n, ends=True), f"{n}.txt"), 1) for n in range(8)]
    songs += [(path, n) for path in SAMPLES.glob("famitracker/sfx.txt") for n in (1, 2)]
    for path, number in [*songs, (THEME, 3), (THEME, 4)]:
        expected = [*Song(path.read_text(), number).ticks(), SILENCE]
        assert sounded({"file": path, "song": number}, len(expected)) == expected, path


@pytest.mark.parametrize("channel", ["pulse1", "pulse2", "triangle", "noise"])
def test_a_sound_borrows_a_channel_and_hands_it_back(channel):
    entry = {"channel": channel, "notes": "3..9:25" if channel == "noise" else "A2..A5:25"}
    after = f"nes.play_music(music.theme); {wait(10)} nes.play_sound(sounds.s)"
    heard = listen(after, music={"theme": THEME}, sounds={"s": entry}).frames(80)
    over = [SILENCE] * 10 + sounded(entry, 70)
    assert heard == [
        [sound or music for sound, music in zip(*pair, strict=True)]
        for pair in zip(over, theme(80), strict=True)
    ]


def test_a_sound_outlasts_a_pause_and_a_stop():
    after = f"""nes.play_music(music.theme); nes.play_sound(sounds.s); nes.pause_music; {wait(3)}
        nes.stop_music"""
    sounds = {"s": {"notes": "A4"}}
    assert listen(after, music={"theme": THEME}, sounds=sounds).frames(10) == sounded(
        sounds["s"], 10
    )


RANKED = {
    name: {"notes": "A4:3", "volume": volume, "priority": priority}
    for name, volume, priority in (("low", 1, 0), ("mid", 2, 7), ("twin", 3, 7), ("high", 4, 255))
}


@pytest.mark.parametrize(
    ("calls", "volumes"),
    [
        ("low . high", "144400"),
        ("high . low", "444000"),
        ("mid . twin", "233300"),
        ("mid . mid", "222200"),
        ("high low", "444000"),
        ("low high mid", "444000"),
        ("twin mid", "222000"),
        ("high . . . . low", "444011"),
        ("high . . . low", "444111"),
    ],
)
def test_priorities(calls, volumes):
    after = "".join(wait(1) if w == "." else f"nes.play_sound(sounds.{w});" for w in calls.split())
    heard = listen(after, sounds=RANKED).frames(6)
    assert "".join(str(frame[1][0] if frame[1] else 0) for frame in heard) == volumes


def test_sounds_are_values():
    declarations = """const All: array[0..1] of sound = (sounds.low, sounds.high);
        var Nothing: sound; I: byte; procedure Play(S: sound); begin nes.play_sound(S) end;"""
    after = f"Play(Nothing); {wait(1)} for I := 0 to 1 do begin Play(All[I]); {wait(1)} end"
    heard = listen(after, declarations, sounds=RANKED).frames(3)
    assert [frame[1] and frame[1][0] for frame in heard] == [None, 1, 4]


def test_the_pitches_that_jsnes_plays(tmp_path):
    """The lowest pulse note is one that a wrongly set sweep unit would mute."""
    rows = ["A-0 00 . V02", "A-3 00 . ...", "--- .. . ... : E-5 00 . V02"]
    rows += [": --- .. . ... : A-3 00 . ...", ": : C-5 00 . C00"]
    assets = {
        "music": {"scale": saved(tmp_path, module(rows, speed=20))},
        "sounds": {"beep": {"notes": "C5:20", "volume": 15}},
    }
    after = "while nes.music_playing do; nes.play_sound(sounds.beep)"
    image = Rom(program("", "nes.play_music(music.scale)", after), assets).image
    request = {"image": b64encode(image).decode(), "frames": 130, "sampleRate": SAMPLE_RATE}
    command = ["node", ROOT / "tests/support/pitch.js"]
    frames = json.loads(subprocess.check_output(command, input=json.dumps(request), text=True))

    def hertz(first):
        samples = numpy.concatenate(frames[first : first + 12])
        spectrum = numpy.fft.rfft((samples - samples.mean()) * numpy.hanning(len(samples)), 1 << 19)
        return abs(spectrum).argmax() * SAMPLE_RATE / (1 << 19)

    pitches = [hertz(first) for first in range(10, 130, 20)]
    assert pitches == pytest.approx([55, 440, 1318.5, 220, 523.25, 523.25], rel=0.005)


def steady(folder):
    """Two songs and two sounds that never change, so that a frame more or less is not heard."""
    chord = module(["A-4 00 5 ... : A-4 00 5 ...", "... .. . C00"], speed=99)
    return {
        "music": {
            name: saved(
                folder, module([f"{note} 00 . ... : : {note} 00 . ... : 3-# 00 . ..."]), name
            )
            for name, note in (("one", "A-2"), ("two", "C-4"))
        },
        "sounds": {
            "chord": saved(folder, chord),
            "beep": {"notes": "C3:99", "volume": 9, "priority": 1},
        },
    }


def test_an_nmi_at_every_instruction_of_the_calls(tmp_path):
    calls = ["nes.play_music(music.two)", "nes.pause_music", "nes.play_sound(sounds.chord)"]
    calls += ["nes.resume_music", "nes.play_sound(sounds.beep)", "nes.stop_music"]

    def about_to_call(count):
        after = f"{wait(3)} {'; '.join(calls[:count])}"
        listener = listen(after, "", "nes.play_music(music.one)", **steady(tmp_path))
        listener.frames(3)
        return listener

    def settled(listener):
        """With no more of the main thread."""
        return [listener.interrupt() for _ in range(3)][-1]

    stages = []
    for count in range(len(calls) + 1):
        (listener := about_to_call(count)).run_until_waiting()
        stages.append(settled(listener))
    assert len(set(map(str, stages))) == len(stages)
    listener, seen = about_to_call(len(calls)), set()
    for _ in range(listener.copy().run_until_waiting()):
        trial = listener.copy()
        if (heard := settled(trial)) in stages:
            seen.add(stages.index(heard))
        else:  # a sound has taken a channel and is about to start
            assert all(any(tone == each[n] for each in stages) for n, tone in enumerate(heard))
        assert trial.frame() == stages[-1]
        listener.cpu.step()
    assert seen == set(range(len(stages)))


def test_an_nmi_at_every_instruction_of_a_tick(tmp_path):
    assets = {
        "music": {"m": saved(tmp_path, module(["A-3 00 . 101"], speed=9))},
        "sounds": {"s": {"notes": "C4..C5"}},
    }
    listener = listen("nes.play_music(music.m); nes.play_sound(sounds.s)", **assets)
    listener.frames(3)
    cpu, expected = listener.cpu, listener.copy().frames(3)
    depth = cpu.sp
    cpu.nmi()
    while cpu.sp != depth:
        trial = listener.copy()
        trial.interrupt()
        while trial.cpu.sp != depth:
            trial.cpu.step()
        assert trial.interrupt() == expected[2]
        cpu.step()


class Recorder(Console):
    """Keeps real time, and notes what is heard as each vblank begins."""

    def __init__(self, image):
        self.apu, self.heard = Apu(), {}
        super().__init__(image, dirty=True)

    def __setitem__(self, address, value):
        super().__setitem__(address, value)
        if 0x4000 <= address < 0x4010 or address == 0x4015:
            self.apu.write(address - 0x4000, value)
            if self.ctrl & 0x80:
                self.heard[self.vblank_start // self.frame_cycles] = dict(self.apu.registers)

    def in_order(self):
        """From the first write."""
        for frame in range(min(self.heard), max(self.heard) + 1):
            self.apu.registers = self.heard.get(frame, self.apu.registers)
            yield self.apu.heard()


def test_music_keeps_time_through_new_screens_and_slow_frames():
    declarations = """var Step: byte; I: word;
        procedure Update; begin
            inc(Step);
            if Step in [3, 4] then nes.show_screen(screens.garden);
            if Step = 6 then for I := 1 to 4000 do nes.set_scroll(lo(I), 0)
        end;"""
    assets = {"screens": {"garden": ROOT / "assets/garden.png"}, "music": {"theme": THEME}}
    loud, quiet = (
        Recorder(Rom(program(declarations, f"{call}; nes.on_update(Update)"), assets).image)
        for call in ("nes.play_music(music.theme)", "")
    )
    frames, plain = (each.run(24, lambda _: (0, 0)) for each in (loud, quiet))
    assert list(loud.in_order())[:20] == theme(OPENING + 20)[OPENING:]
    assert not loud.faults and frames[-1].picture == plain[-1].picture
    assert sum(frame.picture["@background"] == "off" for frame in frames) >= 4
    assert sum(frame.lagged for frame in frames) >= 3


def test_loading_a_screen_counts_the_same_frames_with_sound_as_without():
    assets = {"screens": {"garden": ROOT / "assets/garden.png"}, "music": {"theme": THEME}}
    after = "nes.wait_frame; nes.show_screen(screens.garden); nes.wait_frame"
    outcomes = []
    for call in ("nes.play_music(music.theme)", ""):
        rom = Rom(program("", call, after), assets)
        machine = rom.boot().run_until()
        outcomes.append((machine.nes[rom.address_of("nes_frames")], machine.picture.tobytes()))
    assert outcomes[0] == outcomes[1] and machine.picture.std() > 0
