"""The parser, told to note how deeply each token that may start a line is nested."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise

from nes_pascal.diagnostics import Reporter
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.syntax.parser import Parser


class NestingParser(Parser):
    """A token without a level goes on with whatever the one before it is a part of."""

    def __init__(self, tokens: list[Token], reporter: Reporter) -> None:
        super().__init__(tokens, reporter)
        self.level = 0
        self.levels: dict[Token, int] = {tokens[0]: 0}
        self.signs: set[Token] = set()  # and whatever else clings to what follows
        self.in_tables: set[Token] = set()  # where people line numbers up by hand
        self.in_assembly: set[Token] = set()
        self.bare_ends: set[Token] = set()  # of a unit without statements
        self.is_in_a_list = False  # of statements, and not under `if` or the like

    def mark(self, shift: int = 0) -> None:
        self.levels.setdefault(self.token, self.level + shift)

    @contextmanager
    def at_level(self, level: int, is_in_a_list: bool = False) -> Iterator[None]:
        outer = self.level, self.is_in_a_list
        self.level, self.is_in_a_list = level, is_in_a_list
        try:
            yield
        finally:
            self.level, self.is_in_a_list = outer

    def keyword(self, word: str, hint: str = "") -> None:
        self.mark()
        super().keyword(word, hint)

    def uses(self) -> list[Token]:
        if self.token.key == "uses":
            self.mark()
        return super().uses()

    def declarations(self) -> list[tree.Declaration]:
        result = super().declarations()
        self.mark()
        self.bare_ends.add(self.token)
        return result

    def section(self, rule: Callable[[], tree.Declaration]) -> list[tree.Declaration]:
        def marked() -> tree.Declaration:
            self.mark()
            start, result = self.index, rule()
            if isinstance(result, tree.ConstantDeclaration) or getattr(result, "initial", None):
                self.in_tables.update(self.tokens[start : self.index])
            return result

        opening = self.tokens[self.index - 1]
        self.levels[opening] = self.level
        with self.at_level(self.level + 1):
            return super().section(marked)

    def heading(self) -> tree.RoutineDeclaration:
        self.mark()
        return super().heading()

    def local_declarations(self) -> list[tree.Declaration]:
        result = super().local_declarations()
        self.mark()
        return result

    def routine(self) -> list[tree.Declaration]:
        with self.at_level(self.level + bool(self.depth)):
            return super().routine()

    def _level_of_the_line(self) -> int:
        """Of the first token on the line of the last one."""
        index = self.index - 1
        while index and not _starts_line(self.tokens[index - 1], self.tokens[index]):
            index -= 1
        return self.levels.get(self.tokens[index], self.level)

    def record(self, at: Token) -> tree.RecordType:
        self.levels[at] = self.level
        with self.at_level((outer := self._level_of_the_line()) + 1):
            result = super().record(at)
        self.levels[self.tokens[self.index - 1]] = outer
        return result

    def refuse_absent_member(self) -> None:
        is_a_heading = self.token.key in ("public", "private", "strict")
        self.mark(-1 if is_a_heading and self.peek().kind not in (":", ",") else 0)
        super().refuse_absent_member()

    def variant(self, names: list[Token]) -> tree.Variant:
        self.mark(1)
        with self.at_level(self.level + 1):
            return super().variant(names)

    def statements(self, closing: str, hint: str) -> list[tree.Statement]:
        opening = self.tokens[self.index - 1]
        level = self.levels.get(opening, self.level)
        # The `begin` of a `case`'s last part stands under its `else`, as it does after an `if`.
        is_bare = opening.key in ("else", "otherwise") and self.token.kind == "begin"
        with self.at_level(level + (not is_bare), is_in_a_list=True):
            result = super().statements(closing, hint)
        self.levels[self.tokens[self.index - 1]] = level
        return result

    def statement(self) -> list[tree.Statement]:
        if self.token.kind in (";", "end", "until", "else"):
            return super().statement()
        level = self.level
        is_flush = self.token.kind == "begin" and self.tokens[self.index - 1].kind != ":"
        if not (self.is_in_a_list or is_flush) and self.starts_line():
            level += 1
        self.levels[self.token] = level
        with self.at_level(level):
            return super().statement()

    def accept(self, kind: str) -> bool:
        if kind == self.token.kind and kind in ("else", "if"):
            self.mark()
        return super().accept(kind)

    def case_statement(self) -> tree.Case:
        with self.at_level(self.level + 1):
            result = super().case_statement()
        self.levels[self.tokens[self.index - 1]] = self.level
        return result

    def at_otherwise(self) -> bool:
        """It is asked before each arm of a `case`, and after it."""
        if found := super().at_otherwise():
            self.mark(-1)
        elif self.token.kind != ";":
            self.mark()
        return found

    def assembly(self) -> tree.Statement:
        start, result = self.index, super().assembly()
        inside = self.tokens[start + 1 : self.index]
        self.in_assembly.update(inside)
        for token, following in pairwise(inside):
            self.levels[token] = self.level + (following.kind != ":")
        self.levels[self.tokens[self.index - 1]] = self.level
        return result

    def arguments(self, takes_a_width: bool) -> list[tree.Expression]:
        start, result = self.index, super().arguments(takes_a_width)
        self.signs.update(
            each for each in self.tokens[start : self.index] if takes_a_width and each.kind == ":"
        )
        return result

    def unary(self) -> tree.Expression:
        if self.token.kind in ("+", "-"):
            self.signs.add(self.token)
        return super().unary()


def _starts_line(before: Token, token: Token) -> bool:
    between = token.source.text[before.offset : token.offset]
    return before.source is not token.source or "\n" in between
