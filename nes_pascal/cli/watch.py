"""Rebuilds the affected ROMs when a source, an asset, the manifest or the SConstruct changes."""

import os
import signal
from argparse import ArgumentParser, Namespace

from nes_pascal.build.project import find_project
from nes_pascal.cli.build import add_jobs, add_rom_names, check_names
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.terminal import RELAYED, wants_color


def describe(parser: ArgumentParser) -> None:
    add_rom_names(parser)
    add_jobs(parser)
    add = parser.add_argument
    add(
        "--poll", action="store_true", help="for network and container mounts, which send no events"
    )
    add(
        "--exec",
        metavar="COMMAND",
        default="",
        help="a shell command to run after each good build, with the ROM's path in NES_ROM; "
        "if the last one is still running, it is stopped first",
    )


def run(options: Namespace, parser: ArgumentParser) -> int:
    from nes_pascal.live.watcher import Watcher

    project = find_project()
    check_names(project, options.roms, parser)
    if wants_color():
        os.environ[RELAYED] = "1"
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, signal.default_int_handler)
    arguments = [f"-j{options.jobs}", *project.scons_arguments(options.roms)]
    try:
        Watcher(project, arguments, options.poll, options.exec).run()
    except KeyboardInterrupt:
        pass
    except OSError as error:
        message = f"cannot watch the project: {error.strerror or error}"
        raise Failure.of(Code.FILE_ACCESS, Location(project.root), message, "try --poll") from None
    return 0
