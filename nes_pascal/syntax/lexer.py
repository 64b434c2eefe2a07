"""Splits source text into tokens.

A token's kind is the word itself for reserved words and symbols, else `name`, `number`, `invalid`
or `end of file`. Contextual keywords are names, so that adding one never breaks a program.
"""

import re

from nes_pascal.diagnostics import Code, Position, Reporter, Source

RESERVED = frozenset(
    """program type const var procedure function begin end if then else while do repeat until for
    to downto array of record not and or true false break continue inc dec""".split()  # noqa: SIM905
)
END_OF_FILE = "end of file"

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<name>[^\W\d]\w*)
      | (?P<comment>\{[^}]*\} | \(\*.*?\*\) | //[^\n]*)
      | (?P<unclosed>\{ | \(\*)
      | (?P<symbol>:= | <> | <= | >= | \.\. | [-+=<>()\[\],;:.])
      | (?P<number>[$%&]\w* | \d\w*(?:\.\d+)?)
      | (?P<stray>'[^'\n]*' | "[^"\n]*" | \S)
      | (?P<finish>\Z))""",
    re.VERBOSE | re.DOTALL,
)
_NUMBER = re.compile(r"\$[0-9A-Fa-f]{1,32}|%[01]{1,32}|&[0-7]{1,32}|[0-9]{1,32}")
_BASES = {"$": 16, "%": 2, "&": 8}


class Token(Position):
    __slots__ = ("key", "kind", "text")

    def __init__(self, source: Source, offset: int, kind: str, text: str) -> None:
        self.source = source
        self.offset = offset
        self.length = len(text)
        self.kind = kind
        self.text = text
        self.key = text.lower()  # Pascal ignores letter case


def number_value(token: Token) -> int:
    base = _BASES.get(token.text[0])
    return int(token.text[1:], base) if base else int(token.text)


def tokenize(source: Source, reporter: Reporter) -> list[Token]:
    """The tokens up to the final `end.`; any text may follow that."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(source.text):
        group = match.lastgroup or ""
        if group == "comment":
            continue
        if group == "finish":
            break
        token = Token(source, match.start(group), group, match[group])
        if group == "symbol" or token.key in RESERVED:
            token.kind = token.key
        elif group != "name" and not _NUMBER.fullmatch(token.text):
            _reject(token, reporter)
            token.kind = "invalid"
        tokens.append(token)
        if token.text[0] == "." and len(tokens) > 1 and tokens[-2].kind == "end":
            token.kind = "."
            break
    end = tokens[-1].offset + tokens[-1].length if tokens else 0
    return [*tokens, Token(source, end, END_OF_FILE, "")]


def _reject(token: Token, reporter: Reporter) -> None:
    if token.kind == "number":
        hint = "write a whole number as 42, $2A, %101010 or &52"
        reporter.report(Code.MALFORMED_NUMBER, token, f"`{token.text}` is not a number", hint)
    elif token.kind == "unclosed":
        hint = f"close it with `{'}' if token.text == '{' else '*)'}`"
        reporter.report(Code.UNCLOSED_COMMENT, token, "this comment never ends", hint)
        reporter.stop_on_errors()
    elif token.text in "\N{REPLACEMENT CHARACTER}\0":
        hint = "save the file with the UTF-8 encoding"
        reporter.report(Code.STRAY_CHARACTER, token, "this is not UTF-8 text", hint)
        reporter.stop_on_errors()
    elif len(token.text) > 1:
        reporter.report(Code.STRAY_CHARACTER, token, "the language has no quoted text")
    else:
        shown = f"`{token.text}`" if token.text.isprintable() else f"U+{ord(token.text):04X}"
        reporter.report(Code.STRAY_CHARACTER, token, f"stray character {shown}")
