"""What a program claims at compile time: OAM entries, metasprites, frames and other assets."""

from nes_pascal.assets.interface import (
    AssetInterface,
    AssetUse,
    FrameReference,
    Instance,
    SpriteInterface,
)
from nes_pascal.datatypes import ANIMATION, FRAME, Type
from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.semantics.typed import Constant, Handle

OAM_ENTRIES = 64
MAX_FRAME_IDS = 255


class Resources:
    def __init__(self, assets: AssetInterface, reporter: Reporter) -> None:
        self.assets = assets
        self.reporter = reporter
        self.sprite_assets = {asset.name.lower(): asset for asset in assets.sprites}
        self.used_sprite_assets: set[str] = set()
        self.named_entries: set[int] = set()
        self.sprites: list[Handle] = []
        self.metasprites: list[tuple[Handle, int]] = []  # with the frame that each starts on
        self.frame_ids: dict[FrameReference, int] = {}
        self.metasprite_entries: list[int] = []
        self.uses_sprite_zero = False

    def member(
        self, asset: SpriteInterface, at: Position, key: str, wanted: Type | None
    ) -> Constant | None:
        """The frame `walk_0` or the animation `walk`. If a name is both, `wanted` decides."""
        found: dict[Type | None, FrameReference] = {}
        stem, _, number = key.rpartition("_")
        for animation, count in asset.animations.items():
            if animation.lower() == key:
                found[ANIMATION] = FrameReference(asset.name, animation, None)
            if animation.lower() == stem and number in map(str, range(count)):
                found[FRAME] = FrameReference(asset.name, animation, int(number))
        self.used_sprite_assets.add(asset.name)
        if not found:
            return None
        reference = found.get(wanted) or next(iter(found.values()))
        if reference not in self.frame_ids and len(self.frame_ids) == MAX_FRAME_IDS:
            message = f"the program names more than {MAX_FRAME_IDS} frames and animations"
            hint = "frames that only play as part of an animation do not count"
            self.reporter.report(Code.TOO_MANY_NAMED_FRAMES, at, message, hint)
        identity = self.frame_ids.setdefault(reference, len(self.frame_ids) + 1)
        return Constant(
            at, ANIMATION if reference.frame is None else FRAME, min(identity, MAX_FRAME_IDS)
        )

    def asset_of(self, frame_id: int) -> str:
        return list(self.frame_ids)[frame_id - 1].asset

    def settle(self) -> AssetUse:
        """Hands out OAM entries: named ones stay put, sprites come next and metasprites last."""
        free = [entry for entry in range(OAM_ENTRIES) if entry not in self.named_entries]
        claims = [(handle, 1) for handle in self.sprites] + [
            (handle, self.sprite_assets[handle.asset.lower()].entries)
            for handle, _ in self.metasprites
        ]
        granted: dict[Handle, list[int]] = {}
        for handle, count in claims:
            if count > len(free) or len(granted) == OAM_ENTRIES:
                self._report_too_many(handle, claims)
                return AssetUse([], [], False)
            granted[handle], free = free[:count], free[count:]
        for handle in self.sprites:
            handle.value = granted[handle][0]
        instances = [Instance(frame, granted[handle]) for handle, frame in self.metasprites]
        self.metasprite_entries = [entry for each in instances for entry in each.entries]
        return AssetUse(list(self.frame_ids), instances, self.uses_sprite_zero)

    def _report_too_many(self, handle: Handle, claims: list[tuple[Handle, int]]) -> None:
        needed = len(self.named_entries) + sum(max(count, 1) for _, count in claims)
        message = f"the program needs {needed} hardware sprites, and the NES has {OAM_ENTRIES}"
        hint = "each metasprite takes as many as the largest frame of its asset"
        self.reporter.report(Code.TOO_MANY_SPRITES, handle.at, message, hint)
