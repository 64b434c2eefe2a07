"""6502 code as data, and the one table of what each instruction reads, writes and costs."""

from __future__ import annotations

from typing import NamedTuple

from nes_pascal.cartridge.code import OPPOSITE
from nes_pascal.diagnostics import Position
from nes_pascal.ir import assembly
from nes_pascal.ir.model import Array, Block, Callee, Cell, Element, Operand, Routine, Variable

A, X, Y = REGISTERS = 0, 1, 2
NAMES = "axy"
C = 3  # the carry, which selection lets hold a local that is 0 or 1

# Members of live sets, beside those of memory.
REGISTER_BITS = IN_A, IN_X, IN_Y = 2, 4, 8
NZ, CARRY = 16, 32
NOTHING = ""  # the mnemonic of a barrier, which takes no code


class Opcode(NamedTuple):
    reads: int
    writes: int
    loads: bool = False  # its operand, if it has one
    stores: bool = False


def _opcodes() -> dict[str, Opcode]:
    table = {
        "adc": Opcode(IN_A | CARRY, IN_A | NZ | CARRY, loads=True),
        "sbc": Opcode(IN_A | CARRY, IN_A | NZ | CARRY, loads=True),
        "clc": Opcode(0, CARRY),
        "sec": Opcode(0, CARRY),
        "pha": Opcode(IN_A, 0),
    }
    for name in ("jsr", "jmp", "rts", NOTHING):  # the operand says what else may change
        table[name] = Opcode(0, NZ | CARRY)
    for name in ("and", "ora", "eor"):
        table[name] = Opcode(IN_A, IN_A | NZ, loads=True)
    for name in ("inc", "dec"):
        table[name] = Opcode(0, NZ, loads=True, stores=True)
    for name, carry in (("asl", 0), ("lsr", 0), ("rol", CARRY), ("ror", CARRY)):
        table[name] = Opcode(carry, NZ | CARRY, loads=True, stores=True)
        table[f"{name} a"] = Opcode(IN_A | carry, IN_A | NZ | CARRY)
    for name, bit, compare in zip(NAMES, REGISTER_BITS, ("cmp", "cpx", "cpy"), strict=True):
        table[f"ld{name}"] = Opcode(0, bit | NZ, loads=True)
        table[f"st{name}"] = Opcode(bit, 0, stores=True)
        table[compare] = Opcode(bit, NZ | CARRY, loads=True)
        if name != "a":
            table[f"ta{name}"] = Opcode(IN_A, bit | NZ)
            table[f"t{name}a"] = Opcode(bit, IN_A | NZ)
            table[f"in{name}"] = table[f"de{name}"] = Opcode(bit, bit | NZ)
    return table


OPCODES = _opcodes()
TESTED_FLAG = {branch: CARRY if branch[1] == "c" else NZ for branch in OPPOSITE}
TESTED_FLAG["bvc"] = NZ | CARRY  # V is only tested straight after the `sbc` that sets all three

Home = int | Cell | None  # where an argument or result goes: a register, memory or nowhere


class Indirect(NamedTuple):
    """The byte of an array that a pointer in the zero page and Y lead to."""

    pointer: Variable
    array: Array


class Signature:
    """How an operation with a callee is carried out: by which instruction, with what where."""

    def __init__(self, callee: Callee, mnemonic: str = "jsr") -> None:
        self.callee = callee
        self.mnemonic = mnemonic
        self.indirect: Indirect | None = None  # for an instruction that passes no control
        self.carry: int | None = None  # what that instruction needs there
        self.keeps_carry = False
        self.takes: list[Home] = []
        self.returns: list[Home] = []
        self.clobbers: tuple[int, ...] = REGISTERS
        self.sets_flags = False  # N and Z describe the result in A
        self.pushes = 0  # bytes, of an `asm` statement


class Native(Callee):
    """A routine that is written in assembly, or an instruction that the IR lacks."""

    def __init__(self, name: str, mnemonic: str = "jsr") -> None:
        super().__init__(name)
        self.signature = Signature(self, mnemonic)
        self.cycles = 0  # at worst, where the runtime declares that


class Inline(Native):
    """An `asm` statement. It works on the cells that it takes and returns where they are."""

    def __init__(self, code: list[assembly.Instruction]) -> None:
        super().__init__("asm", NOTHING)
        self.code = code

    def places(self) -> list[Cell | Element]:
        return [each.operand for each in self.code if isinstance(each.operand, Cell | Element)]


class Instruction(NamedTuple):
    mnemonic: str
    operand: Operand | Indirect | Signature | None = None
    register: int = A  # X or Y if the operand is indexed
    skip: str = ""  # a branch that hops over this one instruction
    at: Position | None = None
    carry: int | None = None  # what it is known to leave there, from the ranges of its operands


class MachineBlock:
    """It ends in `rts` if it has no targets, else goes to the first, unless `branch` fails."""

    def __init__(self, weight: int) -> None:
        self.weight = weight
        self.code: list[Instruction] = []
        self.branch = ""
        self.sure_branch = ""  # one that is always taken at its end, if any is known
        self.targets: list[MachineBlock] = []
        self.at: Position | None = None
        self.exit_reads = 0


class MachineRoutine:
    def __init__(self, routine: Routine) -> None:
        self.routine = routine
        self.signature = Signature(routine)
        self.blocks: list[MachineBlock] = []
        self.enters: list[Signature] = []
        self.made_from: dict[Block, list[MachineBlock]] = {}  # each one's own, then its detours

    def calls(self) -> list[Signature]:
        operands = (each.operand for block in self.blocks for each in block.code)
        return [operand for operand in operands if isinstance(operand, Signature)] + self.enters
