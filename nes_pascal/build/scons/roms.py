"""`NesRom` chains the builders, and `NesProject` calls it for each ROM of a manifest."""

import os
import sys
from typing import Any

import SCons.Action
import SCons.Errors
import SCons.Node.FS

from nes_pascal.build.files import similar_file
from nes_pascal.build.manifest import NAMES, Manifest, find_manifest, read_manifest
from nes_pascal.build.scons import builders
from nes_pascal.build.scons.builders import files
from nes_pascal.build.scons.record import RECORD
from nes_pascal.build.scons.scanners import file_node
from nes_pascal.build.scons.step import Environment, Node, real_path, shown_path
from nes_pascal.build.settings import CARTRIDGE_KEYS, COMPILER_KEYS, output_conflict
from nes_pascal.build.steps import CONVERTED
from nes_pascal.diagnostics import Diagnostic, Failure
from nes_pascal.terminal import show_diagnostics

CONVERTERS = {kind: builders.converter(kind) for kind in CONVERTED}


def _work_folder(env: Environment, folder: Node, name: str) -> Node:
    """`build/NAME` for a ROM at the top of the project, and likewise further down."""
    root = env.Dir(env["NES_BUILD_DIR"])
    if not folder.is_under(root):
        parts = folder.get_path(env.fs.Top) if folder.is_under(env.fs.Top) else folder.name
        folder = root.Dir(os.path.join(os.curdir, parts))
    return folder.Dir(os.path.join(os.curdir, name))


def _chain(env: Environment, rom: Node, source: Node, work: Node, keywords: dict[str, Any]) -> Any:
    assets: list[Node] = []
    for kind, convert in CONVERTERS.items():
        given = files(env, keywords.pop(kind, None) or ())
        for each in given if kind == "metasprites" else filter(None, [given]):
            assets += convert(env, each)
    cartridge = {key: keywords.pop(key) for key in CARTRIDGE_KEYS if key in keywords}
    assembly = file_node(work, f"{work.name}.s")
    compiled = builders.compile_(env, assembly, source, assets, **keywords)
    program = builders.assemble(env, file_node(work, f"{work.name}.o"), assembly)
    packed = builders.pack(
        env, file_node(work, f"{work.name}.assets.o"), compiled, assets, **cartridge
    )
    return builders.link(env, rom, program + packed + compiled)


def rom(env: Environment, target: object, source: object, **keywords: Any) -> Any:
    (node,), (program,) = files(env, target), files(env, source)
    if problem := output_conflict(node.name):
        raise SCons.Errors.UserError(f"the ROM `{node}` {problem}")
    plain = {key: value for key, value in keywords.items() if key not in CONVERTERS}
    builders.settings_from(plain, (*COMPILER_KEYS, *CARTRIDGE_KEYS, *CONVERTERS))
    work = _work_folder(env, node.dir, os.path.splitext(node.name)[0])
    return _chain(env, node, program, work, keywords)


def project(env: Environment, manifest: object = None) -> list[Node]:
    node = files(env, manifest or NAMES[0])[0]
    path = real_path(node.srcnode())
    if not manifest:
        found = find_manifest(os.path.dirname(path))
        RECORD.also_read += [path, found or os.path.join(os.path.dirname(path), NAMES[1])]
        path = found or path
    RECORD.also_read.append(path)
    try:
        parsed = read_manifest(shown_path(file_node(node.dir, path)), path)
        _configure_cache(env, parsed, os.path.dirname(path))
        return [each for name in parsed.roms for each in _declared_rom(env, node.dir, parsed, name)]
    except Failure as failure:
        show_diagnostics(failure.diagnostics)
        sys.exit(1)


def _configure_cache(env: Environment, manifest: Manifest, folder: str) -> None:
    if isinstance(cache := manifest.build.get("cache", env["NES_CACHE"]), str) and cache:
        cache = os.path.join(folder, os.path.expanduser(cache))
    env.Replace(
        NES_CACHE=cache, NES_CACHE_SIZE=manifest.build.get("cache_size", env["NES_CACHE_SIZE"])
    )


def _declared_rom(env: Environment, folder: Node, manifest: Manifest, name: str) -> Any:
    settings = manifest.roms[name]
    keywords: dict[str, Any] = {
        key: getattr(settings, key) for key in COMPILER_KEYS + CARTRIDGE_KEYS
    }
    missing: dict[Node, Diagnostic] = {}
    for key, path in [*settings.inputs(), ("output", settings.output)]:
        try:
            node = file_node(folder, path)
        except TypeError:  # SCons already knows it for a folder, or a part of it for a file
            node = None
        if not node or (not node.isfile() and os.path.isdir(real_path(node.srcnode()))):
            raise Failure([manifest.not_a_file(name, key, path)])
        if key != "output" and not (node.has_builder() or node.srcnode().rexists()):
            hint = similar_file(real_path(node.srcnode()))
            missing[node] = manifest.missing_file(name, key, path, hint)
        keywords.setdefault(key, []).append(node)
    (output,), (source,) = keywords.pop("output"), keywords.pop("source")
    published = _chain(env, output, source, _work_folder(env, folder, name), keywords)
    for node, diagnostic in missing.items():
        _explain_if_still_missing(env, node, diagnostic, published[0])
    if output is not file_node(folder, f"{name}.nes"):
        env.Alias(f"{name}.nes".replace("$", "$$"), published)
    if not output.is_under(env.fs.Top):
        env.fs.Top.add_dependency([output])  # so that plain `scons` builds it
    return published


def _explain_if_still_missing(
    env: Environment, node: Node, diagnostic: Diagnostic, rom_: Node
) -> None:
    """The SConstruct may yet declare how to make the file, and other ROMs do not need it."""

    def explain(**_: object) -> int:
        if not node.is_derived() and not node.srcnode().is_derived():
            show_diagnostics([diagnostic])
            return 1
        return 0

    name = f"{shown_path(node)} exists".replace("$", "$$")
    if not hasattr(node.attributes, "nes_check"):
        node.attributes.nes_check = env.Alias(name, [], SCons.Action.Action(explain, None))
        env.AlwaysBuild(node.attributes.nes_check)
    steps = [rom_]
    for step in steps:
        steps += step.sources
        if node in step.sources:
            step.add_prerequisite(node.attributes.nes_check)
