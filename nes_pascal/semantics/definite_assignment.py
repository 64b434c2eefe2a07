"""Finds locals that may be read before they are assigned, and results that may not be set."""

from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.semantics import typed

# The variables that may still lack a value. Where no path leads, none does.
Unset = frozenset[typed.Variable]
_UNREACHABLE: Unset = frozenset()


def check_assignment(routine: typed.Routine, reporter: Reporter) -> None:
    if routine.result and _Flow(reporter).statements(routine.body, frozenset({routine.result})):
        message = f"function `{routine.name}` can end without a result"
        hint = f"assign `{routine.name}` on every path, for example in an `else`"
        reporter.report(Code.RESULT_NOT_ASSIGNED, routine.at, message, hint)


def _is_always(condition: typed.Expression, value: bool) -> bool:
    return isinstance(condition, typed.Constant) and bool(condition.value) == value


def _always_runs(loop: typed.For) -> bool:
    first, last = loop.first, loop.last
    if isinstance(first, typed.Constant) and isinstance(last, typed.Constant):
        return (last.value - first.value) * loop.step >= 0
    return False


class _Flow:
    def __init__(self, reporter: Reporter) -> None:
        self.reporter = reporter
        self.at_break = self.at_continue = _UNREACHABLE

    def read(self, node: typed.Expression, unset: Unset) -> None:
        if isinstance(node, typed.VariablePlace) and node.variable in unset:
            message = f"`{node.variable.name}` is read before it has a value"
            self.reporter.report(Code.READ_BEFORE_ASSIGNMENT, node.at, message, "assign it first")
        for operand in node.operands if unset else ():
            self.read(operand, unset)

    def statements(self, body: list[typed.Statement], unset: Unset) -> Unset:
        for node in body:
            unset = self.statement(node, unset)
        return unset

    def statement(self, node: typed.Statement, unset: Unset) -> Unset:
        match node:
            case typed.Assignment():
                for read in (*node.target.operands, node.value):
                    self.read(read, unset)
                return unset - {node.target.variable}
            case typed.Increment():
                self.read(node.target, unset)
                self.read(node.amount, unset)
                return unset - {node.target.variable}
            case typed.Call():
                self.read(node.call, unset)
                return unset
            case typed.If():
                return self.branches(node, unset)
            case typed.Loop():
                outer = self.at_break, self.at_continue
                self.at_break = self.at_continue = _UNREACHABLE
                unset = self.loop(node, unset) | self.at_break
                self.at_break, self.at_continue = outer
                return unset
            case typed.Break():
                self.at_break |= unset
            case typed.Continue():
                self.at_continue |= unset
        return _UNREACHABLE

    def branches(self, node: typed.If, unset: Unset) -> Unset:
        after = _UNREACHABLE
        for condition, body in node.arms:
            self.read(condition, unset)
            after |= self.statements(body, _UNREACHABLE if _is_always(condition, False) else unset)
            if _is_always(condition, True):
                unset = _UNREACHABLE
        return after | self.statements(node.otherwise, unset)

    def loop(self, node: typed.Loop, unset: Unset) -> Unset:
        if isinstance(node, typed.For):
            self.read(node.first, unset)
            unset -= {node.counter.variable}
            self.read(node.last, unset)
            after = self.statements(node.body, unset) | self.at_continue
            return after if _always_runs(node) else unset
        assert isinstance(node, typed.ConditionLoop)
        after = self.statements(node.body, unset) | self.at_continue
        at_test = unset if node.tests_first else after
        self.read(node.condition, at_test)
        return _UNREACHABLE if _is_always(node.condition, True) else at_test
