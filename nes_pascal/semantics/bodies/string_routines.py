"""The standard routines for strings."""

from string import ascii_lowercase, ascii_uppercase, digits

from nes_pascal.diagnostics import Code, with_article
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import widths
from nes_pascal.semantics.bodies.fixed_point import HOW_TO_ROUND
from nes_pascal.semantics.bodies.folding import number
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.bodies.standard import Arguments, standard
from nes_pascal.semantics.bodies.strings import joined
from nes_pascal.semantics.typed.strings import Edit, StringOperation, StringQuery
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import (
    BOOLEAN,
    BYTE,
    CHAR,
    INVALID,
    LONGINT,
    OPEN_STRING,
    STRING,
    WORD,
    Record,
    String,
    base_of,
    is_fixed,
    is_integer,
)

_READING = Record("the result of val", [("Value", LONGINT), ("Code", WORD)])


def whole_number(checker: Parts, value: typed.Expression) -> typed.Expression:
    """An index, a count or a number to show. As in Free Pascal, `pos(...) - 1` may be -1."""
    if not is_integer(value.type):
        return checker.convert.require(value, LONGINT)
    if isinstance(value, typed.Constant) and not checker.operators.fit_a_type([value]):
        return typed.Expression(value.at, INVALID)
    return widths.settle_unwrapped(value)


def _numbers(checker: Parts, nodes: Arguments) -> list[typed.Expression]:
    return [whole_number(checker, checker.operands.expression(node)) for node in nodes]


def _are_sound(*nodes: typed.Expression) -> bool:
    return all(node.type is not INVALID for node in nodes)


def _string_variable(checker: Parts, name: Token, node: tree.Expression) -> typed.Expression:
    place = checker.references.target(node, Code.NOT_A_VARIABLE)
    if isinstance(place.type, String) or place.type is INVALID:
        return place
    message = f"`{name.text}` changes a string, and this is {with_article(place.type.name)}"
    hint = "an array has a fixed length; shift its elements with `move`"
    return checker.context.error(Code.TYPE_MISMATCH, place.at, message, hint)


@standard("concat", *range(1, STRING.size))
def _concat(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    return joined(checker.convert, [*map(checker.operands.expression, arguments)])


@standard("copy", 2, 3)
def _copy(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    source = checker.operands.value(arguments[0], OPEN_STRING)
    index, count, *_ = *_numbers(checker, arguments[1:]), number(name, STRING.capacity)
    if not _are_sound(source, index, count):
        return typed.Expression(name, INVALID)
    match source, index, count:
        case typed.Text(value=text), typed.Constant(value=first), typed.Constant(value=most):
            return typed.Text(name, text[max(first - 1, 0) :][: max(most, 0)])
    return checker.convert.computed(StringOperation(name, "copy", source, index, count))


@standard("pos", 2, 3)
def _pos(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    strings = [checker.operands.value(each, OPEN_STRING) for each in arguments[:2]]
    start, *_ = *_numbers(checker, arguments[2:]), number(name, 1)
    if not _are_sound(*strings, start):
        return typed.Expression(name, INVALID)
    return StringQuery(name, BYTE, "pos", *strings, start)


@standard("upcase uppercase lowercase", 1)
def _recased(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    value, lowers = checker.operands.expression(arguments[0]), name.key == "lowercase"
    operator, letters = ("lowercase", ascii_lowercase) if lowers else ("upcase", ascii_uppercase)
    if text := typed.as_text(value):
        changed = text.value.lower() if lowers else text.value.upper()
        return checker.operators.text(name, list(changed))
    checker.context.resources.notes.written.update(letters.encode())
    if base_of(value.type) is CHAR:
        return StringQuery(name, CHAR, operator, value)
    if not _are_sound(value := checker.convert.require(value, OPEN_STRING)):
        return value
    return checker.convert.computed(StringOperation(name, operator, value))


def _in_decimal(checker: Parts, name: Token, node: tree.Expression) -> typed.Expression:
    given, *widths_ = (node.value, node.width) if isinstance(node, tree.Formatted) else (node,)
    value = checker.operands.expression(given)
    if not (is_integer(value.type) or value.type is INVALID):
        message = f"`{name.text}` writes an integer, and this is {with_article(value.type.name)}"
        hint = "use `ord`, or look a name up in a constant array of strings"
        hint = HOW_TO_ROUND if is_fixed(value.type) else hint
        return checker.context.error(Code.TYPE_MISMATCH, value.at, message, hint)
    operands = [whole_number(checker, value), *_numbers(checker, widths_)]
    if not _are_sound(*operands):
        return typed.Expression(name, INVALID)
    characters = digits + "-" * operands[0].scalar.signed + " " * bool(widths_)
    checker.context.resources.notes.written.update(characters.encode())
    return checker.convert.computed(StringOperation(name, "str", *operands))


@standard("inttostr", 1)
def _int_to_str(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    return _in_decimal(checker, name, arguments[0])


@standard("str", 2)
def _str(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    text = _in_decimal(checker, name, arguments[0])
    target = _string_variable(checker, name, arguments[1])
    if not isinstance(target, typed.Place):
        return target
    return typed.Expansion(name, [typed.Assignment(name, target, text)])


@standard("val", 2, 3)
def _val(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    source = checker.operands.value(arguments[0], OPEN_STRING)
    reading = typed.VariablePlace(name, typed.Variable("val", _READING, name, typed.Home.LOCAL))
    steps = []
    for node, field in zip(arguments[1:], _READING.fields.values(), strict=False):
        place = checker.references.target(node, Code.NOT_A_VARIABLE)
        if not isinstance(place, typed.Place):
            return place
        if not is_integer(place.type):
            message = f"`{name.text}` gives an integer, and this is {with_article(place.type.name)}"
            return checker.context.error(Code.TYPE_MISMATCH, place.at, message)
        part = widths.convert(typed.FieldPlace(name, reading, field), place.scalar.base)
        steps.append(typed.Assignment(name, place, checker.convert.require(part, place.type)))
    is_signed = typed.Constant(name, BOOLEAN, int(steps[0].target.scalar.signed))
    query = StringQuery(name, _READING, "val", source, is_signed)
    return typed.Expansion(name, [typed.Assignment(name, reading, query), *steps])


@standard("insert delete", 3)
@standard("setlength", 2)
def _edit(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    inserts = name.key == "insert"
    operands = [checker.operands.value(each, OPEN_STRING) for each in arguments[:inserts]]
    target = _string_variable(checker, name, arguments[inserts])
    operands += _numbers(checker, arguments[inserts + 1 :])
    if not (isinstance(target, typed.Place) and _are_sound(*operands)):
        return typed.Expression(name, INVALID)
    checker.context.usage.reads.setdefault(target.variable, target.at)
    return typed.Expansion(name, [Edit(name, name.key, target, operands)])
