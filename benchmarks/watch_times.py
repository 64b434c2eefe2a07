"""The time from a save to the new ROM under `watch`, as multiples of SCons on an empty SConstruct.

Every edit is one that the cache has not seen. `--soak` also reports memory over 500 rebuilds,
and `--large` leaves out the small project.
"""

import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from large_game import edit_body, edit_cell, large_project
from PIL import Image
from projects import NES_PASCAL, Yardstick, new_project

REPEATS = 15
SOAK_REBUILDS = 500
PATIENCE_SECONDS = 60
LOG = "watch.log"
THINKING_SECONDS = 0.7  # between saves; the next build process starts meanwhile
Edit = Callable[[Path, int], None]


@contextmanager
def watching(project: Path, *flags: str) -> Iterator[psutil.Process]:
    variables = os.environ | {"NES_PASCAL_CACHE": str(project.parent / "cache")}
    log = project.parent / LOG
    with log.open("wb") as output:
        process = subprocess.Popen(
            [*NES_PASCAL, "watch", *flags], cwd=project, env=variables, stdout=output
        )
    try:
        while b"watching" not in log.read_bytes() and process.poll() is None:
            time.sleep(0.1)
        yield psutil.Process(process.pid)
    finally:
        process.terminate()
        process.wait()


def edit_source(project: Path, number: int) -> None:
    path = project / "src" / "game.pas"
    path.write_text(re.sub(r"(Speed\b[^=;]*= )\d+", rf"\g<1>{3 + number % 250}", path.read_text()))


def edit_chr(project: Path, number: int) -> None:
    path = project / "art" / "tiles.chr"
    path.write_bytes(bytes([number + 1]) + path.read_bytes()[1:])


def edit_picture(project: Path, number: int) -> None:
    with Image.open(path := project / "art" / "garden.png") as image:
        image.paste(
            image.crop((0, 32, 16, 48)), (16 + 16 * (number % 14), 112 + 32 * (number // 14))
        )
        image.save(path)


def time_edit(project: Path, edit: Edit, number: int) -> float:
    rom = project / "game.nes"
    before = rom.stat().st_mtime_ns
    edit(project, number)
    start = time.perf_counter()
    while rom.stat().st_mtime_ns == before:
        if time.perf_counter() - start > PATIENCE_SECONDS:
            raise TimeoutError("the ROM was not rebuilt")
        time.sleep(0.001)
    return time.perf_counter() - start


def measure(project: Path, yardstick: Yardstick, what: str, edit: Edit, target: float) -> None:
    times = []
    with watching(project):
        for number in range(REPEATS):
            yardstick.sample()
            times.append(time_edit(project, edit, number))
            time.sleep(THINKING_SECONDS)
    yardstick.report(what, times, target)


def megabytes_of(process: psutil.Process) -> float:
    try:
        return float(process.memory_info().rss / 1e6)
    except psutil.Error:  # a build's process has just ended
        return 0


def peak_of_rebuild(project: Path, watcher: psutil.Process, number: int) -> float:
    """It waits for the log, since an edit that is optimized away leaves the ROM as it is."""
    log, peak = project.parent / LOG, 0.0
    before, start = log.stat().st_size, time.perf_counter()
    edit_body(project, number)
    while log.stat().st_size == before:
        if time.perf_counter() - start > PATIENCE_SECONDS:
            raise TimeoutError("the save was not built")
        peak = max(peak, sum(map(megabytes_of, [watcher, *watcher.children(recursive=True)])))
        time.sleep(0.05)
    return peak


def soak(project: Path) -> None:
    with watching(project) as watcher:
        peaks = [peak_of_rebuild(project, watcher, REPEATS + n) for n in range(SOAK_REBUILDS)]
    first, last = statistics.median(peaks[:50]), statistics.median(peaks[-50:])
    print(f"memory in the first and last 50 of {SOAK_REBUILDS} rebuilds:", end=" ")
    print(f"{first:.0f} and {last:.0f} MB; {max(peaks):.0f} at most")


def small_project(folder: Path, unit: Yardstick) -> None:
    small = new_project(folder / "small")
    measure(small, unit, "source edit in the new project", edit_source, 1.5)
    measure(small, unit, "full-screen PNG edit", edit_picture, 3)
    (small / "art" / "tiles.chr").write_bytes(bytes(8192))
    manifest = small / "nes-pascal.toml"
    manifest.write_text(manifest.read_text().replace("source", 'chr = "art/tiles.chr"\nsource'))
    source = small / "src" / "game.pas"
    source.write_text(source.read_text().replace("nes.run", "nes.set_tile(0, 0, 0); nes.run"))
    measure(small, unit, "raw CHR edit", edit_chr, 1.0)


def large_projects(folder: Path, unit: Yardstick) -> None:
    for lines, target in ((1000, 1.0), (20_000, 3.0)):
        project = large_project(folder / f"lines{lines}", lines)
        measure(project, unit, f"a routine's body, {lines:,} lines", edit_body, target)
        measure(project, unit, f"a cell of the world, {lines:,} lines", edit_cell, 3.0)
    if "--soak" in sys.argv:
        soak(project)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        empty = Yardstick(Path(scratch))
        if "--large" not in sys.argv:
            small_project(Path(scratch), empty)
        large_projects(Path(scratch), empty)
