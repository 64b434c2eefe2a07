"""Where the files that ship beside the code are: the runtime, and the starter project's."""

from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries them in the package. A checkout has no such folder, and keeps them at its top.
DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent
RUNTIME = DATA / "runtime"
BOARD_FILES = RUNTIME / "boards"  # the link chooses among these, and they are no features
SEGMENTS = BOARD_FILES / "segments.cfg"
STANDARD = "(standard)/"  # how the paths of the units that come with the compiler start


@cache
def feature_sources() -> dict[str, Path]:
    """By name, which is unique across the runtime's folders."""
    paths = (path for path in RUNTIME.glob("*/*.s") if path.parent != BOARD_FILES)
    return dict(sorted((path.stem, path) for path in paths))


def standard_units() -> dict[str, Path]:
    return {path.stem: path for path in sorted(RUNTIME.glob("units/*.pas"))}


def is_standard(path: str) -> bool:
    return path.startswith(STANDARD)
