"""What the sound driver costs: `python benchmarks/sound_cycles.py [--region R] [FILE...]`.

Cycles are those of each NMI, less those of an NMI in a program without sound. A song plays once
through, under a sweep that starts again as soon as it ends. Without files, this measures the songs
in assets/music/.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from nes_pascal.assets.convert_sound import convert
from nes_pascal.assets.models.sound.songs import Song, size_of
from nes_pascal.build.asset_options import Asset
from nes_pascal.build.one_file import make_rom, translate
from nes_pascal.build.settings import RomSettings
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.diagnostics import Code, Failure, File
from nes_pascal.profile.console import Console

MODULES = sorted((Path(__file__).parents[1] / "assets/music").glob("*.txt"))
DRIVER = {"sound_tick", "sound_effects", "music", "music_cue", "music_fade", "jingle"}
SWEEP = Asset("beep", (), json.dumps({"notes": "C4..C6:29"}))
SWEEP_FRAMES = 31  # with a gap, in which the music takes the channel back
RTI = 0x40


class Result(NamedTuple):
    cycles: list[int]
    rom: int  # these two are the driver's
    ram: int


def build(statement: str, **settings: Any) -> tuple[bytes, Layout]:
    with TemporaryDirectory() as folder:
        source = Path(folder, "p.pas")
        source.write_text(f"program P; begin {statement}; nes.run end.")
        chosen = RomSettings(source=str(source), **settings)
        return make_rom(translate(chosen, ""), chosen)


def nmi_cycles(image: bytes, layout: Layout, frames: int) -> list[int]:
    console, cycles = Console(image), list[int]()
    cpu, play = console.cpu, layout.state["symbols"].get("nes_play_sound")
    while not console.is_nmi_on:
        console.step()
    for frame in range(frames):
        if play and not frame % SWEEP_FRAMES:
            back = cpu.pc
            cpu.stPushWord(back - 1)
            cpu.pc, cpu.x = play, 1
            while cpu.pc != back:
                cpu.step()
        start = cpu.processorCycles
        cpu.nmi()
        while console[cpu.pc] != RTI:
            cpu.step()
        cpu.step()
        cycles.append(cpu.processorCycles - start)
    return cycles


def measure(path: Path, song: int, frames: int, more: str = "", **settings: Any) -> Result:
    tune = Asset("tune", (("file", str(path)),), json.dumps({"song": song}))
    calls = f"nes.play_music(music.tune); nes.play_sound(sounds.beep); {more}"
    image, layout = build(calls, music=(tune,), sounds=(SWEEP,), **settings)
    (bare,) = nmi_cycles(*build(""), 1)
    named = zip(layout.features, layout.modules.runtime, strict=True)
    parts = [module.usage for name, module in named if name in DRIVER]
    return Result(
        [each - bare for each in nmi_cycles(image, layout, frames)],
        sum(each.rom for each in parts),
        sum(each.ram + each.zero_page for each in parts),
    )


def songs_in(path: Path) -> Iterator[tuple[int, Song]]:
    for number in count(1):
        try:
            song, _ = convert(
                "music", "tune", [File(str(path), path.read_bytes())], {"song": number}
            )
        except Failure as failure:
            if failure.diagnostics[0].code is Code.NO_SUCH_SONG:
                return
            raise
        assert isinstance(song, Song)
        yield number, song


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=MODULES)
    parser.add_argument("--region", default="ntsc")
    parser.add_argument("--mapper", default="auto")
    options = parser.parse_args()
    print(f"{'':26}{'mean':>6}{'worst':>6}{'song':>6}{'driver':>7}{'RAM':>5}")
    for path in options.files:
        for number, song in songs_in(path):
            frames, size = song.frames + 2, sum(map(size_of, song.blocks))
            cycles, rom, ram = measure(
                path, number, frames, region=options.region, mapper=options.mapper
            )
            name = f"{path.stem} {number}"
            print(f"{name:26.25}{sum(cycles) / frames:6.0f}{max(cycles):6}{size:6}{rom:7}{ram:5}")


if __name__ == "__main__":
    main()
