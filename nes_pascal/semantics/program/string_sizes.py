"""Finds how long each `FittedString` can get, so that it takes no more RAM than that.

Lengths flow from expressions into the strings that are given them, until none grows any more.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.strings import Computed, Edit, Move, StringOperation
from nes_pascal.semantics.typed.walking import expressions_in, own_expressions, statements_in
from nes_pascal.types import OPEN_STRING, STRING, FittedString, Scalar, String, Type
from nes_pascal.types.open_arrays import OpenArray

MOST = STRING.capacity
MAX_ROUNDS = 12  # one that still grows after so many feeds on itself
Holder = Type | typed.Variable  # a fitted string, or a parameter that takes any
_WRITERS = (typed.Assignment, typed.Increment, typed.Fill, Edit, Move)


def fit_strings(routines: list[typed.Routine], reporter: Reporter) -> None:
    sizes = _Sizes(routines)
    concerned = [each for each in routines if not each.unread or _passes_strings(each)]
    for statement in statements_in(each for routine in concerned for each in routine.body):
        sizes.note_statement(statement)
        for node in expressions_in(own_expressions(statement)):
            sizes.note_expression(node)
    sizes.check_loans(reporter)
    sizes.settle()


def _passes_strings(routine: typed.Routine) -> bool:
    return any(isinstance(p.type, String) for each in routine.usage.calls for p in each.parameters)


def _highest(node: typed.Expression) -> int:
    return max(node.value if isinstance(node, typed.Constant) else node.scalar.highest, 0)


def _unopened(place: typed.Place) -> typed.Place:
    return _unopened(place.record) if isinstance(place, typed.Opened) else place


def _constant_index(place: typed.Place) -> int:
    index = place.index if isinstance(place, typed.ElementPlace) else None
    return index.value if isinstance(index, typed.Constant) else 0


class _Sizes:
    def __init__(self, routines: list[typed.Routine]) -> None:
        self.flows: dict[Holder, list[list[typed.Expression]]] = defaultdict(list)  # of sums
        self.needed: Counter[Holder] = Counter()  # however short its text is
        self.longest: Counter[Holder] = Counter()
        self.loans: list[tuple[typed.Place, typed.Variable]] = []  # to each `var S: string`
        self.borrowed: set[Type] = set()  # the types of those
        for routine in routines:
            explicit = (p for p in routine.parameters if p not in routine.implicit_parameters)
            self.borrowed |= {each.type for each in explicit if each.mode == "var"}

    def need(self, kind: Type, capacity: int) -> None:
        if isinstance(kind, FittedString):
            self.needed[kind] = min(max(self.needed[kind], capacity), MOST)

    def is_owned(self, kind: Type) -> bool:
        return isinstance(kind, FittedString) and kind not in self.borrowed

    def note_statement(self, node: typed.Statement) -> None:
        if isinstance(node, typed.Assembly):
            for place in filter(None, (each.place for each in node.code)):
                self.need(place.variable.type, MOST)
        if isinstance(node, typed.Fill | Move):
            self.note_bytes(node)
        if not (isinstance(node, _WRITERS) and self.is_owned(kind := node.target.variable.type)):
            return
        if node.target.type is not kind:
            self.note_character_written(node.target)
        elif isinstance(node, typed.Assignment):
            self.flows[kind].append([node.value])
        elif isinstance(node, Edit) and node.operator == "insert":
            self.flows[kind].append([node.target, node.operands[0]])
        elif isinstance(node, Edit) and node.operator == "setlength":
            self.need(kind, _highest(node.operands[0]))

    def note_bytes(self, node: typed.Fill | Move) -> None:
        if isinstance(node, typed.Fill) and not node.count and not _highest(node.value):
            return  # it only empties it
        for place in (node.target, node.source) if isinstance(node, Move) else (node.target,):
            if self.is_owned(kind := place.variable.type) or not node.count:
                self.need(kind, MOST if self.is_owned(kind) or place.type is kind else 0)
            elif isinstance(node.count, typed.Constant):
                self.need(kind, _constant_index(place) + node.count.value - 1)

    def note_character_written(self, place: typed.Place) -> None:
        """It may be the length, or lie beyond that."""
        if self.is_owned(kind := place.variable.type):
            self.need(kind, _constant_index(_unopened(place)) or MOST)

    def note_expression(self, node: typed.Expression) -> None:
        if isinstance(kind := node.type, FittedString):
            self.need(kind, MOST * kind.is_measured)
        if isinstance(node, typed.ElementPlace):
            self.need(node.array_type, _constant_index(node))
        elif isinstance(node, Computed) and node.type is OPEN_STRING:
            self.flows[node.variable.type].append([node.value])
        elif isinstance(node, typed.RoutineCall):
            for argument, parameter in zip(node.operands, node.routine.parameters, strict=True):
                self.note_argument(argument, parameter)
        elif isinstance(node, typed.ResolvedBuiltinCall):
            for place in node.outputs():
                self.note_character_written(place)

    def note_argument(self, argument: typed.Expression, parameter: typed.Variable) -> None:
        if parameter.type is OPEN_STRING:
            self.flows[parameter].append([argument])
        elif not isinstance(argument, typed.Place) or argument.type is parameter.type:
            if isinstance(argument, typed.Place) and isinstance(argument.type, Scalar):
                self.note_lent_character(argument, parameter)
        elif isinstance(parameter.type, FittedString):
            self.need(argument.type, MOST * self.is_owned(argument.type))
            self.flows[parameter.type].append([argument])
            self.loans.append((argument, parameter))
        elif isinstance(argument.type, String):
            self.need(argument.type, MOST)
        else:
            self.note_lent_character(argument, parameter)

    def note_lent_character(self, argument: typed.Place, parameter: typed.Variable) -> None:
        if parameter.mode == "var":
            self.note_character_written(argument)

    def check_loans(self, reporter: Reporter) -> None:
        before = None
        while before != self.needed:
            before = self.needed.copy()
            for argument, parameter in self.loans:
                self.need(argument.type, self.needed[parameter.type])
        for argument, parameter in self.loans:
            assert isinstance(argument.type, String)
            if (has := argument.type.capacity) < (needs := self.needed[parameter.type]):
                message = f"this holds {has} characters, and `{parameter.name}` needs {needs}"
                hint = (
                    "the routine counts on that size, through `high`, `sizeof` or a constant;"
                    " let it go by `length`, or pass a longer string"
                )
                reporter.report(Code.STRING_TOO_SHORT, argument.at, message, hint)

    def settle(self) -> None:
        self.longest, rounds, has_grown = self.needed.copy(), Counter[Holder](), True
        while has_grown:
            has_grown = False
            for holder, sums in self.flows.items():
                if (length := max(map(self.of_sum, sums))) > self.longest[holder]:
                    rounds[holder], has_grown = rounds[holder] + 1, True
                    self.longest[holder] = length if rounds[holder] < MAX_ROUNDS else MOST
        for holder in (*self.flows, *self.needed):
            if isinstance(holder, FittedString):
                holder.fit(max(self.longest[holder], 1))

    def of_sum(self, nodes: Iterable[typed.Expression]) -> int:
        return min(sum(map(self.of, nodes)), MOST)

    def of(self, node: typed.Expression) -> int:
        """The most characters that it can have, as far as is known yet."""
        if isinstance(node, typed.Text):
            return len(node.value)
        if isinstance(node, StringOperation):
            return self.of_operation(node)
        kind = node.type
        if isinstance(node, typed.Place) and kind is OPEN_STRING:
            if isinstance((variable := node.variable).type, OpenArray):
                return MOST
            return self.longest[variable.type if variable.is_temporary else variable]
        if isinstance(kind, FittedString):
            return self.longest[kind]
        return kind.capacity if isinstance(kind, String) else 1

    def of_operation(self, node: StringOperation) -> int:
        first, *rest = node.operands
        if node.operator == "str":
            digits = (len(str(each)) for each in (first.scalar.lowest, first.scalar.highest))
            return min(max(*digits, *map(_highest, rest)), MOST)
        if node.operator == "copy":
            return min(self.of(first), _highest(rest[1]))
        return self.of_sum(node.operands)
