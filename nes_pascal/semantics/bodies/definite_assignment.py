"""Finds locals that may be read before they are assigned, and results that may not be set.

Scalars, and the scalar fields of records, must have a value on every path. Which elements of an
array have one cannot be known, so an array only needs to have been written somewhere before.
Nor can it be known which variant of a record is in use, so one path is enough for its fields.
What a routine is passed implicitly, and may read first, counts as read by each call of it.
It counts as assigned only where the routine assigns it on every path.
"""

from collections.abc import Iterable
from typing import NamedTuple

from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.open_arrays import Slice
from nes_pascal.semantics.typed.sets import SetComparison, SetMembership, SetOperation
from nes_pascal.semantics.typed.strings import Computed, Edit, Move
from nes_pascal.types import INVALID, Scalar, SetType

Unset = int  # a bit for each stripe that may still lack a value; where no path leads, none does
_UNREACHABLE = 0


class _Implicit(NamedTuple):
    """What is known of the implicit parameters of the routines that have been checked."""

    needed: set[typed.Variable]  # those that must arrive with a value
    left: dict[typed.Variable, Unset]  # from each one's first stripe on, when its routine ends


def check_assignments(routines: Iterable[typed.Routine], reporter: Reporter) -> None:
    """Each comes after those that it calls."""
    known = _Implicit(set(), {})
    for routine in routines:
        if routine.recursion and routine is routine.recursion.members[0]:
            _settle(routine.recursion.members, known)
        if not (routine.awaits_body or routine.is_external or routine.unread):
            _check(routine, known, reporter)


def _settle(recursive: list[typed.Routine], known: _Implicit) -> None:
    """Goes round until it is known what each needs and leaves unset."""
    before = None
    while before != (now := (len(known.needed), dict(known.left))):
        before, unheard = now, Reporter()
        for routine in recursive:
            _check(routine, known, unheard)
            for parameter in routine.implicit_parameters:
                known.left[parameter] |= now[1].get(parameter, 0)


def _check(routine: typed.Routine, known: _Implicit, reporter: Reporter) -> None:
    result = [routine.result] if routine.result and routine.result.type is not INVALID else []
    own = result + [v for v in routine.locals if v.home is typed.Home.LOCAL]
    flow = _Flow(reporter, own + routine.implicit_parameters, known)
    unset = flow.statements(routine.body, flow.everything) | flow.at_exit
    for parameter in routine.implicit_parameters:
        bits = flow.bits(typed.VariablePlace(routine.at, parameter))
        known.left[parameter] = (unset & bits) >> flow.first_bits[parameter]
    if result and unset & flow.bits(typed.VariablePlace(routine.at, result[0])) & ~flow.shared:
        message = f"function `{routine.name}` can end without a result"
        hint = f"assign `{result[0].name}` on every path, for example in an `else`"
        if routine.is_constructor:
            message = f"constructor `{routine.name}` can end before every field has a value"
            hint = "assign them all, on every path"
        reporter.report(Code.RESULT_NOT_ASSIGNED, routine.at, message, hint)


def _is_always(condition: typed.Expression, value: bool) -> bool:
    return isinstance(condition, typed.Constant) and bool(condition.value) == value


def _always_runs(loop: typed.For) -> bool:
    first, last = loop.first, loop.last
    if isinstance(first, typed.Constant) and isinstance(last, typed.Constant):
        return (last.value - first.value) * loop.step >= 0
    return False


