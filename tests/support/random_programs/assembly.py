"""Random `asm` statements. The interpreter and Free Pascal are given Pascal that does the same."""

from support.random_programs import shapes
from support.random_programs.formulas import Leaf, Node
from support.random_programs.shapes import INTEGERS, RANGES, Array

WITHOUT_ASM = "WITHOUT_ASM"  # the define that picks the Pascal
OPERATIONS = {
    "+": ("clc", "adc"),
    "-": ("sec", "sbc"),
    "and": ("", "and"),
    "or": ("", "ora"),
    "xor": ("", "eor"),
}


class AsmStatements:
    """A part of `Statements`. Only one operand of each may lack a fixed address."""

    is_recursive = False  # so that its local arrays have none

    def asm_statement(self):
        ways = [self.asm_sum] * 2 + [self.asm_copy, self.asm_shift, self.asm_larger, self.asm_row]
        if not (found := self.choose.choice(ways)(self.choose.choice([*INTEGERS, "byte"]))):
            return None
        lines, pascal = "\n".join(found[0]), found[1]
        ours = f"{{$ifdef {WITHOUT_ASM}}} {pascal} {{$else}} asm\n{lines}\nend {{$endif}}"
        return self.either(ours, pascal)

    def whole_variable(self, kind, writable=False):
        """A global or a local of this routine or of one around it: no parameter and no field."""
        names = [
            each.name
            for each in self.visible
            if each.kind == kind and (each.writable or not writable)
            if each.name == f"G{kind}" or (each.name[0] in "LMV" and each.name[1:].isdigit())
        ]
        return self.choose.choice(names) if names else None

    def known_place(self, kind, writable=False):
        return self.place(kind, writable=writable, index=lambda a, _: self.known_index(a))

    def known_index(self, array):
        return self.choose.randint(array.low, array.high)

    def changed(self, target, kind, operator, other):
        tree = Node(operator, (Leaf(target, kind), other))
        return f"{target} := {self.dialect.stored(tree, kind)}"

    def asm_sum(self, kind):
        if not (target := self.known_place(kind, writable=True)):
            return None
        operator, number = self.choose.choice(list(OPERATIONS)), self.choose.randint(*RANGES[kind])
        source = self.chance(0.6) and self.whole_variable(kind)
        first, mnemonic = OPERATIONS[operator]
        lines = [first]
        for n in range(shapes.size(kind)):
            operand = f"{source}+{n}" if source else f"#{number >> 8 * n & 255}"
            lines += [f"lda {target}+{n}", f"{mnemonic} {operand}", f"sta {target}+{n}"]
        return lines, self.changed(target, kind, operator, Leaf(source, kind) if source else number)

    def asm_copy(self, kind):
        is_stored = self.chance(0.5)
        ends = [self.whole_variable(kind, not is_stored), self.known_place(kind, is_stored)]
        if None in ends:
            return None
        (source, target), lines = ends if is_stored else ends[::-1], []
        for n in range(shapes.size(kind)):
            register = self.choose.choice("axy")
            lines += [f"ld{register} {source}+{n}", f"st{register} {target}+{n}"]
        return lines, f"{target} := {source}"

    def asm_shift(self, kind):
        if not (target := self.known_place(kind, writable=True)):
            return None
        count, register = self.choose.randint(1, 7), self.choose.choice("xy")
        lines = [f"ld{register} #{count}", f"@again: asl {target}+0"]
        lines += [f"rol {target}+{n}" for n in range(1, shapes.size(kind))]
        return [*lines, f"de{register}", "bne @again"], self.changed(target, kind, "shl", count)

    def asm_larger(self, _):
        target, source = self.known_place("byte", writable=True), self.whole_variable("byte")
        lines = [f"lda {source}", f"cmp {target}", "bcc @less", f"sta {target}", "@less:"]
        return target and source and (lines, f"if {source} > {target} then {target} := {source}")

    def asm_row(self, _):
        rows = [
            each
            for each in self.visible
            if each.name[0] in ("W" if self.is_recursive else "WL") and isinstance(each.kind, Array)
            if each.kind.element in INTEGERS
        ]
        if not rows:
            return None
        name, array, is_writable, _ = self.choose.choice(rows)
        kind, is_stored = array.element, is_writable and self.chance(0.5)
        index, other = self.whole_variable("byte"), self.whole_variable(kind, not is_stored)
        if not (index and other):
            return None
        mask = min(255, (1 << (array.high - array.low + 1).bit_length() - 1) - 1)
        first, register = (
            self.choose.randint(array.low, array.high - mask),
            self.choose.choice("xy"),
        )
        lines = [f"lda {index}", f"and #{mask}", "pha", "pla", f"ta{register}"]
        order = -1 if is_stored else 1
        for n in range(shapes.size(kind)):
            source, target = [f"{name}[{first}]+{n},{register}", f"{other}+{n}"][::order]
            lines += [f"lda {source}", f"sta {target}"]
        element = f"{name}[smallint({index} and {mask}) + ({first})]"
        return lines, " := ".join([other, element][::order])
