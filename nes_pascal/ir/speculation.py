"""What may be done before a loop, though the program might never have asked for it.

Passes trust that a subscript is within its array, and a value within its type. Either may rest on
a test inside the loop, so what needs that trust can only leave a block that is sure to run.
"""

from nes_pascal.ir.loops import Loop
from nes_pascal.ir.model import Block, Element, Operand, Storage


def sure_blocks(loop: Loop) -> set[Block]:
    """Those that its first pass cannot miss."""
    position = {block: number for number, block in enumerate(loop.blocks) if number}
    sure, furthest, end = set(), 0, len(loop.blocks)
    for number, block in enumerate(loop.blocks):
        if furthest <= number:
            sure.add(block)
        onward = [position.get(target, end) for target in block.targets]
        furthest = max(furthest, *(onward or [end]))
    return sure


def may_stray(operand: Operand) -> bool:
    """Whether it can lie outside its array. So can a constant one, in a pass that is unrolled."""
    if not isinstance(operand, Element):
        return False
    return not 0 <= operand.offset <= operand.array.length - (256 if operand.subscript else 1)


def may_be_unset(operand: Operand) -> bool:
    """Whether it can hold what its type does not allow.

    A local array does until it is set, and so does whatever is passed as `var` before it is.
    """
    if isinstance(operand, int):
        return False
    region = operand.array if isinstance(operand, Element) else operand
    is_own = region.variable is None or region.variable.storage is Storage.FRAME
    return is_own and region.highest < 255
