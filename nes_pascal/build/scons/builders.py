"""The public builders, one for each step. Each gives a list of nodes."""

import os
import zlib
from collections import UserList
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import PurePath
from typing import Any

import SCons.Builder
import SCons.Errors
import SCons.Node.FS

from nes_pascal.build import steps
from nes_pascal.build.asset_options import AUDIO, Asset, BadOption, checked_assets
from nes_pascal.build.label_files import lacks_fceux_files
from nes_pascal.build.scons import actions, scanners
from nes_pascal.build.scons.actions import CODE, INFO, KINDS, LINKED, NEEDS
from nes_pascal.build.scons.nodes import (
    Environment,
    Node,
    file_node,
    files,
    has_changed,
    shown_path,
)
from nes_pascal.build.scons.record import RECORD
from nes_pascal.build.scons.step import Step
from nes_pascal.build.settings import (
    CARTRIDGE_KEYS,
    COMPILER_KEYS,
    LINK_KEYS,
    BadSetting,
    RomSettings,
    checked,
    debug_files,
)
from nes_pascal.diagnostics import did_you_mean
from nes_pascal.runtime.files import feature_sources

DEFAULTS = RomSettings()


def _builder(step: Step, scanner: object = None) -> Any:
    return SCons.Builder.Builder(action=step, source_scanner=scanner, name=step.name)


_CONVERT, _COMPILE = (
    _builder(actions.CONVERT, scanners.ART),
    _builder(actions.COMPILE, scanners.UNITS),
)
_MODULE, _NOTES = _builder(actions.CONVERT_MODULE), _builder(actions.CONVERT_NOTES)
_PACK, _PUBLISH = _builder(actions.PACK), _builder(actions.PUBLISH)
_ASSEMBLE = _builder(actions.ASSEMBLE, scanners.INCLUDES)
_LINK = _builder(actions.LINK, scanners.RUNTIME_OBJECTS)


def settings_from(keywords: dict[str, Any], allowed: tuple[str, ...]) -> RomSettings:
    values: dict[str, Any] = {}
    for key, value in keywords.items():
        if key not in allowed:
            hint = did_you_mean(key, allowed, f"it takes {', '.join(allowed)}")
            raise SCons.Errors.UserError(f"unknown keyword `{key}`; {hint}")
        try:
            values[key] = checked(key, value)
        except BadSetting as problem:
            raise SCons.Errors.UserError(f"`{key}` {problem.args[0]}") from None
    return RomSettings(**values)


def build_folder(env: Environment, name: str) -> Node:
    return env.Dir(env["NES_BUILD_DIR"]).Dir(name)


def _beside(node: Node, suffix: str) -> Node:
    return file_node(node.dir, os.path.splitext(node.name)[0] + suffix)


def declare(
    env: Environment,
    builder: Any,
    targets: list[Node],
    sources: list[Node],
    settings: object = DEFAULTS,
) -> list[Node]:
    for node in targets:
        if getattr(node.attributes, "nes_settings", settings) != settings:
            raise SCons.Errors.UserError(f"`{node}` is declared twice, with different settings")
        node.attributes.nes_settings = settings
        node.attributes.keep_targetinfo = True  # releasing it checks every dependency once more
    if not all(node.builder is builder and node.sources == sources for node in targets):
        builder(env, targets, sources)
        if len(targets) > 1:
            targets[0].get_executor().__class__ = scanners.RescanningExecutor
    return targets


def _shared_stem(env: Environment, sources: list[Node], options: str = "") -> str:
    """It comes from the sources alone, so all the ROMs that use them share what is made."""
    paths = "\n".join(str(node.get_path(env.fs.Top)) for node in sources).replace(os.sep, "/")
    digest = zlib.crc32(os.fsencode(paths + options))
    return f"{os.path.splitext(sources[0].name)[0][:60]}-{digest:08x}"


def shared_object(env: Environment, source: Node) -> list[Node]:
    target = file_node(build_folder(env, "assets"), _shared_stem(env, [source]) + ".o")
    return assemble(env, target, source)


