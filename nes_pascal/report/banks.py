"""What each bank of a big board holds, and which calls and reads have to change banks."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from nes_pascal.build.link_errors import users_of
from nes_pascal.cartridge.memory_map import PRG_START
from nes_pascal.debuginfo.layout import Layout, Module, Resident, Segment
from nes_pascal.diagnostics.overflow import User

Json = dict[str, Any]
BOARD, ASSET_TABLES = "board", "asset tables"  # kinds, besides those of the residents
ENTRY = User(BOARD, "jump to the program", 0)


def _in_rom(module: Module) -> list[Segment]:
    return [each for each in module.segments if each.start >= PRG_START]


def _unclaimed(segment: Segment, residents: list[Resident]) -> int:
    inside = (each for each in residents if 0 <= each.start - segment.start < segment.size)
    return segment.size - sum(each.user.size for each in inside)


def _contents(layout: Layout) -> Iterator[Resident]:
    """Every byte of the ROM that is in use, once."""
    modules = layout.modules
    yield from layout.residents
    own = users_of(modules.assembly, [], lambda _: 0)
    owners = [
        (modules.program, ENTRY),
        (modules.assets, User(ASSET_TABLES, "tables of assets", 0)),
        *zip(modules.assembly, own, strict=True),
        *((each, User("runtime", each.name, 0)) for each in modules.runtime),
        *((each, User(BOARD, each.name, 0)) for each in modules.board),
    ]
    for module, user in owners:
        for segment in _in_rom(module):
            if size := _unclaimed(segment, layout.residents):
                yield Resident(segment.start, user._replace(size=size))


def banks(layout: Layout, for_saves: int) -> list[Json]:
    """The fixed one is last, and has no number. So many before it are kept for saved games."""
    cartridge, board = layout.cartridge, layout.cartridge.board
    if not board.window:
        return []
    held = {bank: Counter[tuple[str, str]]() for bank in (*range(cartridge.banks), None)}
    for each in _contents(layout):
        held[cartridge.bank_of(each.start)][each.user.kind, each.user.name] += each.user.size
    return [
        {
            "bank": bank,
            "used": sizes.total(),
            "limit": board.fixed_bytes if bank is None else board.window,
            "for_saves": bank is not None and bank >= cartridge.banks - for_saves,
            "contents": [
                {"kind": kind, "name": name, "bytes": size}
                for (kind, name), size in sizes.most_common()
            ],
        }
        for bank, sizes in held.items()
    ]


def resident_bytes(layout: Layout, kind: str) -> Counter[str]:
    """By name, with every copy and every piece of each."""
    sizes = Counter[str]()
    for each in layout.residents:
        if each.user.kind == kind:
            sizes[each.user.name] += each.user.size
    return sizes


def far_uses(layout: Layout) -> list[Json]:
    """Costliest first. Those of one routine that differ only in their instruction are one."""
    weights = Counter[tuple[str, str, str, int]]()
    for use in layout.far_uses:
        weights[use.routine, use.kind, use.name, use.cycles] += use.weight
    rows: list[Json] = [
        {"routine": routine, "kind": kind, "name": name, "cycles": cycles, "weight": weight}
        for (routine, kind, name, cycles), weight in weights.items()
    ]
    return sorted(rows, key=lambda row: -row["cycles"] * row["weight"])
