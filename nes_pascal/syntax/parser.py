"""The grammar of programs and declarations."""

from collections.abc import Callable

from nes_pascal.diagnostics import Reporter, Source
from nes_pascal.syntax import tree
from nes_pascal.syntax.cursor import SECTION_STARTS, Abandon
from nes_pascal.syntax.lexer import END_OF_FILE, Token, tokenize
from nes_pascal.syntax.statements import StatementParser

_SECTION_ENDS = SECTION_STARTS | {"begin"}


def parse(source: Source, reporter: Reporter) -> tree.Program:
    """Raises `Failure` if the errors leave no tree that is worth checking."""
    parser = Parser(tokenize(source, reporter), reporter)
    try:
        program = parser.program()
    except Abandon:
        parser.lost_structure = True
    if parser.lost_structure:
        reporter.stop_on_errors()
    return program


class Parser(StatementParser):
    def program(self) -> tree.Program:
        self.expect("program", "a program starts with `program Name;`")
        name = self.name()
        self.semicolon()
        declarations = self.declarations()
        body = self.block()
        end = self.tokens[self.index - 1]
        self.expect(".", "the main block ends with `end.`")
        return tree.Program(name, declarations, body, end, self.skipped_names)

    def semicolon(self) -> None:
        if self.accept(";"):
            return
        if self.token.kind not in _SECTION_ENDS and not self.starts_line():
            raise self.expected("`;`")
        self.missing_semicolon()

    def declarations(self) -> list[tree.Declaration]:
        result: list[tree.Declaration] = []
        while self.token.kind not in ("begin", END_OF_FILE):
            if self.accept("type"):
                result += self.section(self.type_declaration)
            elif self.accept("const"):
                result += self.section(self.constant_declaration)
            elif self.accept("var"):
                result += self.section(self.variables)
            elif self.token.kind in ("procedure", "function"):
                result += self.routine()
            else:
                self.expected("a declaration or `begin`")
                self.lost_structure = True
                self.skip_to(())
        return result

    def section(self, rule: Callable[[], tree.Declaration]) -> list[tree.Declaration]:
        result = []
        while self.token.kind not in _SECTION_ENDS or self.peek().kind == ":":
            start = self.index
            try:
                result.append(rule())
                self.semicolon()
            except Abandon:
                self.depth = 0
                self.index = start + 1  # from the start, so that a whole `record` is skipped
                self.token = self.tokens[self.index]
                self.skip_to((";", "begin"))
                self.accept(";")
                self.doubt_names_since(start)
        return result

    def type_declaration(self) -> tree.TypeDeclaration:
        name = self.name()
        self.expect("=")
        return tree.TypeDeclaration(name, self.type())

    def constant_declaration(self) -> tree.ConstantDeclaration:
        name = self.name()
        self.expect(":", f"a constant has a type, as in `{name.text}: byte = 1;`")
        declared = self.type()
        self.expect("=")
        return tree.ConstantDeclaration(name, declared, self.expression())

    def variables(self) -> tree.Variables:
        names = self.names()
        self.expect(":")
        return tree.Variables(names, self.type())

    def names(self) -> list[Token]:
        names = [self.name()]
        while self.accept(","):
            names.append(self.name())
        return names

    def type(self) -> tree.TypeExpression:
        self.descend()
        at = self.token
        if self.accept("("):
            result: tree.TypeExpression = tree.EnumerationType(at, self.names())
            self.expect(")")
        elif self.accept("record"):
            result = tree.RecordType(at, self.variable_list("end"))
        elif self.accept("array"):
            result = self.array_type(at)
        elif at.kind == "name":
            result = tree.NamedType(self.advance())
        else:
            raise self.expected("a type")
        self.depth -= 1
        return result

    def array_type(self, at: Token) -> tree.ArrayType:
        self.expect("[")
        low = self.expression()
        self.expect("..", "give both bounds, as in `array[0..7] of byte`")
        high = self.expression()
        self.expect("]")
        self.expect("of")
        return tree.ArrayType(at, low, high, self.type())

    def variable_list(self, closing: str) -> list[tree.Variables]:
        groups = []
        while not self.accept(closing):
            groups.append(self.variables())
            if self.token.kind != closing:
                self.semicolon()
        return groups

    def routine(self) -> list[tree.Declaration]:
        start = self.index
        try:
            routine = self.routine_heading()
            routine.body = self.block()
            self.semicolon()
        except Abandon:
            self.depth = 0
            self.skip_routine()
            self.doubt_names_since(start)
            return []
        return [routine]

    def routine_heading(self) -> tree.RoutineDeclaration:
        is_function = self.advance().kind == "function"
        name = self.name()
        parameters = self.variable_list(")") if self.accept("(") else []
        if is_function:
            self.expect(":", "a function states the type of its result")
        result = self.type() if is_function else None
        self.semicolon()
        if self.token.kind in ("var", "const", "type"):
            raise self.expected("`begin`", "declare this before the routine")
        return tree.RoutineDeclaration(name, parameters, result, [])

    def skip_routine(self) -> None:
        while self.token.kind not in ("begin", "procedure", "function", END_OF_FILE):
            self.advance()
        if self.token.kind == "begin":
            self.skip_to((";",))
            self.accept(";")
