"""The grammar of declarations."""

from collections.abc import Callable
from functools import partial

from nes_pascal.syntax import tree
from nes_pascal.syntax.absent import ABSENT
from nes_pascal.syntax.cursor import SECTION_ENDS, Abandon, Body
from nes_pascal.syntax.directives import Stretch, has_directives
from nes_pascal.syntax.lexer import END_OF_FILE, UNPARSED, Room, Token, tokenize
from nes_pascal.syntax.types import TypeParser

_UNIT_PARTS = ("implementation", "initialization", "finalization", "uses", "label")


class DeclarationParser(TypeParser):
    def at_part_of_a_unit(self) -> bool:
        return self.token.key in _UNIT_PARTS and self.peek().kind not in (":", ",", "=")

    def at_end_of_declarations(self) -> bool:
        return self.token.kind in ("begin", "end", END_OF_FILE) or self.at_part_of_a_unit()

    def declarations(self) -> list[tree.Declaration]:
        result = self.sections()
        while not self.at_end_of_declarations():
            if self.at_routine():
                result += self.routine()
            else:
                self.expected("a declaration or `begin`", ABSENT.get(self.token.key, ""))
                self.lost_structure = True
                self.skip_to(())
            result += self.sections()
        return result

    def sections(self) -> list[tree.Declaration]:
        rules: dict[str, Callable[[], tree.Declaration]]
        rules = {"type": self.type_declaration, "const": self.constant, "var": self.variable}
        result: list[tree.Declaration] = []
        while self.token.kind in rules or self.opens("state"):
            result += self.section(rules.get(self.advance().kind, self.state_variable))
        return result

    def section(self, rule: Callable[[], tree.Declaration]) -> list[tree.Declaration]:
        result = []
        while self.peek().kind == ":" or not (
            self.token.kind in SECTION_ENDS
            or self.at_end_of_declarations()
            or self.at_routine()
            or self.opens("state")
        ):
            start, depth = self.index, self.depth
            try:
                result.append(rule())
                self.semicolon()
            except Abandon:
                self.depth = depth
                self.index = start + 1  # from the start, so that a whole `record` is skipped
                self.token = self.tokens[self.index]
                self.skip_to((";", "begin"), whole_brackets=True)
                self.accept(";")
                self.doubt_names_since(start)
        return result

    def type_declaration(self) -> tree.TypeDeclaration:
        name = self.name()
        self.expect("=")
        self.type_names.add(name.key)
        return tree.TypeDeclaration(name, self.type())

    def constant(self) -> tree.ConstantDeclaration:
        name = self.name()
        declared = self.type() if self.accept(":") else None
        self.expect("=", f"write `{name.text} = 1;`")
        return tree.ConstantDeclaration(name, declared, self.expression())

    def variable(self) -> tree.Variables:
        group = self.variables()
        if self.token.kind == "=" or self.token.key == "absolute":
            if len(group.names) > 1:
                raise self.expected("`;`", "declare each such variable by itself")
            if self.advance().kind == "=":
                group.initial = self.expression()
            else:
                group.address = self.expression()
        return group

    def state_variable(self) -> tree.Variables:
        group = self.variable()
        group.mode = "state"
        return group

    def routine(self) -> list[tree.Declaration]:
        start, depth = self.index, self.depth
        try:
            routine = self.heading()
            if not (self.in_interface or routine.is_forward or routine.external):
                self.body_or_its_text(routine)
                self.refuse_a_stolen_main_block(routine)
                self.semicolon()
        except Abandon:
            self.depth = depth
            self.skip_routine()
            self.doubt_names_since(start)
            return []
        routine.words = [each.text for each in self.tokens[start : self.index] if routine.is_task]
        routine.is_forward |= self.in_interface and not routine.external
        return [routine]

    def refuse_a_stolen_main_block(self, routine: tree.RoutineDeclaration) -> None:
        nests = any(isinstance(each, tree.RoutineDeclaration) for each in routine.locals)
        if nests and self.token.kind == ".":
            hint = f"this `begin ... end` belongs to `{routine.name.text}`; has it no body?"
            raise self.give_up("`;`", hint)

    def body_or_its_text(self, routine: tree.RoutineDeclaration) -> None:
        start, types, is_outermost = self.index, len(self.type_names), not self.depth
        if self.token.kind == UNPARSED:
            routine.unparsed = partial(self.parse_later, routine, self.advance())
        else:
            self.body(routine)
        first, last = routine.name, self.token
        text, routine.end = first.source.text[first.offset : last.offset], last
        routine.text = text if first.source is last.source and not has_directives(text) else ""
        if is_outermost:
            stands_alone = bool(routine.text) and types == len(self.type_names)
            self.bodies.append(Body(start, self.index, stands_alone and not routine.is_task))

    def body(self, routine: tree.RoutineDeclaration) -> None:
        routine.locals = self.local_declarations()
        routine.begin = self.token
        routine.body = [self.assembly()] if self.token.kind == "asm" else self.block()

    def parse_later(self, routine: tree.RoutineDeclaration, text: Token) -> None:
        """It is known to have no errors."""
        stretch = Stretch(text.source, text.offset, text.offset + text.length)
        tokens = tokenize(text.source, [stretch], self.reporter, Room(), after=";")
        parser, routine.unparsed = DeclarationParser(tokens, self.reporter), None
        parser.type_names = self.type_names
        parser.body(routine)

    def local_declarations(self) -> list[tree.Declaration]:
        result = self.sections()
        while self.at_routine():
            self.descend()
            result += self.routine()
            self.depth -= 1
            result += self.sections()
        if self.token.key == "label":
            raise self.expected("`begin`", ABSENT["label"])
        return result

    def skip_routine(self) -> None:
        while self.token.kind not in ("begin", "asm", "procedure", "function", END_OF_FILE):
            if self.in_interface and self.at_part_of_a_unit():
                return
            self.advance()
        if self.token.kind in ("begin", "asm"):
            self.skip_to((";",))
            self.accept(";")
