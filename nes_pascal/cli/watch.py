"""Rebuilds the affected ROMs when a source, an asset, the manifest or the SConstruct changes."""

import os
import signal
import threading
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from nes_pascal.build.project import find_project
from nes_pascal.cli.build import add_jobs, add_rom_names, check_names
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.diagnostics.terminal import RELAYED, wants_color

DEFAULT_PORT = 6502


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 0xFFFF:
        raise ArgumentTypeError("give a number from 0 to 65535")
    return int(text)


def add_player_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=_port, default=DEFAULT_PORT, help="of the page (default 6502; 0 for any)")
    add("--no-browser", action="store_true", help="only print the page's address")


def open_page(url: str, options: Namespace) -> None:
    import webbrowser

    print(f"playing at {url}", flush=True)
    if not options.no_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def prepare_to_relay() -> None:
    """Builds happen in another process, which is told whether their messages may be coloured."""
    if wants_color():
        os.environ[RELAYED] = "1"
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, signal.default_int_handler)


def describe(parser: ArgumentParser) -> None:
    add_rom_names(parser)
    add_jobs(parser)
    add = parser.add_argument
    add("--play", action="store_true", help="play in the browser, and reload the game in place")
    add_player_options(parser)
    add(
        "--poll", action="store_true", help="for network and container mounts, which send no events"
    )
    add(
        "--exec",
        metavar="COMMAND",
        default="",
        help="a shell command to run after each good build, with the ROM's path in $NES_ROM "
        "(%%NES_ROM%% on Windows); if the last one is still running, it is stopped first",
    )


def run(options: Namespace, parser: ArgumentParser) -> int:
    from nes_pascal.live.watcher import Watcher

    project = find_project()
    check_names(project, options.roms, parser)
    prepare_to_relay()
    arguments = [f"-j{options.jobs}", *project.scons_arguments(options.roms)]
    player = None
    try:
        if options.play:
            from nes_pascal.live.server import Player
            from nes_pascal.testing.recorded import write_test

            player = Player(project.root, options.port, write_test)
            open_page(player.url, options)
        Watcher(project, arguments, options.poll, options.exec).run(player.show if player else None)
    except KeyboardInterrupt:
        pass
    except OSError as error:
        message = f"cannot watch the project: {error.strerror or error}"
        raise Failure.of(Code.FILE_ACCESS, Location(project.root), message, "try --poll") from None
    finally:
        if player:
            player.stop()
    return 0
