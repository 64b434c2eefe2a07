"""The order of the passes. Routines go callees first, so a caller knows what its calls touch."""

from collections.abc import Callable, Iterable
from functools import partial

from nes_pascal.ir.liveness import forget_numbering
from nes_pascal.ir.model import Builtin, Routine
from nes_pascal.ir.program import Program
from nes_pascal.ir.stages import Stages
from nes_pascal.optimize.carries import branch_on_shifted_bits, share_subtractions
from nes_pascal.optimize.counters import count_down, count_passes, follow_counters
from nes_pascal.optimize.dead_code import remove_dead_code
from nes_pascal.optimize.hoist import hoist_invariants
from nes_pascal.optimize.inline import (
    MAX_ANYWHERE,
    MAX_IN_A_LOOP,
    Plan,
    inline_calls,
    may_be_inlined,
    plan_inlining,
    take_constants,
)
from nes_pascal.optimize.instances import lay_out
from nes_pascal.optimize.offsets import gather_offsets
from nes_pascal.optimize.propagate import propagate_values
from nes_pascal.optimize.recursion import Levels, drop_unreached_members
from nes_pascal.optimize.rows import point_at_rows
from nes_pascal.optimize.signs import compare_by_sign
from nes_pascal.optimize.simplify_flow import simplify_flow
from nes_pascal.optimize.sinking import sink_operations
from nes_pascal.optimize.start_up import drop_zeroing
from nes_pascal.optimize.summarize import summarize
from nes_pascal.optimize.threading import thread_flags
from nes_pascal.optimize.transfers import write_transfers
from nes_pascal.optimize.tuning import Goal, Tuning
from nes_pascal.optimize.unrolling import unroll_loops
from nes_pascal.optimize.webs import coalesce_copies, split_webs

Pass = Callable[[Routine, Program], None]
Observer = Callable[[str, Routine], None]  # told of each pass as it ends: to dump or to verify
_FOLDING: list[Pass] = [propagate_values, remove_dead_code, simplify_flow]


def optimize(stages: Stages, tuning: Tuning, observe: Observer | None = None) -> None:
    program = stages.program
    recursions = _spell_out_transfers(program, tuning.goal, observe)
    for routine in program.routines():
        stages.begin(routine)
        stages.change(routine, bool(program.instances), partial(_simplify, routine, program))
    routines = stages.routines()
    optimizer = _Optimizer(stages, plan_inlining(tuning.weights(routines)), tuning, observe)
    for routine in routines:
        optimizer.run(routine)
    drop_unreached_members(recursions, stages)


def _spell_out_transfers(program: Program, goal: Goal, observe: Observer | None) -> list[Levels]:
    def tidy_one(routine: Routine) -> None:
        tidy([routine], program, goal, observe)

    recursions = [Levels(each, program, tidy_one) for each in program.recursions]
    for instances in program.instances:
        lay_out(instances, program, tidy_one)
    for levels in recursions:
        levels.write()
    write_transfers(program)
    for routine in program.resumables():
        forget_numbering(routine)  # new globals have taken those bits
    return recursions


def _simplify(routine: Routine, program: Program) -> None:
    for callee in routine.callees() if program.instances else ():
        if isinstance(callee, Builtin) and callee.waits:
            callee.wait(program.every_global)  # the NMI may resume what was just started
    simplify_flow(routine, program)
    routine.reads, routine.writes, routine.waits = 0, 0, False  # it is summed up later


