"""What the runtime reads of figures. runtime/core/nes.inc lays out a metasprite's frame."""

import json
from collections.abc import Collection, Iterable
from hashlib import blake2b
from itertools import pairwise

from nes_pascal.assets.models.interface import AssetUse, FrameReference
from nes_pascal.assets.models.sprites import Frame, SpriteAsset
from nes_pascal.assets.pack.drawn_frames import free_sprites, pack_drawn_frames
from nes_pascal.assets.pack.figure_loading import pack_loaded_tiles
from nes_pascal.assets.pack.progress import progress_tables
from nes_pascal.assets.pack.shapes import Shapes, shape_of
from nes_pascal.assets.pack.shelf import Blob, Shelf, bank_symbol, packed_bytes
from nes_pascal.cartridge.memory_map import OAM_ENTRIES
from nes_pascal.types import FRAME

NO_ASSET = 255
NO_ENTRIES = 1
_DRAWING_BYTES = 4  # that start a frame
_SHOWN = 1  # this flag is combined with the attributes as the flips are, so they cancel it
FrameKey = tuple[str, str, int]


def _row(values: Iterable[int]) -> str:
    return ".byte " + ",".join(str(value & 255) for value in values)


def _table(name: str, values: Iterable[int]) -> list[str]:
    return [f".export {name}", f"{name}: {_row(values)}"]


def pack_sprites(
    by_name: dict[str, SpriteAsset], use: AssetUse, features: Collection[str], shelf: Shelf
) -> None:
    names = dict.fromkeys(each.asset for each in use.frames)
    loaded = {name: tiles for name in names if (tiles := by_name[name].loaded)}
    if "metasprites" in features:
        _pack_metasprites(by_name, use, features, shelf)
    if use.drawing and "drawn_sprites" in features:
        shelf.lines += free_sprites(use.drawing.entries)
    if "sprite_rotation" in features:
        shelf.lines.append(f".exportzp nes_last_used_entry = {4 * _last_entry(use, features)}")
    if "figure_draw" in features:
        pack_drawn_frames(by_name, use, features, list(loaded), shelf)
    if "animation_progress" in features or "wide_progress" in features:
        shelf.lines += progress_tables(by_name, use, 1 + ("wide_progress" in features))
    if loaded and ("metasprite_draw" in features or "figure_draw" in features):
        pack_loaded_tiles(loaded, use, features, shelf)


def _last_entry(use: AssetUse, features: Collection[str]) -> int:
    """That can show. `nes.sprite_show` links `sprite_y`, and may be given any sprite."""
    held = (entry for each in use.holders for entry in each.entries)
    return OAM_ENTRIES - 1 if "sprite_y" in features else max(held, default=0)


def _pack_metasprites(
    by_name: dict[str, SpriteAsset], use: AssetUse, features: Collection[str], shelf: Shelf
) -> None:
    following = _successors(by_name, use, "metasprite_animation" in features)
    frames = {key: by_name[key[0]].animations[key[1]].frames[key[2]] for key in following}
    owners = [use.frames[each.frame - 1].asset for each in use.instances]
    shapes = None
    if "metasprite_draw" in features:
        entries = zip(owners, (each.entries for each in use.instances), strict=True)
        shapes = Shapes((shape_of(key[0], frame) for key, frame in frames.items()), entries)
    figures: dict[str, list[str]] = {}
    numbers = {each: number for number, each in enumerate(use.frames, 1)}
    for key, frame in frames.items():
        facts = _facts(numbers.get(FrameReference(*key), 0), frame, following[key], features)
        figures.setdefault(key[0], []).extend(_frame(key, frame, facts, shapes))
    for name, lines in shapes.lines.items() if shapes else ():
        figures[name] += lines
    blobs = [Blob(_figure_label(name), "sprites", name, lines) for name, lines in figures.items()]
    if shelf.store("figures", blobs, is_hot=True):
        shelf.lines += [f".export {bank_symbol(blob.label)}" for blob in blobs]
        banks = ",".join(bank_symbol(_figure_label(name)) for name in owners)
        shelf.lines += [".export nes_metasprite_bank", f"nes_metasprite_bank: .byte {banks}"]
    shelf.lines += _frame_tables(use, features)
    if shapes:
        last_fact = _DRAWING_BYTES - 1 + packed_bytes(_facts(0, Frame(0, [], None), None, features))
        shelf.lines += [f".exportzp nes_last_frame_fact = {last_fact}", *_entry_tables(use)]
        shelf.lines += _safe_area(frames.values(), use.sprite_height) + shapes.fixed_lines(
            use.has_gaps
        )


