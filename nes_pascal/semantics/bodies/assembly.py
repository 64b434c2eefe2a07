"""Checks an `asm` statement, and finds the byte that each operand names."""

from nes_pascal.cartridge import instructions as forms
from nes_pascal.cartridge.instructions import OPCODES
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START
from nes_pascal.diagnostics import Code, Position, did_you_mean
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.assembly_flow import follow
from nes_pascal.semantics.bodies.parts import Parts
from nes_pascal.semantics.names.scope import OpenField
from nes_pascal.syntax import tree
from nes_pascal.types import (
    BYTE,
    CHAR,
    INVALID,
    STRING,
    ArrayType,
    RecordField,
    Scalar,
    SetType,
    is_fixed,
    is_integer,
)
from nes_pascal.types.open_arrays import OpenArray

PORTS = range(0x2000, CARTRIDGE_RAM_START)
_INDEXED = {"": forms.MEMORY, "x": forms.BY_X, "y": forms.BY_Y}


class _Refused(Exception):
    """It has been reported."""


def check_assembly(parts: Parts, node: tree.Assembly) -> typed.Statement:
    checker, code = _Checker(parts, node), []
    for each in node.instructions:
        try:
            code.append(checker.instruction(each))
        except _Refused:
            continue
    if len(code) < len(node.instructions):
        return typed.Statement(node.at)
    return follow(node.at, code, parts.context.reporter)


