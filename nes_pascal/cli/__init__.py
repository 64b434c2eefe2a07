"""The `nes-pascal` command. Each subcommand is a module with `describe` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from nes_pascal import __version__
from nes_pascal.diagnostics import Failure
from nes_pascal.diagnostics.terminal import show_diagnostics

COMMANDS = {
    "new": "start a small playable project",
    "build": "build the project's ROMs",
    "watch": "rebuild whenever a file changes; --play keeps the game running",
    "run": "build, then play in the browser or an emulator",
    "export": "make a folder and a zip that play in any browser",
    "check": "report errors and warnings without building",
    "explain": "say what an error's code means, with an example",
    "test": "build, then run the game's tests",
    "preview": "draw the art and record the sound, as the NES will have them",
    "report": "show where a ROM's bytes go, and why",
    "profile": "find where a game's cycles go",
    "format": "indent and space Pascal files",
    "lsp": "serve an editor, as its language server",
    "schema": "print the manifest's JSON Schema",
    "clean": "remove what the build has made",
}
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    name = words.pop(0) if words and words[0] in COMMANDS else ""
    command = import_module(f"nes_pascal.cli.{name or 'compile'}")
    parser = argparse.ArgumentParser(
        prog=f"nes-pascal {name}".strip(),
        description=command.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    if not name:
        rows = "".join(f"\n  {each:9}{summary}" for each, summary in COMMANDS.items())
        parser.usage = "nes-pascal COMMAND ...\n       nes-pascal SOURCE -o OUT.nes [options]"
        parser.description = f"Make NES games in Pascal.\n\ncommands, each with --help:{rows}"
        parser.add_argument(
            "-V", "--version", action="version", version=f"nes-pascal {__version__}"
        )
    command.describe(parser)
    if getattr(command, "PASSES_ARGUMENTS_ON", False):
        options, others = parser.parse_known_args(words)
        options.others = others
    else:
        options = parser.parse_args(words)
    try:
        status = int(command.run(options, parser))
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # as under `| head`; Python flushes once more as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Failure as failure:
        show_diagnostics(failure.diagnostics)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