class _Optimizer:
    def __init__(
        self, stages: Stages, plans: dict[Routine, Plan], tuning: Tuning, observe: Observer | None
    ) -> None:
        self.stages = stages
        self.plans = plans
        self.tuning = tuning
        self.observe = observe
        self.inlinable: dict[Routine, bytes] = {}  # with the history of each

    def run(self, routine: Routine) -> None:
        stages, callees = self.stages, list(routine.calls or ())
        # They are settled now, as a callee's size may have changed by the time that work is done.
        offers = {each: self.offer(each, routine) for each in callees}
        inputs = [(self.plans[each].is_called_once, offer) for each, offer in offers.items()]
        plan, goal = self.plans[routine], self.tuning.goal_of(routine)
        own = goal, plan.weight, plan.constants, len(routine.enters)
        work = partial(self.work, routine, offers)
        stages.change(routine, (own, inputs, stages.summaries_under(routine)), work)
        stages.note_optimized(routine)
        (progress := stages.progress[routine]).weight = plan.weight
        if goal is not Goal.NONE and may_be_inlined(routine, progress.size, plan):
            self.inlinable[routine] = progress.history
            stages.keep_template(routine)

    def offer(self, callee: Routine, caller: Routine) -> bytes | None:
        """Inlined code takes its host's goal, so routines whose goals differ stay apart."""
        own, hosts = self.tuning.goal_of(callee), self.tuning.goal_of(caller)
        most = MAX_IN_A_LOOP if hosts is Goal.SPEED else MAX_ANYWHERE
        if own is not hosts and self.stages.progress[callee].size > most:
            return None
        return self.inlinable.get(callee)

    def work(self, routine: Routine, offers: dict[Routine, bytes | None]) -> None:
        stages, program, goal = self.stages, self.stages.program, self.tuning.goal_of(routine)
        offered = (callee for callee, offer in offers.items() if offer is not None)
        templates = {each: stages.template_of(each) for each in offered}
        further = (each for inner in templates for each in stages.progress[inner].optimized_calls)
        with stages.as_optimized([*offers, *further]):
            if goal is not Goal.NONE:
                take_constants(routine, self.plans[routine])
                inline_calls(routine, program, self.plans, templates, for_speed=goal is Goal.SPEED)
                _run([simplify_flow, split_webs, thread_flags], routine, program, self.observe)
            tidy([routine], program, goal, self.observe)
            if goal is Goal.SPEED and not routine.in_nmi:
                self.spend_bytes(routine)
            if goal is not Goal.NONE and routine is program.entry:
                drop_zeroing(program)

    def spend_bytes(self, routine: Routine) -> None:
        """On its hot loops. Once an inner one is unrolled, the one around it may be too."""
        program = self.stages.program
        while unroll_loops(routine, program, self.plans[routine].weight):
            _run([simplify_flow, split_webs, *_FOLDING], routine, program, self.observe)
            tidy([routine], program, Goal.SPEED, self.observe)
        _run([point_at_rows], routine, program, self.observe)


def tidy(
    routines: Iterable[Routine], program: Program, goal: Goal, observe: Observer | None = None
) -> None:
    passes: list[Pass] = [simplify_flow]
    if goal is not Goal.NONE:
        passes += [gather_offsets, *_FOLDING, hoist_invariants]
    for routine in routines:
        _run([*passes, summarize], routine, program, observe)


def finish(routine: Routine, program: Program, goal: Goal, observe: Observer | None) -> None:
    """What suits the 6502, but would hide things from other passes. It touches only locals."""
    reshaping = [compare_by_sign, follow_counters, count_passes]
    if sum(run(routine, program) for run in reshaping):
        _run([remove_dead_code, *_FOLDING], routine, program, observe)
    count_down(routine, program, for_speed=goal is Goal.SPEED)
    # A dead operation must go before its operands can, or its carry might yet be put to use.
    passes: list[Pass] = [remove_dead_code, sink_operations, share_subtractions]
    passes += [] if routine.in_nmi else [branch_on_shifted_bits]  # its cycles are counted on the IR
    _run([*passes, coalesce_copies, simplify_flow], routine, program, observe)


def _run(passes: list[Pass], routine: Routine, program: Program, observe: Observer | None) -> None:
    for run in passes:
        run(routine, program)
        if observe:
            observe(run.__name__, routine)
