"""Printing for people. Colour is for terminals only."""

import os
import re
import sys
from collections.abc import Iterable

from nes_pascal.diagnostics import Diagnostic, render

RELAYED = "NES_PASCAL_RELAYED_TO_A_TERMINAL"  # the watcher sets this for its builds


def wants_color() -> bool:
    on_a_terminal = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    return not os.environ.get("NO_COLOR") and (on_a_terminal or RELAYED in os.environ)


def show_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    sys.stdout.flush()
    sys.stderr.write(render(diagnostics, wants_color()))
    sys.stderr.flush()


def without_color(text: str) -> str:
    return re.sub(r"\x1b\[[\d;]*m", "", text)
