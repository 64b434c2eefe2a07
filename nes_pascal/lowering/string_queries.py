"""Lowers what looks at strings and gives a few bytes."""

from nes_pascal.ir.builder import temporaries
from nes_pascal.ir.model import Block, Bytes, Operand
from nes_pascal.ir.operations import Kind, to_bytes
from nes_pascal.lowering import string_helpers
from nes_pascal.lowering.decimals import number_in
from nes_pascal.lowering.selections import Selection
from nes_pascal.lowering.strings import FIRST_LETTERS, Strings
from nes_pascal.semantics.typed.strings import StringChoice, StringQuery


def answer(strings: Strings, node: StringQuery) -> Bytes:
    code, values, (first, *rest) = strings.code, strings.values, node.operands
    with strings.temporaries.scope():
        if isinstance(node, StringChoice):
            return _arm(strings, node)
        if node.operator in FIRST_LETTERS:
            character = code.cell(values.value(first)[0])
            string_helpers.recase_character(code, character, FIRST_LETTERS[node.operator])
            return (character,)
        if node.operator == "val":
            return number_in(code, strings.operand(first), values.value(rest[0]))
        if node.operator == "pos":
            wanted = strings.operand(first, any(each.calls for each in rest))
            text = strings.operand(rest[0], rest[1].calls)
            return code.call(string_helpers.find, [wanted, text], (strings.index(rest[1]),))
        right = strings.operand(rest[0], first.calls)
        return (_compared(strings, node.operator, strings.operand(first), right),)


def _compared(strings: Strings, symbol: str, a: Selection, b: Selection) -> Operand:
    test = string_helpers.equal if symbol in ("=", "<>") else string_helpers.less
    (truth,) = strings.code.call(test, [b, a] if symbol in (">", "<=") else [a, b])
    truth.highest = 1
    return strings.out.byte(Kind.XOR, truth, 1) if symbol in ("<>", "<=", ">=") else truth


def _arm(strings: Strings, node: StringChoice) -> Bytes:
    out, selector = strings.out, strings.operand(node.operands[0])
    result, done = temporaries(node.type.size), Block()
    for low, high, arm in node.labels:
        other = Block()
        for symbol, text in [("=", low)] if low == high else [(">=", low), ("<=", high)]:
            label = strings.calls.literal(text, is_for_a_routine=True)
            strings.code.go_if(Kind.EQUAL, _compared(strings, symbol, selector, label), 0, other)
        out.move(result, to_bytes(arm, len(result)))
        out.leave(Kind.JUMP, targets=[done])
        out.start(other)
    out.move(result, (0,) * len(result))
    out.enter(done)
    return result
