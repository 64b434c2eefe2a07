"""The loops over characters.

`room` is a target's capacity, and nothing is written beyond it, whatever a length claims. `at` is
how many characters it has so far. Each length is read once, since the NMI may change it.
"""

from collections.abc import Sequence

from nes_pascal.ir.model import Block, Bytes, Cell
from nes_pascal.ir.operations import Kind
from nes_pascal.lowering.helpers import Writer
from nes_pascal.lowering.selections import Selection

Strings = Sequence[Selection]
Cells = tuple[Cell, ...]
LETTERS, CASE_BIT = 26, 0x20


def append(code: Writer, strings: Strings, arguments: Cells) -> Bytes:
    """All of the source, or so many characters after the first so many."""
    (target, source), (at, room, *part) = strings, arguments
    index, end = part[0] if part else code.cell(0), code.length(source)
    if part:
        last, beyond = code.out.compute(Kind.ADD, (index, 0), (part[1], 0))
        with code.out.only_if(Kind.EQUAL, beyond, 0):
            code.limit(end, last)
    with code.while_less(index, end) as done:
        code.go_if(Kind.LESS, at, room, done, holds=False)
        code.step(index)
        code.step(at)
        code.put(target, at, code.character(source, index))
    return (at,)


def pad(code: Writer, strings: Strings, arguments: Cells) -> Bytes:
    """The spaces that bring a text of that length to that width."""
    at, room, length, width = arguments
    with code.while_less(length, width) as done:
        code.go_if(Kind.LESS, at, room, done, holds=False)
        code.step(length)
        code.step(at)
        code.put(strings[0], at, ord(" "))
    return (at,)


def recase_character(code: Writer, character: Cell, first_letter: int | Cell) -> None:
    with code.out.only_if(Kind.LESS, code.out.byte(Kind.SUB, character, first_letter), LETTERS):
        code.out.emit(Kind.XOR, (character,), (character,), (CASE_BIT,))


def recase(code: Writer, strings: Strings, arguments: Cells) -> Bytes:
    (target,), (at, end, first_letter) = strings, arguments
    with code.while_less(at, end):
        code.step(at)
        recase_character(code, character := code.cell(code.character(target, at)), first_letter)
        code.put(target, at, character)
    return ()


def equal(code: Writer, strings: Strings, _: Cells) -> Bytes:
    (a, b), differs, same, truth = strings, Block(), Block(), Cell(highest=1)
    code.go_if(Kind.EQUAL, index := code.length(a), code.length(b), differs, holds=False)
    with code.while_less(0, index):
        left = code.character(a, index)
        code.go_if(Kind.EQUAL, left, code.character(b, index), differs, holds=False)
        code.step(index, Kind.SUB)
    code.out.leave(Kind.JUMP, targets=[same])
    code.out.choose(truth, same, differs)
    return (truth,)


def less(code: Writer, strings: Strings, _: Cells) -> Bytes:
    (a, b), yes, no, truth = strings, Block(), Block(), Cell(highest=1)
    index, first_end, second_end = code.cell(0), code.length(a), code.length(b)
    with code.loop() as differs:
        code.go_if(Kind.EQUAL, index, second_end, no)
        code.go_if(Kind.EQUAL, index, first_end, yes)
        code.step(index)
        left, right = (code.cell(code.character(each, index)) for each in strings)
        code.go_if(Kind.EQUAL, left, right, differs, holds=False)
    code.out.branch(Kind.LESS, (left,), (right,), yes, no)
    code.out.choose(truth, yes, no)
    return (truth,)


def find(code: Writer, strings: Strings, arguments: Cells) -> Bytes:
    (wanted, text), (start,), absent, found = strings, arguments, Block(), Block()
    size, length = code.length(wanted), code.length(text)
    code.go_if(Kind.EQUAL, size, 0, absent)
    code.go_if(Kind.LESS, length, size, absent)
    last = code.out.byte(Kind.SUB, length, size)
    code.step(start, Kind.SUB)  # 0 becomes 255, which is past every place
    with code.loop():
        code.go_if(Kind.LESS, last, start, absent)
        index, there = code.cell(size), code.out.byte(Kind.ADD, start, size)
        code.step(start)
        with code.loop() as differs:
            left = code.character(wanted, index)
            code.go_if(Kind.EQUAL, left, code.character(text, there), differs, holds=False)
            code.step(there, Kind.SUB)
            code.step(index, Kind.SUB)
            code.go_if(Kind.EQUAL, index, 0, found)
    code.out.enter(absent)
    code.out.copy(start, 0)
    code.out.enter(found)
    return (start,)


def delete(code: Writer, strings: Strings, arguments: Cells) -> Bytes:
    (target,), (at, room, count) = strings, arguments
    end = code.limit(code.length(target), room)
    code.step(at, Kind.SUB)  # as in `find`
    with code.out.only_if(Kind.LESS, at, end):
        code.limit(count, code.out.byte(Kind.SUB, end, at))
        index = code.out.byte(Kind.ADD, at, count)
        with code.while_less(index, end):
            code.step(index)
            code.step(at)
            code.put(target, at, code.character(target, index))
        code.access.store(target, (at,))
    return ()


def insert(code: Writer, strings: Strings, arguments: Cells) -> Bytes:
    """The source is not the target."""
    (target, source), (at, room), out = strings, arguments, code.out
    length = code.limit(code.length(target), room)
    count = code.limit(code.length(source), out.byte(Kind.SUB, room, code.limit(at, length)))
    kept = code.limit(length, out.byte(Kind.SUB, room, count))
    code.access.store(target, (index := out.byte(Kind.ADD, kept, count),))
    with code.while_less(at, kept):
        code.put(target, index, code.character(target, kept))
        code.step(index, Kind.SUB)
        code.step(kept, Kind.SUB)
    with code.while_less(0, count):
        code.put(target, index, code.character(source, count))
        code.step(index, Kind.SUB)
        code.step(count, Kind.SUB)
    return ()
