"""Gives each instruction its addressing mode and its operand's text, once memory is laid out."""

from nes_pascal.backend.drafts import Form, Item, Section
from nes_pascal.backend.inline_lines import in_reach, labelled
from nes_pascal.backend.machine import NOTHING, Y
from nes_pascal.backend.modes import ANYWHERE, IN_ZERO_PAGE, Line, Mode, hop
from nes_pascal.backend.symbols import Symbols
from nes_pascal.cartridge.code import TEXTS, Use, Way
from nes_pascal.ir.model import Routine
from nes_pascal.ir.tasks import Resumable

_MODES = dict(Mode.__members__)


class Encoder:
    """For one routine."""

    def __init__(self, routine: Routine, symbols: Symbols) -> None:
        self.routine = routine
        self.symbols = symbols
        self.weight = 1  # of the current section
        self.labels_made = 0  # in its `asm` statements

    def local_label(self, name: str) -> str:
        if isinstance(self.routine, Resumable):  # its own labels would end the scope of cheap ones
            return f"at_{name}{self.symbols.entry_label(self.routine)}"
        return f"@{name}"

    def address(self, item: Item) -> tuple[Mode, str]:
        text, offset, size, is_in_zero_page = self.symbols.variable(item.operand)
        offset, index = offset + item.offset, item.index
        if item.form is Form.NUMBER:
            return Mode.IMMEDIATE, text
        if item.form is Form.POINTER:
            return Mode.INDIRECT_Y, text
        if item.form is not Form.MEMORY:
            return Mode.IMMEDIATE, f"{'<' if item.form is Form.LOW else '>'}({text}{offset:+})"
        text = self.symbols.alias(item.alias) if item.alias else text
        text += f"{offset:+}" if offset else ""
        inside = 0 <= offset < size
        if not is_in_zero_page:
            return ANYWHERE[index], text if inside else f".loword({text})"
        if index != Y or item.mnemonic == "ldx":
            return IN_ZERO_PAGE[index], text if inside else f"<({text})"
        return ANYWHERE[index], f"a:{text}" if inside else f"a:.loword({text})"

    def use(self, way: Way, table: str, amount: int) -> Use:
        label = table if table == TEXTS else self.symbols.variable(table).label
        return Use(way, label, self.weight, amount)

    def statement(self, items: list[Item]) -> list[Line]:
        targets = [each.offset if each.form is Form.INNER else None for each in items]
        reached = sorted({each for each in targets if each is not None})
        numbered = enumerate(reached, self.labels_made + 1)
        labels = {target: self.local_label(f"asm{number}") for number, target in numbered}
        self.labels_made += len(labels)
        lines = []
        for item in items:
            if item.form is Form.INNER:
                mode = Mode.ABSOLUTE if item.mnemonic == "jmp" else Mode.RELATIVE
                lines.append(Line(item.mnemonic, mode, labels[item.offset], item.at, is_local=True))
            else:
                lines += self.lines(item)
        return labelled(in_reach(lines, targets), labels)

    def lines(self, item: Item) -> list[Line]:
        use = self.use(*item.use) if item.use else None
        if item.form is Form.TEXT:
            mode, operand = _MODES[item.mode], item.operand
        elif item.form is Form.ROUTINE:
            mode, operand = Mode.ABSOLUTE, self.symbols.routine(item.operand)
            use = Use(Way.CALL, operand, self.weight)
        elif item.inner is not None:
            return self.statement(item.inner)
        else:
            mode, operand = self.address(item)
        line = Line(item.mnemonic, mode, operand, item.at, use)
        return [hop(item.skip, line), line] if item.skip else [line]

    def section(self, section: Section) -> list[Line]:
        """Without the jumps to other sections."""
        self.weight = section.weight
        lines = [line for item in section.items for line in self.lines(item)]
        last = lines[-1].mnemonic if lines and not lines[-1].is_written_out else NOTHING
        if not section.targets and last == "jsr":
            lines[-1] = lines[-1]._replace(mnemonic="jmp")
        elif not section.targets and last not in ("jmp", "rts"):
            lines.append(Line("rts", Mode.IMPLIED))
        return lines
