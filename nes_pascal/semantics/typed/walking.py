"""Goes through all that a stretch of the typed tree holds, whatever its kinds of node."""

from collections.abc import Iterable, Iterator

from nes_pascal.semantics.typed import Expression, Instruction, Statement


def _parts(values: Iterable[object]) -> Iterator[Expression | Statement]:
    for value in values:
        if isinstance(value, (Expression, Statement)):  # a union would be made anew each time
            yield value
        elif isinstance(value, Instruction):
            yield from _parts([value.place])
        elif isinstance(value, (list, tuple)):
            yield from _parts(value)


def own_expressions(statement: Statement) -> list[Expression]:
    return [each for each in _parts(vars(statement).values()) if isinstance(each, Expression)]


def statements_in(body: Iterable[Statement]) -> Iterator[Statement]:
    for statement in body:
        yield statement
        parts = _parts(vars(statement).values())
        yield from statements_in(each for each in parts if isinstance(each, Statement))


def expressions_in(nodes: Iterable[Expression]) -> Iterator[Expression]:
    for node in nodes:
        yield node
        inner = dict.fromkeys(_parts(vars(node).values()))
        yield from expressions_in(each for each in inner if isinstance(each, Expression))
