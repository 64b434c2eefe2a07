"""The order of the passes. Routines go callees first, so a caller knows what its calls touch."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from nes_pascal.ir.model import Routine
from nes_pascal.ir.program import Program
from nes_pascal.optimize.dead_code import remove_dead_code
from nes_pascal.optimize.hoist import hoist_invariants
from nes_pascal.optimize.inline import inline_calls, plan_inlining
from nes_pascal.optimize.instances import lay_out
from nes_pascal.optimize.offsets import gather_offsets
from nes_pascal.optimize.propagate import propagate_values
from nes_pascal.optimize.recursion import Levels, drop_unreached_members
from nes_pascal.optimize.simplify_flow import simplify_flow
from nes_pascal.optimize.start_up import drop_zeroing
from nes_pascal.optimize.summarize import summarize
from nes_pascal.optimize.transfers import write_transfers

Observer = Callable[[str, Routine], None]  # told of each pass as it ends: to dump or to verify


class Goal(StrEnum):
    SPEED = "speed"
    SIZE = "size"
    NONE = "none"


def optimize(program: Program, goal: Goal, observe: Observer | None = None) -> None:
    def tidy_one(routine: Routine) -> None:
        tidy([routine], program, goal, observe)

    recursions = [Levels(each, program, tidy_one) for each in program.recursions]
    for instances in program.instances:
        lay_out(instances, program, tidy_one)
    for levels in recursions:
        levels.write()
    write_transfers(program)
    for routine in program.routines():
        simplify_flow(routine, program)
    routines = program.routines()
    plans = plan_inlining(routines)
    for routine in routines:
        if goal is not Goal.NONE:
            inline_calls(routine, program, plans, for_speed=goal is Goal.SPEED)
        tidy([routine], program, goal, observe)
    drop_unreached_members(recursions, program)
    if goal is not Goal.NONE:
        drop_zeroing(program)


def tidy(
    routines: Iterable[Routine], program: Program, goal: Goal, observe: Observer | None = None
) -> None:
    passes: list[Callable[[Routine, Program], None]] = [simplify_flow]
    if goal is not Goal.NONE:
        passes += [gather_offsets, propagate_values, remove_dead_code, simplify_flow]
    if goal is Goal.SPEED:
        passes.append(hoist_invariants)
    for routine in routines:
        for run in (*passes, summarize):
            run(routine, program)
            if observe:
                observe(run.__name__, routine)
