"""Resolves what starts with a name: variables and their parts, constants and assets."""

from copy import copy

from nes_pascal.diagnostics import Code, did_you_mean
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import widths
from nes_pascal.semantics.bodies.asset_names import AssetNames
from nes_pascal.semantics.bodies.conversions import Conversions
from nes_pascal.semantics.bodies.open_arrays import OpenArrays
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.operands import Operands
from nes_pascal.semantics.names.scope import Alias, OpenField, OpenMethod, Standard
from nes_pascal.syntax import tree
from nes_pascal.types import (
    ANIMATION_TYPES,
    BYTE,
    CHAR,
    FRAME_TYPES,
    INVALID,
    STRING,
    ArrayType,
    Enumeration,
    Record,
    Scalar,
    Type,
    base_of,
    holds_tasks,
    is_fixed,
    is_integer,
)


class References:
    def __init__(
        self, context: Context, convert: Conversions, operands: Operands, assets: AssetNames
    ) -> None:
        self.context = context
        self.convert = convert
        self.operands = operands
        self.assets = assets
        self.open_arrays = OpenArrays(convert, operands)

    def reference(self, node: tree.Expression, wanted: Type | None) -> typed.Expression:
        match node:
            case tree.Name():
                return self.name(node, wanted)
            case tree.Index():
                return self.element(node)
            case tree.Call():
                return self.operands.call(node.callee, node.arguments, as_value=True)
        if isinstance(node, tree.Parentheses | tree.RecordValue):
            return self.operands.expression(node)
        assert isinstance(node, tree.Field)
        namespace = self.context.namespace(node)
        if namespace == "nes":
            return self.operands.call(node, [], as_value=True)
        if self.context.symbol(node):
            return self.name(node, wanted)
        if found := self.assets.resolve(namespace, node.at, wanted):
            self.context.refer_to_asset(node, found)
            return found
        if namespace and not self.context.scope.find(namespace):
            if unit := self.context.units.get(namespace):
                message = f"`{node.base.at.text}` offers no `{node.at.text}`"
                hint = did_you_mean(node.at.text, unit.spellings.values())
                return self.context.error(Code.UNKNOWN_NAME, node.at, message, hint)
            if namespace == "sprites" and (hint := self.context.as_a_figure(node.at)):
                message = "a figure's name has no `sprites.` in front"
                return self.context.error(Code.UNKNOWN_NAME, node.base.at, message, hint)
            if wanted in (*FRAME_TYPES, *ANIMATION_TYPES):
                return self.assets.unknown_asset(Code.UNKNOWN_NAME, node.base.at)
        return self.field(node)

    def name(self, node: tree.Expression, wanted: Type | None) -> typed.Expression:
        name, symbol = node.at, self.context.value_symbol(node)
        match symbol:
            case typed.Variable() if holds_tasks(symbol.type):
                hint = "only `start`, `resume`, `stop` and `finished` take it; pass an index around"
                message = f"`{name.text}` holds tasks, and has no value"
                return self.context.error(Code.MISUSE_OF_A_TASK, name, message, hint)
            case typed.Variable():
                self.context.mention(symbol)
                return typed.VariablePlace(name, symbol)
            case typed.Known():
                if self.context.routine and self.context.routine.task_type:
                    self.context.routine.wording.append(getattr(symbol, "value", None))
                symbol = copy(symbol)
                symbol.at = name
                return symbol
            case Alias():
                return symbol.value
            case OpenField():
                return typed.FieldPlace(name, *symbol)
            case typed.Routine() | OpenMethod() | Standard():
                return self.operands.call(node, [], as_value=True)
            case Type():
                return self.context.error(
                    Code.UNKNOWN_NAME, name, f"`{name.text}` is a type, not a value"
                )
        if isinstance(wanted, Enumeration) and name.key not in self.context.skipped_names:
            members = wanted.named.values()
            hint = did_you_mean(name.text, members, f"it has {', '.join(members)}")
            message = f"{wanted.name} has no member `{name.text}`"
            return self.context.error(Code.UNKNOWN_MEMBER, name, message, hint)
        kinds = typed.Variable, typed.Known, typed.Routine, OpenField, OpenMethod
        return self.context.unknown(Code.UNKNOWN_NAME, name, "name", *kinds)

    def field(self, node: tree.Field) -> typed.Expression:
        if self.context.method(self.context.symbol(node.base), node.at):
            return self.operands.call(node, [], as_value=True)
        base = self.reference(node.base, None)
        if self.context.method(base.type, node.at):
            with self.context.aliasing(node.base.at, base) as receiver:
                return self.operands.call(tree.Field(node.at, receiver), [], as_value=True)
        if base.type is INVALID:
            return base
        if not isinstance(base.type, Record):
            message = f"a value of type {base.type.name} has no fields"
            return self.context.error(Code.NOT_A_RECORD, node.at, message)
        if field := base.type.fields.get(node.at.key):
            self.context.check_visible(base.type, node.at)
            if isinstance(base, typed.Place):
                return typed.FieldPlace(base.at, base, field)
            return typed.FieldValue(base, field)
        return self.context.unknown_field(base.type, node.at)

    def element(self, node: tree.Index) -> typed.Expression:
        base = self.reference(node.base, None)
        base = self.convert.require(base, STRING) if isinstance(base, typed.Text) else base
        if isinstance(base, typed.Place) and isinstance(array := base.type, ArrayType):
            if isinstance(node, tree.Slice):
                return self.open_arrays.slice(base, node)
            return typed.ElementPlace(base, array, self.index(node.index, array.index))
        self.operands.expression(node.index)
        if base.type is INVALID:
            return base
        message = f"a value of type {base.type.name} cannot be indexed"
        return self.context.error(Code.MISUSE_OF_AN_ARRAY, base.at, message)

    def index(self, node: tree.Expression, bounds: Scalar) -> typed.Expression:
        """It keeps its own width, so that a check sees all of it."""
        index = self.operands.expression(node, bounds.base)
        if not (is_integer(index.type) and is_integer(bounds)):
            index = self.convert.require(index, bounds.base, Code.BAD_INDEX_TYPE)
        elif not isinstance(index, typed.Constant):
            return widths.settle_for(index, bounds)
        if not isinstance(index, typed.Constant):
            return index
        if not bounds.holds(value := widths.constant_for(index, bounds)):
            message = f"index {value} is outside {bounds.lowest}..{bounds.highest}"
            return self.context.error(Code.INDEX_OUT_OF_BOUNDS, index.at, message)
        return typed.Constant(index.at, bounds.base, value)

    def countable(self, node: tree.Expression, *, or_fixed: bool = False) -> typed.Expression:
        target = self.target(node)
        self.context.resources.notes.computes_text |= base_of(target.type) is CHAR
        is_ordinal = isinstance(target.type, Scalar) and target.type.ordered
        is_fit = is_ordinal or (or_fixed and is_fixed(target.type))
        if is_fixed(target.type) and not or_fixed:
            return self.convert.not_ordinal(target)
        return target if is_fit else self.convert.require(target, BYTE)

    def target(self, node: tree.Expression, code: Code | None = None) -> typed.Expression:
        """A place that is about to be written. `code` is for something that is no place at all."""
        name = node.at
        if isinstance(node, tree.Name):
            symbol = self.context.value_symbol(node)
            if not symbol:
                unknown = Code.UNKNOWN_NAME if code else Code.UNKNOWN_ASSIGNMENT_TARGET
                return self.context.unknown(unknown, name, "variable", typed.Variable, OpenField)
            if isinstance(symbol, typed.Routine | OpenMethod | Standard):
                message = f"`{name.text}` is a routine, not a variable"
                return self.context.error(code or Code.UNKNOWN_ASSIGNMENT_TARGET, name, message)
        is_designator = isinstance(node, tree.Name | tree.Field | tree.Index)
        place = self.reference(node, None) if is_designator else self.operands.expression(node)
        if place.type is INVALID:
            return place
        if not isinstance(place, typed.Place) or place.variable.read_only:
            is_temporary = isinstance(place, typed.Place) and place.variable.is_temporary
            is_designator &= not (is_temporary or isinstance(place, typed.FieldValue))
            what = place.variable.name if isinstance(place, typed.Place) else name.text
            message = f"`{what}` is a constant" if is_designator else "this is not a variable"
            message += ", so it cannot be changed"
            return self.context.error(code or Code.ASSIGNMENT_TO_A_CONSTANT, name, message)
        return self.written(place, name.text)

    def written(self, place: typed.Place, name: str) -> typed.Place:
        self.context.usage.writes.setdefault(place.variable, place.at)
        for loop in self.context.loops:
            if isinstance(loop, typed.For) and place.variable in (
                loop.counter.variable,
                loop.element,
            ):
                message = f"`{name}` is counting the loop on line {loop.at.locate().line}"
                hint = "use another variable, or leave the loop with `break`"
                self.context.error(Code.LOOP_VARIABLE_ASSIGNED, place.at, message, hint)
        return place
