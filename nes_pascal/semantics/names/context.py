"""What all parts of the checker share: where it is, what names mean there, and its errors."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from nes_pascal.diagnostics import Code, Position, Reporter, did_you_mean
from nes_pascal.semantics import typed
from nes_pascal.semantics.names.modes import warn_of_integer
from nes_pascal.semantics.names.routine_types import RoutineTypes
from nes_pascal.semantics.names.scope import (
    ANYTHING,
    Alias,
    Members,
    OpenField,
    OpenMethod,
    Scope,
    Standard,
    Symbol,
    predeclared,
)
from nes_pascal.semantics.program.resources import Resources
from nes_pascal.syntax import tree
from nes_pascal.syntax.absent import ABSENT
from nes_pascal.syntax.directives import Reading
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import INVALID, OPEN_STRING, STRING, FittedString, Record, Type


class Context:
    def __init__(self, reporter: Reporter, resources: Resources, skipped_names: set[str]) -> None:
        self.reporter = reporter
        self.resources = resources
        self.skipped_names = skipped_names
        self.scope = predeclared(resources.widened)
        self.module_scope = self.scope
        self.readings: dict[str, list[Reading]] = {}  # by the conditions of this program or unit
        self.units: dict[str, Scope] = {}  # those that can qualify a name here
        self.unit_name = ""  # empty in the program
        self.wide_mode = ""  # the directive that gives Free Pascal's `integer` 32 bits here
        self.routine: typed.Routine | None = None  # None in the main block
        self.loops: list[typed.Loop] = []  # those around the current statement
        self.all_loops: list[tuple[typed.Loop, typed.Routine | None]] = []
        self.usage = typed.Usage()
        # Of the current routine, for `recollection`:
        self.mentioned: dict[typed.Variable, None] = {}
        self.is_plain = True  # it has shared nothing with other bodies but its notes and numbers
        self.tasks: dict[Type, typed.Routine] = {}
        self._routine_types = RoutineTypes()
        self.members: dict[Type, Members] = {}
        self._instances: dict[typed.Variable, typed.Instances] = {}
        self.once_settled: list[Callable[[], None]] = []  # checks that need the final widths
        self.fitted_strings: list[FittedString] = []
        self.strings: dict[bytes, typed.Variable] = {}
        self.set_tables: dict[tuple[Type, bytes], typed.Variable] = {}

    @property
    def routine_types(self) -> RoutineTypes:
        self.is_plain = False
        return self._routine_types

    @property
    def instances(self) -> dict[typed.Variable, typed.Instances]:
        self.is_plain = False
        return self._instances

    def mention(self, variable: typed.Variable) -> None:
        variable.is_mentioned, self.mentioned[variable] = True, None

    # The editor overrides these four, to learn what a name means where no scope says so.

    def refer(self, name: Position, symbol: typed.Routine | typed.Variable | Standard) -> None:
        """In a heading, or once one of several routines has been chosen."""

    def declare_fields(self, record: Record, names: Iterable[Token]) -> None:
        pass

    def refer_to_member(self, record: Type, name: Token) -> None:
        pass

    def refer_to_asset(self, node: tree.Field, value: typed.Expression) -> None:
        pass

    def refer_to_saved(self, place: typed.Place) -> None:
        pass

    def key_of(self, name: str) -> tuple[str, ...]:
        """Tells what is declared here from all else in the program."""
        if self.routine:
            return (*self.routine.key, name)
        return (f"{self.unit_name}.{name}" if self.unit_name else name,)

    def fitted(self, kind: Type) -> Type:
        """A type of its own in place of a plain `string`, and any other as it is."""
        if kind not in (STRING, OPEN_STRING):
            return kind
        self.is_plain = False
        self.fitted_strings.append(FittedString())
        return self.fitted_strings[-1]

    def error(self, code: Code, at: Position, message: str, hint: str = "") -> typed.Expression:
        """Reports, and gives a stand-in that causes no further errors."""
        self.reporter.report(code, at, message, hint)
        return typed.Expression(at, INVALID)

    def unknown(self, code: Code, name: Token, what: str, *kinds: type) -> typed.Expression:
        if name.key in self.skipped_names:
            return typed.Expression(name, INVALID)
        similar = did_you_mean(name.text, self.scope.names(*kinds), f"declare the {what} first")
        hint = ABSENT.get(name.key) or self._as_an_asset(name) or similar
        return self.error(code, name, f"unknown {what} `{name.text}`", hint)

    def as_a_figure(self, name: Token) -> str:
        """A hint, if this is the name of a sprite asset."""
        for asset in self.resources.sprite_assets.values():
            if asset.name.lower() == name.key and asset.animations:
                first = f"{name.text}.{next(iter(asset.animations))}"
                return f"write a frame such as `{first}_0`, or an animation such as `{first}`"
        return ""

    def _as_an_asset(self, name: Token) -> str:
        if hint := self.as_a_figure(name):
            return hint
        for kind in ("screens", "worlds", "data", "music", "sounds"):
            if any(each.name.lower() == name.key for each in getattr(self.resources.assets, kind)):
                return f"did you mean `{kind}.{name.text}`?"
        for sheet in self.resources.assets.sheets:
            if name.key in map(str.lower, sheet.cells):
                return f"did you mean `{sheet.name}.{name.text}`?"
        for texts in self.resources.assets.texts:
            if name.key in map(str.lower, texts.passages | texts.phrases):
                return f"did you mean `{texts.name}.{name.text}`?"
        return ""

    def declare(self, name: Token, symbol: Symbol) -> None:
        if name.key in self.scope.symbols:
            hint = "choose another name; letter case makes no difference"
            self.error(Code.DUPLICATE_NAME, name, f"`{name.text}` is already declared", hint)
        else:
            self.scope.add(name.text, symbol)
        is_in_ram = getattr(symbol, "home", None) not in (typed.Home.ROM, typed.Home.PORT)
        if self.routine and isinstance(symbol, typed.Variable) and is_in_ram:
            self.routine.own.add(symbol)

    @contextmanager
    def aliasing(self, at: Token, value: typed.Expression) -> Iterator[tree.Name]:
        """Gives it a name that no program can spell."""
        name = Token(at.source, at.offset, "name", at.text)
        outer, self.scope, name.key = self.scope, Scope(self.scope), "(alias)"
        self.scope.add(name.key, Alias(value))
        yield tree.Name(name)
        self.scope = outer

    @contextmanager
    def noting(self, usage: typed.Usage) -> Iterator[None]:
        outer, self.usage = self.usage, usage
        yield
        self.usage = outer
        outer.absorb(usage)

    @contextmanager
    def inside(self, loop: typed.Loop) -> Iterator[None]:
        self.loops.append(loop)
        with self.noting(loop.usage):
            yield
        self.loops.pop()
        self.all_loops.append((loop, self.routine))

    def symbol(self, node: tree.Expression, kinds: tuple[type, ...] = ANYTHING) -> Symbol | None:
        """What a name means, with or without its unit's name before it."""
        key = node.at.key
        if isinstance(node, tree.Name):
            found = self.scope.find(key, kinds)
            if self.wide_mode and key == "integer":
                warn_of_integer(self.reporter, self.scope, node.at, self.wide_mode)
            if not found and kinds is ANYTHING:
                found = self._of_the_function(node.at)
            return self._as_seen_here(found)
        unit = self.units.get(self.namespace(node))
        return unit.find(key, kinds) if unit and key in unit.symbols else None

    def _of_the_function(self, name: Token) -> typed.Variable | None:
        """`result` or `self`, of the nearest function round this place."""
        function = next((each for each in self.routines() if each.result), None)
        if not (function and function.result):
            return None
        if name.key == "self" and not function.previous:
            function.previous = typed.Variable("self", function.result.type, name, typed.Home.STATE)
            function.previous.read_only = True
            function.own.add(function.previous)
        return {"result": function.result, "self": function.previous}.get(name.key)

    def _as_seen_here(self, symbol: Symbol | None) -> Symbol | None:
        if self.routine and isinstance(symbol, typed.Variable):
            return self.routine.view_of(symbol)
        if self.routine and isinstance(symbol, OpenField | OpenMethod):
            record = symbol.record
            if isinstance(record, typed.VariablePlace):
                record = typed.VariablePlace(record.at, self.routine.view_of(record.variable))
                return symbol._replace(record=record)
        return symbol

    def cover(self, first: Position, last: Position) -> None:
        """The scope holds for this text, so it must hide no constant that an `{$if}` there read."""
        for key, readings in self.readings.items():
            if (meant := self.module_scope.symbols.get(key)) and self.scope.find(key) is not meant:
                for each in (each for each in readings if each.lies_between(first, last)):
                    message = f"another `{each.name}` hides the constant that this condition reads"
                    self.error(Code.BAD_CONDITION, each.at, message, "rename one of them")

    def routines(self) -> list[typed.Routine]:
        """Those round this place, nearest first."""
        return self.routine.outwards() if self.routine else []

    def value_symbol(self, node: tree.Expression) -> Symbol | None:
        """Within a function, its bare name is its result."""
        symbol = self.symbol(node)
        if isinstance(symbol, typed.Routine) and symbol.result and symbol in self.routines():
            return self._as_seen_here(symbol.result)
        return symbol

    def namespace(self, node: tree.Expression) -> str:
        """The `a` of `a.b`, unless that is a field of a record."""
        if not (isinstance(node, tree.Field) and isinstance(node.base, tree.Name)):
            return ""
        owner = self.symbol(node.base)
        if isinstance(owner, typed.Routine):
            owner = owner.result
        typed_ = owner.field if isinstance(owner, OpenField) else owner
        if isinstance(owner, Alias | OpenMethod):
            return ""
        kind = getattr(typed_, "type", owner)
        is_field = isinstance(kind, Record) and kind is not owner and node.at.key in kind.fields
        return "" if is_field or self.method(kind, node.at) else node.base.at.key

    def method(self, record: object, name: Token) -> typed.Routine | None:
        """The first of that name."""
        members = self.members.get(record) if isinstance(record, Record) else None
        found = members.methods.symbols.get(name.key) if members else None
        return found if isinstance(found, typed.Routine) else None

    def can_see(self, record: Type, key: str) -> bool:
        if not (members := self.members.get(record)) or key not in members.hidden:
            return True
        if members.hidden[key] == "private":
            return members.unit == self.unit_name
        return any(each.record is record for each in self.routines())

    def check_visible(self, record: Type, name: Token) -> None:
        self.refer_to_member(record, name)
        if not self.can_see(record, name.key):
            message = f"`{name.text}` is {self.members[record].hidden[name.key]} in {record.name}"
            self.error(Code.PRIVATE_MEMBER, name, message, "use a public method, or make it public")

    def open(self, kind: Record, record: typed.Place | None) -> None:
        """Enters a scope in which its members are plain names. A static method has no record."""
        self.scope = Scope(self.scope)
        for key, field in kind.fields.items():
            if record and self.can_see(kind, key):
                self.scope.add(field.name, OpenField(record, field))
        methods = self.members[kind].methods if kind in self.members else Scope(None)
        for key, routine in methods.symbols.items():
            if isinstance(routine, typed.Routine) and self.can_see(kind, key):
                self.scope.add(methods.spellings[key], OpenMethod(record, routine))

    def unknown_field(self, record: Record, name: Token) -> typed.Expression:
        names = [field.name for field in record.fields.values()]
        names += self.members[record].methods.spellings.values() if record in self.members else ()
        hint = did_you_mean(name.text, names, f"it has {', '.join(names)}")
        return self.error(
            Code.UNKNOWN_FIELD, name, f"{record.name} has no field `{name.text}`", hint
        )

    def distinct(self, names: list[Token], code: Code) -> list[Token]:
        seen: dict[str, Token] = {}
        for name in names:
            if seen.setdefault(name.key, name) is not name:
                self.error(code, name, f"`{name.text}` is listed twice")
        return list(seen.values())

    def not_constant(self, at: Position, code: Code = Code.NOT_A_CONSTANT) -> typed.Expression:
        hint = "use only literals, and scalar constants that are declared above"
        return self.error(code, at, "this is not a constant", hint)
