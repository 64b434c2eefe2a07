"""The tables and frames that the metasprite runtime reads; runtime/core/nes.inc has the layout."""

import json
from collections.abc import Collection, Iterable
from hashlib import blake2b
from itertools import pairwise

from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.assets.models.sprites import Frame, SpriteAsset
from nes_pascal.assets.pack.shelf import Shelf

NO_ASSET = 255
NO_ENTRIES = 1
FrameKey = tuple[str, str, int]


def _row(values: Iterable[int]) -> str:
    return ".byte " + ",".join(str(value & 255) for value in values)


def _table(name: str, values: Iterable[int]) -> list[str]:
    return [f".export {name}", f"{name}: {_row(values)}"]


def pack_sprites(
    by_name: dict[str, SpriteAsset], use: AssetUse, features: Collection[str], shelf: Shelf
) -> None:
    animated = "metasprite_animation" in features
    following: dict[FrameKey, FrameKey | None] = {}
    for reference in use.frames:
        asset, name, number = reference.asset, reference.animation, reference.frame
        following.setdefault((asset, name, number or 0), None)
        if number is None and animated:
            animation = by_name[asset].animations[name]
            keys = [(asset, name, n) for n in range(len(animation.frames))]
            following |= zip(keys, [*keys[1:], keys[0] if animation.loops else None], strict=True)
    labels = {key: _label(key) for key in following}
    lines = [f".export {label}" for label in labels.values()]
    for (asset, name, number), successor in following.items():
        frame = by_name[asset].animations[name].frames[number]
        if "metasprite_bounds" in features:
            x, y, width, height = frame.bounds
            lines.append(_row((x, -x - width, width, y, -y - height, height)))
        if animated or "metasprite_bounds" in features:
            lines += [f".addr {labels[successor] if successor else 0}", _row([frame.duration])]
        lines.append(f"{labels[asset, name, number]}:")
        if "metasprite_draw" in features:
            lines += _components(frame)
    named = ",".join(labels[each.asset, each.animation, each.frame or 0] for each in use.frames)
    lines += [".export nes_frame_low, nes_frame_high"]
    lines += [f"nes_frame_low: .lobytes {named}", f"nes_frame_high: .hibytes {named}"]
    lines += _safe_area(by_name[asset].animations[name].frames[n] for asset, name, n in following)
    shelf.lines += lines + _instance_tables(use, features)


def _label(key: FrameKey) -> str:
    """The same in every build, so that a reload can find where a frame has gone."""
    return f"nes_look_{blake2b(json.dumps(key).encode(), digest_size=8).hexdigest()}"


def _components(frame: Frame) -> list[str]:
    parts = frame.components[::-1]
    rows = [(each.y + 4, each.x + 4) for each in parts] + [(p.attributes, p.tile) for p in parts]
    return [_row([len(rows)]), *map(_row, rows)]


def _safe_area(frames: Iterable[Frame]) -> list[str]:
    """How far from its anchor any sprite's centre is, and where that keeps it on the screen."""
    parts = (part for frame in frames for part in frame.components)
    reach = max((abs(offset + 4) for part in parts for offset in part[:2]), default=0)
    sizes = {"reach": reach, "safe_width": 249 - 2 * reach, "safe_height": 232 - 2 * reach}
    return [f".exportzp nes_{name} = {max(size, 0)}" for name, size in sizes.items()]


def _instance_tables(use: AssetUse, features: Collection[str]) -> list[str]:
    lines = _table("nes_metasprite_first_frame", (each.frame for each in use.instances))
    if "metasprite_frame" in features:
        names = list(dict.fromkeys(reference.asset for reference in use.frames))
        owners = [NO_ASSET, *(names.index(reference.asset) for reference in use.frames)]
        lines += _table("nes_frame_asset", owners)
        lines += _table("nes_metasprite_asset", (owners[each.frame] for each in use.instances))
    if "metasprite_draw" in features:
        offsets = [[4 * entry for entry in each.entries] for each in use.instances]
        first = (own[0] if own else NO_ENTRIES for own in offsets)
        following = {entry: after for own in offsets for entry, after in pairwise([*own, 0])}
        low, high = min(following, default=0), max(following, default=0)
        lines += _table("nes_metasprite_first_entry", first)
        lines += [f".export nes_next_entry := * - {low}"]
        lines.append(_row(following.get(offset, 0) for offset in range(low, high + 1)))
    return lines
