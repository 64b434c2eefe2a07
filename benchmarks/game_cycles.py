"""The busy cycles of a frame in each of the repository's games, under its scripted player.

The frames are those from the start of the first level, and the sprite DMA is counted.
`--top N` also prints the N routines and lines that take most, as `nes-pascal profile` does.
"""

import sys
from argparse import ArgumentParser
from pathlib import Path
from statistics import geometric_mean, mean
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts"))

import russet_player
from players import PLAYERS

from nes_pascal.profile.report import describe
from nes_pascal.profile.sampler import Frame, Run, Samples
from nes_pascal.testing import Game, Rom, build

ROOT = Path(__file__).resolve().parents[1]
FLAGSHIP = "russet"
FRAMES = 400


class _Counting:
    """The profiler's console, as a `Game` expects an emulator to look."""

    controller = 0
    has_crashed = False

    def __init__(self, rom: Rom) -> None:
        self.run = Run(rom._image, rom._layout, "")
        self.frames: list[Frame] = []

    def __getitem__(self, address: int) -> int:
        return self.run.console[address]

    def __setitem__(self, address: int, value: int) -> None:
        self.run.console[address] = value

    def step(self, frames: int) -> None:
        self.run.console.buttons = int(f"{self.controller:08b}"[::-1], 2)
        self.frames += [self.run.frame() for _ in range(frames)]


def measure(name: str, rom: Rom) -> Samples:
    console = _Counting(rom)
    with patch("nes_pascal.testing.game._console", return_value=console):
        game = Game(rom)
    russet_player.start_level(game) if name == FLAGSHIP else _start(game)
    console.run.take_counts()
    console.frames.clear()
    if name == FLAGSHIP:
        moves = russet_player.recorded()[0][: FRAMES // russet_player.FRAMES_A_MOVE]
        list(russet_player.play(game, moves))
    else:
        for _ in range(FRAMES):
            game.run(1, *PLAYERS[name](game))
    timing = console.run.console.timing
    return Samples(timing, *console.run.take_counts(), console.frames, None, None)


def _start(game: Game) -> None:
    game.run_until(lambda: game["Phase"] == "Title")
    game.run(10).run(1, "start").run_until(lambda: game["Phase"] == "Playing")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=[*PLAYERS, FLAGSHIP])
    parser.add_argument("--top", type=int, default=0, metavar="N")
    options, means = parser.parse_args(), []
    for name in options.names:
        rom = build(name, ROOT)
        samples = measure(name, rom)
        cycles = [frame.cycles for frame in samples.frames]
        means.append(mean(cycles))
        print(f"{name:8} mean {means[-1]:6,.0f}   worst {max(cycles):6,}   {len(cycles)} frames")
        if options.top:
            print(describe(samples, rom._layout.origins, options.top), end="\n\n")
    print(f"geometric mean {geometric_mean(means):,.0f}")


if __name__ == "__main__":
    main()
