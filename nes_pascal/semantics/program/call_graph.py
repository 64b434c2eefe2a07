"""The rules that span routines. Each routine is summed up once, after the ones that it calls."""

from collections.abc import Callable, Iterable

from nes_pascal.builtins import Effect, frame
from nes_pascal.builtins.frame import FRAME_COUNT
from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.cycles import groups_of, note_recursion
from nes_pascal.semantics.typed import Reach, Routine, Usage


class CallGraph:
    def __init__(
        self,
        program: typed.Program,
        routines: list[Routine],
        resumers: list[Routine],
        reporter: Reporter,
    ) -> None:
        self.program = program
        self.reporter = reporter
        self.resumers = set(resumers)
        self.reaches: dict[Routine, Reach] = {}
        self.always_waiting: set[Routine] = set()
        for group in groups_of(routines + resumers, reporter):
            self._sum_up(group)

    def _sum_up(self, group: list[Routine]) -> None:
        usage = Usage() if group[1:] else group[0].usage
        for routine in group if group[1:] else ():
            usage.absorb(routine.usage)
        reach = self.reach(usage)
        for routine in group:
            self.reaches[routine] = reach._replace(is_opaque=reach.is_opaque or routine.is_external)
            if reach.waits and self.always_waits(routine.body) and not routine.has_exit:
                self.always_waiting.add(routine)
        if group[0] in usage.calls:
            note_recursion(group, self.resumers, self.reporter)

    def reach(self, usage: Usage) -> Reach:
        callees = [self.reaches[callee] for callee in usage.calls if callee in self.reaches]
        waits = any(builtin.effect is Effect.WAITS for builtin in usage.builtins)
        return Reach(
            {v for v in usage.reads if v.is_global}.union(*(each.reads for each in callees)),
            {v for v in usage.writes if v.is_global}.union(*(each.writes for each in callees)),
            waits or any(each.waits for each in callees),
            waits or any(each.is_opaque for each in callees),
            any(map(self.program.stalls_in, usage.builtins))
            or any(each.stalls for each in callees),
            FRAME_COUNT in usage.builtins or any(each.counts_frames for each in callees),
        )

    def always_waits(self, body: list[typed.Statement]) -> bool:
        return any(
            (isinstance(call, typed.ResolvedBuiltinCall) and call.builtin is frame.WAIT_FRAME)
            or (isinstance(call, typed.RoutineCall) and call.routine in self.always_waiting)
            for call in (node.call for node in body if isinstance(node, typed.Call))
        )

    def check(self) -> None:
        program = self.program
        program.reaches = self.reaches
        self._check_setup(program.setup)
        threads = [program.main, *filter(None, [program.on_update])]
        program.running = set(reachable(threads))
        if program.on_vblank:
            self._check_vblank(program.on_vblank, program.on_update)
            vblank = self.reaches[program.on_vblank]
            for thread in (self.reaches[each] for each in threads):
                program.shared |= vblank.writes & (thread.reads | thread.writes)
                program.shared |= vblank.reads & thread.writes

    def _check_setup(self, setup: Routine) -> None:
        hint = "there are no frames until then; move it after `nes.run`"
        for builtin, at in setup.usage.builtins.items():
            if builtin.effect is Effect.WAITS:
                self.reporter.report(Code.WAIT_BEFORE_RUN, at, "this waits before `nes.run`", hint)
        for callee, at in setup.usage.calls.items():
            if self.reaches[callee].waits:
                message = f"`{callee.name}` can wait for a frame, and is called before `nes.run`"
                self.reporter.report(Code.WAIT_BEFORE_RUN, at, message, hint)

    def _check_vblank(self, callback: Routine, update: Routine | None) -> None:
        for routine in reachable([callback], stop_at=update):
            if update and update in routine.usage.calls:
                message = f"vblank code cannot call the update callback `{update.name}`"
                at = routine.usage.calls[update]
                self.reporter.report(Code.VBLANK_REACHES_UPDATE, at, message)
            for builtin, at in routine.usage.builtins.items():
                if not builtin.vblank_safe:
                    name = builtin.name
                    message = f"`nes.{name}` cannot run in the vblank callback `{callback.name}`"
                    hint = "do this in the update callback"
                    self.reporter.report(Code.UNSAFE_IN_VBLANK, at, message, hint)


def reachable(
    roots: Iterable[Routine],
    stop_at: Routine | None = None,
    within: Callable[[Routine], bool] = lambda _: True,
) -> list[Routine]:
    found = list(roots)
    seen = {*found, stop_at}
    for routine in found:
        fresh = [each for each in routine.usage.calls if each not in seen and within(each)]
        seen.update(fresh)
        found += fresh
    return found
