"""The driver's writes to the APU, frame by frame, against a model of the tracker."""

from itertools import pairwise

import pytest
import sound_cycles
from support.art import SAMPLES
from support.audio import KIT, listen, module, random_module, saved, wait
from support.roms import ROOT, Rom, diagnostics, program
from support.tracker import OPENING, SILENCE, Song

GAMES = [ROOT / f"assets/music/{name}.txt" for name in ("garden", "bricks", "stars")]
TITLES = ("title", "play", "over", "win")
MODULES = sorted(SAMPLES.glob("famitracker/*.txt"))
PLAY = "nes.play_music(music.tune)"
BARE_NMI = 7 + 3 + 5 + 4 + 6  # entering it, pha, inc, pla and rti
A_440, A_880 = 253, 126


def played(path, song=1, after=PLAY, declarations=""):
    return listen(after, declarations, music={"tune": {"file": path, "song": song}})


def first_channel(folder, rows, frames, **keywords):
    heard = played(saved(folder, module(rows, **keywords))).frames(OPENING + frames)
    return [each[0] for each in heard[OPENING:]]


def check_against_the_model(path, number, most):
    """Once through, and on into the repeat or the silence. Gives the listener."""
    text = path.read_text(encoding="utf-8")
    length, listener = len(Song(text, number).once_through()), played(path, number)
    highs = [None, None]
    for frame, tones in enumerate(Song(text, number).heard(min(length + 20, most))):
        assert listener.frame() == tones, frame
        before, highs = highs, [t and t[1] >> 8 for t in tones[:2]]
        assert all(highs[n] is None or highs[n] != before[n] for n in listener.apu.restarts), frame
    return listener


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_the_games_songs(path, title, exhaustive):
    listener = check_against_the_model(path, TITLES.index(title) + 1, 9999 if exhaustive else 300)
    assert (listener.frames(9) == [SILENCE] * 9) == (title in ("over", "win"))


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_games_songs_are_small_and_bring_no_warning(path):
    assets = {"music": {title: {"file": path, "song": title} for title in TITLES}}
    text = program("", ";".join(f"nes.play_music(music.{title})" for title in TITLES))
    driver = Rom(program("", "nes.stop_music"), {}).layout.usage.rom
    assert Rom(text, assets).layout.usage.rom - driver < 3072
    assert not diagnostics(text, assets)


def test_other_peoples_songs(exhaustive):
    """Only a checkout with the samples beside it has them."""
    if not MODULES:
        pytest.skip("there are no samples")
    for path in MODULES:
        for number in (1, 2):
            check_against_the_model(path, number, 9999 if exhaustive else 100)


def test_the_cycles_with_a_sound_playing(exhaustive):
    songs = [(GAMES[2], 2, 800)]
    if exhaustive:
        paths = [*sound_cycles.MODULES, *MODULES]
        songs = [(p, n, song.frames) for p in paths for n, song in sound_cycles.songs_in(p)]
    for path, number, frames in songs:
        cycles = sound_cycles.measure(path, number, frames).cycles
        assert max(cycles) <= 1800 and 200 < sum(cycles) / frames <= 850, (path, number)


def test_the_size_of_the_driver(tmp_path):
    plain = sound_cycles.measure(GAMES[0], 3, 0)
    assert plain.rom <= 1300 and plain.ram <= 130
    rows = ["A-3 00 . 444 : A-3 00 . H11 : A-3 00 . Z01 : : C-3 00 . ...", "C-4 00 . ..."]
    path = saved(tmp_path, module(rows, KIT, speed=9, tempo=140))
    (_, song), *_ = sound_cycles.songs_in(path)
    assert set(song.needs) == {"CUES", "PADDED_ROWS", "SAMPLES", "SWEEPS", "VIBRATO"}
    calls = "nes.fade_music(nes.music_cue, nes.music_volume); nes.play_jingle(sounds.beep)"
    whole = sound_cycles.measure(path, 1, 0, calls, region="any")
    assert plain.rom < whole.rom <= 2200 and whole.ram <= 130


@pytest.mark.parametrize("seed", range(10))
def test_random_modules(seed, tmp_path):
    text = random_module(seed)
    path = saved(tmp_path, text)
    (_, song), *_ = sound_cycles.songs_in(path)
    frames = min(song.frames, 200) if "PADDED_ROWS" in song.needs else 200
    assert played(path).frames(frames) == Song(text).heard(frames)


