"""The five special constructs, which shape the program and so stand plainly in its main block."""

from nes_pascal.builtins import steps
from nes_pascal.diagnostics import Code
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.builtin_calls import BuiltinCall
from nes_pascal.semantics.bodies.overloads import candidates_for
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token

_CALLBACKS = {"on_update": Code.SECOND_UPDATE_CALLBACK, "on_vblank": Code.SECOND_VBLANK_CALLBACK}
_AFTER_RUN = {
    "load_background": Code.LOAD_BACKGROUND_AFTER_RUN,
    "import_metasprite": Code.BAD_IMPORT,
} | dict.fromkeys(_CALLBACKS, Code.MISPLACED_REGISTRATION)


class Structure:
    def __init__(self, checker: Parts) -> None:
        self.checker = checker
        self.mentioned: set[str] = set()  # even wrongly
        self.run: typed.Statement | None = None
        self.loads_background = False
        self.callbacks: dict[str, typed.Routine] = {}
        self.imports: set[str] = set()

    def construct(
        self, call: BuiltinCall, in_loop: bool, in_conditional: bool
    ) -> typed.Statement | None:
        key = call.name.key
        self.mentioned.add(key)
        if not self.is_well_placed(call.name, in_loop, in_conditional):
            return None
        if key == "run":
            return self.start(call)
        if key == "load_background":
            return self.load_background(call)
        if key in _CALLBACKS:
            self.register(call)
        else:
            self.import_metasprite(call)
        return None

    def is_well_placed(self, name: Token, in_loop: bool, in_conditional: bool) -> bool:
        if self.checker.context.routine:
            code, where = Code.NOT_ALLOWED_IN_A_ROUTINE, "in a routine or a unit"
        elif in_loop:
            code, where = Code.NOT_ALLOWED_IN_A_LOOP, "in a loop"
        elif in_conditional:
            code, where = Code.NOT_ALLOWED_IN_A_CONDITIONAL, "under `if`, `case` or `with`"
        elif self.run and name.key != "run":
            code, where = _AFTER_RUN[name.key], "after `nes.run`"
        else:
            return True
        if name.key in _CALLBACKS:
            code = Code.MISPLACED_REGISTRATION
        hint = "write it directly in the main block" + ", before `nes.run`" * (name.key != "run")
        self.checker.context.error(code, name, f"`nes.{name.key}` cannot stand {where}", hint)
        return False

    def start(self, call: BuiltinCall) -> typed.Statement | None:
        self.takes_nothing(call, Code.BUILTIN_ARGUMENT_COUNT)
        if self.run:
            self.checker.context.error(Code.SECOND_RUN, call.name, "`nes.run` may stand only once")
            return None
        self.run = typed.step(call.name, steps.RUN)
        return self.run

    def load_background(self, call: BuiltinCall) -> typed.Statement:
        self.takes_nothing(call, Code.LOAD_BACKGROUND_ARGUMENT_COUNT)
        if self.loads_background:
            message = "the background is already loaded"
            self.checker.context.error(Code.SECOND_LOAD_BACKGROUND, call.name, message)
        elif not self.checker.context.resources.assets.has_nametable:
            message = "there is no nametable to load"
            hint = "set `nametable` in the manifest, or pass --nametable"
            self.checker.context.error(Code.NAMETABLE_NOT_CONFIGURED, call.name, message, hint)
        self.loads_background = True
        self.checker.context.usage.builtins[steps.LOAD_BACKGROUND] = call.name
        return typed.step(call.name, steps.LOAD_BACKGROUND)

    def takes_nothing(self, call: BuiltinCall, code: Code) -> None:
        if call.arguments:
            self.checker.context.error(code, call.name, f"`nes.{call.name.key}` takes no arguments")

    def only_name(self, call: BuiltinCall, code: Code, what: str) -> Token | None:
        for argument in call.arguments if len(call.arguments) == 1 else ():
            if isinstance(argument, tree.Name) or self.checker.context.symbol(argument):
                return argument.at
        self.checker.context.error(
            code, call.name, f"`nes.{call.name.key}` takes the name of one {what}"
        )
        return None

    def register(self, call: BuiltinCall) -> None:
        checker, kind = self.checker, call.name.key
        if not (name := self.only_name(call, Code.CALLBACK_SIGNATURE, "procedure")):
            return
        routine = checker.context.symbol(call.arguments[0])
        if isinstance(routine, typed.Routine):
            candidates, _ = candidates_for(checker.context, call.arguments[0])
            routine = next((each for each in candidates if not each.parameters), routine)
            candidates[routine].is_used = True
            checker.context.refer(name, routine)
        if not isinstance(routine, typed.Routine):
            checker.context.unknown(Code.UNKNOWN_CALLBACK, name, "procedure", typed.Routine)
        elif routine.parameters or routine.result or routine.is_external or routine.task_type:
            message = "a callback is a Pascal procedure without parameters"
            checker.context.error(Code.CALLBACK_SIGNATURE, name, message)
        elif kind in self.callbacks:
            message = f"`{self.callbacks[kind].name}` is already registered with `nes.{kind}`"
            checker.context.error(
                _CALLBACKS[kind], call.name, message, "call both from one procedure"
            )
        elif routine in self.callbacks.values():
            message = f"`{routine.name}` cannot be both the update and the vblank callback"
            checker.context.error(Code.SAME_CALLBACK_TWICE, name, message)
        else:
            self.callbacks[kind] = routine

    def import_metasprite(self, call: BuiltinCall) -> None:
        if not (name := self.only_name(call, Code.BAD_IMPORT, "sprite asset")):
            return
        if not self.checker.assets.sprite_asset(name.key):
            self.checker.assets.unknown_asset(Code.BAD_IMPORT, name)
        elif name.key in self.imports:
            self.checker.context.error(
                Code.REPEATED_IMPORT, name, f"`{name.text}` is already imported"
            )
        self.imports.add(name.key)
