"""What the link knows of each world. A reload and game tests go by it."""

from typing import NamedTuple, TypedDict


class CellFacts(TypedDict):
    number: int  # in the ROM, where cells that the program cannot tell apart share one
    solid: int  # a bit for each quarter, from left to right and then down
    kinds: list[str]  # of each quarter
    look: str  # a digest of its pixels, and of those beneath them
    origin: str  # where it is first drawn, which lasts when it is repainted; empty for nowhere


class Level(TypedDict):
    width: int
    height: int
    allowsOddBar: bool
    cells: list[CellFacts]  # as the world's own map numbers them
    objects: list[tuple[str, int, int]]  # by number: the kind, X and Y


class WorldFacts(NamedTuple):
    kinds: dict[str, int]
    levels: list[Level]
    cell_maps: list[bytes]  # each one's `atlases.Layout`, in MessagePack
