"""The instructions that an `asm` statement may hold, and what each does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from nes_pascal.cartridge.code import OPPOSITE

# The forms of an operand. Those that only the zero page has are left out, since the compiler
# decides what goes there.
NONE, CONSTANT, MEMORY, BY_X, BY_Y, LABEL = "", "#N", "Name", "Name,x", "Name,y", "Label"
REGISTERS = "axy"
BRANCHES = frozenset(OPPOSITE)


class Opcode(NamedTuple):
    forms: tuple[str, ...]
    reads: str = ""  # registers and flags, by their letters
    writes: str = ""
    loads: bool = False  # its operand
    stores: bool = False


def _opcodes() -> dict[str, Opcode]:
    any_value, in_place = (CONSTANT, MEMORY, BY_X, BY_Y), (MEMORY, BY_X)
    table = {
        "lda": Opcode(any_value, "", "anz", loads=True),
        "ldx": Opcode((CONSTANT, MEMORY, BY_Y), "", "xnz", loads=True),
        "ldy": Opcode((CONSTANT, MEMORY, BY_X), "", "ynz", loads=True),
        "sta": Opcode((MEMORY, BY_X, BY_Y), "a", stores=True),
        "cmp": Opcode(any_value, "a", "nzc", loads=True),
        "bit": Opcode((MEMORY,), "", "nzv", loads=True),  # A matters only to Z
        "jmp": Opcode((LABEL,)),
        "pha": Opcode((NONE,)),  # saving a register makes no use of its value
        "pla": Opcode((NONE,), "", "anz"),
        "plp": Opcode((NONE,), "", "nzcv"),
        "clv": Opcode((NONE,), "", "v"),
    }
    for names, opcode in {
        "adc sbc": Opcode(any_value, "ac", "anzcv", loads=True),
        "and ora eor": Opcode(any_value, "a", "anz", loads=True),
        "inc dec": Opcode(in_place, "", "nz", loads=True, stores=True),
        "clc sec": Opcode((NONE,), "", "c"),
        "nop php sei cld": Opcode((NONE,)),
    }.items():
        table |= dict.fromkeys(names.split(), opcode)
    for name, carry in (("asl", ""), ("lsr", ""), ("rol", "c"), ("ror", "c")):
        table[name] = Opcode(in_place, carry, "nzc", loads=True, stores=True)
        table[f"{name} a"] = Opcode((NONE,), f"a{carry}", "anzc")
    for r in "xy":
        table[f"st{r}"] = Opcode((MEMORY,), r, stores=True)
        table[f"cp{r}"] = Opcode((CONSTANT, MEMORY), r, "nzc", loads=True)
        table[f"ta{r}"] = Opcode((NONE,), "a", f"{r}nz")
        table[f"t{r}a"] = Opcode((NONE,), r, "anz")
        table[f"in{r}"] = table[f"de{r}"] = Opcode((NONE,), r, f"{r}nz")
    for flag, pair in {"z": "bne beq", "c": "bcc bcs", "n": "bpl bmi", "v": "bvc bvs"}.items():
        table |= dict.fromkeys(pair.split(), Opcode((LABEL,), flag))
    return table


OPCODES = _opcodes()
TAKEN_IF_SET = frozenset({"beq", "bcs", "bmi", "bvs"})
REFUSED = {  # with what to do instead
    "jsr": "close the `asm` and call the routine from Pascal, which knows how to pass its values",
    "rts": "jump to a label just before the `end`, and write `exit` after it if need be",
    **dict.fromkeys(("rti", "brk", "cli"), "the runtime owns the interrupts; use `nes.on_vblank`"),
    **dict.fromkeys(("txs", "tsx"), "the compiler counts on the stack; use `pha` and `pla`"),
    "sed": "the NES has no decimal mode; use `div 10` and `mod 10`",
}


class Flowing(Protocol):
    @property
    def mnemonic(self) -> str: ...

    @property
    def target(self) -> int | None:
        """The position that it branches or jumps to. One past the last is the `end`."""


def successors(code: Sequence[Flowing], position: int) -> Iterator[int]:
    if code[position].mnemonic != "jmp":
        yield position + 1
    if (target := code[position].target) is not None:
        yield target
