"""Builds the manual into a site that can be read and searched straight from the disk."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# A page on the disk may not start a worker, which the search needs. This stands in for one.
STAND_IN = ROOT / "node_modules/iframe-worker"


def write_site(root: Path = ROOT) -> Path:
    """`root` has zensical.toml and docs/. A broken link ends the program."""
    command = [sys.executable, "-m", "zensical", "build", "--strict", "--clean"]
    if subprocess.run(command, cwd=root, check=False).returncode:
        sys.exit("The manual was not built.")
    copied = root / "site/assets/iframe-worker"
    copied.mkdir(exist_ok=True)
    for name in ("shim/index.js", "LICENSE"):
        shutil.copy(STAND_IN / name, copied)
    return root / "site/index.html"


if __name__ == "__main__":
    print(f"Open {write_site()} in a browser.")
