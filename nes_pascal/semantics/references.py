"""Resolves what starts with a name: variables and their parts, constants, assets and calls."""

from nes_pascal.assets.interface import SpriteInterface
from nes_pascal.datatypes import (
    ANIMATION,
    BYTE,
    FRAME,
    INVALID,
    ArrayType,
    Enumeration,
    Record,
    Type,
)
from nes_pascal.diagnostics import Code, did_you_mean
from nes_pascal.semantics import typed
from nes_pascal.semantics.builtin_calls import BuiltinCall, resolve_builtin
from nes_pascal.semantics.expressions import ExpressionChecker
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token


class ReferenceChecker(ExpressionChecker):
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
        if asset := self.resources.sprite_assets.get(namespace):
            return self.asset_member(asset, node.at, wanted)
        if wanted in (FRAME, ANIMATION) and namespace and not self.scope.find(namespace):
            return self.unknown_asset(Code.UNKNOWN_NAME, node.base.at)
        return self.field(node)

    def namespace(self, node: tree.Expression) -> str:
        """The `a` of `a.b`, unless that is a field of a record variable."""
        if not (isinstance(node, tree.Field) and isinstance(node.base, tree.Name)):
            return ""
        match self.scope.find(node.base.at.key):
            case typed.Variable(type=Record(fields=fields)) if node.at.key in fields:
                return ""
        return node.base.at.key

    def name(self, node: tree.Name, wanted: Type | None) -> typed.Expression:
        name = node.at
        symbol = self.scope.find(name.key)
        result = self.routine.result if self.routine else None
        if result and (symbol is self.routine or (name.key == "result" and not symbol)):
            symbol = result
        match symbol:
            case typed.Variable():
                return typed.VariablePlace(name, symbol)
            case typed.Constant():
                return typed.Constant(name, symbol.type, symbol.value)
            case typed.Routine():
                return self.call(node, [], as_value=True)
            case Type():
                return self.error(Code.UNKNOWN_NAME, name, f"`{name.text}` is a type, not a value")
        if isinstance(wanted, Enumeration) and name.key not in self.skipped_names:
            hint = did_you_mean(name.text, wanted.members, f"it has {', '.join(wanted.members)}")
            message = f"{wanted.name} has no member `{name.text}`"
            return self.error(Code.UNKNOWN_MEMBER, name, message, hint)
        return self.unknown(
            Code.UNKNOWN_NAME, name, "name", typed.Variable, typed.Constant, typed.Routine
        )

    def field(self, node: tree.Field) -> typed.Expression:
        base = self.reference(node.base, None)
        if base.type is INVALID:
            return base
        if not (isinstance(base, typed.Place) and isinstance(base.type, Record)):
            message = f"a value of type {base.type.name} has no fields"
            return self.error(Code.NOT_A_RECORD, node.at, message)
        if field := base.type.fields.get(node.at.key):
            return typed.FieldPlace(base.at, base, field)
        names = [field.name for field in base.type.fields.values()]
        hint = did_you_mean(node.at.text, names, f"it has {', '.join(names)}")
        message = f"{base.type.name} has no field `{node.at.text}`"
        return self.error(Code.UNKNOWN_FIELD, node.at, message, hint)

    def element(self, node: tree.Index) -> typed.Expression:
        base = self.reference(node.base, None)
        index = self.value(node.index, BYTE, Code.BAD_INDEX_TYPE)
        if base.type is INVALID:
            return base
        if not (isinstance(base, typed.Place) and isinstance(array := base.type, ArrayType)):
            message = f"a value of type {base.type.name} cannot be indexed"
            return self.error(Code.MISUSE_OF_AN_ARRAY, base.at, message)
        if isinstance(index, typed.Constant) and not array.low <= index.value <= array.high:
            message = f"index {index.value} is outside {array.low}..{array.high}"
            self.error(Code.INDEX_OUT_OF_BOUNDS, index.at, message)
        return typed.ElementPlace(base, array, index)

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
        otherwise = "add its file to `metasprites` in the manifest, or pass it with --metasprite"
        hint = did_you_mean(name.text, self.resources.sprite_assets, otherwise)
        return self.error(code, name, f"no sprite asset is named `{name.text}`", hint)

    def call(
        self, callee: tree.Expression, arguments: list[tree.Expression], *, as_value: bool
    ) -> typed.Expression:
        name = callee.at
        if self.namespace(callee) == "nes":
            return resolve_builtin(self, BuiltinCall(name, arguments), as_value)
        if isinstance(callee, tree.Name) and isinstance(
            routine := self.scope.find(name.key), typed.Routine
        ):
            return self.routine_call(name, routine, arguments, as_value)
        for argument in arguments:
            self.expression(argument)
        what = "function" if as_value else "procedure"
        code = Code.UNKNOWN_FUNCTION if as_value else Code.UNKNOWN_PROCEDURE
        if isinstance(callee, tree.Name) and not self.scope.find(name.key):
            return self.unknown(code, name, what, typed.Routine)
        hint = "builtins start with `nes.`" if isinstance(callee, tree.Field) else ""
        return self.error(code, name, f"`{name.text}` is not a {what}", hint)

    def routine_call(
        self, name: Token, routine: typed.Routine, arguments: list[tree.Expression], as_value: bool
    ) -> typed.Expression:
        self.usage.calls.setdefault(routine, name)
        values = [
            self.value(argument, parameter.type)
            for argument, parameter in zip(arguments, routine.parameters, strict=False)
        ]
        if as_value and not routine.result:
            message = f"`{routine.name}` is a procedure, so it has no value"
            return self.error(Code.PROCEDURE_AS_A_VALUE, name, message)
        if routine.result and not as_value:
            message = f"the result of function `{routine.name}` must be used"
            return self.error(Code.FUNCTION_AS_A_STATEMENT, name, message, "assign it")
        if len(arguments) != len(routine.parameters):
            code = Code.FUNCTION_ARGUMENT_COUNT if as_value else Code.PROCEDURE_ARGUMENT_COUNT
            heading = "; ".join(f"{each.name}: {each.type.name}" for each in routine.parameters)
            message = f"`{routine.name}` is given {len(arguments)} argument(s)"
            return self.error(code, name, message, f"it is `{routine.name}({heading})`")
        result = routine.result.type if routine.result else INVALID
        return typed.RoutineCall(name, result, routine, values)
