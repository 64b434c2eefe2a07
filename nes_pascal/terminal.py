"""Printing for people. Colour is for terminals only."""

import os
import sys
from collections.abc import Iterable

from nes_pascal.diagnostics import Diagnostic, render


def wants_color() -> bool:
    return (
        sys.stderr.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def show_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    sys.stdout.flush()
    sys.stderr.write(render(diagnostics, wants_color()))
    sys.stderr.flush()
