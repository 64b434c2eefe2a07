"""The grammar of types."""

from nes_pascal.syntax import tree
from nes_pascal.syntax.absent import ABSENT
from nes_pascal.syntax.expressions import ADDITION
from nes_pascal.syntax.lexer import Token
from nes_pascal.syntax.statements import StatementParser

_TYPE_STARTS = ("name", "number", "string", "-", "+", "true", "false")


class TypeParser(StatementParser):
    def type(self) -> tree.TypeExpression:
        self.descend()
        if self.token.key == "packed" and self.peek().kind in ("array", "record"):
            self.advance()
        at = self.token
        if self.is_enumeration():
            result: tree.TypeExpression = self.enumeration()
        elif self.accept("record"):
            result = tree.RecordType(at, self.fields())
        elif self.accept("array"):
            result = self.array_type(at)
        elif self.is_absent_type():
            raise self.give_up("a type", ABSENT[at.key])
        elif at.kind in (*_TYPE_STARTS, "("):
            result = self.simple_type()
        else:
            is_routine = at.kind in ("procedure", "function")
            raise self.expected("a type", "choose a routine with `case`" * is_routine)
        self.depth -= 1
        return result

    def is_absent_type(self) -> bool:
        if self.token.key in ("set", "file"):
            return self.peek().kind == "of"
        is_object = self.token.key in ("object", "class") and self.token.key not in self.type_names
        return is_object and self.peek().kind not in (";", ")", "..")

    def is_enumeration(self) -> bool:
        return self.token.kind == "(" and self.peek(2).kind in (",", ")", "=", ":=")

    def enumeration(self) -> tree.EnumerationType:
        result = tree.EnumerationType(self.advance(), self.names())
        self.expect(")", "members are numbered from 0; for other numbers, declare constants")
        return result

    def simple_type(self) -> tree.TypeExpression:
        at, first = self.token, self.expression(ADDITION)
        if self.accept(".."):
            return tree.SubrangeType(at, first, self.expression(ADDITION))
        match first:
            case tree.Index(base=tree.Name(at=name)) if name.key == "string":
                return tree.StringType(at, first.index)
            case tree.Name() | tree.Field(base=tree.Name()):
                return tree.NamedType(first.at, first)
        raise self.expected("`..`", "give both bounds, as in `array[0..7] of byte`")

    def array_type(self, at: Token) -> tree.TypeExpression:
        self.expect("[", "every array has fixed bounds, as in `array[0..7] of byte`")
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

    def fields(self) -> list[tree.Variables]:
        groups = []
        while not self.accept("end"):
            if self.token.key == "case" and self.peek().kind == "name":
                raise self.give_up("a field", "records have no variants; list every field")
            groups.append(self.variables())
            if self.token.kind != "end":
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
