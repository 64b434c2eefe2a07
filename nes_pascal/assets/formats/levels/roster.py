"""Collects a level's kinds and objects, under names that Pascal can say."""

from collections.abc import Mapping
from typing import NamedTuple

from nes_pascal.assets.formats.levels.coats import Canvas
from nes_pascal.assets.models.worlds import WorldObject
from nes_pascal.assets.reading.names import as_identifier, unreserved
from nes_pascal.assets.reading.nodes import Node
from nes_pascal.diagnostics import Code

MAX_KINDS = 255
MAX_OBJECTS = 1 << 14
MAX_PROPERTIES = 255
MAX_VALUE = (1 << 31) - 1


class Choice(NamedTuple):
    """A value of an enum."""

    name: str


Value = int | float | Choice  # a float makes its property a fraction, even if it is whole
Box = tuple[float, float, float, float]  # x, y, width and height, in the editor's pixels


def pascal_name(text: str) -> str:
    return unreserved(as_identifier(text.lower()))


class _Entry(NamedTuple):
    kind: str
    box: tuple[int, int, int, int]
    values: dict[str, Value]
    at: Node


class Roster:
    def __init__(self, canvas: Canvas, scale: int) -> None:
        self.canvas, self.scale = canvas, scale
        self.kinds: dict[str, int] = {}
        self.properties: dict[str, bool] = {}  # whether each is a fraction
        self._entries: list[_Entry] = []

    def kind(self, text: str, at: Node, number: int = 0) -> str:
        """Declares it. The first to want a number gets it."""
        if (name := pascal_name(text)) and not self.kinds.get(name):
            is_free = 0 < number <= MAX_KINDS and number not in self.kinds.values()
            self.kinds[name] = number if is_free else 0
            if len(self.kinds) > MAX_KINDS:
                problem = f"has the class `{text[:40]}`, and a world can have only {MAX_KINDS}"
                raise at.failure(problem, "let things share a class", Code.WORLD_TOO_LARGE)
        return name

    def solid_kinds(self) -> set[str] | None:
        """Those that the option `solid` lists, by name or by LDtk's number."""
        request = self.canvas.request
        if (listed := request.options.get("solid")) is None:
            return None
        numbered = {number: name for name, number in self.kinds.items() if number}
        names = {each: numbered.get(each) or pascal_name(str(each)) for each in listed}
        for each, name in names.items():
            if name not in self.kinds:
                hint = f"it has {', '.join(f'`{kind}`' for kind in self.kinds) or 'none'}"
                raise request.failure(f"`solid` lists `{each}`, and there is no such class", hint)
        return set(names.values())

    def declare(self, key: str, at: Node, is_fraction: bool = False) -> str:
        if name := pascal_name(key):
            self.properties[name] = self.properties.get(name, False) or is_fraction
        if len(self.properties) > MAX_PROPERTIES:
            problem = f"has the property `{key[:40]}`, and a world can have only {MAX_PROPERTIES}"
            raise at.failure(problem, "let objects share their properties", Code.WORLD_TOO_LARGE)
        return name

    def add(self, kind: str, box: Box, values: Mapping[str, Value], at: Node) -> None:
        if len(self._entries) == MAX_OBJECTS:
            problem = f"is past the {MAX_OBJECTS:,} objects that a world can have"
            raise at.failure(problem, "split it into several worlds", Code.WORLD_TOO_LARGE)
        named = {self.declare(key, at, isinstance(v, float)): v for key, v in values.items()}
        named.pop("", None)
        for key, value in named.items():
            named[key] = Choice(self.kind(value.name, at)) if isinstance(value, Choice) else value
        self._entries.append(_Entry(self.kind(kind, at), self._inside(box, at), named, at))

    def _inside(self, box: Box, at: Node) -> tuple[int, int, int, int]:
        """What lies beyond the world's sides is cut off."""
        x, y, width, height = (round(each / self.scale) for each in box)
        canvas = self.canvas
        if min(x + width, y + height, canvas.width - x, canvas.height - y) < 0:
            message = f"{at.description} lies outside the world, and is moved to its edge"
            canvas.request.warn(Code.OBJECT_OUTSIDE_THE_WORLD, message, "move it, or delete it", at)
        left, top = min(max(x, 0), canvas.width - 1), min(max(y, 0), canvas.height - 1)
        right, bottom = min(x + width, canvas.width), min(y + height, canvas.height)
        return left, top, max(right - left, 0), max(bottom - top, 0)

    def _number(self, key: str, value: float, at: Node) -> int:
        stored = value * 256 if self.properties[key] else value
        if not abs(stored) <= MAX_VALUE:
            raise at.failure(f"has `{key}` = {str(value)[:20]}, which does not fit 32 bits")
        return round(stored)

    def objects(self) -> tuple[WorldObject, ...]:
        return tuple(
            WorldObject(
                kind,
                *box,
                {k: self._number(k, v, at) for k, v in values.items() if not isinstance(v, Choice)},
                {k: v.name for k, v in values.items() if isinstance(v, Choice) and v.name},
            )
            for kind, box, values, at in self._entries
        )
