"""Overlays locals. Two share a slot unless both are live at once, across the whole call graph.

Slots are numbered from the leaves up: whatever lives through a call lies above the callee's slots.
"""

from collections import Counter
from collections.abc import Mapping

from nes_pascal.backend.flow import Flow
from nes_pascal.backend.machine import OPCODES, REGISTERS, Home, Inline, MachineRoutine, Signature
from nes_pascal.ir.model import Cell, Region, Routine, Storage, Variable


class Frames:
    def __init__(self) -> None:
        self.pools: dict[bool, list[Variable]] = {False: [], True: []}  # the NMI has its own
        self.results: dict[tuple[int, bool], Variable] = {}
        self.areas = {
            n: Variable(f"{'nmi_' * n}local_arrays", 0, Storage.LOCAL) for n in self.pools
        }
        self.places: dict[Variable, tuple[Variable, int]] = {}  # of the locals that have addresses

    def variables(self) -> list[Variable]:
        areas = [area for area in self.areas.values() if area.size]
        return [*self.pools[False], *self.pools[True], *self.results.values(), *areas]

    def result_homes(self, size: int, in_nmi: bool) -> list[Home]:
        """Bytes that the registers have no room for are taken at once, so all routines share."""
        homes: list[Home] = list(REGISTERS[:size])
        for number in range(len(homes), size):
            fresh = Variable(f"{'nmi_' * in_nmi}result_{number}", 1, Storage.LOCAL)
            cell = Cell("", 255, self.results.setdefault((number, in_nmi), fresh))
            cell.volatile = True
            homes.append(cell)
        return homes

    def place_addressed_locals(self, routines: list[Routine]) -> None:
        """Callers come first. A routine's lie above those of all that can call it."""
        floors: Counter[object] = Counter()
        for routine in routines:
            top, area = floors[routine], self.areas[routine.in_nmi]
            for variable in routine.frame:
                self.places[variable] = area, top
                top += variable.size
            area.size = max(area.size, top)
            for callee in routine.called():
                floors[callee] = max(floors[callee], top)

    def reserve_slots(self, count: int, in_nmi: bool) -> None:
        pool = self.pools[in_nmi]
        pool += [Variable(slot_name(n, in_nmi), 1, Storage.LOCAL) for n in range(len(pool), count)]


def slot_name(number: int, in_nmi: bool) -> str:
    return f"{'nmi_' * in_nmi}local_{number}"


def allot_slots(
    routine: MachineRoutine, flow: Flow, given: Mapping[Region, int], tops: Mapping[Signature, int]
) -> tuple[dict[Region, int], int]:
    """Gives the slot of each cell, and the lowest that is free during a call of the routine.

    `given` has the slots of its callees' parameters. `flow` describes it before dead code goes.
    """
    clashes, through_calls, uses = _survey(routine, flow, tops)
    numbers: dict[Region, int] = {}
    members: dict[int, int] = {}
    hostile: dict[int, int] = {}
    placed = [cell for cell in uses if cell in given]
    for cell in placed + [cell for cell, _ in uses.most_common() if cell not in given]:
        floors = (top for top, live in through_calls.items() if cell.bit & live)
        number = given.get(cell, max(floors, default=0))
        while cell not in given and (
            clashes.get(cell, 0) & members.get(number, 0) or cell.bit & hostile.get(number, 0)
        ):
            number += 1
        members[number] = members.get(number, 0) | cell.bit
        hostile[number] = hostile.get(number, 0) | clashes.get(cell, 0)
        numbers[cell] = number
    entered = map(tops.__getitem__, routine.enters)
    return numbers, max([0, *through_calls, *(n + 1 for n in members), *entered])


def _survey(
    routine: MachineRoutine, flow: Flow, tops: Mapping[Signature, int]
) -> tuple[dict[Region, int], dict[int, int], Counter[Region]]:
    clashes: dict[Region, int] = {}
    through_calls: dict[int, int] = {}  # by the callee's top
    uses: Counter[Region] = Counter()
    for block in routine.blocks:
        code, at_start = flow.needed(block)
        if block is routine.blocks[0]:
            for home in routine.signature.takes:
                if isinstance(home, Cell):
                    flow.numbering.bit(home)
                    clashes[home] = -1 if not home.bit & at_start else at_start
                    uses[home] += 1
        for instruction, live in code:
            operand = instruction.operand
            if isinstance(operand, Signature) and isinstance(operand.callee, Inline):
                places = operand.callee.places()
                own = [each for each in places if isinstance(each, Cell) and not each.variable]
                together = sum({cell.bit for cell in own})
                for cell in own:
                    uses[cell] += block.weight
                    if cell in operand.returns:
                        clashes[cell] = clashes.get(cell, 0) | live | together
            elif isinstance(operand, Signature):
                if operand.callee.forgets_locals and live >> flow.numbering.first:
                    raise AssertionError(f"a cell of {routine.routine.name} outlives a yield")
                top = tops.get(operand, 0)
                through_calls[top] = through_calls.get(top, 0) | live
            elif isinstance(operand, Cell) and not operand.variable:
                uses[operand] += block.weight
                if OPCODES[instruction.mnemonic].stores:
                    clashes[operand] = clashes.get(operand, 0) | live
    return clashes, through_calls, uses
