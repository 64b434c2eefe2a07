"""Gives each slot of an `asm` statement a cell, and tells selection what the statement changes."""

from nes_pascal.backend.machine import NAMES, NOTHING, A, Inline
from nes_pascal.backend.state import State
from nes_pascal.cartridge.instructions import OPCODES
from nes_pascal.ir.assembly import Assembly, Slot
from nes_pascal.ir.builder import Builder
from nes_pascal.ir.model import Cell, Op, Operand, Routine, Storage, may_change


def place_slots(routine: Routine) -> None:
    for block in routine.blocks:
        if any(isinstance(op.callee, Assembly) for op in block.ops):
            out = Builder()
            for op in block.ops:
                if isinstance(op.callee, Assembly):
                    _place(op, op.callee, out)
                else:
                    out.block.ops.append(op)
            block.ops = out.block.ops


def _place(op: Op, assembly: Assembly, out: Builder) -> None:
    out.at = op.at
    slots = dict.fromkeys(each.operand for each in assembly.code if isinstance(each.operand, Slot))
    cells = {slot: _cell_for(slot, op, assembly) for slot in slots}
    taken = [(cell, op.a[s.argument]) for s, cell in cells.items() if s.argument is not None]
    given = [(op.dst[s.result], cell) for s, cell in cells.items() if s.result is not None]
    code = [
        each._replace(operand=cells[each.operand]) if isinstance(each.operand, Slot) else each
        for each in assembly.code
    ]
    inline = Inline(code)
    inline.reads, inline.writes = assembly.reads, assembly.writes
    signature, written = inline.signature, "".join(OPCODES[e.mnemonic].writes for e in code)
    signature.takes, signature.returns = [c for c, _ in taken], [c for _, c in given]
    signature.clobbers = tuple(n for n, name in enumerate(NAMES) if name in written)
    signature.pushes = assembly.pushes
    for cell, value in taken:
        if cell is not value:
            out.copy(cell, value)
    out.call(inline, tuple(cell for cell, _ in taken), tuple(cell for _, cell in given))
    for place, cell in given:
        if place is not cell:
            out.copy(place, cell)


def _cell_for(slot: Slot, op: Op, assembly: Assembly) -> Cell:
    """The argument or the result itself, if nothing else in the statement can tell."""
    if slot.result is None:
        assert slot.argument is not None
        return _if_apart(op.a[slot.argument], assembly.writes)
    result = op.dst[slot.result]
    if any(may_change(result, value) for n, value in enumerate(op.a) if n != slot.argument):
        return Cell()
    return _if_apart(result, assembly.reads | assembly.writes)


def _if_apart(operand: Operand, regions: int) -> Cell:
    if not isinstance(operand, Cell) or operand.volatile:
        return Cell()
    if not (variable := operand.variable):
        return operand
    is_in_ram = variable.storage in (Storage.GLOBAL, Storage.FRAME)
    return operand if is_in_ram and not operand.bit & regions else Cell()


def select(state: State, op: Op, inline: Inline) -> State:
    """Memory is always up to date, so it needs nothing to be arranged."""
    state.emit(NOTHING, inline.signature)
    for register in inline.signature.clobbers:
        state.overwrite(register)
    state.flags = None
    for place in op.dst:
        state.forget(place)
    state.forget_regions(inline.writes)
    is_straight = all(each.target is None for each in inline.code)
    for mnemonic, cell, *_ in inline.code[-1:] if is_straight else ():
        if mnemonic == "sta" and isinstance(cell, Cell) and cell in op.dst:
            state.holds[A] += (cell,)
    return state
