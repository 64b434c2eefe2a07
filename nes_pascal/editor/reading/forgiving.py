"""The parser, told to make what it can of half-typed code. Its errors are never shown.

The compiler drops what it cannot read, so that one mistake gives one message. An editor needs the
routine and the `with` that the cursor is in, and those are just what is unfinished.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from nes_pascal.diagnostics import Code, Failure, Position, Reporter, Source
from nes_pascal.diagnostics.messages import Locatable
from nes_pascal.syntax import tree
from nes_pascal.syntax.cursor import SECTION_STARTS, Abandon
from nes_pascal.syntax.directives import Library, Preprocessor, Request, Stretch
from nes_pascal.syntax.lexer import END_OF_FILE, Room, Token, tokenize
from nes_pascal.syntax.parser import Parser

_MAY_BE_MISSING = (")", "]", "do", "then", "of")


class _Deaf(Reporter):
    def report(self, code: Code, at: Locatable, message: str, hint: str = "") -> None:
        pass


def forgiving_tokens(source: Source, library: Library, defines: Iterable[str]) -> list[Token]:
    def or_nothing(request: Request, at: Position) -> Source:
        with suppress(Failure):
            return library(request, at)
        return Source("", b"")

    def stretches() -> Iterator[Stretch]:
        with suppress(Failure):
            yield from Preprocessor(defines, or_nothing, _Deaf()).stretches(source)

    return tokenize(source, stretches(), _Deaf(), Room())


class ForgivingParser(Parser):
    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens, _Deaf())

    def whatever_is_there(self, name: Token) -> tree.Module:
        """A program or a unit, with its parts in any order. `name` stands in for a missing one."""
        result = tree.Module(name)
        if self.token.key in ("program", "unit"):
            self.advance()
            result.name = self.advance() if self.token.kind == "name" else name
        while self.token.kind != END_OF_FILE:
            start, self.depth = self.index, 0
            with suppress(Abandon):
                self.part(result)
            if self.index == start:
                self.advance()
        result.end, result.skipped_names = self.token, self.skipped_names
        return result

    def part(self, into: tree.Module) -> None:
        if self.token.key in ("interface", "implementation"):
            self.in_interface = self.advance().key == "interface"
        elif self.token.key == "uses":
            (into.interface_uses if self.in_interface else into.uses).extend(self.uses())
        elif self.token.kind == "begin" or self.token.key == "initialization":
            self.advance()
            into.body += self.statements("end", "")
        else:
            found = self.routine() if self.at_routine() else self.sections()
            (into.interface if self.in_interface else into.declarations).extend(found)

    def uses(self) -> list[Token]:
        names: list[Token] = []
        self.advance()
        while self.token.kind == "name":
            names.append(self.advance())
            if not self.accept(","):
                break
        return names

    def expect(self, kind: str, hint: str = "") -> Token:
        is_missing = kind in _MAY_BE_MISSING and self.token.kind != kind
        return self.token if is_missing else super().expect(kind, hint)

    def semicolon(self) -> None:
        self.accept(";")

    def close(self, closing: str, hint: str) -> None:
        self.accept(closing)

    def block(self) -> list[tree.Statement]:
        return super().block() if self.token.kind == "begin" else []

    def statement(self) -> list[tree.Statement]:
        first, depth = self.token, self.depth
        try:
            return super().statement()
        except Abandon:
            self.depth = depth
            self.skip_to(SECTION_STARTS | {";", "end", "until"})
            return [tree.InvalidStatement(first)]

    def primary(self) -> tree.Expression:
        if self.token.kind in (";", ")", "]", ",", "then", "do", "end", END_OF_FILE):
            return tree.InvalidExpression(self.token)
        return super().primary()

    def refuse(self, message: str) -> None:
        raise Abandon

    def refuse_a_stolen_main_block(self, routine: tree.RoutineDeclaration) -> None:
        pass
