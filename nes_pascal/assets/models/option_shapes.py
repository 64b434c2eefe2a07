"""The shapes that an option's value may have. Each tests a value, and says so in JSON Schema."""

import re
from collections.abc import Callable, Sequence
from typing import Any

Schema = dict[str, Any]


class Shape:
    def __init__(self, holds: Callable[[Any], bool], schema: Schema) -> None:
        self.holds, self.schema = holds, schema

    def __call__(self, value: object, /) -> bool:
        return self.holds(value)

    def where(self, holds_too: Callable[[Any], bool]) -> "Shape":
        """With a rule that the schema leaves out."""
        return Shape(lambda value: self(value) and holds_too(value), self.schema)


FLAG = Shape(lambda value: isinstance(value, bool), {"type": "boolean"})
ANY_TEXT = Shape(lambda value: isinstance(value, str), {"type": "string"})
TEXT = Shape(lambda value: ANY_TEXT(value) and bool(value), {"type": "string", "minLength": 1})
BELOW_ONE = Shape(
    lambda value: type(value) in (int, float) and 0 <= value < 1,
    {"type": "number", "minimum": 0, "exclusiveMaximum": 1},
)


def number(low: int, high: int) -> Shape:
    schema = {"type": "integer", "minimum": low, "maximum": high}
    return Shape(lambda value: type(value) is int and low <= value <= high, schema)


def matching(pattern: str) -> Shape:
    schema = {"type": "string", "pattern": f"^(?:{pattern})$"}
    return Shape(lambda value: ANY_TEXT(value) and bool(re.fullmatch(pattern, value)), schema)


def one_of(words: Sequence[str]) -> Shape:
    return Shape(lambda value: value in words, {"enum": list(words)})


def in_any_case(words: Sequence[str]) -> Shape:
    spelt = ("".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in word) for word in words)
    return either(one_of(words), matching("|".join(spelt)))


def either(*shapes: Shape) -> Shape:
    schema = {"anyOf": [each.schema for each in shapes]}
    return Shape(lambda value: any(each(value) for each in shapes), schema)


def listing(item: Shape, fewest: int = 0, most: int | None = None) -> Shape:
    def holds(value: object) -> bool:
        if not isinstance(value, list | tuple):
            return False
        return fewest <= len(value) <= (most or len(value)) and all(map(item, value))

    limits = {key: n for key, n in (("minItems", fewest), ("maxItems", most)) if n}
    return Shape(holds, {"type": "array", "items": item.schema, **limits})


def by_name(item: Shape) -> Shape:
    schema = {"type": "object", "additionalProperties": item.schema}
    return Shape(lambda value: isinstance(value, dict) and all(map(item, value.values())), schema)


def table_of(required: Sequence[str], **keys: Shape) -> Shape:
    def holds(value: object) -> bool:
        if not (isinstance(value, dict) and set(required) <= value.keys() <= keys.keys()):
            return False
        return all(keys[key](each) for key, each in value.items())

    schema = {"type": "object", "required": list(required), "additionalProperties": False}
    return Shape(holds, schema | {"properties": {key: each.schema for key, each in keys.items()}})
