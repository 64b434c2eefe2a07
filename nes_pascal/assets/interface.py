"""What the compiler may know about assets, and what it asks of them in return.

Nothing here depends on pixels, offsets or durations, so changing those never recompiles.
"""

from typing import Any, NamedTuple


class SpriteInterface(NamedTuple):
    name: str
    animations: dict[str, int]  # how many frames each has
    entries: int  # the sprites in its largest frame


class AssetInterface(NamedTuple):
    sprites: tuple[SpriteInterface, ...] = ()
    has_nametable: bool = False
    has_collision_map: bool = False


class FrameReference(NamedTuple):
    asset: str
    animation: str
    frame: int | None  # None: the whole animation

    @property
    def name(self) -> str:
        return f"{self.asset}.{self.animation}{'' if self.frame is None else f'_{self.frame}'}"


class Instance(NamedTuple):
    """One metasprite."""

    frame: int  # the id that it starts on
    entries: list[int]  # its OAM entries


class AssetUse(NamedTuple):
    frames: list[FrameReference]  # a frame's or animation's id is its place here, from 1
    instances: list[Instance]
    placeholder_tiles: bool

    @staticmethod
    def from_json(row: list[Any]) -> "AssetUse":
        frames, instances, placeholder_tiles = row
        return AssetUse(
            [FrameReference(*frame) for frame in frames],
            [Instance(*instance) for instance in instances],
            placeholder_tiles,
        )
