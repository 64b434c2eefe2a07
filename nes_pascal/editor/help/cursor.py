"""What stands before the cursor. It need not be a whole statement, so this goes by tokens."""

import re
from contextlib import suppress

from nes_pascal.diagnostics import Failure, Position
from nes_pascal.editor.reading.forgiving import ForgivingParser
from nes_pascal.editor.reading.modules import Parsed
from nes_pascal.syntax import tree
from nes_pascal.syntax.cursor import Abandon
from nes_pascal.syntax.directives import COMMENT_OR_STRING
from nes_pascal.syntax.lexer import END_OF_FILE, Token

_SKIPPED = re.compile(COMMENT_OR_STRING, re.DOTALL)
_OPENERS = {")": "(", "]": "["}


def tokens_before(module: Parsed, at: Position) -> list[Token]:
    """Those of its file that start before it."""
    own = (each for each in module.tokens if each.source is at.source)
    return [each for each in own if each.offset < at.offset and each.kind != END_OF_FILE]


def is_in_prose(before: list[Token], at: Position) -> bool:
    """In a comment or a string."""
    for each in _SKIPPED.finditer(at.source.text, before[-1].offset if before else 0, at.offset):
        closer = {"{": "}", "(": "*)", "'": "'"}.get(each[0][0])
        if each.end() == at.offset and not (closer and each[0][1:].endswith(closer)):
            return True
    return False


def designator_ending(tokens: list[Token]) -> tree.Expression | None:
    """Such as `Bats[I + 1].Body`."""
    start, depth = len(tokens), 0
    while start:
        start -= 1
        kind = tokens[start].kind
        depth += (kind in _OPENERS) - (kind in _OPENERS.values())
        is_first = kind == "name" and not (start and tokens[start - 1].kind == ".")
        if depth < 0 or kind == ";" or (not depth and kind not in ("name", ".", "(", "[")):
            return None
        if is_first and not depth:
            last = tokens[-1]
            end = Token(last.source, last.offset + last.length, END_OF_FILE, "")
            with suppress(Abandon, Failure):
                return ForgivingParser([*tokens[start:], end]).designator()
            return None
    return None


def open_call(tokens: list[Token]) -> tuple[list[Token], int] | None:
    """The tokens before its parenthesis, and how many arguments are complete."""
    depth = commas = 0
    for index in range(len(tokens) - 1, 0, -1):
        kind = tokens[index].kind
        if kind in (";", "begin", "end", ":=", "then", "do"):
            return None
        commas += kind == "," and not depth
        depth += (kind in _OPENERS) - (kind in _OPENERS.values())
        if depth < 0:
            if kind == "(" and tokens[index - 1].kind in ("name", "]", "inc", "dec"):
                return tokens[:index], commas
            depth = commas = 0
    return None
