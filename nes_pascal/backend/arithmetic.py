"""The ways to compile each operation that computes a value. The search picks among them."""

from collections.abc import Callable

from nes_pascal.backend.machine import NAMES, A, C, X, Y
from nes_pascal.backend.state import State, cheapest
from nes_pascal.ir.model import Cell, Element, Op, Operand, Place, may_change
from nes_pascal.ir.operations import COMMUTATIVE, Kind, constant_value

MNEMONICS = {Kind.AND: "and", Kind.OR: "ora", Kind.XOR: "eor", Kind.ADD: "adc", Kind.SUB: "sbc"}
WIDTH_BETWEEN_BYTES = 3


def is_indexed(operand: Operand) -> bool:
    return isinstance(operand, Element) and operand.subscript is not None


def _suits_an_index_register(state: State, place: Place) -> bool:
    return isinstance(place, Cell) and bool(place.bit & state.context.subscripts)


def _store_result(state: State, place: Place) -> list[State]:
    """From A. A subscript may go on to X or Y while it is at hand."""
    states = state.store(A, place)
    if _suits_an_index_register(state, place):
        states += [each for r in (X, Y) for each in states[0].fork().load(r, place)]
    return states


def copy(state: State, op: Op) -> list[State]:
    (place,), (value,) = op.dst, op.a
    if place in state.context.carries and isinstance(value, int):
        state.set_carry(value)
        states = [done for each in state.load(A, value) for done in each.store(A, place)]
        for each in states:
            each.holds[C] = (place,)
        return states
    held = state.register_of(value)
    if _suits_an_index_register(state, place):
        registers = [X, Y] if held in (X, Y) else [A, X, Y]
    elif held is not None:
        return state.store(held, place)
    elif state.unsaved & state.context.live and not is_indexed(place):
        registers = [A, X, Y]
    else:
        registers = [A]
    return [
        stored
        for register in registers
        for loaded in (state.fork() if len(registers) > 1 else state).load(register, value)
        for stored in loaded.store(register, place)
    ]


def with_operands(state: State, a: Operand, b: Operand) -> list[tuple[State, int]]:
    """Ways to have `a` in A and `b` ready to be addressed, with the index register for it."""
    return [
        (loaded, index)
        for addressed, index in state.address(b)
        for loaded in addressed.load(A, a, (index,) if index != A else ())
    ]


def _orders(state: State, kind: Kind, a: Operand, b: Operand) -> list[tuple[Operand, Operand]]:
    if kind not in COMMUTATIVE:
        return [(a, b)]
    if b in state.holds[A] and a not in state.holds[A]:
        a, b = b, a
    return [(a, b)] if state.register_of(b) is None else [(a, b), (b, a)]


def _accumulate(state: State, op: Op, position: int) -> list[State]:
    """One byte of the operation, through A."""
    states = []
    wanted_carry = int(op.kind is Kind.SUB)
    is_sum = op.kind in (Kind.ADD, Kind.SUB)
    for a, b in _orders(state, op.kind, op.a[position], op.b[position]):
        for each, index in with_operands(state.fork(), a, b):
            operand = b
            if is_sum and position == 0:
                if each.carry == 1 - wanted_carry and isinstance(b, int) and b > 0:
                    operand = b - 1  # the carry that is there supplies the rest
                else:
                    each.set_carry(wanted_carry)
            each.emit(MNEMONICS[op.kind], operand, index)
            each.overwrite(A)
            if is_sum and op.exact and len(op.dst) == 1:
                each.knows_carry(wanted_carry)
            if op.kind is Kind.SUB and len(op.dst) == 1 and _are_steady(a, b):
                each.compared = a, b  # until the store says otherwise
            states += _store_result(each, op.dst[position])
    return states


def _are_steady(*operands: Operand) -> bool:
    return all(isinstance(each, int) or not each.volatile for each in operands)


def _subtract_from_a(state: State, op: Op) -> list[State]:
    """What is in A is taken from another by adding its complement, so it need not be stored."""
    (a,), states = op.a, []
    for each, index in state.address(a):
        if op.b[0] in each.holds[A]:
            each.emit("eor", 255)
            each.overwrite(A)
            makes_up = each.carry == 0 and isinstance(a, int) and a < 255
            each.set_carry(not makes_up)
            each.emit("adc", a + 1 if makes_up and isinstance(a, int) else a, index)
            each.overwrite(A)
            each.compared = (a, op.b[0]) if _are_steady(a, op.b[0]) else None
            states += _store_result(each, op.dst[0])
    return states


