"""Checks a `nes.*` call against its descriptor. Nothing here knows any one builtin."""

from typing import NamedTuple

from nes_pascal.builtins import BY_NAME, IN_DIALOGUE, BuiltinDescriptor, Parameter, dialogue
from nes_pascal.builtins.controllers import BUTTONS
from nes_pascal.builtins.saves import ANY_VARIABLE
from nes_pascal.diagnostics import Code, did_you_mean
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import (
    drawing_hooks,
    figure_hooks,
    save_hooks,
    sheet_hooks,
    world_hooks,
)
from nes_pascal.semantics.bodies.hooks import HOOKS
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.typed import as_text
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import ANY_ARRAY, ANY_NUMBER, BYTE, INVALID, OPEN_STRING, Scalar
from nes_pascal.types.open_arrays import OpenArray

__all__ = [
    "SPECIAL_CONSTRUCTS",
    "BuiltinCall",
    "drawing_hooks",
    "figure_hooks",
    "resolve_builtin",
    "save_hooks",
    "sheet_hooks",
    "world_hooks",
]

SPECIAL_CONSTRUCTS = ("run", "on_update", "on_vblank", "load_background", "import_metasprite")


class BuiltinCall(NamedTuple):
    name: Token
    arguments: list[tree.Expression]


def resolve_builtin(checker: Parts, call: BuiltinCall, as_value: bool) -> typed.Expression:
    name = call.name
    if name.key in BUTTONS and as_value and not call.arguments:
        button = typed.Constant(name, BYTE, BUTTONS[name.key])
        button.wraps = True
        return button
    is_in_dialogue = checker.context.unit_name.lower() == dialogue.UNIT
    descriptor = (IN_DIALOGUE if is_in_dialogue else BY_NAME).get(name.key)
    if not descriptor or bool(descriptor.result) != as_value:
        return _reject(checker, name, as_value)
    checker.context.usage.builtins.setdefault(descriptor, name)
    left_out = descriptor.parameters[len(call.arguments) :]
    defaults: list[typed.Expression] = [
        typed.Constant(name, each.type, each.default)
        for each in left_out
        if each.default is not None and isinstance(each.type, Scalar)
    ]
    if len(call.arguments) + len(defaults) != len(descriptor.parameters):
        message = f"`nes.{descriptor.name}` is given {len(call.arguments)} argument(s)"
        return checker.context.error(descriptor.count_code, name, message, descriptor.fix_text)
    arguments = [
        _argument(checker, descriptor, parameter, argument)
        for parameter, argument in zip(descriptor.parameters, call.arguments, strict=False)
    ] + defaults
    if any(argument.type is INVALID for argument in arguments):
        return typed.Expression(name, INVALID)
    for argument in (each for each in arguments if isinstance(each.type, OpenArray)):
        return checker.convert.not_fixed(argument.at)
    declared = descriptor.result or INVALID
    result = checker.context.resources.widened.get(declared, declared)
    resolved = typed.ResolvedBuiltinCall(name, result, descriptor, arguments)
    replacement = HOOKS[descriptor](checker.context, resolved) if descriptor in HOOKS else None
    if isinstance(replacement, typed.Handle):
        checker.context.usage.handles[replacement] = name
    return replacement or resolved


def _argument(
    checker: Parts,
    descriptor: BuiltinDescriptor,
    parameter: Parameter,
    node: tree.Expression,
) -> typed.Expression:
    is_for_the_hook = parameter.type in (ANY_ARRAY, ANY_NUMBER, ANY_VARIABLE)
    if is_for_the_hook and not parameter.out:
        return checker.operands.expression(node)
    if parameter.type is OPEN_STRING:
        text = checker.operands.expression(node, OPEN_STRING)
        if isinstance(text.type, Scalar) and text.type is not INVALID and not as_text(text):
            message = f"expected a string, found {text.type.name}"
            hint = "`nes.print_number` prints a number, and `nes.print_char` a character"
            return checker.context.error(Code.TYPE_MISMATCH, text.at, message, hint)
        return checker.convert.require(text, OPEN_STRING)
    kind = checker.context.resources.widened.get(parameter.type, parameter.type)
    if not parameter.out:
        return checker.operands.value(node, kind, descriptor.type_code)
    place = checker.references.target(node, Code.NOT_A_VARIABLE)
    if parameter.is_read and isinstance(place, typed.Place):
        checker.context.usage.reads.setdefault(place.variable, place.at)
    return place if is_for_the_hook else checker.convert.require(place, kind)


def _reject(checker: Parts, name: Token, as_value: bool) -> typed.Expression:
    known = [*BY_NAME, *BUTTONS, *SPECIAL_CONSTRUCTS]
    if name.key in known:
        problem = "has no value" if as_value else "gives a value, which must be used"
        return checker.context.error(
            Code.BUILTIN_VALUE_OR_STATEMENT, name, f"`nes.{name.text}` {problem}"
        )
    code = Code.NOT_A_BUTTON if name.key.startswith("button_") else Code.UNKNOWN_BUILTIN
    hint = did_you_mean(name.text, known).replace("`", "`nes.", 1)
    return checker.context.error(code, name, f"there is no `nes.{name.text}`", hint)
