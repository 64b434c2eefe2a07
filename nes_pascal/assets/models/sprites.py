"""A sprite asset, whatever format it came in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from nes_pascal.assets.models.interface import SpriteInterface
from nes_pascal.assets.models.tall_sprites import paired

CLEAR = 255


class Component(NamedTuple):
    x: int  # of its corner, from the anchor
    y: int
    tile: int
    attributes: int


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Frame(Struct, frozen=True):
    duration: int
    components: list[Component]
    box: Box | None

    @property
    def bounds(self) -> Box:
        """All zeros if there is nothing to bound, or more than a `nes_rect` can hold."""
        if self.box or not self.components:
            return self.box or Box(0, 0, 0, 0)
        xs, ys = [each.x for each in self.components], [each.y for each in self.components]
        box = Box(min(xs), min(ys), max(xs) + 8 - min(xs), max(ys) + 8 - min(ys))
        return box if max(box.width, box.height) <= 255 else Box(0, 0, 0, 0)


class Animation(Struct, frozen=True):
    loops: bool
    frames: list[Frame]


class LoadedTiles(Struct, frozen=True):
    """Those of a figure that is in CHR-RAM only while it is shown. Its frames number them."""

    chr: bytes
    free_pages: int  # what the ROM's numbered tiles leave for all such figures


class SpriteAsset(Struct, frozen=True):
    name: str
    animations: dict[str, Animation]
    tiles: Sequence[bytes] = ()  # the pixels of each
    is_colored: bool = False  # a pixel is an NES colour or `CLEAR`, and not a value from 0 to 3
    is_raw: bool = True  # it has no tiles of its own, and numbers those of the ROM's `chr`
    palette_number: int | None = None
    slots: Sequence[tuple[int, int]] = ()  # places in that palette, from 0, and their colours
    loaded: LoadedTiles | None = None  # set once it is arranged

    def with_components(
        self, change: Callable[[list[Component]], list[Component]]
    ) -> "SpriteAsset":
        return self.with_frames(lambda each: replace(each, components=change(each.components)))

    def with_frames(self, change: Callable[[Frame], Frame]) -> "SpriteAsset":
        def changed(animation: Animation) -> Animation:
            return replace(animation, frames=list(map(change, animation.frames)))

        return replace(self, animations={k: changed(each) for k, each in self.animations.items()})

    def colors_of(self, tile: int) -> frozenset[int]:
        """None, if the program sees to its palettes."""
        return frozenset(self.tiles[tile]) - {CLEAR} if self.is_colored else frozenset()

    @property
    def interface(self) -> SpriteInterface:
        counts = {name: len(animation.frames) for name, animation in self.animations.items()}
        frames = (frame for animation in self.animations.values() for frame in animation.frames)
        shapes = {tuple(frame.components) for frame in frames}
        return SpriteInterface(
            self.name,
            counts,
            max(map(len, shapes)),
            self.is_raw,
            self.is_colored,
            max(len(paired(each, self.colors_of)) for each in shapes),
            self.palette_number,
        )