def logic(state: State, op: Op) -> list[State]:
    return _accumulate(state, op, 0)


def _step(state: State, op: Op, amount: int) -> list[State]:
    """Adding or subtracting one or two, with the instructions that count."""
    (place,), (value,) = op.dst, op.a
    verb = "in" if amount > 0 else "de"
    states = state.fork().modify(f"{verb}c", place, times=abs(amount)) if place == value else []
    for register in () if place.volatile else (X, Y):
        if value in state.holds[register] or _suits_an_index_register(state, place):
            for each in state.fork().load(register, value):
                for _ in range(abs(amount)):
                    each.emit(verb + NAMES[register])
                each.overwrite(register)
                states += each.store(register, place)
    return states


def _accumulate_up_to(state: State, op: Op, count: int) -> list[State]:
    partial = _accumulate(state, op, 0)
    for position in range(1, count):
        partial = cheapest(partial, WIDTH_BETWEEN_BYTES)
        partial = [done for each in partial for done in _accumulate(each, op, position)]
    return partial


def _count(state: State, verb: str, place: Place) -> list[State]:
    """Up or down by one, in memory or in the index register that holds it."""
    states = state.fork().modify(f"{verb}c", place)
    for register in (each for each in (X, Y) if place in state.holds[each]):
        if isinstance(place, Cell):
            (each := state.fork()).emit(verb + NAMES[register])
            each.holds[register] = ()
            each.overwrite(register)
            states += each.store(register, place)
    return states


def _count_a_word_down(state: State, op: Op) -> list[State]:
    """The high byte goes down only if the low one is zero."""
    (low, high), held = op.dst, state.register_of(op.dst[0])
    if held is None:
        state.load(A, low)
    elif not state.flags_describe(low):
        state.emit(("cmp", "cpx", "cpy")[held], 0)
    return [done for each in state.modify("dec", high, "bne") for done in _count(each, "de", low)]


def _wide_in_place(state: State, op: Op) -> list[State]:
    """Adding or subtracting less touches the highest byte only if the others overflow."""
    low, high = op.dst[0], op.dst[-1]
    verb, no_overflow = ("inc", "bcc") if op.kind is Kind.ADD else ("dec", "bcs")
    if constant_value(op.b) == 1 and op.a == op.dst and op.kind is Kind.ADD:
        starts, no_overflow = _count(state, "in", low), "bne"
        for place in op.dst[1:-1]:  # once one is hopped over, so are the rest
            starts = [done for each in starts for done in each.modify("inc", place, "bne")]
    else:
        starts = _accumulate_up_to(state, op, len(op.dst) - 1)
    return [done for each in starts for done in each.modify(verb, high, no_overflow)]


def add_shorter(state: State, op: Op) -> list[State]:
    """In place: the highest byte goes down for a negative addend, and up for a carry."""
    plain, top, signed = Op(Kind.ADD, op.dst, op.a, op.b), op.dst[-1], op.b[-1]
    partial = []
    for start in _accumulate_up_to(state, plain, len(op.b) - 1):
        for ready, _ in start.address(top, (X,)):
            for each, index in ready.address(signed, locked=(X,) if is_indexed(top) else ()):
                each.emit("lda", signed, index)
                each.overwrite(A, (signed,))
                partial += each.modify("dec", top, "bpl")
    return [
        done
        for each in partial
        for summed in _accumulate(each, plain, len(op.b) - 1)
        for ready, _ in summed.address(top, (X,))
        for done in ready.modify("inc", top, "bcc")
    ]


def add_with_carry(state: State, op: Op) -> list[State]:
    (a,), (b, carry), states = op.a, op.b, []
    for each, index in with_operands(state.load(C, carry)[0], a, b):
        each.emit("adc", b, index)
        each.overwrite(A)
        states += _store_result(each, op.dst[0])
    return states


