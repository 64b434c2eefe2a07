"""The language server. An editor starts this, and talks to it on standard input and output."""

from argparse import SUPPRESS, ArgumentParser, Namespace


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help=SUPPRESS)  # some editors add it


def run(options: Namespace, parser: ArgumentParser) -> int:
    from nes_pascal.editor.server import serve

    serve()
    return 0
