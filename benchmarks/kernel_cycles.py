"""Cycles and bytes of the kernels in kernels/: ordinary game logic, at each `optimize` level.

Cycles run from the read of the seed to the write of the checksum. Bytes are the whole ROM's.
"""

from pathlib import Path
from typing import NamedTuple

from nes_pascal.build.one_file import make_rom, translate
from nes_pascal.build.settings import RomSettings
from nes_pascal.profile.console import Console

KERNELS = sorted(Path(__file__).with_name("kernels").glob("*.pas"))
SEED_PORT, CHECKSUM_PORT, SEED = 0x5000, 0x5002, 7


class Result(NamedTuple):
    checksum: int
    cycles: int
    size: int


class Timed(Console):
    started = finished = checksum = 0

    def __getitem__(self, address: int) -> int:
        if address != SEED_PORT:
            return super().__getitem__(address)
        self.started = self.cpu.processorCycles
        return SEED

    def __setitem__(self, address: int, value: int) -> None:
        if address in (CHECKSUM_PORT, CHECKSUM_PORT + 1):
            self.checksum |= value << 8 * (address - CHECKSUM_PORT)
            self.finished = self.cpu.processorCycles * (address != CHECKSUM_PORT)
        super().__setitem__(address, value)


def measure(path: Path, goal: str) -> Result:
    settings = RomSettings(source=str(path), optimize=goal)
    image, layout = make_rom(translate(settings, ""), settings)
    console = Timed(image)
    while not console.finished:
        console.step()
    return Result(console.checksum, console.finished - console.started, layout.usage.rom)


if __name__ == "__main__":
    print(f"{'':8}" + "".join(f"{goal:>16}" for goal in ("speed", "size", "none")))
    for kernel in KERNELS:
        results = (measure(kernel, goal) for goal in ("speed", "size", "none"))
        print(f"{kernel.stem:8}" + "".join(f"{each.cycles:10}{each.size:6}" for each in results))
