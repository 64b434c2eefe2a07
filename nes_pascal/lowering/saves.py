"""Lowers saved games. The runtime is given a value byte by byte, so it may be anywhere."""

from collections.abc import Iterator
from contextlib import contextmanager

from nes_pascal.builtins import BuiltinDescriptor, save_steps, saves
from nes_pascal.cartridge.memory_map import OAM_ENTRIES
from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes, Cell
from nes_pascal.ir.operations import Kind, to_bytes
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body, Values
from nes_pascal.lowering.bulk import Bulk
from nes_pascal.lowering.places import Places
from nes_pascal.lowering.selections import Selection, Term
from nes_pascal.lowering.set_bytes import SetBytes, Stored
from nes_pascal.lowering.variants import only_if_chosen
from nes_pascal.semantics import typed
from nes_pascal.types import BYTE, METASPRITE, SPRITE, SetType, String, Type, Variant
from nes_pascal.types.saved import (
    HANDLE_BYTES,
    HEADER_BYTES,
    Column,
    columns_of,
    is_handle,
    stored_bytes,
    stored_handle,
)

SAVE_BUILTINS = (saves.SAVE, saves.LOAD, saves.ERASE_SAVE)
COLUMNS_AT_ONCE = 64  # a table that the runtime reads has at most 256 bytes


Chosen = tuple[tuple[Selection, Variant], ...]  # the variants round a value, each with its record


