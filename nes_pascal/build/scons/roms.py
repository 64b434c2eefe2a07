"""`NesRom` chains the builders, and so does each ROM of a manifest."""

import os
from functools import partial
from typing import Any

import SCons.Action
import SCons.Errors
import SCons.Node.FS

from nes_pascal.build import receipts
from nes_pascal.build.files import similar_file
from nes_pascal.build.manifest import Manifest
from nes_pascal.build.scons import builders
from nes_pascal.build.scons.nodes import Environment, Node, file_node, files
from nes_pascal.build.scons.record import RECORD
from nes_pascal.build.settings import CARTRIDGE_KEYS, COMPILER_KEYS, LINK_KEYS, output_conflict
from nes_pascal.build.steps import CONVERTED, NAMED, RAW
from nes_pascal.diagnostics import Diagnostic, Failure

CONVERTERS = {kind: builders.converter(kind) for kind in RAW}
NAMED_CONVERTERS = {kind: builders.named_converter(kind) for kind in NAMED}
_PATH_KEYS = (*CONVERTED, "asm", "unit_paths", "profiles")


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
    for kind, convert_named in NAMED_CONVERTERS.items():
        if not isinstance(table := keywords.pop(kind, None) or {}, dict):
            raise SCons.Errors.UserError(f"`{kind}` must be a dictionary of names and files")
        for name, entry in table.items():
            options = {"file": None} | (entry if isinstance(entry, dict) else {"file": entry})
            assets += convert_named(env, name, **options)
    own = [builders.shared_object(env, each) for each in files(env, keywords.pop("asm", ()))]
    cartridge = {key: keywords[key] for key in CARTRIDGE_KEYS if key in keywords}
    linking = {key: keywords.pop(key) for key in LINK_KEYS if key in keywords}
    assembly = file_node(work, f"{work.name}.s")
    keys = (*COMPILER_KEYS, "unit_paths", "profiles")
    compiling = {key: keywords[key] for key in keys if key in keywords}
    compiled = builders.compile_(env, assembly, source, assets, **compiling)
    program = builders.assemble(env, file_node(work, f"{work.name}.o"), assembly)
    packed = builders.pack(
        env, file_node(work, f"{work.name}.assets.o"), compiled, assets, **cartridge
    )
    return builders.link(env, rom, [program, packed, own, compiled], **linking)


def rom(env: Environment, target: object, source: object, **keywords: Any) -> Any:
    (node,), (program,) = files(env, target), files(env, source)
    if problem := output_conflict(node.name):
        raise SCons.Errors.UserError(f"the ROM `{node}` {problem}")
    plain = {key: value for key, value in keywords.items() if key not in _PATH_KEYS}
    builders.settings_from(plain, (*COMPILER_KEYS, *CARTRIDGE_KEYS, *LINK_KEYS, *_PATH_KEYS))
    work = _work_folder(env, node.dir, os.path.splitext(node.name)[0])
    return _chain(env, node, program, work, keywords)


def _node_at(folder: Node, path: str, is_folder: bool) -> Node:
    try:
        node = folder.Dir(os.path.join(os.curdir, path)) if is_folder else file_node(folder, path)
    except TypeError:  # SCons already knows it, or a part of it, for the other kind
        return None
    source = node.srcnode()
    return None if (source.isfile() if is_folder else source.isdir()) else node


def listed_rom(env: Environment, folder: Node, manifest: Manifest, name: str) -> Any:
    settings = manifest.roms[name]
    keywords: dict[str, Any] = {
        key: getattr(settings, key) for key in COMPILER_KEYS + CARTRIDGE_KEYS + LINK_KEYS
    }
    missing: dict[Node, Diagnostic] = {}
    folders = [("unit_paths", path) for path in settings.unit_paths]
    for key, path in [*settings.inputs(), *folders, ("output", settings.output)]:
        if not (node := _node_at(folder, path, is_folder=key == "unit_paths")):
            raise Failure([manifest.wrong_kind(name, key, path)])
        if key != "output" and not (node.has_explicit_builder() or node.srcnode().rexists()):
            hint = similar_file(node.srcnode().get_abspath())
            missing[node] = manifest.missing_file(name, key, path, hint)
        if "." not in key:
            keywords.setdefault(key, []).append(node)
    for kind, asset in settings.named_assets():
        table = asset.with_files(lambda path: file_node(folder, path)).as_table()
        keywords.setdefault(kind, {})[asset.name] = table
    (output,), (source,) = keywords.pop("output"), keywords.pop("source")
    work = _work_folder(env, folder, name)
    published = _chain(env, output, source, work, keywords)
    output.attributes.nes_export = manifest.exports[name]
    output.attributes.nes_place = partial(manifest.place_of, name)
    if env.GetOption("clean"):
        receipt = receipts.path_in(work.dir.get_abspath(), name)
        env.Clean([output, env.fs.Top], file_node(work, receipt))
    RECORD.declare(output, os.path.join(folder.get_path(env.fs.Top), name))
    for node, diagnostic in missing.items():
        reader = source if node in keywords.get("unit_paths", ()) else node
        _before_reading(reader, published[0], _explain_if_still_missing(env, node, diagnostic))
    if output is not file_node(folder, f"{name}.nes"):
        for alias in dict.fromkeys([name, RECORD.name_of(output)]):
            env.Alias(f"{alias}.nes".replace("$", "$$"), published)
    if not output.is_under(env.fs.Top):
        env.fs.Top.add_dependency([output])  # so that plain `scons` builds it
    return published


def _explain_if_still_missing(env: Environment, node: Node, diagnostic: Diagnostic) -> Node:
    """The SConstruct may yet declare how to make the file, and other ROMs do not need it."""

    def explain(target: list[Node], **_: object) -> int:
        nodes = [node, node.srcnode(), *getattr(node, "entries", {}).values()]
        if any(each.has_explicit_builder() for each in nodes):
            return 0
        RECORD.fail(target[0], Failure([diagnostic]))
        return 1

    if not hasattr(node.attributes, "nes_check"):
        name = f"{node.get_path(env.fs.Top)} exists".replace("$", "$$")
        node.attributes.nes_check = env.Alias(name, [], SCons.Action.Action(explain, None))
        env.AlwaysBuild(node.attributes.nes_check)
        RECORD.also_read.append(node.srcnode().get_abspath())
    return node.attributes.nes_check


def _before_reading(source: Node, target: Node, check: Node) -> None:
    steps = [target]
    for step in steps:
        steps += step.sources
        if source in step.sources:
            step.add_prerequisite(check)
