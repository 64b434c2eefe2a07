"""Lends RAM to the strings and arrays that a statement works out. Statements share it."""

from collections.abc import Iterator
from contextlib import contextmanager

from nes_pascal.diagnostics import Position
from nes_pascal.ir import model as ir
from nes_pascal.lowering.body import Body
from nes_pascal.lowering.running_task import RunningTask
from nes_pascal.lowering.selections import Selection
from nes_pascal.semantics import typed
from nes_pascal.semantics.typed.walking import statements_in
from nes_pascal.types import ArrayType, String, Type


def _suspends(node: typed.Statement) -> bool:
    call = node.call if isinstance(node, typed.Call) else None
    is_a_task = isinstance(call, typed.RoutineCall) and call.routine.task_type
    return bool(is_a_task) or isinstance(node, typed.Yield)


def _sort_of(kind: Type) -> object:
    if isinstance(kind, String):
        return String
    return (kind.count, kind.element) if isinstance(kind, ArrayType) else kind


def _size(string: Selection) -> int:
    (array,) = string.regions
    assert isinstance(array, ir.Array)
    return array.length


class Temporaries:
    def __init__(self, body: Body, running: RunningTask) -> None:
        self.body = body
        self.running = running
        self.free: dict[object, list[Selection]] = {}  # by type; all strings count as one
        self.lent: list[tuple[object, Selection]] = []
        self.residents = 0

    @contextmanager
    def scope(self) -> Iterator[None]:
        """What is taken meanwhile is then free again."""
        before = len(self.lent)
        yield
        while len(self.lent) > before:
            sort, selection = self.lent.pop()
            self.free[sort].append(selection)

    def take(self, kind: Type, at: Position) -> Selection:
        body, fresh = self.body, typed.Variable("temporary", kind, at, typed.Home.LOCAL)
        holds_on = body.holder and isinstance(body.statement, typed.With)
        if holds_on and body.statement and any(map(_suspends, statements_in([body.statement]))):
            self.residents += 1
            fresh.name += str(self.residents)
            return self.running.make_resident(fresh)
        if body.residents and body.residents.is_one(fresh, body.statement):
            return body.make_resident(fresh)
        sort = _sort_of(kind)
        if not (free := self.free.setdefault(sort, [])):
            free.append(body.whole(fresh))
        if sort is String:
            _put_the_fittest_last(free, kind.size)
        self.lent.append((sort, free.pop()))
        return self.lent[-1][1]


def _put_the_fittest_last(strings: list[Selection], size: int) -> None:
    """The shortest that will do, or else the longest, which is lengthened."""
    strings.sort(key=lambda each: (min(_size(each), size), -_size(each)))
    (array,) = strings[-1].regions
    assert isinstance(array, ir.Array) and array.variable
    array.length = array.variable.size = max(array.length, size)
