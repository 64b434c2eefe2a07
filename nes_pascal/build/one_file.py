"""Builds one program without a project: the graph's steps, one after another."""

import os
from tempfile import TemporaryDirectory
from typing import NamedTuple

from nes_pascal.build import steps
from nes_pascal.build.files import INPUTS, read_input, replace_file
from nes_pascal.build.link import Layout, link
from nes_pascal.build.settings import RomSettings
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location
from nes_pascal.runtime_files import LINKER_CONFIGURATION, feature_source

COMPANIONS = (".asm", ".cfg", ".map", ".mlb")


class Translation(NamedTuple):
    outputs: steps.CompilerOutputs
    converted: list[tuple[str, bytes]]

    @property
    def warnings(self) -> list[Diagnostic]:
        return steps.warnings_in(self.outputs.info)


def translate(settings: RomSettings, attributes: str = "") -> Translation:
    """Converts and compiles. `attributes` is the second file of a nametable that comes in two."""
    converted, interfaces, problems = [], [], []
    for kind, path in settings.inputs()[1:]:
        paths = [path, attributes] if kind == "nametable" and attributes else [path]
        try:
            data, *interface = steps.convert(kind, [read_input(p, INPUTS[kind]) for p in paths])
        except Failure as failure:
            problems += failure.diagnostics
            continue
        converted.append((kind, data))
        interfaces += interface
    try:
        source = read_input(settings.source, INPUTS["source"])
        if len(interfaces) == len(settings.metasprites):  # else their names would be unknown
            kinds = {kind for kind, _ in settings.inputs()}
            outputs = steps.compile_pascal([source], interfaces, kinds, settings)
    except Failure as failure:
        problems += failure.diagnostics
    if problems:
        raise Failure(problems)
    return Translation(outputs, converted)


def make_rom(translation: Translation, settings: RomSettings) -> tuple[bytes, Layout]:
    assembly, needs, info = translation.outputs
    with TemporaryDirectory() as folder:
        features = steps.features_in(needs)
        objects = [os.path.join(folder, f"{name}.o") for name in ("program", "assets", *features)]
        steps.assemble_text(assembly, objects[0])
        steps.assemble_text(steps.pack_assets(needs, translation.converted, settings), objects[1])
        for feature, target in zip(features, objects[2:], strict=True):
            steps.assemble(str(feature_source(feature)), target)
        return link(objects, info)


def refuse_to_overwrite(settings: RomSettings, attributes: str = "") -> None:
    stem, suffix = os.path.splitext(settings.output)
    at = Location(settings.output)
    if suffix.lower() in (*COMPANIONS, ".pas", ".nsp") or os.path.isdir(settings.output):
        message = "the ROM cannot have this name"
        raise Failure.of(Code.OUTPUT_CONFLICT, at, message, "give it one that ends in `.nes`")
    inputs = [path for _, path in settings.inputs()] + [attributes]
    for output in filter(os.path.exists, (settings.output, *(stem + each for each in COMPANIONS))):
        if any(os.path.exists(path) and os.path.samefile(path, output) for path in inputs):
            message = f"building this would replace `{output}`, which is one of its inputs"
            raise Failure.of(Code.OUTPUT_CONFLICT, at, message, "choose another name for the ROM")


def write_outputs(output: str, translation: Translation, image: bytes, layout: Layout) -> None:
    contents = (
        translation.outputs.assembly,
        LINKER_CONFIGURATION.read_bytes(),
        layout.memory_map(),
        layout.mesen_labels(),
    )
    for suffix, data in zip(COMPANIONS, contents, strict=True):
        replace_file(os.path.splitext(output)[0] + suffix, data)
    replace_file(output, image)
