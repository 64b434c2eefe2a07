"""Fades, jingles and cues, and a song's place over a reload."""

import pytest
from support.audio import listen, module, saved, wait
from support.reloading import swapped
from support.roms import ROOT, Rom, program
from support.tracker import OPENING, SILENCE, Song

THEME = ROOT / "assets/music/garden.txt"
PLAY = "nes.play_music(music.tune)"
CHORD = module(["A-3 00 . V02 : A-3 00 4 ... : A-3 00 . ... : 3-# 00 8 ..."], speed=200)
SOUNDS = {"win": {"file": THEME, "song": "win"}, "beep": {"notes": "C4:3", "priority": 255}}


def volumes(folder, after, frames):
    heard = listen(after, music={"tune": saved(folder, CHORD)}).frames(frames)
    return [[tone[0] if tone else 0 for tone in tones] for tones in heard[OPENING:]]


def test_a_fade_out_scales_every_channel(tmp_path):
    heard = volumes(tmp_path, f"{PLAY}; {wait(3)} nes.fade_music(0, 2)", 36)
    levels = [15, *(level for level in range(14, 0, -1) for _ in range(2)), 0, 0, 0, 0, 0]
    assert [each[0] for each in heard] == levels
    for level, (_, soft, triangle, noise) in zip(levels, heard, strict=True):
        assert (soft, noise) == pytest.approx((4 * level / 15, 8 * level / 15), abs=0.99)
        assert bool(triangle) == (level > 5)


def test_a_fade_in_and_a_new_song_at_full_volume(tmp_path):
    after = f"{PLAY}; nes.fade_music(0, 0); nes.fade_music(6, 1); {wait(9)} {PLAY}"
    assert [each[0] for each in volumes(tmp_path, after, 12)] == [3, 4, 5, 6, 6, 6, 6, 0, 0, 15]


def test_asking_for_a_fade_in_every_frame_and_reading_the_volume(tmp_path):
    after = f"""{PLAY};
        repeat nes.fade_music(0, 3); nes.wait_frame; inc(N) until nes.music_volume = 0;
        nes.fade_music(200, 0); Last := nes.music_volume"""
    rom = Rom(program("var N, Last: byte;", "", after), {"music": {"tune": saved(tmp_path, CHORD)}})
    machine = rom.boot_quickly().run_until()
    assert (machine["N"], machine["Last"]) == (1 + 14 * 3, 15)


def test_a_fade_leaves_sounds_alone():
    after = f"{PLAY}; nes.fade_music(0, 0); {wait(4)} nes.play_sound(sounds.beep)"
    heard = listen(after, music={"tune": THEME}, sounds=SOUNDS).frames(5)
    assert heard == [SILENCE] * 4 + [[None, (12, 427, 2), None, None]]


def test_a_song_waits_for_a_jingle_and_goes_on():
    after = f"""{PLAY}; {wait(29)} nes.play_sound(sounds.beep); {wait(1)}
        nes.play_jingle(sounds.win); {wait(5)} nes.play_sound(sounds.beep)"""
    jingle, song = list(Song(THEME.read_text(), 4).ticks()), Song(THEME.read_text()).heard(70)
    while jingle[-1] == SILENCE:
        jingle.pop()
    heard = listen(after, music={"tune": THEME}, sounds=SOUNDS).frames(70 + len(jingle))
    assert heard[30:] == jingle + song[30:]


def test_a_jingle_needs_no_music_and_sounds_come_back():
    after = f"nes.play_jingle(sounds.beep); {wait(4)} nes.play_sound(sounds.beep)"
    assert [bool(each[1]) for each in listen(after, sounds=SOUNDS).frames(8)] == [1, 1, 1, 0] * 2


@pytest.mark.parametrize("region", ["ntsc", "any"])
def test_each_cue_comes_once(region, tmp_path):
    rows = ["A-3 00 . Z07", "", ": : : ... .. . ZFF", "--- .. . ...", ": ... .. . Z01 G01"]
    declarations = "var Seen: array[0..15] of byte; N: byte;"
    after = f"{PLAY}; for N := 0 to 15 do begin nes.wait_frame; Seen[N] := nes.music_cue end"
    rom = Rom(
        program(declarations, "", after),
        {"music": {"tune": saved(tmp_path, module(rows))}},
        region=region,
    )
    seen = rom.boot_quickly().run_until().bytes("Seen")
    assert {n - OPENING: cue for n, cue in enumerate(seen) if cue} == {0: 7, 4: 255, 9: 1, 10: 7}


COUNTER = """program P; var Row, Volume: byte;
procedure Update; var Cue: byte;
begin Cue := nes.music_cue; if Cue > 0 then Row := Cue; Volume := nes.music_volume;
    if nes.controller_pressed(1, nes.button_right) then nes.fade_music(3, 4) end;
begin nes.play_music(music.tune); nes.on_update(Update); nes.run end."""


@pytest.mark.parametrize(("rows", "edited_rows"), [(90, 90), (8, 90)])
def test_a_reload_keeps_the_place_in_an_edited_song_and_the_fade(rows, edited_rows, tmp_path):
    def rom(count, first):
        tune = module([f"A-3 00 . Z{first + n:02X}" for n in range(count)], speed=1)
        return Rom(COUNTER, {"music": {"tune": saved(tmp_path, tune)}})

    result = swapped(rom(rows, 1), rom(edited_rows, 101))
    earlier, later, last = (result[key]["values"] for key in ("earlier", "later", "last"))
    assert result["reason"] == "" and (rows < 30 or int(earlier["Row"]) > 20)
    assert 0 < (int(later["Row"]) - 100 - int(earlier["Row"])) % rows <= 4
    assert int(last["Row"]) - int(later["Row"]) == 30
    assert 3 < int(later["Volume"]) <= int(earlier["Volume"]) < 15 and last["Volume"] == "3"
