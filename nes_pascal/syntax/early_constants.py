"""Finds the constants that an `{$if}` may read, in the text that has gone before it.

The build's scanner cannot wait for the checker, so this goes by the look of a declaration alone,
for the scanner and the compiler alike. The checker then confirms each value that was used.
"""

import re
from contextlib import suppress

from nes_pascal.syntax.conditions import Unreadable, Value, evaluate

HINT = (
    "a condition reads untyped integer and boolean constants, declared above it in the same "
    "program or unit and outside routines"
)
_DECLARATION = re.compile(r"(?:^|\bconst\s)\s*+(\w++)\s*+=", re.IGNORECASE)


class EarlyConstants:
    def __init__(self) -> None:
        self.values: dict[str, Value | None] = {}  # None for one that cannot be worked out here
        self.repeated: set[str] = set()
        self.unfinished: list[str] = []

    def read(self, code: str) -> None:
        """Takes the next text that counts, without its comments."""
        *ends, rest = code.split(";")
        for end in ends:
            self.declaration(" ".join([*self.unfinished, end]))
            self.unfinished = []
        self.unfinished.append(rest)

    def declaration(self, text: str) -> None:
        if not (start := _DECLARATION.search(text)):
            return
        value, key = None, start[1].lower()
        with suppress(Unreadable):
            value = evaluate(text[start.end() :], (), self.value_of)
        if key in self.values:
            self.repeated.add(key)
        self.values[key] = value

    def value_of(self, name: str) -> Value:
        if name.lower() in self.repeated:
            message = f"`{name}` is declared more than once above, so a condition cannot read it"
            raise Unreadable(message, "rename one")
        if (value := self.values.get(name.lower())) is None:
            hint = f"{HINT}; to test a define, write `defined({name[:40]})`"
            raise Unreadable(f"`{name[:40]}` is not a constant that a condition can read", hint)
        return value
