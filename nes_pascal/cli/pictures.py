"""What the commands that draw a picture of one ROM have in common."""

import os
from argparse import ArgumentParser, Namespace

from nes_pascal.assets.reading.pictures import is_signed
from nes_pascal.build.files import INPUTS, read_input, replace_file
from nes_pascal.build.project import find_project, unknown_rom
from nes_pascal.build.settings import RomSettings
from nes_pascal.diagnostics import Code, Failure, Location


def add_rom(parser: ArgumentParser) -> None:
    parser.add_argument("rom", nargs="?", metavar="ROM", help="default: the first")


def chosen_rom(options: Namespace, parser: ArgumentParser) -> tuple[str, RomSettings, str]:
    """Its name and settings, and the project's folder."""
    manifest = find_project().manifest()
    name = (options.rom or next(iter(manifest.roms))).removesuffix(".nes")
    if name not in manifest.roms:
        parser.error(unknown_rom(name, list(manifest.roms)))
    return name, manifest.from_here(name), os.path.dirname(manifest.source.path)


def write_picture(path: str, data: bytes) -> None:
    if os.path.exists(path) and not is_signed(read_input(path, INPUTS["screens"])):
        message = "nes-pascal did not draw this file, so it does not replace it"
        raise Failure.of(Code.OUTPUT_CONFLICT, Location(path), message, "choose another name")
    replace_file(path, data)
    print(f"wrote {path}", flush=True)
