"""The grammar of types, and of the headings of routines, which a record may list."""

from nes_pascal.syntax import tree
from nes_pascal.syntax.absent import ABSENT
from nes_pascal.syntax.expressions import ADDITION
from nes_pascal.syntax.lexer import Token
from nes_pascal.syntax.statements import StatementParser

_MODES = {"var": "var", "out": "var", "const": "const", "constref": "const"}
_DIRECTIVES = ("forward", "inline", "external", "overload", "static", "assembler", "depth")
_TYPE_STARTS = ("name", "number", "string", "-", "+", "true", "false")


class TypeParser(StatementParser):
    in_interface = False

    def opens(self, word: str) -> bool:
        """Whether this name is the keyword, and not one that is being declared."""
        return self.token.key == word and self.peek().kind == "name"

    def at_routine(self) -> bool:
        first = self.peek() if self.token.key == "class" else self.token
        return (
            first.kind in ("procedure", "function")
            or self.opens("task")
            or self.opens("constructor")
        )

    def type(self) -> tree.TypeExpression:
        self.descend()
        is_packable = self.peek().kind in ("array", "record") or self.peek().key == "set"
        if self.token.key == "packed" and is_packable:
            self.advance()
        at = self.token
        if self.is_enumeration():
            result: tree.TypeExpression = self.enumeration()
        elif self.accept("record"):
            result = self.record(at)
        elif self.accept("array"):
            result = self.array_type(at)
        elif self.token.key == "set" and self.peek().kind == "of":
            self.advance()
            self.expect("of")
            result = tree.SetType(at, self.type())
        elif self.is_absent_type():
            raise self.give_up("a type", ABSENT[at.key])
        elif at.kind in (*_TYPE_STARTS, "("):
            result = self.simple_type()
        elif at.kind in ("procedure", "function") and self.peek().kind != "name":
            result = self.routine_type()
        else:
            raise self.expected("a type")
        self.depth -= 1
        return result

    def routine_type(self) -> tree.RoutineType:
        heading = tree.RoutineDeclaration(self.token, self.advance().key)
        heading.parameters = self.parameters() if self.accept("(") else []
        if heading.is_function:
            self.expect(":", "a function states the type of its result")
            heading.result = self.type()
        if self.token.kind == "of":
            raise self.give_up("`;`", "there are no objects; pass the record as a parameter")
        return tree.RoutineType(heading.name, heading)

    def is_absent_type(self) -> bool:
        if self.token.key == "file":
            return self.peek().kind == "of"
        is_object = self.token.key in ("object", "class") and self.token.key not in self.type_names
        return is_object and self.peek().kind not in (";", ")", "..")

    def is_enumeration(self) -> bool:
        return self.token.kind == "(" and self.peek(2).kind in (",", ")", "=", ":=")

    def enumeration(self) -> tree.EnumerationType:
        result = tree.EnumerationType(self.advance(), [], {})
        while not result.members or self.accept(","):
            result.members.append(name := self.name())
            if self.accept("=") or self.accept(":="):
                result.values[name] = self.expression()
        self.expect(")")
        return result

    def simple_type(self) -> tree.TypeExpression:
        at, first = self.token, self.expression(ADDITION)
        if self.accept(".."):
            return tree.SubrangeType(at, first, self.expression(ADDITION))
        match first:
            case tree.Slice():
                raise self.give_up("a type", "a string states only its size, as in `string[20]`")
            case tree.Index(base=tree.Name(at=name)) if name.key == "string":
                return tree.StringType(at, first.index)
            case tree.Name() | tree.Field(base=tree.Name()):
                return tree.NamedType(first.at, first)
        raise self.expected("`..`", "give both bounds, as in `array[0..7] of byte`")

    def array_type(self, at: Token) -> tree.TypeExpression:
        if self.accept("of"):
            if self.token.kind == "const":
                raise self.give_up("a type", "all the elements have one type; write overloads")
            return tree.ArrayType(at, None, self.type())
        self.expect("[", "give its bounds, as in `array[0..7] of byte`")
        depth, indexes = self.depth, [self.type()]
        while self.accept(","):
            self.descend()
            indexes.append(self.type())
        self.expect("]")
        self.expect("of")
        result, self.depth = self.type(), depth
        for index in reversed(indexes):
            result = tree.ArrayType(at, index, result)
        return result

    def record(self, at: Token) -> tree.RecordType:
        result, visibility = tree.RecordType(at, [], [], {}), "public"
        while not self.accept("end"):
            self.refuse_absent_member()
            names: list[Token] = []
            if self.token.key in ("public", "private", "strict") and self.peek().kind not in (
                ":",
                ",",
            ):
                visibility = self.visibility()
            elif self.at_variants():
                result.variants = self.variant_part(names)
                if self.token.kind != "end":
                    raise self.give_up("`end`", "the variants come last, after fields and methods")
            elif self.at_routine():
                result.methods.append(method := self.heading())
                method.is_forward, names = True, [method.name]
            elif not self.accept("var"):
                result.fields.append(self.variables())
                names = result.fields[-1].names
                if self.token.kind != "end":
                    self.semicolon()
            result.hidden |= {name.key: visibility for name in names if visibility != "public"}
        return result

    def at_variants(self) -> bool:
        return self.token.key == "case" and self.peek().kind not in (":", ",")

    def variant_part(self, names: list[Token]) -> tree.VariantPart:
        """Adds the names of its fields to the list."""
        self.descend()
        at, tag = self.advance(), None
        if self.peek().kind == ":":
            names.append(tag := self.name())
            self.advance()
        result = tree.VariantPart(at, tag, self.type(), [])
        self.expect("of")
        while not result.arms or (self.accept(";") and self.token.kind not in ("end", ")")):
            result.arms.append(self.variant(names))
        if self.token.kind not in ("end", ")"):
            raise self.give_up("`;`", "a `;` stands between two variants")
        self.depth -= 1
        return result

    def variant(self, names: list[Token]) -> tree.Variant:
        if self.token.kind == "else" or self.at_routine():
            hint = "list each variant's labels; the variants come last, after fields and methods"
            raise self.give_up("a label", hint)
        self.operators = 0
        result = tree.Variant(self.ranges(), [])
        self.expect(":")
        self.expect("(", "a variant's fields stand in parentheses, as in `Coin: (Value: byte)`")
        while self.token.kind != ")" and not self.at_variants():
            result.fields.append(self.variables())
            names += result.fields[-1].names
            if self.token.kind != ")":
                self.semicolon()
        result.variants = self.variant_part(names) if self.at_variants() else None
        self.expect(")")
        return result

    def visibility(self) -> str:
        if (word := self.advance().key) != "strict":
            return word
        if self.token.key != "private":
            raise self.expected("`private`")
        return f"{word} {self.advance().key}"

    def refuse_absent_member(self) -> None:
        if self.opens("property") or (self.token.key, self.peek().key) == ("class", "operator"):
            raise self.give_up("a field or a method", ABSENT["property"])
        if self.token.kind in ("const", "type"):
            raise self.give_up("a field or a method", "declare it above the record")

    def heading(self) -> tree.RoutineDeclaration:
        is_static = self.token.key == "class" and bool(self.advance())
        keyword, record, name = self.advance().key, None, self.name()
        if self.accept("."):
            record, name = name, self.name()
        routine = tree.RoutineDeclaration(name, keyword)
        routine.record, routine.is_static = record, is_static
        routine.is_exported = self.in_interface
        if self.accept("("):
            routine.parameters = self.parameters()
        if routine.is_function and (routine.parameters is not None or self.token.kind != ";"):
            self.expect(":", "a function states the type of its result")
            routine.result = self.type()
        elif routine.is_task and self.token.kind == ":":
            raise self.expected("`;`", "a task has no result; give it a `var` parameter")
        self.semicolon()
        while self.token.key in _DIRECTIVES and self.peek().kind not in (":", ","):
            word = self.advance()
            routine.depth = self.expression() if word.key == "depth" else routine.depth
            routine.is_forward |= word.key == "forward"
            routine.is_inline |= word.key == "inline"
            routine.is_overload |= word.key == "overload"
            routine.external = word if word.key == "external" else routine.external
            self.semicolon()
        return routine

    def parameters(self) -> list[tree.Variables]:
        groups = []
        while not self.accept(")"):
            mode = _MODES.get(self.token.key, "") if self.peek().kind == "name" else ""
            if mode or self.token.kind in ("var", "const"):
                self.advance()
            names = self.names()
            self.expect(":", "every parameter has a type; for several types, write overloads")
            groups.append(tree.Variables(names, self.type()))
            groups[-1].mode = mode
            if self.accept("="):
                groups[-1].initial = self.expression()
            if self.token.kind != ")":
                self.semicolon()
        return groups

    def variables(self) -> tree.Variables:
        names = self.names()
        self.expect(":")
        return tree.Variables(names, self.type())

    def names(self) -> list[Token]:
        names = [self.name()]
        while self.accept(","):
            names.append(self.name())
        return names
