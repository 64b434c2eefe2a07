"""The state that all parts of the checker share."""

from nes_pascal.assets.models.interface import AssetInterface
from nes_pascal.diagnostics import Code, Position, Reporter, did_you_mean
from nes_pascal.semantics import typed
from nes_pascal.semantics.names.scope import Scope, Symbol, predeclared
from nes_pascal.semantics.program.resources import Resources
from nes_pascal.syntax.absent import ABSENT
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import INVALID, Type


class Context:
    def __init__(self, reporter: Reporter, assets: AssetInterface, skipped_names: set[str]) -> None:
        self.reporter = reporter
        self.resources = Resources(assets, reporter)
        self.skipped_names = skipped_names
        self.scope = predeclared()
        self.units: dict[str, Scope] = {}  # those that can qualify a name here
        self.unit_name = ""  # empty in the program
        self.routine: typed.Routine | None = None  # None in the main block
        self.loops: list[typed.Loop] = []  # those around the current statement
        self.usage = typed.Usage()
        self.tasks: dict[Type, typed.Routine] = {}
        self.instances: dict[typed.Variable, typed.Instances] = {}
        self.strings: dict[bytes, typed.Variable] = {}

    def error(self, code: Code, at: Position, message: str, hint: str = "") -> typed.Expression:
        """Reports, and gives a stand-in that causes no further errors."""
        self.reporter.report(code, at, message, hint)
        return typed.Expression(at, INVALID)

    def unknown(self, code: Code, name: Token, what: str, *kinds: type) -> typed.Expression:
        if name.key in self.skipped_names:
            return typed.Expression(name, INVALID)
        otherwise = self._as_an_asset(name) or f"declare the {what} first"
        hint = ABSENT.get(name.key) or did_you_mean(name.text, self.scope.names(*kinds), otherwise)
        return self.error(code, name, f"unknown {what} `{name.text}`", hint)

    def _as_an_asset(self, name: Token) -> str:
        for kind in ("screens", "data", "music", "sounds"):
            if any(each.name.lower() == name.key for each in getattr(self.resources.assets, kind)):
                return f"did you mean `{kind}.{name.text}`?"
        return ""

    def declare(self, name: Token, symbol: Symbol) -> None:
        if name.key in self.scope.symbols:
            hint = "choose another name; letter case makes no difference"
            self.error(Code.DUPLICATE_NAME, name, f"`{name.text}` is already declared", hint)
        else:
            self.scope.add(name.text, symbol)
