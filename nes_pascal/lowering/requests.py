"""Notes all that lowering one routine asks of the rest of the program, and asks it again later.

A request is a verb with plain arguments, and its answer is a digest of what it gave.
"""

from collections.abc import Sequence
from typing import Any

from nes_pascal.diagnostics import Position
from nes_pascal.ir import model as ir
from nes_pascal.ir.keys import Key
from nes_pascal.ir.stages import Stages
from nes_pascal.ir.tasks import Instances, Task
from nes_pascal.lowering.body import Copies
from nes_pascal.lowering.selections import Binding, Bindings, Context
from nes_pascal.lowering.storage import Layout, table_names
from nes_pascal.memo import key_of
from nes_pascal.semantics import typed
from nes_pascal.types import Scalar

Request = tuple[str, list[Any], bytes]


class Requests:
    def __init__(self, layout: Layout, copies: Copies, stages: Stages) -> None:
        self.layout = layout
        self.copies = copies
        self.stages = stages
        self.names = layout.source.names
        self.things: dict[str, Any] = {name: thing for thing, name in self.names.items()}
        self.kinds = [kind for kind in layout.asset_names if isinstance(kind, Scalar)]
        self.variables: dict[str, bytes] = {}

    def answer(self, given: Sequence[int | ir.Region]) -> bytes:
        region = self.stages.fingerprints.region
        return key_of([each if isinstance(each, int) else region(each) for each in given])

    def ask(self, verb: str, arguments: list[Any], routine: ir.Routine, start: Position) -> bytes:
        """Each may be made any number of times, to the same effect."""
        layout = self.layout
        request: list[Any] = [verb, *arguments]
        match request:
            case "variable", name:
                if name not in self.variables and name in self.things:
                    self.variables[name] = self.answer(layout.lasting_regions(self.things[name]))
                return self.variables.get(name, b"")
            case "call", name, bound:
                bindings = tuple([self.binding(*each) if each else None for each in bound])
                callee = self.copies.callee_for(self.things[name], bindings, routine)
                if not isinstance(callee, ir.Routine):
                    return key_of(callee.name)
                routine.calls = (routine.calls or {}) | {callee: ir.Calls(1, 1)}
                return key_of(self.stages.directory.routine(callee))
            case "constant", kind, value, size:
                return self.answer(layout.constant(self.kinds[kind], value, size))
            case "table", name, contents, key:
                table = layout.own_table(name, contents, (*key,)) if key else None
                return self.answer([table or layout.table(name, contents)])
            case "text", text:
                return self.answer(layout.address_of_text(text))
        key, what, offset, message = arguments
        at = Position(start.source, start.offset + offset)
        return self.answer(layout.check((*key,), what, at, message))

    def binding(self, name: str, first: int, stripes: int, values: int) -> Binding:
        if not name:
            return Binding(None, (self.layout.whole_rom,), values)
        regions = self.layout.lasting_regions(root := self.things[name])
        return Binding(root, tuple(regions[first : first + stripes]), values)

    def spelt(self, binding: Binding | None) -> tuple[str, int, int, int] | None:
        """Raises `LookupError` unless it is for a part of a variable that has a lasting name."""
        if not binding:
            return None
        name, first = self.names[binding.root] if binding.root else "", 0
        if binding.root and binding.regions[0] in (whole := self.layout.lasting[binding.root]):
            first = whole.index(binding.regions[0])
        if self.binding(*(spelt := (name, first, len(binding.regions), binding.values))) != binding:
            raise LookupError
        return spelt


class Noting(Layout):
    """Stands for the layout and the copies. Using any other part of those spoils the notes."""

    def __init__(self, requests: Requests, start: Position, length: int) -> None:
        self.requests, self.real = requests, requests.layout
        self.start, self.length = start, length  # of the routine's text
        self.noted: dict[bytes, tuple[str, list[Any]]] = {}
        self.is_spoilt = False
        self.source, self.program = self.real.source, self.real.program
        self.metasprites, self.whole_rom = self.real.metasprites, self.real.whole_rom
        self.sharing, self.addresses = requests.copies.sharing, requests.copies.addresses

    def __getattr__(self, name: str) -> Any:
        self.is_spoilt = True
        return getattr(self.real, name)

    def note(self, verb: str, *arguments: object) -> None:
        self.noted[key_of(verb, arguments)] = verb, list(arguments)

    def lasting_regions(self, declared: typed.Variable) -> list[ir.Region]:
        regions = self.real.lasting_regions(declared)
        if name := self.requests.names.get(declared):
            self.note("variable", name)
        elif declared.home is typed.Home.ROM and not declared.asset:
            for stripe, region in zip(declared.type.stripes(), regions, strict=True):
                assert region.variable
                name, key = table_names(declared, stripe)
                self.note_table(name, region.variable.contents, key)
        else:
            self.is_spoilt = True
        return regions

    def constant(self, kind: Scalar, value: int, size: int) -> tuple[int | ir.Cell, ...]:
        if value and kind in self.real.asset_names:
            self.note("constant", self.requests.kinds.index(kind), value, size)
        return self.real.constant(kind, value, size)

    def own_table(self, name: str, contents: Sequence[int | ir.Cell], key: Key) -> ir.Array:
        self.note_table(name, contents, key)
        return self.real.own_table(name, contents, key)

    def table(self, name: str, contents: Sequence[int | ir.Cell]) -> ir.Array:
        self.note_table(name, contents, ())
        return self.real.table(name, contents)

    def note_table(self, name: str, contents: Sequence[int | ir.Cell], key: Key) -> None:
        plain = [each for each in contents if isinstance(each, int)]
        self.is_spoilt |= len(plain) < len(contents)
        self.note("table", name, bytes(plain), key)

    def address_of_text(self, text: bytes) -> tuple[int | ir.Cell, ...]:
        self.note("text", text)
        return self.real.address_of_text(text)

    def check(self, key: Key, what: int, at: Position, message: bytes) -> tuple[ir.Cell, ...]:
        offset = at.offset - self.start.offset
        self.is_spoilt |= at.source is not self.start.source or not 0 <= offset < self.length
        self.note("check", key, int(what), offset, message)
        return self.real.check(key, what, at, message)

    def fix_in_memory(
        self, declared: typed.Variable, regions: list[ir.Region], owner: ir.Routine
    ) -> None:
        self.is_spoilt = True
        self.real.fix_in_memory(declared, regions, owner)

    def callee_for(
        self, declared: typed.Routine, bindings: Bindings, caller: ir.Routine
    ) -> ir.Callee:
        try:
            self.note("call", self.requests.names[declared], [*map(self.requests.spelt, bindings)])
        except LookupError:
            self.is_spoilt = True
        return self.requests.copies.callee_for(declared, bindings, caller)

    def instances_of(self, holder: typed.Variable) -> Instances:
        self.is_spoilt = True
        return self.requests.copies.instances_of(holder)

    def task_for(
        self, holder: typed.Variable, declared: typed.Routine, bindings: Bindings, context: Context
    ) -> Task:
        self.is_spoilt = True
        return self.requests.copies.task_for(holder, declared, bindings, context)
