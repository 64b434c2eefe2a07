"""The stage that selects each routine's instructions and gives its locals their slots."""

from copy import copy
from functools import partial

from nes_pascal.backend import cleanup, transfers
from nes_pascal.backend.drafting import Drafter
from nes_pascal.backend.drafts import Convention, Draft, Slot
from nes_pascal.backend.flow import Flow
from nes_pascal.backend.frames import Frames, allot_slots
from nes_pascal.backend.inline_assembly import place_slots
from nes_pascal.backend.machine import Home, Native, Signature
from nes_pascal.backend.ordering import find_sure_branches, follow_jumps
from nes_pascal.backend.pointed_operands import use_pointed_operands
from nes_pascal.backend.promotion import promote_locals
from nes_pascal.backend.redundancy import remove_redundancy
from nes_pascal.backend.runtime import Runtime
from nes_pascal.backend.schedule import schedule
from nes_pascal.backend.selection import Selection
from nes_pascal.backend.stores import sink_stores
from nes_pascal.ir.keys import Key
from nes_pascal.ir.model import Callee, Cell, Region, Routine
from nes_pascal.ir.stages import Stages
from nes_pascal.ir.tasks import Transfer
from nes_pascal.memo import key_of
from nes_pascal.optimize.pipeline import Observer, finish
from nes_pascal.optimize.tuning import Goal


class Selector:
    def __init__(self, stages: Stages, runtime: Runtime, observe: Observer | None) -> None:
        self.stages, self.program = stages, stages.program
        self.runtime = runtime
        self.observe = observe
        self.tuning = runtime.options.tuning
        self.frames = Frames()
        self.drafts: dict[Routine, Draft] = {}  # callees first
        self.in_nmi: dict[Routine, Drafter] = {}  # whose cycles are counted
        self.signatures: dict[Callee, Signature] = {}
        self.tops: dict[Signature, int] = {}
        self.slots: dict[Region, int] = {}  # of the parameters that arrive in memory
        self.aliases: dict[Region, Key] = {}

    def run(self) -> None:
        stages, routines = self.stages, self.stages.routines()
        self.frames.place_addressed_locals(routines[::-1])
        weights, conventions = self.tuning.weights(routines), dict[Routine, bytes]()
        for routine in routines:
            called = [conventions[each] for each in routine.called()]
            inputs = weights[routine], called, stages.summaries_under(routine)
            work = partial(self.select, routine, weights[routine])
            draft = self.drafts[routine] = stages.run(routine, inputs, work, Draft)
            conventions[routine] = key_of(draft.convention)
            self.adopt(routine, draft.convention)
            if routine.in_nmi:
                stages.catch_up(routine)

    def adopt(self, routine: Routine, convention: Convention) -> None:
        signature = self.signatures[routine] = Signature(routine)
        signature.takes = [*map(self.home, convention.takes)]
        signature.returns = self.frames.result_homes(convention.results, routine.in_nmi)
        signature.clobbers, signature.sets_flags = convention.clobbers, convention.sets_flags
        self.tops[signature] = convention.top_slot
        self.frames.reserve_slots(convention.top_slot, routine.in_nmi)

    def home(self, taken: int | Slot | None) -> Home:
        if not isinstance(taken, Slot):
            return taken
        cell = Cell()
        self.slots[cell], self.aliases[cell] = taken.number, taken.alias
        return cell

    def signature_of(self, callee: Callee) -> Signature:
        if isinstance(callee, Transfer):
            return transfers.signature_of(callee)
        return callee.signature if isinstance(callee, Native) else self.signatures[callee]

    def select(self, routine: Routine, weight: int) -> Draft:
        goal, every_global = self.tuning.goal_of(routine), self.program.every_global
        homes = self.frames.result_homes(routine.result_size, routine.in_nmi)
        if goal is not Goal.NONE:
            finish(routine, self.program, goal, self.observe)
            schedule(routine)
        # The NMI's cycles are counted by the operations and the blocks that selection made.
        if is_polished := goal is not Goal.NONE and not routine.in_nmi:
            use_pointed_operands(routine)
        place_slots(routine)
        for_speed = goal is not Goal.SIZE
        code = Selection(routine, every_global, self.signature_of, weight, for_speed, homes).run()
        code.enters = [self.signatures[task] for task in routine.enters]
        if is_polished:
            cleanup.remove_dead_instructions(code, Flow(code, every_global))
            remove_redundancy(code)
        flow = Flow(code, every_global)
        for polish in (sink_stores, promote_locals) if is_polished else ():
            flow = Flow(code, every_global) if polish(code, flow) else flow
        slots, top = allot_slots(code, flow, self.slots, self.tops)
        cleanup.remove_dead_instructions(code, flow)
        counted = code.made_from if routine.in_nmi else {}
        code.made_from = {block: [*map(copy, own)] for block, own in counted.items()}  # as of now
        cleanup.shorten_jumps(code)
        if goal is not Goal.NONE:
            cleanup.share_tails(code)
            cleanup.shorten_jumps(code)
        if is_polished:
            cleanup.take_booleans_from_the_carry(code)
        find_sure_branches(code)
        if is_polished:
            follow_jumps(code)
        drafter = partial(Drafter, code, slots, self.aliases, self.stages.directory, self.runtime)
        if routine.in_nmi:
            self.in_nmi[routine] = drafter()
        return drafter().draft(top)
