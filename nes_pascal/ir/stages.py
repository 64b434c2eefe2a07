"""Takes each routine through the compiler's stages, and leaves out what an earlier build has done.

A stage changes only its routine, and tells the rest of the program what it must know in a small
result. That is remembered under a digest of the routine's lowered code and of the inputs of each
stage so far. A stage whose result is known is put off, and runs only if a later one needs the code.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from functools import partial
from typing import TypeVar

from msgspec import Struct

from nes_pascal.ir.directory import Directory
from nes_pascal.ir.fingerprints import Fingerprints
from nes_pascal.ir.loops import calls_in
from nes_pascal.ir.model import Calls, Routine, copy_of
from nes_pascal.ir.program import Program
from nes_pascal.memo import Memo, key_of

_Result = TypeVar("_Result")
Summary = tuple[int, int, bool]  # what a routine reads and writes, and whether it waits


class Outline(Struct, array_like=True):
    """What a routine's callers, and the plans for the whole program, know of its code."""

    calls: list[tuple[str, Calls]]
    size: int
    reads: list[str]
    writes: list[str]
    waits: bool


class Progress:
    def __init__(self) -> None:
        self.history = b""
        self.postponed: deque[Callable[[], object]] = deque()
        self.size = 0
        self.summary = b""  # as a digest
        # As the optimizer left it:
        self.weight = 1
        self.optimized: Summary = 0, 0, False
        self.optimized_calls: list[Routine] = []
        self.template: Routine | None = None  # if it may be inlined


def _summary(routine: Routine) -> Summary:
    return routine.reads, routine.writes, routine.waits


@contextmanager
def _summed_up_as(summaries: dict[Routine, Summary]) -> Iterator[None]:
    before = {routine: _summary(routine) for routine in summaries}
    for routine, summary in summaries.items():
        routine.reads, routine.writes, routine.waits = summary
    yield
    for routine, summary in before.items():
        routine.reads, routine.writes, routine.waits = summary


class Stages:
    def __init__(self, program: Program, memo: Memo | None = None) -> None:
        self.program = program
        self.memo = memo
        self.directory = Directory(program)
        self.fingerprints = Fingerprints(self.directory)
        self.progress: dict[Routine, Progress] = defaultdict(Progress)

    def routines(self) -> list[Routine]:
        """Those that are reached, each after its callees."""
        return self.program.routines(last_first=bool(self.memo and self.memo.is_assistant))

    def begin(self, routine: Routine) -> bytes:
        """From now on, only stages may change it."""
        progress = self.progress[routine]
        if self.memo and not progress.history:
            progress.history = self.fingerprints.of(routine)
        return progress.history

    def postpone(self, routine: Routine, fingerprint: bytes, lower: Callable[[], None]) -> None:
        """For one that has no code yet."""
        self.progress[routine].history = fingerprint
        self.progress[routine].postponed.append(lower)

    def run(
        self, routine: Routine, inputs: object, work: Callable[[], _Result], kind: type[_Result]
    ) -> _Result:
        """`inputs` stands for all that `work` reads beyond the routine itself."""
        progress = self.progress[routine]
        if self.memo:
            progress.history = key_of(progress.history, kind.__name__, inputs)
            if (known := self.memo.recall(progress.history, kind)) is not None:
                progress.postponed.append(work)
                return known
        self.catch_up(routine)
        result = self._perform(routine, work)
        if self.memo:
            self.memo.remember(progress.history, result)
        return result

    def derive(
        self, routine: Routine, inputs: object, work: Callable[[], _Result], kind: type[_Result]
    ) -> _Result:
        """For work that needs only the results of the stages, and not the code."""
        if not self.memo:
            return work()
        key = key_of(self.progress[routine].history, kind.__name__, inputs)
        if (result := self.memo.recall(key, kind)) is None:
            self.memo.remember(key, result := work())
        return result

    def change(self, routine: Routine, inputs: object, work: Callable[[], None]) -> None:
        """For a stage that has nothing to tell but the new outline."""
        self.adopt(
            routine, self.run(routine, inputs, partial(self._changed, routine, work), Outline)
        )

    def _changed(self, routine: Routine, work: Callable[[], None]) -> Outline:
        work()
        return self.outline_of(routine)

    def catch_up(self, routine: Routine, to_its_template: bool = False) -> None:
        progress, summary = self.progress[routine], _summary(routine)
        while progress.postponed and not (to_its_template and progress.template):
            self._perform(routine, progress.postponed.popleft())
        routine.reads, routine.writes, routine.waits = summary

    def _perform(self, routine: Routine, work: Callable[[], _Result]) -> _Result:
        if (template := self.progress[routine].template) and template.blocks is routine.blocks:
            routine.blocks = copy_of(routine.blocks)
        return work()

    def outline_of(self, routine: Routine) -> Outline:
        directory = self.directory
        calls = [(directory.routine(callee), each) for callee, each in calls_in(routine).items()]
        reads, writes = directory.members(routine.reads), directory.members(routine.writes)
        return Outline(calls, routine.size(), reads, writes, routine.waits)

    def adopt(self, routine: Routine, outline: Outline) -> None:
        progress, routines = self.progress[routine], self.directory.routines.things
        routine.calls = {routines[name]: calls for name, calls in outline.calls}
        routine.reads, routine.writes = map(self.directory.set_of, (outline.reads, outline.writes))
        routine.waits, progress.size = outline.waits, outline.size
        progress.summary = key_of(outline.reads, outline.writes, outline.waits)

    def summaries_under(self, routine: Routine) -> list[bytes]:
        return [self.progress[each].summary for each in routine.calls or ()]

    def note_optimized(self, routine: Routine) -> None:
        progress = self.progress[routine]
        progress.optimized, progress.optimized_calls = _summary(routine), routine.called()

    def as_optimized(self, routines: Iterable[Routine]) -> AbstractContextManager[None]:
        """Later stages sum a routine up afresh, and work that was put off must not see that."""
        return _summed_up_as({each: self.progress[each].optimized for each in routines})

    def keep_template(self, routine: Routine) -> None:
        """Its code as it is now, whenever that comes to be made."""
        progress = self.progress[routine]

        def keep() -> None:
            progress.template = copy(routine)

        if progress.postponed:
            progress.postponed.append(keep)
        else:
            keep()

    def template_of(self, routine: Routine) -> Routine:
        self.catch_up(routine, to_its_template=True)
        template = self.progress[routine].template
        assert template
        return template