class _Checker:
    def __init__(self, parts: Parts, node: tree.Assembly) -> None:
        self.parts, self.context = parts, parts.context
        self.context.distinct([name for name, _ in node.labels], Code.BAD_LABEL)
        self.labels = {name.key: position for name, position in node.labels}

    def refusal(self, code: Code, at: Position, message: str, hint: str = "") -> _Refused:
        self.context.error(code, at, message, hint)
        return _Refused()

    def instruction(self, node: tree.Instruction) -> typed.Instruction:
        mnemonic, operand = node.at.key, node.operand
        if f"{mnemonic} a" in OPCODES and self.is_on_the_accumulator(node):
            return typed.Instruction(node.at, f"{mnemonic} a")
        result, allowed = typed.Instruction(node.at, mnemonic, node.index), OPCODES[mnemonic].forms
        form = forms.CONSTANT if node.prefix else _INDEXED[node.index] if operand else forms.NONE
        if operand and form == forms.MEMORY and forms.LABEL in allowed:
            result.target = self.label(operand)
        elif form not in allowed:
            listed = " or ".join(f"`{f'{mnemonic} {each}'.strip()}`" for each in allowed)
            message = f"`{mnemonic}` " + (
                "cannot take this operand" if form else "needs an operand"
            )
            raise self.refusal(Code.BAD_INSTRUCTION, node.at, message, f"write {listed}")
        elif operand and node.prefix:
            result.constant = self.constant(operand, node.prefix)
        elif operand:
            self.memory(operand, result)
        return result

    def is_on_the_accumulator(self, node: tree.Instruction) -> bool:
        if not (name := node.operand):
            return True
        if node.prefix or node.index or not isinstance(name, tree.Name) or name.at.key != "a":
            return False
        if self.context.scope.find("a", (typed.Variable, OpenField)):
            message = f"`{name.at.text}` could be the register or the variable"
            hint = f"write `{node.at.key}` alone for the register, or `{node.at.key} A+0`"
            raise self.refusal(Code.BAD_OPERAND, name.at, message, hint)
        return True

    def label(self, node: tree.Expression) -> int:
        if isinstance(node, tree.Name) and node.at.key in self.labels:
            return self.labels[node.at.key]
        hint = did_you_mean(node.at.text, self.labels, "a jump cannot leave its `asm`")
        raise self.refusal(Code.BAD_LABEL, node.at, "this is no label of this `asm`", hint)

    def constant(self, node: tree.Expression, prefix: str) -> typed.Constant:
        value = self.parts.operands.expression(node)
        if value.type is INVALID:
            raise _Refused
        if not isinstance(value, typed.Constant) or is_fixed(value.type):
            hint = "write a variable without `#`; its address cannot be taken"
            hint = "write it in 256ths, as in `trunc(1.5 * 256)`" if is_fixed(value.type) else hint
            raise self.refusal(Code.BAD_OPERAND, node.at, "`#` needs a whole constant", hint)
        if not is_integer(value.type) and value.type.size == 1 and prefix == "#":
            return value
        if not is_integer(value.type):
            message = f"a value of type {value.type.name} is no number"
            raise self.refusal(Code.BAD_OPERAND, node.at, message, "assign it in Pascal")
        if prefix == "#" and not -128 <= value.value <= 255:
            hint = "`#<` gives its low byte, and `#>` the next"
            raise self.refusal(Code.BAD_OPERAND, node.at, f"{value.value} is not a byte", hint)
        return typed.Constant(node.at, BYTE, value.value >> 8 * (prefix == "#>") & 255)

    def memory(self, node: tree.Expression, into: typed.Instruction) -> None:
        opcode, offset = OPCODES[into.mnemonic], 0
        while isinstance(node, tree.Binary) and node.at.kind in ("+", "-"):
            offset += self.amount(node.right) * int(f"{node.at.kind}1")
            node = node.left
        if node.at.key in self.labels and not self.context.symbol(node):
            message, hint = "a label is not data", "declare a variable or a constant in Pascal"
            raise self.refusal(Code.BAD_OPERAND, node.at, message, hint)
        with self.context.noting(usage := typed.Usage()):
            found = self.parts.operands.expression(node)
            if isinstance(found, typed.Place) and not opcode.loads:
                usage.reads.clear()
        if isinstance(found, typed.Constant) and is_integer(found.type):
            into.place = self.port(found, offset)
            return
        found = (
            self.parts.convert.require(found, STRING) if isinstance(found, typed.Text) else found
        )
        if isinstance(found, typed.Place) and opcode.stores:
            found = self.parts.references.target(node)
        if found.type is INVALID:
            raise _Refused
        if not isinstance(found, typed.Place) or found.variable.is_temporary:
            hint = "write `#` before it" if isinstance(found, typed.Constant) else "assign it first"
            raise self.refusal(Code.BAD_OPERAND, node.at, "this is not a variable", hint)
        self.check_indexes(found)
        self.choose_byte(found, offset, into)
        if opcode.stores and any(each.scalar.base is CHAR for each in found.type.stripes()):
            self.context.resources.notes.computes_text = True

    def amount(self, node: tree.Expression) -> int:
        if not (amount := self.parts.operands.known_ordinal(node, None, Code.BAD_OPERAND)):
            raise _Refused
        return amount.value

    def port(self, constant: typed.Constant, offset: int) -> typed.Place:
        if (address := constant.value + offset) not in PORTS:
            message = f"{address} is not the address of a port, from $2000 to $5FFF"
            hint = "write `#` before a number, or name a variable; the compiler owns RAM and ROM"
            raise self.refusal(Code.UNSAFE_INSTRUCTION, constant.at, message, hint)
        port = typed.Variable(f"${address:04X}", BYTE, constant.at, typed.Home.PORT)
        port.address = address
        return typed.VariablePlace(constant.at, port)

    def check_indexes(self, place: typed.Expression) -> None:
        if isinstance(place.type, OpenArray):
            self.parts.convert.not_fixed(place.at)
            raise _Refused
        if isinstance(place, typed.ElementPlace) and not isinstance(place.index, typed.Constant):
            hint = "load the index into X, and write `,x` after the first element"
            raise self.refusal(Code.BAD_OPERAND, place.index.at, "this is not a constant", hint)
        for whole in place.operands[:1]:
            self.check_indexes(whole)

    def choose_byte(self, place: typed.Place, offset: int, into: typed.Instruction) -> None:
        """An offset counts elements in a row of bytes, and else the bytes of one value."""
        kind, name = place.type, place.variable.name
        is_a_row = isinstance(kind, ArrayType | SetType) and kind.stripe_count == 1
        is_a_row &= not kind.is_flat
        if not (is_a_row or kind.is_flat):
            message = f"the bytes of a value of type {kind.name} do not lie in order"
            hint = "name an element or a field, as in `Bats[0].X,x` or `Words[0]+1,x`"
            raise self.refusal(Code.BAD_OPERAND, place.at, message, hint)
        if into.index and not (is_a_row or place.is_indexed):
            message, hint = f"`{name}` is not an array", f"pick one of its bytes, as in `{name}+1`"
            raise self.refusal(Code.BAD_OPERAND, place.at, message, hint)
        lowest = -255 if is_a_row and into.index else 0
        if not lowest <= offset < kind.size:
            message = f"this has no byte {offset:+}"
            raise self.refusal(Code.BAD_OPERAND, place.at, message, f"its size is {kind.size}")
        if is_a_row:
            into.place, into.offset = place, offset
        elif isinstance(kind, Scalar) and kind.size == 1:
            into.place = place
        else:
            into.place = typed.FieldPlace(place.at, place, RecordField("", BYTE, offset))
