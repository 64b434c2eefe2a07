"""The parser's place in the token list, and its recovery from errors.

A rule that cannot go on reports once and raises `Abandon`. A rule further out catches that, skips
to a token where it can resume, and leaves an invalid node, which later stages pass over quietly.
"""

from collections.abc import Container
from typing import NamedTuple

from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.syntax.assembly_text import END_OF_LINE
from nes_pascal.syntax.lexer import END_OF_FILE, RESERVED, Token

MAX_NESTING = 200
SECTION_STARTS = frozenset({"type", "const", "var", "procedure", "function", END_OF_FILE})
SECTION_ENDS = SECTION_STARTS | {"begin", "asm"}
_ENDS = {END_OF_FILE: "the end of the file", END_OF_LINE: "the end of the line"}


class Body(NamedTuple):
    """A routine's tokens, after its heading."""

    start: int
    end: int
    stands_alone: bool  # it reads the same by itself, and the rest the same without it


class Abandon(Exception):
    pass


class Cursor:
    def __init__(self, tokens: list[Token], reporter: Reporter) -> None:
        self.tokens = tokens
        self.reporter = reporter
        self.index = 0
        self.token = tokens[0]
        self.depth = 0
        self.last_error = -1
        self.skipped_names: set[str] = set()
        self.type_names: set[str] = set()
        self.bodies: list[Body] = []  # of the outermost routines
        self.lost_structure = False  # which statement belongs to which routine is in doubt

    def advance(self) -> Token:
        token = self.token
        if token.kind != END_OF_FILE:
            self.index += 1
            self.token = self.tokens[self.index]
        return token

    def peek(self, ahead: int = 1) -> Token:
        return self.tokens[min(self.index + ahead, len(self.tokens) - 1)]

    def accept(self, kind: str) -> bool:
        if self.token.kind != kind:
            return False
        self.advance()
        return True

    def expect(self, kind: str, hint: str = "") -> Token:
        if self.token.kind != kind:
            raise self.expected(f"`{kind}`", hint)
        return self.advance()

    def name(self) -> Token:
        if self.token.kind != "name":
            hint = f"`{self.token.text}` is a reserved word" if self.token.kind in RESERVED else ""
            raise self.expected("a name", hint)
        return self.advance()

    def expected(self, what: str, hint: str = "") -> Abandon:
        found = _ENDS.get(self.token.kind) or f"`{self.token.text}`"
        self.error(self.token, f"expected {what}, found {found}", hint)
        return Abandon()

    def give_up(self, what: str, hint: str) -> Abandon:
        """For an error after which nothing would make sense."""
        abandon = self.expected(what, hint)
        self.reporter.stop_on_errors()
        return abandon

    def error(self, at: Position, message: str, hint: str = "") -> None:
        if self.token.kind != "invalid" and self.index != self.last_error:
            self.reporter.report(Code.SYNTAX_ERROR, at, message, hint)
        self.last_error = self.index

    def semicolon(self) -> None:
        if self.accept(";"):
            return
        if self.token.kind not in SECTION_ENDS and not self.starts_line():
            raise self.expected("`;`")
        self.missing_semicolon()

    def missing_semicolon(self) -> None:
        before = self.tokens[self.index - 1]
        at = Position(before.source, before.offset + before.length)
        self.error(at, f"expected `;` after `{before.text}`")

    def starts_line(self) -> bool:
        before = self.tokens[self.index - 1]
        between = before.source.text[before.offset : self.token.offset]
        return before.source is not self.token.source or "\n" in between

    def descend(self) -> None:
        """Enter a nested construct. The caller lowers `depth` again, as does any recovery."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.refuse(f"this is nested more than {MAX_NESTING} levels deep")

    def refuse(self, message: str) -> None:
        self.reporter.report(Code.NESTED_TOO_DEEPLY, self.token, message, "split it into parts")
        self.reporter.stop_on_errors()

    def introduces(self, word: str, closing: str) -> bool:
        """Whether this name is the keyword, as in `case (X) of` but not in the call `Case(X)`."""
        if self.token.key != word:
            return False
        if self.peek().kind != "(":
            return self.peek().kind in ("name", "number", "string", "not", "-", "true", "false")
        ahead = 1
        while self.peek(ahead).kind not in (closing, ";", "end", "else", "until", END_OF_FILE):
            ahead += 1
        return self.peek(ahead).kind == closing

    def skip_to(self, stops: Container[str], whole_brackets: bool = False) -> None:
        """Skip whole blocks until one of `stops`, or until the next declaration."""
        blocks: list[str] = []
        while self.token.kind not in SECTION_STARTS and (blocks or self.token.kind not in stops):
            opens = self.introduces("case", "of") and "record" not in blocks  # variants have no end
            opens |= whole_brackets and self.token.kind == "("
            kind = self.advance().kind
            if opens or kind in ("begin", "repeat", "record", "asm"):
                blocks.append(kind)
            elif blocks and (kind in ("end", "until") or (whole_brackets and kind == ")")):
                blocks.pop()

    def doubt_names_since(self, start: int) -> None:
        self.skipped_names.update(token.key for token in self.tokens[start : self.index])
