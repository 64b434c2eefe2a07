"""The profiler on the big boards, and on other consoles."""

import re
from collections import Counter

import pytest
from support.big_games import scatter, write_big_game
from support.roms import Rom
from support.scattering import BIG_BOARDS, QUICK, SLOW

from nes_pascal.cli import main
from nes_pascal.profile.report import describe
from nes_pascal.profile.sampler import sample

PROGRAM = """program P;
var Sum, I: byte;
procedure Leaf;
begin
    Sum := Sum + I;
end;
procedure Middle;
begin
    for I := 1 to 10 do Leaf;
    inc(Sum);
end;
procedure Blank;
begin
    nes.set_scroll(0, 0);
end;
procedure Update;
begin
    Middle;
    inc(Sum);
end;
begin nes.on_update(Update); nes.on_vblank(Blank); nes.run end.
"""


@pytest.fixture(autouse=True)
def game(project, monkeypatch):
    (project / "SConstruct").unlink()  # so that no process need be started
    monkeypatch.chdir(project.root)


def table(shown, title):
    """Cycles a frame, by line number or by name."""
    rows = re.search(rf"share  {title}\n(.*?)(\n\n|$)", shown, re.DOTALL)
    found = re.findall(r"([\d.]+) +[\d.]+%  (?:\S+\.pas:)?([^:\n]+)", rows[1]) if rows else []
    return Counter({name: float(cycles) for cycles, name in found})


def profiled(rom):
    samples = sample(rom.image, rom.layout, [0] * 10)
    counted = samples.by_place.total() + samples.changing_banks.total()
    assert counted == sum(frame.cycles for frame in samples.frames) and samples.updates == 10
    return describe(samples, rom.layout.origins, 99)


@pytest.mark.parametrize("policy", [QUICK, SLOW], ids=["quick", "slow"])
@pytest.mark.parametrize("mapper", BIG_BOARDS)
def test_a_line_pays_for_its_own_changes_of_bank(mapper, policy):
    small = Rom(PROGRAM, {}, optimize="none")
    big = small.on(mapper, policy)
    near, far = profiled(small), profiled(big)
    assert "changing banks" not in near
    banks, before, after = table(far, "changing banks for"), table(near, "line"), table(far, "line")
    for line in ("5", "9", "10", "14", "18", "19"):
        assert after[line] - banks[line] == pytest.approx(before[line], rel=0.05)
    (promised,) = (use.cycles for use in big.layout.far_uses if use.name == "Leaf")
    assert 0.7 * promised <= banks["9"] / 10 <= promised and not banks["5"]
    total = int(re.search(r"changing banks: (\d+) cycles a frame", far)[1])
    assert total == pytest.approx(banks.total(), abs=1)


@pytest.mark.parametrize("mapper", ["mmc1", "mmc3"])
def test_a_check_that_fails_in_a_bank_is_reported(mapper, project, monkeypatch, capsys):
    scatter(monkeypatch)
    counting = "inc(Map[2999 - Ticks div 100]); assert(Map[2999] < 5, 'five were counted');"
    settings = f'mapper = "{mapper}"\nchecks = true'
    write_big_game(
        project, 3, settings, declarations="Map: array[0..2999] of byte;", statement=counting
    )
    assert main(["profile", "--input", "9"]) == 1
    message = "the game halted in frame 5: an assertion failed: five were counted"
    assert f"a.pas:21:1: error E6042: {message}" in capsys.readouterr().err


def test_a_loop_that_changes_banks_may_still_be_waiting(project, capsys):
    write_big_game(project, 2, 'mapper = "mmc1"', size=20_000)
    project.write(
        "a.pas",
        """program P; var Ticks, Sum: byte; procedure Blank; begin inc(Ticks) end;
        begin nes.on_vblank(Blank); nes.run;
        repeat Sum := data.table1[Ticks]; Ticks := 0; while data.table0[Ticks] = 1 do ; until false
        end.""",
    )
    assert main(["profile", "--input", "5"]) == 0
    assert "missed: none\nchanging banks" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("region", "flags", "cycles", "missed"),
    [
        ("pal", [], 33248, "none"),
        ("dendy", [], 35464, "none"),
        ("any", [], 29781, "2 "),
        ("any", ["--console", "pal"], 33248, "none"),
    ],
)
def test_a_frame_is_as_long_as_the_regions(region, flags, cycles, missed, project, capsys):
    project.write("wait.s", ".export _Work\n_Work: ldy #24\n: dex\nbne :-\ndey\nbne :-\nrts")
    project.write(
        "a.pas",
        """program P; procedure Work; external; procedure Update; begin Work end;
        begin nes.on_update(Update); nes.run end.""",
    )
    project.append("nes-pascal.toml", f'asm = ["wait.s"]\nregion = "{region}"\n')
    assert main(["profile", "--input", "3", *flags]) == 0
    shown = capsys.readouterr().out
    assert shown.startswith(f"3 frames of {cycles} cycles") and re.search(
        f"missed: {missed}", shown
    )


def test_only_a_rom_for_any_region_runs_on_another_console(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["profile", "--console", "pal"])
    assert "this ROM is for `ntsc` alone" in capsys.readouterr().err