def add_or_subtract(state: State, op: Op) -> list[State]:
    states = []
    if len(op.dst) == 1 and op.b[0] in (1, 2, 254, 255) and isinstance(op.b[0], int):
        amount = op.b[0] - 256 * (op.b[0] > 2)
        if abs(amount) == 1 or not op.dst[0].volatile:
            states = _step(state, op, amount if op.kind is Kind.ADD else -amount)
        if states and op.dst[0].volatile:
            return states  # in one instruction, so that no NMI can come between
    elif len(op.dst) > 1 and op.b[-1] == 0 and op.a[-1] == op.dst[-1]:
        states = _wide_in_place(state.fork(), op)
        is_plain = all(isinstance(each, Cell) and not each.volatile for each in op.dst)
        if is_plain and (op.kind, op.a, op.b) == (Kind.SUB, op.dst, (1, 0)):
            states += _count_a_word_down(state.fork(), op)
    if op.kind is Kind.SUB and len(op.dst) == 1 and op.b[0] in state.holds[A]:
        states += _subtract_from_a(state.fork(), op)
    return states + _accumulate_up_to(state, op, len(op.dst))


def _shift_a(state: State, kind: Kind) -> None:
    if kind is Kind.SAR:
        state.emit("cmp", 128)
    state.emit({Kind.SHL: "asl a", Kind.SHR: "lsr a", Kind.SAR: "ror a"}[kind])
    state.overwrite(A)


def _shift_byte(state: State, op: Op, count: int) -> list[State]:
    (place,), (value,) = op.dst, op.a
    states = []
    if place == value and op.kind is not Kind.SAR and not place.volatile:
        states = state.fork().modify("asl" if op.kind is Kind.SHL else "lsr", place, times=count)
    for each in state.load(A, value):
        if count == 7 and op.kind is Kind.SAR:  # every bit becomes the sign
            each.emit("asl a")
            for mnemonic, operand in (("lda", 0), ("adc", 255), ("eor", 255)):
                each.emit(mnemonic, operand)
            each.overwrite(A)
        elif (
            count > 5 and op.kind is not Kind.SAR
        ):  # shorter the other way round, through the carry
            for _ in range(9 - count):
                each.emit("ror a" if op.kind is Kind.SHL else "rol a")
            each.emit("and", 255 << count & 255 if op.kind is Kind.SHL else 255 >> count)
            each.overwrite(A)
        else:
            for _ in range(count):
                _shift_a(each, op.kind)
            if op.exact and op.kind is Kind.SHL:
                each.knows_carry(0)
        states += _store_result(each, place)
    return states


def _shift_word_right(state: State, op: Op, count: int) -> list[State]:
    """The high byte stays in A, where its sign can be tested."""
    low, high = op.dst
    partial = [state] if low == op.a[0] else copy(state, Op(Kind.COPY, (low,), op.a[:1]))
    partial = [done for each in partial for done in each.load(A, op.a[1])]
    for _ in range(count):
        for each in partial:
            _shift_a(each, op.kind)
        partial = [done for each in partial for done in each.modify("ror", low)]
    return [done for each in partial for done in each.store(A, high)]


def _shift_word_by_seven(state: State, op: Op, source: int, sink: int) -> list[State]:
    """A whole byte over, and one bit back."""
    back = "ror a" if op.kind is Kind.SHL else "rol a"
    states = [state]
    for value, place in ((op.a[sink], None), (op.a[source], op.dst[sink]), (0, op.dst[source])):
        states = [done for each in states for done in each.load(A, value)]
        for each in states:
            each.emit(back)
            each.overwrite(A)
        states = [done for each in states for done in each.store(A, place)] if place else states
    return states


def _middle_byte(state: State, op: Op) -> list[State]:
    """Of a word. Its halves are merged the wrong way round, and then swapped."""
    (first, second), mask, states = op.a, 0xF0, []
    if second in state.holds[A]:
        first, second, mask = second, first, 0x0F
    for each, index in with_operands(state, first, second):
        each.emit("eor", second, index)
        each.emit("and", mask)
        each.emit("eor", second, index)
        for _ in range(2):
            each.emit("asl a")
            each.emit("adc", 0x80)
            each.emit("rol a")
        each.overwrite(A)
        states += _store_result(each, op.dst[0])
    return states


