"""Resolves what starts with a name: variables and their parts, constants and assets."""

from copy import copy

from nes_pascal.assets.models.interface import SpriteInterface
from nes_pascal.diagnostics import Code, did_you_mean
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies import widths
from nes_pascal.semantics.bodies.expressions import ExpressionChecker
from nes_pascal.semantics.bodies.folding import number
from nes_pascal.semantics.names.scope import ANYTHING, OpenField, Standard, Symbol
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import (
    ANIMATION,
    FRAME,
    INVALID,
    OPEN_STRING,
    STRING,
    ArrayType,
    Enumeration,
    Record,
    Scalar,
    Type,
    holds_tasks,
    is_integer,
)


class ReferenceChecker(ExpressionChecker):
    def call(
        self, callee: tree.Expression, arguments: list[tree.Expression], *, as_value: bool
    ) -> typed.Expression:
        raise NotImplementedError

    def routine_call(
        self, name: Token, routine: typed.Routine, arguments: list[tree.Expression], as_value: bool
    ) -> typed.Expression:
        raise NotImplementedError

    def reference(self, node: tree.Expression, wanted: Type | None) -> typed.Expression:
        match node:
            case tree.Name():
                return self.name(node, wanted)
            case tree.Index():
                return self.element(node)
            case tree.Call():
                return self.call(node.callee, node.arguments, as_value=True)
        assert isinstance(node, tree.Field)
        namespace = self.namespace(node)
        if namespace == "nes":
            return self.call(node, [], as_value=True)
        if self.symbol(node):
            return self.name(node, wanted)
        if asset := self.resources.sprite_assets.get(namespace):
            return self.asset_member(asset, node.at, wanted)
        assets = self.resources.assets
        if namespace == "screens" and (assets.screens or not self.scope.find(namespace)):
            return self.screen(node.at)
        if namespace == "data" and (assets.data or not self.scope.find(namespace)):
            return self.data(node.at)
        if namespace in self.resources.audio_ids and (
            getattr(assets, namespace)
            or not (self.scope.find(namespace) or namespace in self.units)
        ):
            return self.audio(namespace, node.at)
        if namespace and not self.scope.find(namespace):
            if unit := self.units.get(namespace):
                message = f"`{node.base.at.text}` offers no `{node.at.text}`"
                hint = did_you_mean(node.at.text, unit.spellings.values())
                return self.error(Code.UNKNOWN_NAME, node.at, message, hint)
            if wanted in (FRAME, ANIMATION):
                return self.unknown_asset(Code.UNKNOWN_NAME, node.base.at)
        return self.field(node)

    def namespace(self, node: tree.Expression) -> str:
        """The `a` of `a.b`, unless that is a field of a record."""
        if not (isinstance(node, tree.Field) and isinstance(node.base, tree.Name)):
            return ""
        owner = self.symbol(node.base)
        if isinstance(owner, typed.Routine):
            owner = owner.result
        typed_ = owner.field if isinstance(owner, OpenField) else owner
        kind = getattr(typed_, "type", None)
        return "" if isinstance(kind, Record) and node.at.key in kind.fields else node.base.at.key

    def symbol(self, node: tree.Expression, kinds: tuple[type, ...] = ANYTHING) -> Symbol | None:
        """What a name means, with or without its unit's name before it."""
        key = node.at.key
        if isinstance(node, tree.Name):
            found = self.scope.find(key, kinds)
            if found or kinds is not ANYTHING or not (self.routine and self.routine.result):
                return found
            if key == "self" and not self.routine.previous:
                kind = self.routine.result.type
                self.routine.previous = typed.Variable(key, kind, node.at, typed.Home.STATE)
                self.routine.previous.read_only = True
            return {"result": self.routine.result, "self": self.routine.previous}.get(key)
        unit = self.units.get(self.namespace(node))
        return unit.find(key, kinds) if unit and key in unit.symbols else None

    def name(self, node: tree.Expression, wanted: Type | None) -> typed.Expression:
        name, symbol = node.at, self.symbol(node)
        if self.routine and symbol is self.routine:
            symbol = self.routine.result or symbol
        match symbol:
            case typed.Variable() if holds_tasks(symbol.type):
                hint = "only `start`, `resume`, `stop` and `finished` take it; pass an index around"
                message = f"`{name.text}` holds tasks, and has no value"
                return self.error(Code.MISUSE_OF_A_TASK, name, message, hint)
            case typed.Variable():
                symbol.is_mentioned = True
                return typed.VariablePlace(name, symbol)
            case typed.Known():
                if self.routine and self.routine.task_type:
                    self.routine.wording.append(getattr(symbol, "value", None))
                symbol = copy(symbol)
                symbol.at = name
                return symbol
            case OpenField():
                return typed.FieldPlace(name, *symbol)
            case typed.Routine() | Standard():
                return self.call(node, [], as_value=True)
            case Type():
                return self.error(Code.UNKNOWN_NAME, name, f"`{name.text}` is a type, not a value")
        if isinstance(wanted, Enumeration) and name.key not in self.skipped_names:
            hint = did_you_mean(name.text, wanted.members, f"it has {', '.join(wanted.members)}")
            message = f"{wanted.name} has no member `{name.text}`"
            return self.error(Code.UNKNOWN_MEMBER, name, message, hint)
        kinds = typed.Variable, typed.Known, typed.Routine, OpenField
        return self.unknown(Code.UNKNOWN_NAME, name, "name", *kinds)

    def field(self, node: tree.Field) -> typed.Expression:
        base = self.reference(node.base, None)
        if base.type is INVALID:
            return base
        if not isinstance(base.type, Record):
            message = f"a value of type {base.type.name} has no fields"
            return self.error(Code.NOT_A_RECORD, node.at, message)
        if not isinstance(base, typed.Place):
            message = "assign this result to a variable before picking a field"
            return self.error(Code.MISUSE_OF_A_RECORD, node.at, message)
        if field := base.type.fields.get(node.at.key):
            return typed.FieldPlace(base.at, base, field)
        return self.unknown_field(base.type, node.at)

    def unknown_field(self, record: Record, name: Token) -> typed.Expression:
        names = [field.name for field in record.fields.values()]
        hint = did_you_mean(name.text, names, f"it has {', '.join(names)}")
        return self.error(
            Code.UNKNOWN_FIELD, name, f"{record.name} has no field `{name.text}`", hint
        )

    def element(self, node: tree.Index) -> typed.Expression:
        base = self.reference(node.base, None)
        base = self.require(base, STRING) if isinstance(base, typed.Text) else base
        if isinstance(base, typed.Place) and isinstance(array := base.type, ArrayType):
            return typed.ElementPlace(base, array, self.index(node.index, array.index))
        self.expression(node.index)
        if base.type is INVALID:
            return base
        message = f"a value of type {base.type.name} cannot be indexed"
        return self.error(Code.MISUSE_OF_AN_ARRAY, base.at, message)

    def index(self, node: tree.Expression, bounds: Scalar) -> typed.Expression:
        """It keeps its own width, so that a check sees all of it."""
        index = self.expression(node, bounds.base)
        if not (is_integer(index.type) and is_integer(bounds)):
            index = self.require(index, bounds.base, Code.BAD_INDEX_TYPE)
        elif not isinstance(index, typed.Constant):
            return widths.settle_for(index, bounds)
        if not isinstance(index, typed.Constant):
            return index
        if not bounds.holds(value := widths.constant_for(index, bounds)):
            message = f"index {value} is outside {bounds.lowest}..{bounds.highest}"
            return self.error(Code.INDEX_OUT_OF_BOUNDS, index.at, message)
        return typed.Constant(index.at, bounds.base, value)

    def target(self, node: tree.Expression, code: Code | None = None) -> typed.Expression:
        """A place that is about to be written. `code` is for something that is no place at all."""
        name = node.at
        if isinstance(node, tree.Name):
            symbol = self.symbol(node)
            if not symbol:
                unknown = Code.UNKNOWN_NAME if code else Code.UNKNOWN_ASSIGNMENT_TARGET
                return self.unknown(unknown, name, "variable", typed.Variable, OpenField)
            is_result = self.routine and symbol is self.routine and self.routine.result
            if isinstance(symbol, typed.Routine | Standard) and not is_result:
                message = f"`{name.text}` is a routine, not a variable"
                return self.error(code or Code.UNKNOWN_ASSIGNMENT_TARGET, name, message)
        is_designator = isinstance(node, tree.Name | tree.Field | tree.Index)
        place = self.reference(node, None) if is_designator else self.expression(node)
        if place.type is INVALID:
            return place
        if not isinstance(place, typed.Place) or place.variable.read_only:
            what = place.variable.name if isinstance(place, typed.Place) else name.text
            message = f"`{what}` is a constant" if is_designator else "this is not a variable"
            message += ", so it cannot be changed"
            is_open = isinstance(place, typed.Place) and place.variable.type is OPEN_STRING
            hint = "to change a copy, give it a size, as in `string[20]`" * is_open
            return self.error(code or Code.ASSIGNMENT_TO_A_CONSTANT, name, message, hint)
        self.usage.writes.setdefault(place.variable, place.at)
        for loop in self.loops:
            if isinstance(loop, typed.For) and loop.counter.variable is place.variable:
                message = f"`{name.text}` is counting the loop on line {loop.at.locate().line}"
                hint = "use another variable, or leave the loop with `break`"
                self.error(Code.LOOP_VARIABLE_ASSIGNED, name, message, hint)
        return place

    def screen(self, name: Token) -> typed.Expression:
        names = [screen.name for screen in self.resources.assets.screens]
        for known in names:
            if known.lower() == name.key:
                return self.resources.screen(known, name)
        hint = did_you_mean(name.text, names, "list it under `screens` in the manifest")
        return self.error(Code.UNKNOWN_NAME, name, f"there is no screen `{name.text}`", hint)

    def audio(self, kind: str, name: Token) -> typed.Expression:
        names = [each.name for each in getattr(self.resources.assets, kind)]
        for known in names:
            if known.lower() == name.key:
                return self.resources.audio(kind, known, name)
        hint = did_you_mean(name.text, names, f"list it under `{kind}` in the manifest")
        return self.error(Code.UNKNOWN_NAME, name, f"there is no `{kind}.{name.text}`", hint)

    def data(self, name: Token) -> typed.Expression:
        tables = {each.name: each for each in self.resources.assets.data}
        kinds = {
            f"{t.name}_{kind}": n for t in tables.values() for n, kind in enumerate(t.kinds, 1)
        }
        for known in (*tables, *kinds):
            if known.lower() == name.key and known in tables:
                return self.resources.array(tables[known], name)
            if known.lower() == name.key:
                return number(name, kinds[known])
        hint = did_you_mean(name.text, [*tables, *kinds], "list it under `data` in the manifest")
        return self.error(Code.UNKNOWN_NAME, name, f"there is no `data.{name.text}`", hint)

    def asset_member(
        self, asset: SpriteInterface, name: Token, wanted: Type | None
    ) -> typed.Expression:
        if found := self.resources.member(asset, name, name.key, wanted):
            return found
        frames = (f"{each}_{n}" for each, count in asset.animations.items() for n in range(count))
        names = list(frames if wanted is FRAME else asset.animations)
        message = f"sprite asset `{asset.name}` has no frame or animation `{name.text}`"
        return self.error(Code.UNKNOWN_NAME, name, message, did_you_mean(name.text, names))

    def unknown_asset(self, code: Code, name: Token) -> typed.Expression:
        otherwise = "list it under `sprites` in the manifest, or pass it with --metasprite"
        hint = did_you_mean(name.text, self.resources.sprite_assets, otherwise)
        return self.error(code, name, f"no sprite asset is named `{name.text}`", hint)