class Saves:
    def __init__(self, body: Body, values: Values, places: Places, bulk: Bulk) -> None:
        self.body, self.out, self.layout = body, body.out, body.layout
        self.values, self.places, self.bulk = values, places, bulk
        self.access, self.sets = Access(body), SetBytes(body, bulk)

    def invoke(self, node: typed.ResolvedBuiltinCall, results: tuple[Cell, ...]) -> None:
        number = node.operands[0]
        slot = self.values.value(number, before_a_call=True)
        if isinstance(number, typed.Constant):
            self.tell(save_steps.NAME_SLOT, slot, number)
        if node.builtin is saves.ERASE_SAVE:
            self.step(node.builtin, slot)
            return
        place = node.operands[1]
        assert isinstance(place, typed.Place)
        whole, columns = self.places.select(place, before_a_call=True), columns_of(place.type)
        self.tell(save_steps.NEED_ROOM, to_bytes(stored_bytes(columns), 2), place)
        if node.builtin is saves.SAVE:
            self.save(slot, whole, columns)
        else:
            self.load(slot, whole, columns, results[0])

    def step(self, builtin: BuiltinDescriptor, arguments: Bytes = ()) -> None:
        self.out.call(self.body.builtin(builtin), arguments)

    def ask(self, builtin: BuiltinDescriptor, arguments: Bytes = ()) -> Cell:
        self.out.call(self.body.builtin(builtin), arguments, (answer := Cell(),))
        return answer

    def tell(self, builtin: BuiltinDescriptor, arguments: Bytes, about: typed.Expression) -> None:
        """The back end may refuse it, and then points at that expression."""
        statement, self.out.at = self.out.at, about.at
        self.step(builtin, arguments)
        self.out.at = statement

    @contextmanager
    def if_agreed(self, builtin: BuiltinDescriptor, arguments: Bytes = ()) -> Iterator[None]:
        with self.out.only_if(Kind.EQUAL, self.ask(builtin, arguments), 0, holds=False):
            yield

    def save(self, slot: Bytes, whole: Selection, columns: list[Column]) -> None:
        size = to_bytes(stored_bytes(columns) - HEADER_BYTES, 2)
        with self.if_agreed(save_steps.SAVE_BEGIN, (*slot, *size)):
            self.step(save_steps.SAVE_BYTE, (len(columns),))
            self.describe(save_steps.SAVE_COLUMNS, columns)
            for column in columns:
                for scalar, _ in self.scalars(whole, column._replace(guards=())):
                    value = self.access.load(scalar) if scalar else (0,)
                    for byte in self.named(column.kind, value) if is_handle(column.kind) else value:
                        self.step(save_steps.SAVE_BYTE, (byte,))
            self.step(save_steps.SAVE_END)

    def load(self, slot: Bytes, whole: Selection, columns: list[Column], result: Cell) -> None:
        self.out.copy(result, 0)
        with self.if_agreed(save_steps.LOAD_BEGIN, slot):
            self.describe(save_steps.LOAD_COLUMNS, columns)
            with self.if_agreed(save_steps.LOAD_ACCEPT):
                for column in columns:
                    self.step(save_steps.LOAD_COLUMN, tuple(column.shape))
                    self.load_column(whole, column)
                self.out.copy(result, 1)

    def load_column(self, whole: Selection, column: Column) -> None:
        """All variants are stored. A tag comes first, and says which of them is loaded."""
        kind = column.kind
        for scalar, chosen in self.scalars(whole, column):
            value = self.loaded(BYTE if isinstance(kind, SetType) else kind)
            if scalar:
                with only_if_chosen(self.access, chosen):
                    self.access.store(scalar, value)
        if isinstance(kind, String):
            self.limit_lengths(whole, column, kind)
        elif isinstance(kind, SetType):
            self.limit_members(whole, column, kind)

    def describe(self, builtin: BuiltinDescriptor, columns: list[Column]) -> None:
        for first in range(0, len(columns), COLUMNS_AT_ONCE):
            entries = b"".join(each.entry for each in columns[first : first + COLUMNS_AT_ONCE])
            address = self.body.program.address_of(self.layout.table("save_columns", entries))
            self.step(builtin, (*address, len(entries) & 255))

    def parts(self, whole: Selection, count: int) -> Iterator[Selection]:
        """Cuts it into so many. What is written for one is the body of a loop."""
        start = whole.divided(count)
        for first in range(0, count, 256):
            if count - first == 1:
                yield start.moved(first)
                continue
            with self.bulk.counting(min(count - first, 256)) as index:
                yield start.moved(first, index)

    def each(
        self, whole: Selection, column: Column, count: int, chosen: Chosen = ()
    ) -> Iterator[tuple[Selection, Chosen]]:
        """Cuts the column into so many parts, by way of the records whose variants it is in."""
        outer = column.guards[len(chosen) - 1].elements if chosen else 1
        if len(chosen) == len(column.guards):
            stripes = whole.regions[column.first_stripe :][: column.kind.stripe_count]
            parts = self.parts(whole._replace(regions=stripes), count // outer)
            yield from ((part, chosen) for part in parts)
            return
        variant, elements, first_stripe = column.guards[len(chosen)]
        for part in self.parts(whole, elements // outer):
            record = part._replace(regions=part.regions[first_stripe:])
            yield from self.each(part, column, count, (*chosen, (record, variant)))

    def scalars(
        self, whole: Selection, column: Column
    ) -> Iterator[tuple[Selection | None, Chosen]]:
        """None stands for a byte that a set may yet grow into."""
        if not isinstance(kind := column.kind, SetType):
            yield from self.each(whole, column, column.elements * kind.stripes()[0].length)
            return
        start, spare = column.piece.start, column.piece.stop - kind.size
        for each, chosen in self.each(whole, column, column.elements):
            if len(column.piece) == 1:
                yield self.sets.at(Stored(kind, each), start), chosen
                continue
            with self.bulk.counting(kind.size - start) as index:
                yield self.sets.at(Stored(kind, each), start, index), chosen
            if spare:
                with self.bulk.counting(spare):
                    yield None, chosen

    def limit_lengths(self, whole: Selection, column: Column, kind: String) -> None:
        strings = self.each(whole, column, column.elements) if kind.capacity < 255 else ()
        for string, chosen in strings:
            length = string.divided(kind.count)
            with (
                only_if_chosen(self.access, chosen),
                self.out.only_if(Kind.LESS, kind.capacity, self.access.load(length)),
            ):
                self.access.store(length, (kind.capacity,))

    def limit_members(self, whole: Selection, column: Column, kind: SetType) -> None:
        """An earlier build may have had more."""
        for offset, mask in enumerate(kind.encoded([kind.bounds])):
            if offset in column.piece and mask != 255:
                for each, chosen in self.each(whole, column, column.elements):
                    with only_if_chosen(self.access, chosen):
                        self.sets.update(Stored(kind, each), "*", offset, mask)

    def loaded(self, kind: Type) -> Bytes:
        """The optimizer counts on booleans, colours and handles being in range."""
        if is_handle(kind):
            return self.numbered(kind)
        value = tuple(self.ask(save_steps.LOAD_BYTE) for _ in kind.stripes())
        highest = self.layout.highest(kind.stripes()[0])
        return value if highest == 255 else self.out.compute(Kind.AND, value, (highest,))

    def name_tables(self, kind: Type) -> list[ir.Array]:
        """One for each byte of a stored handle, by the handle's number in this build."""
        handles = self.body.source.handles
        if kind is SPRITE:
            created = {entry: name for name, entry in handles["sprites"].items()}
            names = [created.get(entry, f"number {entry}") for entry in range(OAM_ENTRIES)]
        else:
            names = handles["metasprites"] if kind is METASPRITE else self.layout.asset_names[kind]
        stored = [stored_handle(name) for name in names or [""]]
        return [self.layout.table("save_names", each) for each in zip(*stored, strict=True)]

    def name_in(self, tables: list[ir.Array], number: tuple[Cell, ...]) -> Bytes:
        index = Term(number, 0, tables[0].length - 1)
        return self.access.load(Selection(None, [*tables], 0, (index,)))

    def named(self, kind: Type, value: Bytes) -> Bytes:
        tables, number = self.name_tables(kind), temporaries(kind.size)
        self.out.move(number, value)
        last = to_bytes(tables[0].length - 1, kind.size)
        with self.out.only_if(Kind.LESS, last, number):  # `fillchar` can do that
            self.out.move(number, (0,) * kind.size)
        return self.name_in(tables, number)

    def numbered(self, kind: Type) -> Bytes:
        """Zero if this build has no handle of the stored name."""
        name = tuple(self.ask(save_steps.LOAD_BYTE) for _ in range(HANDLE_BYTES))
        tables, number = self.name_tables(kind), temporaries(kind.size)
        test, compare, earlier, done = Block(), Block(), Block(), Block()
        self.out.move(number, to_bytes(tables[0].length - 1, kind.size))
        self.out.enter(test)
        self.out.branch_if_equal(number, (0,) * kind.size, done, compare)
        self.out.start(compare)
        self.out.branch_if_equal(self.name_in(tables, number), name, done, earlier)
        self.out.start(earlier)
        self.out.emit(Kind.SUB, number, number, to_bytes(1, kind.size))
        self.out.leave(Kind.JUMP, targets=[test])
        self.out.start(done)
        return number