def _shift_word(state: State, op: Op, count: int) -> list[State]:
    """The byte that bits leave is worked on in memory, and the one that they enter in A."""
    source, sink = (0, 1) if op.kind is Kind.SHL else (1, 0)
    first, then = ("asl", "rol") if op.kind is Kind.SHL else ("lsr", "ror")
    top = op.dst[1]
    is_idle = isinstance(top, Cell) and not (top.variable or top.bit & state.context.live)
    if count == 4 and op.kind is not Kind.SHL and is_idle and _are_steady(*op.a):
        return _middle_byte(state, op)
    if op.kind is Kind.SAR and count > 1:
        return _shift_word_right(state, op, count)
    if count == 7 and not may_change(op.dst[sink], op.dst[source]):
        return _shift_word_by_seven(state, op, source, sink)
    states = []
    if op.dst == op.a and op.kind is not Kind.SAR:
        states = [state.fork()]
        for _ in range(count):
            states = [done for each in states for done in each.modify(first, op.dst[source])]
            states = [done for each in states for done in each.modify(then, op.dst[sink])]
    partial = state.fork().load(A, op.a[source])
    for each in partial:
        _shift_a(each, op.kind)
    partial = [done for each in partial for done in each.store(A, op.dst[source])]
    if op.dst[source] == op.a[source] and op.kind is not Kind.SAR:
        partial += state.modify(first, op.dst[source])
    partial = [done for each in partial for done in each.load(A, op.a[sink])]
    for step in range(count):
        if step:
            partial = [done for each in partial for done in each.modify(first, op.dst[source])]
        for each in partial:
            each.emit(f"{then} a")
            each.overwrite(A)
    return states + [done for each in partial for done in each.store(A, op.dst[sink])]


def _in_memory(states: list[State], mnemonics: list[str], places: list[Place]) -> list[State]:
    for mnemonic, place in zip(mnemonics, places, strict=False):
        states = [done for each in states for done in each.modify(mnemonic, place)]
    return states


def _shift_long(state: State, op: Op, count: int) -> list[State]:
    """Of three bytes or more. Bits leave the first of `places` and enter the last."""
    way = 1 if op.kind is Kind.SHL else -1
    places, values = list(op.dst[::way]), list(op.a[::way])
    first, then = ("asl", "rol") if op.kind is Kind.SHL else ("lsr", "ror")
    chain, states = [first] + [then] * len(places), []
    if op.kind is not Kind.SAR and places == values:
        states += _in_memory([state.fork()], chain[: len(places)] * count, places * count)
    if op.kind is not Kind.SAR or count == 1:  # each byte goes through A, and the last stays there
        partial = [state.fork()]
        for position, value in enumerate(values):
            partial = [done for each in partial for done in each.load(A, value)]
            for each in partial:
                if position:
                    each.emit(f"{then} a")
                    each.overwrite(A)
                else:
                    _shift_a(each, op.kind)
            for _ in range(count - 1 if position == len(values) - 1 else 0):
                partial = _in_memory(partial, chain, places[:-1])
                for each in partial:
                    each.emit(f"{then} a")
                    each.overwrite(A)
            partial = [done for each in partial for done in each.store(A, places[position])]
            partial = cheapest(partial, WIDTH_BETWEEN_BYTES)
        states += partial
    partial = [state]  # or the first stays in A, where its sign can be tested
    for place, value in zip(places[1:], values[1:], strict=True):
        if place != value:
            move = Op(Kind.COPY, (place,), (value,))
            partial = cheapest(
                [done for s in partial for done in copy(s, move)], WIDTH_BETWEEN_BYTES
            )
    partial = [done for each in partial for done in each.load(A, values[0])]
    for _ in range(count):
        for each in partial:
            _shift_a(each, op.kind)
        partial = _in_memory(partial, chain[1:], places[1:])
    return states + [done for each in partial for done in each.store(A, places[0])]


def shift(state: State, op: Op) -> list[State]:
    (count,) = op.b
    assert isinstance(count, int)
    return {1: _shift_byte, 2: _shift_word}.get(len(op.dst), _shift_long)(state, op, count)


RULES: dict[Kind, Callable[[State, Op], list[State]]] = {
    Kind.COPY: copy,
    Kind.ADD: add_or_subtract,
    Kind.SUB: add_or_subtract,
    Kind.ADD_SHORTER: add_shorter,
    Kind.ADD_WITH_CARRY: add_with_carry,
    **dict.fromkeys((Kind.AND, Kind.OR, Kind.XOR), logic),
    **dict.fromkeys((Kind.SHL, Kind.SHR, Kind.SAR), shift),
}