class _Flow:
    def __init__(
        self, reporter: Reporter, variables: list[typed.Variable], known: _Implicit
    ) -> None:
        self.needed, self.left = known
        self.reporter = reporter
        self.first_bits: dict[typed.Variable, int] = {}
        count = self.shared = self.touched = 0  # the stripes of variants, and those ever written
        for variable in variables:
            self.first_bits[variable] = count
            stripes = variable.type.stripes() if variable.type.has_variants else []
            self.shared |= sum(each.is_shared << bit for bit, each in enumerate(stripes, count))
            count += variable.type.stripe_count
        self.everything = (1 << count) - 1
        self.written: set[typed.Variable] = set()
        self.at_break = self.at_continue = self.at_exit = _UNREACHABLE

    def bits(self, place: typed.Place) -> int:
        if place.variable not in self.first_bits:
            return 0
        first = self.first_bits[place.variable] + place.first_stripe
        return (1 << place.type.stripe_count) - 1 << first

    def read(self, node: typed.Expression, unset: Unset) -> Unset:
        """A call may assign what it is given."""
        if not unset:
            return unset
        if isinstance(node, typed.Place):
            unset = self.read_indexes(node, unset)
            is_exact = isinstance(node.type, Scalar | SetType) and not node.is_indexed
            lacking = unset & self.bits(node)
            if node.variable.home is not typed.Home.REFERENCE:  # else a caller may have set it
                lacking &= ~(self.shared & self.touched)
            if lacking and (is_exact or node.variable not in self.written):
                if node.variable.home is typed.Home.REFERENCE:
                    self.needed.add(node.variable)
                    return self.write(node, unset)
                message = f"`{node.variable.name}` is read before it has a value"
                hint = "assign it first, on every path; locals do not start at zero"
                self.reporter.report(Code.READ_BEFORE_ASSIGNMENT, node.at, message, hint)
                return self.write(node, unset)
            return unset
        outputs = node.outputs() if isinstance(node, typed.AnyCall) else []
        updated = node.updated() if isinstance(node, typed.ResolvedBuiltinCall) else []
        is_binary = isinstance(node, typed.Arithmetic | typed.ByTrueValues | typed.Comparison)
        is_binary |= isinstance(node, SetOperation | SetComparison | SetMembership)
        implicit = node.routine.implicit_parameters if isinstance(node, typed.RoutineCall) else []
        for operand in node.operands[len(implicit) :][:: -1 if is_binary else 1]:
            if operand not in outputs or operand in updated:
                unset = self.read(operand, unset)
        for parameter, operand in zip(implicit, node.operands, strict=False):
            if isinstance(operand, typed.Place) and parameter not in self.needed:
                unset = self.read_indexes(operand, unset)
            else:
                unset = self.read(operand, unset)
        left = {each: self.left.get(p, 0) for p, each in zip(implicit, node.operands, strict=False)}
        for place in outputs:
            unset = self.write(place, self.read_indexes(place, unset), left.get(place, 0))
        return unset

    def read_indexes(self, place: typed.Place, unset: Unset) -> Unset:
        if isinstance(place, Computed):
            return self.read(place.value, unset)
        if isinstance(place, Slice):
            return self.read(
                place.last, self.read(place.first, self.read_indexes(place.array, unset))
            )
        if isinstance(place, typed.ElementPlace):
            return self.read(place.index, self.read_indexes(place.array, unset))
        return (
            self.read_indexes(place.record, unset) if isinstance(place, typed.FieldPlace) else unset
        )

    def write(self, place: typed.Place, unset: Unset, left: Unset = 0) -> Unset:
        """`left` has the stripes of the place that it may pass over."""
        self.written.add(place.variable)
        self.touched |= self.bits(place)
        first = self.first_bits.get(place.variable, 0) + place.first_stripe
        return unset & (~self.bits(place) | left << first)

    def statements(self, body: list[typed.Statement], unset: Unset) -> Unset:
        for node in body:
            unset = self.statement(node, unset)
        return unset

    def statement(self, node: typed.Statement, unset: Unset) -> Unset:
        match node:
            case typed.Assignment() | typed.Fill():
                unset = self.read_indexes(node.target, unset)
                if isinstance(node, typed.Fill) and node.count:
                    unset = self.read(node.count, unset)
                return self.write(node.target, self.read(node.value, unset))
            case Edit() | Move():
                is_edited = isinstance(node, Edit) and node.operator != "setlength"
                unset = (self.read if is_edited else self.read_indexes)(node.target, unset)
                for each in node.operands if isinstance(node, Edit) else (node.source, node.count):
                    unset = self.read(each, unset)
                return self.write(node.target, unset)
            case typed.Increment():
                return self.read(node.target, self.read(node.amount, unset))
            case typed.Call():
                return self.read(node.call, unset)
            case typed.Assembly():
                for place in node.needed:
                    unset = self.read(place, unset)
                for place in node.assigned:
                    unset = self.write(place, unset)
                return unset
            case typed.Yield():
                return self.read(node.count, unset)
            case typed.Become():
                self.read(node.call, unset)
            case typed.Control(instance=typed.Place() as instance):
                unset = self.read_indexes(instance, unset)
                return self.read(node.call, unset) if node.call else unset
            case typed.Assert():
                self.read(node.condition, unset)
                return unset
            case typed.If():
                return self.branches(node, unset)
            case typed.Case():
                unset = self.read(node.selector, unset)
                after = self.statements(node.otherwise, _UNREACHABLE if node.is_complete else unset)
                for _, body in node.arms:
                    after |= self.statements(body, unset)
                return after
            case typed.With():
                return self.statements(node.body, self.read_indexes(node.opened.record, unset))
            case typed.Loop():
                self.written.update(node.usage.writes)
                for variable in node.usage.writes:
                    self.touched |= self.bits(typed.VariablePlace(node.at, variable))
                outer = self.at_break, self.at_continue
                self.at_break = self.at_continue = _UNREACHABLE
                unset = self.loop(node, unset) | self.at_break
                self.at_break, self.at_continue = outer
                return unset
            case typed.Break():
                self.at_break |= unset
            case typed.Continue():
                self.at_continue |= unset
            case typed.Exit():
                self.at_exit |= unset
        return _UNREACHABLE

    def branches(self, node: typed.If, unset: Unset) -> Unset:
        after = _UNREACHABLE
        for condition, body in node.arms:
            unset = self.read(condition, unset)
            after |= self.statements(body, _UNREACHABLE if _is_always(condition, False) else unset)
            if _is_always(condition, True):
                unset = _UNREACHABLE
        return after | self.statements(node.otherwise, unset)

    def loop(self, node: typed.Loop, unset: Unset) -> Unset:
        if isinstance(node, typed.For):
            unset = self.read(node.last, self.write(node.counter, self.read(node.first, unset)))
            after = self.statements(node.body, unset) | self.at_continue
            return after if _always_runs(node) else unset
        assert isinstance(node, typed.ConditionLoop)
        if node.tests_first:
            unset = self.read(node.condition, unset)
            self.statements(node.body, unset)
        else:
            unset = self.read(node.condition, self.statements(node.body, unset) | self.at_continue)
        return _UNREACHABLE if _is_always(node.condition, True) else unset
