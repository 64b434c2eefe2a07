"""The kernels in rivals/ beside the same work in assembly.

Cycles are those of the work alone, and bytes are the whole ROM's.
"""

from pathlib import Path

from kernel_cycles import SEED_PORT, Result, Timed

from nes_pascal.build.one_file import make_rom, translate
from nes_pascal.build.settings import RomSettings

KERNELS = sorted(Path(__file__).with_name("rivals").glob("*.pas"))


class Checked(Timed):
    """A kernel sums up what it has done after the clock has stopped."""

    outcome: int | None = None

    def __setitem__(self, address: int, value: int) -> None:
        if address == SEED_PORT:
            self.outcome = value
        super().__setitem__(address, value)


def measure(path: Path, *, by_hand: bool) -> Result:
    assembly = (str(path.with_suffix(".s")),) * by_hand
    settings = RomSettings(source=str(path), asm=assembly, defines=("BY_HAND",) * by_hand)
    image, layout = make_rom(translate(settings, ""), settings)
    console = Checked(image)
    while console.outcome is None:
        console.step()
    return Result(console.outcome, console.finished - console.started, layout.usage.rom)


if __name__ == "__main__":
    print(f"{'':8}{'compiled':>16}{'assembly':>16}")
    for kernel in KERNELS:
        ours, theirs = (measure(kernel, by_hand=each) for each in (False, True))
        assert ours.checksum == theirs.checksum, kernel
        figures = "".join(f"{each.cycles:10}{each.size:6}" for each in (ours, theirs))
        print(f"{kernel.stem:8}{figures}{ours.cycles / theirs.cycles:8.2f}")
