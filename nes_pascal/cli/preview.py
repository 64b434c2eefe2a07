"""Draws what the NES will show of a ROM's art: screens, frames, palettes and pattern tables.

It also writes each song and sound as a WAV file, and the songs together as an NSF file.
"""

import os
from argparse import ArgumentParser, Namespace

from nes_pascal.assets.preview import render
from nes_pascal.build import steps
from nes_pascal.build.inquiry import moved_here
from nes_pascal.build.messages import Stage
from nes_pascal.cli.one_rom import add_rom, among_intermediates, examine, write_picture
from nes_pascal.diagnostics import Code, Failure
from nes_pascal.listening.files import write_all


def describe(parser: ArgumentParser) -> None:
    add_rom(parser)
    parser.add_argument("-o", "--output", metavar="OUT.png", help="default: build/ROM/preview.png")


def run(options: Namespace, parser: ArgumentParser) -> int:
    product = examine(options, parser, Stage.COMPILED)
    if product.converted is None:
        raise Failure(product.diagnostics)
    assets, art = steps.loaded(product.converted), None
    try:
        if product.needs is not None:
            packer = steps.packer(product.needs, product.converted, product.settings)
            art = packer.arranged(packer.simplest())
    except Failure as failure:
        product.diagnostics += moved_here(product.top, failure.diagnostics)
    # An artist should not have to wait for the program to be mended.
    path = options.output or among_intermediates(product, "preview.png")
    write_picture(path, render(assets, art))
    try:
        for written in write_all(assets, os.path.dirname(among_intermediates(product, "music"))):
            print(f"wrote {written}", flush=True)
    except Failure as failure:
        if (code := failure.diagnostics[0].code) is Code.TOOLCHAIN_MISSING:
            print("the songs and sounds were not written, since that needs ca65 and ld65")
        elif code is Code.TOO_MUCH_MUSIC_OR_SOUND:
            print(*(f"not written: {each.message}" for each in failure.diagnostics), sep="\n")
        else:
            raise Failure(
                product.diagnostics + moved_here(product.top, failure.diagnostics)
            ) from None
    if any(each.severity == "error" for each in product.diagnostics):
        raise Failure(product.diagnostics)
    return 0
