"""Error codes, located messages and how they are shown."""

from nes_pascal.diagnostics.codes import Code
from nes_pascal.diagnostics.messages import (
    Diagnostic,
    Failure,
    Location,
    Reporter,
    did_you_mean,
    with_article,
)
from nes_pascal.diagnostics.render import render
from nes_pascal.diagnostics.source import ENCODING_HINT, File, Position, Source

__all__ = [
    "ENCODING_HINT",
    "Code",
    "Diagnostic",
    "Failure",
    "File",
    "Location",
    "Position",
    "Reporter",
    "Source",
    "did_you_mean",
    "render",
    "with_article",
]
