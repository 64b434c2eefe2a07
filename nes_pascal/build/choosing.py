"""Which of a project's ROMs a question is about."""

import os
from collections.abc import Sequence
from typing import Protocol, TypeVar

from nes_pascal.build.messages import Question


class Candidate(Protocol):
    name: str
    output: str

    def sources(self) -> list[str]:
        """Its Pascal files, and those that they are generated from."""


_Rom = TypeVar("_Rom", bound=Candidate)


def _is_named(rom: Candidate, name: str) -> bool:
    names = (rom.name, f"{rom.name}.nes", rom.output)
    return os.path.normpath(name) in map(os.path.normpath, names)


def _is_among(path: str, others: list[str]) -> bool:
    present = filter(os.path.exists, others) if os.path.exists(path) else ()
    return any(os.path.samefile(path, other) for other in present)


def choose(question: Question, roms: Sequence[_Rom]) -> dict[_Rom, list[str]]:
    """Each comes with those of the question's files that it is made from."""
    chosen = {}
    for rom in roms:
        sources = rom.sources() if question.files else []
        files = [path for path in question.files if _is_among(path, sources)]
        is_named = any(_is_named(rom, name) for name in question.names)
        if files or is_named or not (question.names or question.files):
            chosen[rom] = files
            if question.first_only:
                break
    return chosen


def unknown_names(question: Question, roms: Sequence[Candidate]) -> list[str]:
    return [name for name in question.names if not any(_is_named(rom, name) for rom in roms)]
