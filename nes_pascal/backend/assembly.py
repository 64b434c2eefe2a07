"""Writes routines as ca65 source, with each Pascal line above the code that it became."""

from nes_pascal.backend.layout import Jump, lay_out
from nes_pascal.backend.machine import (
    NAMES,
    OPPOSITE,
    A,
    Instruction,
    MachineBlock,
    MachineRoutine,
    Signature,
    Y,
)
from nes_pascal.backend.memory import Memory
from nes_pascal.backend.names import Names
from nes_pascal.backend.outline import Line
from nes_pascal.diagnostics import Position
from nes_pascal.ir.model import Cell, Place, Routine, Storage, Variable
from nes_pascal.ir.tasks import Task

COMMENT_WIDTH = 100
TABLE_WIDTH = 16


def comment(text: str) -> str:
    """ca65 takes any bytes in a comment, but some editors and control characters do not."""
    return "".join(c if c.isprintable() else " " for c in text.strip()[:COMMENT_WIDTH])


class AssemblyWriter:
    def __init__(self, memory: Memory, names: Names) -> None:
        self.memory = memory
        self.names = names
        self.tables: dict[Variable, None] = {}  # those in ROM that the code refers to
        self.imports: dict[str, None] = {}
        self.lines: list[str] = []
        self.quoted: tuple[str, int] | None = None
        self.aliases: dict[str, str] = {}  # the current routine's locals
        self.aliases_of: dict[MachineRoutine, dict[str, str]] = {}
        self.instructions = 0
        self.origins: list[list[tuple[int, Position]]] = []  # by routine, from each offset on

    def label(self, variable: Variable) -> str:
        if variable.storage is Storage.ASSET:
            self.imports[variable.name] = None
        if variable.storage is Storage.ROM:
            self.tables[variable] = None
        if variable.storage in (Storage.GLOBAL, Storage.ROM):
            return self.names.label(variable, variable.name)
        return variable.name

    def entry_label(self, signature: Signature) -> str:
        callee = signature.callee
        return self.names.label(callee, callee.name) if isinstance(callee, Routine) else callee.name

    def address(self, place: Place, zero_page_form: bool) -> tuple[str, int]:
        variable, offset = self.memory.locate(place)
        if variable.storage is Storage.PORT:
            return f"a:${variable.address + offset & 0xFFFF:04X}", 3
        if variable.target:
            target, start = self.memory.outermost(variable.target, variable.address)
            return f"#{'<>'[offset]}({self.label(target)}{start:+})", 2
        text = self.label(variable)
        if isinstance(place, Cell) and place.name and not place.variable:
            is_new, alias = place not in self.names.labels, self.names.label(place, place.name)
            self.aliases |= {alias: text} if is_new else {}
            text = alias
        text += f"{offset:+}" if offset else ""
        inside = 0 <= offset < variable.size
        if not self.memory.in_zero_page(variable):
            return text if inside else f".loword({text})", 3
        if zero_page_form:
            return text if inside else f"<({text})", 2
        return f"a:{text}" if inside else f"a:.loword({text})", 3

    def instruction(self, instruction: Instruction) -> list[Line]:
        mnemonic, operand, register, skip, at = instruction
        if operand is None:
            return [(mnemonic, 1, at)]
        if isinstance(operand, int):
            return [(f"{mnemonic} #${operand:02X}", 2, at)]
        if isinstance(operand, Signature) and operand.text:
            return [(text, size, at) for text, size in operand.text]
        if isinstance(operand, Signature):
            return [(f"jsr {self.entry_label(operand)}", 3, at)] if operand.label else []
        text, size = self.address(operand, register != Y or mnemonic == "ldx")
        line = f"{mnemonic} {text}" + (f",{NAMES[register]}" if register != A else "")
        return [(f"{skip} *+{size + 2}", 2, at)] * bool(skip) + [(line, size, at)]

    def block(self, block: MachineBlock) -> list[Line]:
        lines = [line for instruction in block.code for line in self.instruction(instruction)]
        if not block.targets and lines and lines[-1][0].startswith("jsr "):
            text, size, at = lines.pop()
            lines.append((f"jmp{text[3:]}", size, at))
        elif not (block.targets or (lines and lines[-1][0][:3] in ("jmp", "rts"))):
            lines.append(("rts", 1, None))
        return lines

    def jump(self, jump: Jump, label: str, at: Position | None) -> list[Line]:
        if jump.short:
            return [(f"{jump.short} {label}", 2, at)]
        hop: list[Line] = [(f"{OPPOSITE[jump.condition]} *+5", 2, at)] if jump.condition else []
        return [*hop, (f"jmp {label}", 3, at)]

    def bodies(self, routine: MachineRoutine) -> list[list[Line]]:
        bodies = [self.block(block) for block in routine.blocks]
        self.aliases_of[routine], self.aliases = self.aliases, {}
        return bodies

    def subroutine(self, label: str, body: list[Line]) -> int:
        self.lines += ["", f"{label}:", *(f"        {text}" for text, _, _ in body)]
        self.instructions += len(body)
        self.origins.append([(0, at) for _, _, at in body[:1] if at])
        return sum(size for _, size, _ in body)

    def routine(self, routine: MachineRoutine, bodies: list[list[Line]]) -> int:
        """Gives its size."""
        jumps = lay_out(routine.blocks, [sum(line[1] for line in body) for body in bodies])
        targets = {jump.target for ends in jumps for jump in ends}
        # A task's own labels would end the scope of cheap ones.
        is_task = isinstance(routine.routine, Task)
        stem = f"task{len(self.origins)}_" if is_task else "@"
        labels = {
            b: f"{stem}{n}" for n, b in enumerate((b for b in routine.blocks if b in targets), 1)
        }
        self.lines += [
            "",
            *(f"{alias} = {slot}" for alias, slot in self.aliases_of[routine].items()),
        ]
        self.lines.append(f"{self.entry_label(routine.signature)}:")
        self.quoted, size = None, 0
        self.origins.append([(0, routine.routine.at)] if routine.routine.at else [])
        for block, body, ends in zip(routine.blocks, bodies, jumps, strict=True):
            if block in labels:
                self.lines.append(f"{labels[block]}:")
            body += [
                line for each in ends for line in self.jump(each, labels[each.target], block.at)
            ]
            for text, length, at in body:
                if self.quote(at) and at:
                    self.origins[-1].append((size, at))
                self.lines.append(f"        {text}" if length else text)
                size += length
            self.instructions += len(body)
        return size

    def table(self, variable: Variable) -> None:
        self.lines.append(f"{self.label(variable)}:")
        for start in range(0, variable.size, TABLE_WIDTH):
            row = variable.contents[start : start + TABLE_WIDTH]
            self.lines.append(f"        .byte {','.join(f'${byte:02X}' for byte in row)}")

    def quote(self, at: Position | None) -> bool:
        if not at or (where := at.locate())[:2] == self.quoted:
            return False
        self.quoted = where.path, where.line
        self.lines.append(f"    ; {where.line}: {comment(where.text)}")
        return True
