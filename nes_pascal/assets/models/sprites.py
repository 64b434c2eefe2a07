"""A sprite asset, whatever format it came in."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from nes_pascal.assets.models.interface import SpriteInterface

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


class Frame(NamedTuple):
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


class Animation(NamedTuple):
    loops: bool
    frames: list[Frame]


class SpriteAsset(NamedTuple):
    name: str
    animations: dict[str, Animation]
    tiles: Sequence[str] = ()  # the pixels of each, in hexadecimal
    is_colored: bool = False  # a pixel is an NES colour or `CLEAR`, and not a value from 0 to 3
    is_raw: bool = True  # it has no tiles of its own, and numbers those of the ROM's `chr`
    palette_number: int | None = None
    slots: Sequence[tuple[int, int]] = ()  # places in that palette, from 0, and their colours

    def with_components(
        self, change: Callable[[list[Component]], list[Component]]
    ) -> "SpriteAsset":
        def changed(animation: Animation) -> Animation:
            frames = [
                each._replace(components=change(each.components)) for each in animation.frames
            ]
            return animation._replace(frames=frames)

        return self._replace(animations={k: changed(each) for k, each in self.animations.items()})

    @property
    def interface(self) -> SpriteInterface:
        counts = {name: len(animation.frames) for name, animation in self.animations.items()}
        frames = (frame for animation in self.animations.values() for frame in animation.frames)
        entries = max(len(frame.components) for frame in frames)
        return SpriteInterface(self.name, counts, entries, self.is_raw, self.is_colored)

    @staticmethod
    def from_json(row: list[Any]) -> "SpriteAsset":
        def frame(duration: int, components: list[list[int]], box: list[int] | None) -> Frame:
            return Frame(duration, [Component(*c) for c in components], Box(*box) if box else None)

        name, animations, *rest = row
        return SpriteAsset(
            name,
            {
                key: Animation(loops, [frame(*each) for each in frames])
                for key, (loops, frames) in animations.items()
            },
            *rest,
        )
