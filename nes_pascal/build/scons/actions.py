"""Each step of the build, wrapped for SCons: nodes in, nodes out."""

import os
from typing import Any

from nes_pascal.build import fingerprints, steps
from nes_pascal.build.art_files import ArtFiles, with_marked_copy
from nes_pascal.build.assembling import Assembly, assemble, assemble_packed
from nes_pascal.build.files import INPUTS, replace_file
from nes_pascal.build.memos import shelved
from nes_pascal.build.scons import disk
from nes_pascal.build.scons.nodes import Environment, Node, file_node, real_path, shown_path
from nes_pascal.build.scons.record import RECORD
from nes_pascal.build.scons.step import Step, read, require_unchanged_inputs, say, write
from nes_pascal.build.settings import COMPILER_KEYS, RomSettings
from nes_pascal.build.sources import Disk, Gathering
from nes_pascal.build.store import Store
from nes_pascal.diagnostics import Failure

KINDS = {suffix: kind for kind, suffix in steps.CONVERTED.items()}
NEEDS, INFO, CODE, LINKED = ".needs", ".info", ".code", ".linked"
WITH_WARNINGS = (INFO, LINKED, *steps.NAMED.values())


def _settings(target: list[Node]) -> RomSettings:
    settings: RomSettings = target[0].attributes.nes_settings
    return settings


def _with_suffix(nodes: list[Node], suffix: str) -> list[Node]:
    return [node for node in nodes if node.name.endswith(suffix)]


def _convert(target: list[Node], source: list[Node], _: Environment) -> None:
    kind = KINDS[target[0].get_suffix()]
    files = [read(node, INPUTS[kind]) for node in source]
    try:
        if kind in steps.RAW:
            write(target, steps.convert(kind, files))
            return
        finder = ArtFiles(disk.for_building(target[0], kind))
        finder.paths[files[0].path] = source[0].get_abspath()
        outputs = steps.convert_named(kind, target[0].attributes.nes_asset, files, finder.open)
        RECORD.show(target[0], steps.warnings_in(outputs[0]))
        write(target, outputs)
    except Failure as failure:
        paths = (
            path.rpartition(".")[0] + ".marked.png"
            for path in (target[0].get_abspath(), shown_path(target[0]))
        )
        raise with_marked_copy(failure, *paths) from None


def _convert_depends_on(target: list[Node], source: list[Node], _: Environment) -> object:
    asset = getattr(target[0].attributes, "nes_asset", None)
    paths = [shown_path(node) for node in (*source, *(target[0].implicit or ()))]
    return paths, asset and asset.with_files(bool)


def _convert_audio(target: list[Node], source: list[Node], _: Environment) -> None:
    kind, asset = KINDS[target[0].get_suffix()], target[0].attributes.nes_asset
    files = [read(node, INPUTS[kind]) for node in source if asset.files]
    neutral = steps.convert_audio(kind, asset, files)
    RECORD.show(target[0], steps.warnings_in(neutral))
    write(target, [neutral])


def gathering_for(target: Node, files: Disk) -> Gathering:
    folders = [folder.get_abspath() for folder in target.attributes.nes_unit_paths]
    return Gathering(files, target.sources[0].get_abspath(), folders)


def _compile(target: list[Node], source: list[Node], env: Environment) -> None:
    recorded = target[0].attributes.nes_profiles
    program, *interfaces = (read(node) for node in source[: len(source) - len(recorded)])
    profiles = [read(node, INPUTS["profiles"]) for node in recorded]
    compile_pascal: Any = steps.compile_pascal
    if env.GetOption("num_jobs") > 1:
        from nes_pascal.build.workers import compile_elsewhere as compile_pascal
    kinds = target[0].attributes.nes_kinds
    settings = _settings(target)
    found = gathering_for(target[0], disk.for_building(target[0])).gather(program, settings.defines)
    audio = (steps.audio_interface(*each) for each in target[0].attributes.nes_audio)
    known = [*(each.data for each in interfaces), *audio]
    store = _store(env)
    kept = shelved(store, program.path, target[0].get_abspath()) if store else None
    at_once = min(env.GetOption("num_jobs"), max(len(RECORD.roms), 1))
    has_a_spare_core = at_once < (os.cpu_count() or 1)
    outputs = compile_pascal(
        program, found, known, kinds, settings, kept, has_a_spare_core, profiles
    )
    RECORD.show(target[0], steps.warnings_in(outputs.info))
    write(target, outputs)


