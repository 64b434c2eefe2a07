"""The syntax tree: the program as it was written."""

from __future__ import annotations

from dataclasses import dataclass

from nes_pascal.syntax.lexer import Token


@dataclass(eq=False)
class Expression:
    at: Token


class Name(Expression):
    pass


class Number(Expression):
    pass


class Boolean(Expression):
    pass


class InvalidExpression(Expression):
    """Stands where a syntax error has been reported."""


@dataclass(eq=False)
class Field(Expression):
    """`base.at`: a record's field, a builtin or a part of an asset."""

    base: Expression


@dataclass(eq=False)
class Index(Expression):
    base: Expression
    index: Expression


@dataclass(eq=False)
class Call(Expression):
    callee: Expression
    arguments: list[Expression]


@dataclass(eq=False)
class Unary(Expression):
    operand: Expression


@dataclass(eq=False)
class Binary(Expression):
    left: Expression
    right: Expression


@dataclass(eq=False)
class Statement:
    at: Token


class InvalidStatement(Statement):
    """Stands where a syntax error has been reported."""


class LoopExit(Statement):
    """`break` or `continue`."""


@dataclass(eq=False)
class Assignment(Statement):
    target: Expression
    value: Expression


@dataclass(eq=False)
class CallStatement(Statement):
    callee: Expression
    arguments: list[Expression]


@dataclass(eq=False)
class Increment(Statement):
    """`inc` or `dec`."""

    target: Expression
    amount: Expression | None


@dataclass(eq=False)
class If(Statement):
    """A whole `else if` chain, so that a long one is not a deep one."""

    arms: list[tuple[Expression, list[Statement]]]
    otherwise: list[Statement]


@dataclass(eq=False)
class While(Statement):
    condition: Expression
    body: list[Statement]


@dataclass(eq=False)
class Repeat(Statement):
    body: list[Statement]
    condition: Expression


@dataclass(eq=False)
class For(Statement):
    variable: Name
    first: Expression
    last: Expression
    step: int
    body: list[Statement]


@dataclass(eq=False)
class TypeExpression:
    at: Token


class NamedType(TypeExpression):
    pass


@dataclass(eq=False)
class EnumerationType(TypeExpression):
    members: list[Token]


@dataclass(eq=False)
class RecordType(TypeExpression):
    fields: list[Variables]


@dataclass(eq=False)
class ArrayType(TypeExpression):
    low: Expression
    high: Expression
    element: TypeExpression


@dataclass(eq=False)
class Variables:
    """`A, B: byte`, as variables, fields or parameters."""

    names: list[Token]
    type: TypeExpression


@dataclass(eq=False)
class TypeDeclaration:
    name: Token
    type: TypeExpression


@dataclass(eq=False)
class ConstantDeclaration:
    name: Token
    type: TypeExpression
    value: Expression


@dataclass(eq=False)
class RoutineDeclaration:
    name: Token
    parameters: list[Variables]
    result: TypeExpression | None
    body: list[Statement]


Declaration = Variables | TypeDeclaration | ConstantDeclaration | RoutineDeclaration


@dataclass(eq=False)
class Program:
    name: Token
    declarations: list[Declaration]
    body: list[Statement]
    end: Token
    skipped_names: set[str]  # in text lost to a syntax error, where they may have been declared
