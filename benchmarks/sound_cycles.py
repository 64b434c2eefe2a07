"""What the music player costs: `python benchmarks/sound_cycles.py [FILE...]`.

Cycles are those of each NMI, less those of an NMI in a program without music. A song plays for 45
seconds, or until it ends. Without arguments, this measures the songs in assets/music/.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from nes_pascal.assets.formats.famitracker.text import read_module
from nes_pascal.build.asset_options import Asset
from nes_pascal.build.one_file import make_rom, translate
from nes_pascal.build.settings import RomSettings
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.diagnostics import File
from nes_pascal.profile.console import Console

MODULES = sorted((Path(__file__).parents[1] / "assets/music").glob("*.txt"))
FRAMES = 45 * 60
RTI = 0x40


class Result(NamedTuple):
    cycles: list[int]
    size: int  # beyond the driver's


def build(statement: str, **assets: Any) -> tuple[bytes, Layout]:
    with TemporaryDirectory() as folder:
        source = Path(folder, "p.pas")
        source.write_text(f"program P; begin {statement}; nes.run end.")
        settings = RomSettings(source=str(source), **assets)
        return make_rom(translate(settings, ""), settings)


def nmi_cycles(image: bytes, frames: int) -> list[int]:
    console, cycles = Console(image), list[int]()
    cpu = console.cpu
    while not console.is_nmi_on:
        console.step()
    for _ in range(frames):
        start = cpu.processorCycles
        cpu.nmi()
        while console[cpu.pc] != RTI:
            cpu.step()
        cpu.step()
        cycles.append(cpu.processorCycles - start)
    return cycles


def measure(path: Path, song: int, frames: int = FRAMES) -> Result:
    asset = Asset("tune", (("file", str(path)),), json.dumps({"song": song}))
    image, layout = build("nes.play_music(music.tune)", music=(asset,))
    driver, stopped = build("nes.stop_music")
    (bare,), idle = nmi_cycles(build("")[0], 1), nmi_cycles(driver, 2)[1]
    cycles = nmi_cycles(image, frames)
    while cycles[-1] <= idle + 10:  # a branch may cross a page in one ROM and not in the other
        cycles.pop()
    return Result([each - bare for each in cycles], layout.usage.rom - stopped.usage.rom)


def main(paths: list[Path]) -> None:
    beep = Asset("beep", (), json.dumps({"notes": "C4..C6:30"}))
    for statement in ("", "nes.stop_music", "nes.play_sound(sounds.beep)"):
        image, layout = build(statement, sounds=(beep,))
        cycles = nmi_cycles(image, 40)
        print(f"{statement or 'nothing':29}{layout.usage}; NMI {min(cycles)} to {max(cycles)}")
    print(f"\n{'':26}{'average':>8}{'worst':>8}{'bytes':>8}")
    for path in paths:
        for number, track in enumerate(read_module(File(str(path), path.read_bytes())).tracks, 1):
            cycles, size = measure(path, number)
            name = f"{path.stem} {track.title}"
            print(f"{name:26.25}{sum(cycles) / len(cycles):8.0f}{max(cycles):8}{size:8}")


if __name__ == "__main__":
    main([Path(each) for each in sys.argv[1:]] or MODULES)
