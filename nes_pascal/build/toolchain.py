"""Runs ca65 and ld65."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence

from nes_pascal.diagnostics import Code, Failure, Location

_INSTALLERS = {
    "brew": "brew install cc65",
    "apt-get": "sudo apt-get install cc65",
    "dnf": "sudo dnf install cc65",
    "zypper": "sudo zypper install cc65",
    "port": "sudo port install cc65",
}


class ToolFailed(Exception):
    """Its argument is what the tool printed."""


def how_to_install() -> str:
    for manager, command in _INSTALLERS.items():
        if sys.platform != "win32" and shutil.which(manager):
            return f"install it with `{command}`"
    return "get cc65 from https://cc65.github.io/ and add its `bin` folder to PATH"


def find(tool: str) -> str:
    if found := shutil.which(tool):
        return found
    message = f"{tool}, a part of cc65, is not on PATH"
    raise Failure.of(Code.TOOLCHAIN_MISSING, Location(tool), message, how_to_install())


def as_argument(path: str) -> str:
    """So that a name starting with `-` or `@` is not taken for an option."""
    return os.path.join(".", path) if path.startswith(("-", "@")) else path


def run(tool: str, arguments: Sequence[str], folder: str | None = None) -> str:
    """Gives the tool's warnings."""
    try:
        done = subprocess.run(
            [os.path.abspath(find(tool)), *arguments], cwd=folder, capture_output=True, check=False
        )
    except OSError as error:
        message = f"cannot run {tool}: {error.strerror}"
        raise Failure.of(Code.TOOLCHAIN_FAILED, Location(tool), message) from None
    printed = (done.stderr + done.stdout).decode(errors="replace").strip()
    if done.returncode:
        raise ToolFailed(printed or f"it stopped with status {done.returncode}")
    return printed


def failure(tool: str, printed: str, path: str) -> Failure:
    """Points at the line that the tool names, if it names one."""
    message = f"{os.path.basename(tool)} failed"
    if place := re.match(r"(.+?)(?:\((\d+)\)|:(\d+)): Error: (.*)", printed):
        at = Location(place[1], int(place[2] or place[3]))
        rest = printed[place.end() :].strip()
        return Failure.of(Code.TOOLCHAIN_FAILED, at, f"{message}: {place[4].strip()}", rest)
    return Failure.of(Code.TOOLCHAIN_FAILED, Location(path), message, printed)
