"""The checks on the calls of worlds."""

from nes_pascal.assets.models.kinds import PROPERTY_BYTES, fractions_of
from nes_pascal.builtins import objects, worlds
from nes_pascal.diagnostics import Code
from nes_pascal.semantics.bodies.hooks import hook, within
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.typed import Constant, ResolvedBuiltinCall
from nes_pascal.types import FIXED, PROPERTY, WORD

_FARTHEST = 0x7FFF  # the runtime takes a higher place for a negative one


@hook(worlds.SHOW_WORLD, worlds.SET_CAMERA)
def _camera(_: Context, call: ResolvedBuiltinCall) -> ResolvedBuiltinCall:
    """A huge constant has not wrapped round, and means the far end."""
    operands = [
        Constant(each.at, WORD, _FARTHEST)
        if isinstance(each, Constant) and each.value > _FARTHEST
        else each
        for each in call.operands
    ]
    return ResolvedBuiltinCall(call.at, call.type, call.builtin, operands)


@hook(worlds.SHOW_STATUS)
def _status(context: Context, call: ResolvedBuiltinCall) -> None:
    (rows,) = call.operands
    span = range(worlds.MOST_STATUS_ROWS + 1)
    within(context, rows, span, Code.CONSTANT_OUT_OF_RANGE, "the number of rows")
    context.resources.notes.has_status = True
    if not isinstance(rows, Constant) or rows.value % 2:
        context.resources.notes.has_odd_status_rows = True


@hook(worlds.SET_DEAD_ZONE)
def _dead_zone(context: Context, call: ResolvedBuiltinCall) -> None:
    left, top, right, bottom = call.operands
    for first, last in ((left, right), (top, bottom)):
        if isinstance(first, Constant) and isinstance(last, Constant) and first.value > last.value:
            message = f"the dead zone would run backwards, from {first.value} to {last.value}"
            context.error(Code.CONSTANT_OUT_OF_RANGE, first.at, message, call.builtin.fix_text)


@hook(objects.OBJECT_PROPERTY)
def _property(context: Context, call: ResolvedBuiltinCall) -> ResolvedBuiltinCall:
    """The runtime is given the place of its bytes."""
    (named,), resources = call.operands, context.resources
    assert isinstance(named, Constant)
    name = list(resources.ids["properties"])[named.value]
    is_fraction = name in fractions_of(resources.assets.worlds)
    place = Constant(named.at, PROPERTY, PROPERTY_BYTES * named.value)
    return ResolvedBuiltinCall(call.at, FIXED if is_fraction else call.type, call.builtin, [place])
