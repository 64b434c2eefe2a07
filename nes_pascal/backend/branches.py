"""The ways to compile a test. Each gives a state and the branch to take if the test holds."""

from nes_pascal.backend.arithmetic import is_indexed, with_operands
from nes_pascal.backend.machine import NAMES, REGISTERS, A, X, Y
from nes_pascal.backend.state import State
from nes_pascal.cartridge.code import OPPOSITE
from nes_pascal.ir.model import Op, Operand
from nes_pascal.ir.operations import Kind

_COMPARE = ("cmp", "cpx", "cpy")


def _set_flags(state: State, value: Operand) -> list[State]:
    if state.flags_describe(value):
        return [state]
    held = state.register_of(value)
    if held is None:
        registers = REGISTERS if state.unsaved & state.context.live else (A,)
        return [each for register in registers for each in state.fork().load(register, value)]
    moved = state.fork()
    moved.emit("tay" if held == A else f"t{NAMES[held]}a")
    moved.overwrite(Y if held == A else A, state.holds[held])
    state.emit(_COMPARE[held], 0)
    state.flags, state.carry = held, 1
    return [state, moved]


def _compare(state: State, a: Operand, b: Operand) -> list[State]:
    states = []
    for register in () if is_indexed(b) else (X, Y):
        if a in state.holds[register]:
            states.append(state.fork())
            states[-1].emit(_COMPARE[register], b)
    for each, index in with_operands(state.fork(), a, b):
        each.emit("cmp", b, index)
        states.append(each)
    if all(isinstance(each, int) or not each.volatile for each in (a, b)):
        for each in states:
            each.compared = a, b
    return states


def _compare_wide(state: State, op: Op) -> list[State]:
    states = _compare(state, op.a[0], op.b[0])
    for a, b in zip(op.a[1:], op.b[1:], strict=True):
        ready = [way for each in states for way in with_operands(each, a, b)]
        for each, index in ready:
            each.emit("sbc", b, index)
            each.overwrite(A)
        states = [each for each, _ in ready]
    return states


def _compare_signed(state: State, op: Op) -> list[State]:
    """Leaves N set if it is less: the sign of the difference, unless that has overflowed."""
    states = _compare_wide(state, op)
    for each in states:
        each.emit("eor", 128, skip="bvc")
        each.flags = None
    return states


def test(state: State, op: Op) -> list[tuple[State, str]]:
    a, b = op.a[0], op.b[0]
    if op.kind is Kind.SIGNED_LESS:
        return [(each, "bmi") for each in _compare_signed(state, op)]
    if len(op.a) > 1:
        return [(each, "bcc") for each in _compare_wide(state, op)]
    branch = "beq" if op.kind is Kind.EQUAL else "bcc"
    if state.compared == (a, b) or (state.compared == (b, a) and op.kind is Kind.EQUAL):
        return [(state, branch)]
    if state.compared == (b, a) and state.carry == 1:
        return [(state, "bne")]
    if b == (0 if op.kind is Kind.EQUAL else 128):
        return [(each, "beq" if b == 0 else "bpl") for each in _set_flags(state, a)]
    ways = [(each, branch) for each in _compare(state, a, b)]
    if op.kind is Kind.EQUAL and not isinstance(b, int):
        ways += [(each, branch) for each in _compare(state, b, a)]
    elif not isinstance(b, int) and b in state.holds[A]:
        for each, index in with_operands(state.fork(), b, a):  # it is more if one more can be taken
            each.set_carry(0)
            each.emit("sbc", a, index)
            each.overwrite(A)
            ways.append((each, "bcs"))
    return ways


def along_edge(state: State, op: Op, branch: str, holds: bool) -> State:
    """What is known once the branch has gone one way."""
    state, taken = state.fork(), branch if holds else OPPOSITE[branch]
    if taken in ("bcc", "bcs"):
        state.carry = int(taken == "bcs")
    elif taken == "beq" and state.compared:
        state.carry = 1
    if op.kind is Kind.EQUAL and holds and isinstance(constant := op.b[0], int):
        for register in REGISTERS:
            if op.a[0] in state.holds[register]:
                state.holds[register] += (constant,)
    return state
