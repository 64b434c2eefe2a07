"""How the time to compile grows from 1,000 lines to 10,000."""

import statistics
import tempfile
import time
from pathlib import Path

from projects import ROOT, generated_game

from nes_pascal.build.manifest import read_manifest
from nes_pascal.build.one_file import translate
from nes_pascal.diagnostics import Code, Failure

TARGET = 12
ASSETS = read_manifest(str(ROOT / "nes-pascal.toml")).from_here("starter")


def seconds_to_compile(path: Path) -> float:
    start = time.process_time()
    try:
        translate(ASSETS._replace(source=str(path)), "")
    except Failure as failure:
        if [each.code for each in failure.diagnostics] != [Code.OUT_OF_ROM]:
            raise
    return time.process_time() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{lines}.pas") for lines in (1000, 10_000)]
        for each in paths:
            each.write_text(generated_game(int(each.stem)))
        rounds = [[seconds_to_compile(each) for each in paths] for _ in range(6)]
    small, large = map(statistics.median, zip(*rounds[1:], strict=True))
    print(f"10,000 lines against 1,000: {large / small:.1f}x", end=" ")
    print(f"(target {TARGET}; {large:.2f} s against {small:.2f})")
