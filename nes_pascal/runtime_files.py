"""Where the files that ship beside the code are: the runtime, and the starter project's."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

# An editable install keeps a stale copy in the package, so a checkout's own folders come first.
DATA = PACKAGE.parent if (PACKAGE.parent / "runtime" / "core.s").is_file() else PACKAGE / "_data"
RUNTIME = DATA / "runtime"
LINKER_CONFIGURATION = RUNTIME / "cartridge.cfg"


def feature_source(name: str) -> Path:
    return RUNTIME / f"{name}.s"


def feature_names() -> list[str]:
    return sorted(path.stem for path in RUNTIME.glob("*.s"))


def standard_units() -> dict[str, Path]:
    return {path.stem: path for path in sorted(RUNTIME.glob("units/*.pas"))}
