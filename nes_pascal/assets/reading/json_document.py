"""Reads values out of JSON, and names the path of the one that is wrong."""

from __future__ import annotations

import json
import re
from typing import Any, TypeVar

from nes_pascal.diagnostics import Code, Failure, Location, Position, Source

_Value = TypeVar("_Value")
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "a boolean"}
# The lexer's list, which is in a later layer. A test holds the two together.
_RESERVED = frozenset(
    """program type const var procedure function begin end if then else while do repeat until for
    to downto array of record not and or true false break continue inc dec""".split()  # noqa: SIM905
)


def parse_json(source: Source, not_json: Code, bad_content: Code) -> Node:
    try:
        return Node(json.loads(source.text), "$", source.path, bad_content)
    except json.JSONDecodeError as error:
        at = Position(source, error.pos)
        raise Failure.of(not_json, at, f"this is not JSON: {error.msg.lower()}") from None
    except (RecursionError, ValueError):
        message = "this JSON is nested too deeply, or holds a number that is too long"
        raise Failure.of(not_json, Location(source.path), message) from None


class Node:
    def __init__(self, value: Any, path: str, file: str, code: Code) -> None:
        self.value = value
        self.path = path
        self.file = file
        self.code = code

    def failure(self, problem: str, hint: str = "", code: Code | None = None) -> Failure:
        return Failure.of(code or self.code, Location(self.file), f"{self.path} {problem}", hint)

    def of(self, kind: type[_Value]) -> _Value:
        if type(self.value) is not kind:
            raise self.failure("is missing" if self.value is None else f"must be {_KINDS[kind]}")
        return self.value

    def get(self, key: str, default: object = None) -> Node:
        value = self.of(dict).get(key)
        return Node(default if value is None else value, f"{self.path}.{key}", self.file, self.code)

    def items(self, fewest: int, most: int) -> list[Node]:
        if not fewest <= len(values := self.of(list)) <= most:
            raise self.failure(f"has {len(values)} items, and must have {fewest} to {most}")
        return [Node(v, f"{self.path}[{i}]", self.file, self.code) for i, v in enumerate(values)]

    def number(self, low: int, high: int) -> int:
        if not low <= (value := self.of(int)) <= high:
            raise self.failure(f"is {str(value)[:20]}, outside {low}..{high}")
        return value


def as_identifier(text: str) -> str:
    """Pascal needs one, so `Hero walk-left` becomes `Hero_walk_left`."""
    name = re.sub(r"\W+", "_", text.strip())
    return f"_{name}" if name[:1].isdigit() else name


def unreserved(name: str) -> str:
    """Pascal cannot say `hero.end`, so that becomes `hero._end`."""
    return f"_{name}" if name.lower() in _RESERVED else name


def identifier(node: Node) -> str:
    if not (name := as_identifier(node.of(str))):
        raise node.failure("is empty")
    return name
