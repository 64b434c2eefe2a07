"""Reads values out of JSON or XML, and says in plain words which one is wrong, and where."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from nes_pascal.assets.reading.names import as_identifier, ordinal
from nes_pascal.diagnostics import Code, Failure, Location

_Value = TypeVar("_Value")
Keys = tuple[str | int, ...]
_KINDS = {
    dict: "a group of named values",
    list: "a list",
    str: "text",
    int: "a whole number",
    bool: "true or false",
}
_ITEMS = {"frameTags": "tag", "properties": "property", "polygon": "point", "polyline": "point"}


class Document(NamedTuple):
    code: Code
    locate: Callable[[Keys], Location]  # of the value that these lead to, or the nearest around it


class Node:
    def __init__(
        self, value: Any, document: Document, parent: Node | None = None, key: str | int = ""
    ) -> None:
        self.value = value
        self.document = document
        self.parent = parent
        self.key = key
        self.label = ""  # what its editor calls it, if a reader knows that

    @property
    def keys(self) -> Keys:
        return (*self.parent.keys, self.key) if self.parent else ()

    def locate(self) -> Location:
        return self.document.locate(self.keys)

    @property
    def description(self) -> str:
        """Such as "`duration` of the 2nd frame of animation `walk`"."""
        if self.label or not self.parent:
            return self.label or "this file"
        owner: Node | None = self.parent
        own = f"`{self.key}`"
        if isinstance(self.key, int):
            own, owner = self._as_item(str(self.parent.key), self.key), self.parent.parent
        return f"{own} of {owner.description}" if owner and (owner.parent or owner.label) else own

    def _as_item(self, plural: str, place: int) -> str:
        noun = _ITEMS.get(plural, plural.removesuffix("s"))
        name = self.value.get("name") if isinstance(self.value, dict) else None
        if name and isinstance(name, str):
            return f"{noun} `{name[:40]}`"
        return f"the {ordinal(place + 1)} {noun}"

    def failure(self, problem: str, hint: str = "", code: Code | None = None) -> Failure:
        return Failure.of(code or self.document.code, self, f"{self.description} {problem}", hint)

    def of(self, kind: type[_Value]) -> _Value:
        if type(self.value) is not kind:
            raise self.failure("is missing" if self.value is None else f"must be {_KINDS[kind]}")
        return self.value

    def get(self, key: str, default: object = None) -> Node:
        value = self.of(dict).get(key)
        return Node(default if value is None else value, self.document, self, key)

    def items(self, fewest: int, most: int) -> list[Node]:
        if not fewest <= len(values := self.of(list)) <= most:
            raise self.failure(f"has {len(values):,} items, and must have {fewest} to {most:,}")
        return [Node(value, self.document, self, n) for n, value in enumerate(values)]

    def number(self, low: int, high: int) -> int:
        is_whole = isinstance(self.value, float) and self.value.is_integer()
        if not low <= (value := int(self.value) if is_whole else self.of(int)) <= high:
            raise self.failure(f"is {str(value)[:20]}, and must be from {low} to {high}")
        return value

    def identifier(self) -> str:
        if not (name := as_identifier(self.of(str))):
            raise self.failure("is empty")
        return name
