"""Help within the manifest. It is seldom valid TOML while a key is being typed."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from nes_pascal.assets.models.option_shapes import Schema
from nes_pascal.build.schema import manifest_schema
from nes_pascal.diagnostics import Position
from nes_pascal.editor.help.completion import Offer
from nes_pascal.editor.reading.meanings import Sort

_PIECES = re.compile(r"""\#[^\n]*|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[\w-]+|\S|\n""")
_PREFIX = ["tool", "nes-pascal"]  # in `pyproject.toml`


class Place(NamedTuple):
    keys: list[str]  # that lead here, without any that the cursor is in
    is_value: bool
    word: Position  # which may be empty

    @property
    def text(self) -> str:
        return self.word.source.text[self.word.offset :][: self.word.length]


class _Walk:
    def __init__(self) -> None:
        self.table: list[str] = []
        self.key: list[str] = []
        self.open: list[tuple[str, list[str]]] = []  # each bracket, with the key before it
        self.in_heading = self.in_value = False

    def take(self, piece: str) -> None:
        if piece == "\n" and not self.open:
            self.key, self.in_heading, self.in_value = [], False, False
        elif piece == "[" and not (self.in_value or self.open):
            self.table, self.in_heading = [], True
        elif piece in ("{", "["):
            self.open.append((piece, self.key))
            self.key, self.in_value = [], piece == "["
        elif piece in ("}", "]") and self.open:
            self.key, self.in_value = self.open.pop()[1], True
        elif piece == "," and self.open and self.open[-1][0] == "{":
            self.key, self.in_value = [], False
        elif piece == "=":
            self.in_value = True
        elif _is_a_word(piece) and not self.in_value:
            (self.table if self.in_heading else self.key).append(piece.strip("\"'"))


def _is_a_word(piece: str) -> bool:
    return bool(re.match(r"[\w\"'-]", piece))


def place_at(at: Position) -> Place | None:
    """None in a comment, and in the tables of other tools."""
    walk, word = _Walk(), Position(at.source, at.offset, 0)
    for piece in _PIECES.finditer(at.source.text):
        if piece.start() <= at.offset <= piece.end() and _is_a_word(piece[0]):
            word = Position(at.source, piece.start(), len(piece[0]))
        if word.length or piece.start() >= at.offset:
            break
        if piece[0][0] == "#" and piece.end() >= at.offset:
            return None
        walk.take(piece[0])
    keys = [*walk.table, *(each for _, key in walk.open for each in key), *walk.key]
    if at.source.path.endswith("pyproject.toml"):
        return Place(keys[2:], walk.in_value, word) if keys[:2] == _PREFIX else None
    return Place(keys, walk.in_value, word)


def _alternatives(schema: Schema) -> Iterator[Schema]:
    yield schema
    for each in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        yield from _alternatives(each)


@cache
def _schemas(keys: tuple[str, ...]) -> list[Schema]:
    if not keys:
        return [manifest_schema()]
    outer = _schemas(keys[:-1])
    inner = (e.get("properties", {}).get(keys[-1], e.get("additionalProperties")) for e in outer)
    return [each for schema in inner if schema for each in _alternatives(schema)]


def completions(place: Place) -> list[Offer]:
    schemas = _schemas(tuple(place.keys))
    if not place.is_value:
        keys = (each for schema in schemas for each in schema.get("properties", {}).items())
        return [Offer(key, Sort.FIELD, schema.get("description", "")) for key, schema in keys]
    quote = "" if place.text.startswith(('"', "'")) else '"'
    words = [f"{quote}{word}{quote}" for schema in schemas for word in schema.get("enum", ())]
    words += ["true", "false"] * any(each.get("type") == "boolean" for each in schemas)
    return [Offer(word, Sort.MEMBER) for word in words]


def description(place: Place) -> str:
    keys = place.keys if place.is_value else [*place.keys, place.text.strip("\"'")]
    schema = next(iter(_schemas(tuple(keys))), {})
    if not (place.word.length and schema.get("description")):
        return ""
    default = f" The default is `{str(schema['default']).lower()}`." if "default" in schema else ""
    return f"{schema['description']}.{default}"