def _compile_depends_on(target: list[Node], source: list[Node], _: Environment) -> object:
    options = [getattr(_settings(target), key) for key in COMPILER_KEYS]
    kinds = target[0].attributes.nes_kinds
    paths = [shown_path(node) for node in (source[0], *(target[0].implicit or ()))]
    return paths, options, kinds, target[0].attributes.nes_audio, fingerprints.runtime_headers()


def _assemble(target: list[Node], source: list[Node], env: Environment) -> None:
    if hasattr(source[0].attributes, "nes_kinds"):
        files = [read(source[0])]
    else:
        assembly = Assembly(disk.for_building(target[0]), env.fs.Top.get_abspath())
        files = assembly.gather(source[0].get_abspath())
    assemble(files, target[0].get_abspath(), env["NES_CA65"])


def _packer_inputs(packed: Node) -> tuple[bytes, steps.ConvertedFiles, RomSettings]:
    needs, *assets = packed.sources
    converted = [(KINDS[node.get_suffix()], read(node).data) for node in assets]
    return read(needs).data, converted, _settings([packed])


def _pack(target: list[Node], _: list[Node], env: Environment) -> None:
    text = steps.pack_assets(*_packer_inputs(target[0]), _store(env))
    assemble_packed(text, target[0].get_abspath(), env["NES_CA65"])


def objects_by_role(sources: list[Node]) -> tuple[Node, Node, list[Node]]:
    """The program's, the assets' and the user's own. Either of the first may be missing."""
    (needs,), objects = _with_suffix(sources, NEEDS), _with_suffix(sources, ".o")
    compiled = needs.get_executor().get_all_targets()[0]
    program, packed = (
        next((o for o in objects if node in o.sources), None) for node in (compiled, needs)
    )
    return program, packed, [each for each in objects if each not in (program, packed)]


def _store(env: Environment) -> Store | None:
    """Where a step may keep parts of its work. A project may have a `CacheDir` of its own kind."""
    cache = env.get_CacheDir()
    return cache.store(env) if hasattr(cache, "store") else None


def _link(target: list[Node], source: list[Node], env: Environment) -> None:
    from nes_pascal.build.link import link
    from nes_pascal.build.link_parts import Parts
    from nes_pascal.build.messages import encode

    (needs,), (info,), (code,) = (_with_suffix(source, each) for each in (NEEDS, INFO, CODE))
    scanned = {node.name: node for node in target[0].implicit}
    runtime = [scanned[f"{name}.o"] for name in steps.features_in(read(needs).data)]
    program, packed, assembly = objects_by_role(source)
    parts = Parts(
        real_path(program),
        real_path(packed),
        list(map(real_path, assembly)),
        list(map(real_path, runtime)),
        read(info).data,
        lambda: read(code).data,
        lambda: steps.packer(*_packer_inputs(packed), _store(env)),
        env["NES_CA65"],
        env["NES_LD65"],
        _store(env),
    )
    linked = link(parts)
    require_unchanged_inputs(target[0])
    RECORD.show(target[0], linked.warnings)
    write(target, [encode(linked)])


def _publish(target: list[Node], source: list[Node], env: Environment) -> None:
    from nes_pascal.build.companions import DebugFiles, left_alone
    from nes_pascal.build.messages import decode
    from nes_pascal.debuginfo.layout import Linked

    linked, rom = decode(read(source[0]).data, Linked), target[0]
    top, fceux_labels = env.fs.Top.get_abspath(), _settings(target).fceux_labels
    kept = DebugFiles(rom.get_abspath()).update(linked.layout, top, fceux_labels)
    RECORD.show(rom, [left_alone(shown_path(file_node(rom.dir, path))) for path in kept])
    replace_file(rom.get_abspath(), linked.image)
    RECORD.publish(rom)
    say(f"{shown_path(rom)}: {linked.layout.summary}", target, env)


CONVERT = Step("convert", _convert, _convert_depends_on, True)
CONVERT_MODULE = Step("convert", _convert_audio, _convert_depends_on, True)
CONVERT_NOTES = Step("convert", _convert_audio, lambda *_: None, False)  # its source is a Value
COMPILE = Step("compile", _compile, _compile_depends_on, True)
ASSEMBLE = Step("assemble", _assemble, lambda _, __, env: fingerprints.tool(env["NES_CA65"]), True)
PACK = Step(
    "pack",
    _pack,
    lambda target, _, env: (_settings(target), fingerprints.tool(env["NES_CA65"])),
    False,
)
LINK = Step(
    "link",
    _link,
    lambda target, _, env: [
        _settings(target),
        *map(fingerprints.tool, (env["NES_LD65"], env["NES_CA65"])),
        fingerprints.runtime(),
    ],
    False,
)
PUBLISH = Step("publish", _publish, lambda target, *_: _settings(target).fceux_labels, False)