def converter(kind: str) -> Callable[[Environment, object], list[Node]]:
    def convert(env: Environment, source: object) -> list[Node]:
        sources = files(env, source)
        if not 1 <= len(sources) <= 1 + (kind == "nametable"):
            raise SCons.Errors.UserError(f"`{kind}` is given {len(sources)} files")
        stem = _shared_stem(env, sources)
        suffixes = [steps.CONVERTED[kind], *([steps.INTERFACE] if kind == "metasprites" else [])]
        folder = build_folder(env, "assets")
        return declare(env, _CONVERT, [file_node(folder, stem + s) for s in suffixes], sources)

    return convert


def _audio(env: Environment, kind: str, asset: Asset) -> list[Node]:
    """It has no interface file, whose name would change with its options and cause a compile."""
    sources, description = [node for _, node in asset.files], f"{kind}{asset.with_files(bool)}"
    if sources:
        stem = _shared_stem(env, sources, description)
    else:
        stem = f"{asset.name[:60]}-{zlib.crc32(description.encode()):08x}"
    target = file_node(build_folder(env, "assets"), stem + steps.NAMED[kind])
    target.attributes.nes_asset = asset
    target.attributes.nes_interface = kind, asset.name
    if sources:
        return declare(env, _MODULE, [target], sources)
    notes = env.Value(description)
    notes.Decider(has_changed)  # a value does not go by its environment's
    return declare(env, _NOTES, [target], [notes])


def named_converter(kind: str) -> Callable[..., list[Node]]:
    def node_of(env: Environment, given: object) -> Node:
        is_file = isinstance(given, str | PurePath | SCons.Node.Node | list | UserList)
        return found[0] if is_file and len(found := files(env, given)) == 1 else None

    def convert(env: Environment, name: str, file: object = None, **options: Any) -> list[Node]:
        table = options if file is None else {"file": file, **options}
        try:
            (asset,) = checked_assets(kind, {name: table}, partial(node_of, env))
        except BadOption as problem:
            path, text, hint = problem.args
            raise SCons.Errors.UserError(
                f"`{'.'.join(path)}` {text}; {hint}".rstrip("; ")
            ) from None
        if kind in AUDIO:
            return _audio(env, kind, asset)
        sources, folder = [node for _, node in asset.files], build_folder(env, "assets")
        stem = _shared_stem(env, sources, f"{kind}{asset.with_files(bool)}")
        targets = [file_node(folder, stem + each) for each in (steps.NAMED[kind], steps.INTERFACE)]
        targets[0].attributes.nes_asset = asset
        if env.GetOption("clean"):
            env.Clean(targets[0], file_node(folder, f"{stem}.marked.png"))
        return declare(env, _CONVERT, targets, sources)

    return convert


class _RuntimeObjects(Mapping[str, Node]):
    """By feature. Each is declared when it is first asked for, as a link's scanner does."""

    def __init__(self, env: Environment, folder: Node) -> None:
        self.env, self.folder = env, folder
        self.declared: dict[str, Node] = {}

    def __getitem__(self, name: str) -> Node:
        if name not in self.declared:
            source = file_node(self.folder, os.fspath(feature_sources()[name]))
            targets = declare(self.env, _ASSEMBLE, [file_node(self.folder, f"{name}.o")], [source])
            self.folder.add_ignore(targets)
            targets[0].attributes.nes_is_runtime = True
            self.declared[name] = targets[0]
        return self.declared[name]

    def __iter__(self) -> Iterator[str]:
        return iter(feature_sources())

    def __len__(self) -> int:
        return len(feature_sources())


def _runtime_objects(env: Environment) -> Mapping[str, Node]:
    folder = build_folder(env, "runtime")
    if not hasattr(folder.attributes, "nes_objects"):
        objects = _RuntimeObjects(env, folder)
        # Unless the manifest is all there is, a script or a target may name any of them.
        folder.attributes.nes_objects = objects if RECORD.listed else dict(objects)
    result: Mapping[str, Node] = folder.attributes.nes_objects
    return result


