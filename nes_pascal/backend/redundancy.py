"""Drops loads of what is already there, and moves those after a join to the ways that lack it.

Selection goes through a routine once, so it knows neither what a loop's end leaves for its start,
nor what the code after a join will want.
"""

from nes_pascal.backend.contents import CARRIES, LOADS, TRANSFERS, Contents, steady
from nes_pascal.backend.machine import (
    NZ,
    OPCODES,
    REGISTER_BITS,
    TESTED_FLAG,
    A,
    Instruction,
    MachineBlock,
    MachineRoutine,
    Signature,
)
from nes_pascal.cartridge.code import OPPOSITE

WINDOW = 6  # instructions after a join
Edge = tuple[MachineBlock, Contents]


def remove_redundancy(routine: MachineRoutine) -> None:
    blocks = routine.blocks
    position = {block: number for number, block in enumerate(blocks)}
    has_loops = any(position[each] <= position[b] for b in blocks for each in b.targets)
    latches = _Sweep(routine, {}).learn() if has_loops else {}
    _Sweep(routine, latches).improve()


class _Sweep:
    def __init__(self, routine: MachineRoutine, latches: dict[MachineBlock, list[Edge]]) -> None:
        self.routine, self.latches = routine, latches
        self.position = {block: number for number, block in enumerate(routine.blocks)}
        self.headers = {t for b in routine.blocks for t in b.targets if self.goes_back(b, t)}
        self.arriving: dict[MachineBlock, list[Edge]] = {block: [] for block in routine.blocks}
        self.needs_flags: dict[MachineBlock, bool] = {}  # as it starts

    def goes_back(self, source: MachineBlock, target: MachineBlock) -> bool:
        return self.position[target] <= self.position[source]

    def leave(self, block: MachineBlock, contents: Contents) -> None:
        ways = (block.branch, OPPOSITE[block.branch]) if block.branch else ("",)
        for target, way in zip(block.targets, ways, strict=False):
            self.arriving[target].append((block, contents.along(way)))

    def learn(self) -> dict[MachineBlock, list[Edge]]:
        """What each loop leaves for its next pass, whatever it began with."""
        for block in self.routine.blocks:
            contents = _met([] if block in self.headers else self.arriving[block])
            for instruction in block.code:
                contents.apply(instruction)
            if TESTED_FLAG.get(block.branch) != NZ:
                contents.flags = None  # whatever set them may yet be dropped
            self.leave(block, contents)
        return {
            header: [edge for edge in self.arriving[header] if self.goes_back(edge[0], header)]
            for header in self.headers
        }

    def flags_needed(self, block: MachineBlock) -> list[bool]:
        """Before each instruction, and after the last."""
        onward = [self.needs_flags.get(each, True) for each in block.targets]
        at_end = any(onward) if onward else self.routine.signature.sets_flags
        needed = [at_end or bool(TESTED_FLAG.get(block.branch, 0) & NZ)]
        for each in reversed(block.code):
            is_kept = needed[-1] and not OPCODES[each.mnemonic].writes & NZ
            needed.append(is_kept or bool(each.skip))
        return needed[::-1]

    def improve(self) -> None:
        blocks = self.routine.blocks
        self.needs_flags = dict.fromkeys(self.headers, False)  # selection counts on none there
        for block in reversed(blocks):
            self.needs_flags[block] = self.flags_needed(block)[0]
        self.routine.blocks = []
        for block in blocks:
            edges = self.arriving[block] + self.latches.get(block, [])
            if len(edges) > 1:
                self.move_to_the_edges(block, edges)
            self.routine.blocks.append(block)
            contents, kept = _met(edges if block is not blocks[0] else []), []
            for each, with_flags in zip(block.code, self.flags_needed(block)[1:], strict=True):
                if each.skip or not contents.has_done(each, with_flags):
                    kept.append(each := _from_a_register(each, contents))
                    contents.apply(each)
            block.code = kept
            self.leave(block, contents)

    def move_to_the_edges(self, block: MachineBlock, edges: list[Edge]) -> None:
        """Each is then dropped, as all the ways have done it."""
        needed = self.flags_needed(block)
        for index, instruction in enumerate(block.code[:WINDOW]):
            sets_flags = instruction.mnemonic not in CARRIES
            if not _can_go_first(block.code, index) or (sets_flags and needed[0]):
                continue
            if (with_flags := sets_flags and needed[index + 1]) and index:
                continue
            lacking = [edge for edge in edges if not edge[1].has_done(instruction, with_flags)]
            if len(lacking) != 1 or self.goes_back(lacking[0][0], block):
                continue
            ((source, contents),) = lacking
            if source.branch:
                if source is not self.routine.blocks[-1] or source.targets.count(block) > 1:
                    continue
                detour = MachineBlock(min(source.weight, block.weight))
                detour.targets, self.position[detour] = [block], self.position[source]
                source.targets = [detour if each is block else each for each in source.targets]
                self.routine.blocks.append(source := detour)
                edges[edges.index(lacking[0])] = detour, contents
            source.code.append(moved := _from_a_register(instruction, contents))
            contents.apply(moved)
            if with_flags:
                return


def _met(edges: list[Edge]) -> Contents:
    contents = edges[0][1].copy() if edges else Contents()
    for _, other in edges[1:]:
        contents.meet(other)
    return contents


def _can_go_first(code: list[Instruction], index: int) -> bool:
    mnemonic, operand, _, skip, *_ = code[index]
    if skip or not (mnemonic in CARRIES or mnemonic in TRANSFERS or mnemonic in LOADS):
        return False
    if mnemonic in LOADS and not steady(operand):
        return False
    writes, reads = OPCODES[mnemonic].writes & ~NZ, OPCODES[mnemonic].reads
    for earlier in code[:index]:
        opcode, indexed = OPCODES[earlier.mnemonic], earlier.register != A
        used = opcode.reads | opcode.writes | REGISTER_BITS[earlier.register] * indexed
        if isinstance(earlier.operand, Signature) or earlier.skip or used & writes:
            return False
        if opcode.writes & reads or (opcode.stores and earlier.operand is operand):
            return False
    return True


def _from_a_register(instruction: Instruction, contents: Contents) -> Instruction:
    if instruction.mnemonic in LOADS and not instruction.skip:
        for name, (source, register) in TRANSFERS.items():
            is_there = steady(instruction.operand) & contents.holds[source]
            if register == LOADS[instruction.mnemonic] and is_there:
                return Instruction(name, at=instruction.at)
    return instruction
