"""What the commands that examine one ROM have in common."""

import os
import sys
from argparse import ArgumentParser, Namespace

from nes_pascal.build.files import INPUTS, read_input, replace_file
from nes_pascal.build.inquiry import ask, from_here
from nes_pascal.build.messages import Product, Question, Stage
from nes_pascal.build.project import find_project, unknown_rom
from nes_pascal.diagnostics import Code, Failure, Location


def add_rom(parser: ArgumentParser) -> None:
    parser.add_argument("rom", nargs="?", metavar="ROM", help="default: the first")


def examine(options: Namespace, parser: ArgumentParser, stage: Stage) -> Product:
    """The chosen ROM, as far as it gets. Its diagnostics say why, if that is not far enough."""
    names = [options.rom] if options.rom else []
    answer = ask(find_project(), Question(stage, names, first_only=True))
    sys.stderr.write(answer.printed)
    if answer.problems and not answer.products:
        raise Failure(answer.problems)
    if not answer.products:
        parser.error(unknown_rom(options.rom, answer.declared))
    (product,) = answer.products
    product.diagnostics = list(dict.fromkeys(product.diagnostics + answer.problems))
    return product


def among_intermediates(product: Product, name: str) -> str:
    return from_here(product.top, os.path.join(product.folder, name))


def write_picture(path: str, data: bytes) -> None:
    from nes_pascal.assets.reading.pictures import is_signed

    if os.path.exists(path) and not is_signed(read_input(path, INPUTS["screens"])):
        message = "nes-pascal did not draw this file, so it does not replace it"
        raise Failure.of(Code.OUTPUT_CONFLICT, Location(path), message, "choose another name")
    replace_file(path, data)
    print(f"wrote {path}", flush=True)