# These are worked out from the tracker's rules alone, so that they check the model too.
@pytest.mark.parametrize(
    ("rows", "periods"),
    [
        (["A-3 00 . ...", "A-4 .. . ..."], [A_440, A_440, A_880, A_880, A_440]),
        (["A-3 00 . 0C0", ""], [A_440, A_880, A_440, A_880]),
        (["A-3 00 . 047", ""], [A_440, 201, 169, A_440]),
        (["A-3 00 . 103", "... .. . 205"], [250, 247, 252, 257]),
        (["A-3 00 . ...", "A-4 .. . 332", ""], [A_440, A_440, 203, 153, A_880, A_880]),
        (["A-3 00 . Q41", ""], [244, 239, 239]),
        (["A-3 00 . R41", ""], [262, 268, 268]),
        (["A-3 00 . P83", "... .. . P00"], [250, 250, 381]),
        (["A-3 00 . 48A", "", ""], [238, 232, 240, A_440, 268, 274]),
        (["A-3 00 . G01", "... .. . S01"], [None, A_440, A_440, None]),
        (["A-3 00 . F01", "A-4 .. . C00"], [A_440, A_880, None, None]),
        (["A-3 00 . D02", "--- .. . ...", "A-4 .. . B00"], [A_440, A_440, A_880, A_880, A_440]),
        (["C-0 00 . 2FF", "B-7 .. . 1FF"], [2047, 2047, 0, 0]),
    ],
)
def test_pitches_and_timing(rows, periods, tmp_path):
    assert [each and each[1] for each in first_channel(tmp_path, rows, len(periods))] == periods


def test_volumes_through_a_release(tmp_path):
    rows = ["A-3 01 8 ...", "", "=== .. . ...", "", "A-3 00 2 A04", "", ""]
    head = "MACRO 0 0 1 2 0 : 15 10 6 1 0\nINST2A03 1 0 -1 -1 -1 -1"
    volumes = [each and each[0] for each in first_channel(tmp_path, rows, 13, head=head)]
    assert volumes == [8, 5, 3, 5, 3, 1, None, None, 1, 1, 1, None, None]


def volumes_of(folder, rows, frames, head):
    return [each and each[0] for each in first_channel(folder, rows, frames, head=head)]


FORK = "# Dn-FamiTracker text export 0.5.0.1"


def test_a_loop_at_the_release_point_is_a_sustain_but_in_the_forks(tmp_path):
    rows = ["A-3 01 . ...", "", "=== .. . ...", "", "", ""]
    head = "MACRO 0 0 1 1 0 : 15 10 6 3 0\nINST2A03 1 0 -1 -1 -1 -1"
    once = [15, 10, 10, 10, 10, 6, 3, None]
    assert volumes_of(tmp_path, rows, 10, head) == [*once, None, None]
    assert volumes_of(tmp_path, rows, 10, f"{FORK}\n{head}") == [*once, 10, 6]
    assert volumes_of(tmp_path, [*rows, "... .. . T00"], 10, head) == [*once, 10, 6]


@pytest.mark.parametrize(
    ("rows", "volumes"),
    [
        (["A-3 00 . 786", "", "", ""], [14, 12, 11, 11, 11, 12, 14, 15]),
        (["A-3 00 9 M14", "", "A-3 .. . ..."], [9, 4, 4, 4, 9]),
        (["A-3 01 . L03", "", ""], [9, 9, 9, 9, 5, 2]),
        (["A-3 00 4 N86", ""], [5, 6, 6, 6]),
        (["A-3 01 . ...", "=== .. . ...", "C-4 && . ..."], [9, 9, 9, 5, 2, 2]),
        (["A-3 00 . V01 401 P80 A00 S01"], [15, None]),
    ],
)
def test_effects_on_the_volume(rows, volumes, tmp_path):
    head = f"{FORK}\nMACRO 0 0 -1 0 0 : 9 5 2\nINST2A03 1 0 -1 -1 -1 -1"
    assert volumes_of(tmp_path, rows, len(volumes), head) == volumes


@pytest.mark.parametrize(("head", "last"), [("", 15), (FORK, 3)])
def test_a_noise_slide_stops_at_the_bottom_but_in_the_forks(head, last, tmp_path):
    heard = played(saved(tmp_path, module([": : : 4-# 00 . 108"], head, speed=9))).frames(
        OPENING + 5
    )
    assert heard[-1][3][1] == last


