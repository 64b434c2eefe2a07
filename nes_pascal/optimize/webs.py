"""Gives each separate use of a local its own cell, and joins cells that only pass a value on.

A *web* is the writes of a local that reach the same reads. An `I` that counts in two loops has two.
"""

from collections import defaultdict

from nes_pascal.ir.liveness import Liveness
from nes_pascal.ir.model import Block, Cell, Op, Routine
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program
from nes_pascal.ir.renaming import cells_read, definitions, is_local, rename


class _Web:
    __slots__ = ("cell", "joined")

    def __init__(self) -> None:
        self.joined: _Web | None = None
        self.cell: Cell | None = None

    def whole(self) -> "_Web":
        web = self
        while web.joined:
            web.joined = web.joined.joined or web.joined
            web = web.joined
        return web

    def join(self, other: "_Web") -> None:
        if (mine := self.whole()) is not (theirs := other.whole()):
            mine.joined = theirs


def split_webs(routine: Routine, program: Program) -> None:
    counts = definitions(routine)
    shared = [cell for cell, count in counts.items() if count > 1 and is_local(cell) and cell.name]
    if not shared:
        return
    liveness, own = Liveness(routine, program.every_global), set(shared)
    live_in = {block: liveness.through(block)[0] for block in routine.blocks}
    arriving: dict[Block, dict[Cell, _Web]] = {
        block: {cell: _Web() for cell in shared if cell.bit & live}
        for block, live in live_in.items()
    }
    mentions: list[tuple[Op, dict[Cell, _Web], dict[Cell, _Web]]] = []
    for block in routine.blocks:
        current = defaultdict(_Web, arriving[block])
        for op in (*block.ops, block.exit):
            read = {cell: current[cell] for cell in cells_read(op) if cell in own}
            # What is changed in place stays so.
            written = {c: read.get(c) or _Web() for c in op.dst if isinstance(c, Cell) and c in own}
            current.update(written)
            mentions += [(op, read, written)] if read or written else []
        for target in block.targets:
            for cell, web in arriving[target].items():
                web.join(current[cell])
    for cell, web in arriving[routine.blocks[0]].items():
        web.whole().cell = cell
    unused = own - {*arriving[routine.blocks[0]], *routine.parameters}

    def cell_of(old: Cell, web: _Web) -> Cell:
        if not (web := web.whole()).cell:
            web.cell = old if old in unused else Cell(old.name, old.highest)
            unused.discard(old)
        return web.cell

    for op, *webs in mentions:
        rename(op, *({old: cell_of(old, web) for old, web in each.items()} for each in webs))


def coalesce_copies(routine: Routine, program: Program) -> None:
    """A local and its copy become one, if they never differ while both are needed."""
    copies = [
        (op.dst[0], op.a[0])
        for op in routine.ops()
        if op.kind is Kind.COPY and is_local(op.dst[0]) and is_local(op.a[0])
    ]
    if not copies:
        return
    clashes = _clashes(routine, Liveness(routine, program.every_global))
    joined: dict[Cell, Cell] = {}
    members: dict[Cell, int] = {}
    for pair in reversed(copies):
        kept, other = sorted(
            (_representative(each, joined) for each in pair),
            key=lambda cell: (cell not in routine.parameters, not cell.name),
        )
        mine, theirs = members.get(kept, kept.bit), members.get(other, other.bit)
        if kept is not other and not (clashes[kept] & theirs or clashes[other] & mine):
            joined[other], members[kept] = kept, mine | theirs
            clashes[kept] |= clashes[other]
    cells = {cell: _representative(cell, joined) for cell in joined}
    # Cells are shared with the routine's template, so a wider range needs a new one.
    wider = {kept for cell, kept in cells.items() if cell.highest > kept.highest}
    fresh = {kept: Cell(kept.name) for kept in cells.values() if kept in wider}
    cells = {cell: fresh.get(kept, kept) for cell, kept in cells.items()} | fresh
    routine.parameters = [fresh.get(each, each) for each in routine.parameters]
    for block in routine.blocks if cells else ():
        for op in (*block.ops, block.exit):
            rename(op, cells, cells)
        block.ops = [
            op
            for op in block.ops
            if not (op.kind is Kind.COPY and op.dst == op.a and is_local(op.a[0]))
        ]


def _representative(cell: Cell, joined: dict[Cell, Cell]) -> Cell:
    while cell in joined:
        cell = joined[cell]
    return cell


def _clashes(routine: Routine, liveness: Liveness) -> dict[Cell, int]:
    """For each local, those that are needed where it is written."""
    clashes: dict[Cell, int] = defaultdict(int)
    at_start = liveness.through(routine.blocks[0])[0] | sum({e.bit for e in routine.parameters})
    clashes.update(dict.fromkeys(routine.parameters, at_start))
    for block in routine.blocks:
        for op, live in zip(block.ops, liveness.through(block)[1:], strict=False):
            if op.kind is Kind.COPY and is_local(op.a[0]):
                live &= ~op.a[0].bit
            for position, place in enumerate(op.dst):
                if is_local(place):
                    clashes[place] |= live | (_other_bytes(op, position) if op.dst[1:] else 0)
    return clashes


def _other_bytes(op: Op, position: int) -> int:
    """A wide operation writes its bytes one by one, and must not spoil those still to come."""
    rows = (op.dst,) if op.callee else (op.dst, op.a, op.b)
    others = [each for row in rows for n, each in enumerate(row) if n != position]
    return sum({each.bit for each in (*others, *op.subscripts()) if is_local(each)})
