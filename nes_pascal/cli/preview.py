"""Draws what the NES will show of a ROM's art: screens, frames, palettes and pattern tables."""

import os
from argparse import ArgumentParser, Namespace

from nes_pascal.assets.pictures import open_image
from nes_pascal.assets.preview import SIGNATURE, render
from nes_pascal.build import one_file, steps
from nes_pascal.build.files import INPUTS, read_input, replace_file
from nes_pascal.build.project import find_project, unknown_rom
from nes_pascal.diagnostics import Code, Failure, Location


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("rom", nargs="?", metavar="ROM", help="default: the first")
    parser.add_argument("-o", "--output", metavar="OUT.png", help="default: build/ROM/preview.png")


def run(options: Namespace, parser: ArgumentParser) -> int:
    manifest = find_project().manifest()
    name = (options.rom or next(iter(manifest.roms))).removesuffix(".nes")
    if name not in manifest.roms:
        parser.error(unknown_rom(name, list(manifest.roms)))
    settings, top = manifest.from_here(name), os.path.dirname(manifest.source.path)
    output = options.output or os.path.join(top, "build", name, "preview.png")
    if not output.lower().endswith(".png"):
        parser.error("the picture's name ends in .png")
    if os.path.exists(output) and not _is_a_preview(output):
        message = "this file is not a preview, so it is not replaced"
        raise Failure.of(Code.OUTPUT_CONFLICT, Location(output), message, "choose another name")
    converted = one_file.convert_all(settings, marks=os.path.join(top, "build", "assets"))
    if converted.problems:
        raise Failure(converted.problems)
    assets, art = steps.loaded(converted.data), None
    try:
        art = steps.arranged(one_file.translate(settings, top).outputs.needs, assets, settings)
    finally:  # an artist should not have to wait for the program to be mended
        replace_file(output, render(assets, art))
        print(f"wrote {output}", flush=True)
    return 0


def _is_a_preview(path: str) -> bool:
    try:
        return open_image(read_input(path, INPUTS["screens"])).info.get("Software") == SIGNATURE
    except Failure:
        return False
