"""Opens JSON, and finds the line that a value came from."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from nes_pascal.assets.reading.nodes import Document, Keys, Node
from nes_pascal.assets.reading.text import require_text
from nes_pascal.diagnostics import Code, Failure, Location, Position, Source

Pairs = list[tuple[str, Any]]
_BETWEEN_VALUES = re.compile(r"[\s,:]*")
_MISTAKES = {  # by how Python's own message starts
    "Expecting ','": "a comma or a closing bracket is missing here",
    "Expecting ':'": "a colon is missing here",
    "Expecting property": "a name in double quotes should come here",
    "Expecting value": "a value should come here",
    "Extra data": "there is more after its end",
    "Invalid \\": "a backslash must be doubled; in a path, write `/`",
    "Invalid control": "text in quotes cannot hold a tab or a line break",
}


def parse_json(
    source: Source, not_json: Code, bad_content: Code, grouped: Callable[[Pairs], Any] | None = None
) -> Node:
    """`grouped` makes something other than a dictionary of what is within braces."""
    try:
        value = json.loads(source.text, object_pairs_hook=grouped)
    except json.JSONDecodeError as error:
        if source.text.lstrip("\ufffd\0 \n")[:1] in ("{", "["):
            require_text(source, not_json)
        at = Position(source, error.pos)
        raise Failure.of(not_json, at, f"this is not JSON: {_mistake(error)}") from None
    except (RecursionError, ValueError):
        message = "this JSON is nested too deeply, or holds a number that is too long"
        raise Failure.of(not_json, Location(source.path), message) from None
    return Node(value, Document(bad_content, partial(_locate, source)))


def _mistake(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].strip(), error.doc[error.pos :].strip()
    if not before:
        return "it does not start with `{`" if rest else "the file is empty"
    if not rest or error.msg.startswith("Unterminated"):
        return "the file ends too soon"
    if "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        return "no comma may follow the last item"
    if rest.startswith(("//", "/*", "#")):
        return "it cannot have comments"
    found = (words for start, words in _MISTAKES.items() if error.msg.startswith(start))
    return next(found, "it is damaged here")


def _locate(source: Source, keys: Keys) -> Location:
    offset = _next_value(source.text, 0)
    for key in keys:
        if (inner := _member(source.text, offset, key)) is None:
            break
        offset = inner
    return Position(source, offset).locate()


def _next_value(text: str, offset: int) -> int:
    gap = _BETWEEN_VALUES.match(text, offset)
    return gap.end() if gap else offset


def _member(text: str, start: int, key: str | int) -> int | None:
    """Where it starts, by its name or its place, in the list or the group that starts there."""
    if text[start] not in "[{":
        return None
    decode, offset, place = json.JSONDecoder().raw_decode, _next_value(text, start + 1), 0
    while text[offset] not in "]}":
        name = None
        if text[start] == "{":
            name, end = decode(text, offset)
            offset = _next_value(text, end)
        if key in (name, place):
            return offset
        offset, place = _next_value(text, decode(text, offset)[1]), place + 1
    return None
