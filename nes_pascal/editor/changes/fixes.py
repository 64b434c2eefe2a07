"""Turns the advice that comes with an error into an edit, where it leaves nothing to choose."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from nes_pascal.diagnostics import Code, Diagnostic, Position
from nes_pascal.editor.reading.documents import Document, Edit
from nes_pascal.editor.reading.modules import Parsed
from nes_pascal.syntax.directives import has_directives
from nes_pascal.syntax.lexer import Token


class Fix(NamedTuple):
    title: str
    edits: list[Edit]


class _Case(NamedTuple):
    diagnostic: Diagnostic
    at: Position
    tokens: list[Token]  # of its file; none for the manifest
    is_all_in_view: bool  # it is no include, and no other ROM reads more of its text

    @property
    def text(self) -> str:
        return self.at.source.text[self.at.offset :][: self.at.length]

    @property
    def index_of_token(self) -> int:
        return next((n for n, e in enumerate(self.tokens) if e.offset == self.at.offset), 0)

    def span(self, start: int, end: int) -> Position:
        return Position(self.at.source, start, end - start)

    def has_a_directive(self, first: Token, last: Token) -> bool:
        return has_directives(self.at.source.text[first.offset : last.offset])

    def removal(self, first: Token, last: Token) -> Edit:
        """With its lines, if nothing else is on them."""
        text, start, end = self.at.source.text, first.offset, last.offset + last.length
        line_start, rest = (
            text.rfind("\n", 0, start) + 1,
            re.compile(r"[ \t]*(\n?)").match(text, end),
        )
        assert rest
        if rest[1] and not text[line_start:start].strip():
            return Edit(self.span(line_start, rest.end()), "")
        return Edit(self.span(start, end), "")


def _names_in_strings(toml: str) -> Iterator[re.Match[str]]:
    """A path has one for each of its parts."""
    for each in re.finditer(r""""[^"]*"|'[^']*'|#.*""", toml):
        if each[0][0] != "#":
            yield from re.compile(r"[^/\\]+").finditer(toml, each.start() + 1, each.end() - 1)


def _similar_name(case: _Case) -> Iterator[Fix]:
    code, where, _, hint = case.diagnostic
    if not (meant := re.match(r"did you mean `([^`]+)`\?", hint)):
        return
    at, name = case.at, meant[1].removeprefix("nes.") if case.tokens else meant[1]
    if not case.tokens and code != Code.UNKNOWN_KEY:  # the manifest's errors point at the key
        rest = where.text[where.column - 1 + at.length :]
        words = {e[0].lower(): e.span() for e in _names_in_strings(rest) if e[0] != name}
        if not (close := get_close_matches(name.lower(), words, n=1)):
            return
        at = case.span(*(at.offset + at.length + end for end in words[close[0]]))
    yield Fix(f"Change to `{meant[1]}`", [Edit(at, name)])


def _other_word(case: _Case) -> Iterator[Fix]:
    _, _, message, hint = case.diagnostic
    word = re.fullmatch(r"write `(\w+)`|compare with `(=)`|.*; type a plain `(.)`", hint)
    if word and case.tokens and (other := word[word.lastindex or 0]).lower() != case.text.lower():
        yield Fix(f"Change to `{other}`", [Edit(case.at, other)])
    elif message == "expected `:=`, found `=`":
        yield Fix("Change to `:=`", [Edit(case.at, ":=")])
    elif hint == "write `'text'`" and len(case.text) > 1:
        quoted = case.text[1:-1].replace("'", "''")
        yield Fix("Use single quotes", [Edit(case.at, f"'{quoted}'")])


def _semicolon(case: _Case) -> Iterator[Fix]:
    if case.diagnostic.message.startswith("expected `;` after"):
        yield Fix("Add `;`", [Edit(case.span(case.at.offset, case.at.offset), ";")])
    elif case.diagnostic.hint == "remove the `;` before `else`":
        before = case.tokens[case.index_of_token - 1]
        if before.kind == ";" and not case.has_a_directive(
            before, case.tokens[case.index_of_token]
        ):
            yield Fix("Remove the `;` before `else`", [case.removal(before, before)])


