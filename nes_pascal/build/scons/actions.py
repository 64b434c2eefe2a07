"""Each step of the build, wrapped for SCons: nodes in, nodes out."""

from typing import Any

from nes_pascal.build import fingerprints, steps
from nes_pascal.build.art_files import ArtFiles, with_marked_copy
from nes_pascal.build.assembling import Assembly, assemble
from nes_pascal.build.files import INPUTS, replace_file
from nes_pascal.build.scons import disk
from nes_pascal.build.scons.nodes import Environment, Node, real_path, shown_path
from nes_pascal.build.scons.record import RECORD
from nes_pascal.build.scons.step import Step, read, require_unchanged_inputs, say, write
from nes_pascal.build.settings import COMPILER_KEYS, RomSettings
from nes_pascal.build.sources import Disk, Gathering
from nes_pascal.diagnostics import Failure, File
from nes_pascal.diagnostics.overflow import User

KINDS = {suffix: kind for kind, suffix in steps.CONVERTED.items()}
NEEDS, INFO, LINKED = ".needs", ".info", ".linked"
WITH_WARNINGS = (INFO, *steps.NAMED.values())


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
        finder = ArtFiles(disk.for_building(target[0]))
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
    program, *interfaces = map(read, source)
    compile_pascal: Any = steps.compile_pascal
    if env.GetOption("num_jobs") > 1:
        from nes_pascal.build.workers import compile_elsewhere as compile_pascal
    kinds = target[0].attributes.nes_kinds
    settings = _settings(target)
    found = gathering_for(target[0], disk.for_building(target[0])).gather(program, settings.defines)
    audio = (steps.audio_interface(*each) for each in target[0].attributes.nes_audio)
    known = [*(each.data for each in interfaces), *audio]
    outputs = compile_pascal(program, found, known, kinds, settings)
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
    text = steps.pack_assets(*_packer_inputs(target[0]))
    assemble([File(shown_path(target[0]), text)], target[0].get_abspath(), env["NES_CA65"])


def _link(target: list[Node], source: list[Node], env: Environment) -> None:
    from nes_pascal.build.link import link
    from nes_pascal.build.messages import encode

    (needs,), (info,) = _with_suffix(source, NEEDS), _with_suffix(source, INFO)
    scanned = {node.name: node for node in target[0].implicit}
    runtime = [scanned[f"{name}.o"] for name in steps.features_in(read(needs).data)]
    objects = [real_path(node) for node in _with_suffix(source, ".o") + runtime]
    packed = [node for node in _with_suffix(source, ".o") if needs in node.sources]

    def asset_sizes() -> list[User]:
        return [user for node in packed for user in steps.asset_sizes(*_packer_inputs(node))]

    linked = link(objects, read(info).data, asset_sizes, env["NES_LD65"])
    require_unchanged_inputs(target[0])
    write(target, [encode(linked)])


def _publish(target: list[Node], source: list[Node], env: Environment) -> None:
    from nes_pascal.build.companions import DebugFiles, left_alone
    from nes_pascal.build.messages import decode
    from nes_pascal.debuginfo.layout import Linked

    linked, rom = decode(read(source[0]).data, Linked), target[0]
    top, fceux_labels = env.fs.Top.get_abspath(), _settings(target).fceux_labels
    kept = DebugFiles(rom.get_abspath()).update(linked.layout, top, fceux_labels)
    RECORD.show(rom, [left_alone(shown_path(n)) for n in target if n.get_abspath() in kept])
    replace_file(rom.get_abspath(), linked.image)
    RECORD.publish(rom)
    say(f"{shown_path(rom)}: {linked.layout.usage}", target, env)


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
LINK = Step("link", _link, lambda _, __, env: fingerprints.tool(env["NES_LD65"]), False)
PUBLISH = Step("publish", _publish, lambda target, *_: _settings(target).fceux_labels, False)
