"""Writes the code that takes an instruction to another bank and back.

A routine in a bank returns with that bank mapped. One in the fixed bank may leave any, and a caller
that minds goes through a crossing to map its own again. So a crossing knows both banks, and nothing
has to remember the current one.

The busiest crossings are quick ones in the fixed bank. Once that is full, the rest are stubs beside
their callers, which share the routine in runtime/boards/far.s.
"""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

from nes_pascal.banking.items import CALL_BYTES, PAGE, Item, Items, Link, Routine, Table
from nes_pascal.banking.placement import FIXED, Placement, Run
from nes_pascal.cartridge.boards import Board
from nes_pascal.cartridge.code import Way

SLOW_CYCLES, PAGED_CYCLES = 135, 85  # without the mapping of banks
_FLAGS_FROM_A = ("jsr", "lda", "adc", "sbc", "and", "ora", "eor")


class Op(NamedTuple):
    text: str
    size: int
    cycles: int = 0  # that a near use would not take


class Piece(NamedTuple):
    label: str
    ops: list[Op]

    @property
    def size(self) -> int:
        return sum(op.size for op in self.ops)


class Crossing(NamedTuple):
    bank: int  # the caller's
    link: Link


_RETURN = Op("rts", 1, 6)


class Crossings:
    def __init__(self, items: Items, placement: Placement, board: Board) -> None:
        self.items = items
        self.placement = placement
        self.board = board
        self.look_up_cycles = board.map_cycles * 3 // 2  # `nes_map` is not made for one bank
        self.pieces: dict[int, dict[str, Piece]] = {bank: {} for bank, _ in placement.numbered()}
        self.labels: dict[Crossing, str] = {}
        self.cycles: dict[Crossing, int] = {}
        self.slow: set[Crossing] = set()
        self.accessors: dict[Link, str] = {}
        self.runs: dict[Item, list[tuple[int, Run]]] = {}
        for number, bank in placement.numbered():
            for run in bank.runs:
                self.runs.setdefault(run.table, []).append((number, run))
        self.relayed: list[Routine] = []  # tasks that are resumed by way of the fixed bank
        self.straying: set[Item] = set()  # routines that may return with any bank mapped
        for routine in items.routines if placement.switches else ():
            self._follow(routine)

    def _follow(self, routine: Routine) -> None:
        homes = self.placement.homes
        home = homes[routine]
        if any(homes[task] != home for task in routine.tasks):
            self.relayed += [task for task in routine.tasks if homes[task] != FIXED]
            self.straying.add(routine)
        if routine.later_parts:
            self.straying.add(routine)
        is_far = any(self.is_far(FIXED, link.target) for link in routine.links)
        if home == FIXED and (is_far or not self.straying.isdisjoint([*routine.needs()])):
            self.straying.add(routine)

    def is_far(self, bank: int, item: Item) -> bool:
        in_view = (self.placement.fixed, self.placement.bank(bank))
        return self.placement.switches and not any(item in each.items for each in in_view)

    def is_needed(self, bank: int, link: Link) -> bool:
        comes_back = bank != FIXED and link.way is not Way.JUMP
        return self.is_far(bank, link.target) or (comes_back and link.target in self.straying)

    def fixed_bytes(self) -> int:
        tables = sum(2 * run.pages for runs in self.runs.values() for _, run in runs)
        return tables + sum(piece.size for piece in self.pieces[FIXED].values())

    def write(self, share: float) -> None:
        """The fixed bank may be left overfull."""
        weights: Counter[Crossing] = Counter()
        for routine in self.items.routines:
            bank = self.placement.homes[routine]
            for link, weight in routine.links.items():
                if self.is_needed(bank, link):
                    weights[Crossing(bank, link)] += weight
        for root in filter(None, (self.items.entry, self.items.callback)):
            if self.is_needed(FIXED, link := call_of(root)):
                weights[Crossing(FIXED, link)] += 1
        self._write_gates()
        optional = []
        for crossing, _ in weights.most_common():
            bank, link = crossing
            if bank == FIXED or link.target in self.runs or link.way is Way.JUMP:
                self._take_quick(crossing, self._quick(crossing))
            else:
                optional.append(crossing)
        entries = (
            len({self._mapped_for(each) for each in optional}) * Piece("", _slow_entry(0)).size
        )
        room = (self.placement.fixed.free - self.fixed_bytes() - entries) * share
        for crossing in optional:
            ops = self._quick(crossing)
            if (size := Piece("", ops).size) <= room:
                room -= size
                self._take_quick(crossing, ops)
            else:
                self._take_slow(crossing)

    def _write_gates(self) -> None:
        """A relayed task's resume address is that of a gate, which maps its bank.

        A gate must keep X, which picks the instance. Selection counts on nothing else there.
        """
        homes = self.placement.homes
        banks = {label: homes[task] for task in self.relayed for label in task.code.resume_labels}
        wide = {
            label: Piece(label, [*self._map(bank, False), Op(f"jmp {label}_here", 3)])
            for label, bank in banks.items()
        }
        for bank in dict.fromkeys(banks.values()) if self.items.has_narrow_gates else ():
            labels = [label for label in banks if banks[label] == bank]
            narrow = _narrow_gates(bank, labels)
            if sum(each.size for each in narrow) < sum(wide[label].size for label in labels):
                self.pieces[FIXED] |= {each.label: each for each in narrow}
                for label in labels:
                    del wide[label]
                    self._add(bank, f"{label}_jump", [Op(f"jmp {label}_here", CALL_BYTES)])
        self.pieces[FIXED] |= wide

    def _add(self, bank: int, label: str, ops: list[Op]) -> str:
        self.pieces[bank][label] = Piece(label, ops)
        return label

    def _take_quick(self, crossing: Crossing, ops: list[Op]) -> None:
        self.labels[crossing] = self._add(
            FIXED, _label(f"far_{crossing.bank - FIXED}", crossing.link), ops
        )
        self.cycles[crossing] = sum(op.cycles for op in ops) + (6 if _reads(crossing.link) else 0)

    def _mapped_for(self, crossing: Crossing) -> int:
        bank, link = crossing
        return self.placement.homes[link.target] if self.is_far(bank, link.target) else bank

    def _take_slow(self, crossing: Crossing) -> None:
        (bank, link), there = crossing, self._mapped_for(crossing)
        if _reads(link) and link not in self.accessors:
            ops = [_instruction(link), _RETURN]
            self.accessors[link] = self._add(there, _label("read", link), ops)
        target = self.accessors[link] if _reads(link) else link.instruction.split()[1]
        entry = self._add(FIXED, f"call_in_{there}", _slow_entry(there))
        push = Op("pha", 1)
        ops = [
            push,
            Op(f"lda #>({target}-1)", 2),
            push,
            Op(f"lda #<({target}-1)", 2),
            Op(f"jmp {entry}", 3),
        ]
        self.labels[crossing] = self._add(bank, _label(f"far_{bank - FIXED}", link), ops)
        self.cycles[crossing] = SLOW_CYCLES + 2 * self.look_up_cycles
        self.slow.add(crossing)

    def _map(self, bank: int, keeps_a: bool) -> list[Op]:
        if bank == FIXED:
            return []
        if not self.board.is_latch:
            return [Op(f"jsr nes_to_{bank}", 3, 12 + self.board.map_cycles)]
        ops = [Op(f"lda #{bank}", 2, 2), Op(f"sta nes_port_{bank}", 3, 4)]
        return [Op("pha", 1, 3), *ops, Op("pla", 1, 4)] if keeps_a else ops

    def _quick(self, crossing: Crossing) -> list[Op]:
        bank, link = crossing
        target, mnemonic = link.target, link.instruction[:3]
        if link.way is Way.JUMP:
            ops = [*self._map(self.placement.homes[target], True), Op("plp", 1, 4)]
            return [Op("php", 1, 3), *ops, Op(link.instruction, 3, 3)]
        keeps_a = target.code.keeps_a if isinstance(target, Routine) else mnemonic != "lda"
        if isinstance(target, Table) and target in self.runs:
            *ops, work = self._paged(link, target, keeps_a)
        else:
            ops = (
                self._map(self.placement.homes[target], keeps_a)
                if self.is_far(bank, target)
                else []
            )
            work = _instruction(link)
        back = self.board.map_cycles + 6
        if bank == FIXED and work.text.startswith("jsr"):
            return [*ops, Op(work.text.replace("jsr", "jmp", 1), 3, work.cycles - 3)]
        if bank == FIXED:
            return [*ops, work, _RETURN]
        if mnemonic in _FLAGS_FROM_A:
            return [*ops, work, Op(f"jmp nes_to_{bank}", 3, 3 + back)]
        return [
            *ops,
            work,
            Op("php", 1, 3),
            Op(f"jsr nes_to_{bank}", 3, 6 + back),
            Op("plp", 1, 4),
            _RETURN,
        ]

    def _paged(self, link: Link, table: Table, keeps_a: bool) -> list[Op]:
        """A split table's label is zero, so a pointer into it holds an index."""
        mnemonic, operand = link.instruction.split()
        lookup, cycles = (
            f"banks{table.label}, moves{table.label}",
            PAGED_CYCLES + self.look_up_cycles,
        )
        if link.way is Way.POINT:
            pointer = operand[1 : operand.index(")")]
            ops = [Op(f"read_page {pointer}, {lookup}", 50)]
            return [
                Op(f"jsr {self._add(FIXED, f'read{pointer}{table.label}', ops)}", 3, 6 + cycles)
            ]
        if link.way is Way.VIEW:
            label = self._add(FIXED, f"show{table.label}", [Op(f"view_page {lookup}", 31)])
            return [Op(f"jsr {label}", 3, cycles), _instruction(link)]
        page = table.page_of(link.offset)
        bank, run = next(
            pair for pair in self.runs[table] if 0 <= page - pair[1].first < pair[1].pages
        )
        index = operand[-2:] if operand.endswith((",x", ",y")) else ""
        moved = f".loword({run.label}{link.offset - run.first * PAGE:+}){index}"
        return [*self._map(bank, keeps_a), Op(f"{mnemonic} {moved}", 3)]


