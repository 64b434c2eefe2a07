"""Turns type expressions into types."""

from collections.abc import Callable

from nes_pascal.diagnostics import Code, with_article
from nes_pascal.semantics import typed
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.operands import Operands
from nes_pascal.semantics.names.records import Records
from nes_pascal.syntax import tree
from nes_pascal.syntax.cursor import MAX_NESTING
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import (
    BOOLEAN,
    CHAR,
    INVALID,
    MAX_BYTES,
    MAX_ELEMENTS,
    MAX_SET_MEMBERS,
    OPEN_STRING,
    STRING,
    ArrayType,
    Enumeration,
    Scalar,
    SetType,
    String,
    Type,
    base_of,
    holds_tasks,
    integer_storing,
    is_integer,
)
from nes_pascal.types.open_arrays import OpenArray

MAX_MEMBERS = MAX_INSTANCES = 256


class Types:
    heading: Callable[[tree.RoutineDeclaration], typed.Routine]  # which in turn needs the types

    def __init__(self, context: Context, operands: Operands) -> None:
        self.context = context
        self.operands = operands
        self.declaring: Token | None = None  # the type whose declaration is being read

    def type(self, node: tree.TypeExpression, name: str = "") -> Type:
        match node:
            case tree.NamedType():
                return self.named_type(node.name)
            case tree.EnumerationType():
                return self.enumeration(node, name or "an enumeration")
            case tree.SubrangeType():
                return self.subrange(node, name)
            case tree.RoutineType():
                return self.routine_type(node, name)
            case tree.StringType():
                return self.string(node, name)
            case tree.SetType():
                return self.set(node, name)
            case tree.RecordType():
                records = Records(self.context, self.operands, self.value_type)
                kind = records.record(node, name or "a record")
                if node.methods and (self.context.routine or not name):
                    message = "a record with methods needs a name of its own, outside any routine"
                    hint = "declare it as `type Name = record ... end;`"
                    kind = self.context.error(Code.BAD_METHOD, node.at, message, hint).type
            case tree.ArrayType():
                kind = self.array(node, name)
        if kind.depth <= MAX_NESTING:
            return kind
        message = f"this type is nested more than {MAX_NESTING} levels deep"
        return self.context.error(Code.NESTED_TOO_DEEPLY, node.at, message).type

    def value_type(self, node: tree.TypeExpression) -> Type:
        """For all but a global variable."""
        if not holds_tasks(kind := self.type(node)):
            return kind
        message = "an instance of a task is a global variable, or an element of a global array"
        hint = "keep the instances in an array of their own, and use an index here"
        return self.context.error(Code.MISUSE_OF_A_TASK, node.at, message, hint).type

    def named_type(self, node: tree.Expression) -> Type:
        if isinstance(found := self.context.symbol(node, (Type,)), Type):
            return found
        if (
            isinstance(task := self.context.symbol(node, (typed.Routine,)), typed.Routine)
            and task.task_type
        ):
            return task.task_type
        if self.declaring and self.declaring.key == node.at.key:
            message = f"`{node.at.text}` cannot contain itself"
            return self.context.error(Code.RECORD_CONTAINS_ITSELF, node.at, message).type
        if isinstance(self.context.symbol(node), typed.Constant):
            hint = f"for an array of that many, write `array[0..{node.at.text} - 1]`"
            return self.context.error(
                Code.UNKNOWN_TYPE, node.at, "a constant is no type", hint
            ).type
        return self.context.unknown(Code.UNKNOWN_TYPE, node.at, "type", Type).type

    def enumeration(self, node: tree.EnumerationType, name: str) -> Type:
        members = self.context.distinct(node.members, Code.DUPLICATE_MEMBER)
        if len(members) > MAX_MEMBERS:
            message = f"an enumeration has at most {MAX_MEMBERS} members"
            self.context.error(Code.TOO_MANY_MEMBERS, members[MAX_MEMBERS], message)
        kind, number = Enumeration(name, []), -1
        for member in members:
            given = node.values.get(member)
            number = self.member_number(given, kind) if given else number + 1
            if not 0 <= number < MAX_MEMBERS and len(members) <= MAX_MEMBERS:
                message = f"`{member.text}` would be {number}, and a member is from 0 to 255"
                hint = "for other numbers, declare constants"
                self.context.error(Code.BAD_MEMBER_VALUE, member, message, hint)
            kind.add(member.text, number := number if 0 <= number < MAX_MEMBERS else 0)
            self.context.declare(member, typed.Constant(member, kind, number))
        return kind

    def member_number(self, node: tree.Expression, kind: Enumeration) -> int:
        value = self.operands.known_ordinal(node, None, Code.NOT_A_CONSTANT)
        if value and not (is_integer(value.type) or value.type is kind):
            message = f"a member's value is a number, not {with_article(value.type.name)}"
            self.context.error(Code.BAD_MEMBER_VALUE, value.at, message, "use `ord`")
        return value.value if value else 0

    def subrange(self, node: tree.SubrangeType, name: str) -> Type:
        code = Code.BAD_ARRAY_BOUNDS
        first, last = (
            self.operands.known_ordinal(bound, None, code) for bound in (node.low, node.high)
        )
        if not (first and last):
            return INVALID
        low, high = first.value, last.value
        integers = is_integer(first.type) and is_integer(last.type)
        base = integer_storing(low, high) if integers else first.scalar.base
        if not integers and base is not base_of(last.type):
            message = "the two bounds have different types"
        elif low > high:
            message = f"the bounds {low}..{high} are reversed"
        elif not (base.holds(low) and base.holds(high)):
            message = f"the bounds {low}..{high} do not fit 32 bits"
        else:
            bounds = "..".join(_spelt(base, bound) for bound in (low, high))
            return Scalar(name or bounds, low, high, ordered=True, base=base)
        return self.context.error(code, last.at, message).type

    def routine_type(self, node: tree.RoutineType, name: str) -> Type:
        heading = self.heading(node.heading)
        heading.name, heading.outer = name or node.at.key, None
        heading.key = (*self.context.key_of(heading.name), "(type)")
        return self.context.routine_types.new(name or heading.heading, heading)

    def string(self, node: tree.StringType, name: str) -> Type:
        if not (size := self.operands.known_ordinal(node.capacity, None, Code.BAD_ARRAY_BOUNDS)):
            return INVALID
        if is_integer(size.type) and 0 < size.value <= STRING.capacity:
            return String(name or f"string[{size.value}]", size.value)
        message = f"a string holds from 1 to {STRING.capacity} characters"
        return self.context.error(Code.BAD_ARRAY_BOUNDS, size.at, message).type

    def set(self, node: tree.SetType, name: str) -> Type:
        if (element := self.type(node.element)) is INVALID:
            return INVALID
        hint = "use an enumeration, `char`, `byte` or a subrange such as `1..100`"
        if not (isinstance(element, Scalar) and element.ordered):
            message = f"{element.name} is not an ordinal type, so there is no set of it"
        elif element.highest - element.lowest >= MAX_SET_MEMBERS:
            message = f"{element.name} has more values than the {MAX_SET_MEMBERS} that a set holds"
        else:
            return SetType(name or f"set of {element.name}", element)
        return self.context.error(Code.BAD_SET, node.element.at, message, hint).type

    def parameter_type(self, group: tree.Variables) -> Type:
        """A `string` that is not `var` takes one of any size, in an open array too."""
        if not isinstance(node := group.type, tree.ArrayType) or node.index:
            kind = self.value_type(node)
            return OPEN_STRING if kind is STRING and group.mode != "var" else kind
        if (element := self.value_type(node.element)) is INVALID:
            return INVALID
        return OpenArray(OPEN_STRING if element is STRING and group.mode != "var" else element)

    def array(self, node: tree.ArrayType, name: str) -> Type:
        if not node.index:
            message = "only a parameter can be an array without bounds"
            hint = "give it bounds, as in `array[0..7] of byte`, and count the elements in use"
            return self.context.error(Code.MISPLACED_OPEN_ARRAY, node.at, message, hint).type
        index, element = self.type(node.index), self.type(node.element)
        if index is INVALID:
            return INVALID
        if not (isinstance(index, Scalar) and index.ordered):
            message = f"{index.name} is not an ordinal type, so it cannot index an array"
            return self.context.error(Code.BAD_INDEX_TYPE, node.index.at, message).type
        if index.size > 2:
            message = f"the bounds of an array must fit 16 bits, and {index.name} does not"
            return self.context.error(Code.BAD_ARRAY_BOUNDS, node.index.at, message).type
        kind = ArrayType(name or f"array[{index.name}] of {element.name}"[:200], index, element)
        if holds_tasks(kind) and kind.size > MAX_INSTANCES:
            message = f"an array holds at most {MAX_INSTANCES} instances of a task"
            return self.context.error(Code.MISUSE_OF_A_TASK, node.index.at, message).type
        if kind.longest_stripe > MAX_ELEMENTS:
            count = f"{kind.longest_stripe:,} elements in all its dimensions"
            message = f"this array has {count}, and the limit is {MAX_ELEMENTS:,}"
        elif kind.size > MAX_BYTES:
            message = f"this array has {kind.size:,} bytes, and the limit is {MAX_BYTES:,}"
        else:
            return kind
        hint = "split it into several arrays"
        return self.context.error(Code.BAD_ARRAY_BOUNDS, node.index.at, message, hint).type


def _spelt(kind: Scalar, value: int) -> str:
    if isinstance(kind, Enumeration):
        return kind.members[value]
    return f"#{value}" if kind is CHAR else str(bool(value) if kind is BOOLEAN else value).lower()
