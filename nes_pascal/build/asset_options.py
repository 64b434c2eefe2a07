"""The tables of named assets that a ROM can have, and what each entry may say."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from nes_pascal.assets.models.option_shapes import (
    ANY_TEXT,
    BELOW_ONE,
    FLAG,
    TEXT,
    Shape,
    by_name,
    either,
    listing,
    matching,
    number,
    one_of,
    table_of,
)
from nes_pascal.assets.models.sound.channels import CHANNELS
from nes_pascal.diagnostics import did_you_mean

COLOR_TABLES = ("mesen", "fceux", "classic", "screentool")
MOST_BANDS = 6
_COLORS = "palette colors chr table palette_set"
_FIGURES = "anchor box transparent palette_number"
_LEVELS = "level layers markers scale solid collision_layer"
KEYS = {
    "screens": f"{_COLORS} attributes collision_map collision_layer at animated backdrop".split(),
    "worlds": f"palette colors backdrop animated parallax {_LEVELS}".split(),
    "sheets": ["cells", "screens", "palette", "colors"],
    "texts": ["original", "glyphs", "letters"],
    "sprites": f"{_COLORS} frame slice animations duration {_FIGURES}".split(),
    "data": ["layer", "fractions"],
    "music": ["song", "loop", "samples", "notes", "length", *CHANNELS],
    "sounds": [
        "song",
        "loop",
        "samples",
        "rate",
        "priority",
        "notes",
        "channel",
        "length",
        "volume",
        "duty",
    ],
}
AUDIO = ("music", "sounds")
ALWAYS_FILES = ("file", "chr", "attributes", "collision_map", "original", "glyphs")
PERHAPS_FILES = ("palette", "colors")


class Asset(NamedTuple):
    name: str
    files: tuple[tuple[str, Any], ...]  # by option, `file` first; paths, or SCons's nodes
    options: str  # the rest, as JSON

    def with_files(self, change: Callable[[Any], Any]) -> "Asset":
        return self._replace(files=tuple((key, change(file)) for key, file in self.files))

    def as_table(self) -> dict[str, Any]:
        return {**dict(self.files), **json.loads(self.options)}


class BadOption(Exception):
    """Its arguments are the keys that lead to it, what is wrong, and a hint."""


def _list(low: int, high: int, *counts: int) -> Shape:
    lists = [listing(number(low, high), count, count) for count in counts]
    return either(*lists) if lists else listing(number(low, high), 1, 255)


_BAND = table_of(("to", "speed"), to=number(1, 0xFFFF), speed=BELOW_ONE)
_ANIMATION = either(
    _list(0, 0xFFFF),
    table_of(
        ("frames",),
        frames=_list(0, 0xFFFF),
        duration=either(number(1, 255), _list(1, 255)),
        loop=FLAG,
    ).where(
        lambda own: type(ticks := own.get("duration", 1)) is int or len(ticks) == len(own["frames"])
    ),
)


def _cell_names(given: Iterable[str]) -> Iterable[str]:
    """In a list, an empty name skips a cell."""
    return given if isinstance(given, dict) else filter(None, given)


RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "palette": (
        _list(0, 0x3F, 4, 8, 12, 16),
        "a .pal file, or colours in fours: [0x0F, 0x16, 0x27, 0x30]",
    ),
    "colors": (one_of(COLOR_TABLES), f"a .pal file, or one of {', '.join(COLOR_TABLES)}"),
    "table": (number(0, 3), "0 or 1"),
    "palette_set": (number(0, 3), "a number from 0 to 3"),
    "palette_number": (number(0, 3), "a number from 0 to 3"),
    "at": (_list(0, 0xFFFF, 2), "[column, row], counted from 0 at the map's top left corner"),
    "animated": (FLAG, "true or false"),
    "fractions": (FLAG, "true or false"),
    "frame": (_list(1, 256, 2), "[width, height]"),
    "anchor": (either(TEXT, _list(-128, 383, 2)), "[x, y], or a slice's name in quotes"),
    "box": (either(TEXT, _list(0, 255, 4)), "[x, y, width, height], or a slice's name in quotes"),
    "slice": (TEXT, "a slice's name in quotes"),
    "duration": (number(1, 255), "a number of frames, from 1 to 255"),
    "transparent": (
        matching("#[0-9A-Fa-f]{6}|none"),
        'a colour such as "#ff00ff", or "none"',
    ),
    "layer": (TEXT, "a layer's name in quotes"),
    "letters": (TEXT, "the letters that `glyphs` shows, in quotes"),
    "level": (TEXT, "a level's name in quotes"),
    "layers": (listing(TEXT, 1), 'a list of layers\' names, such as ["Sky", "Ground"]'),
    "markers": (listing(TEXT), 'a list of layers\' names, such as ["Enemies"]'),
    "solid": (
        listing(either(TEXT, number(1, 255))),
        'a list of classes, such as ["dirt", "stone"]',
    ),
    "parallax": (
        listing(_BAND, 1, MOST_BANDS),
        f"a list of up to {MOST_BANDS} bands, such as [{{ to = 96, speed = 0.5 }}], slower than 1",
    ),
    "scale": (number(1, 8), "a number from 1 to 8"),
    "collision_layer": (TEXT, "a layer's name in quotes"),
    "backdrop": (
        either(number(0, 0x3F), matching("#[0-9A-Fa-f]{6}")),
        'an NES colour such as 0x0F, or a colour of the picture such as "#000000"',
    ),
    "cells": (
        either(listing(ANY_TEXT), by_name(number(0, 0xFFFF))),
        'a list such as ["floor", "brick"], or a table such as { brick = 7 }',
    ),
    "screens": (listing(ANY_TEXT), 'a list of names, such as ["arena"]'),
    "animations": (
        Shape(lambda v: isinstance(v, dict) and 0 < len(v) <= 255, by_name(_ANIMATION).schema),
        "a table such as { walk = [0, 1] }",
    ),
}


def _check_names(table: Iterable[Any], path: tuple[str, ...]) -> None:
    seen = set()
    for name in table:
        if not (isinstance(name, str) and re.fullmatch(r"[^\W\d]\w*", name)):
            raise BadOption(
                (*path, str(name)), "is not a Pascal name", "use letters, digits and `_`"
            )
        if name.lower() in seen:
            raise BadOption((*path, name), "is listed twice", "letter case makes no difference")
        seen.add(name.lower())


def _check_animations(table: dict[str, Any], path: tuple[str, ...]) -> None:
    _check_names(table, path)
    for name, given in table.items():
        if not _ANIMATION(given):
            hint = "write [0, 1], or { frames = [0, 1], duration = [20, 4], loop = false }"
            raise BadOption((*path, name), "is not an animation", hint)


def _is_file(key: str, value: object) -> bool:
    if key in PERHAPS_FILES:
        return not isinstance(value, list | tuple | int | dict) and value not in COLOR_TABLES
    return key in ALWAYS_FILES


def _asset(kind: str, name: str, given: object, path_of: Callable[[object], Any]) -> Asset:
    table: dict[str, Any] = given if isinstance(given, dict) else {"file": given}
    files, options = {}, {}
    for key, value in table.items():
        if key not in ("file", *KEYS[kind]):
            hint = did_you_mean(
                str(key), ["file", *KEYS[kind]], f"the keys are file, {', '.join(KEYS[kind])}"
            )
            raise BadOption((name, str(key)), "is not a known key", hint)
        if _is_file(key, value):
            if (path := path_of(value)) is None:
                raise BadOption((name, key), "must be a path in quotes", "")
            files[key] = path
        elif kind not in AUDIO and not RULES[key][0](value):
            raise BadOption((name, key), f"must be {RULES[key][1]}", "")
        else:
            options[key] = value
    if kind in AUDIO:
        from nes_pascal.assets.sound_options import first_problem

        if problem := first_problem(kind, options, has_file=bool(files)):
            raise BadOption((name, *problem.keys), problem.text, problem.hint)
    elif "file" not in files:
        raise BadOption((name,), "has no `file`", "")
    _check_names(_cell_names(options.get("cells", ())), (name, "cells"))
    _check_animations(options.get("animations", {}), (name, "animations"))
    return Asset(
        name, tuple(sorted(files.items(), key=lambda pair: pair[0] != "file")), json.dumps(options)
    )


def checked_assets(kind: str, table: object, path_of: Callable[[object], Any]) -> tuple[Asset, ...]:
    """`path_of` gives None for what cannot name a file."""
    if not isinstance(table, dict):
        raise BadOption((), "must be a table", 'it has lines such as `title = "art/title.png"`')
    _check_names(table, ())
    return tuple(_asset(kind, name, given, path_of) for name, given in table.items())
