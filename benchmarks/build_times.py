"""Builds as multiples of SCons on an empty SConstruct, the gain from -j2, and peak memory.

`--large` times only the games of 1,000 and 20,000 lines.
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from large_game import edit_body, edit_cell, large_project
from projects import SCONS, WITHOUT_CACHE, Yardstick, generated_game, project_of, seconds

NULL_BUILD_TARGETS = {1: 1.4, 20: 1.7, 200: 4}
NAMED_TARGET = 1.6
EDIT_TARGET = 8
REPEATS = 9


def peak_megabytes(command: list[str], folder: Path) -> float:
    """Of the whole process tree, sampled."""
    process = psutil.Popen(command, cwd=folder, env=WITHOUT_CACHE, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak / 1e6


def null_builds(folder: Path, yardstick: Yardstick) -> None:
    def measure(what: str, command: list[str], target: float | None = None) -> None:
        times = []
        for _ in range(REPEATS):
            yardstick.sample()
            times.append(seconds(command, project))
        yardstick.report(what, times, target)

    for count, target in NULL_BUILD_TARGETS.items():
        project = project_of(folder / f"null{count}", [generated_game(60, n) for n in range(count)])
        peak = peak_megabytes([*SCONS, "-j2"], project)
        measure(f"null build of {count}", SCONS, target)
    measure("null build of one among them", [*SCONS, "rom7.nes"], NAMED_TARGET)
    with (project / "SConstruct").open("a") as script:
        script.write('Alias("roms", ".")\n')
    measure("all, with more in the SConstruct", SCONS)
    print(f"{'peak memory, clean -j2 build of 200':34} {peak:5.0f} MB (target 200)")


def parallel_build(folder: Path) -> None:
    project = project_of(folder / "parallel", [generated_game(1000, n) for n in range(20)])
    times = []
    for jobs in (1, 2):
        seconds([*SCONS, "-c"], project)
        times.append(seconds([*SCONS, f"-j{jobs}"], project))
    one, two = times
    print(
        f"{'-j2 against -j1, 20 games':34} {one / two:5.2f}x "
        f"(target 1.5; {two:.1f} s against {one:.1f})"
    )


def large_builds(folder: Path, yardstick: Yardstick, lines: int) -> None:
    """A cold build, and then edits that the cache has not seen."""
    project, cache = large_project(folder / f"lines{lines}", lines), folder / f"cache{lines}"
    for _ in range(REPEATS):
        yardstick.sample()
    yardstick.report(f"cold build, {lines:,} lines", [seconds(SCONS, project, cache)])
    for what, edit in (("a routine's body", edit_body), ("a cell of the world", edit_cell)):
        times = []
        for number in range(REPEATS):
            yardstick.sample()
            edit(project, number)
            times.append(seconds(SCONS, project, cache))
        yardstick.report(f"{what}, {lines:,} lines", times, EDIT_TARGET)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        empty = Yardstick(Path(scratch))
        if "--large" not in sys.argv:
            null_builds(Path(scratch), empty)
            parallel_build(Path(scratch))
        for size in (1000, 20_000):
            large_builds(Path(scratch), empty, size)
