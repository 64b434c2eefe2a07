"""Builds a ROM, and makes a folder and a zip in which it plays in a browser, with no network."""

import json
import os
import re
from argparse import ArgumentParser, Namespace

from nes_pascal.build.exporting import export, exported_paths
from nes_pascal.build.inquiry import from_here
from nes_pascal.build.messages import Product, Stage
from nes_pascal.build.project import Project, find_project
from nes_pascal.cli.one_rom import add_rom, examine
from nes_pascal.diagnostics import Failure, Location
from nes_pascal.diagnostics.terminal import show_diagnostics
from nes_pascal.web.settings import EXPORT_KEYS, ExportSettings


def describe(parser: ArgumentParser) -> None:
    add_rom(parser)
    add = parser.add_argument
    add(
        "-o",
        "--output",
        metavar="DIR",
        help="the folder, with DIR.zip beside it (default: dist/ROM)",
    )
    add("--title", metavar="TEXT", help="in place of `title` under [export.ROM] in the manifest")
    add("--save-id", metavar="ID", help="in place of `save_id` there")


def _given(options: Namespace, parser: ArgumentParser) -> dict[str, str]:
    given = {key: value for key in EXPORT_KEYS if (value := getattr(options, key)) is not None}
    for key, value in given.items():
        holds, wording = EXPORT_KEYS[key]
        if not holds(value):
            parser.error(f"--{key.replace('_', '-')} must be {wording}")
    return given


def _folder(options: Namespace, project: Project, product: Product) -> str:
    """It ends in a name, which the zip takes too."""
    if not options.output:
        return from_here(project.root, os.path.join("dist", os.path.basename(product.name)))
    folder: str = os.path.normpath(re.sub(r"(?i)(?<=[^/\\])\.zip$", "", options.output))
    return os.path.abspath(folder) if os.path.basename(folder) in (".", "..") else folder


def _how_to_give_an_id(product: Product) -> str:
    if product.export is None:
        return "pass `--save-id {}`, and the same for every later version"
    name = product.name
    table = (
        name if re.fullmatch(r"[\w-]+", name, re.ASCII) else json.dumps(name, ensure_ascii=False)
    )
    return f'add `save_id = "{{}}"` under `[export.{table}]` in the manifest, and never change it'


def run(options: Namespace, parser: ArgumentParser) -> int:
    given, project = _given(options, parser), find_project()
    product = examine(options, parser, Stage.LINKED)
    if not product.linked or any(each.severity == "error" for each in product.diagnostics):
        raise Failure(product.diagnostics)
    show_diagnostics(product.diagnostics)
    settings = (product.export or ExportSettings())._replace(**given)
    settings = settings._replace(title=settings.title or os.path.basename(product.name))
    folder = _folder(options, project, product)
    at = product.declared_at or Location(product.settings.source)
    at = at._replace(path=from_here(product.top, at.path))
    export(product.linked, settings, folder, project.root, at, _how_to_give_an_id(product))
    page, *_, archive = exported_paths(folder)
    print(f"wrote {page}, to play in a browser\nwrote {archive}, to upload")
    return 0
