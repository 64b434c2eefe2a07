"""IR as text, for dumps and for the before-and-after tests of passes.

    b0: t0 = X + 1; Row[t0] = 5; if X < 9 b1 b2

Temporaries are `t0`, `t1`..., a routine's named cells start with `.`, and `lo:hi` is a wide value.
"""

import re

from nes_pascal.ir.model import (
    Array,
    Block,
    Bytes,
    Cell,
    Element,
    Op,
    Operand,
    Region,
    Routine,
    Storage,
    Variable,
)
from nes_pascal.ir.operations import BRANCHES, Kind
from nes_pascal.ir.program import Program


class _Printer:
    def __init__(self, routine: Routine, hides_constants: bool) -> None:
        self.hides_constants = hides_constants
        self.labels = {block: f"b{index}" for index, block in enumerate(routine.blocks)}
        self.temporaries: dict[Cell, str] = {}

    def operand(self, operand: Operand) -> str:
        if isinstance(operand, int):
            return str(operand)
        if isinstance(operand, Element):
            array, offset, subscript = operand
            if not subscript:
                return f"{array.name}[{offset}]"
            return f"{array.name}[{self.operand(subscript)}{f'{offset:+}' if offset else ''}]"
        if operand.name:
            return operand.name if operand.variable else f".{operand.name}"
        return self.temporaries.setdefault(operand, f"t{len(self.temporaries)}")

    def value(self, value: Bytes) -> str:
        return ":".join(map(self.operand, value))

    def op(self, op: Op, block: Block) -> str:
        words = [self.value(op.dst), "="] if op.dst else []
        if op.callee:
            given = (0 if isinstance(v, int) and self.hides_constants else v for v in op.a)
            words += ["call", op.callee.name, self.value(tuple(given))]
        elif op.b:
            words += ["if" * (op.kind in BRANCHES), self.value(op.a), op.kind.value]
            words.append(self.value(op.b))
        else:
            words += [op.kind.value * (op.kind is not Kind.COPY), self.value(op.a)]
        if op is block.exit:
            words += [self.labels[target] for target in block.targets]
        return " ".join(filter(None, words))


def show(routine: Routine, hides_constant_arguments: bool = False) -> str:
    printer = _Printer(routine, hides_constant_arguments)
    return "\n".join(
        f"{label}: " + "; ".join(printer.op(op, block) for op in (*block.ops, block.exit))
        for block, label in printer.labels.items()
    )


class _Reader:
    def __init__(self, program: Program, array_length: int) -> None:
        self.program = program
        self.array_length = array_length
        self.regions: dict[str, Region] = {}

    def declare(self, region: Region, size: int) -> Region:
        region.variable = Variable(region.name, size, Storage.GLOBAL)
        region.volatile = region.name.startswith("Volatile")
        self.program.add_global(region.variable, [region])
        return region

    def cell(self, name: str) -> Cell:
        if name not in self.regions:
            own = Cell(name[1:] if name[0] == "." else "")
            self.regions[name] = self.declare(Cell(name), 1) if name[0].isupper() else own
        cell = self.regions[name]
        assert isinstance(cell, Cell)
        return cell

    def operand(self, text: str) -> Operand:
        if not (match := re.fullmatch(r"(\w+)\[([.A-Za-z]\w*)?([-+]?\d+)?\]", text)):
            return int(text) if text.isdigit() else self.cell(text)
        name, subscript, offset = match.groups()
        if name not in self.regions:
            self.regions[name] = self.declare(Array(name), self.array_length)
        array = self.regions[name]
        assert isinstance(array, Array)
        array.length = self.array_length
        return Element(array, int(offset or 0), self.cell(subscript) if subscript else None)

    def value(self, text: str) -> Bytes:
        return tuple(map(self.operand, text.split(":")))

    def op(self, words: list[str]) -> Op:
        match words:
            case ["if", a, kind, b]:
                return Op(Kind(kind), (), self.value(a), self.value(b))
            case [dst, "=", *rest]:
                places = tuple(p for p in self.value(dst) if not isinstance(p, int))
                if len(rest) == 1:
                    return Op(Kind.COPY, places, self.value(rest[0]))
                return Op(Kind(rest[1]), places, self.value(rest[0]), self.value(rest[2]))
        return Op(Kind(words[0]), (), self.value(words[1]) if words[1:] else ())


def read(text: str, array_length: int = 16) -> Program:
    """A program of one routine, without calls. Capitalised names are its globals."""
    program = Program()
    reader = _Reader(program, array_length)
    rows = [line.strip().split(": ") for line in text.strip().splitlines()]
    blocks = {label: Block() for label, _ in rows}
    for label, body in rows:
        *ops, last = (op.split() for op in body.split(";"))
        block = blocks[label]
        block.ops = [reader.op(op) for op in ops]
        block.exit = reader.op([word for word in last if word not in blocks])
        block.targets = [blocks[word] for word in last if word in blocks]
    program.entry.blocks = list(blocks.values())
    return program
