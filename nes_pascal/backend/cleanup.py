"""Tidies selected code: dead instructions go, and jumps take the shortest way."""

from collections import Counter
from itertools import takewhile

from nes_pascal.backend.flow import Flow
from nes_pascal.backend.machine import (
    CARRY,
    OPCODES,
    REGISTER_BITS,
    REGISTERS,
    TESTED_FLAG,
    Instruction,
    MachineBlock,
    MachineRoutine,
    Signature,
)


def remove_dead_instructions(routine: MachineRoutine, flow: Flow) -> None:
    written = 0
    for block in routine.blocks:
        block.code = [instruction for instruction, _ in flow.needed(block)[0]]
        for instruction in block.code:
            written |= OPCODES[instruction.mnemonic].writes
            if isinstance(called := instruction.operand, Signature):
                written |= sum(REGISTER_BITS[register] for register in called.clobbers)
    signature = routine.signature
    signature.clobbers = tuple(
        r for r in REGISTERS if written & REGISTER_BITS[r] or r in signature.returns
    )


def shorten_jumps(routine: MachineRoutine) -> None:
    leads_to: dict[MachineBlock, MachineBlock] = {}
    for block in reversed(routine.blocks):
        block.targets = [leads_to.get(target, target) for target in block.targets]
        if not block.code and len(block.targets) == 1:
            leads_to[block] = block.targets[0]
    tested = {target for block in routine.blocks if block.branch for target in block.targets}
    for block, following in zip(routine.blocks, [*routine.blocks[1:], None], strict=True):
        if len(block.targets) == 1 and not ((end := block.targets[0]).code or end.targets):
            is_call = block.code and isinstance(block.code[-1].operand, Signature)
            if is_call or end is not following or end not in tested:
                block.targets = []  # a jump to a return is a return
    entered = {routine.blocks[0], *(target for block in routine.blocks for target in block.targets)}
    routine.blocks = [block for block in routine.blocks if block in entered]


def take_booleans_from_the_carry(routine: MachineRoutine) -> None:
    """Where a branch on it only chooses between loading 0 and 1."""
    entries = Counter(target for block in routine.blocks for target in block.targets)
    for block in (each for each in routine.blocks if each.branch in ("bcc", "bcs")):
        clear, raised = block.targets[:: 1 if block.branch == "bcc" else -1]
        loads = [[each[:2] for each in way.code] for way in (clear, raised)]
        is_alone = entries[clear] == entries[raised] == 1 and not (clear.branch or raised.branch)
        if not (is_alone and clear.targets == raised.targets and clear.targets):
            continue
        is_a_boolean = loads in ([[("lda", 0)], [("lda", 1)]], [[("lda", 1)], [("lda", 0)]])
        if is_a_boolean and not _needs_the_carry(clear.targets[0]):
            at = clear.code[0].at
            block.code += [Instruction("lda", 0, at=at), Instruction("rol a", at=at)]
            block.code += [Instruction("eor", 1, at=at)] * (clear.code[0].operand == 1)
            block.branch, block.targets = "", clear.targets
    shorten_jumps(routine)


def _needs_the_carry(start: MachineBlock) -> bool:
    """Whether some way from there reads it before it is set again."""
    reached = [start]
    for block in reached:
        opcodes = (OPCODES[each.mnemonic] for each in block.code)
        if first := next((each for each in opcodes if (each.reads | each.writes) & CARRY), None):
            if first.reads & CARRY:
                return True
        elif TESTED_FLAG.get(block.branch) == CARRY:
            return True
        else:
            reached += [each for each in block.targets if each not in reached]
    return False


def share_tails(routine: MachineRoutine) -> None:
    """A block that ends like the one that falls into its target jumps to that ending instead."""
    jumping: dict[MachineBlock, list[MachineBlock]] = {}
    for block in routine.blocks:
        if len(block.targets) == 1:
            jumping.setdefault(block.targets[0], []).append(block)
    blocks = []
    for block, following in zip(routine.blocks, [*routine.blocks[1:], None], strict=True):
        blocks.append(block)
        if following and block.targets == [following]:
            others = [(_common_ending(block, each), each) for each in jumping[following]]
            done = 0
            tails: list[MachineBlock] = []
            for length, other in sorted(others, key=lambda pair: pair[0]):
                if length and other is not block:
                    if length > done:
                        tails.insert(0, _split_off(block, length - done))
                        done = length
                    other.code, other.targets = other.code[:-length], [tails[0]]
            blocks += tails
    routine.blocks = blocks


def _common_ending(one: MachineBlock, other: MachineBlock) -> int:
    pairs = zip(reversed(one.code), reversed(other.code), strict=False)
    return len(list(takewhile(lambda pair: pair[0][:4] == pair[1][:4], pairs)))


def _split_off(block: MachineBlock, length: int) -> MachineBlock:
    tail = MachineBlock(block.weight)
    tail.code, tail.targets, tail.at = block.code[-length:], block.targets, block.at
    block.code, block.targets = block.code[:-length], [tail]
    return tail
