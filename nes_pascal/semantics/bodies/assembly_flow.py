"""Follows every way through an `asm` statement: its stack, its registers and what it assigns."""

from collections.abc import Callable
from typing import TypeVar

from nes_pascal.cartridge.instructions import OPCODES, successors
from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.semantics import typed

MAX_PUSHED = 32
_TRANSFERS = ("tax", "tay", "txa", "tya")
_FLAGS = {"c": "the carry", "z": "the zero flag", "n": "the sign flag", "v": "the overflow flag"}
_Member = TypeVar("_Member")
_Code = list[typed.Instruction]


def follow(at: Position, code: _Code, reporter: Reporter) -> typed.Assembly:
    _warn_of_registers(code, reporter)
    result = typed.Assembly(at, code, _deepest_stack(code, reporter))
    stored = [each.place for each in code if each.place and OPCODES[each.mnemonic].stores]
    before = _on_every_way(code, _with_stored_byte)
    for position, assigned in sorted(before.items()):
        place = code[position].place if position < len(code) else None
        if place and OPCODES[code[position].mnemonic].loads and _byte(place) not in assigned:
            result.needed.append(place)
    at_the_end = before.get(len(code), frozenset())
    result.assigned = [each for each in stored if _byte(each) in at_the_end or not _is_exact(each)]
    needed = set(map(_byte, result.needed))
    result.overwritten = {
        each.place
        for each in code
        if each.place and _byte(each.place) in at_the_end and _byte(each.place) not in needed
    }
    filled = {each.variable for each in stored if not _is_exact(each)}
    result.needed = [each for each in result.needed if each.variable not in filled]
    return result


def _is_exact(place: typed.Place) -> bool:
    """Which elements of an array have a value is not followed."""
    return place.type.is_flat and not place.is_indexed


def _byte(place: typed.Place) -> object:
    return (place.variable, place.first_stripe) if _is_exact(place) else None


def _with_stored_byte(each: typed.Instruction, before: frozenset[object]) -> frozenset[object]:
    byte = _byte(each.place) if each.place and OPCODES[each.mnemonic].stores else None
    return before | {byte} if byte else before


def _on_every_way(
    code: _Code, step: Callable[[typed.Instruction, frozenset[_Member]], frozenset[_Member]]
) -> dict[int, frozenset[_Member]]:
    """What has been gathered before each position that can be reached."""
    before: dict[int, frozenset[_Member]] = {0: frozenset()}
    pending = {0}
    while pending := pending - {len(code)}:
        pending.remove(position := min(pending))
        after = step(code[position], before[position])
        for target in successors(code, position):
            if (common := before.get(target, after) & after) != before.get(target):
                before[target] = common
                pending.add(target)
    return before


def _with_set_registers(each: typed.Instruction, before: frozenset[str]) -> frozenset[str]:
    opcode = OPCODES[each.mnemonic]
    if each.mnemonic in _TRANSFERS and opcode.reads not in before:  # as when X is saved by habit
        return before.difference(opcode.writes)
    return before.union(opcode.writes, opcode.reads, each.index)


def _warn_of_registers(code: _Code, reporter: Reporter) -> None:
    before = _on_every_way(code, _with_set_registers)
    for position, each in enumerate(code):
        if position not in before or each.mnemonic in _TRANSFERS:
            continue
        if unset := [
            r for r in OPCODES[each.mnemonic].reads + each.index if r not in before[position]
        ]:
            message = f"this uses {_FLAGS.get(unset[0], unset[0].upper())}, which may hold anything"
            hint = "set it in this `asm` first; only variables carry values in and out"
            reporter.report(Code.REGISTER_HAS_NO_VALUE, each.at, message, hint)


def _deepest_stack(code: _Code, reporter: Reporter) -> int:
    stacks: dict[int, tuple[str, ...]] = {0: ()}  # the instructions that pushed its bytes
    for position in (pending := [0] * bool(code)):
        each, stack, problem = code[position], stacks[position], ""
        if each.mnemonic in ("pha", "php"):
            stack += (each.mnemonic,)
            problem = f"this pushes more than {MAX_PUSHED} bytes" * (len(stack) > MAX_PUSHED)
        elif each.mnemonic in ("pla", "plp") and not stack:
            problem = "this pulls a byte that the `asm` has not pushed"
        elif each.mnemonic in ("pla", "plp"):
            is_forged = (stack[-1], each.mnemonic) == ("pha", "plp")  # which could allow IRQs
            stack, problem = stack[:-1], "this pulls flags that no `php` has pushed" * is_forged
        for target in successors(code, position):
            if target == len(code) and stack:
                problem = problem or "the `asm` can end here with a byte still on the stack"
            elif stacks.get(target, stack) != stack:
                problem = problem or "two ways meet after this, with different bytes on the stack"
            elif target not in stacks and target < len(code):
                stacks[target] = stack
                pending.append(target)
        if problem:
            hint = "pull each byte that you push, on every way through and in each pass of a loop"
            reporter.report(Code.UNBALANCED_STACK, each.at, problem, hint)
            break
    return max(map(len, stacks.values()))
