"""What people get wrong in TOML, and what to tell them."""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse

from nes_pascal.diagnostics import ENCODING_HINT, Code, Diagnostic, Location, Position, Source

BACKSLASH_HINT = "write paths with `/`, or in single quotes"
_ESCAPES = {"\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r", "\x1b": "e"}
_BY_CHARACTER = {
    "“”‘’„«»": 'use plain quotes, as in "text"',  # noqa: RUF001
    "\xa0": "this is a no-break space, as web pages have; type an ordinary one",
    "`": "leave out the lines of backquotes that were around the example",
}


def syntax_hint(problem: str, at: Position) -> str:
    text, place = at.source.text, at.locate()
    before, rest = place.text[: place.column - 1], place.text[place.column - 1 :]
    if "\0" in text:
        return ENCODING_HINT
    if problem.endswith("twice"):
        return "keep a table's keys together: all under its heading, or all as `sounds.jump = ...`"
    if "overwrite" in problem:
        return "this key is already set above"
    for characters, hint in _BY_CHARACTER.items():
        if rest and rest[0] in characters:
            return hint
    if problem == "Invalid value" and (word := re.match(r"[\w./\\-]+", rest)):
        if word[0].lower() in ("true", "false"):
            return f"write `{word[0].lower()}`"
        return 'text needs quotes, as in "{}"'.format(word[0].replace("\\", "/"))
    return BACKSLASH_HINT if "\\" in before else ""


def garbled_paths(source: Source, paths: Iterable[str]) -> Iterator[Diagnostic]:
    r"""`"art\firefly.png"` is valid TOML, but its `\f` is a form feed."""
    for path in filterfalse(str.isprintable, paths):
        if found := re.search(rf"([{''.join(_ESCAPES)}])([\w.]*)", path):
            escape = f"\\{_ESCAPES[found[1]]}"
            offset = source.text.find(escape + found[2])
            at = Position(source, offset, 2).locate() if offset >= 0 else Location(source.path)
            message = f"in double quotes `{escape}` is a special character, and not part of a path"
            yield Diagnostic(Code.BAD_SETTING, at, message, BACKSLASH_HINT)
