"""The checks on what `nes.save` and `nes.load` are given."""

from nes_pascal.builtins import saves
from nes_pascal.diagnostics import Code, with_article
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.hooks import hook
from nes_pascal.semantics.names.context import Context
from nes_pascal.types import OPEN_STRING, FittedString, RoutineType
from nes_pascal.types.saved import MOST_COLUMNS, columns_of, is_handle, stored_bytes
from nes_pascal.types.variants import scalars_in

MOST_BYTES = 0xFFFF  # the back end knows the real limit, which depends on the settings


@hook(saves.SAVE, saves.LOAD)
def _variable(context: Context, call: typed.ResolvedBuiltinCall) -> typed.Expression | None:
    given = call.operands[1]
    if not isinstance(given, typed.Place) or given.variable.is_temporary:
        message = "only a variable can be saved, since its type says how to load it"
        return context.error(Code.NOT_A_VARIABLE, given.at, message, "assign this to one first")
    if given.type is OPEN_STRING:
        message = "this string may have any size, and a saved one needs a size of its own"
        hint = "give the parameter a size, as in `string[20]`"
        return context.error(Code.TYPE_MISMATCH, given.at, message, hint)
    if isinstance(given.type, FittedString):
        given.type.is_measured = True
    if any(isinstance(each, RoutineType) for each, _ in scalars_in(given.type)):
        message = "this holds a routine, which the next build of the game may not have"
        hint = "save an enumeration, and look the routine up in a constant array"
        return context.error(Code.BAD_ROUTINE_VALUE, given.at, message, hint)
    for scalar, is_untagged in scalars_in(given.type):
        if is_untagged and is_handle(scalar):
            held = with_article(scalar.name)
            message = f"no tag says when this holds {held}, which is stored by its name"
            hint = "give the variants a tag field, as in `case Kind: TKind of`"
            return context.error(Code.VARIANT_CANNOT_BE_SAVED, given.at, message, hint)
    if len(columns := columns_of(given.type)) > MOST_COLUMNS:
        message = f"this has {len(columns)} fields in all, and a save can have {MOST_COLUMNS}"
        return context.error(Code.SAVE_TOO_LARGE, given.at, message, "make arrays of some")
    if (size := stored_bytes(columns)) > MOST_BYTES:
        message = f"a save of this takes {size} bytes, which no cartridge has room for"
        return context.error(Code.SAVE_TOO_LARGE, given.at, message, "save less")
    context.refer_to_saved(given)
    if call.builtin is saves.LOAD:  # like a routine with a `var` parameter
        call.calls = True
        context.usage.reads.setdefault(given.variable, given.at)
    return None
