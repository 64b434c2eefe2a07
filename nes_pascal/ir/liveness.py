"""Which values are still needed at each point, for IR and for machine code alike.

A set is an integer with a bit for each member. Globals keep their bits; a routine's own cells are
numbered afresh for each analysis, so sets stay short however large the program. Liveness is strong:
an operation whose result is not needed does not make its operands needed.
"""

from collections.abc import Sequence

from nes_pascal.ir.model import Block, Cell, Element, Op, Region, Routine
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import FIRST_GLOBAL_BIT

ALWAYS = 1  # a member of every live set
Access = tuple[int, int, int]  # needed if any of these is live; overwrites these; reads these


class Numbering:
    def __init__(self, every_global: int) -> None:
        self.first = max(every_global.bit_length(), FIRST_GLOBAL_BIT)
        self.cells: dict[Region, None] = {}

    def bit(self, region: Region) -> int:
        if not region.variable and region not in self.cells:
            region.bit = 1 << self.first + len(self.cells)
            self.cells[region] = None
        return region.bit


def solve(accesses: Sequence[Sequence[Access]], targets: Sequence[Sequence[int]]) -> list[int]:
    """What is live at the end of each block."""
    count = len(accesses)
    live_in, live_out = [0] * count, [0] * count
    has_loops = any(target <= index for index in range(count) for target in targets[index])
    changed = True
    while changed:
        changed = False
        for index in reversed(range(count)):
            live = ALWAYS
            for target in targets[index]:
                live |= live_in[target]
            if live != live_out[index]:
                live_out[index] = live
                for needed_if, kills, reads in reversed(accesses[index]):
                    if needed_if & live:
                        live = live & ~kills | reads
                live_in[index] = live
                changed = has_loops
    return live_out


def access(op: Op, numbering: Numbering, every_global: int) -> Access:
    needed_if = kills = reads = 0
    for operand in op.a + op.b:
        if isinstance(operand, Cell):
            reads |= numbering.bit(operand)
            needed_if |= operand.volatile
        elif isinstance(operand, Element):
            reads |= operand.array.bit
            needed_if |= operand.array.volatile
            if operand.subscript:
                reads |= numbering.bit(operand.subscript)
    for place in op.dst:
        if isinstance(place, Cell):
            kills |= numbering.bit(place)
            needed_if |= place.volatile
        else:
            needed_if |= place.array.bit | place.array.volatile
            if place.subscript:
                reads |= numbering.bit(place.subscript)
    if op.callee:
        return needed_if | kills | (not op.callee.removable), kills, reads | op.callee.reads
    if op.dst:
        return needed_if | kills, kills, reads
    return ALWAYS, 0, reads | every_global if op.kind in (Kind.RETURN, Kind.HALT) else reads


class Liveness:
    def __init__(self, routine: Routine, every_global: int) -> None:
        blocks, numbering = routine.blocks, Numbering(every_global)
        for parameter in routine.parameters:
            numbering.bit(parameter)
        position = {block: index for index, block in enumerate(blocks)}
        accesses = [
            [access(op, numbering, every_global) for op in (*block.ops, block.exit)]
            for block in blocks
        ]
        targets = [[position[target] for target in block.targets] for block in blocks]
        self.accesses = dict(zip(blocks, accesses, strict=True))
        self.live_out = dict(zip(blocks, solve(accesses, targets), strict=True))

    def through(self, block: Block) -> list[int]:
        """What is live before each operation, the exit included, and then at the block's end."""
        live = self.live_out[block]
        result = [live]
        for needed_if, kills, reads in reversed(self.accesses[block]):
            if needed_if & live:
                live = live & ~kills | reads
            result.append(live)
        result.reverse()
        return result


def _own_cells(routine: Routine) -> list[Cell]:
    places = (each for op in routine.ops() for each in op.dst + op.a + op.b)
    cells = dict.fromkeys(each.subscript if isinstance(each, Element) else each for each in places)
    return [each for each in cells if isinstance(each, Cell) and not each.variable]


def forget_numbering(routine: Routine) -> None:
    for cell in _own_cells(routine):
        cell.bit = 0


def unset_cells(routine: Routine, every_global: int) -> list[Cell]:
    """Its own that some path reads before it writes them, as after a `case` with no `else`."""
    at_start = Liveness(routine, every_global).through(routine.blocks[0])[0]
    own = _own_cells(routine)
    return [cell for cell in own if cell.bit & at_start and cell not in routine.parameters]