def call_of(routine: Routine) -> Link:
    return Link(routine, Way.CALL, f"jsr {routine.label}")


def _label(prefix: str, link: Link) -> str:
    """It holds no count, so one more crossing renames no other."""
    facts = f"{link.target.label} {link.way} {link.instruction} {link.offset}"
    return f"{prefix}_{blake2b(facts.encode(), digest_size=10).hexdigest()}"


def _reads(link: Link) -> bool:
    return link.way in (Way.READ, Way.POINT)


def _instruction(link: Link) -> Op:
    return Op(link.instruction, 2 if link.way is Way.POINT else 3, 0 if _reads(link) else 6)


def _narrow_gates(bank: int, labels: list[str]) -> list[Piece]:
    """Each is only a call. Its return address is moved to a like row of jumps in the bank."""
    shared = f"gates_to_{bank}"
    distance = f"({labels[0]}_jump - {labels[0]} - {CALL_BYTES})"
    low = [Op("pla", 1), Op("clc", 1), Op(f"adc #<{distance}", 2), Op("sta nes_far_a", 3)]
    high = [Op("pla", 1), Op(f"adc #>{distance}", 2), Op("pha", 1)]
    rest = [Op("lda nes_far_a", 3), Op("pha", 1), Op(f"jmp nes_to_{bank}", 3)]
    gates = [Piece(label, [Op(f"jsr {shared}", CALL_BYTES)]) for label in labels]
    return [*gates, Piece(shared, [*low, *high, *rest])]


def _slow_entry(bank: int) -> list[Op]:
    return [Op("sta nes_far_target", 3), Op(f"lda #{bank}", 2), Op("jmp nes_far_call", 3)]


def lines_of(pieces: Iterable[Piece]) -> list[str]:
    return [
        line
        for each in pieces
        for line in (f"{each.label}:", *(f"        {op.text}" for op in each.ops))
    ]
