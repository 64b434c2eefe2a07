"""Draws what the NES will show of a ROM's art: screens, frames, palettes and pattern tables."""

import os
from argparse import ArgumentParser, Namespace

from nes_pascal.assets.preview import render
from nes_pascal.build import one_file, steps
from nes_pascal.cli.pictures import add_rom, chosen_rom, write_picture
from nes_pascal.diagnostics import Failure


def describe(parser: ArgumentParser) -> None:
    add_rom(parser)
    parser.add_argument("-o", "--output", metavar="OUT.png", help="default: build/ROM/preview.png")


def run(options: Namespace, parser: ArgumentParser) -> int:
    name, settings, top = chosen_rom(options, parser)
    converted = one_file.convert_all(settings, marks=os.path.join(top, "build", "assets"))
    if converted.problems:
        raise Failure(converted.problems)
    assets, art = steps.loaded(converted.data), None
    try:
        *_, art = steps.arranged(one_file.translate(settings, top).outputs.needs, assets, settings)
    finally:  # an artist should not have to wait for the program to be mended
        path = options.output or os.path.join(top, "build", name, "preview.png")
        write_picture(path, render(assets, art))
    return 0
