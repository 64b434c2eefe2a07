"""Turns numbers into text and back. The costly part of each has one copy, whatever the string."""

from collections.abc import Sequence

from nes_pascal.ir import model as ir
from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes, Cell
from nes_pascal.ir.operations import Kind, to_bytes
from nes_pascal.ir.wide import Choice
from nes_pascal.lowering.helpers import Writer
from nes_pascal.lowering.selections import Selection
from nes_pascal.lowering.string_helpers import CASE_BIT, Cells
from nes_pascal.semantics import typed
from nes_pascal.types import LONGINT, String, bits_of

# How far `val` has got. A lone zero may yet be the start of `0x`.
BLANKS, SIGN, PREFIX, ZERO, DIGITS = range(5)
_BASES = {"$": 16, "%": 2, "&": 8}


def digits_of(code: Writer, value: Bytes, signed: bool) -> tuple[Selection, Cell]:
    """A string that ends in them and lasts until the next call, and how much of it to skip."""
    write, sort = signed_digits if signed else digits, str(8 * len(value))
    (skip,) = code.call(write, (), value, sort)
    return Selection(None, code.body.layout.results[code.helper(write, (), len(value), sort)]), skip


def _spell(code: Writer, value: Cells, signed: bool) -> tuple[Selection, Cell]:
    body, out, kind = code.body, code.out, bits_of(len(value), signed)
    size = len(str(kind.lowest or kind.highest))
    assert body.routine.at
    text = body.whole(typed.Variable("digits", String("", size), body.routine.at, typed.Home.LOCAL))
    body.layout.results[body.routine] = text.regions
    code.access.store(text, (size,))
    index, ten, again, done = code.cell(size), to_bytes(10, len(value)), Block(), Block()
    out.enter(again)
    quotient, rest = out.compute(Kind.DIV, value, ten), out.compute(Kind.MOD, value, ten)
    code.put(text, index, out.byte(Kind.OR, rest[0], ord("0")))
    code.step(index, Kind.SUB)
    out.move(value, quotient)
    out.branch_if_equal(value, (0,) * len(value), done, again)
    out.start(done)
    return text, index


def digits(code: Writer, _: Sequence[Selection], value: Cells) -> Bytes:
    return _spell(code, value, signed=False)[1:]


def signed_digits(code: Writer, _: Sequence[Selection], value: Cells) -> Bytes:
    code.out.negate_if_negative(value, sign := code.cell(value[-1]))
    text, index = _spell(code, value, signed=True)
    with code.out.only_if(Kind.LESS, sign, 128, holds=False):
        code.put(text, index, ord("-"))
        code.step(index, Kind.SUB)
    return (index,)


def _progress(code: Writer) -> Cells:
    """Of `val`: its stage, its base, its sign and its value."""
    layout, in_nmi = code.body.layout, code.body.routine.in_nmi
    if (key := ("val", in_nmi)) not in layout.results:
        variable = ir.Variable(f"val{' in the NMI' * in_nmi}", 3 + LONGINT.size, ir.Storage.GLOBAL)
        variable.key = layout.program.keys.claim("(val)", *["nmi"] * in_nmi)
        layout.results[key] = [Cell(f"val.{n}", 255, variable, n) for n in range(variable.size)]
        layout.program.add_global(variable, layout.results[key])
    return tuple(each for each in layout.results[key] if isinstance(each, Cell))


def number_in(code: Writer, string: Selection, is_signed: Bytes) -> Bytes:
    """Four bytes, and then two for where the first wrong character is."""
    wrong = code.call(val, [string], is_signed)
    return *map(code.out.snapshot, _progress(code)[3:]), *wrong


def val(code: Writer, strings: Sequence[Selection], arguments: Cells) -> Bytes:
    (string,), (is_signed,), out = strings, arguments, code.out
    index, end = code.cell(0), code.length(string)
    code.call(val_start, ())
    with code.while_less(index, end) as done:
        code.step(index)
        (is_wrong,) = code.call(val_step, (), (code.character(string, index), is_signed))
        with out.only_if(Kind.EQUAL, is_wrong, 0, holds=False):
            code.step(index, Kind.SUB)
            out.jump(done)
    return code.call(val_end, (), (index, is_signed))


