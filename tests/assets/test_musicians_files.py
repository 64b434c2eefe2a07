"""FamiTracker's modules, FamiStudio's text, and recordings."""

import random
from contextlib import suppress

import numpy as np
import pytest
from support.audio import KICK, listen, module, sample_lines, saved
from support.modules import SAME_AS_TEXT, famistudio, ftm
from support.recordings import sine, wav
from support.tracker import OPENING

from nes_pascal.assets.convert_sound import convert
from nes_pascal.assets.formats.recordings import read_wav
from nes_pascal.assets.formats.songs import play
from nes_pascal.assets.models.sound.samples import Hit, cycles_a_bit
from nes_pascal.diagnostics import Failure, File

A3 = "Time='0' Value='A3'"
A_440, A_880 = 253, 126


def converted(data, kind="music", name="a", **options):
    return convert(
        kind, "a", [File(name, data.encode() if isinstance(data, str) else data)], options
    )


def refusal(*given, **options):
    with pytest.raises(Failure) as raised:
        converted(*given, **options)
    (diagnostic,) = raised.value.diagnostics
    return diagnostic


def performed(text):
    return play(File("a", text.encode()), "tune", may_loop=False).performance


def test_a_module_is_the_same_as_its_export():
    song, warnings = converted(ftm(), song="café")
    assert (song, warnings) == converted(SAME_AS_TEXT) and song.samples == [KICK]


def test_samples_are_left_out_on_request_or_if_they_can_never_fit():
    song, warnings = converted(ftm(), samples=False)
    assert (song.samples, song.hits, warnings) == ([], None, [])
    kit = [line for n in range(5) for line in sample_lines(n, bytes([n]) * 4000)]
    kit += [f"KEYDPCM 0 {n} 0 {n} 15 0 0 -1" for n in range(5)]
    song, (warning,) = converted(
        module([f": : : : C-{n} 00 . ..." for n in range(5)], "\n".join(kit))
    )
    assert (song.samples, warning.code) == ([], "W1011")


def test_a_modules_warning_says_where():
    (warning,) = converted(ftm(effect=5))[1]
    assert warning.message.endswith("Exx is not played here (pattern 00, row 00, channel 1)")
    assert not warning.location.text


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (ftm()[:-3], "E6070", "ends too soon"),
        (ftm()[:200], "E6070", "ends too soon"),
        (ftm().replace(b"FRAMES", b"FRAMEZ"), "E6070", "FRAMES block is missing"),
        (ftm(patterns_version=2), "E6051", "older"),
        (ftm(patterns_version=7), "E6051", "newer"),
    ],
    ids=range(5),
)
def test_a_module_that_cannot_be_read(data, code, words):
    found = refusal(data)
    assert found.code == code and words in found.message


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ([f"{A3} Duration='3' Instrument='Plain' Volume='9'"], [(9, A_440)] * 3 + [(0, 0)]),
        (
            [f"{A3} Duration='9' Release='4' Instrument='Lead'"],
            [*((volume, A_440) for volume in (15, 10, 10, 10, 6, 3)), (0, 0), (0, 0)],
        ),
        (
            [f"{A3} Instrument='Lead' Volume='7'", "Time='2' Value='Stop'"],
            [(7, A_440), (5, A_440), (0, 0)],
        ),
        ([f"{A3} Instrument='Drop' FinePitch='-3'"], [(15, 250), (15, 255), (15, 260)]),
        ([f"{A3} Instrument='Plain' Arpeggio='Octave'"], [(15, A_440), (15, A_880), (15, A_440)]),
        (
            [f"{A3} Duration='4' Instrument='Plain' SlideTarget='A4'"],
            [(15, 221), (15, 189), (15, 157), (15, A_880), (0, 0)],
        ),
        (
            [f"{A3} Instrument='Plain' VibratoSpeed='12' VibratoDepth='5'"],
            [(15, A_440), (15, 247), (15, A_440), (15, 259)],
        ),
        (
            [f"{A3} Instrument='Plain' Volume='12' VolumeSlideTarget='6'", "Time='3' Volume='1'"],
            [(10, A_440), (8, A_440), (6, A_440), (1, A_440)],
        ),
        (
            [f"{A3} Instrument='Lead'", "Time='2' Value='A4' Instrument='Lead' Attack='False'"],
            [(15, A_440), (10, A_440), (10, A_880)],
        ),
    ],
)
def test_famistudios_notes(notes, expected):
    assert [
        tone[:2] for tone in performed(famistudio(*notes)).parts[0].tones[: len(expected)]
    ] == expected


@pytest.mark.parametrize(
    ("settings", "starts", "frames"),
    [
        ({"song": 'NoteLength="4" Groove="5-4" GroovePaddingMode="Middle"'}, [0, 5, 9], 14),
        (
            {"song": 'FamiTrackerTempo="120" FamiTrackerSpeed="6"', "mode": "FamiTracker"},
            [0, 8, 15],
            23,
        ),
    ],
)
def test_famistudios_two_kinds_of_tempo(settings, starts, frames):
    step = 1 if "mode" in settings else 4
    notes = (
        f"Time='{n * step}' Value='{name}' Instrument='Plain'"
        for n, name in enumerate(("A3", "A4", "C3"))
    )
    performance = performed(famistudio(*notes, **settings))
    assert (list(performance.parts[0].marks), performance.frames) == (starts, frames)