@pytest.mark.parametrize(("head", "frames"), [("", 8), (FORK, 3 + 3)])
def test_s80_and_above_shortens_triangle_notes_in_the_forks(head, frames, tmp_path):
    tune = saved(tmp_path, module([": : A-3 00 . S8C", ": : C-4 .. . C00"], head, speed=4))
    assert sum(bool(each[2]) for each in played(tune).frames(12)) == frames


def test_grooves(tmp_path):
    rows = ["A-3 00 . S01"] * 3 + [
        "A-3 00 . S01 O00",
        "A-3 00 . S01",
        "A-3 00 . S01 F02",
        "A-3 00 . C00",
    ]
    head = "GROOVE 0 1 : 5\nGROOVE 2 2 : 4 3\nUSEGROOVE : 1"
    heard = first_channel(tmp_path, rows, 24, head=head)
    assert [frame for frame, tone in enumerate(heard) if tone] == [0, 4, 7, 11, 16, 21, 23]


def test_a_short_loop_keeps_an_odd_tempo(tmp_path):
    text = module(["A-3 00 . S01 F06", "A-3 00 . S01 F05"], tempo=131)
    heard = played(saved(tmp_path, text)).frames(1200)
    ours, its = (
        [n for n, tones in enumerate(each) if tones[0]] for each in (heard, Song(text).heard(1200))
    )
    assert len(ours) > 180 and all(abs(a - b) <= 1 for a, b in zip(ours, its, strict=False))


def test_a_song_that_ends_stores_its_odd_tempo_once(tmp_path):
    def size(rows):
        path = saved(tmp_path, module(["A-3 00 . S01"] + [""] * rows + ["A-3 00 . C00"], tempo=140))
        assert played(path).frames(3 * rows) == Song(path.read_text()).heard(3 * rows)
        ((_, song),) = sound_cycles.songs_in(path)
        return len(song.blocks[song.pads])

    assert size(28) == size(140)


