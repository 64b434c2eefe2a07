"""What Nestopia plays, against the score."""

import numpy as np
import pytest
from support.audio import module, saved, wait
from support.nestopia import SAMPLE_RATE, Nestopia, pitch_of
from support.roms import Rom, program
from support.tracker import Song

from nes_pascal.cartridge.timing import CONSOLES

# A cell, and its pitch in semitones from 440 Hz. The triangle sounds an octave lower.
NOTES = [
    ("C-1 00 . V02", -33),
    (": E-4 00 . V02", 7),
    (": : A-3 00 . ...", -12),
    ("F#5 00 . ...", 21),
    (": G-2 00 . ...", -14),
    (": : D-5 00 . ...", 5),
    ("B-6 00 . ...", 38),
]
CUT = " : ".join(["--- .. . ..."] * 3)
SPEED, TEMPO = 7, 137  # a row lasts no whole number of frames, and nor does the loop


def starts_in(sound):
    """Of each sound that follows a silence, in samples."""
    steps = np.flatnonzero(abs(np.diff(sound.astype(int))) > 60)
    return steps[np.diff(steps, prepend=-SAMPLE_RATE) > SAMPLE_RATE // 16]


@pytest.mark.parametrize(("region", "console"), [("ntsc", "ntsc"), ("pal", "pal"), ("any", "pal")])
def test_pitches_and_timing(region, console, tmp_path, exhaustive):
    rows = [row for cell, _ in NOTES for row in (cell, "", CUT)]
    text = module(rows, speed=SPEED, tempo=TEMPO)
    assets = {"music": {"tune": saved(tmp_path, text)}}
    rom = Rom(program("", "", f"{wait(40)} nes.play_music(music.tune)"), assets, region=region)
    seconds, timing = 62 if exhaustive else 7, CONSOLES[console]
    sound = Nestopia(rom.image, region=console).run(35).run(seconds * timing.frame_rate).sound
    starts = starts_in(sound)[:-1]
    ticks = [any(tones) for tones in Song(text).heard(60 * seconds)]
    due = np.flatnonzero(np.diff(np.array(ticks, int)) > 0)
    assert len(due) - 2 <= len(starts) <= len(due)
    lateness = (starts / SAMPLE_RATE - due[: len(starts)] / 60) * timing.frame_rate
    lateness -= np.median(lateness[:20])
    print(f"frames late: {lateness.min():.2f} to {lateness.max():.2f}")
    assert abs(lateness).max() <= 1
    for number, start in enumerate(starts[: len(NOTES) * (3 if exhaustive else 1)]):
        hertz = 440 * 2 ** (NOTES[number % len(NOTES)][1] / 12)
        found = pitch_of(sound[start + 500 : start + SAMPLE_RATE // 5])
        cents, periods = (
            1200 * np.log2(found / hertz),
            timing.cpu_hertz / 16 * (1 / found - 1 / hertz),
        )
        print(f"{hertz:.0f} Hz: {cents:.1f} cents")
        assert abs(cents) <= 10 or abs(periods) <= 0.5


def test_a_sweep_is_the_consoles_own(tmp_path):
    rows = ["A-3 00 . H77 V02", "", "", "A-3 00 . ...", "", "... .. . C00"]
    tune = saved(tmp_path, module(rows, speed=20))
    assets = {"music": {"tune": tune}, "sounds": {"s": tune}}
    for call in ("nes.play_music(music.tune)", "nes.play_sound(sounds.s)"):
        nes = Nestopia(Rom(program("", "", call), assets).image).run(7)
        pitches = [pitch_of(nes.run(12).run(8).sound) for _ in range(5)]
        assert 440 < pitches[0] < pitches[1] < 480 and pitches[3:] == pytest.approx(
            [440] * 2, rel=0.005
        )
