"""What scrolling takes: cycles in a frame, and the engine's ROM and RAM.

Each figure is the difference from the same game with a camera that stands still. The worlds are
random cells, which repeat every 20 columns and 12 rows unless they are called noise.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.world_costs import SWITCHING, cost, game
from support.world_maps import RandomWorld

MOVE = "nes.set_camera(X, Y)"
ACROSS, DOWN, BOTH = (70, 15), (16, 70), (60, 60)
BAR = {"setup": "nes.show_status(4)", "mapper": "mmc3"}
CASES = {
    "across, 2 pixels": (ACROSS, (2, 0), False, {}),
    "down, 2 pixels": (DOWN, (0, 2), False, {}),
    "both ways, 2 pixels across": (BOTH, (2, 0), False, {}),
    "both ways, 8 and 8": (BOTH, (8, 8), False, {}),
    "the same, in noise": (BOTH, (8, 8), True, {}),
    "the same, in banks of MMC1": (BOTH, (8, 8), True, {"mapper": "mmc1", "policy": SWITCHING}),
    "both ways, 8 and 8, under a bar": (BOTH, (8, 8), False, BAR),
}


def main() -> None:
    print("| Scrolling | Mean | Worst | ROM | RAM |\n|---|---|---|---|---|")
    for name, (size, speed, is_noise, settings) in CASES.items():
        with TemporaryDirectory() as folder:
            world = RandomWorld(Path(folder), "w", *size, 1, is_noise=is_noise)
            starts = ((160, 32), (168, 32))  # the axes' heavy frames fall together or apart
            frames = [n for at in starts for n in cost(world, MOVE, speed, start=at, **settings)]
            layout = game(world, MOVE, **settings).layout
        engine = layout.modules.runtime[layout.features.index("world")].usage
        figures = sum(frames) // len(frames), max(frames), engine.rom, engine.ram + engine.zero_page
        print(f"| {name} | {' | '.join(f'{each:,}' for each in figures)} |")


if __name__ == "__main__":
    main()
