"""What every reader of text checks first."""

from nes_pascal.diagnostics import Code, Failure, Location, Source
from nes_pascal.diagnostics.source import ENCODING_HINT


def require_text(source: Source, code: Code, hint: str = ENCODING_HINT) -> None:
    if "\0" in source.text:
        message = "this is not UTF-8 text: it has zero bytes, as UTF-16 does"
        raise Failure.of(code, Location(source.path), message, hint)
