"""The grammar of programs and units, and the reading of all that a program uses."""

from collections.abc import Sequence

from msgspec import Struct

from nes_pascal.diagnostics import Code, Failure, Reporter, Source
from nes_pascal.memo import Memo, key_of
from nes_pascal.syntax import tree
from nes_pascal.syntax.absent import ABSENT
from nes_pascal.syntax.cursor import Abandon
from nes_pascal.syntax.declarations import DeclarationParser
from nes_pascal.syntax.directives import Library, Preprocessor, Request
from nes_pascal.syntax.lexer import Room, Token, tokenize


class Skeleton(Struct, array_like=True):
    """Of a file that had no errors: where its bodies are, so that parsing them can be put off."""

    bodies: dict[int, int]
    tokens: tuple[int, int]  # outside constants, and in them


def parse(
    source: Source,
    library: Library,
    defines: Sequence[str],
    reporter: Reporter,
    memo: Memo | None = None,
) -> list[tree.Module]:
    """The program, then its units. Raises `Failure` if errors leave nothing worth checking."""

    def module(text: Source, wanted: Token | None) -> tree.Module:
        preprocessor, key = Preprocessor(defines, library, reporter), key_of(text.text, defines)
        stretches, before, reports = preprocessor.stretches(text), room.spent(), reporter.reports
        if (known := memo and memo.recall(key, Skeleton)) and room.take(known.tokens):
            tokens = tokenize(text, stretches, reporter, Room(), bodies=known.bodies)
        else:
            known, tokens = None, tokenize(text, stretches, reporter, room)
        result = (parser := Parser(tokens, reporter)).module(wanted)
        result.findings = preprocessor.findings
        if memo and not (known or preprocessor.includes or reporter.reports > reports):
            code, constants = (now - then for now, then in zip(room.spent(), before, strict=True))
            memo.remember(key, Skeleton(parser.spans_of_bodies(), (code, constants)))
        return result

    modules: list[tree.Module] = []
    room = Room()
    try:
        modules.append(module(source, None))
        seen: set[str] = set()
        for each in modules:
            for name in each.interface_uses + each.uses:
                if name.key not in seen:
                    seen.add(name.key)
                    modules.append(module(library(Request(name.key), name), name))
    except Failure as failure:
        raise Failure(list(dict.fromkeys(reporter.diagnostics + failure.diagnostics))) from None
    return modules


class Parser(DeclarationParser):
    def module(self, unit_name: Token | None) -> tree.Module:
        try:
            result = self.unit(unit_name) if unit_name else self.program()
            result.end = self.tokens[self.index - 1]
            self.expect(".", "the last `end` is followed by a full stop")
        except Abandon:
            self.lost_structure = True
        if self.lost_structure:
            self.reporter.stop_on_errors()
        result.skipped_names = self.skipped_names
        return result

    def spans_of_bodies(self) -> dict[int, int]:
        ends = [
            (self.tokens[e.start], self.tokens[e.end - 1]) for e in self.bodies if e.stands_alone
        ]
        return {first.offset: last.offset + last.length for first, last in ends}

    def words_since(self, start: int) -> list[str]:
        """Without the bodies of routines."""
        words = []
        for first, end, _ in [*self.bodies, (self.index, self.index, False)]:
            words += [each.text for each in self.tokens[start:first]]
            start = end
        return words

    def program(self) -> tree.Module:
        is_unit = self.token.key == "unit"
        hint = "this is a unit; build a program that uses it"
        self.expect("program", hint if is_unit else "a program starts with `program Name;`")
        result = tree.Module(self.name())
        if self.accept("("):  # as in `program P(input, output)`
            self.names()
            self.expect(")")
        self.semicolon()
        result.uses, result.declarations = self.uses(), self.declarations()
        result.declared_words = self.words_since(0)
        if self.token.kind != "begin":
            hint = "`uses` comes straight after the heading" * (self.token.key == "uses")
            raise self.expected("`begin`", ABSENT.get(self.token.key, hint))
        result.body = self.block()
        return result

    def unit(self, wanted: Token) -> tree.Module:
        self.keyword("unit", f"a unit starts with `unit {wanted.text};`")
        result = tree.Module(self.name())
        if result.name.key != wanted.key:
            message = f"this unit is named `{result.name.text}`, and is used as `{wanted.text}`"
            hint = "a unit has the name of its file"
            self.reporter.report(Code.WRONG_UNIT_NAME, result.name, message, hint)
            self.lost_structure = True
        self.semicolon()
        self.keyword("interface")
        self.in_interface = True
        result.interface_uses, result.interface = self.uses(), self.declarations()
        self.in_interface, result.interface_words = False, self.words_since(0)
        self.keyword("implementation", "the bodies of routines go after `implementation`")
        result.uses, result.declarations = self.uses(), self.declarations()
        result.declared_words = self.words_since(len(result.interface_words))
        if self.token.kind == "begin" or self.token.key == "initialization":
            self.advance()
            result.body = self.statements("end", "a unit ends with `end.`")
        else:
            self.expect("end", ABSENT.get(self.token.key, "a unit ends with `end.`"))
        return result

    def keyword(self, word: str, hint: str = "") -> None:
        if self.token.key != word:
            raise self.expected(f"`{word}`", hint)
        self.advance()

    def uses(self) -> list[Token]:
        if self.token.key != "uses":
            return []
        self.advance()
        names = self.names()
        self.expect(";", "to look in another folder, set `unit_paths`" * (self.token.key == "in"))
        return names
