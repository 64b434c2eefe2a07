"""Reads `nes-pascal.toml`, or the same tables under `[tool.nes-pascal]` in `pyproject.toml`."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

import tomli

from nes_pascal.assets.models.option_shapes import ANY_TEXT, FLAG, Shape, either
from nes_pascal.build.asset_options import BadOption
from nes_pascal.build.files import INPUTS, InputKind, read_input
from nes_pascal.build.inheritance import LONGEST_LINEAGE, combined, lineage
from nes_pascal.build.settings import (
    BadSetting,
    RomSettings,
    checked,
    debug_files,
    output_conflict,
)
from nes_pascal.build.toml_mistakes import garbled_paths, syntax_hint
from nes_pascal.diagnostics import (
    ENCODING_HINT,
    Code,
    Diagnostic,
    Failure,
    Location,
    Position,
    Reporter,
    Source,
    did_you_mean,
)
from nes_pascal.web.settings import EXPORT_KEYS, ExportSettings

NAMES = ("nes-pascal.toml", "pyproject.toml")
_KIND = InputKind("manifest", Code.MANIFEST_MISSING, Code.FILE_ACCESS)
_ROM_KEYS = (*RomSettings._fields, "extend")
_SIZE = Shape(
    lambda value: type(value) in (int, float) and 0 < value < 1e9,
    {"type": "number", "exclusiveMinimum": 0},
)
BUILD_KEYS = {
    "cache": (either(FLAG, ANY_TEXT), "a folder, or false"),
    "cache_size": (_SIZE, "a positive number of megabytes"),
}


class Manifest(NamedTuple):
    source: Source
    roms: dict[str, RomSettings]
    build: dict[str, Any]
    emulator: str
    bases: dict[str, str]  # what each ROM extends
    exports: dict[str, ExportSettings]  # for each ROM

    def locate(self, rom: str, key: str) -> Location:
        *tables, last = key.split(".")
        for name in lineage(rom, self.bases):
            if found := _locate(self.source, ("rom", name, *tables), last):
                return found
        return _anywhere(self.source, "defaults", *tables, last)

    def place_of(self, rom: str) -> Location:
        """Where the ROM is declared."""
        if header := _header(self.source, ("rom", rom)):
            return Position(self.source, header.start(1), len(header[1])).locate()
        return _anywhere(self.source, "rom", rom)

    def missing_file(self, rom: str, key: str, path: str, hint: str) -> Diagnostic:
        message = f"`rom.{rom}.{key}` names `{path}`, which does not exist"
        hint = ENCODING_HINT if "\ufffd" in path else hint
        return Diagnostic(
            INPUTS[key.partition(".")[0]].missing, self.locate(rom, key), message, hint
        )

    def wrong_kind(self, rom: str, key: str, path: str) -> Diagnostic:
        kinds = ("folder", "file") if key == "unit_paths" else ("file", "folder")
        message = f"`rom.{rom}.{key}` names `{path}`, which cannot be a {kinds[0]}"
        return Diagnostic(Code.BAD_SETTING, self.locate(rom, key), message, f"is it a {kinds[1]}?")

    def from_here(self, rom: str) -> RomSettings:
        """With paths that lead from the current folder."""
        return self.roms[rom].relative_to(os.path.dirname(self.source.path))


def find_manifest(folder: str) -> str | None:
    own, shared = (os.path.join(folder, name) for name in NAMES)
    if os.path.exists(own):
        return own
    with suppress(OSError), open(shared, "rb") as file:
        if re.search(rb"tool\s*\.\s*[\"']?nes-pascal", file.read()):
            return shared
    return None


def read_manifest(path: str, real_path: str = "") -> Manifest:
    return manifest_in(Source(*read_input(path, _KIND, real_path)))


def manifest_in(source: Source) -> Manifest:
    path = source.path
    try:
        tables = tomli.loads(source.text)
    except tomli.TOMLDecodeError as error:
        at = Position(source, error.pos)
        hint = syntax_hint(error.msg, at)
        raise Failure.of(
            Code.MANIFEST_NOT_TOML, at, f"this is not TOML: {error.msg}", hint
        ) from None
    except (RecursionError, ValueError):
        message = "this TOML is nested too deeply, or holds a number that is too long"
        raise Failure.of(Code.MANIFEST_NOT_TOML, Location(path), message) from None
    reader = _Reader(source)
    if os.path.basename(path) == NAMES[1]:
        tables = reader.table(reader.table(tables, "tool"), "nes-pascal")
    manifest = reader.manifest(tables)
    reader.reporter.stop_on_errors()
    return manifest


def _header(source: Source, table: tuple[str, ...]) -> re.Match[str] | None:
    parts = r"\s*\.\s*".join(f"[\"']?{re.escape(part)}[\"']?" for part in table)
    return re.search(rf"^[ \t]*(\[(?:[^\]\n]*\.)?\s*{parts}\s*\])", source.text, re.MULTILINE)


def _locate(source: Source, table: tuple[str, ...], key: str) -> Location | None:
    """tomli keeps no positions, so this looks for the key as people write it."""
    header = _header(source, table)
    if table and not header:
        return None
    start = header.end() if table and header else 0
    body = re.split(r"\n[ \t]*\[", source.text[start:])[0]
    found = re.search(rf"^[ \t]*[\"']?({re.escape(key)})[\"']?\s*[=.]", body, re.MULTILINE)
    return Position(source, start + found.start(1), len(key)).locate() if found else None


def _anywhere(source: Source, *path: str) -> Location:
    if exact := _locate(source, path[:-1], path[-1]):
        return exact
    at, start = Location(source.path), 0
    for key in path:  # each is sought after the last
        pattern = re.compile(rf"(?<![\w/-]){re.escape(key)}[\"']?\s*[=.\]]")
        if found := pattern.search(source.text, start):
            at, start = Position(source, found.start(), len(key)).locate(), found.start() + len(key)
    return at


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.reporter = Reporter()

    def error(self, code: Code, path: tuple[str, ...], problem: str, hint: str = "") -> None:
        at = _anywhere(self.source, *path)
        self.reporter.report(code, at, f"`{'.'.join(path)}` {problem}", hint)

    def table(self, parent: dict[str, Any], *path: str) -> dict[str, Any]:
        if isinstance(value := parent.get(path[-1], {}), dict):
            return value
        hint = "a ROM is a table such as `[rom.game]`" if path[0] == "rom" else ""
        self.error(Code.BAD_SETTING, path, "must be a table", hint)
        return {}

    def known(self, table: dict[str, Any], keys: Collection[str], *path: str) -> dict[str, Any]:
        for key in table:
            if key not in keys:
                hint = did_you_mean(key, keys, f"the keys here are {', '.join(keys)}")
                self.error(Code.UNKNOWN_KEY, (*path, key), "is not a known key", hint)
        return {key: value for key, value in table.items() if key in keys}

    def settings(self, parent: dict[str, Any], *path: str) -> dict[str, Any]:
        values = {}
        keys = _ROM_KEYS if path[0] == "rom" else RomSettings._fields
        for key, value in self.known(self.table(parent, *path), keys, *path).items():
            try:
                values[key] = value if key == "extend" else checked(key, value)
            except BadSetting as problem:
                self.error(problem.code, (*path, key), *problem.args)
            except BadOption as problem:
                inner, text, hint = problem.args
                code = Code.UNKNOWN_KEY if "known key" in text else Code.BAD_SETTING
                self.error(code, (*path, key, *inner), text, hint)
        return values

    def manifest(self, tables: dict[str, Any]) -> Manifest:
        self.known(tables, ("build", "run", "defaults", "rom", "export"))
        emulator = self.known(self.table(tables, "run"), ["emulator"], "run").get("emulator", "")
        if not isinstance(emulator, str):
            self.error(Code.BAD_SETTING, ("run", "emulator"), "must be a command in quotes")
        build = self.known(self.table(tables, "build"), BUILD_KEYS, "build")
        for key, value in build.items():
            holds, wording = BUILD_KEYS[key]
            if not holds(value):
                self.error(Code.BAD_SETTING, ("build", key), f"must be {wording}")
        defaults, declared = self.settings(tables, "defaults"), self.table(tables, "rom")
        own, faulty = {}, set()
        for name in declared:
            errors = self.reporter.errors
            own[name] = self.settings(declared, "rom", name)
            if self.reporter.errors > errors:
                faulty.add(name)
        bases, roms = self.bases(own, faulty), {}
        for name in declared:
            names = lineage(name, bases)
            values = combined([own[each] for each in names], defaults)
            values.setdefault("output", f"{name}.nes")
            roms[name] = RomSettings(**values)
            if not re.fullmatch(r"\w[^\\/:*?\"<>|\0-\x1f]{0,99}", name):
                hint = "start it with a letter or digit; set `output` to choose the ROM's folder"
                self.error(Code.BAD_SETTING, ("rom", name), "cannot be a file's name", hint)
            elif "source" not in values and faulty.isdisjoint(names):
                hint = 'add a line such as `source = "game.pas"`'
                self.error(Code.BAD_SETTING, ("rom", name), "has no `source`", hint)
        if not roms and not self.reporter.errors:
            message, hint = (
                "there is no ROM",
                'add `[rom.game]`, and `source = "game.pas"` below it',
            )
            self.reporter.report(Code.BAD_SETTING, Location(self.source.path), message, hint)
        if not self.reporter.errors:
            self.check_paths(roms, [emulator, str(build.get("cache", ""))])
            self.check_outputs(roms)
        exports = self.exports(self.table(tables, "export"), roms)
        return Manifest(self.source, roms, build, emulator, bases, exports)

    def exports(self, tables: dict[str, Any], roms: Collection[str]) -> dict[str, ExportSettings]:
        """A variant takes none from the ROM that it extends, as it may be another game."""
        exports = dict.fromkeys(roms, ExportSettings())
        for name in tables:
            path = "export", name
            if name not in roms or not isinstance(tables[name], dict):
                usual = f"write a table such as `[export.{next(iter(roms), 'game')}]`"
                hint = usual if name in roms else did_you_mean(name, roms, usual)
                self.error(Code.BAD_SETTING, path, "must be a table with a ROM's name", hint)
                continue
            exports[name] = ExportSettings(**self.known(tables[name], EXPORT_KEYS, *path))
            for key, (holds, wording) in EXPORT_KEYS.items():
                if key in tables[name] and not holds(tables[name][key]):
                    self.error(Code.BAD_SETTING, (*path, key), f"must be {wording}")
        return exports

    def bases(self, own: dict[str, dict[str, Any]], faulty: set[str]) -> dict[str, str]:
        """Takes `extend` out of each table. A ROM whose `extend` is wrong joins the faulty."""
        bases: dict[str, str] = {}

        def refuse(name: str, code: Code, problem: str, hint: str) -> None:
            self.error(code, ("rom", name, "extend"), problem, hint)
            faulty.add(name)
            del bases[name]

        for name in [name for name in own if "extend" in own[name]]:
            base = bases[name] = own[name].pop("extend")
            if not isinstance(base, str):
                hint = 'write one such as `extend = "game"`'
                refuse(name, Code.BAD_SETTING, "must be a ROM's name in quotes", hint)
            elif base not in own:
                others = [each for each in own if each != name]
                hint = did_you_mean(base, others, "name a `[rom.NAME]` table of this manifest")
                refuse(name, Code.NO_ROM_TO_EXTEND, f"names `{base}`, which is no ROM", hint)
        for name in list(bases):
            if name in (names := lineage(name, bases))[1:]:
                problem, hint = f"leads back to itself: {' -> '.join(names)}", "remove this line"
                refuse(name, Code.ROM_EXTENDS_ITSELF, problem, hint)
        for name in list(bases):
            if len(lineage(name, bases)) > LONGEST_LINEAGE:
                problem = f"makes a chain of more than {LONGEST_LINEAGE} ROMs"
                refuse(name, Code.ROM_EXTENDS_ITSELF, problem, "extend one nearer to its start")
        return bases

    def check_paths(self, roms: dict[str, RomSettings], paths: list[str]) -> None:
        for rom in roms.values():
            paths += [rom.output, *rom.unit_paths, *(path for _, path in rom.inputs())]
        for each in garbled_paths(self.source, paths):
            self.reporter.report(each.code, each.location, each.message, each.hint)

    def check_outputs(self, roms: dict[str, RomSettings]) -> None:
        def identity(path: str) -> str:
            return os.path.normpath(path).lower()  # the repository may be checked out anywhere

        taken = {identity(p): "an input" for rom in roms.values() for _, p in rom.inputs()}
        names: dict[str, str] = {}
        for name, rom in roms.items():
            problem = output_conflict(rom.output)
            if (twin := names.setdefault(name.lower(), name)) != name:
                problem = f"shares its build folder with ROM `{twin}`"
            for path in (rom.output, *debug_files(rom.output, rom.fceux_labels)):
                if identity(path) in taken and not problem:
                    problem = f"would replace `{path}`, which is {taken[identity(path)]}"
                taken[identity(path)] = f"an output of ROM `{name}`"
            if problem:
                self.error(Code.OUTPUT_CONFLICT, ("rom", name, "output"), problem)
