"""Reports errors and warnings. It replaces no ROM, and needs neither ca65 nor ld65.

A Pascal file that is a part of some ROM is checked with that ROM's program, assets and settings.
"""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from nes_pascal.build import steps
from nes_pascal.build.inquiry import ask, lone_program, moved_here
from nes_pascal.build.link_errors import own_rom
from nes_pascal.build.messages import Answer, Product, Question, Stage, decode
from nes_pascal.build.packing import Packer
from nes_pascal.build.project import find_project, unknown_rom
from nes_pascal.build.spare_samples import sparing_samples
from nes_pascal.cartridge.shortages import most_rom, out_of_rom
from nes_pascal.debuginfo.program import ProgramInfo
from nes_pascal.diagnostics import Code, Diagnostic, Failure
from nes_pascal.diagnostics.overflow import User
from nes_pascal.diagnostics.render import for_roms
from nes_pascal.diagnostics.terminal import show_diagnostics

Findings = dict[Diagnostic, list[str]]  # each with the ROMs that have it


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="ROM or FILE", help="default: all the ROMs")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: Namespace, parser: ArgumentParser) -> int:
    answer = _ask_about(options.names)
    sys.stderr.write(answer.printed)
    found = _findings(options.names, answer, parser)
    if options.format == "json":
        print(json.dumps([_as_json(*each) for each in found.items()], indent=2))
    else:
        has_several = len(answer.declared) > 1
        show_diagnostics(for_roms(d, roms if has_several else []) for d, roms in found.items())
    return any(diagnostic.severity == "error" for diagnostic in found)


def _is_pascal(name: str) -> bool:
    return name.lower().endswith((".pas", ".nsp", ".pp", ".inc"))


def _ask_about(names: list[str]) -> Answer:
    files = [os.path.abspath(name) for name in names if os.path.isfile(name)]
    try:
        return ask(find_project(), Question(Stage.COMPILED, names, files))
    except Failure as failure:
        return Answer(unknown=names, problems=failure.diagnostics)


def _findings(names: list[str], answer: Answer, parser: ArgumentParser) -> Findings:
    claimed = {path for product in answer.products for path in product.files}
    others = [name for name in answer.unknown if os.path.abspath(name) not in claimed]
    problems = answer.problems
    if names and all(map(_is_pascal, names)):  # these need no project
        problems = [each for each in problems if each.code != Code.MANIFEST_MISSING]
    found: Findings = {each: [] for each in problems}
    for product in answer.products:
        for diagnostic in dict.fromkeys(_diagnostics(product)):
            found.setdefault(diagnostic, []).append(product.name)
    for name in [] if problems else others:
        if not _is_pascal(name):
            if os.path.isfile(name) and not name.lower().endswith(".nes"):
                parser.error(f"`{name}` is not a Pascal file; name the ROM that uses it")
            parser.error(unknown_rom(name, answer.declared))
        for diagnostic in _diagnostics(lone_program(name)):
            found.setdefault(diagnostic, [])
    return found


def _diagnostics(product: Product) -> list[Diagnostic]:
    """The graph packs and assembles in one step, so packing is tried here."""
    if product.needs and product.info and product.converted is not None:
        try:
            packer = steps.packer(product.needs, product.converted, product.settings)
            _, left_out = sparing_samples(_pack, lambda: packer)
            _require_room(packer, decode(product.info, ProgramInfo))
        except Failure as failure:
            return product.diagnostics + moved_here(product.top, failure.diagnostics)
        return product.diagnostics + moved_here(product.top, left_out)
    return product.diagnostics


def _pack(packer: Callable[[], Packer]) -> None:
    """Worlds are left to the link."""
    if not packer().has_worlds:
        packer().for_a_small_board()


def _require_room(packer: Packer, program: ProgramInfo) -> None:
    """Only the link can count exactly. These take as much room on every board."""
    data, mapper = packer.assets.data, packer.settings.mapper
    users = own_rom(program)
    users += [User("data", name, len(data[name].contents)) for name in packer.needs.assets.data]
    if sum(user.size for user in users) > most_rom(mapper):
        raise out_of_rom(packer.at, users, mapper, is_complete=False)


def _as_json(diagnostic: Diagnostic, roms: list[str]) -> dict[str, object]:
    at = diagnostic.location
    return {
        "path": at.path,
        "line": at.line,
        "column": at.column,
        "length": at.length,
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        "roms": roms,
    }
