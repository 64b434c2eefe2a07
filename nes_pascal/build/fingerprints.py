"""Digests of the tools themselves, so that changing one rebuilds what it has made."""

import hashlib
import os
import re
from functools import cache

from nes_pascal.build import toolchain
from nes_pascal.diagnostics import Failure
from nes_pascal.runtime.files import PACKAGE, RUNTIME, feature_sources, standard_units


def _read(path: str | os.PathLike[str]) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read().replace(b"\r\n", b"\n")  # checkouts differ in this, and share a cache


@cache
def _runtime_file(path: str) -> bytes:
    """Several digests cover it."""
    return _read(path)


@cache
def package() -> str:
    digest = hashlib.sha256()
    for folder, folders, names in os.walk(PACKAGE):
        folders[:] = sorted(name for name in folders if not name.startswith("_"))
        for name in sorted(names):
            if name.endswith(".py"):
                digest.update(_read(os.path.join(folder, name)))
    return digest.hexdigest()


@cache
def runtime_headers() -> str:
    """The compiler reads these lines of the runtime and its standard units, and nothing else."""
    digest = hashlib.sha256(b"".join(map(_read, standard_units().values())))
    for name in feature_sources():
        header = re.findall(rb"\n;;.*", b"\n" + _runtime_file(str(feature_sources()[name])))
        digest.update(b"".join([name.encode(), *header]))
    return digest.hexdigest()


@cache
def runtime() -> str:
    """For a big board, the link assembles some of it again."""
    paths = sorted(path for path in RUNTIME.glob("*/*") if path.suffix in (".s", ".inc", ".cfg"))
    return hashlib.sha256(b"\0".join(_runtime_file(str(path)) for path in paths)).hexdigest()


@cache
def runtime_files() -> str:
    """All that any step may read of it, with the names that features and units go by."""
    digest = hashlib.sha256()
    for folder, folders, names in os.walk(RUNTIME):
        folders.sort()
        for name in sorted(names):
            path = os.path.join(folder, name)
            digest.update(b"\0".join([os.fsencode(path), _runtime_file(path), b""]))
    return digest.hexdigest()


@cache
def tool(name: str) -> str:
    """Both what it is and what it says it is, since it may be a script that runs another."""
    try:
        program = _read(toolchain.find(name))
        version = toolchain.run(name, ["--version"])
    except toolchain.ToolFailed as error:
        version = str(error)  # some releases end --version with a failing status
    except (Failure, OSError):
        return "missing"
    return hashlib.sha256(program + version.encode()).hexdigest()
