"""Writes the folder and the zip of an export, where people may keep files of their own."""

import os
import re
from pathlib import Path

from nes_pascal.build.companions import existing
from nes_pascal.build.files import replace_file
from nes_pascal.cartridge.emulation import caveat, refusal
from nes_pascal.debuginfo.layout import Linked
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.web import jsnes
from nes_pascal.web.export import FILES, site, zipped
from nes_pascal.web.seals import is_sealed
from nes_pascal.web.settings import ExportSettings, new_save_id

EMULATOR = "jsnes, the exported page's emulator,"


def exported_paths(folder: str) -> list[str]:
    """The zip is last."""
    return [*(os.path.join(folder, name) for name in FILES), f"{folder}.zip"]


def is_exported(path: str) -> bool:
    """And has not been changed since."""
    return not os.path.islink(path) and is_sealed(existing(path))


def _require_playable(linked: Linked, at: Location) -> None:
    cartridge = linked.layout.cartridge
    if problem := refusal(cartridge, EMULATOR) or caveat(cartridge, EMULATOR):
        message, hint = re.split(r"\.\s", problem[0].lower() + problem[1:], maxsplit=1)
        raise Failure.of(Code.CANNOT_EXPORT, at, message, hint[0].lower() + hint[1:].rstrip("."))


def _require_room(paths: list[str]) -> None:
    for path in paths:
        if os.path.lexists(path) and not is_exported(path):
            message = "nes-pascal did not export this file as it is now, so it does not replace it"
            hint = "move it away, or export to another folder"
            raise Failure.of(Code.OUTPUT_CONFLICT, Location(path), message, hint)


def export(
    linked: Linked, settings: ExportSettings, folder: str, project: str, at: Location, how: str
) -> None:
    """`how` tells the user where to give a `save_id`, with `{}` in the place of a new one."""
    _require_playable(linked, at)
    if linked.layout.cartridge.has_saves and not settings.save_id:
        message = "this game saves, so it needs a `save_id` that no other game has"
        raise Failure.of(Code.NO_SAVE_ID, at, message, how.replace("{}", new_save_id()))
    _require_room(paths := exported_paths(folder))
    files = site(linked, settings, jsnes.emulator(Path(project)))
    for path, data in zip(paths, [*files.values(), zipped(files)], strict=True):
        replace_file(path, data)
