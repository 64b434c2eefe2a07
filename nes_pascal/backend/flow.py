"""Liveness of registers, flags and memory in machine code."""

from nes_pascal.backend.machine import (
    NZ,
    OPCODES,
    REGISTER_BITS,
    TESTED_FLAG,
    A,
    Indirect,
    Instruction,
    MachineBlock,
    MachineRoutine,
    Signature,
)
from nes_pascal.ir.liveness import ALWAYS, Access, Numbering, solve
from nes_pascal.ir.model import Cell, Element


def _access(instruction: Instruction, numbering: Numbering) -> Access:
    opcode, operand = OPCODES[instruction.mnemonic], instruction.operand
    needed_if = kills = opcode.writes
    reads = opcode.reads
    if isinstance(operand, Cell):
        bit = numbering.bit(operand)
        reads |= bit * opcode.loads
        kills |= bit * opcode.stores
        needed_if = kills | operand.volatile
    elif isinstance(operand, Element | Indirect):
        reads |= operand.array.bit * opcode.loads
        needed_if |= operand.array.bit * opcode.stores | operand.array.volatile
        if instruction.register != A:
            reads |= REGISTER_BITS[instruction.register]
    elif isinstance(operand, Signature):
        needed_if, reads = ALWAYS, operand.callee.reads
        kills |= sum(REGISTER_BITS[register] for register in operand.clobbers)
        for home in operand.returns:
            kills |= numbering.bit(home) if isinstance(home, Cell) else 0
        for home in operand.takes:
            if home is not None:
                reads |= REGISTER_BITS[home] if isinstance(home, int) else numbering.bit(home)
    if instruction.skip:
        reads |= TESTED_FLAG[instruction.skip]
    return needed_if, kills, reads


class Flow:
    def __init__(self, routine: MachineRoutine, every_global: int) -> None:
        self.numbering = Numbering(every_global)
        self.accesses: dict[MachineBlock, list[Access]] = {}
        for block in routine.blocks:
            reads = block.exit_reads | TESTED_FLAG.get(block.branch, 0)
            if not block.targets:
                reads |= every_global | NZ * routine.signature.sets_flags
            self.accesses[block] = [_access(each, self.numbering) for each in block.code]
            self.accesses[block].append((ALWAYS, 0, reads))
        position = {block: index for index, block in enumerate(routine.blocks)}
        targets = [[position[target] for target in block.targets] for block in routine.blocks]
        live_out = solve(list(self.accesses.values()), targets)
        self.live_out = dict(zip(routine.blocks, live_out, strict=True))

    def needed(self, block: MachineBlock) -> tuple[list[tuple[Instruction, int]], int]:
        """The instructions that matter, each with what is live after it; and what is before all."""
        *accesses, (_, _, at_exit) = self.accesses[block]
        live, kept = self.live_out[block] | at_exit, []
        for instruction, (needed_if, kills, reads) in zip(
            reversed(block.code), reversed(accesses), strict=True
        ):
            if needed_if & live:
                kept.append((instruction, live))
                live = live & ~kills | reads
        kept.reverse()
        return kept, live
