"""What code says of the assets and of the hardware. The notes of all routines add up to one."""

from dataclasses import dataclass, field

from nes_pascal.assets.models.interface import CellName, FrameReference, TextColor, TextUse
from nes_pascal.diagnostics import Position

AssetName = str | FrameReference | CellName | TextColor
DRAW, ANIMATE = "draw", "animate"


@dataclass
class Notes:
    """A dictionary has the first place for each of its keys."""

    used_sprite_assets: set[str] = field(default_factory=set)
    named_entries: dict[int, Position] = field(default_factory=dict)
    calls: dict[str, Position] = field(default_factory=dict)  # `DRAW` and `ANIMATE`
    sprite_palettes: set[int] = field(default_factory=set)
    tinted_palettes: set[int] = field(default_factory=set)  # of which it may set a colour
    recolorings: dict[int, Position] = field(
        default_factory=dict
    )  # palettes that figures are given
    drawn_assets: dict[str, Position] = field(default_factory=dict)  # whose frames `nes.draw` names
    uses_sprite_zero: bool = False
    casts_to_sprite: bool = False
    has_status: bool = False
    has_odd_status_rows: bool = False
    # What the program's text is made of:
    printed: set[int] = field(default_factory=set)
    possible: set[int] = field(default_factory=set)
    written: set[int] = field(default_factory=set)  # anywhere in the source
    prints_variables: bool = False
    computes_text: bool = False

    def absorb(self, later: "Notes") -> None:
        for name, theirs in vars(later).items():
            if isinstance(mine := getattr(self, name), dict):
                mine |= {key: at for key, at in theirs.items() if key not in mine}
            elif theirs:
                setattr(self, name, mine | theirs)

    def text_use(self) -> TextUse:
        in_variables = range(256) if self.computes_text else self.written
        possible = self.possible.union(in_variables if self.prints_variables else ())
        return TextUse(sorted(self.printed), sorted(possible), [])