def compile_(
    env: Environment, target: object, source: object, assets: object = (), **keywords: Any
) -> list[Node]:
    (assembly,), converted = files(env, target), files(env, assets)
    targets = [assembly, _beside(assembly, NEEDS), _beside(assembly, INFO), _beside(assembly, CODE)]
    interfaces = [node for node in converted if node.name.endswith(steps.INTERFACE)]
    suffixes = {node.get_suffix() for node in converted}
    assembly.attributes.nes_kinds = [kind for suffix, kind in KINDS.items() if suffix in suffixes]
    audio = (getattr(node.attributes, "nes_interface", None) for node in converted)
    assembly.attributes.nes_audio = list(filter(None, audio))
    targets[1].attributes.nes_runtime = _runtime_objects(env)
    assembly.attributes.nes_unit_paths = files(env, keywords.pop("unit_paths", ()), "Dir")
    profiles = assembly.attributes.nes_profiles = files(env, keywords.pop("profiles", ()))
    (program,), settings = files(env, source), settings_from(keywords, COMPILER_KEYS)
    return declare(env, _COMPILE, targets, [program, *interfaces, *profiles], settings)


def assemble(env: Environment, target: object, source: object) -> list[Node]:
    """Given what the compiler made, it picks the assembly source."""
    return declare(env, _ASSEMBLE, files(env, target), files(env, source)[:1])


def pack(
    env: Environment, target: object, source: object, assets: object = (), **keywords: Any
) -> list[Node]:
    needs = [node for node in files(env, source) if node.name.endswith(NEEDS)]
    converted = [node for node in files(env, assets) if node.get_suffix() in KINDS]
    settings = settings_from(keywords, CARTRIDGE_KEYS)
    return declare(env, _PACK, files(env, target), needs + converted, settings)


def _clean_only_our_own(env: Environment, rom: Node, beside: list[Node]) -> None:
    from nes_pascal.build.companions import DebugFiles

    disposable = [file_node(rom.dir, path) for path in DebugFiles(rom.get_abspath()).disposable()]
    env.NoClean([node for node in beside if node not in disposable])
    env.Clean([rom, env.fs.Top], [node for node in disposable if node not in beside])


def link(env: Environment, target: object, source: object, **keywords: Any) -> list[Node]:
    """The ROM is linked among the intermediates and then moved into place, so it is never lost."""
    if "ninja" in env["TOOLS"] or env.GetOption("implicit_deps_unchanged"):
        message = "the Ninja export and --implicit-deps-unchanged lose track of runtime objects"
        raise SCons.Errors.UserError(f"{message}, so they cannot build NES ROMs")
    (rom,) = files(env, target)
    sources = [node for node in files(env, source) if node.name.endswith((".o", NEEDS, INFO))]
    needs = [node for node in sources if node.name.endswith(NEEDS)]
    if len(needs) != 1:
        raise SCons.Errors.UserError(f"`{shown_path(rom)}` needs the result of one NesCompile")
    sources.append(_beside(needs[0], CODE))
    program, packed, _ = actions.objects_by_role(sources)
    if not (program and packed):
        message = "needs the objects that NesAssemble and NesPack make from the compiled program"
        raise SCons.Errors.UserError(f"`{shown_path(rom)}` {message}")
    # For a big board the link does the packing, so it depends on all that packing does.
    sources += [node for node in packed.sources if node not in sources]
    unpublished = file_node(needs[0].dir, rom.name + LINKED)
    linked = declare(env, _LINK, [unpublished], sources, packed.attributes.nes_settings)
    settings = settings_from(keywords, LINK_KEYS)
    beside = [file_node(rom.dir, name) for name in debug_files(rom.name, settings.fceux_labels)]
    published = declare(env, _PUBLISH, [rom, *beside], linked, settings)
    for node in published:
        node.set_precious()
        node.set_nocache()
    if settings.fceux_labels and lacks_fceux_files(rom.get_abspath()):
        env.AlwaysBuild(rom)  # those of further banks are no targets: only the link can count them
    if env.GetOption("clean"):
        env.Clean([rom, env.fs.Top], list(needs[0].attributes.nes_runtime.values()))
        _clean_only_our_own(env, rom, beside)
    RECORD.declare(rom)
    return published