def _successors(
    by_name: dict[str, SpriteAsset], use: AssetUse, is_animated: bool
) -> dict[FrameKey, FrameKey | None]:
    """For each frame that can show, the one that its animation goes on to."""
    following: dict[FrameKey, FrameKey | None] = {}
    for reference in use.frames:
        following.setdefault(_start_of(reference), None)
        if reference.frame is None and is_animated:
            animation = by_name[reference.asset].animations[reference.animation]
            keys = [(reference.asset, reference.animation, n) for n in range(len(animation.frames))]
            following |= zip(keys, [*keys[1:], keys[0] if animation.loops else None], strict=True)
    return following


def _start_of(reference: FrameReference) -> FrameKey:
    return reference.asset, reference.animation, reference.frame or 0


def _digest(value: object) -> str:
    return blake2b(json.dumps(value).encode(), digest_size=8).hexdigest()


def _figure_label(name: str) -> str:
    return f"nes_figure_{_digest(name)}"


def _label(key: FrameKey) -> str:
    """The same in every build, so that a reload can find where a frame has gone, and its bank."""
    return f"nes_look_{_digest(key[0])}_{_digest(key)}"


def _frame(key: FrameKey, frame: Frame, facts: list[str], shapes: Shapes | None) -> list[str]:
    label = _label(key)
    if not shapes:
        return [f".export {label} := * - {_DRAWING_BYTES}", *facts]
    drawing = [shapes.jump_to(shape_of(key[0], frame)), _row([len(frame.components)])]
    looks = (_row((each.attributes ^ _SHOWN, each.tile)) for each in reversed(frame.components))
    return [f".export {label}", f"{label}:", *drawing, *facts, *looks]


def _facts(
    number: int, frame: Frame, successor: FrameKey | None, features: Collection[str]
) -> list[str]:
    """Each needs those before it, which keep it in its place."""
    lines = []
    has_number = "metasprite_reading" in features
    has_box = has_number or "metasprite_bounds" in features
    if has_box or "metasprite_animation" in features:
        lines += [_row([frame.duration]), f".addr {_label(successor) if successor else 0}"]
    if has_box:
        x, y, width, height = frame.bounds
        lines.append(_row((width if height else 0, x, -x - width, height, y, -y - height)))
    return [*lines, f".word {number}"] if has_number else lines


def _safe_area(frames: Iterable[Frame], height: int) -> list[str]:
    """How far from its anchor any sprite's centre is, and where that keeps it on the screen."""
    centres = ((part.x + 4, part.y + height // 2) for frame in frames for part in frame.components)
    reach = max((abs(offset) for centre in centres for offset in centre), default=0)
    sizes = {"reach": reach, "safe_width": 248 - 2 * reach, "safe_height": 232 - 2 * reach}
    return [f".exportzp nes_{name} = {max(size, 0)}" for name, size in sizes.items()]


def _addresses(name: str, labels: list[str]) -> list[str]:
    listed = ",".join(labels)
    halves = [f"{name}_low: .lobytes {listed}", f"{name}_high: .hibytes {listed}"]
    return [f".export {name}_low, {name}_high", *halves]


def _frame_tables(use: AssetUse, features: Collection[str]) -> list[str]:
    """With wide numbers, the tables that a byte indexes hold only what metasprites start on."""
    labels = [_label(_start_of(each)) for each in use.frames]
    names = list(dict.fromkeys(reference.asset for reference in use.frames))
    owners = [NO_ASSET, *(names.index(reference.asset) for reference in use.frames)]
    first = [each.frame for each in use.instances]
    is_narrow = FRAME.holds(len(use.frames)) and "wide_frame" not in features
    if is_narrow:
        lines = _addresses("nes_frame", labels) + _table("nes_metasprite_first_frame", first)
    else:
        lines = _addresses("nes_frame", [labels[number - 1] for number in first])
        lines += _table("nes_metasprite_first_frame", range(1, len(first) + 1))
    if "metasprite_frame" in features:
        lines += _table("nes_frame_asset", owners if is_narrow else [NO_ASSET])
        lines += _table("nes_metasprite_asset", (owners[number] for number in first))
    if "wide_frame" in features:
        lines += _addresses("nes_wide_frame", ["0", *labels])
        lines += _table("nes_wide_frame_asset", owners)
    return lines


def _entry_tables(use: AssetUse) -> list[str]:
    offsets = [[4 * entry for entry in each.entries] for each in use.instances]
    following = {at: after for own in offsets if own for at, after in pairwise([*own, own[-1] + 4])}
    lines = _table("nes_metasprite_first_entry", (own[0] if own else NO_ENTRIES for own in offsets))
    lines += _table("nes_metasprite_end_entry", (own[-1] + 4 if own else 0 for own in offsets))
    if use.has_gaps:
        low, high = min(following), max(following)
        lines.append(f".export nes_next_entry := * - {low}")
        lines.append(_row(following.get(offset, 0) for offset in range(low, high + 1)))
    return lines
