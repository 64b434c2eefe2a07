"""Reports errors and warnings, and writes nothing. It needs neither ca65 nor ld65.

A file that is a part of some ROM is checked with that ROM's program, assets and settings.
"""

import json
import os
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from nes_pascal.build import steps
from nes_pascal.build.files import similar_file
from nes_pascal.build.manifest import Manifest
from nes_pascal.build.one_file import translate
from nes_pascal.build.project import find_project, unknown_rom
from nes_pascal.build.settings import RomSettings
from nes_pascal.build.sources import Gathering, plain_disk
from nes_pascal.diagnostics import Code, Diagnostic, Failure
from nes_pascal.diagnostics.terminal import show_diagnostics


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="ROM or FILE", help="default: all the ROMs")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: Namespace, parser: ArgumentParser) -> int:
    try:
        found = list(dict.fromkeys(_check_all(options.names, parser)))
    except Failure as failure:
        found = failure.diagnostics
    if options.format == "json":
        print(json.dumps([_as_json(diagnostic) for diagnostic in found], indent=2))
    else:
        show_diagnostics(found)
    return any(diagnostic.severity == "error" for diagnostic in found)


def _is_file(name: str) -> bool:
    return name.lower().endswith((".pas", ".nsp", ".pp", ".inc"))


def _check_all(names: list[str], parser: ArgumentParser) -> list[Diagnostic]:
    try:
        manifest = find_project().manifest()
    except Failure as failure:
        if failure.diagnostics[0].code != Code.MANIFEST_MISSING or not (
            names and all(map(_is_file, names))
        ):
            raise
        return [each for name in names for each in _check(RomSettings(source=name))]
    found = []
    for name in names or manifest.roms:
        roms = _roms_named(manifest, name)
        if not roms and not _is_file(name):
            parser.error(unknown_rom(name, list(manifest.roms)))
        found += [each for rom in roms for each in _check_rom(manifest, rom)]
        found += [] if roms else _check(RomSettings(source=name))
    return found


def _roms_named(manifest: Manifest, name: str) -> list[str]:
    roms = [rom for rom in manifest.roms if name in (rom, f"{rom}.nes")]
    for rom in manifest.roms if not roms else ():
        with suppress(OSError):
            if any(os.path.samefile(path, name) for path in _sources(manifest.from_here(rom))):
                roms.append(rom)
    return roms


def _sources(settings: RomSettings) -> list[str]:
    gathering = Gathering(plain_disk(), settings.source, settings.unit_paths)
    with suppress(Failure):
        gathering.gather(gathering.disk.read(settings.source), settings.defines)
    return [settings.source, *gathering.paths]


def _check_rom(manifest: Manifest, name: str) -> list[Diagnostic]:
    settings = manifest.from_here(name)
    missing = [
        manifest.missing_file(name, key, written, similar_file(path))
        for (key, written), (_, path) in zip(
            manifest.roms[name].inputs(), settings.inputs(), strict=True
        )
        if not os.path.exists(path)
    ]
    return missing or _check(settings, os.path.dirname(manifest.source.path))


def _check(settings: RomSettings, top: str = "") -> list[Diagnostic]:
    try:
        translation = translate(settings, top)
        steps.pack_assets(translation.outputs.needs, translation.converted, settings)
        return translation.warnings
    except Failure as failure:
        return failure.diagnostics


def _as_json(diagnostic: Diagnostic) -> dict[str, object]:
    at = diagnostic.location
    return {
        "path": at.path,
        "line": at.line,
        "column": at.column,
        "length": at.length,
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
    }
