"""Sets the indentation and the spacing of Pascal files. It changes nothing else in them.

With no names, it formats the programs, units and includes of the project's ROMs.
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nes_pascal.build.files import INPUTS, cannot_write, read_input, replace_file
from nes_pascal.build.inquiry import moved_here
from nes_pascal.build.project import find_project
from nes_pascal.build.sources import UNIT_SUFFIXES
from nes_pascal.diagnostics import Failure
from nes_pascal.diagnostics.terminal import show_diagnostics
from nes_pascal.editor.changes.formatting import formatting
from nes_pascal.editor.reading.modules import STANDARD_UNITS
from nes_pascal.editor.reading.workspace import Workspace


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="FILE or FOLDER")
    parser.add_argument("--check", action="store_true", help="only list those that would change")


def _of_the_project(workspace: Workspace) -> list[str]:
    """Without those outside its folder, which may be someone else's."""
    project = find_project()
    project.manifest()  # for its errors
    programs = workspace.programs_of(workspace.project_in(project.root))
    paths = {path for each in programs for path in each.documents}
    root = Path(project.root).resolve()
    own = (path for path in paths if Path(path).resolve().is_relative_to(root))
    return sorted(os.path.relpath(path) for path in own if os.path.dirname(path) != STANDARD_UNITS)


def _named(name: str, parser: ArgumentParser) -> list[str]:
    """Without a folder's hidden files, such as `.venv`, or its `.inc` files, which ca65 has too."""
    if os.path.isdir(name):
        found = (path for path in Path(name).rglob("*") if path.suffix.lower() in UNIT_SUFFIXES)
        shown = (e for e in found if not any(p[0] == "." for p in e.relative_to(name).parts))
        return sorted(os.fspath(path) for path in shown if path.is_file())
    if not name.lower().endswith((*UNIT_SUFFIXES, ".inc")):
        parser.error(f"`{name}` is neither a folder nor a Pascal file")
    return [name]


def _format(workspace: Workspace, name: str, writes: bool) -> bool:
    """Says whether it needed that."""
    data, path = read_input(name, INPUTS["source"]).data, os.path.abspath(name)
    workspace.files.edit(path, data.decode(errors="surrogateescape"))
    text = workspace.files.document(path).edited(formatting(workspace, path))
    if (formatted := text.encode(errors="surrogateescape")) != data and writes:
        if not os.access(real := os.path.realpath(path), os.W_OK):
            raise cannot_write(name, PermissionError(0, "it is read-only"))
        mode = os.stat(real).st_mode
        replace_file(real, formatted)
        os.chmod(real, mode)
    return formatted != data


def run(options: Namespace, parser: ArgumentParser) -> int:
    workspace, status = Workspace(), 0
    names = [path for name in options.names for path in _named(name, parser)]
    for name in names if options.names else _of_the_project(workspace):
        try:
            if _format(workspace, name, writes=not options.check):
                print(f"would format {name}" if options.check else f"formatted {name}")
                status |= options.check
        except Failure as failure:
            show_diagnostics(moved_here(os.curdir, failure.diagnostics))
            status = 1
    return status
