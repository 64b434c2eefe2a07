"""Gives each instruction its addressing mode and its operand's text, once memory is laid out."""

from collections import Counter

from nes_pascal.backend.inline_lines import in_reach, labelled
from nes_pascal.backend.machine import (
    NAMES,
    NOTHING,
    A,
    Indirect,
    Inline,
    Instruction,
    MachineBlock,
    Signature,
    Y,
)
from nes_pascal.backend.memory import Memory
from nes_pascal.backend.modes import LABEL, Line, Mode, hop
from nes_pascal.backend.names import Names
from nes_pascal.cartridge.code import TEXTS, Use, Way
from nes_pascal.ir.assembly import Slot
from nes_pascal.ir.model import Callee, Cell, Element, Place, Routine, Storage, Variable
from nes_pascal.ir.tasks import Task, Transfer

# By index register.
_IN_ZERO_PAGE = (Mode.ZERO_PAGE, Mode.ZERO_PAGE_X, Mode.ZERO_PAGE_Y)
_ANYWHERE = (Mode.ABSOLUTE, Mode.ABSOLUTE_X, Mode.ABSOLUTE_Y)
_OWN = (Storage.GLOBAL, Storage.ROM, Storage.NUMBER)


class Encoder:
    def __init__(self, memory: Memory, names: Names, whole_rom: Variable) -> None:
        self.whole_rom = whole_rom
        self.weight = 1  # of the current block
        self.memory = memory
        self.names = names
        self.mentioned: dict[Variable, None] = {}
        self.routine = Routine("")
        self.aliases: dict[str, str] = {}  # the current routine's locals, and their slots
        self.namesakes: Counter[str] = Counter()
        self.written_out: dict[Inline, list[Line]] = {}
        self.labels_made = 0  # in the current routine's `asm` statements

    def begin(self, routine: Routine) -> None:
        self.routine, self.aliases, self.namesakes = routine, {}, Counter()
        self.labels_made = 0

    def label(self, variable: Variable) -> str:
        self.mentioned[variable] = None
        return (
            self.names.label(variable, variable.key) if variable.storage in _OWN else variable.name
        )

    def entry_label(self, callee: Callee) -> str:
        return self.names.label(callee, callee.key) if isinstance(callee, Routine) else callee.name

    def alias(self, local: Cell, slot: str) -> str:
        if local not in self.names.labels:
            self.namesakes[local.name] += 1
            count = self.namesakes[local.name]
            key = (*self.routine.key, local.name, *([str(count)] if count > 1 else []))
            self.aliases[self.names.label(local, key)] = slot
        return self.names.labels[local]

    def address(self, place: Place, mnemonic: str, index: int) -> tuple[Mode, str]:
        variable, offset = self.memory.locate(place)
        if variable.storage is Storage.PORT:
            return _ANYWHERE[index], f"a:${variable.address + offset & 0xFFFF:04X}"
        if variable.storage is Storage.NUMBER:
            return Mode.IMMEDIATE, self.label(variable)
        if variable.target:
            target, start = self.memory.outermost(variable.target, variable.address)
            return Mode.IMMEDIATE, f"{'<>'[offset]}({self.label(target)}{start:+})"
        text = self.label(variable)
        if isinstance(place, Cell) and place.name and not place.variable:
            text = self.alias(place, text)
        text += f"{offset:+}" if offset else ""
        inside = 0 <= offset < variable.size
        if not self.memory.in_zero_page(variable):
            return _ANYWHERE[index], text if inside else f".loword({text})"
        if index != Y or mnemonic == "ldx":
            return _IN_ZERO_PAGE[index], text if inside else f"<({text})"
        return _ANYWHERE[index], f"a:{text}" if inside else f"a:.loword({text})"

    def use(self, way: Way, variable: Variable | None, amount: int = 0) -> Use | None:
        """None unless the variable is in ROM."""
        assert variable
        if variable is self.whole_rom:
            return Use(way, TEXTS, self.weight, amount)
        is_in_rom = variable.storage in (Storage.ROM, Storage.ASSET)
        return Use(way, self.label(variable), self.weight, amount) if is_in_rom else None

    def place_use(self, place: Place) -> Use | None:
        if not (place.array if isinstance(place, Element) else place).variable:
            return None
        variable, offset = self.memory.locate(place)
        if variable.target:
            return self.use(Way.ADDRESS, variable.target)
        return self.use(Way.READ, variable, offset)

    def call_use(self, callee: Callee) -> Use | None:
        if isinstance(callee, Routine):
            return Use(Way.CALL, self.entry_label(callee), self.weight)
        return callee.view and self.use(Way.VIEW, callee.view.array.variable, callee.view.size)

    def transfer(self, instruction: Instruction, callee: Callee) -> list[Line]:
        mnemonic, at = instruction.mnemonic, instruction.at
        if not isinstance(callee, Transfer):
            call = Line(
                mnemonic, Mode.ABSOLUTE, self.entry_label(callee), at, self.call_use(callee)
            )
            return [] if mnemonic == NOTHING else [call]
        mode, target = (Mode.ABSOLUTE, callee.to.name) if callee.to else (Mode.IMPLIED, "")
        lines = [] if mnemonic == NOTHING else [Line(mnemonic, mode, target, at)]
        return [*lines, Line(LABEL, Mode.NONE, callee.label.name, at)] if callee.label else lines

    def inline_label(self) -> str:
        self.labels_made += 1
        name = f"asm{self.labels_made}"
        if isinstance(self.routine, Task):  # its own labels would end the scope of cheap ones
            return self.names.label(object(), (*self.routine.key, name))
        return f"@{name}"

    def inline(self, inline: Inline) -> list[Line]:
        if inline in self.written_out:
            return self.written_out[inline]
        targets = [each.target for each in inline.code]
        labels = {n: self.inline_label() for n in sorted({t for t in targets if t is not None})}
        lines = []
        for mnemonic, operand, register, target, at in inline.code:
            assert not isinstance(operand, Slot)
            if target is None:
                index = NAMES.index(register) if register else A
                lines += self.instruction(Instruction(mnemonic, operand, index, "", at))
            else:
                mode = Mode.ABSOLUTE if mnemonic == "jmp" else Mode.RELATIVE
                lines.append(Line(mnemonic, mode, labels[target], at, is_local=True))
        self.written_out[inline] = labelled(in_reach(lines, targets), labels)
        return self.written_out[inline]

    def instruction(self, instruction: Instruction) -> list[Line]:
        mnemonic, operand, index, skip, at = instruction
        if operand is None:
            return [Line(mnemonic, Mode.IMPLIED, "", at)]
        if isinstance(operand, int):
            line = Line(mnemonic, Mode.IMMEDIATE, f"${operand:02X}", at)
            return [hop(skip, line), line] if skip else [line]
        if isinstance(operand, Indirect):
            pointer = self.label(operand.pointer)
            use = self.use(Way.POINT, operand.array.variable)
            return [Line(mnemonic, Mode.INDIRECT_Y, pointer, at, use)]
        if isinstance(operand, Signature) and isinstance(operand.callee, Inline):
            return self.inline(operand.callee)
        if isinstance(operand, Signature):
            return self.transfer(instruction, operand.callee)
        line = Line(mnemonic, *self.address(operand, mnemonic, index), at, self.place_use(operand))
        return [hop(skip, line), line] if skip else [line]

    def block(self, block: MachineBlock) -> list[Line]:
        """Without the jumps to other blocks."""
        self.weight = block.weight
        lines = [line for instruction in block.code for line in self.instruction(instruction)]
        last = lines[-1].mnemonic if lines and not lines[-1].is_written_out else NOTHING
        if not block.targets and last == "jsr":
            lines[-1] = lines[-1]._replace(mnemonic="jmp")
        elif not block.targets and last not in ("jmp", "rts"):
            lines.append(Line("rts", Mode.IMPLIED))
        return lines
