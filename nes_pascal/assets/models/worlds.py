"""A world, whatever format it came in."""

from typing import NamedTuple

from msgspec import Struct

from nes_pascal.assets.models.atlases import Layout
from nes_pascal.assets.models.interface import WorldInterface
from nes_pascal.assets.models.screens import HEIGHT, WIDTH, TileAnimation
from nes_pascal.diagnostics import Diagnostic

CELL = 16  # pixels each way
MAX_SIDE = 16_384  # pixels
MAX_CELLS = 256  # different ones
EMPTY, OUTSIDE = 0, 1  # the cells that every world starts with
ALL_SOLID = 0b1111


class Cell(NamedTuple):
    """Its quarters go from left to right, and then down."""

    tiles: tuple[int, int, int, int]
    palette: int
    solid: int  # a bit for each quarter, the first lowest
    kinds: tuple[str, str, str, str]  # empty for none
    beneath: int  # the cell that is left when its top tile is taken away


class Band(NamedTuple):
    """Lines that scroll more slowly than the rest. They start where the band before ends."""

    end: int
    speed: int  # in sixteenths of the camera's


class WorldObject(Struct, frozen=True):
    kind: str
    x: int  # of its top left corner
    y: int
    width: int
    height: int
    properties: dict[str, int]
    choices: dict[str, str] = {}  # properties whose value is an enum's, as one of the kinds


class World(Struct, frozen=True):
    """`EMPTY` shows the backdrop. `OUTSIDE` does too, is solid, and pads the right side."""

    name: str
    width: int  # in pixels
    height: int
    tiles: bytes
    palette: list[int]  # as a screen's
    cells: list[Cell]
    layout: Layout
    kinds: dict[str, int]  # every class that its files define, with the number it wants, or 0
    objects: tuple[WorldObject, ...] = ()
    properties: tuple[str, ...] = ()  # all that its objects can have
    animations: tuple[TileAnimation, ...] = ()
    fractions: tuple[str, ...] = ()  # the properties whose values are in 256ths
    may_animate: bool = False  # its tilesets have animated tiles, whether or not it shows one
    bands: tuple[Band, ...] = ()
    sources: dict[str, int] = {}  # as a screen's
    has_given_palettes: bool = False
    lean: "LeanWorld | None" = None

    @property
    def scrolls_across(self) -> bool:
        return self.width > WIDTH

    @property
    def scrolls_down(self) -> bool:
        return self.height > HEIGHT

    @property
    def interface(self) -> WorldInterface:
        kinds = dict(sorted(self.kinds.items()))
        is_animated = self.may_animate or bool(self.animations)
        properties, fractions = sorted(self.properties), sorted(self.fractions)
        return WorldInterface(
            self.name, kinds, properties, is_animated, fractions, bool(self.bands)
        )


class LeanWorld(Struct, frozen=True):
    """The same world with fewer cells that the map never places, for a ROM that has less room."""

    world: World
    warnings: list[Diagnostic]
