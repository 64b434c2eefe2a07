"""Writes a placed program and its assets as ca65 source."""

from collections.abc import Iterator
from itertools import accumulate

from msgspec.structs import replace

from nes_pascal.assets.pack.shelf import bank_symbol
from nes_pascal.banking.crossings import Crossing, Crossings, call_of, lines_of
from nes_pascal.banking.items import CALL_BYTES, PAGE, Item, Packed, Routine, Table
from nes_pascal.banking.placement import FIXED, Run
from nes_pascal.banking.reach import with_branches_in_reach
from nes_pascal.banking.separating import Section, Separator
from nes_pascal.cartridge.code import Code, Reserved, Step, Way, export, segment, table_rows
from nes_pascal.cartridge.linker import bank_segment
from nes_pascal.debuginfo.layout import Lines, Written
from nes_pascal.diagnostics.overflow import User

CROSSINGS = "far calls"


class Writer:
    def __init__(self, code: Code, crossings: Crossings) -> None:
        self.code = code
        self.crossings = crossings
        self.items, self.placement = crossings.items, crossings.placement
        self.written: list[Written] = []

    def program(self, spilt: list[Reserved]) -> list[str]:
        """Sources that each follow `far.inc`. `spilt` are the variables in the cartridge's RAM."""
        code, outside = self.code, set(spilt)
        variables = [
            Section(name, list(map(str, own)), [each.label for each in own])
            for name, own in (
                ("ZEROPAGE", code.zero_page),
                ("BSS", [each for each in code.ram if each not in outside]),
                ("CARTRIDGE_BSS", spilt),
            )
        ]
        sections = [Section("MAIN", [f"        jmp {self._way_to(self.items.entry)}"], [])]
        for number, bank in self.placement.numbered():
            sections += [self._run(number, run) for run in bank.runs]
            sections += [self._item(number, e) for e in bank.items if not isinstance(e, Packed)]
            sections.append(self._crossings(number))
        sections += self._page_tables()
        return Separator(self._declarations(), variables).sources(sections)

    def assets(self) -> list[str]:
        """What follows the fixed bank's own lines in the packer's source."""
        lines = []
        for item in self.items.packed:
            bank = self.placement.homes[item]
            lines += [f"{bank_symbol(item.label)} = {max(bank, 0)}", *segment(_segment(bank))]
            lines += [*self._label(bank, f"packed_{item.label}", item.user), *item.lines]
        return lines

    @property
    def callback_switches(self) -> bool:
        callback, crossings = self.items.callback, self.crossings
        return bool(
            callback and (crossings.is_far(FIXED, callback) or callback in crossings.straying)
        )

    def _way_to(self, root: Routine) -> str:
        return self.crossings.labels.get(Crossing(FIXED, call_of(root)), root.label)

    def _declarations(self) -> Iterator[str]:
        yield from self.code.opening
        for label, (table, offset) in self.items.aliases.items():
            if label != table.label:
                yield from (f"{label} := {table.label}{offset:+}", export(label))
        for split in self.crossings.runs:
            yield from (f"{split.label} = $0000", export(split.label))
        for routine in self.code.routines:
            yield from routine.heading
        if callback := self.items.callback:
            name = "nes_far_callback" if self.callback_switches else "nes_vblank_callback"
            yield f".export {name} := {self._way_to(callback)}"
        yield from self.code.exports

    def _label(self, bank: int, label: str, user: User, lines: Lines | None = None) -> list[str]:
        self.written.append(Written(label, None if bank == FIXED else bank, user, lines))
        return ["", export(label), f"{label}:"]

    def _name_in(self, bank: int, item: Item) -> str:
        is_a_copy = item in self.placement.bank(bank).items and self.placement.homes[item] != bank
        return f"copy_{bank}{item.label}" if is_a_copy else item.label

    def _run(self, bank: int, run: Run) -> Section:
        values = run.table.values[run.first * PAGE :][: run.size]
        user = run.table.user._replace(size=run.size)
        lines = [
            *self._label(bank, run.label, user),
            *table_rows(values, 64),
            f".res {run.size - len(values)}",
        ]
        name = "FIXED_PAGES" if bank == FIXED else _segment(bank)
        return Section(name, lines, [run.label], run.size)

    def _item(self, bank: int, item: Item) -> Section:
        label = self._name_in(bank, item)
        if isinstance(item, Table):
            rows = [*self._label(bank, label, item.user), *table_rows(item.values, 64)]
            return Section(_segment(bank), rows, [label], item.size)
        assert isinstance(item, Routine)
        steps = [self._step(bank, item, s) if s.use or s.label else s for s in item.code.steps]
        steps = with_branches_in_reach(steps) if item.may_outgrow_branches else steps
        ends = list(accumulate([step.size for step in steps]))
        offsets = tuple([end for step, end in zip(steps, ends, strict=True) if step.opens_line])
        lines = Lines(item.whole, item.first_line, offsets) if label == item.label else None
        heading = self._label(bank, label, item.user._replace(size=ends[-1]), lines)
        body = [step.text for step in steps if not step.opens_line]  # that is only a comment
        inner = [step.text[:-1] for step in steps if step.label and step.label[0] != "@"]
        text = heading + body + self._task_symbols(bank, item)
        return Section(_segment(bank), text, [label, *inner], ends[-1])

    def _crossings(self, bank: int) -> Section:
        pieces, label = self.crossings.pieces[bank], f"crossings_{bank - FIXED}"
        size = sum(each.size for each in pieces.values())
        user = User(CROSSINGS, "crossings", self.crossings.fixed_bytes() if bank == FIXED else size)
        lines = [*self._label(bank, label, user), *lines_of(pieces.values())]
        return Section(_segment(bank), lines, [label, *pieces], size)

    def _task_symbols(self, bank: int, routine: Routine) -> list[str]:
        """The player watches for a task's start, and other banks have code at that address too."""
        lines = []
        for label in routine.code.resume_labels:
            if routine in self.crossings.relayed:
                lines.append(export(f"{label}_here"))
            if bank != FIXED and self.placement.switches:
                lines += [f"{label}_bank := {bank}", export(f"{label}_bank")]
        return lines

    def _step(self, bank: int, routine: Routine, step: Step) -> Step:
        if (
            step.label
            and step.label in routine.code.resume_labels
            and routine in self.crossings.relayed
        ):
            return replace(step, text=f"{step.label}_here:")
        if not step.use:
            return step
        link = self.items.link(step)
        if link and (crossing := self.crossings.labels.get(Crossing(bank, link))):
            mnemonic = "jmp" if step.text.split()[0] == "jmp" else "jsr"
            return Step(f"        {mnemonic} {crossing}", CALL_BYTES)
        item = self.items.named(step.use.label)
        assert item
        own = self._name_in(bank, item)
        if own == item.label or step.use.way is Way.VIEW:  # that names only the runtime's routine
            return step
        return replace(step, text=step.text.replace(step.use.label, own))

    def _page_tables(self) -> Iterator[Section]:
        """For each page of a split table, its bank, and what takes its number to its address."""
        for table, runs in self.crossings.runs.items():
            pages = [
                pair
                for pair in sorted(runs, key=lambda pair: pair[1].first)
                for _ in range(pair[1].pages)
            ]
            banks = [str(max(bank, 0)) for bank, _ in pages]
            moves = [f"<(>{run.label} - {run.first})" for _, run in pages]
            for label, values in ((f"banks{table.label}", banks), (f"moves{table.label}", moves)):
                yield Section(_segment(FIXED), [f"{label}:", *table_rows(values)], [label])


def _segment(bank: int) -> str:
    return bank_segment(None if bank == FIXED else bank)
