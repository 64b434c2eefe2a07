"""Keeps a local in X or Y for all its life, where that register has nothing else to do."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from nes_pascal.backend.flow import Flow
from nes_pascal.backend.machine import (
    NAMES,
    NZ,
    OPCODES,
    REGISTER_BITS,
    Inline,
    Instruction,
    MachineRoutine,
    Signature,
    X,
    Y,
)
from nes_pascal.ir.loops import PASSES
from nes_pascal.ir.model import Cell
from nes_pascal.ir.renaming import is_local

# What each access becomes. An empty one is dropped.
_INSTEAD = {
    register: {
        "lda": f"t{name}a",
        "sta": f"ta{name}",
        "inc": f"in{name}",
        "dec": f"de{name}",
        f"ld{name}": "",
        f"st{name}": "",
    }
    for register in (X, Y)
    for name in NAMES[register]
}


def promote_locals(routine: MachineRoutine, flow: Flow) -> bool:
    """Says whether anything has changed."""
    survey = _Survey(routine, flow)
    homes: dict[Cell, int] = {}
    for cell, gain in survey.gains.most_common():
        for register in (Y, X):
            # Its callers may be counting on a register that it has left alone so far.
            is_free = survey.written & REGISTER_BITS[register] or gain >= PASSES * survey.weight
            rivals = (other for other, home in homes.items() if home == register)
            if (
                is_free
                and not survey.barred[register] & cell.bit
                and survey.are_apart(cell, rivals)
            ):
                homes[cell] = register
                break
    for block in routine.blocks if homes else ():
        code = []
        for each, _ in flow.needed(block)[0]:
            if not (isinstance(each.operand, Cell) and each.operand in homes):
                code.append(each)
            elif mnemonic := _INSTEAD[homes[each.operand]][each.mnemonic]:
                code.append(Instruction(mnemonic, at=each.at))
        block.code = code
    return bool(homes)


class _Survey:
    def __init__(self, routine: MachineRoutine, flow: Flow) -> None:
        self.gains: Counter[Cell] = Counter()
        self.barred = {X: 0, Y: 0}  # the locals that cannot live in each
        self.clashes: dict[Cell, int] = defaultdict(int)
        self.written = 0  # registers
        self.weight = routine.blocks[0].weight
        self.bar(flow.needed(routine.blocks[0])[1])
        for block in routine.blocks:
            for instruction, live in flow.needed(block)[0]:
                self.note(instruction, live, block.weight)

    def bar(self, cells: int, registers: int = -1) -> None:
        for register in (X, Y):
            if registers & REGISTER_BITS[register]:
                self.barred[register] |= cells

    def note(self, instruction: Instruction, live: int, weight: int) -> None:
        mnemonic, operand, _, skip, *_ = instruction
        opcode = OPCODES[mnemonic]
        self.written |= opcode.writes
        if isinstance(operand, Signature):
            self.written |= (clobbered := sum(REGISTER_BITS[each] for each in operand.clobbers))
            self.bar(live, clobbered)
            self.bar(live if operand.callee.forgets_locals else 0)
            written_out = operand.callee.places() if isinstance(operand.callee, Inline) else []
            homes = (*operand.takes, *operand.returns, *written_out)
            self.bar(sum({each.bit for each in homes if is_local(each)}))
        elif isinstance(operand, Cell) and not operand.variable:
            self.gains[operand] += weight
            self.bar(live & ~operand.bit, opcode.writes)
            self.clashes[operand] |= live * opcode.stores
            for register, instead in _INSTEAD.items():
                other = instead.get(mnemonic)
                changes_flags = bool(opcode.writes & NZ) != bool(other)
                spoils = opcode.stores and other and live & REGISTER_BITS[register]
                if other is None or skip or spoils or (changes_flags and live & NZ):
                    self.barred[register] |= operand.bit
        elif opcode.writes:
            self.bar(live, opcode.writes)

    def are_apart(self, cell: Cell, others: Iterable[Cell]) -> bool:
        clashes = self.clashes
        return not any(clashes[cell] & each.bit or clashes[each] & cell.bit for each in others)
