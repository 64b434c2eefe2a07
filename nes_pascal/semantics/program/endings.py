"""Refuses what must return and never can. Only constant conditions are looked into."""

from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.call_graph import reachable
from nes_pascal.semantics.program.cycles import chain, cycle_through


def check_callback_returns(reporter: Reporter, program: typed.Program) -> None:
    if not (callback := program.on_vblank):
        return
    stuck: dict[typed.Routine, Position] = {}
    under = set(reachable([callback]))
    for routine in (each for each in program.reaches if each in under):  # callees first
        walk = _Walk(stuck)
        if not (walk.ends(routine.body) or walk.exits or routine.task_type) and walk.blocked_at:
            stuck[routine] = walk.blocked_at
    if callback in stuck:
        message = f"this never ends, so the vblank callback `{callback.name}` would hang the NES"
        hint = "a callback runs once a frame by itself; let it return"
        reporter.report(Code.CALLBACK_NEVER_RETURNS, stuck[callback], message, hint)


def check_recursions_end(reporter: Reporter, program: typed.Program) -> None:
    for recursion in {each.recursion: None for each in program.reaches if each.recursion}:
        stuck = {each: each.at for each in recursion.members}
        if not any((walk := _Walk(stuck)).ends(each.body) or walk.exits for each in stuck):
            cycle = cycle_through(recursion.members[0])
            message = f"these calls only go deeper, and none of them can return: {chain(cycle)}"
            hint = "let one end without the call; to go round for ever, use a loop or a task"
            reporter.report(Code.ENDLESS_RECURSION, cycle[-2].usage.calls[cycle[-1]], message, hint)


def _is_always(condition: typed.Expression, value: bool) -> bool:
    return isinstance(condition, typed.Constant) and bool(condition.value) == value


class _Walk:
    def __init__(self, stuck: dict[typed.Routine, Position]) -> None:
        self.stuck = stuck
        self.exits = self.breaks = self.continues = False
        self.blocked_at: Position | None = None

    def ends(self, body: list[typed.Statement]) -> bool:
        """Whether control can reach the end of it."""
        return all(map(self.passes, body))

    def passes(self, node: typed.Statement) -> bool:
        match node:
            case typed.Call(call=value) | typed.Assignment(value=value):
                return self.evaluates(value)
            case typed.With():
                return self.ends(node.body)
            case typed.If():
                return self.branches(node)
            case typed.Case():
                bodies = [*(body for _, body in node.arms), node.otherwise]
                return self.evaluates(node.selector) and sum(map(self.ends, bodies)) > 0
            case typed.Loop():
                return self.loop(node)
        self.exits |= isinstance(node, typed.Exit)
        self.breaks |= isinstance(node, typed.Break)
        self.continues |= isinstance(node, typed.Continue)
        return not isinstance(node, typed.Exit | typed.Break | typed.Continue)

    def evaluates(self, node: typed.Expression) -> bool:
        if isinstance(node, typed.RoutineCall) and node.routine in self.stuck:
            self.blocked_at = self.stuck[node.routine]
            return False
        certain = node.operands[:1] if isinstance(node, typed.Logical) else node.operands
        return not node.calls or all(map(self.evaluates, certain))

    def branches(self, node: typed.If) -> bool:
        ends = False
        for condition, body in node.arms:
            if not self.evaluates(condition):
                return ends
            ends |= not _is_always(condition, False) and self.ends(body)
            if _is_always(condition, True):
                return ends
        return self.ends(node.otherwise) or ends

    def loop(self, node: typed.Loop) -> bool:
        outer, self.breaks, self.continues = (self.breaks, self.continues), False, False
        goes_round = self.ends(node.body) or self.continues
        is_left = self.breaks
        self.breaks, self.continues = outer
        if not isinstance(node, typed.ConditionLoop):
            return True
        is_endless = _is_always(node.condition, True)
        if is_endless and goes_round and not is_left:
            self.blocked_at = node.at
        return is_left or (not is_endless and (node.tests_first or goes_round))
