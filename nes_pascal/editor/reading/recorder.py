"""Looks over the checker's shoulder, and notes what each name has turned out to mean."""

from collections.abc import Iterable
from typing import NamedTuple

from nes_pascal.builtins import BY_NAME
from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.editor.reading.meanings import (
    AssetName,
    Meaning,
    Mention,
    Sort,
    Spot,
    spot_of,
    symbol_meaning,
)
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.expressions import Expressions
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.scope import (
    ANYTHING,
    Alias,
    OpenField,
    OpenMethod,
    Scope,
    Standard,
    Symbol,
)
from nes_pascal.semantics.program.resources import Resources
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import COLOR, INVALID, Record, Type


class _Spelling(str):
    """Scopes hand their spellings on to each other, so this leads from any to the declaration."""

    at: Token


class Extent(NamedTuple):
    """Of a routine or a `with`."""

    first: Position
    last: Position
    scope: Scope
    routine: typed.Routine | None


class Recorder(Context):
    """The checker may try several readings of a name. The last counts, unless one is certain."""

    def __init__(self, reporter: Reporter, resources: Resources, modules: list[tree.Module]):
        super().__init__(reporter, resources, set().union(*(m.skipped_names for m in modules)))
        self.unit_names = {each.name.key: each.name for each in modules[::-1]}
        self.mentions: dict[Spot, Mention] = {}
        self.meanings: dict[Token, Meaning] = {}  # a spot has a token for each time it is included
        self.certain: set[Spot | Token] = set()
        self.parameters: set[Position] = set()
        self.fields: dict[tuple[Type, str], Token] = {}
        self.owners: dict[Position, typed.Routine] = {}  # of locals, by their declarations
        self.extents: list[Extent] = []
        self.colors: dict[Token, int] = {}
        self.saved: dict[Type, Position] = {}
        self.gives_hints = True

    def note(self, name: Position, meaning: Meaning, is_certain: bool = False) -> None:
        if not (isinstance(name, Token) and name.key == name.text.lower() and name.source.path):
            return
        if is_certain or spot_of(name) not in self.certain:
            self.mentions[spot_of(name)] = Mention(name, meaning)
        if is_certain or name not in self.certain:
            self.meanings[name] = meaning
        if is_certain:
            self.certain |= {spot_of(name), name}

    def meaning(self, symbol: object, name: str) -> Meaning:
        """`name` is a scope's own spelling, where the symbol has come from a scope."""
        if isinstance(symbol, OpenField):
            return self.member(symbol.record.type, name.lower()) or Meaning(Sort.FIELD, name)
        symbol = symbol.routine if isinstance(symbol, OpenMethod) else symbol
        found = symbol_meaning(symbol, str(name), getattr(name, "at", None))
        is_parameter = found.declaration in self.parameters
        return found._replace(sort=Sort.PARAMETER) if is_parameter else found

    def member(self, record: Type, key: str) -> Meaning | None:
        if isinstance(record, Record) and (field := record.fields.get(key)):
            return Meaning(Sort.FIELD, field.name, self.fields.get((record, key)), field)
        methods = self.members[record].methods if record in self.members else Scope(None)
        found = methods.symbols.get(key)
        return self.meaning(found, methods.spellings[key]) if found else None

    def unit(self, key: str) -> Meaning:
        name = self.unit_names[key]
        return Meaning(Sort.UNIT, name.text, name if name.source.path else None)

    def declare(self, name: Token, symbol: Symbol) -> None:
        is_new, spelling = name.key not in self.scope.symbols, _Spelling(name.text)
        super().declare(name, symbol)
        spelling.at = name
        if is_new:
            self.scope.spellings[name.key] = spelling
        if self.routine:
            self.owners[name] = self.routine
        self.note(name, self.meaning(symbol, spelling))

    def symbol(self, node: tree.Expression, kinds: tuple[type, ...] = ANYTHING) -> Symbol | None:
        found, key = super().symbol(node, kinds), node.at.key
        if not found or isinstance(found, Alias):
            return found
        scopes: Iterable[Scope] = self.scope.outwards()
        if isinstance(node, tree.Field):
            scopes = [self.units[node.base.at.key]]
            self.note(node.base.at, self.unit(node.base.at.key), is_certain=True)
        spellings = (s.spellings[key] for s in scopes if isinstance(s.symbols.get(key), kinds))
        self.note(node.at, self.meaning(found, next(spellings, node.at.text)))
        return found

    def namespace(self, node: tree.Expression) -> str:
        if (found := super().namespace(node)) == "nes" and isinstance(node, tree.Field):
            builtin = Meaning(Sort.BUILTIN, node.at.key, None, BY_NAME.get(node.at.key))
            self.note(node.base.at, Meaning(Sort.NAMESPACE, "nes"), is_certain=True)
            self.note(node.at, builtin, is_certain=True)
        return found

    def refer(self, name: Position, symbol: typed.Routine | typed.Variable | Standard) -> None:
        if isinstance(name, Token) and name.kind == "name":
            if isinstance(symbol, typed.Variable):
                self.parameters.add(symbol.at)
            self.note(name, self.meaning(symbol, name.text), is_certain=True)

    def declare_fields(self, record: Record, names: Iterable[Token]) -> None:
        for name in names:
            self.fields[record, name.key] = name
            self.refer_to_member(record, name)

    def refer_to_member(self, record: Type, name: Token) -> None:
        if meaning := self.member(record, name.key):
            self.note(name, meaning)

    def refer_to_asset(self, node: tree.Field, value: typed.Expression) -> None:
        group, member = node.base.at, node.at
        self.note(group, Meaning(Sort.NAMESPACE, group.text, None, AssetName(group.key)), True)
        if value.type is not INVALID:
            name = AssetName(group.key, member.key, value)
            self.note(member, Meaning(Sort.ASSET, f"{group.text}.{member.text}", None, name), True)

    def refer_to_saved(self, place: typed.Place) -> None:
        self.saved.setdefault(place.type, place.at)

    def cover(self, first: Position, last: Position) -> None:
        super().cover(first, last)
        self.extents.append(Extent(first, last, self.scope, self.routine))

    def unknown(self, code: Code, name: Token, what: str, *kinds: type) -> typed.Expression:
        """Looking for a similar name takes longer than all the rest of a completion."""
        if self.gives_hints:
            return super().unknown(code, name, what, *kinds)
        return typed.Expression(name, INVALID)


class RecordingExpressions(Expressions):
    context: Recorder

    def value(
        self, node: tree.Expression, wanted: Type, code: Code | None = None
    ) -> typed.Expression:
        found = super().value(node, wanted, code)
        is_color = isinstance(node, tree.Number) and found.type is COLOR
        if is_color and isinstance(found, typed.Constant):
            self.context.colors[node.at] = found.value
        return found
