"""Routines that lowering writes for itself, to work on strings.

Like any routine, one is made for the variables that it is given. All the calls with those share it,
as do all literals and all the strings of an array, and the optimizer inlines one that has one call.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes, Cell, Operand
from nes_pascal.ir.operations import Kind
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.body import Body
from nes_pascal.lowering.selections import Binding, Selection, Term, copy_key


class Writer:
    """Works on strings, each of which is selected as the first of its bytes."""

    def __init__(self, body: Body) -> None:
        self.body, self.out, self.access = body, body.out, Access(body)

    def cell(self, value: Operand) -> Cell:
        return self.out.compute(Kind.COPY, (value,))[0]

    def length(self, string: Selection) -> Cell:
        return self.cell(self.access.load(string)[0])

    def character(self, string: Selection, index: Cell) -> Operand:
        return self.access.load(string.moved(0, Term((index,), 0, 255)))[0]

    def put(self, string: Selection, index: Cell, value: Operand) -> None:
        self.access.store(string.moved(0, Term((index,), 0, 255)), (value,))

    def step(self, cell: Cell, kind: Kind = Kind.ADD) -> None:
        self.out.emit(kind, (cell,), (cell,), (1,))

    def limit(self, cell: Cell, most: Operand) -> Cell:
        with self.out.only_if(Kind.LESS, most, cell):
            self.out.copy(cell, most)
        return cell

    def go_if(self, kind: Kind, a: Operand, b: Operand, target: Block, holds: bool = True) -> None:
        onward = Block()
        self.out.branch(kind, (a,), (b,), *((target, onward) if holds else (onward, target)))
        self.out.start(onward)

    @contextmanager
    def loop(self) -> Iterator[Block]:
        """Gives the way out."""
        again, done = Block(), Block()
        self.out.enter(again)
        yield done
        self.out.leave(Kind.JUMP, targets=[again])
        self.out.start(done)

    @contextmanager
    def while_less(self, a: Operand, b: Operand) -> Iterator[Block]:
        with self.loop() as done:
            self.go_if(Kind.LESS, a, b, done, holds=False)
            yield done

    def call(
        self, write: "Write", strings: Sequence[Selection], arguments: Bytes = (), sort: str = ""
    ) -> tuple[Cell, ...]:
        routine = self.helper(write, strings, len(arguments), sort)
        indexes = (
            self.access.total(each, size, each.offset)
            for each in strings
            if (size := _binding(each).index_size)
        )
        results = temporaries(routine.result_size)
        self.out.call(routine, (*arguments, *(byte for own in indexes for byte in own)), results)
        return results

    def helper(
        self, write: "Write", strings: Sequence[Selection], argument_bytes: int, sort: str
    ) -> ir.Routine:
        body, in_nmi, bindings = self.body, self.body.routine.in_nmi, tuple(map(_binding, strings))
        if (key := (write, bindings, argument_bytes, sort, in_nmi)) not in body.layout.helpers:
            name = f"string_{write.__name__}{sort}"
            routine = body.layout.helpers[key] = ir.Routine(name, self.out.at, in_nmi=in_nmi)
            shape = "".join(str(each.index_size) for each in bindings) + str(argument_bytes)
            routine.key = body.program.keys.claim(
                name, shape, *copy_key(bindings), *["nmi"] * in_nmi
            )
            routine.parameters += (arguments := temporaries(argument_bytes))
            own = []
            for each in bindings:
                routine.parameters += (index := temporaries(each.index_size))
                terms = (Term(index, 0, each.values - 1),) if index else ()
                own.append(Selection(each.root, list(each.regions), 0, terms))
            writer = Writer(Body(body.layout, routine, body.phase, has_checks=False))
            results = write(writer, own, arguments)
            writer.out.leave(Kind.RETURN, results)
            routine.result_size = len(results)
        return body.layout.helpers[key]


Write = Callable[[Writer, Sequence[Selection], tuple[Cell, ...]], Bytes]


def _binding(string: Selection) -> Binding:
    (array,) = string.regions
    assert isinstance(array, ir.Array)
    return Binding(string.root, (array,), array.length if string.terms or string.offset else 1)
