"""A game whose fixed bank is too full gives up some speed, and does the same as before."""

import json
import re
from functools import cache

import pytest
from support.banked_audio import BankedListener
from support.interrupting import run_interrupted, switching_places
from support.roms import GARDEN, ROOT, Rom, program
from support.scattering import BIG_BOARDS, CRAMPED, PLAY, QUICK, SONGS

from nes_pascal.cli import main
from nes_pascal.profile.sampler import sample

# `Last` has too few gates for narrow ones to pay, so there are some of each kind.
WALKERS = f"""var Sums: array[0..2] of word; Walker, Round: byte;
    task Inner(N: byte);
    begin yield; Sums[N] := Sums[N] * 3 + N; {"yield; inc(Sums[N], 20); " * 10} end;
    task Last(N: byte); begin yield; inc(Sums[N], 7) end;
    task Outer(N: byte); var I: byte;
    begin for I := 0 to N do begin Inner(N); yield; inc(Sums[N], I) end; become Last(N) end;
    var Walkers: array[0..2] of Outer;"""
START = "for Walker := 0 to 2 do start(Walkers[Walker], Walker)"
ROUND = "for Walker := 0 to 2 do resume(Walkers[Walker])"


def sum_of(walker):
    total = 0
    for lap in range(walker + 1):
        total = total * 3 + walker + 200 + lap
    return total + 7


def size_of_crossings(rom):
    """In the fixed bank."""
    own = (each for each in rom.layout.residents if each.user.kind == "far calls")
    return next(e.user.size for e in own if rom.layout.cartridge.bank_of(e.start) is None)


@cache
def walkers():
    text = program(WALKERS, f"{PLAY} {START}", f"for Round := 1 to 40 do {ROUND}")
    return Rom(text, SONGS, checks=True)


@pytest.mark.parametrize("mapper", BIG_BOARDS)
def test_tasks_pass_narrow_gates_with_an_nmi_on_every_instruction(mapper):
    """The songs are far too, so each NMI borrows the window."""
    rom = walkers().on(mapper, CRAMPED)
    assert size_of_crossings(rom) < size_of_crossings(walkers().on(mapper, QUICK))
    (done,) = (each.start for each in rom.layout.variables if each.name == "Done")
    console, tried = run_interrupted(rom.image, done, switching_places(rom.layout), 1)
    sums = rom.variables(console.__getitem__)["Sums"]
    assert [sums[n] | sums[n + 3] << 8 for n in range(3)] == list(map(sum_of, range(3)))
    assert tried > 40


def test_a_task_with_more_gates_than_its_bank_has_room_for_is_divided():
    task = f"var Sum: word; task Long; begin {'yield; ' * 900} Sum := 9 end; var One: Long;"
    after = "while not finished(One) do resume(One)"
    machine = Rom(program(task, "start(One)", after), {}, mapper="mmc3", policy=CRAMPED).boot()
    assert machine.run_until()["Sum"] == 9


@pytest.mark.parametrize("mapper", BIG_BOARDS)
def test_a_short_song_and_a_short_sound_play_from_other_banks(mapper):
    def writes(rom):
        listener = BankedListener(rom.image)
        return [listener.interrupt()[0] for _ in range(40)]

    near = chiming()
    far = near.on(mapper, CRAMPED)
    audio = [each for each in far.layout.residents if each.user.kind in ("music", "sounds")]
    assert {each.user.kind for each in audio} == {"music", "sounds"}
    assert all(far.layout.cartridge.bank_of(each.start) is not None for each in audio)
    assert writes(far) == writes(near)


@cache
def chiming():
    assets = SONGS | {"sounds": {"chime": {"notes": "E5:4 A5:4 E6:10"}}}
    return Rom(program("", "nes.play_music(music.play); nes.play_sound(sounds.chime)"), assets)


def test_a_collision_map_stays_in_view():
    count = """for Y := 0 to 29 do for X := 0 to 31 do
        begin Point.X := X * 8; Point.Y := Y * 8;
        if nes.background_collision(Point.X, Point.Y) then Sum := Sum * 3 + X + Y end"""
    text = program("var X, Y: byte; Sum: word; Point: record X, Y: byte end;", "", count)
    near = Rom(text, GARDEN)
    sums = [rom.boot().run_until()["Sum"] for rom in (near, near.on("mmc3", CRAMPED))]
    assert sums[0] == sums[1] > 0


def test_a_game_that_draws_only_empty_frames():
    near = Rom(program("var F: frame;", "", "nes.draw(F, 9, 9)"))
    assert near.on("mmc1", CRAMPED).boot().run_until()["Done"]


def test_the_profiler_charges_gates_to_changing_banks():
    update = f"procedure Update; begin {START}; for Round := 1 to 40 do {ROUND} end;"
    near = Rom(f"program P; {WALKERS} {update} begin nes.on_update(Update); nes.run end.", {})
    wide, narrow = (
        sample(rom.image, rom.layout, [0] * 4)
        for rom in (near.on("mmc3", QUICK), near.on("mmc3", CRAMPED))
    )
    counted = narrow.by_place.total() + narrow.changing_banks.total()
    assert counted == sum(frame.cycles for frame in narrow.frames) and narrow.updates == 4
    assert narrow.by_place.total() == pytest.approx(wide.by_place.total(), rel=0.03)
    assert narrow.changing_banks.total() > wide.changing_banks.total()


def test_only_a_game_that_needs_it_is_cramped(project, monkeypatch, capsys):
    def with_assembly(size, *flags, status=0):
        project.write("own.s", f".res {size}\n")
        assert main(["report", *flags]) == status
        return capsys.readouterr().out

    monkeypatch.chdir(project.root)
    (project / "SConstruct").unlink()  # so that no process need be started
    project.write("a.pas", program("var B: byte;", f"{PLAY} B := data.big[nes.random_byte]"))
    project.write("big.bin", bytes(33_000))
    project.write("garden.txt", (ROOT / "assets/music/garden.txt").read_bytes())
    songs = (f'music.{n} = {{ file = "garden.txt", song = "{n}" }}\n' for n in ("title", "play"))
    settings = 'source = "a.pas"\nmapper = "uxrom"\nasm = ["own.s"]\ndata.big = "big.bin"\n'
    project.write("nes-pascal.toml", f"[rom.a]\n{settings}{''.join(songs)}")
    error = with_assembly(16_000, status=1)
    least = int(re.search(r"Fixed bank .*?(\d+) of", error)[1]) - 16_000
    assert "cramped" not in with_assembly(13_000)
    assert "The fixed bank is cramped" in with_assembly(16_300 - least)
    figures = json.loads(with_assembly(16_300 - least, "--format=json"))
    assert figures["cartridge"]["is_cramped"]
    assert sum(bank["used"] for bank in figures["banks"]) == figures["budgets"]["rom"]["used"]