def val_start(code: Writer, _: Sequence[Selection], __: Cells) -> Bytes:
    code.out.move(_progress(code), (BLANKS, 10, 0, 0, 0, 0, 0))
    return ()


def val_step(code: Writer, _: Sequence[Selection], arguments: Cells) -> Bytes:
    """Says whether to stop. After a wrong character, the stage is one that cannot be the last."""
    (character, is_signed), (stage, base, sign, *own), out = arguments, _progress(code), code.out
    value, taken, wrong, stop = tuple(own), Block(), Block(), Block()

    def accept(symbol: str, changes: dict[Cell, int], given: Cell = character) -> None:
        with out.only_if(Kind.EQUAL, given, ord(symbol)):
            out.move(list(changes), tuple(changes.values()))
            out.jump(taken)

    code.go_if(Kind.EQUAL, character, 0, stop)
    letter = out.byte(Kind.OR, character, CASE_BIT)
    with out.only_if(Kind.EQUAL, stage, BLANKS):
        for blank in " \t":
            accept(blank, {})
        out.copy(stage, SIGN)
        accept("+", {})
        accept("-", {sign: 128})
    with out.only_if(Kind.EQUAL, stage, SIGN):
        for symbol, number in _BASES.items():
            accept(symbol, {stage: PREFIX, base: number})
        accept("0", {stage: ZERO})
        out.copy(stage, ZERO)
    with out.only_if(Kind.EQUAL, stage, ZERO):
        accept("x", {stage: PREFIX, base: 16}, letter)
    decimal, other, hexadecimal, known = Block(), Block(), Block(), Block()
    out.dispatch((character,), False, [Choice(ord("0"), ord("9"), decimal)], other)
    out.start(other)
    out.dispatch((letter,), False, [Choice(ord("a"), ord("f"), hexadecimal)], wrong)
    out.start(hexadecimal)
    out.emit(Kind.SUB, (character,), (letter,), (ord("a") - 10 - ord("0"),))
    out.enter(decimal)
    digit = out.byte(Kind.SUB, character, ord("0"))
    code.go_if(Kind.LESS, digit, base, wrong, holds=False)
    code.go_if(Kind.EQUAL, digit, 0, known)
    code.go_if(Kind.LESS, is_signed, out.byte(Kind.SHR, sign, 7), wrong)
    out.enter(known)
    total, passes = temporaries(len(value)), code.cell(base)
    out.move(total, (digit, 0, 0, 0))
    with code.while_less(0, passes):
        out.emit(Kind.ADD, total, total, value)
        code.step(passes, Kind.SUB)
    out.move((stage, *value), (DIGITS, *total))
    out.jump(taken)
    out.enter(wrong)
    out.copy(stage, BLANKS)
    out.leave(Kind.JUMP, targets=[stop])
    out.choose(stops := Cell(highest=1), stop, taken)
    return (stops,)


def val_end(code: Writer, _: Sequence[Selection], arguments: Cells) -> Bytes:
    (count, is_signed), (stage, _base, sign, *own), out = arguments, _progress(code), code.out
    value, place, wrong, done = tuple(own), temporaries(2), Block(), Block()
    out.emit(Kind.ADD, place, (count, 0), (1, 0))
    code.go_if(Kind.LESS, stage, ZERO, wrong)
    out.move(place, (count, 0))  # an unsigned `-0` is wrong at its last digit
    code.go_if(Kind.LESS, is_signed, out.byte(Kind.SHR, sign, 7), wrong)
    out.negate_if_negative(value, sign)
    out.move(place, (0, 0))
    out.jump(done)
    out.enter(wrong)
    out.move(value, (0,) * len(value))
    out.enter(done)
    return place