def test_the_last_note_rings_on_into_an_empty_loop(tmp_path):
    levels = " ".join(str(15 - n // 3) for n in range(48))
    head = f"MACRO 0 0 -1 -1 0 : {levels}\nINST2A03 1 0 -1 -1 -1 -1"
    text = module(["A-3 01 . ...", "... .. . B01"], head).replace(
        "PATTERN", "ORDER 01 : 01 01 01 01 01\nPATTERN"
    )
    text += "PATTERN 01\nROW 00 : ... .. . B01" + " : ... .. . ..." * 4
    assert played(saved(tmp_path, text)).frames(70) == Song(text).heard(70)


def test_a_tempo_that_is_not_whole_frames(tmp_path):
    heard = first_channel(tmp_path, ["A-3 00 . S01"], 450, speed=6, tempo=120)
    assert sum(map(bool, heard)) == 60


def test_long_rests_and_many_instruments(tmp_path):
    head = [f"MACRO 2 {n} -1 -1 0 : {n}\nINST2A03 {n} -1 -1 {n} -1 -1" for n in range(1, 64)]
    rows = [f"A-3 {n:02X} . ..." for n in range(64)] + [""] * 191 + ["A-4 00 . ..."]
    heard = first_channel(tmp_path, rows, 257, head="\n".join(head), speed=1)
    assert [each[1] for each in heard] == [*range(253, 317), *[316] * 191, A_880, A_440]


def test_pause_resume_stop_and_start_again():
    steps = [PLAY, "nes.pause_music", "nes.resume_music", "nes.stop_music", "nes.resume_music"]
    steps += [f"{PLAY}; nes.pause_music", PLAY]
    song, quiet = Song(GAMES[0].read_text()).heard(40), [SILENCE] * 20
    heard = played(GAMES[0], after=f"; {wait(20)}".join(steps)).frames(140)
    assert heard == song[:20] + quiet + song[20:] + quiet * 3 + song[:20]


def test_a_song_forgets_the_one_before(tmp_path):
    texts = [random_module(seed) for seed in (1, 2)]
    music = {name: saved(tmp_path, text, name) for name, text in zip("ab", texts, strict=True)}
    listener = listen(
        f"{wait(90)} nes.play_music(music.b)", "", "nes.play_music(music.a)", music=music
    )
    assert listener.frames(180) == [tick for t in texts for tick in Song(t).heard(90)]


def test_whether_music_is_playing(tmp_path):
    declarations = "var Seen: array[0..4] of boolean; Frames: byte; Nothing: song;"
    after = f"""nes.play_music(Nothing); Seen[0] := nes.music_playing;
        {PLAY}; Seen[1] := nes.music_playing;
        nes.pause_music; {wait(9)} Seen[2] := nes.music_playing; nes.resume_music;
        while nes.music_playing do begin nes.wait_frame; inc(Frames) end;
        {PLAY}; nes.wait_frame; nes.stop_music; Seen[3] := nes.music_playing;
        {PLAY}; Seen[4] := true; while nes.music_playing do"""
    assets = {"music": {"tune": saved(tmp_path, module(["A-3 00 . ...", "", "... .. . C00"]))}}
    machine = Rom(program(declarations, "", after), assets).boot().run_until(frames=60)
    assert (list(machine.bytes("Seen")), machine["Frames"]) == ([0, 1, 1, 0, 1], 7)


def test_only_named_songs_are_packed_and_twins_are_stored_once():
    def size(calls, **music):
        return Rom(program("", calls), {"music": music}).layout.usage.rom

    alone = size(PLAY, tune=GAMES[0])
    assert size(PLAY, tune=GAMES[0], other=GAMES[1]) == alone
    assert size(f"{PLAY}; nes.play_music(music.twin)", tune=GAMES[0], twin=GAMES[0]) < alone + 10


def test_repeating_a_pattern_costs_only_its_place_in_the_order(tmp_path):
    once = module(["A-3 00 . ...", "C-4 00 . ..."] * 32)
    order = "".join(f"ORDER {frame:02X} : 00 00 00 00 00\n" for frame in range(1, 200))
    often = once.replace("PATTERN", order + "PATTERN")
    roms = (Rom(program("", PLAY), {"music": {"tune": saved(tmp_path, t)}}) for t in (once, often))
    short, long = (rom.layout.usage.rom for rom in roms)
    assert long - short <= 199 * 4 * 2


def test_a_long_song_whose_tempo_changes_spends_no_byte_on_each_row(tmp_path):
    rows = ["A-3 00 . F01", *["... .. . ..."] * 253, "C-4 00 . F02", "D-4 00 . ..."]
    order = "".join(f"ORDER {n:02X} : 00 00 00 00 00\n" for n in range(1, 12))
    text = module(rows, tempo=101).replace("PATTERN", f"{order}PATTERN")
    path = saved(tmp_path, text)
    (_, song), *_ = sound_cycles.songs_in(path)
    assert sum(map(len, song.blocks)) < 250
    check_against_the_model(path, 1, 900)


def test_a_short_loop_whose_speed_changes_stays_small_and_keeps_time(tmp_path):
    rows = ["A-3 00 . F06", *["... .. . ..."] * 239, "C-4 00 . F05", *["... .. . ..."] * 15]
    path = saved(tmp_path, text := module(rows, tempo=140))
    (_, song), *_ = sound_cycles.songs_in(path)
    assert sum(map(len, song.blocks)) < 600

    def starts(frames):
        return [n for n, (before, now) in enumerate(pairwise(frames)) if before != now]

    heard, scored = starts(played(path).frames(7000)), starts(Song(text).heard(7000))
    assert len(scored) > 8 and heard == pytest.approx(scored, abs=1)


def test_a_tune_from_notes_loops_and_its_short_parts_repeat():
    tune = {
        "length": 2,
        "pulse1": {"notes": "A4 | -:1 A5:3 A4..A5", "volume": [9, 3], "duty": 1},
        "triangle": "A3:4",
        "noise": {"notes": "15 -", "volume": 5},
    }
    heard = listen(PLAY, music={"tune": tune}).frames(OPENING + 16)[OPENING:]
    melody = [(9, A_440), (3, A_440), None, (9, A_880), (6, A_880), (3, A_880)]
    melody += [(9, A_440), (3, A_880)]
    bass, drums = [(15, A_440, 0)] * 3 + [None], [(5, 0, 0), (5, 0, 0), None, None]
    once = [[n and (*n, 1), None, bass[at % 4], drums[at % 4]] for at, n in enumerate(melody)]
    assert heard == once * 2


def test_a_tune_from_notes_can_end_and_spans_the_scale():
    tune = {"notes": "A1:300 B8:1", "triangle": "A0:300 B7:1", "loop": False}
    heard = listen(PLAY, music={"tune": tune}).frames(OPENING + 304)[OPENING:]
    assert [[heard[at][channel][1] for channel in (0, 2)] for at in (0, 300)] == [
        [2033, 2033],
        [13, 13],
    ]
    assert heard[301:] == [SILENCE] * 3
