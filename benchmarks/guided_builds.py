"""What a recorded run does for each game, as the cycles of a frame and the bytes of its own code.

The run is that of `game_cycles.py`, and the same one is recorded and measured.
"""

import shutil
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from game_cycles import FLAGSHIP, ROOT, measure
from players import PLAYERS

from nes_pascal.profile.report import recording
from nes_pascal.testing import build

RECORDED, SMALL = 'profiles = ["{0}.json"]\n', 'optimize = "size"\n'
VARIANTS = {"guided": RECORDED, "small": SMALL, "small_guided": SMALL + RECORDED}


def describe(game: str, name: str, folder: Path) -> str:
    rom = build(name, folder)
    samples, layout = measure(game, rom), rom._layout
    (folder / f"{name}.json").write_bytes(recording(samples, layout.origins))
    cycles = mean(frame.cycles for frame in samples.frames)
    return f"{name:20} {cycles:6,.0f} cycles {layout.modules.program.usage.rom:7,} bytes"


def main() -> None:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name in ("games", "assets"):
            shutil.copytree(ROOT / name, folder / name)
        for name in ("SConstruct", "nes-pascal.toml"):
            shutil.copy(ROOT / name, folder)
        for game in (*PLAYERS, FLAGSHIP):
            print(describe(game, game, folder))
            for name, keys in VARIANTS.items():
                with (folder / "nes-pascal.toml").open("a", encoding="utf-8") as manifest:
                    manifest.write(f'\n[rom.{game}_{name}]\nextend = "{game}"\n{keys.format(game)}')
                print(describe(game, f"{game}_{name}", folder))


if __name__ == "__main__":
    main()
