"""Removes the ROMs and the files under build/ that went into them. The cache is left alone."""

from argparse import ArgumentParser, Namespace

from nes_pascal.cli.build import add_rom_names, run_in_project


def describe(parser: ArgumentParser) -> None:
    add_rom_names(parser)


def run(options: Namespace, parser: ArgumentParser) -> int:
    return run_in_project(["--clean"], options.roms, parser)
