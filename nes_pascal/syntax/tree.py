"""The syntax tree: the program as it was written."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from nes_pascal.syntax.directives import Findings
from nes_pascal.syntax.lexer import Token


@dataclass(eq=False)
class Expression:
    at: Token


class Name(Expression):
    pass


class Number(Expression):
    pass


class String(Expression):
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
class Slice(Index):
    last: Expression


@dataclass(eq=False)
class Call(Expression):
    callee: Expression
    arguments: list[Expression]


@dataclass(eq=False)
class Formatted(Expression):
    """`Value:Width`, in a call of `str`."""

    value: Expression
    width: Expression


@dataclass(eq=False)
class RoutineValue(Expression):
    """`@Name`."""

    name: Expression


@dataclass(eq=False)
class Unary(Expression):
    operand: Expression


@dataclass(eq=False)
class Binary(Expression):
    left: Expression
    right: Expression
    first: Token
    last: Token


@dataclass(eq=False)
class Parentheses(Expression):
    """Round one expression, or round the elements of an array constant."""

    items: list[Expression]


@dataclass(eq=False)
class RecordValue(Expression):
    fields: list[tuple[Token, Expression]]


Range = tuple[Expression, Expression]  # the same node twice for a single value


@dataclass(eq=False)
class Set(Expression):
    members: list[Range]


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
class Update(Statement):
    """`+=` and its kin."""

    target: Expression
    operator: Token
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
class Case(Statement):
    selector: Expression
    arms: list[tuple[list[Range], list[Statement]]]
    otherwise: list[Statement] | None


@dataclass(eq=False)
class With(Statement):
    record: Expression
    body: list[Statement]
    end: Token  # the first after it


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
    variable: Expression
    first: Expression
    last: Expression
    step: int
    body: list[Statement]


@dataclass(eq=False)
class ForIn(Statement):
    variable: Expression
    source: Expression
    body: list[Statement]


@dataclass(eq=False)
class Instruction:
    at: Token  # its mnemonic
    prefix: str = ""  # `#`, `#<` or `#>`
    operand: Expression | None = None
    index: str = ""  # `x` or `y`


@dataclass(eq=False)
class Assembly(Statement):
    instructions: list[Instruction]
    labels: list[tuple[Token, int]]  # each with the position of the instruction after it


@dataclass(eq=False)
class TypeExpression:
    at: Token


@dataclass(eq=False)
class NamedType(TypeExpression):
    name: Expression  # perhaps with its unit's


@dataclass(eq=False)
class RoutineType(TypeExpression):
    heading: RoutineDeclaration


@dataclass(eq=False)
class SubrangeType(TypeExpression):
    low: Expression
    high: Expression


@dataclass(eq=False)
class StringType(TypeExpression):
    capacity: Expression


@dataclass(eq=False)
class EnumerationType(TypeExpression):
    members: list[Token]
    values: dict[Token, Expression]  # of those that state one


@dataclass(eq=False)
class SetType(TypeExpression):
    element: TypeExpression


@dataclass(eq=False)
class Variant:
    labels: list[Range]
    fields: list[Variables]
    variants: VariantPart | None = None


@dataclass(eq=False)
class VariantPart:
    """`case Tag: T of`, and all that follows it."""

    at: Token
    tag: Token | None
    type: TypeExpression
    arms: list[Variant]


@dataclass(eq=False)
class RecordType(TypeExpression):
    fields: list[Variables]
    methods: list[RoutineDeclaration]
    hidden: dict[str, str]  # `private` or `strict private`, by the member's key
    variants: VariantPart | None = None


@dataclass(eq=False)
class ArrayType(TypeExpression):
    index: TypeExpression | None  # an open array has none
    element: TypeExpression


@dataclass(eq=False)
class Variables:
    """`A, B: byte`, as variables, fields or parameters."""

    names: list[Token]
    type: TypeExpression
    mode: str = ""  # `var` or `const` for a parameter, or `state`
    initial: Expression | None = None  # of a parameter, its default
    address: Expression | None = None


@dataclass(eq=False)
class TypeDeclaration:
    name: Token
    type: TypeExpression


@dataclass(eq=False)
class ConstantDeclaration:
    name: Token
    type: TypeExpression | None
    value: Expression


class RoutineDeclaration:
    def __init__(self, name: Token, keyword: str) -> None:
        self.name = self.begin = self.end = name
        self.is_function = keyword == "function"
        self.is_constructor = keyword == "constructor"
        self.is_static = False  # a `class` method, which has no `Self`
        self.record: Token | None = None  # before the dot, where a method gets its body
        self.is_task = keyword == "task"
        self.parameters: list[Variables] | None = None  # None without parentheses
        self.result: TypeExpression | None = None
        self.locals: list[Declaration] = []
        self.body: list[Statement] = []
        self.words: list[str] = []  # of a task: all its tokens
        self.is_forward = self.is_overload = self.is_inline = self.is_exported = False
        self.external: Token | None = None
        self.depth: Expression | None = None  # of its recursion
        self.text = ""  # from its name to its end, if it has a body that no directive touches
        self.unparsed: Callable[[], None] | None = None  # fills in its locals and its body


Declaration = Variables | TypeDeclaration | ConstantDeclaration | RoutineDeclaration


class Module:
    """A program or a unit. A program has no interface."""

    def __init__(self, name: Token) -> None:
        self.name = self.end = name
        self.interface_uses: list[Token] = []
        self.interface: list[Declaration] = []
        self.uses: list[Token] = []
        self.declarations: list[Declaration] = []
        self.body: list[Statement] = []
        self.findings = Findings()
        self.interface_words: list[str] = []
        self.declared_words: list[str] = []  # the rest, but for bodies
        self.skipped_names: set[str] = set()  # lost to a syntax error, and perhaps declared there