def _missing_unit(case: _Case) -> Iterator[Fix]:
    unit, keys = (
        re.fullmatch(r"add `uses (\w+);`", case.diagnostic.hint),
        [e.key for e in case.tokens],
    )
    if not (unit and keys[0] in ("program", "unit") and ";" in keys):
        return
    parts = [
        n
        for n, key in enumerate(keys[: case.index_of_token])
        if key in ("interface", "implementation")
    ]
    before = case.tokens[opening := parts[-1] if parts else keys.index(";")]
    text = f"\n\nuses {unit[1]};"
    if keys[opening + 1] == "uses":
        before, text = case.tokens[opening + 1], f" {unit[1]},"
    end = before.offset + before.length
    yield Fix(f"Add `{unit[1]}` to `uses`", [Edit(case.span(end, end), text)])


def _unused_name(case: _Case) -> Iterator[Fix]:
    if case.diagnostic.code not in (Code.UNUSED_UNIT, Code.UNUSED_VARIABLE):
        return
    tokens, index, title = case.tokens, case.index_of_token, f"Remove `{case.text}`"
    if not (0 < index < len(tokens) - 1 and case.is_all_in_view):
        return
    before, name, after = tokens[index - 1 : index + 2]
    if case.has_a_directive(before, after):
        return
    if after.kind == ",":
        gap = re.match(r"[ \t]*", name.source.text[after.offset + 1 :])
        edit = Edit(case.span(after.offset, after.offset + 1 + len(gap[0] if gap else "")), "")
        yield Fix(title, [Edit(name, ""), edit])
    elif before.kind == ",":
        is_close = not name.source.text[before.offset + 1 : name.offset].strip()
        start = before.offset + 1 if is_close else name.offset
        yield Fix(title, [Edit(before, ""), Edit(case.span(start, name.offset + name.length), "")])
    elif before.key == "uses":
        yield Fix(title, [case.removal(before, after)])
    else:
        yield from _whole_declaration(case, title)


def _whole_declaration(case: _Case, title: str) -> Iterator[Fix]:
    """Unless its type declares names too. A section that it leaves empty goes with it."""
    tokens, index = case.tokens, case.index_of_token
    kinds = [each.kind for each in tokens[index:]]
    if ";" not in kinds or {"record", "("} & set(kinds[: (count := kinds.index(";"))]):
        return
    if case.has_a_directive(tokens[index], tokens[min(index + count + 1, len(tokens) - 1)]):
        return
    opens_section = tokens[index - 1].key in ("var", "state")
    is_last = not {":", ","} & set(kinds[count + 2 : count + 3])
    edits = [case.removal(tokens[index], tokens[index + count])]
    if opens_section and is_last:
        word = tokens[index - 1]
        is_close = not word.source.text[word.offset + word.length : tokens[index].offset].strip()
        whole = [case.removal(word, tokens[index + count])]
        edits = whole if is_close else [case.removal(word, word), *edits]
    yield Fix(title, edits)


_FINDERS: tuple[Callable[[_Case], Iterator[Fix]], ...] = (
    _similar_name,
    _other_word,
    _semicolon,
    _missing_unit,
    _unused_name,
)


def fixes_for(diagnostic: Diagnostic, document: Document, module: Parsed | None) -> list[Fix]:
    """None for a line that has changed since it was checked."""
    at = document.position_of(diagnostic.location)
    if at.locate().text != diagnostic.location.text:
        return []
    tokens = [each for each in module.tokens if each.source is document] if module else []
    is_all_in_view = bool(module and module.document is document and module.is_read_in_full)
    case = _Case(diagnostic, at, tokens, is_all_in_view)
    return [fix for find in _FINDERS for fix in find(case)]
