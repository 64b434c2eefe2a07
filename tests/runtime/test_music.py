"""The driver's writes to the APU, frame by frame, against a model of the tracker."""

from itertools import islice

import pytest
import sound_cycles
from support.art import SAMPLES
from support.audio import listen, module, random_module, saved, wait
from support.roms import ROOT, Rom, diagnostics, program
from support.tracker import SILENCE, Song

GAMES = [ROOT / f"assets/music/{name}.txt" for name in ("garden", "bricks", "stars")]
TITLES = ("title", "play", "over", "win")
MODULES = sorted(SAMPLES.glob("famitracker/*.txt"))
PLAY = "nes.play_music(music.tune)"
BARE_NMI = 7 + 3 + 5 + 4 + 6  # entering it, pha, inc, pla and rti
A_440, A_880 = 253, 126


def played(path, song=1, after=PLAY, declarations=""):
    return listen(after, declarations, music={"tune": {"file": path, "song": song}})


def first_channel(folder, rows, frames, **keywords):
    return [each[0] for each in played(saved(folder, module(rows, **keywords))).frames(frames)]


def check_against_the_model(path, number):
    """Once through, and on into the repeat or the silence. Gives the listener and the length."""
    text = path.read_text(encoding="utf-8")
    length, listener = len(Song(text, number).once_through()), played(path, number)
    expected = [*islice(Song(text, number).ticks(), length + 60), *[SILENCE] * 60]
    highs = [0, 0]
    for frame, tones in enumerate(expected[: length + 60]):
        assert listener.frame() == tones, frame
        before, highs = highs, [t[1] >> 8 if t else h for t, h in zip(tones, highs, strict=False)]
        assert listener.apu.restarts == [n for n in (0, 1) if highs[n] != before[n]], frame
    return listener, length


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_the_games_songs(path, title):
    listener, length = check_against_the_model(path, TITLES.index(title) + 1)
    assert (listener.frame() == SILENCE) == (title in ("over", "win"))
    assert length > 30 * 60 or title != "play"


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_games_songs_are_small_and_bring_no_warning(path):
    assets = {"music": {title: {"file": path, "song": title} for title in TITLES}}
    text = program("", ";".join(f"nes.play_music(music.{title})" for title in TITLES))
    driver = Rom(program("", "nes.stop_music"), {}).layout.usage.rom
    assert Rom(text, assets).layout.usage.rom - driver < 3072
    assert not diagnostics(text, assets)


def test_the_samples_and_the_cycles_that_they_take():
    """They are other people's, so only a checkout with the samples beside it has them."""
    for path in [*MODULES, GAMES[0]]:
        for number in (1, 2) if path in MODULES else (3,):
            listener, length = check_against_the_model(path, number)
            assert sum(listener.cycles[:length]) / length < 1200, (path, number)


def test_the_benchmark_counts_as_the_tests_do():
    listener = played(GAMES[0], 3)
    listener.frames(50)
    expected = [each - BARE_NMI for each in listener.cycles]
    assert sound_cycles.measure(GAMES[0], 3, 50).cycles == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize("seed", range(15))
def test_random_modules(seed, tmp_path):
    text = random_module(seed)
    expected = list(islice(Song(text).ticks(), 250))
    assert played(saved(tmp_path, text)).frames(250) == expected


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
    song, quiet = list(islice(Song(GAMES[0].read_text()).ticks(), 40)), [SILENCE] * 20
    heard = played(GAMES[0], after=f"; {wait(20)}".join(steps)).frames(140)
    assert heard == song[:20] + quiet + song[20:] + quiet * 3 + song[:20]


def test_a_song_forgets_the_one_before(tmp_path):
    texts = [random_module(seed) for seed in (1, 2)]
    music = {name: saved(tmp_path, text, name) for name, text in zip("ab", texts, strict=True)}
    listener = listen(
        f"{wait(90)} nes.play_music(music.b)", "", "nes.play_music(music.a)", music=music
    )
    assert listener.frames(180) == [tick for t in texts for tick in islice(Song(t).ticks(), 90)]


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
