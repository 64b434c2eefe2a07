"""Obeys `{$I}`, `{$define}` and `{$ifdef}`, giving the stretches of text that count.

The compiler and the build's scanner both read source through this, so they agree on its inputs.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from nes_pascal.diagnostics import Code, Failure, Position, Reporter, Source

MAX_INCLUDE_DEPTH = 16
MAX_INCLUDES = 1000
MAX_INCLUDED_CHARACTERS = 8 << 20
COMMENT_OR_STRING = r"\{[^}]*\}?|\(\*.*?(?:\*\)|\Z)|//[^\n]*|'[^'\n]*'?"
_SKIPPED = re.compile(COMMENT_OR_STRING, re.DOTALL)
_DIRECTIVE = re.compile(r"(?:\{|\(\*)\$([A-Za-z]+)\b(.*)(?:\}|\*\))", re.DOTALL)
_UNSUPPORTED = ("if", "elseif", "ifopt", "macro")


class Request(NamedTuple):
    """A file that some source asks for: a unit, or else an include."""

    name: str
    includer: str = ""


Library = Callable[[Request, Position], Source]  # raises `Failure` if it has no such file


class Stretch(NamedTuple):
    source: Source
    start: int
    end: int


class Condition(NamedTuple):
    at: Position
    holds: bool
    outer_is_active: bool
    has_else: bool = False


class Preprocessor:
    """One for each program or unit: what it defines is not seen by others."""

    def __init__(self, defines: Iterable[str], library: Library, reporter: Reporter) -> None:
        self.defines = {name.lower() for name in defines}
        self.library = library
        self.reporter = reporter
        self.includes = self.included_characters = 0

    def stretches(self, source: Source, depth: int = 0) -> Iterator[Stretch]:
        """Lazy, so that nothing after the final `end.` is obeyed."""
        start = 0
        conditions: list[Condition] = []
        for match in _SKIPPED.finditer(source.text) if has_directives(source.text) else ():
            if not (directive := _DIRECTIVE.fullmatch(match[0])):
                continue
            if active := _is_active(conditions):
                yield Stretch(source, start, match.start())
            start, at = match.end(), Position(source, match.start(), len(match[0]))
            word, argument = directive[1].lower(), directive[2].strip()
            if self.conditional(word, argument, at, conditions) or not active:
                continue
            if word in ("i", "include") and argument[:1] not in ("+", "-"):
                yield from self.stretches(self.include(argument, at, depth), depth + 1)
            else:
                self.setting(word, argument, at)
        if _is_active(conditions):
            yield Stretch(source, start, len(source.text))
        if conditions:
            raise Failure.of(Code.BAD_DIRECTIVE, conditions[-1].at, "this has no `{$endif}`")

    def conditional(self, word: str, argument: str, at: Position, open_: list[Condition]) -> bool:
        if word in ("ifdef", "ifndef"):
            holds = (_symbol(argument, at) in self.defines) == (word == "ifdef")
            open_.append(Condition(at, holds, _is_active(open_)))
        elif word in _UNSUPPORTED:
            message = f"there is no `{{${word}}}`"
            raise Failure.of(Code.BAD_DIRECTIVE, at, message, "use `{$ifdef}` or `{$ifndef}`")
        elif word not in ("else", "endif"):
            return False
        elif not open_ or (word == "else" and open_[-1].has_else):
            raise Failure.of(Code.BAD_DIRECTIVE, at, "no `{$ifdef}` in this file goes with this")
        elif word == "else":
            open_[-1] = open_[-1]._replace(holds=not open_[-1].holds, has_else=True)
        else:
            open_.pop()
        return True

    def include(self, argument: str, at: Position, depth: int) -> Source:
        if not (name := argument.strip("'\"")):
            raise Failure.of(Code.BAD_DIRECTIVE, at, "this names no file")
        if depth == MAX_INCLUDE_DEPTH:
            message = f"includes are nested more than {MAX_INCLUDE_DEPTH} deep"
            raise Failure.of(Code.NESTED_TOO_DEEPLY, at, message, "does a file include itself?")
        source = self.library(Request(name, at.source.path), at)
        self.includes += 1
        self.included_characters += len(source.text)
        if self.includes > MAX_INCLUDES or self.included_characters > MAX_INCLUDED_CHARACTERS:
            limit = f"{MAX_INCLUDES} includes, of {MAX_INCLUDED_CHARACTERS >> 20} MiB in all"
            raise Failure.of(Code.FILE_TOO_LARGE, at, f"a program or unit has at most {limit}")
        return source

    def setting(self, word: str, argument: str, at: Position) -> None:
        if word == "define":
            self.defines.add(_symbol(argument, at))
        elif word == "undef":
            self.defines.discard(_symbol(argument, at))
        elif word != "mode" and not re.fullmatch("[a-f]{2}", word):  # as in `{$FF is none}`
            hint = "the directives are I, define, undef, ifdef, ifndef, else and endif"
            self.reporter.report(Code.IGNORED_DIRECTIVE, at, "this directive is ignored", hint)


def has_directives(text: str) -> bool:
    return "{$" in text or "(*$" in text


def _is_active(conditions: list[Condition]) -> bool:
    return not conditions or (conditions[-1].holds and conditions[-1].outer_is_active)


def _symbol(argument: str, at: Position) -> str:
    if not (name := re.match(r"\w+", argument)):
        raise Failure.of(Code.BAD_DIRECTIVE, at, "this needs a name, as in `{$ifdef DEMO}`")
    return name[0].lower()
