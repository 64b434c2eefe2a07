"""A sheet of named cells, in full colour."""

from msgspec import Struct

from nes_pascal.assets.models.interface import SheetInterface


class Sheet(Struct, frozen=True):
    name: str
    path: str
    cells: dict[str, bytes]  # the pixels of four tiles, each an NES colour or `CLEAR`
    sources: dict[str, int]  # the NES colour of each `#rrggbb` in the picture
    screens: list[str] | None  # those that it is drawn on, if not all

    @property
    def interface(self) -> SheetInterface:
        return SheetInterface(self.name, sorted(self.cells))
