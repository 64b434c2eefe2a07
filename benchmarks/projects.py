"""Throwaway projects for the benchmarks, and the yardstick that they are measured against."""

import compileall
import os
import random
import shutil
import statistics
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SCONS = [shutil.which("scons", path=sysconfig.get_path("scripts")) or "scons", "-Q"]
NES_PASCAL = [sys.executable, "-m", "nes_pascal.cli"]
WITHOUT_CACHE = os.environ | {"NES_PASCAL_CACHE": "false"}
LINES_PER_ROUTINE = 20

_ROUTINE = """\
procedure Think{n}(N: byte);
begin
    if Actors[N].Timer > {small} then
    begin
        dec(Actors[N].Timer);
        Actors[N].X := Toward(Actors[N].X, {big});
    end
    else if nes.controller_down(1, nes.button_{button}) and (Actors[N].Y < {big}) then
        inc(Actors[N].Y, {small})
    else
    begin
        Actors[N].Timer := nes.random_range({small}, {big});
        for Column := 0 to {small} do
            Score[Column] := Score[Column] + Actors[N].X;
    end;
    if Score[{small}] = {big} then
        nes.set_tile({small}, N, Score[0]);
    nes.metasprite_set_position(Hero, Actors[N].X, Actors[N].Y);
end;

"""
_GAME = """\
program Generated;
type Actor = record X, Y, Timer: byte; end;
const Speed: byte = 1;
var Actors: array[0..15] of Actor; Score: array[0..7] of byte; Hero: metasprite; I, Column: byte;
function Toward(From, Goal: byte): byte;
begin if From < Goal then Toward := From + Speed else Toward := From - 1; end;
{routines}procedure Update;
begin
    inc(I); if I > 15 then I := 0;
{calls}end;
begin
    nes.show_screen(screens.garden); Hero := nes.metasprite_create(firefly.glow_0);
    Hero := nes.metasprite_create(hero.stand_0); nes.metasprite_show(Hero);
    if nes.background_collision(I, I) then I := 1;
    nes.on_update(Update); nes.run;
end.
"""


def generated_game(lines: int, seed: int = 0) -> str:
    """Ordinary game logic, of about this many lines."""
    choose = random.Random(seed)
    count = lines // (LINES_PER_ROUTINE + 1)
    routines = (
        _ROUTINE.format(
            n=n,
            small=choose.randint(2, 7),
            big=choose.randint(20, 220),
            button=choose.choice(["a", "b", "up", "down"]),
        )
        for n in range(count)
    )
    calls = (f"    Think{n}(I);\n" for n in range(count))
    return _GAME.format(routines="".join(routines), calls="".join(calls))


def new_project(folder: Path) -> Path:
    subprocess.run([*NES_PASCAL, "new", folder], check=True, stdout=subprocess.DEVNULL)
    return folder


def project_of(folder: Path, sources: list[str]) -> Path:
    """The ROMs share the starter project's art."""
    manifest = new_project(folder) / "nes-pascal.toml"
    assets = manifest.read_text().replace("[rom.game", "[defaults")
    tables = [f'[rom.rom{n}]\nsource = "src/rom{n}.pas"' for n in range(len(sources))]
    manifest.write_text("\n".join([assets, *tables]))
    for n, source in enumerate(sources):
        (folder / "src" / f"rom{n}.pas").write_text(source)
    return folder


def seconds(command: list[str], folder: Path, cache: Path | None = None) -> float:
    variables = WITHOUT_CACHE | ({"NES_PASCAL_CACHE": str(cache)} if cache else {})
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=variables, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


class Yardstick:
    """SCons on an empty SConstruct. It is sampled between measurements, so that drift cancels."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder / "empty"
        self.folder.mkdir()
        (self.folder / "SConstruct").touch()
        self.samples: list[float] = []
        compileall.compile_dir(ROOT / "nes_pascal", quiet=1)  # as installing it does

    def sample(self) -> None:
        self.samples.append(seconds(SCONS, self.folder))

    def report(self, what: str, times: list[float], target: float | None = None) -> None:
        unit, median = statistics.median(self.samples), statistics.median(times)
        aim = f"target {target:g}; " if target else ""
        print(
            f"{what:34} {median / unit:5.2f}x "
            f"({aim}{median * 1000:.0f} ms against {unit * 1000:.0f})"
        )
        self.samples = []
