"""Writes code that stores sprites. It is spelt as bytes, so that a shelf can measure it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

ENTRY_BYTES = 4
Y, TILE, ATTRIBUTES, X = range(ENTRY_BYTES)
_OPCODES = {
    "adc #": 0x69,
    "adc ,y": 0x79,
    "adc zp": 0x65,
    "and #": 0x29,
    "bne #": 0xD0,
    "clc": 0x18,
    "cpy #": 0xC0,
    "dey": 0x88,
    "eor zp": 0x45,
    "inx": 0xE8,
    "jmp": 0x4C,
    "jsr": 0x20,
    "lda #": 0xA9,
    "lda (),y zp": 0xB1,
    "lda ,x": 0xBD,
    "lda ,y": 0xB9,
    "lda zp": 0xA5,
    "ldx zp": 0xA6,
    "ldy": 0xAC,
    "ldy #": 0xA0,
    "ldy zp": 0xA4,
    "ora #": 0x09,
    "pla": 0x68,
    "rts": 0x60,
    "sta ,x": 0x9D,
    "sta ,y": 0x99,
    "sta zp": 0x85,
    "stx zp": 0x86,
    "tax": 0xAA,
    "tay": 0xA8,
    "tya": 0x98,
}


def op(name: str, operand: object = None) -> str:
    if operand is None:
        operands = []
    elif name.endswith(("#", "zp")):
        operands = [f"<({operand})" if isinstance(operand, str) else str(operand)]
    else:
        operands = [f"<({operand})", f">({operand})"]
    return ".byte " + ",".join([str(_OPCODES[name]), *operands])


def stores_of(
    field: int, values: Sequence[int], entries: Sequence[int] = (), index: str = "x"
) -> Iterator[tuple[int, list[str]]]:
    """Each value that occurs, from the least up, with the stores to the sprites that have it."""
    stores = defaultdict(list)
    for entry, value in zip(entries or range(len(values)), values, strict=False):
        stores[value].append(op(f"sta ,{index}", f"nes_oam+{ENTRY_BYTES * entry + field}"))
    yield from sorted(stores.items())
