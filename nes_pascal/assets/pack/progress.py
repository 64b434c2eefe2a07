"""The tables by which `nes.animate` moves on. See runtime/sprites/animation_progress.s."""

from nes_pascal.assets.models.interface import AssetUse, FrameReference
from nes_pascal.assets.models.sprites import SpriteAsset
from nes_pascal.assets.pack.labels import exported


def progress_tables(by_name: dict[str, SpriteAsset], use: AssetUse, number_bytes: int) -> list[str]:
    numbers = {each: number for number, each in enumerate(use.frames, 1)}
    following, ticks = [0], [0]
    for each in use.frames:
        animation = by_name[each.asset].animations[each.animation]
        after = 0 if each.frame is None else each.frame + 1
        if animation.loops:
            after %= len(animation.frames)
        following.append(numbers.get(FrameReference(each.asset, each.animation, after), 0))
        ticks.append(animation.frames[each.frame or 0].duration)
    lines = exported("nes_frame_ticks", bytes(ticks))
    for byte in range(number_bytes):
        lines += exported(f"nes_frame_after_{byte}", bytes(n >> 8 * byte & 255 for n in following))
    return lines
