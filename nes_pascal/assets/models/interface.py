"""What the compiler may know about assets, and what it asks of them in return.

Nothing here depends on pixels, offsets or durations, so changing those never recompiles.
"""

from hashlib import blake2b
from typing import NamedTuple

from msgspec import Struct

BLANK_SCREEN = "(blank)"  # of a program that needs palettes, and names no screen


class SpriteInterface(Struct, frozen=True, tag="sprites"):
    name: str
    animations: dict[str, int]  # how many frames each has
    entries: int  # the sprites in its largest frame
    is_raw: bool = True  # its tiles are in the ROM's `chr`
    is_colored: bool = False
    tall_entries: int = 0  # likewise, if sprites are 8x16
    palette_number: int | None = None


class ScreenInterface(Struct, frozen=True, tag="screens"):
    name: str
    has_collision_map: bool
    is_raw: bool
    is_animated: bool = False  # as its option says, whatever is drawn


class WorldInterface(Struct, frozen=True, tag="worlds"):
    name: str
    kinds: dict[str, int]  # the classes of its tiles and objects, with the number each wants, or 0
    properties: list[str]  # of its objects
    is_animated: bool
    fractions: list[str] = []  # the properties that are fixed-point
    has_bands: bool = False


class SheetInterface(Struct, frozen=True, tag="sheets"):
    name: str
    cells: list[str]


class TextsInterface(Struct, frozen=True, tag="texts"):
    name: str
    passages: dict[str, list[str]]  # each with its placeholders
    phrases: dict[str, list[str]]


class DataInterface(Struct, frozen=True, tag="data"):
    name: str
    shape: list[int]
    fields: dict[str, str]  # each one's type; a single field without a name is no record
    kinds: list[str]  # of the objects in it, numbered from 1


class SongInterface(Struct, frozen=True, tag="music"):
    name: str


class SoundInterface(Struct, frozen=True, tag="sounds"):
    name: str


AnyInterface = (
    SpriteInterface
    | ScreenInterface
    | WorldInterface
    | SheetInterface
    | TextsInterface
    | DataInterface
    | SongInterface
    | SoundInterface
)


def data_symbol(name: str, stripe: int) -> str:
    return f"nes_data_{blake2b(name.encode(), digest_size=8).hexdigest()}_{stripe}"


class AssetInterface(NamedTuple):
    sprites: tuple[SpriteInterface, ...] = ()
    has_nametable: bool = False
    has_collision_map: bool = False
    screens: tuple[ScreenInterface, ...] = ()
    worlds: tuple[WorldInterface, ...] = ()
    sheets: tuple[SheetInterface, ...] = ()
    texts: tuple[TextsInterface, ...] = ()
    data: tuple[DataInterface, ...] = ()
    music: tuple[SongInterface, ...] = ()
    sounds: tuple[SoundInterface, ...] = ()
    has_font: bool = False
    sprite_height: int = 8
    optional: frozenset[str] = frozenset()  # such as `screens.title`: no warning if it is unused


class FrameReference(Struct, frozen=True, tag=True):
    asset: str
    animation: str
    frame: int | None  # None: the whole animation

    @property
    def name(self) -> str:
        return f"{self.asset}.{self.animation}{'' if self.frame is None else f'_{self.frame}'}"


class CellName(Struct, frozen=True, tag=True):
    sheet: str
    cell: str

    @property
    def name(self) -> str:
        return f"{self.sheet}.{self.cell}"


class TextColor(Struct, frozen=True, tag=True):
    color: int

    @property
    def name(self) -> str:
        return f"${self.color:02X}"


class Instance(Struct, frozen=True):
    """One metasprite, or all that `nes.draw` shows."""

    frame: int  # the id that it starts on
    entries: list[int]  # its OAM entries
    file: str = ""  # where it is created, for a failed check
    line: int = 0


class TextUse(Struct, frozen=True):
    """Character codes."""

    printed: list[int]
    possible: list[int]  # a variable that is printed may hold these
    of_checks: list[int]


class Filling(Struct, frozen=True):
    """Where a placeholder's value is, or else what is wrong with it."""

    name: str
    kind: str = ""  # unsigned, signed, char, string or phrase
    variable: str = ""  # its name in Pascal, and then its label
    offset: int = 0
    size: int = 0  # of a scalar
    stride: int = 0  # from one of those bytes to the next
    letters: int = 0  # at most
    problem: str = ""
    hint: str = ""


class AssetUse(Struct, frozen=True):
    frames: list[FrameReference]  # a frame's or animation's id is its place here, from 1
    instances: list[Instance]
    placeholder_tiles: bool
    screens: list[str]  # a screen's id is its place here, from 1
    data: list[str]
    sprite_palettes: list[int]  # those that the program sets itself
    numbers_sprite_tiles: bool  # it shows hardware sprites, whose tiles are the ROM's `chr`
    has_colored_sprites: bool
    music: list[str]  # these two are numbered as screens are
    sounds: list[str]
    text: TextUse
    screen_pairs: list[list[str]]  # those that show together
    figure_tiles_per_vblank: int | None = None  # there is time for; None if no figure is drawn
    cells: list[CellName | TextColor] = []  # the id of each is its place here, from 1
    has_animated_screens: bool = False
    tiles_per_vblank: int = 0  # how many animated ones there is time to send
    drawing: Instance | None = None  # if the program calls `nes.draw`
    has_colored_frames: bool = False
    sprite_height: int = 8
    worlds: list[str] = []  # numbered as screens are
    has_bands: bool = False
    has_odd_status_rows: bool = False  # or may have
    object_properties: list[str] = []  # those that the program reads
    texts: list[str] = []  # such as `story.welcome`; numbered as screens are
    fillings: list[Filling] = []

    @property
    def has_gaps(self) -> bool:
        """Whether something else lies between the entries of a metasprite."""
        spans = (each.entries for each in self.instances if each.entries)
        return any(own[-1] - own[0] >= len(own) for own in spans)

    @property
    def holders(self) -> list[Instance]:
        return [*self.instances, *([self.drawing] if self.drawing else [])]
