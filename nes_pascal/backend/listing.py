"""The stage that joins each routine's sections into one text, and so gives it its size."""

from functools import partial

from msgspec import Struct

from nes_pascal.backend.drafts import Draft, Section
from nes_pascal.backend.encoding import Encoder
from nes_pascal.backend.layout import Jump, lay_out
from nes_pascal.backend.machine import A
from nes_pascal.backend.modes import LABEL, Line, Mode, hop
from nes_pascal.backend.outline import outline
from nes_pascal.backend.steps import comment, steps_of
from nes_pascal.backend.symbols import Symbols
from nes_pascal.cartridge.code import OPPOSITE, RoutineCode
from nes_pascal.debuginfo.owners import Spot
from nes_pascal.ir.model import Routine
from nes_pascal.ir.stages import Stages
from nes_pascal.ir.tasks import Resumable


class Listing(Struct, array_like=True):
    code: RoutineCode
    size: int
    instructions: int
    sources: list[tuple[int, Spot]]  # the offset at which the code of each Pascal line starts


class Lister:
    def __init__(self, stages: Stages, drafts: dict[Routine, Draft], symbols: Symbols) -> None:
        self.stages = stages
        self.drafts = drafts
        self.symbols = symbols
        self.owners = stages.program.description.owners

    def run(self, sharers: list[Routine]) -> list[Listing]:
        """Every routine's, and then those of the code that `sharers` have in common."""
        sections = {routine: self.drafts[routine].sections() for routine in sharers}
        bodies = {routine: self.bodies(routine, own) for routine, own in sections.items()}
        shared = outline([body for own in bodies.values() for body in own])
        own = [
            self.joined(each, sections[each], bodies[each]) if each in bodies else self.apart(each)
            for each in self.drafts
        ]
        return own + [_shared(label, lines) for label, lines in shared.items()]

    def apart(self, routine: Routine) -> Listing:
        draft = self.drafts[routine]
        wordings = [self.owners.passages[each].wording for each in draft.passages]
        inputs = self.symbols.of(draft), self.labels(routine), wordings
        return self.stages.derive(routine, inputs, partial(self.of, routine), Listing)

    def labels(self, routine: Routine) -> tuple[str, list[str], list[str]]:
        """Its own, those of the tasks that it resumes, and those where it may be resumed."""
        entries = [*map(self.symbols.entry_label, (routine, *routine.enters))]
        resumed = routine.labels if isinstance(routine, Resumable) else []
        return entries[0], entries[1:], [each.name for each in resumed]

    def of(self, routine: Routine) -> Listing:
        sections = self.drafts[routine].sections()
        return self.joined(routine, sections, self.bodies(routine, sections))

    def bodies(self, routine: Routine, sections: list[Section]) -> list[list[Line]]:
        return [*map(Encoder(routine, self.symbols).section, sections)]

    def joined(
        self, routine: Routine, sections: list[Section], bodies: list[list[Line]]
    ) -> Listing:
        draft, lines = (
            self.drafts[routine],
            _lines(sections, bodies, Encoder(routine, self.symbols)),
        )
        (label, tasks, resumed), convention = self.labels(routine), draft.convention
        steps, sources = steps_of(lines, self.quoted)
        written = {step.label for step in steps}
        code = RoutineCode(
            label,
            routine.name,
            [f"{self.symbols.alias(key)} = {slot}" for key, slot in draft.own_aliases],
            steps,
            keeps_a=A in convention.takes or A not in convention.clobbers,
            is_shared=False,
            tasks=tasks,
            resume_labels=[each for each in resumed if each in written],
        )
        return _listing(code, lines, sources)

    def quoted(self, at: Spot) -> str:
        return f"    ; {comment(self.owners.passages[at[0]].line(at[1]))}"


def _listing(code: RoutineCode, lines: list[Line], sources: list[tuple[int, Spot]]) -> Listing:
    sizes = [line.mode.size for line in lines]
    return Listing(code, sum(sizes), len(sizes) - sizes.count(0), sources)


def _shared(label: str, lines: list[Line]) -> Listing:
    steps, sources = steps_of(lines, lambda _: "")
    return _listing(RoutineCode(label, label, [], steps, True, True, [], []), lines, sources)


def _lines(sections: list[Section], bodies: list[list[Line]], encoder: Encoder) -> list[Line]:
    jumps = lay_out(sections, bodies)
    # A label is at the start of a section, or else before its last instruction.
    places = {jump: _place(jump) for ends in jumps for jump in ends}
    numbered = enumerate(sorted(set(places.values())), 1)
    labels = {place: encoder.local_label(str(number)) for number, place in numbered}
    lines = []
    for number, (section, body, ends) in enumerate(zip(sections, bodies, jumps, strict=True)):
        if label := labels.get((number, False)):
            lines.append(Line(LABEL, Mode.NONE, label))
        lines += body
        if ends and ends[0].is_hopped_to:
            lines[-2] = lines[-2]._replace(operand=labels[places[ends[0]]], is_local=True)
        lines += [line for each in ends for line in _jump(each, labels[places[each]], section.at)]
        if label := labels.get((number, True)):
            lines.insert(-1, Line(LABEL, Mode.NONE, label))
    return lines


def _place(jump: Jump) -> tuple[int, bool]:
    return (jump.target, False) if jump.by_way_of is None else (jump.by_way_of, True)


def _jump(jump: Jump, label: str, at: Spot | None) -> list[Line]:
    if jump.short:
        return [Line(jump.short, Mode.RELATIVE, label, at, is_local=True)]
    far = Line("jmp", Mode.ABSOLUTE, label, at, is_local=True)
    return [hop(OPPOSITE[jump.condition], far), far] if jump.condition else [far]