def test_famistudios_samples_noise_and_cues():
    drum = performed(
        famistudio("Time='4' Value='C3' Duration='2' Instrument='Plain'", channel="DPCM")
    )
    assert (drum.hits, drum.cues) == ({4: Hit(KICK, 14, level=64), 6: Hit()}, {0: 9})
    noise = performed(
        famistudio("Time='0' Value='C0' Instrument='Plain' DutyCycle='1'", channel="Noise")
    )
    assert noise.parts[3].tones[0][:3] == (15, 1, 1)


def test_a_famistudio_song_loops_and_can_be_a_sound_or_played_once(tmp_path):
    path = saved(
        tmp_path,
        "\ufeff" + famistudio(f"{A3} Duration='2' Instrument='Plain'").replace("\n", "\r\n"),
    )
    once = {"file": path, "loop": False}
    for call, assets, first, expected in (
        ("music(music.a)", {"music": {"a": path}}, OPENING, [0, 1, 12, 13]),
        ("music(music.a)", {"music": {"a": once}}, OPENING, [0, 1]),
        ("sound(sounds.a)", {"sounds": {"a": once}}, 0, [0, 1]),
    ):
        heard = listen(f"nes.play_{call}", **assets).frames(20)[first:]
        assert [n for n, tones in enumerate(heard) if tones[0]] == expected
    assert "loop = false" in refusal(path.read_bytes(), "sounds").hint


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('"A3"', '"H3"', 14, "not a note"),
        ('Instrument="Lead"', 'Instrument="Led"', 14, "no instrument named `Led`"),
        ('Note Time="0"', "Note Time=0", 14, "pairs"),
        ("15,10", "15,x", 6, "from -128 to 127"),
        (' NoteLength="4"', "", 11, "no `NoteLength`"),
        ('\t\tChannel Type="Square1"', "", 13, "under a `Channel`"),
    ],
)
def test_a_mistake_in_famistudios_text_is_located(old, new, line, words):
    found = refusal(famistudio(f"{A3} Instrument='Lead'").replace(old, new))
    assert (found.code, found.location.line) == ("E6074", line) and words in found.message


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (famistudio(A3, channel="VRC6Saw"), "W1011"),
        (famistudio(f"{A3} PhaseReset='1'"), "W1012"),
        (famistudio(f"{A3} Instrument='Plain'", channel="DPCM"), "W1012"),
        (famistudio(A3).replace("Version", 'PAL="True" Version'), "W1013"),
    ],
    ids=range(4),
)
def test_what_famistudio_plays_and_the_driver_does_not(text, code):
    assert [warning.code for warning in converted(text)[1]] == [code]


def levels_of(hit):
    levels = [0]
    for bit in np.unpackbits(np.frombuffer(hit.sample, "u1"), bitorder="little"):
        levels.append(min(max(levels[-1] + (2 if bit else -2), 0), 126))
    return np.array(levels[1:])


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"kind": "u1", "rate": 11025},
        {"kind": "24", "channels": 2, "is_extensible": True},
        {"kind": "<i4", "rate": 96000},
        {"kind": "<f4", "rate": 48000},
    ],
)
def test_a_recording_keeps_its_wave_and_ends_at_rest(form):
    values = np.append(sine(200, 0.1, form.get("rate", 44100)), np.zeros(5000))
    levels = levels_of(read_wav(File("a", wav(values, **form)), None))
    wanted = sine(200, 0.1, 1_789_773 / cycles_a_bit(15))
    assert np.corrcoef(levels[400:3000], wanted[400:3000])[0, 1] > 0.99
    assert len(levels) < 3600 and levels[-1] == 0


def test_a_long_recording_takes_a_lower_rate():
    long = wav(sine(100, 1.5, 8000), 8000)
    assert read_wav(File("a", long), None).rate == 13
    assert "lower its `rate`" in refusal(long, "sounds", rate=15).hint


@pytest.mark.parametrize(
    ("name", "data", "options", "code"),
    [
        ("a.wav", b"ID3", {}, "E6075"),
        ("a.wav", wav(sine(100, 8, 2000), 2000), {}, "E6075"),
        ("a.wav", wav(sine(100, 0.1)).replace(b"\1\0\1\0", b"\2\0\1\0", 1), {}, "E6075"),
        ("a.wav", wav(np.zeros(99)), {}, "E6073"),
        ("a.dmc", b"", {}, "E6075"),
        ("a.dmc", KICK, {"song": 2}, "E6051"),
        ("a.ftm", ftm(), {"rate": 2}, "E6051"),
    ],
    ids=range(7),
)
def test_recordings_that_are_refused(name, data, options, code):
    assert refusal(data, "sounds", name, **options).code == code


@pytest.mark.parametrize(
    "data",
    [
        ftm(),
        famistudio(f"{A3} Duration='9' Instrument='Lead' SlideTarget='C2'").encode(),
        wav(sine(900, 0.001)),
    ],
    ids=["ftm", "famistudio", "wav"],
)
def test_damaged_files_are_read_or_refused(data, exhaustive):
    chance, read = random.Random(1), 0
    for _ in range(5000 if exhaustive else 60):
        damaged = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            damaged[chance.randrange(len(data))] = chance.choice(
                b'\0\1\xff019"-' + chance.randbytes(4)
            )
        with suppress(Failure):
            read += bool(
                converted(
                    bytes(damaged), "sounds", **{} if data[0] == ord("R") else {"loop": False}
                )
            )
    assert read
