"""The tables of named assets that a ROM can have, and what each entry may say."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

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
    "sprites": f"{_COLORS} frame slice animations duration {_FIGURES}".split(),
    "data": ["layer", "fractions"],
    "music": ["song", "loop", "samples"],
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
_ALWAYS_FILES = ("file", "chr", "attributes", "collision_map")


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


def _number(low: int, high: int) -> Callable[[object], bool]:
    return lambda value: type(value) is int and low <= value <= high


def _list(low: int, high: int, *counts: int) -> Callable[[object], bool]:
    def is_valid(value: object) -> bool:
        if not isinstance(value, list | tuple) or not all(map(_number(low, high), value)):
            return False
        return len(value) in counts if counts else 0 < len(value) <= 255

    return is_valid


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value)


def _is_band(value: object) -> bool:
    if not (isinstance(value, dict) and value.keys() == {"to", "speed"}):
        return False
    speed = value["speed"]
    return _number(1, 0xFFFF)(value["to"]) and type(speed) in (int, float) and 0 <= speed < 1


def _or_name(is_valid: Callable[[object], bool]) -> Callable[[object], bool]:
    return lambda value: _is_text(value) or is_valid(value)


def _each(is_valid: Callable[[object], bool], fewest: int = 0) -> Callable[[object], bool]:
    return lambda v: isinstance(v, list | tuple) and len(v) >= fewest and all(map(is_valid, v))


def _is_list_of_text(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)


def _names_cells(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_number(0, 0xFFFF), value.values()))
    return _is_list_of_text(value)


def _cell_names(given: Iterable[str]) -> Iterable[str]:
    """In a list, an empty name skips a cell."""
    return given if isinstance(given, dict) else filter(None, given)


_RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "palette": (
        _list(0, 0x3F, 4, 8, 12, 16),
        "a .pal file, or colours in fours: [0x0F, 0x16, 0x27, 0x30]",
    ),
    "colors": (COLOR_TABLES.__contains__, f"a .pal file, or one of {', '.join(COLOR_TABLES)}"),
    "table": (_number(0, 3), "0 or 1"),
    "palette_set": (_number(0, 3), "a number from 0 to 3"),
    "palette_number": (_number(0, 3), "a number from 0 to 3"),
    "at": (_list(0, 0xFFFF, 2), "[column, row], counted from 0 at the map's top left corner"),
    "animated": (lambda value: isinstance(value, bool), "true or false"),
    "fractions": (lambda value: isinstance(value, bool), "true or false"),
    "frame": (_list(1, 256, 2), "[width, height]"),
    "anchor": (_or_name(_list(-128, 383, 2)), "[x, y], or a slice's name in quotes"),
    "box": (_or_name(_list(0, 255, 4)), "[x, y, width, height], or a slice's name in quotes"),
    "slice": (_is_text, "a slice's name in quotes"),
    "duration": (_number(1, 255), "a number of frames, from 1 to 255"),
    "transparent": (
        lambda v: _is_text(v) and bool(re.fullmatch("#[0-9A-Fa-f]{6}|none", v)),
        'a colour such as "#ff00ff", or "none"',
    ),
    "layer": (_is_text, "a layer's name in quotes"),
    "level": (_is_text, "a level's name in quotes"),
    "layers": (_each(_is_text, 1), 'a list of layers\' names, such as ["Sky", "Ground"]'),
    "markers": (_each(_is_text), 'a list of layers\' names, such as ["Enemies"]'),
    "solid": (_each(_or_name(_number(1, 255))), 'a list of classes, such as ["dirt", "stone"]'),
    "parallax": (
        lambda v: _each(_is_band)(v) and 0 < len(v) <= MOST_BANDS,
        f"a list of up to {MOST_BANDS} bands, such as [{{ to = 96, speed = 0.5 }}], slower than 1",
    ),
    "scale": (_number(1, 8), "a number from 1 to 8"),
    "collision_layer": (_is_text, "a layer's name in quotes"),
    "backdrop": (
        lambda v: _number(0, 0x3F)(v) or (_is_text(v) and bool(re.fullmatch("#[0-9A-Fa-f]{6}", v))),
        'an NES colour such as 0x0F, or a colour of the picture such as "#000000"',
    ),
    "cells": (_names_cells, 'a list such as ["floor", "brick"], or a table such as { brick = 7 }'),
    "screens": (_is_list_of_text, 'a list of names, such as ["arena"]'),
    "animations": (
        lambda v: isinstance(v, dict) and 0 < len(v) <= 255,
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
        own = given if isinstance(given, dict) else {"frames": given}
        frames, ticks = own.get("frames"), own.get("duration", 1)
        if not (
            own.keys() <= {"frames", "duration", "loop"}
            and _list(0, 0xFFFF)(frames)
            and (_number(1, 255)(ticks) or _list(1, 255, len(own["frames"]))(ticks))
            and isinstance(own.get("loop", True), bool)
        ):
            hint = "write [0, 1], or { frames = [0, 1], duration = [20, 4], loop = false }"
            raise BadOption((*path, name), "is not an animation", hint)


def _is_file(key: str, value: object) -> bool:
    if key in ("palette", "colors"):
        return not isinstance(value, list | tuple | int | dict) and value not in COLOR_TABLES
    return key in _ALWAYS_FILES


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
        elif kind not in AUDIO and not _RULES[key][0](value):
            raise BadOption((name, key), f"must be {_RULES[key][1]}", "")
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
