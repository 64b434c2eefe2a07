"""`NesExport`, which makes a ROM's folder and zip for the web."""

import os
from typing import Any

import SCons.Builder
import SCons.Errors
import SCons.Node.Alias

from nes_pascal.build.exporting import export, exported_paths, is_exported
from nes_pascal.build.messages import decode
from nes_pascal.build.scons.builders import declare
from nes_pascal.build.scons.nodes import Environment, Node, file_node, files, shown_path
from nes_pascal.build.scons.record import RECORD
from nes_pascal.build.scons.step import Step, read
from nes_pascal.debuginfo.layout import Linked
from nes_pascal.diagnostics import Location, did_you_mean
from nes_pascal.web.export import fingerprint
from nes_pascal.web.settings import EXPORT_KEYS, ExportSettings

_HOW = 'give NesExport `save_id="{}"`, and never change it'


def _export(target: list[Node], source: list[Node], env: Environment) -> None:
    linked, settings = decode(read(source[0]).data, Linked), target[0].attributes.nes_settings
    at = Location(shown_path(target[-1]))
    export(linked, settings, target[0].dir.get_abspath(), env.fs.Top.get_abspath(), at, _HOW)


_STEP = Step(
    "export", _export, lambda target, *_: (target[0].attributes.nes_settings, fingerprint()), False
)
_EXPORT = SCons.Builder.Builder(action=_STEP, name=_STEP.name)


def _settings(rom: Node, keywords: dict[str, Any]) -> ExportSettings:
    """The manifest's, where it has some for this ROM and no keyword replaces them."""
    for key, value in keywords.items():
        if key not in EXPORT_KEYS:
            hint = did_you_mean(key, EXPORT_KEYS, f"it takes {', '.join(EXPORT_KEYS)}")
            raise SCons.Errors.UserError(f"unknown keyword `{key}`; {hint}")
        holds, wording = EXPORT_KEYS[key]
        if not holds(value):
            raise SCons.Errors.UserError(f"`{key}` must be {wording}")
    settings = getattr(rom.attributes, "nes_export", ExportSettings())._replace(**keywords)
    return settings._replace(title=settings.title or os.path.basename(RECORD.name_of(rom)))


def export_(env: Environment, target: object, source: object, **keywords: Any) -> list[Node]:
    """It reads the link's own result, so nothing that is done to the `.nes` file can get in."""
    (folder,) = files(env, target, "Dir")
    given = [each for node in files(env, source) for each in (node, *_aliased(node))]
    roms = [node for node in given if node in RECORD.roms]
    if len(roms) != 1:
        message = f"NesExport needs one ROM that is declared above it, and is given {len(roms)}"
        raise SCons.Errors.UserError(message)
    targets = [file_node(folder, path) for path in exported_paths(folder.get_abspath())]
    declare(env, _EXPORT, targets, list(roms[0].sources), _settings(roms[0], keywords))
    for node in targets:
        node.set_precious()
        node.set_nocache()
        if env.GetOption("clean") and not is_exported(node.get_abspath()):
            node.set_noclean()
        if not targets[-1].is_under(env.fs.Top):
            env.fs.Top.add_dependency([node])  # so that plain `scons` builds it
    return targets


def _aliased(node: Node) -> list[Node]:
    """A ROM with an `output` of its own is also known as `NAME.nes`."""
    return list(node.sources) if isinstance(node, SCons.Node.Alias.Alias) else []
