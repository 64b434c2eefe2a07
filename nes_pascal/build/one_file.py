"""Builds one program without a project: the graph's steps, one after another."""

import os
from functools import partial
from tempfile import TemporaryDirectory
from typing import NamedTuple

from nes_pascal.banking.policy import GENEROUS, Policy
from nes_pascal.build import steps
from nes_pascal.build.art_files import ArtFiles, with_marked_copy
from nes_pascal.build.assembling import Assembly, assemble, assemble_packed
from nes_pascal.build.asset_options import Asset
from nes_pascal.build.companions import DebugFiles, existing, left_alone
from nes_pascal.build.files import INPUTS, read_input, replace_file
from nes_pascal.build.link import link
from nes_pascal.build.link_parts import Parts
from nes_pascal.build.settings import RomSettings, debug_files
from nes_pascal.build.sources import Gathering, plain_disk
from nes_pascal.cartridge import linker
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.diagnostics import Code, Diagnostic, Failure, File, Location
from nes_pascal.runtime.files import feature_sources

# People have files of their own with these suffixes, and ours are known by how they start.
_OPENINGS = {
    ".asm": b"; Compiled from the Pascal program ",
    ".cfg": b"# Written by nes-pascal.\n",
    ".map": b"Bytes used: ROM ",
}


class Translation(NamedTuple):
    outputs: steps.CompilerOutputs
    converted: list[tuple[str, bytes]]
    assembly: list[list[File]]  # each of the user's files, with what it includes
    also_read: list[str]

    @property
    def warnings(self) -> list[Diagnostic]:
        outputs = [
            *(data for kind, data in self.converted if kind in steps.NAMED),
            self.outputs.info,
        ]
        return list(dict.fromkeys(each for data in outputs for each in steps.warnings_in(data)))


class Conversion(NamedTuple):
    data: steps.ConvertedFiles
    interfaces: list[bytes]
    problems: list[Diagnostic]


def listed_assets(settings: RomSettings) -> list[tuple[str, str | Asset]]:
    """Each after its kind. A raw one is a path."""
    raw = (each for each in settings.inputs() if each[0] in steps.RAW)
    return [*raw, *settings.named_assets()]


def convert_one(
    kind: str, given: str | Asset, finder: ArtFiles, attributes: str = ""
) -> list[bytes]:
    if isinstance(given, str):
        paths = [given, attributes] if kind == "nametable" and attributes else [given]
        return steps.convert(kind, [read_input(path, INPUTS[kind]) for path in paths])
    files = [finder.first(path) for _, path in given.files]
    return steps.convert_named(kind, given, files, finder.open)


def convert_all(settings: RomSettings, attributes: str = "", marks: str = "") -> Conversion:
    """`attributes` is the second file of a nametable; `marks` is a folder for marked pictures."""

    result = Conversion([], [], [])
    for kind, given in listed_assets(settings):
        try:
            data, *interface = convert_one(kind, given, ArtFiles(plain_disk(kind)), attributes)
        except Failure as failure:
            path = os.path.join(
                marks, f"{kind if isinstance(given, str) else given.name}.marked.png"
            )
            result.problems.extend(
                (with_marked_copy(failure, path, path) if marks else failure).diagnostics
            )
            continue
        result.data.append((kind, data))
        result.interfaces.extend(interface)
    return result


def translate(settings: RomSettings, top: str, attributes: str = "") -> Translation:
    """Converts and compiles."""
    return compile_with(convert_all(settings, attributes), settings, top)


def compile_with(conversion: Conversion, settings: RomSettings, top: str) -> Translation:
    converted, interfaces, problems = conversion
    gathering = Gathering(plain_disk(), settings.source, settings.unit_paths)
    try:
        source = read_input(settings.source, INPUTS["source"])
        assembly = [Assembly(plain_disk(), top).gather(path) for path in settings.asm]
        if len(interfaces) == len(settings.metasprites) + len(settings.named_assets()):
            kinds = {kind for kind, _ in settings.inputs()}
            found = gathering.gather(source, settings.defines)
            profiles = [read_input(path, INPUTS["profiles"]) for path in settings.profiles]
            outputs = steps.compile_pascal(
                source, found, interfaces, kinds, settings, profiles=profiles
            )
    except Failure as failure:
        failure.diagnostics[:0] = problems
        raise
    if problems:
        raise Failure(problems)
    also_read = [*gathering.paths, *(file.path for files in assembly for file in files)]
    return Translation(outputs, converted, assembly, also_read)


def make_rom(
    translation: Translation, settings: RomSettings, policy: Policy = GENEROUS
) -> tuple[bytes, Layout]:
    assembly, needs, info, code = translation.outputs
    packed = steps.pack_assets(needs, translation.converted, settings)
    sources = [[File("program", assembly)], *translation.assembly]
    for feature in steps.features_in(needs):
        sources.append(Assembly(plain_disk(), "").gather(str(feature_sources()[feature])))
    with TemporaryDirectory() as folder:
        objects = []
        for number, files in enumerate(sources):
            os.mkdir(own := os.path.join(folder, str(number)))
            objects.append(
                os.path.join(own, os.path.splitext(os.path.basename(files[0].path))[0] + ".o")
            )
            assemble(files, objects[-1])
        assemble_packed(packed, assets := os.path.join(folder, "assets.o"))
        (program, *rest), count = objects, len(translation.assembly)
        packer = partial(steps.packer, needs, translation.converted, settings)
        linked = link(
            Parts(program, assets, rest[:count], rest[count:], info, lambda: code, packer), policy
        )
    return linked.image, linked.layout


def _companions(settings: RomSettings) -> list[str]:
    stem = os.path.splitext(settings.output)[0]
    own = [stem + suffix for suffix in _OPENINGS]
    return own + debug_files(settings.output, settings.fceux_labels)


def refuse_to_overwrite(settings: RomSettings, other_inputs: list[str]) -> None:
    at, companions = Location(settings.output), _companions(settings)
    name = settings.output.lower()
    is_taken = name.endswith((".pas", ".nsp")) or name in map(str.lower, companions)
    if is_taken or os.path.isdir(settings.output):
        message = "the ROM cannot have this name"
        raise Failure.of(Code.OUTPUT_CONFLICT, at, message, "give it one that ends in `.nes`")
    inputs = [path for _, path in settings.inputs()] + other_inputs
    for output in filter(os.path.exists, (settings.output, *companions)):
        if any(os.path.exists(path) and os.path.samefile(path, output) for path in inputs):
            message = f"building this would replace `{output}`, which is one of its inputs"
            raise Failure.of(Code.OUTPUT_CONFLICT, at, message, "choose another name for the ROM")


def write_outputs(
    settings: RomSettings, translation: Translation, image: bytes, layout: Layout
) -> list[Diagnostic]:
    """Gives a warning for each file that it has left alone."""
    contents = {
        ".asm": translation.outputs.assembly,
        ".cfg": _OPENINGS[".cfg"] + linker.configuration(layout.cartridge),
        ".map": layout.memory_map(),
    }
    kept = []
    for suffix, data in contents.items():
        path = os.path.splitext(settings.output)[0] + suffix
        if (found := existing(path)) and not found.startswith(_OPENINGS[suffix]):
            kept.append(path)
        else:
            replace_file(path, data)
    kept += DebugFiles(settings.output).update(layout, os.curdir, settings.fceux_labels)
    replace_file(settings.output, image)
    return list(map(left_alone, kept))
