"""Moves the store of a local past a branch, if only one of the ways needs it."""

from collections import Counter

from nes_pascal.backend.contents import STORES
from nes_pascal.backend.flow import Flow
from nes_pascal.backend.machine import OPCODES, REGISTER_BITS, MachineRoutine, Signature
from nes_pascal.ir.model import Cell


def sink_stores(routine: MachineRoutine, flow: Flow) -> bool:
    """Says whether anything has changed."""
    needed = {block: flow.needed(block) for block in routine.blocks}
    live = {block: at_start for block, (_, at_start) in needed.items()}
    entries = Counter(target for block in routine.blocks for target in block.targets)
    code = {block: [each for each, _ in own] for block, (own, _) in needed.items()}
    has_changed = False
    for block in (each for each in routine.blocks if each.branch):
        written, mentioned = 0, set()
        for index, instruction in reversed(list(enumerate(code[block]))):
            mnemonic, cell, _, skip, *_ = instruction
            if isinstance(cell, Signature):
                break
            if mnemonic in STORES and isinstance(cell, Cell) and not (cell.variable or skip):
                needing = [target for target in block.targets if live[target] & cell.bit]
                is_free = cell not in mentioned and not written & REGISTER_BITS[STORES[mnemonic]]
                if is_free and len(needing) == 1 and entries[needing[0]] == 1:
                    code[needing[0]].insert(0, code[block].pop(index))
                    has_changed = True
            written |= OPCODES[mnemonic].writes
            mentioned.add(cell)
    for block in routine.blocks if has_changed else ():
        block.code = code[block]
    return has_changed
