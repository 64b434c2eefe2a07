"""Turns a `case` whose arms only assign constants into tables."""

from nes_pascal.ir.model import Block, Element
from nes_pascal.ir.operations import Kind
from nes_pascal.lowering.access import Access
from nes_pascal.lowering.expressions import Expressions
from nes_pascal.semantics import typed
from nes_pascal.types import Scalar

FEWEST_ARMS = 4
MOST_ENTRIES_PER_ARM = 6  # an arm's test and code take about as many bytes


def look_up(node: typed.Case, values: Expressions, otherwise: Block, after: Block) -> bool:
    """Writes all but the `else` part, if that is worth it. A check must name its own arm's line."""
    rows, selector = _rows(node), node.selector.scalar
    spans = [span for own, _ in node.arms for span in own]
    if (
        len(rows) < FEWEST_ARMS
        or values.checks.are_on
        or selector.size > 1
        or selector.signed
        or not spans
    ):
        return False
    first, last = min(low for low, _ in spans), max(high for _, high in spans)
    by_label = {n: row for own, row in rows for low, high in own for n in range(low, high + 1)}
    rest = _assignments(node.otherwise)
    gap = rest if _targets(rest) == _targets(rows[0][1]) else []
    table = [by_label.get(label, gap) for label in range(first, last + 1)]
    if not all(table) or len(table) > MOST_ENTRIES_PER_ARM * len(rows):
        return False
    out, layout = values.out, values.body.layout
    index = out.compute(Kind.COPY, values.value(node.selector))[0]
    for limit, holds in ((first, False), (last + 1, True)):
        if 0 < limit < 256:
            onward = Block()
            out.branch(Kind.LESS, (index,), (limit,), *(otherwise, onward)[:: -1 if holds else 1])
            out.start(onward)
    for position, (target, _) in enumerate(table[0]):
        constants = (row[position][1] for row in table)
        entries = [layout.constant(e.scalar, e.value, target.type.size) for e in constants]
        columns = (layout.table("cases", column) for column in zip(*entries, strict=True))
        found = tuple(Element(column, -first, index) for column in columns)
        Access(values.body).store(values.places.select(target), found)
    out.leave(Kind.JUMP, targets=[after])
    return True


Row = list[tuple[typed.Place, typed.Constant]]


def _rows(node: typed.Case) -> list[tuple[list[typed.Span], Row]]:
    """None of them, unless all the arms assign to the same places."""
    rows = [(spans, _assignments(body)) for spans, body in node.arms]
    are_alike = all(row and _targets(row) == _targets(rows[0][1]) for _, row in rows)
    return rows if are_alike else []


def _assignments(body: list[typed.Statement]) -> Row:
    row = [
        (each.target, each.value)
        for each in body
        if isinstance(each, typed.Assignment) and isinstance(each.value, typed.Constant)
        if isinstance(each.target.type, Scalar) and _path(each.target)
    ]
    return row if len(row) == len(body) else []


def _targets(row: Row) -> list[object]:
    return [_path(target) for target, _ in row]


def _path(place: typed.Expression) -> tuple[object, ...]:
    """The same for two that name a place in the same way. Empty if it takes working out."""
    if isinstance(place, typed.VariablePlace):
        return () if place.variable.home is typed.Home.PORT else (place.variable,)
    if isinstance(place, typed.Opened):
        return (place,)
    if isinstance(place, typed.FieldPlace):
        return (record := _path(place.record)) and (*record, place.field.name)
    if isinstance(place, typed.ElementPlace):
        index = (
            (place.index.value,) if isinstance(place.index, typed.Constant) else _path(place.index)
        )
        return index and (array := _path(place.array)) and (*array, index)
    return ()
