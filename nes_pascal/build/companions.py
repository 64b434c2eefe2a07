"""Writes the files that go beside a ROM, where people keep files of their own too.

The last `.dbg` lists the labels that were written with it. That is how ours are told from the
user's, with no record that could be lost apart from them.
"""

import os
from collections.abc import Iterable
from itertools import chain, repeat
from typing import NamedTuple

from nes_pascal.build import debugging
from nes_pascal.build.files import cannot_write, replace_file
from nes_pascal.build.label_files import (
    Entry,
    Label,
    entries_in,
    fceux_banks,
    fceux_paths,
    label_file,
)
from nes_pascal.build.settings import debug_files
from nes_pascal.cartridge.boards import BOARDS
from nes_pascal.cartridge.memory_map import PRG_BYTES
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.diagnostics import Code, Diagnostic, Location

_MOST_PRG = max(board.prg_bytes for board in BOARDS.values())


class _LabelFile(NamedTuple):
    path: str
    found: list[Entry]
    before: set[str]  # the names that the last build had for it

    @property
    def is_fceux(self) -> bool:
        return self.path.endswith(".nl")

    @property
    def names(self) -> set[str]:
        return {entry.variable for entry in self.found}

    @property
    def is_foreign(self) -> bool:
        return bool(self.found) and not self.names & self.before

    def with_labels(self, labels: list[Label]) -> bytes:
        return label_file(labels, self.is_fceux, self.found, self.before)


_Update = tuple[_LabelFile, list[Label]]  # a file, and what it is to hold


def existing(path: str) -> bytes:
    """A file that cannot be read is not one of ours."""
    if not os.path.isfile(path):
        return b""
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b"(unreadable)"


def left_alone(path: str) -> Diagnostic:
    message = "nes-pascal did not write this file, so it is left as it is"
    hint = "delete it or rename the ROM, to get the one that belongs with this build"
    return Diagnostic(Code.OUTPUT_NOT_WRITTEN, Location(path), message, hint)


def _holds_most(names: set[str], wanted: set[str]) -> bool:
    return 2 * len(names & wanted) > len(wanted)


def _names(labels: Iterable[Label]) -> set[str]:
    return {label.name for label in labels}


class DebugFiles:
    """Those beside one ROM, as they are now."""

    def __init__(self, rom: str) -> None:
        self.rom = rom
        mesen, self.debug_info = debug_files(rom, fceux_labels=False)
        data = existing(self.debug_info)
        recorded = debugging.recorded_in(data)
        self.is_debug_info_ours = recorded is not None or not data
        before, prg_bytes = recorded or ([], PRG_BYTES)
        self.mesen = _LabelFile(mesen, entries_in(existing(mesen)), _names(before))
        banks = fceux_banks(before, prg_bytes)
        self.any_fceux = [  # that a ROM of this name could have
            _LabelFile(path, entries_in(existing(path)), _names(labels))
            for path, labels in zip(
                fceux_paths(rom, _MOST_PRG), chain(banks, repeat([])), strict=False
            )
        ]
        self.fceux = self.any_fceux[: len(banks)]  # those of the last build

    def _our_fceux_files(self) -> list[_LabelFile]:
        """A user who names a few addresses as the Pascal does has still made the files."""
        names = {name for file in self.fceux for name in file.names}
        voters = self.fceux
        if all(os.path.isfile(file.path) for file in self.fceux):  # as a build leaves them
            voters = [file for file in voters if not file.is_foreign]
        expected = {name for file in voters for name in file.before}
        return self.fceux if _holds_most(names, expected) else []

    def disposable(self) -> list[str]:
        """Those that hold nothing of the user's."""
        files = [self.mesen, *self._our_fceux_files()]
        paths = [file.path for file in files if not file.with_labels([])]
        return [*paths, self.debug_info] if self.is_debug_info_ours else paths

    def update(self, layout: Layout, top: str, with_fceux: bool) -> list[str]:
        """Gives those that it has left alone, because they are wholly someone else's."""
        labels = debugging.labels_of(layout)
        banks = fceux_banks(labels, layout.cartridge.prg_bytes) if with_fceux else []
        wanted = [(self.mesen, labels), *zip(self.any_fceux, banks, strict=False)]
        wanted = [(file, own) for file, own in wanted if own or file.before or not file.found]
        written = [(file, own) for file, own in wanted if self._may_write(file, own)]
        refused = [file.path for file, own in wanted if own and (file, own) not in written]
        spare = self.fceux[len(banks) :] if with_fceux else self._our_fceux_files()
        retired = [file for file in spare if not file.is_foreign]
        updates = _with_comments_moved([*written, *((file, []) for file in retired)])
        for file, own in updates[: len(written)]:
            replace_file(file.path, file.with_labels(own))
        for file, _ in updates[len(written) :]:
            _replace_or_remove(file.path, file.with_labels([]))
        if not self.is_debug_info_ours:
            return [*refused, self.debug_info]
        replace_file(self.debug_info, debugging.debug_info(layout, self.rom, top))
        return refused

    def _may_write(self, file: _LabelFile, labels: list[Label]) -> bool:
        if not file.found or any(_holds_most(file.names, n) for n in (file.before, _names(labels))):
            return True
        return not file.before and file in self._our_fceux_files()  # a bank that was empty


def _with_comments_moved(files: list[_Update]) -> list[_Update]:
    """A routine that has gone to another bank takes its entry to that bank's file."""
    homes = {label.name: file.path for file, own in files if file.is_fceux for label in own}
    found: dict[str, list[Entry]] = {file.path: [] for file, _ in files}
    for file, _ in files:
        for entry in file.found:
            is_ours = file.is_fceux and entry.variable in file.before
            found[homes.get(entry.variable, file.path) if is_ours else file.path].append(entry)
    return [(file._replace(found=found[file.path]), own) for file, own in files]


def _replace_or_remove(path: str, data: bytes) -> None:
    try:
        if data:
            replace_file(path, data)
        elif os.path.isfile(path):
            os.remove(path)
    except OSError as error:
        raise cannot_write(path, error) from None
