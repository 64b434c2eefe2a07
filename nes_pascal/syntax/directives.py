"""Obeys `{$I}`, `{$define}`, `{$ifdef}` and `{$if}`, giving the stretches of text that count.

The compiler and the build's scanner both read source through this, so they agree on its inputs.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nes_pascal.diagnostics import Code, Failure, Position, Reporter, Source
from nes_pascal.syntax import switches
from nes_pascal.syntax.conditions import Unreadable, Value, evaluate, truth
from nes_pascal.syntax.early_constants import EarlyConstants

MAX_INCLUDE_DEPTH = 16
MAX_INCLUDES = 1000
MAX_INCLUDED_CHARACTERS = 8 << 20
COMMENT_OR_STRING = r"\{[^}]*\}?|\(\*.*?(?:\*\)|\Z)|//[^\n]*|'[^'\n]*'?"
_SKIPPED = re.compile(COMMENT_OR_STRING, re.DOTALL)
_DIRECTIVE = re.compile(r"(?:\{|\(\*)\$([A-Za-z]+)\b(.*)(?:\}|\*\))", re.DOTALL)
_OPENERS = ("ifdef", "ifndef", "if", "ifopt")


class Request(NamedTuple):
    """A file that some source asks for: a unit, or else an include."""

    name: str
    includer: str = ""


Library = Callable[[Request, Position], Source]  # raises `Failure` if it has no such file


class Stretch(NamedTuple):
    source: Source
    start: int
    end: int

    def code(self) -> str:
        """Without comments, and with only a quote for each string."""
        text = self.source.text[self.start : self.end]
        return _SKIPPED.sub(lambda match: "'" if match[0][0] == "'" else " ", text)


class Condition(NamedTuple):
    at: Position
    is_active: bool
    is_settled: bool  # no later branch can count
    has_else: bool = False


class Reading(NamedTuple):
    """Of a constant, by an `{$if}`."""

    name: str
    value: Value
    at: Position
    includes: tuple[Position, ...]  # the directives that lead to its file

    def lies_between(self, first: Position, last: Position) -> bool:
        own = (each for each in (*self.includes, self.at) if each.source is first.source)
        is_whole = last.source is first.source
        return is_whole and any(first.offset < each.offset < last.offset for each in own)


@dataclass
class Findings:
    """What the checker must know of the directives of a program or a unit."""

    wide_mode: str = ""  # the directive that would give Free Pascal's `integer` 32 bits
    readings: dict[str, list[Reading]] = field(default_factory=dict)  # by key


class Preprocessor:
    """One for each program or unit: what it defines is not seen by others."""

    def __init__(self, defines: Iterable[str], library: Library, reporter: Reporter) -> None:
        self.defines = {name.lower() for name in defines}
        self.library = library
        self.reporter = reporter
        self.includes = self.included_characters = 0
        self.including: list[Position] = []
        self.has_macros = self.has_left_text_out = False
        self.findings = Findings()
        self.constants = EarlyConstants()
        self.unsearched: list[Stretch] = []  # for constants, which few programs ask for

    def stretches(self, source: Source) -> Iterator[Stretch]:
        """Lazy, so that nothing after the final `end.` is obeyed."""
        start = 0
        conditions: list[Condition] = []
        for match in _SKIPPED.finditer(source.text) if has_directives(source.text) else ():
            if not (directive := _DIRECTIVE.fullmatch(match[0])):
                continue
            if active := _is_active(conditions):
                yield self.kept(Stretch(source, start, match.start()))
            else:
                self.has_left_text_out = True
            start, at = match.end(), Position(source, match.start(), len(match[0]))
            word, argument = directive[1].lower(), directive[2].strip()
            if self.conditional(word, argument, at, conditions) or not active:
                continue
            if _includes(word, argument):
                included = self.include(argument, at)
                self.including.append(at)
                yield from self.stretches(included)
                self.including.pop()
            else:
                self.setting(word, argument, at)
        if _is_active(conditions):
            yield self.kept(Stretch(source, start, len(source.text)))
        if conditions:
            raise Failure.of(Code.BAD_DIRECTIVE, conditions[-1].at, "this has no `{$endif}`")

    def kept(self, stretch: Stretch) -> Stretch:
        self.unsearched.append(stretch)
        return stretch

    def conditional(self, word: str, argument: str, at: Position, open_: list[Condition]) -> bool:
        if word in _OPENERS:
            open_.append(Condition(at, is_active=False, is_settled=not _is_active(open_)))
        elif word not in ("elseif", "else", "endif", "ifend"):
            return False
        elif not open_:
            message = "no `{$if}` or `{$ifdef}` in this file goes with this"
            raise Failure.of(Code.BAD_DIRECTIVE, at, message)
        elif word in ("endif", "ifend"):
            open_.pop()
            return True
        elif open_[-1].has_else:
            hint = "the `{$else}` is the last branch before `{$endif}`"
            raise Failure.of(Code.BAD_DIRECTIVE, at, "this comes after an `{$else}`", hint)
        opener, _, is_settled, _ = open_[-1]
        counts = not is_settled and self.holds(word, argument, at)
        open_[-1] = Condition(opener, counts, is_settled or counts, has_else=word == "else")
        return True

    def holds(self, word: str, argument: str, at: Position) -> bool:
        if word == "else":
            return True
        if word in ("ifdef", "ifndef"):
            return (_symbol(argument, at) in self.defines) == (word == "ifdef")
        if word == "ifopt":
            hint = "no directive sets an option here; test one of `defines` with `{$ifdef}`"
            raise Failure.of(Code.BAD_DIRECTIVE, at, "there is no `{$ifopt}`", hint)
        try:
            return truth(evaluate(argument, self.defines, lambda name: self.constant(name, at)))
        except Unreadable as problem:
            raise Failure.of(Code.BAD_CONDITION, at, problem.message, problem.hint) from None

    def constant(self, name: str, at: Position) -> Value:
        for stretch in self.unsearched:
            self.constants.read(stretch.code())
        self.unsearched.clear()
        value = self.constants.value_of(name)
        reading = Reading(name, value, at, tuple(self.including))
        self.findings.readings.setdefault(name.lower(), []).append(reading)
        return value

    def include(self, argument: str, at: Position) -> Source:
        if not (name := argument.strip("'\"")):
            raise Failure.of(Code.BAD_DIRECTIVE, at, "this names no file")
        if len(self.including) == MAX_INCLUDE_DEPTH:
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
            if self.has_macros and ":=" in argument:
                hint = "declare a constant, which `{$if}` can read too"
                raise Failure.of(Code.BAD_DIRECTIVE, at, "a define cannot have a value", hint)
            self.defines.add(_symbol(argument, at))
        elif word == "undef":
            self.defines.discard(_symbol(argument, at))
        elif hint := switches.advice_on(word, argument):
            self.reporter.report(Code.IGNORED_DIRECTIVE, at, "this directive is ignored", hint)
        elif word == "macro":
            self.has_macros = switches.is_on(argument)
        elif (is_wide := switches.widens_integer(word, argument)) is not None:
            self.findings.wide_mode = f"{{${word} {argument[:40]}}}" if is_wide else ""


def has_directives(text: str) -> bool:
    return "{$" in text or "(*$" in text


def _includes(word: str, argument: str) -> bool:
    return word in ("i", "include") and argument[:1] not in ("+", "-")


def includes_named_in(text: str) -> Iterator[str]:
    """Whether or not they count."""
    for match in _SKIPPED.finditer(text) if has_directives(text) else ():
        directive = _DIRECTIVE.fullmatch(match[0])
        if directive and _includes(directive[1].lower(), argument := directive[2].strip()):
            yield argument.strip("'\"")


def _is_active(conditions: list[Condition]) -> bool:
    return not conditions or conditions[-1].is_active


def _symbol(argument: str, at: Position) -> str:
    if not (name := re.match(r"\w+", argument)):
        raise Failure.of(Code.BAD_DIRECTIVE, at, "this needs a name, as in `{$ifdef DEMO}`")
    return name[0].lower()
