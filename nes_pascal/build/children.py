"""Python processes that work for this one, and answer through a pipe."""

import io
import os
import subprocess
import sys
from typing import BinaryIO

from nes_pascal.runtime.files import PACKAGE


def start_python(module: str, folder: str | None = None) -> subprocess.Popen[bytes]:
    """Runs a module's `serve` with pipes both ways, from this very copy of the package."""
    load = "import sys; sys.path.insert(0, sys.argv[1]); import nes_pascal; sys.path.pop(0)"
    code = f"{load}; from {module} import serve; serve()"
    command = [sys.executable, "-P", "-c", code, os.fspath(PACKAGE.parent)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder)


class Capture:
    """The child's end. All that it and its own children print from now on goes to the file."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        self.pipe = os.dup(1)
        for number, name in ((1, "stdout"), (2, "stderr")):
            os.dup2(file.fileno(), number)
            # The old streams use the locale's encoding, and on Windows write only to a console.
            stream = io.TextIOWrapper(
                io.FileIO(number, "w", closefd=False),
                encoding="utf-8",
                errors="backslashreplace",
                write_through=True,
            )
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)  # SCons goes back to these after an error

    def text(self) -> str:
        self.file.seek(0)
        return self.file.read().decode(errors="replace").replace("\r\n", "\n")

    def answer(self, line: bytes) -> None:
        with open(self.pipe, "wb", closefd=False) as pipe:
            pipe.write(line + b"\n")
