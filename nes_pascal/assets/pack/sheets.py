"""Packs each screen's table of cells. See runtime/drawing/sheets.s."""

from collections import Counter
from collections.abc import Sequence

from nes_pascal.assets.models.interface import AssetUse, CellName
from nes_pascal.assets.pack.labels import store_listed
from nes_pascal.assets.pack.screen_places import PlacedLook, PlacedScreen
from nes_pascal.assets.pack.shelf import Shelf
from nes_pascal.diagnostics.overflow import User

LOOK_BYTES = 5
NO_LOOK = 1
IN_EVERY_AREA = 0b01010101


def table_of(looks: Sequence[PlacedLook | None]) -> bytes:
    rows = [
        (*look.tiles, look.palette * IN_EVERY_AREA) if look else (0, 0, 0, 0, NO_LOOK)
        for look in looks
    ]
    return b"".join(map(bytes, zip(*rows, strict=True)))


def pack_sheets(screens: list[PlacedScreen], use: AssetUse, space: int, shelf: Shelf) -> None:
    """Before any screen shows there are no cells, and text is in the first palette."""
    blank = PlacedLook([space] * 4, 0)
    none = [blank, *(None if isinstance(each, CellName) else blank for each in use.cells)]
    tables = [(each.screen.name, table_of(each.looks)) for each in screens]
    shelf.lines.append(f".exportzp nes_sheet_cells = {len(none)}")
    store_listed(shelf, "sheets", "nes_sheet", [("none", table_of(none)), *tables], is_hot=True)


def sheet_sizes(screens: list[PlacedScreen], use: AssetUse) -> list[User]:
    """Of their rows in the tables. Their tiles count as the screens' own."""
    tables = 1 + len({table_of(each.looks) for each in screens})
    counts = Counter(each.sheet for each in use.cells if isinstance(each, CellName))
    return [User("sheets", name, LOOK_BYTES * tables * count) for name, count in counts.items()]
