"""The most cycles that the code of each block of IR can take, and each way out of it."""

from itertools import accumulate

from nes_pascal.backend.drafting import Drafter
from nes_pascal.backend.encoding import Encoder
from nes_pascal.backend.machine import Instruction
from nes_pascal.backend.modes import Line, Mode, most_cycles
from nes_pascal.backend.symbols import Symbols
from nes_pascal.ir.model import Block
from nes_pascal.ir.operations import Kind

NOT_TAKEN, TAKEN = Mode.RELATIVE.cycles, most_cycles("bne", Mode.RELATIVE)
JUMP, RETURN = most_cycles("jmp", Mode.ABSOLUTE), most_cycles("rts", Mode.IMPLIED)
BRANCH_REACH, LONGEST_EXIT = 127, 8  # bytes


class BlockCycles:
    def __init__(self, drafter: Drafter, symbols: Symbols) -> None:
        code = drafter.code
        self.drafter, self.encoder = drafter, Encoder(code.routine, symbols)
        self.made_from = code.made_from
        self.blocks = list(code.made_from)
        self.inside: dict[Block, int] = {}
        sizes = []
        for block, own in code.made_from.items():
            lines = [line for part in own for each in part.code for line in self.lines(each)]
            # An `asm` statement may loop, and is counted apart.
            self.inside[block] = sum(line.cycles for line in lines if not line.is_written_out)
            self.inside[block] += RETURN if block.exit.kind is Kind.RETURN else 0
            sizes.append(sum(line.size for line in lines) + LONGEST_EXIT * len(own))
        self.position = {block: number for number, block in enumerate(code.made_from)}
        self.starts = list(accumulate(sizes, initial=0))

    def lines(self, instruction: Instruction) -> list[Line]:
        items = self.drafter.items(instruction)
        return [line for item in items for line in self.encoder.lines(item)]

    def edge(self, block: Block, target: Block) -> int:
        following = self.position[block] + 1
        # A jump to a block that only jumps on goes straight there, and so is no longer a fall.
        next_ = self.blocks[following : following + 1]
        falls_into = [b for b in next_ if self.made_from[b][0].code or len(b.targets) != 1]
        is_next = target in falls_into
        if len(block.targets) == 1:
            return 0 if is_next else TAKEN  # a jump, or a branch that is always taken
        if len(self.made_from[block]) > 1:
            return TAKEN + 2 * JUMP  # by way of a detour
        positions = [self.position[each] for each in block.targets]
        is_far = any(
            abs(self.starts[each] - self.starts[following]) > BRANCH_REACH for each in positions
        )
        if is_far or not any(each in falls_into for each in block.targets):
            return TAKEN + JUMP
        return NOT_TAKEN if is_next else TAKEN
