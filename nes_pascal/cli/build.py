"""Builds the project's ROMs, from any of its folders. It is the same graph as `scons` builds."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from nes_pascal.build.project import DEFAULT_SCONSTRUCT, Project, find_project, unknown_rom
from nes_pascal.diagnostics import Failure


def positive_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("give a number from 1 up")
    return int(text)


def add_rom_names(parser: ArgumentParser) -> None:
    parser.add_argument(
        "roms", nargs="*", metavar="ROM", help="as `game` or `game.nes` (default: all)"
    )


def add_jobs(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-j", "--jobs", metavar="N", type=positive_number, default=1, help="steps to run at once")


def describe(parser: ArgumentParser) -> None:
    add_rom_names(parser)
    add_jobs(parser)
    add = parser.add_argument
    add("-k", "--keep-going", action="store_true", help="after an error, build the other ROMs")
    add("--cache-readonly", action="store_true", help="use the cache without adding to it")
    add("--explain", action="store_true", help="say why each step ran, and where the time went")


def check_names(project: Project, roms: list[str], parser: ArgumentParser) -> None:
    """Only if the manifest is all there is: an SConstruct may declare ROMs of its own."""
    with open(os.path.join(project.root, project.sconstruct), "rb") as file:
        if not roms or file.read().split() != DEFAULT_SCONSTRUCT.read_bytes().split():
            return
    try:
        declared = project.manifest().roms
    except Failure:
        return  # the build will report it
    for name in roms:
        known = (*declared, *(rom.output for rom in declared.values()))
        if name not in known and name.removesuffix(".nes") not in known:
            parser.error(unknown_rom(name, list(declared)))


def run_in_project(
    flags: list[str], roms: list[str], parser: ArgumentParser, explain: bool = False
) -> int:
    from nes_pascal.build.scons.record import run_scons

    project = find_project()
    check_names(project, roms, parser)
    if not os.path.samefile(project.root, os.curdir):
        flags = [*flags, "-C", project.root]
    arguments = flags + project.scons_arguments(roms)
    if explain:
        from nes_pascal.build.scons.explaining import build_and_explain

        return build_and_explain(arguments)
    return run_scons(arguments)


def run(options: Namespace, parser: ArgumentParser) -> int:
    flags = [f"-j{options.jobs}"] + (["-k"] if options.keep_going else [])
    flags += ["--cache-readonly"] if options.cache_readonly else []
    return run_in_project(flags, options.roms, parser, options.explain)
