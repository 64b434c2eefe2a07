"""Builds, then plays in the browser or in your own emulator."""

import os
import shlex
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from nes_pascal.build.messages import Report
from nes_pascal.build.project import Project, find_project
from nes_pascal.cli.build import check_names
from nes_pascal.cli.watch import add_player_options, open_page, prepare_to_relay
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.live.standby import Standby

VARIABLE = "NES_PASCAL_EMULATOR"


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("rom", nargs="?", metavar="ROM", help="default: the first")
    parser.add_argument(
        "--emulator",
        metavar="COMMAND",
        help=f"such as mesen or fceux; the ROM's path is added. The default is {VARIABLE}, or "
        "`emulator` under [run] in the manifest. An empty one means the browser",
    )
    add_player_options(parser)


def run(options: Namespace, parser: ArgumentParser) -> int:
    project, roms = find_project(), [options.rom] if options.rom else []
    check_names(project, roms, parser)
    prepare_to_relay()
    standby = Standby(project.root)
    try:
        report = standby.build(project.scons_arguments(roms))
    finally:
        standby.stop()
    print(report.messages, end="", file=sys.stdout if report.succeeded else sys.stderr, flush=True)
    if not report.succeeded:
        return 1
    if not report.roms:
        parser.error("the project has no ROM to play")
    usual = os.environ.get(VARIABLE) or report.emulator
    if command := usual if options.emulator is None else options.emulator:
        return _start_emulator(command, os.path.join(project.root, report.roms[0]["path"]))
    _serve(project, report, options)
    return 0


def _start_emulator(command: str, rom: str) -> int:
    try:
        words = (
            [command] if os.path.isfile(command) else shlex.split(command, posix=os.name != "nt")
        )
        return int(bool(subprocess.call([*(word.strip('"') for word in words), rom])))
    except (OSError, ValueError) as error:
        message = f"cannot start the emulator: {getattr(error, 'strerror', error)}"
        hint = "give its full path, or pass --emulator '' for the browser"
        raise Failure.of(Code.CANNOT_START_THE_EMULATOR, Location(command), message, hint) from None


def _serve(project: Project, report: Report, options: Namespace) -> None:
    from nes_pascal.live.server import Player
    from nes_pascal.testing.recorded import write_test

    player = Player(project.root, options.port, write_test)
    with suppress(KeyboardInterrupt):
        player.show(report)
        open_page(player.url, options)
        while True:
            time.sleep(1)
    player.stop()
