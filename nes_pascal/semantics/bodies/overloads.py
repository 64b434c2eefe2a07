"""Chooses among the routines that share a name, by the types of the arguments."""

from nes_pascal.diagnostics import Code, Reporter
from nes_pascal.semantics import typed
from nes_pascal.semantics.bodies.conversions import Conversions
from nes_pascal.semantics.bodies.open_arrays import suits
from nes_pascal.semantics.names.context import Context
from nes_pascal.semantics.names.headings import same_parameter_types
from nes_pascal.semantics.names.scope import Scope, Standard
from nes_pascal.semantics.typed.open_arrays import Listed
from nes_pascal.syntax import tree
from nes_pascal.syntax.lexer import Token
from nes_pascal.types import (
    CHAR,
    COLOR,
    INVALID,
    OPEN_STRING,
    SPRITE,
    FittedString,
    Scalar,
    String,
    Type,
    are_alike,
    base_of,
    integer_holding,
    is_integer,
)
from nes_pascal.types.open_arrays import OpenArray

Cost = tuple[int, ...]  # of passing one argument; the lower the better
EXACT, WIDENED, NARROWED, CONVERTED, LAST_RESORT = range(5)
Candidates = dict[typed.Routine, Scope]  # each with where it was found


def candidates_for(context: Context, callee: tree.Expression) -> tuple[Candidates, Standard | None]:
    """Nearest first. `overload` lets the search go on outwards, even to a standard routine."""
    found: Candidates = {}
    unit = context.units.get(context.namespace(callee))
    for scope in [unit] if unit else context.scope.outwards():
        if isinstance(first := scope.symbols.get(callee.at.key), Standard):
            return found, first
        if isinstance(first, typed.Routine) and not first.record:
            visible = [r for r in first.namesakes if r.private_to in (None, context.unit_name)]
            fresh = [r for r in visible if not any(same_parameter_types(r, f) for f in found)]
            found |= dict.fromkeys(fresh, scope)
            if not any(each.is_overload for each in visible):
                break
    return found, None


class Overloads:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.convert = Conversions(context)

    def choose(
        self, name: Token, candidates: list[typed.Routine], given: list[typed.Expression]
    ) -> typed.Routine | None:
        """The one that suits no argument worse than another does. None once that is reported."""
        if any(each.type is INVALID for each in given):
            return None
        costs: dict[typed.Routine, list[Cost]] = {}
        for routine in (each for each in candidates if len(given) in each.argument_counts):
            own = list(filter(None, map(self.cost, given, routine.parameters)))
            costs |= {routine: own} if len(own) == len(given) else {}
        costs = {r: own for r, own in costs.items() if (LAST_RESORT,) not in own} or costs
        best = [r for r in costs if not any(_beats(other, costs[r]) for other in costs.values())]
        if len(best) == 1:
            return best[0]
        types = f"({', '.join(each.type.name for each in given)})"
        if best:
            code, message = Code.AMBIGUOUS_CALL, f"more than one `{name.text}` suits {types}"
            hint = "cast an argument, or give them all, to choose among:"
        else:
            code, message = Code.NO_OVERLOAD_FITS, f"no `{name.text}` takes {types}"
            hint = "there are:"
        for routine in best or candidates:
            where = routine.at.locate()
            hint += f"\n  {routine.heading}, at {where.path}:{where.line}"
        self.context.error(code, name, message, hint)
        return None

    def cost(self, value: typed.Expression, parameter: typed.Variable) -> Cost | None:
        kind, wanted = _type_of(value), parameter.declared_type
        if isinstance(wanted, OpenArray):
            return self.cost_as_open(value, parameter, wanted)
        if parameter.mode == "var":
            is_variable = isinstance(value, typed.Place) and not value.variable.read_only
            if is_variable and are_alike(kind, wanted):
                return (EXACT,)
            is_lent = isinstance(kind, String) and isinstance(parameter.type, FittedString)
            return (LAST_RESORT,) if is_variable and is_lent else None
        if not self.converts(value, parameter):
            return None
        if are_alike(kind, wanted):
            return (EXACT,)
        if isinstance(kind, String) and isinstance(wanted, String):
            if (
                parameter.mode
                and wanted is not OPEN_STRING
                and isinstance(value, typed.Place)
                and not value.variable.contents
            ):
                return (LAST_RESORT,)  # a reference to a string of another size
            size = len(value.value) if isinstance(value, typed.Text) else kind.capacity
            return (WIDENED, wanted.size) if size <= wanted.capacity else (NARROWED, -wanted.size)
        if isinstance(wanted, String) and not isinstance(value, typed.Constant):
            return (LAST_RESORT,)
        are_related = base_of(kind) is base_of(wanted) or (is_integer(kind) and is_integer(wanted))
        if not (are_related and isinstance(kind, Scalar) and isinstance(wanted, Scalar)):
            return (CONVERTED,)
        changes_sign = kind.signed != wanted.signed
        shared = min(kind.highest, wanted.highest) - max(kind.lowest, wanted.lowest)
        if shared == kind.highest - kind.lowest:
            return WIDENED, wanted.highest - wanted.lowest, changes_sign
        if isinstance(value, typed.Constant):  # it fits, though its type does not
            return NARROWED, wanted.highest - wanted.lowest, changes_sign
        return NARROWED, -shared, changes_sign

    def cost_as_open(
        self, value: typed.Expression, parameter: typed.Variable, wanted: OpenArray
    ) -> Cost | None:
        """An array prefers its own type. A list costs what its worst element does."""
        if parameter.mode == "var" and (
            not isinstance(value, typed.Place) or value.variable.read_only
        ):
            return None
        if isinstance(value, Listed):
            element = typed.Variable(parameter.name, wanted.element, parameter.at, typed.Home.LOCAL)
            costs = [self.cost(each, element) for each in value.operands]
            return max(filter(None, costs), default=(EXACT,)) if all(costs) else None
        if typed.as_text(value) and base_of(wanted.element) is CHAR:
            return (LAST_RESORT,)
        return (WIDENED,) if suits(value.type, wanted) else None

    def converts(self, value: typed.Expression, parameter: typed.Variable) -> bool:
        """Tries it, but reports nothing and reserves no sprite."""
        if (
            parameter.type in (COLOR, SPRITE)
            and isinstance(value, typed.Constant)
            and value.is_untyped
        ):
            return is_integer(value.type) and COLOR.holds(value.value)
        reporter, self.context.reporter = self.context.reporter, Reporter()
        result = self.convert.require(value, parameter.type)
        self.context.reporter = reporter
        return result.type is not INVALID


def _type_of(value: typed.Expression) -> Type:
    """As in Free Pascal, a plain number is signed if that takes no more bytes."""
    if not (isinstance(value, typed.Constant) and value.is_untyped and is_integer(value.type)):
        return value.type
    signed = integer_holding(min(value.value, -1), max(value.value, 0))
    return signed if signed.size == value.type.size else value.type


def _beats(mine: list[Cost], theirs: list[Cost]) -> bool:
    return mine != theirs and all(a <= b for a, b in zip(mine, theirs, strict=True))
