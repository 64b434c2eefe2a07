"""Shows how full a ROM is, what is largest in it, and which lines asked for each feature."""

import json
import os
from argparse import ArgumentParser, Namespace

from nes_pascal.build.files import INPUTS, read_input, replace_file
from nes_pascal.build.messages import Stage
from nes_pascal.cli.build import positive_number
from nes_pascal.cli.one_rom import add_rom, among_intermediates, examine
from nes_pascal.diagnostics import Code, Failure, Location
from nes_pascal.report.figures import gather
from nes_pascal.report.page import as_page
from nes_pascal.report.tables import as_text

SIGNATURE = b'<meta name="generator" content="nes-pascal">'


def describe(parser: ArgumentParser) -> None:
    add_rom(parser)
    add = parser.add_argument
    add("--format", choices=("text", "json", "html"), help="default: text, or html with -o")
    add("-o", "--output", metavar="OUT.html", help="the page (default: build/ROM/report.html)")
    add("--top", metavar="N", type=positive_number, default=10, help="rows in a list of the text")


def _write_page(path: str, page: str) -> None:
    if os.path.exists(path) and SIGNATURE not in read_input(path, INPUTS["data"]).data[:200]:
        message = "this file is not a report, so it is not replaced"
        raise Failure.of(Code.OUTPUT_CONFLICT, Location(path), message, "choose another name")
    replace_file(path, page.encode())
    print(f"wrote {path}")


def run(options: Namespace, parser: ArgumentParser) -> int:
    if options.output and options.format in ("text", "json"):
        parser.error("-o is for the page; text and JSON are printed")
    product = examine(options, parser, Stage.LINKED)
    if not (product.linked or product.shortage):
        raise Failure(product.diagnostics)
    figures = gather(product)
    if options.output or options.format == "html":
        _write_page(options.output or among_intermediates(product, "report.html"), as_page(figures))
    elif options.format == "json":
        print(json.dumps(figures, indent=2))
    else:
        print(as_text(figures, options.top), end="")
    if product.shortage:
        raise Failure(product.diagnostics)
    return 0
