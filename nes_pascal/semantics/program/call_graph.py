"""The rules that span routines. Each routine is summed up once, after the ones that it calls."""

from collections.abc import Iterable

from nes_pascal.builtins import Effect, frame
from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed import Reach, Routine, Usage

MAX_CALL_DEPTH = 1000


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
        for routine in routines + resumers:
            self._visit(routine, {})

    def _visit(self, routine: Routine, path: dict[Routine, None]) -> None:
        if routine in self.reaches:
            return
        if len(path) > MAX_CALL_DEPTH:
            message = f"calls are nested more than {MAX_CALL_DEPTH} deep"
            self.reporter.report(Code.CALLS_TOO_DEEP, routine.at, message)
            self.reporter.stop_on_errors()
        path[routine] = None
        for callee, at in routine.usage.calls.items():
            if callee in path:
                self._report_cycle([*list(path)[list(path).index(callee) :], callee], at)
            else:
                self._visit(callee, path)
        del path[routine]
        reach = self.reach(routine.usage)
        self.reaches[routine] = reach._replace(is_opaque=reach.is_opaque or routine.is_external)
        if self.always_waits(routine.body) and not routine.has_exit:
            self.always_waiting.add(routine)

    def _report_cycle(self, cycle: list[Routine], at: Position) -> None:
        chain = " -> ".join(each.name for each in cycle)
        if resumed := [each for each in cycle if each in self.resumers]:
            message = f"a task in `{resumed[0].name}` could resume `{resumed[0].name}`: {chain}"
            hint = "resume it from outside, or from a task in another variable"
            self.reporter.report(Code.INSTANCE_RESUMES_ITSELF, at, message, hint)
        elif cycle[0].task_type:
            message = f"task `{cycle[0].name}` calls itself, directly or after a `become`: {chain}"
            hint = "use a loop, or `become` in place of the call"
            self.reporter.report(Code.TASK_CALLS_ITSELF, at, message, hint)
        else:
            self.reporter.report(
                Code.RECURSION, at, f"recursion is not possible: {chain}", "use a loop"
            )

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


def reachable(roots: Iterable[Routine], stop_at: Routine | None = None) -> list[Routine]:
    found = list(roots)
    seen = {*found, stop_at}
    for routine in found:
        fresh = [callee for callee in routine.usage.calls if callee not in seen]
        seen.update(fresh)
        found += fresh
    return found
