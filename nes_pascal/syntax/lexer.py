"""Splits source text into tokens.

A token's kind is the word itself for reserved words and symbols, else `name`, `number`, `string`,
`invalid` or `end of file`. Contextual keywords are names, so adding one never breaks a program.
An `asm` that opens a statement is a kind of its own, and up to its `end` so is an `end of line`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from nes_pascal.diagnostics import ENCODING_HINT, Code, Position, Reporter, Source
from nes_pascal.syntax.absent import ABSENT
from nes_pascal.syntax.assembly_text import (
    BEFORE_A_STATEMENT,
    END_OF_LINE,
    MNEMONICS,
    opens_assembly,
)
from nes_pascal.syntax.directives import Stretch

RESERVED = frozenset(
    """program type const var procedure function begin end if then else while do repeat until for
    to downto array of record not and or true false break continue inc dec""".split()  # noqa: SIM905
)
END_OF_FILE = "end of file"
UNPARSED = "unparsed"  # a whole body, which may never be needed
MAX_CODE_TOKENS = 1_000_000  # 10,000 lines of game logic have about 95,000
MAX_CONSTANT_TOKENS = 3_000_000  # a byte of a table takes 2, and about 5 in a record
_SECTIONS = frozenset({"const", "type", "var", "procedure", "function", "begin"})

_STRING_PART = r"'((?:[^'\n]|'')*+)'|\#(\$[0-9A-Fa-f]{1,8}|[0-9]{1,8})"
_TOKEN = re.compile(
    r"""\s*(?:
        (?P<name>[^\W\d]\w*)
      | (?P<comment>\{[^}]*\} | \(\*.*?\*\) | //[^\n]*)
      | (?P<unclosed>\{ | \(\*)
      | (?P<symbol>:= | <> | >< | <= | >= | \.\. | [-+*/=<>()\[\],;:.@])
      | (?P<number>[$%&]\w* | \d\w*(?:\.\d\w*)?)
      | (?P<string>(?:STRING_PART)++)
      | (?P<stray>'[^\n]* | "[^"\n]*" | \S)
      | (?P<finish>\Z))""".replace("STRING_PART", _STRING_PART),
    re.VERBOSE | re.DOTALL,
)
_ASSEMBLY_TOKEN = re.compile(
    r"""[^\S\n]*(?:
        (?P<line>\n) | (?P<remark>;[^\n]*) | (?P<mark>\#) | (?P<label>@+\w+) | PASCAL)
    """.replace("PASCAL", _TOKEN.pattern),
    re.VERBOSE | re.DOTALL,
)
_ASSEMBLY_KINDS = {"line": END_OF_LINE, "mark": "#", "label": "name"}
_OPEN_COMMENT = re.compile(r"\{[^{}]*+$|\(\*(?!.{0,200}\*\))")
_NUMBER = re.compile(r"\$[0-9A-Fa-f]{1,32}|%[01]{1,32}|&[0-7]{1,32}|[0-9]{1,32}(\.[0-9]{1,32})?")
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


def number_value(text: str) -> int:
    base = _BASES.get(text[0])
    return int(text[1:], base) if base else int(text)


def character_codes(token: Token) -> list[int]:
    codes: list[int] = []
    for quoted, number in re.findall(_STRING_PART, token.text):
        codes += [number_value(number)] if number else map(ord, quoted.replace("''", "'"))
    return codes


class Room:
    """How many more tokens a program and its units may have. Those of tables cost far less."""

    def __init__(self) -> None:
        self.left = {False: MAX_CODE_TOKENS, True: MAX_CONSTANT_TOKENS}  # by `in_constants`

    def spent(self) -> tuple[int, int]:
        return MAX_CODE_TOKENS - self.left[False], MAX_CONSTANT_TOKENS - self.left[True]

    def take(self, tokens: tuple[int, int]) -> bool:
        """Only if there is room for all of them."""
        left = {False: self.left[False] - tokens[0], True: self.left[True] - tokens[1]}
        if fits := min(left.values()) >= 0:
            self.left = left
        return fits


def _refuse(token: Token, in_constants: bool, reporter: Reporter) -> None:
    limit, where = (MAX_CONSTANT_TOKENS, "in") if in_constants else (MAX_CODE_TOKENS, "outside")
    message = f"with its units, the program has more than {limit:,} words and symbols"
    hint = "a long table can go under `data`" if in_constants else "no cartridge holds that much"
    reporter.report(Code.FILE_TOO_LARGE, token, f"{message} {where} `const` sections", hint)
    reporter.stop_on_errors()


def tokenize(
    source: Source,
    stretches: Iterable[Stretch],
    reporter: Reporter,
    room: Room,
    after: str = "",
    bodies: Mapping[int, int] = {},
) -> list[Token]:
    """The tokens up to the final `end.`; any text may follow that.

    `after` is the token before the first. `bodies` has the start and end of each to leave unparsed.
    """
    tokens: list[Token] = []
    in_constants, left = False, room.left
    for token in _tokens(stretches, reporter, after, bodies):
        if token.kind in _SECTIONS:
            in_constants = token.kind == "const"
        left[in_constants] -= 1
        if left[in_constants] < 0:
            _refuse(token, in_constants, reporter)
        tokens.append(token)
        if token.text[0] == "." and len(tokens) > 1 and tokens[-2].kind == "end":
            token.kind = "."
            break
    last = tokens[-1] if tokens else Position(source, 0, 0)
    return [*tokens, Token(last.source, last.offset + last.length, END_OF_FILE, "")]


def _tokens(
    stretches: Iterable[Stretch], reporter: Reporter, last_key: str, bodies: Mapping[int, int]
) -> Iterator[Token]:
    pattern = _TOKEN
    opener: Token | None = None  # an `asm` where a statement may start
    for source, start, end in stretches:
        while (match := pattern.match(source.text, start, end)) and match.lastgroup != "finish":
            group, start = match.lastgroup or "", match.end()
            if group == "comment":
                continue
            token = Token(source, match.start(group), group, match[group])
            if token.offset in bodies:
                start, last_key = bodies[token.offset], "end"
                token.kind, token.key, token.length = UNPARSED, "", start - token.offset
                yield token
                continue
            if opener and opens_assembly(source.text, token.offset):
                opener.kind, opener, pattern, start = "asm", None, _ASSEMBLY_TOKEN, match.start()
                continue
            if group == "symbol" or token.key in RESERVED:
                token.kind = token.key
                pattern = _TOKEN if token.key == "end" else pattern
            elif group == "remark":
                _check_remark(token, reporter)
                continue
            elif group in _ASSEMBLY_KINDS:
                token.kind = _ASSEMBLY_KINDS[group]
            elif group not in ("name", "string") and not _NUMBER.fullmatch(token.text):
                _reject(token, reporter)
                token.kind = "invalid"
            may_open = token.key == "asm" and last_key in BEFORE_A_STATEMENT and pattern is _TOKEN
            opener, last_key = token if may_open else None, token.key
            yield token


def _check_remark(remark: Token, reporter: Reporter) -> None:
    """A comment of assembly's, which the search for directives takes for Pascal."""
    if _OPEN_COMMENT.search(remark.text):
        message, hint = "this opens a Pascal comment", "close it on this line, or start with `//`"
        reporter.report(Code.UNCLOSED_COMMENT, remark, message, hint)
    word = "".join(remark.key[1:].split(maxsplit=1)[:1]).rstrip(";")
    if not remark.source.text[remark.offset - 1].isspace() and word in (*MNEMONICS, "end"):
        message, hint = f"`;` starts a comment, which hides this `{word}`", "give it its own line"
        reporter.report(Code.COMMENT_HIDES_AN_INSTRUCTION, remark, message, hint)


def _reject(token: Token, reporter: Reporter) -> None:
    text, stray = token.text, Code.STRAY_CHARACTER
    if token.kind == "number":
        hint = "write a whole number as 42, $2A, %101010 or &52"
        hint = "write a fraction with digits alone, as in 0.25" if "." in text else hint
        hint += {"%": "; a remainder is `mod`", "&": "; a mask is `and`"}.get(text[0], "")
        reporter.report(Code.MALFORMED_NUMBER, token, f"`{text}` is not a number", hint)
    elif token.kind == "unclosed":
        hint = f"close it with `{'}' if text == '{' else '*)'}`"
        reporter.report(Code.UNCLOSED_COMMENT, token, "this comment never ends", hint)
        reporter.stop_on_errors()
    elif text in "\N{REPLACEMENT CHARACTER}\0":
        reporter.report(stray, token, "this is not UTF-8 text", ENCODING_HINT)
        reporter.stop_on_errors()
    elif text[0] == "'":
        reporter.report(stray, token, "this string does not end on its line", "close it with `'`")
    elif text[0] == '"':
        reporter.report(stray, token, "a string stands in single quotes", "write `'text'`")
    else:
        shown = f"`{text}`" if text.isprintable() else f"U+{ord(text):04X}"
        reporter.report(stray, token, f"stray character {shown}", ABSENT.get(text, ""))
