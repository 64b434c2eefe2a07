"""What the registers and flags are known to hold at one point of finished code."""

from __future__ import annotations

from nes_pascal.backend.machine import (
    CARRY,
    NAMES,
    NZ,
    OPCODES,
    REGISTER_BITS,
    REGISTERS,
    A,
    Instruction,
    Signature,
)
from nes_pascal.ir.model import Cell

Value = int | Cell
NOTHING: frozenset[Value] = frozenset()
LOADS = {f"ld{name}": register for register, name in enumerate(NAMES)}
STORES = {f"st{name}": register for register, name in enumerate(NAMES)}
TRANSFERS = {"tax": (0, 1), "tay": (0, 2), "txa": (1, 0), "tya": (2, 0)}  # from, and to
CARRIES = {"clc": 0, "sec": 1, "bcc": 0, "bcs": 1}
WRITTEN = {
    mnemonic: [each for each in REGISTERS if opcode.writes & REGISTER_BITS[each]]
    for mnemonic, opcode in OPCODES.items()
}


def steady(operand: object) -> frozenset[Value]:
    is_steady = isinstance(operand, int) or (isinstance(operand, Cell) and not operand.volatile)
    return frozenset([operand]) if is_steady and isinstance(operand, int | Cell) else NOTHING


class Contents:
    __slots__ = ("carry", "flags", "holds")

    def __init__(self) -> None:
        self.holds = [NOTHING] * len(REGISTERS)
        self.flags: int | None = None  # the register that N and Z describe
        self.carry: int | None = None

    def copy(self) -> Contents:
        other = Contents()
        other.holds, other.flags, other.carry = self.holds[:], self.flags, self.carry
        return other

    def meet(self, other: Contents) -> None:
        self.holds = [mine & theirs for mine, theirs in zip(self.holds, other.holds, strict=True)]
        self.flags = self.flags if self.flags == other.flags else None
        self.carry = self.carry if self.carry == other.carry else None

    def along(self, branch: str) -> Contents:
        """Once that has been taken."""
        after = self.copy()
        after.carry = CARRIES.get(branch, self.carry)
        if branch == "beq" and self.flags is not None:
            after.holds[self.flags] |= {0}
        return after

    def has_done(self, instruction: Instruction, with_flags: bool) -> bool:
        """Whether a load, a transfer or a setting of the carry would change nothing."""
        mnemonic = instruction.mnemonic
        if mnemonic in CARRIES:
            return self.carry == CARRIES[mnemonic]
        if mnemonic in TRANSFERS:
            source, register = TRANSFERS[mnemonic]
            values = self.holds[source]
        elif mnemonic in LOADS:
            register, values = LOADS[mnemonic], steady(instruction.operand)
        else:
            return False
        described = NOTHING if self.flags is None else self.holds[self.flags]
        return bool(values & self.holds[register]) and bool(not with_flags or values & described)

    def apply(self, instruction: Instruction) -> None:
        mnemonic, operand, _, skip, _, carry = instruction
        opcode, holds = OPCODES[mnemonic], self.holds
        if isinstance(operand, Signature):
            self.call(operand)
            return
        if opcode.stores and isinstance(operand, Cell):
            holds = self.holds = [each - {operand} if operand in each else each for each in holds]
            if mnemonic in STORES and not skip:
                holds[STORES[mnemonic]] |= steady(operand)
        if not opcode.writes:
            return
        if opcode.writes & NZ:
            self.flags = None
        for register in WRITTEN[mnemonic]:
            if skip or not (mnemonic in LOADS or mnemonic in TRANSFERS):
                holds[register] = NOTHING
            else:
                holds[register] = (
                    steady(operand) if mnemonic in LOADS else holds[TRANSFERS[mnemonic][0]]
                )
            self.flags = None if skip else register
        if opcode.writes & CARRY:
            self.carry = None if skip else CARRIES.get(mnemonic, carry)

    def call(self, signature: Signature) -> None:
        """Only constants are sure to outlast it."""
        for register, values in enumerate(self.holds):
            kept = () if register in signature.clobbers else values
            self.holds[register] = frozenset(each for each in kept if isinstance(each, int))
        if signature.callee.forgets_locals:
            self.holds = [NOTHING] * len(REGISTERS)
        self.flags, self.carry = A if signature.sets_flags else None, None
