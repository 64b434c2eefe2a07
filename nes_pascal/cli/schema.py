"""Prints the JSON Schema of `nes-pascal.toml`, for editors and other tools that know TOML."""

import json
from argparse import ArgumentParser, Namespace

from nes_pascal.build.schema import manifest_schema


def describe(parser: ArgumentParser) -> None:
    pass


def run(options: Namespace, parser: ArgumentParser) -> int:
    print(json.dumps(manifest_schema(), indent=2))
    return 0
