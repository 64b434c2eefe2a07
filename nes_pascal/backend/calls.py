"""The calling convention: arguments in A, X and Y, then in the callee's cells; results likewise."""

from collections.abc import Sequence
from itertools import permutations

from nes_pascal.backend.arithmetic import is_indexed
from nes_pascal.backend.machine import NAMES, A, Home, Signature, X, Y
from nes_pascal.backend.state import State, cheapest
from nes_pascal.ir.model import Cell, Op, Operand


def choose_homes(parameters: list[Cell], live: int, subscripts: int) -> list[Home]:
    """Subscripts arrive in X and Y, and a parameter that is never read is not passed at all."""
    used = [cell for cell in parameters if cell.bit & live]
    homes: dict[Cell, int] = {}
    homes.update(zip([cell for cell in used if cell.bit & subscripts], (X, Y), strict=False))
    free = [register for register in (A, X, Y) if register not in homes.values()]
    homes.update(zip([cell for cell in used if cell not in homes], free, strict=False))
    return [homes.get(cell, cell) if cell in used else None for cell in parameters]


def arrange(state: State, homes: Sequence[Home], values: Sequence[Operand]) -> list[State]:
    """Ways to have each value in its home."""
    pairs = list(zip(homes, values, strict=True))
    in_memory = [(home, value) for home, value in pairs if isinstance(home, Cell)]
    for cell, value in sorted(in_memory, key=lambda pair: state.register_of(pair[1]) is None):
        register = state.register_of(value) or A
        (state,) = cheapest(state.load(register, value), 1)
        state.emit(f"st{NAMES[register]}", cell)
    in_registers = [(home, value) for home, value in pairs if isinstance(home, int)]
    if any(is_indexed(value) for _, value in in_registers):
        orders = list(permutations(in_registers))
    else:  # what is in A leaves it first, and what is wanted in A gets there next
        orders = [tuple(sorted(in_registers, key=lambda p: (p[1] not in state.holds[A], p[0])))]
    states = []
    for order in orders:
        partial, locked = [state.fork()], tuple[int, ...]()
        for register, value in order:
            partial = [done for each in partial for done in each.load(register, value, locked)]
            locked += (register,)
        states += partial
    return states


def call(state: State, op: Op, signature: Signature) -> list[State]:
    states = arrange(state, signature.takes, op.a)
    for each in states:
        if signature.carry is not None:
            each.set_carry(signature.carry)
        each.emit(
            signature.mnemonic, signature.indirect or signature, Y if signature.indirect else A
        )
        each.compared = None
        if signature.keeps_carry and signature.carry is not None:
            each.knows_carry(signature.carry)
        for register in signature.clobbers:
            each.overwrite(register)
        each.flags = A if signature.sets_flags else None
        each.forget_regions(signature.callee.writes)
        results = zip(signature.returns, op.dst, strict=True)
        for home, place in sorted(results, key=lambda pair: isinstance(pair[0], Cell)):
            if isinstance(home, Cell):
                each.emit("lda", home)
                each.overwrite(A)
            each.store(home if isinstance(home, int) else A, place)
    return states
