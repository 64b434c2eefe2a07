"""The standard routines. Most become other expressions, so later stages never hear of them."""

from collections.abc import Callable

from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import fixed_point, widths
from nes_pascal.semantics.bodies.folding import number
from nes_pascal.semantics.bodies.open_arrays import through_all
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.bodies.strings import length_of
from nes_pascal.semantics.bodies.updates import updated
from nes_pascal.semantics.typed import as_text
from nes_pascal.semantics.typed.open_arrays import Bound
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import (
    BOOLEAN,
    BYTE,
    CHAR,
    FIXED,
    INVALID,
    LONGWORD,
    OPEN_STRING,
    SHORTINT,
    WORD,
    ArrayType,
    FittedString,
    Scalar,
    SetType,
    String,
    Type,
    holds_tasks,
    is_fixed,
    is_integer,
    is_number,
)
from nes_pascal.types.open_arrays import OpenArray

Arguments = list[tree.Expression]
Check = Callable[[Parts, Token, Arguments], typed.Expression]
STANDARD: dict[str, tuple[tuple[int, ...], Check]] = {}  # with the argument counts that it allows


def standard(names: str, *counts: int) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        STANDARD.update(dict.fromkeys(names.split(), (counts, check)))
        return check

    return register


@standard("ord", 1)
def _ord(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    value = checker.operands.expression(arguments[0])
    if is_integer(value.type):
        return value
    if is_fixed(value.type):
        return checker.convert.not_ordinal(value)
    if isinstance(value.type, SetType):  # which a cast would take
        return checker.convert.misused(value.at, value.type)
    result = checker.convert.cast(value, BYTE)
    return number(name, result.value) if isinstance(result, typed.Constant) else result


@standard("chr", 1)
def _chr(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    return checker.convert.cast(checker.operands.value(arguments[0], BYTE), CHAR)


@standard("succ pred", 1)
def _step(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    value, symbol = checker.operands.ordinal(arguments[0]), "+" if name.key == "succ" else "-"
    if is_integer(value.type) or value.type is INVALID:
        return checker.operators.arithmetic(name, symbol, value, number(name, 1))
    kind = value.scalar.base
    if isinstance(value, typed.Constant):
        return checker.convert.constant_as(value, value.value + int(f"{symbol}1"), kind)
    one = typed.Constant(name, BYTE, 1)
    stepped = typed.Arithmetic(name, BYTE, symbol, widths.convert(value, BYTE), one)
    return checker.convert.cast(typed.RangeCheck(stepped, kind), kind)


def _type_of(checker: Parts, node: tree.Expression) -> Type | typed.Text:
    """Of a type's name or of a value, which is not evaluated."""
    found, _ = _looked_at(checker, node)
    if isinstance(found, typed.Constant) and is_integer(found.type) and not found.is_wide:
        return WORD if found.type.size > WORD.size else found.type  # as for `lo` and `hi`
    return found if isinstance(found, Type | typed.Text) else found.type


def _looked_at(
    checker: Parts, node: tree.Expression
) -> tuple[Type | typed.Expression, typed.Usage]:
    """Also gives what it uses, which counts only if it is evaluated after all."""
    own = typed.Usage()
    if isinstance(node, tree.Name | tree.Field) and isinstance(
        kind := checker.context.symbol(node), Type
    ):
        return kind, own
    if isinstance(found := checker.context.symbol(node), typed.Variable) and holds_tasks(
        found.type
    ):
        return found.type, own
    usage, checker.context.usage = checker.context.usage, own
    value = checker.operands.expression(node)
    checker.context.usage = usage
    return value, own


def _measured(checker: Parts, name: Token, node: tree.Expression) -> typed.Expression:
    """The `high` of an open array, or else its length."""
    array = checker.operands.expression(node)
    assert isinstance(array, typed.Place)
    return Bound(name, array, name.key == "high")


@standard("low high", 1)
def _bound(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    kind = _type_of(checker, arguments[0])
    if isinstance(kind, typed.Text):
        return number(name, 1 if name.key == "low" else len(kind.value))
    if isinstance(kind, FittedString) and name.key == "high":
        kind.is_measured = True
    if isinstance(kind, OpenArray) and name.key == "high":
        return _measured(checker, name, arguments[0])
    kind = kind.index if isinstance(kind, ArrayType) else kind
    kind = kind.element if isinstance(kind, SetType) else kind
    if not (isinstance(kind, Scalar) and (kind.ordered or is_fixed(kind))):
        return checker.context.error(
            Code.TYPE_MISMATCH, arguments[0].at, f"{kind.name} has no bounds"
        )
    value = kind.lowest if name.key == "low" else kind.highest
    if not is_integer(kind):
        return typed.Constant(name, kind.base, value)
    result = number(name, value)
    result.is_wide = kind.size > WORD.size
    return result


@standard("sizeof", 1)
def _sizeof(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    kind = _type_of(checker, arguments[0])
    if kind is INVALID:
        return typed.Expression(name, INVALID)
    if isinstance(kind, OpenArray) and kind.element is OPEN_STRING:
        return checker.convert.not_fixed(arguments[0].at)
    if isinstance(kind, OpenArray):
        length = checker.convert.cast(_measured(checker, name, arguments[0]), WORD)
        return checker.operators.arithmetic(name, "*", length, number(name, kind.element.size))
    if isinstance(kind, Type) and holds_tasks(kind):
        message = "the size of a task is not known until it is compiled"
        return checker.context.error(
            Code.MISUSE_OF_A_TASK, name, message, "the memory map gives it"
        )
    if isinstance(kind, FittedString):
        kind.is_measured = True
    return number(name, len(kind.value) if isinstance(kind, typed.Text) else kind.size)


@standard("length", 1)
def _length(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    found, usage = _looked_at(checker, arguments[0])
    kind = found if isinstance(found, Type) else found.type
    if isinstance(found, typed.Text) or kind is CHAR:
        return number(name, len(found.value) if isinstance(found, typed.Text) else 1)
    if isinstance(kind, OpenArray):
        return _measured(checker, name, arguments[0])
    if isinstance(kind, ArrayType) and not isinstance(kind, String):
        return number(name, kind.count)
    checker.context.usage.absorb(usage)
    found = checker.operands.expression(arguments[0]) if isinstance(found, Type) else found
    value = checker.convert.require(found, OPEN_STRING)
    return length_of(value) if isinstance(value, typed.Place) else typed.Expression(name, INVALID)


@standard("lo hi", 1)
def _half(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    """Of a byte variable, as in Free Pascal, these are its nibbles; of a longint, its words."""
    value = checker.operands.expression(arguments[0])
    if not is_integer(value.type):
        return checker.convert.require(value, WORD)
    is_constant = isinstance(value, typed.Constant)
    is_byte = value.type.size == 1 and not (is_constant or isinstance(value, widths.Formula))
    is_wide = value.is_wide if isinstance(value, typed.Constant) else value.type.size > WORD.size
    kind = BYTE if is_byte else LONGWORD if is_wide else WORD
    whole, bits = checker.convert.cast(value, kind), 4 * kind.size
    symbol, operand = ("shr", bits) if name.key == "hi" else ("and", (1 << bits) - 1)
    half = checker.convert.cast(
        checker.operators.arithmetic(name, symbol, whole, number(name, operand)),
        WORD if is_wide else BYTE,
    )
    return number(name, half.value) if isinstance(half, typed.Constant) else half


@standard("abs", 1)
def _abs(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    result = checker.operators.arithmetic(name, "abs", checker.operands.expression(arguments[0]))
    if isinstance(result, widths.Formula) and not result.scalar.signed:

        def warn() -> None:
            if not result.has_negative_operand:
                message = "this operand is unsigned, so `abs` leaves it as it is"
                hint = "for a distance, write `abs(smallint(A) - smallint(B))`"
                checker.context.reporter.report(Code.ABS_OF_UNSIGNED, name, message, hint)

        checker.context.once_settled.append(warn)
    return result


@standard("trunc floor round", 1)
def _whole(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    value = checker.operands.expression(arguments[0])
    if not is_number(value.type):
        return checker.convert.require(value, FIXED)
    return checker.convert.fixed.whole(name, name.key, value)


@standard("frac sqr", 1)
def _unary(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    return checker.operators.arithmetic(name, name.key, checker.operands.expression(arguments[0]))


def _limited(checker: Parts, name: Token, *given: typed.Expression) -> typed.Expression:
    value, low, high = given
    raised = checker.operators.arithmetic(name, "max", value, low)
    return checker.operators.arithmetic(name, "min", raised, high)


@standard("ensurerange", 3)
def _ensure_range(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    return _limited(checker, name, *map(checker.operands.expression, arguments))


@standard("sign", 1)
def _sign(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    value = checker.operands.expression(arguments[0])
    value = fixed_point.count_of(value) if is_fixed(value.type) else value
    sign = _limited(checker, name, value, number(name, -1), number(name, 1))
    return sign if isinstance(sign, typed.Constant) else checker.convert.cast(sign, SHORTINT)


@standard("odd", 1)
def _odd(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    if is_fixed((value := checker.operands.expression(arguments[0])).type):
        return checker.convert.not_ordinal(value)
    bit = checker.operators.arithmetic(name, "and", value, number(name, 1))
    return checker.convert.cast(checker.convert.cast(bit, BYTE), BOOLEAN)


@standard("min max", 2)
def _extreme(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    return checker.operators.arithmetic(
        name, name.key, *map(checker.operands.expression, arguments)
    )


@standard("assert", 1, 2)
def _assert(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    """A message that is not a constant is checked, but not shown."""
    text = b""
    for message in map(checker.operands.expression, arguments[1:]):
        if constant := as_text(message):
            text = constant.value
        else:
            checker.convert.require(message, OPEN_STRING)
    condition = checker.operands.value(arguments[0], BOOLEAN)
    return typed.Expansion(name, [typed.Assert(name, condition, text)])


@standard("exit", 0, 1)
def _exit(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    routine, steps = checker.context.routine, list[typed.Statement]()
    if not routine:
        hint = "put the code in a procedure, or skip the rest with `if`"
        return checker.context.error(
            Code.EXIT_OUTSIDE_A_ROUTINE, name, "`exit` is not in a routine", hint
        )
    if arguments and not routine.result:
        message = f"`{routine.name}` is not a function, so `exit` takes no value"
        return checker.context.error(Code.PROCEDURE_ARGUMENT_COUNT, name, message)
    if arguments and routine.result:
        value = checker.operands.value(arguments[0], routine.result.type)
        steps.append(typed.Assignment(name, typed.VariablePlace(name, routine.result), value))
    routine.has_exit = True
    for loop in checker.context.loops:
        loop.has_exit = True
        if isinstance(loop, typed.For) and loop.counter.variable is routine.result:
            loop.usage.reads.setdefault(loop.counter.variable, name)
    return typed.Expansion(name, [*steps, typed.Exit(name)])


@standard("include exclude", 2)
def _include(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    """As `S += [X]` or `S -= [X]`."""
    target = checker.references.target(arguments[0], Code.NOT_A_VARIABLE)
    if isinstance(target, typed.Place) and not isinstance(target.type, SetType):
        message = f"`{name.key}` changes a set, and this is a value of type {target.type.name}"
        target = checker.context.error(Code.TYPE_MISMATCH, target.at, message)
    member = tree.Set(arguments[1].at, [(arguments[1], arguments[1])])
    operator = Token(name.source, name.offset, *["+" if name.key == "include" else "-"] * 2)
    return typed.Expansion(name, [updated(checker, name, target, operator, member)])


def _is_size_of(count: tree.Expression, whole: tree.Expression) -> bool:
    match count, whole:
        case tree.Call(callee=tree.Name(at=callee), arguments=[tree.Name(at=given)]), tree.Name():
            return (callee.key, given.key) == ("sizeof", whole.at.key)
    return False


def _fill_each(at: Token, array: typed.Place, value: typed.Expression) -> typed.Statement:
    """The value is worked out once."""
    assert isinstance(array.type, OpenArray)
    loop, held = through_all(at, array), typed.Variable("value", BYTE, at, typed.Home.LOCAL)
    element, byte = (
        typed.ElementPlace(array, array.type, loop.counter),
        typed.VariablePlace(at, held),
    )
    loop.body = [typed.Fill(at, element, None, byte)]
    return typed.With(at, typed.Opened(array), [typed.Assignment(at, byte, value), loop])


@standard("fillchar", 3)
def _fillchar(checker: Parts, name: Token, arguments: Arguments) -> typed.Expression:
    place = checker.references.target(arguments[0], Code.NOT_A_VARIABLE)
    count, value = (
        checker.operands.value(arguments[1], WORD),
        checker.operands.ordinal(arguments[2]),
    )
    value = (
        checker.convert.require(value, BYTE)
        if is_integer(value.type)
        else checker.convert.cast(value, BYTE)
    )
    if not isinstance(place, typed.Place) or INVALID in (count.type, value.type):
        return typed.Expression(name, INVALID)
    if isinstance(value, typed.Constant):
        checker.context.resources.notes.written.add(value.value)
    elif any(stripe.scalar.base is CHAR for stripe in place.type.stripes()):
        checker.context.resources.notes.computes_text = True
    if isinstance(place.type, OpenArray) and _is_size_of(arguments[1], arguments[0]):
        return typed.Expansion(name, [_fill_each(name, place, value)])
    if isinstance(count, typed.Constant) and count.value == place.type.size:
        return typed.Expansion(name, [typed.Fill(name, place, None, value)])
    whole = place
    while isinstance(whole, typed.ElementPlace):
        whole = whole.array
    if place.type.stripe_count > 1 or whole.type.is_flat:
        message = f"a value of type {place.type.name} can only be filled whole"
        hint = "pass its `sizeof`; only arrays of one-byte elements lie in order in memory"
        return checker.context.error(Code.BAD_FILL, count.at, message, hint)
    is_fixed_in_size = not isinstance(whole.type, OpenArray)
    if is_fixed_in_size and isinstance(count, typed.Constant) and count.value > whole.type.size:
        message = f"this fills {count.value} bytes, and the array has {whole.type.size}"
        return checker.context.error(Code.BAD_FILL, count.at, message)
    return typed.Expansion(name, [typed.Fill(name, place, count, value)])
