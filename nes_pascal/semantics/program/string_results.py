"""Lets all the levels of a recursive function share its `string` result, which may take 256 bytes.

They can if no recursive call is made while it holds text that is still needed. So that none is in
`Result := A + Itself() + B`, A is set aside, and is inserted after the call.
"""

from collections.abc import Iterable

from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.strings import Computed, Edit, StringOperation
from nes_pascal.semantics.typed.walking import expressions_in, own_expressions, statements_in
from nes_pascal.types import BYTE, FittedString


def share_results(routines: list[typed.Routine]) -> None:
    for routine in routines:
        if routine.recursion and routine.result and isinstance(routine.result.type, FittedString):
            need = _Need(routine)
            need.before(routine.body, is_needed=True)
            routine.shares_its_result = not need.spans_a_call
            for body, index, pieces, position in need.sums if routine.shares_its_result else ():
                body[index] = _reordered(body[index], pieces, position)


def _sum(pieces: list[typed.Expression]) -> Computed:
    return Computed(StringOperation(pieces[0].at, "+", *pieces), FittedString())


def _reordered(node: typed.Statement, pieces: list[typed.Expression], position: int) -> typed.With:
    assert isinstance(node, typed.Assignment)
    head = typed.Opened(_sum(pieces[:position]))
    rest = typed.Assignment(node.at, node.target, _sum(pieces[position:]))
    insertion = Edit(node.at, "insert", node.target, [head, typed.Constant(node.at, BYTE, 1)])
    return typed.With(node.at, head, [rest, insertion])


class _Need:
    """Follows backwards whether the result's text is still needed."""

    def __init__(self, routine: typed.Routine) -> None:
        self.routine = routine
        self.spans_a_call = False
        self.sums: list[tuple[list[typed.Statement], int, list[typed.Expression], int]] = []

    def is_descent(self, node: typed.Expression) -> bool:
        recursion = self.routine.recursion
        return isinstance(node, typed.RoutineCall) and node.routine.recursion is recursion

    def descends(self, nodes: Iterable[typed.Expression]) -> bool:
        return any(map(self.is_descent, expressions_in(nodes)))

    def mentions(self, nodes: Iterable[typed.Expression]) -> bool:
        places = (each for each in expressions_in(nodes) if isinstance(each, typed.Place))
        return any(each.variable is self.routine.result for each in places)

    def is_replaced_by(self, node: typed.Assignment) -> bool:
        is_whole = isinstance(node.target, typed.VariablePlace) and self.mentions([node.target])
        return is_whole and not self.mentions([node.value])

    def before(self, body: list[typed.Statement], is_needed: bool) -> bool:
        for index, node in reversed(list(enumerate(body))):
            if isinstance(node, typed.Assignment) and self.is_replaced_by(node):
                self.note_value(body, index, node.value)
                is_needed = False
                continue
            nodes: list[typed.Statement] = [node]
            if isinstance(node, typed.If | typed.Case):
                bodies = [*(arm for _, arm in node.arms), node.otherwise]
                is_needed = max(self.before(each, is_needed) for each in bodies)
            else:
                nodes = list(statements_in([node]))
            own = [each for statement in nodes for each in own_expressions(statement)]
            is_needed |= self.mentions(own) or any(isinstance(each, typed.Exit) for each in nodes)
            self.spans_a_call |= is_needed and self.descends(own)
        return is_needed

    def note_value(self, body: list[typed.Statement], index: int, node: typed.Expression) -> None:
        value = node.value if isinstance(node, Computed) else node
        is_a_sum = isinstance(value, StringOperation) and value.operator == "+"
        pieces = list(value.operands) if is_a_sum else [node]
        if descending := [n for n, each in enumerate(pieces) if self.descends([each])]:
            last = pieces[position := descending[-1]]
            call = last.value if isinstance(last, Computed) else last
            self.spans_a_call |= isinstance(call, StringOperation)  # it may write, and then call
            self.sums += [(body, index, pieces, position)] * bool(position)
