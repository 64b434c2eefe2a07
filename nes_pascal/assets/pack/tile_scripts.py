"""Turns a screen's animated tiles into a script for runtime/boards/animated_tiles.s.

Tiles whose animations last equally long make one track. A script is the number of its tracks and
their addresses, the most urgent first; then the tracks, and the tiles' frames. A track gives each
tile its first frame, and then loops through the changes. Each step has four bytes: how many frames
pass until the next, the address of a tile's frame, and the tile's number. An address without its
top bit is instead that of the next step.
"""

from collections import Counter, deque
from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from math import lcm
from typing import NamedTuple

from nes_pascal.assets.models.screens import TileAnimation
from nes_pascal.assets.models.tiles import TILE_BYTES
from nes_pascal.assets.pack.labels import far_pointers
from nes_pascal.assets.pack.shelf import Blob, Shelf, byte_lines
from nes_pascal.diagnostics import Code, Failure, Location

MOST_BYTES = 8000  # so that a script fits any bank
MOST_TRACKS = 32
MOST_LATE = 30  # frames, however slow a tile's animation is
_LONGEST_WAIT = 127
_LONGEST_TRIAL = 3600  # frames; if tracks meet only later than that, a tile is late at worst
_STEP_BYTES = 4


class Change(NamedTuple):
    time: int  # from 1 to its track's length
    lasts: int
    tile: int
    pattern: bytes


class Track(NamedTuple):
    length: int
    firsts: tuple[tuple[int, bytes], ...]  # each tile's number and first frame
    changes: tuple[Change, ...]

    @property
    def burst(self) -> int:
        return max(Counter(change.time for change in self.changes).values())


Script = tuple[Track, ...]


class _Step(NamedTuple):
    wait: int
    tile: int = 0
    pattern: bytes = b""  # without one, it only waits


def script_of(
    name: str, animations: Iterable[TileAnimation], per_vblank: int, at: Location
) -> Script:
    """Refuses what cannot be played as it was drawn."""
    by_length: dict[int, list[TileAnimation]] = {}
    for each in sorted(set(animations), key=lambda each: each.tile):
        if len(set(each.patterns)) > 1:
            by_length.setdefault(sum(each.ticks), []).append(each)
    tracks = (_track(length, own) for length, own in by_length.items())
    script = tuple(sorted(tracks, key=lambda track: min(each.lasts for each in track.changes)))
    if len(script) > MOST_TRACKS:
        message = (
            f"screen `{name}` has animations of {len(script)} lengths, and {MOST_TRACKS} can play"
        )
        raise Failure.of(Code.TOO_MANY_TILES, at, message, "let more of them last equally long")
    if (size := script_bytes(script)) > MOST_BYTES:
        message = f"the animated tiles of screen `{name}` take {size} bytes, and {MOST_BYTES} fit"
        hint = "use fewer frames, or let fewer tiles change; each 8x8 frame takes up to 20 bytes"
        raise Failure.of(Code.TOO_MANY_TILES, at, message, hint)
    if backlog := _backlog(script, per_vblank):
        waiting, frames = backlog
        message = (
            f"screen `{name}` has {waiting} tiles to change at once, and some within {frames} "
            f"{'frame' if frames == 1 else 'frames'}; this program can send {per_vblank} a frame"
        )
        hint = (
            "animate fewer different 8x8 tiles, or give their frames more time;\n"
            "text, fades, `background_queue` and a vblank callback all take from the same time"
        )
        raise Failure.of(Code.VBLANK_OVERRUN, at, message, hint)
    return script


def _track(length: int, animations: list[TileAnimation]) -> Track:
    changes = []
    for each in animations:
        patterns = pairwise([*each.patterns, each.patterns[0]])
        own = [(t, b) for t, (a, b) in zip(accumulate(each.ticks), patterns, strict=True) if a != b]
        ends = [*(time for time, _ in own[1:]), own[0][0] + length]
        changes += [Change(t, end - t, each.tile, p) for (t, p), end in zip(own, ends, strict=True)]
    firsts = tuple((each.tile, each.patterns[0]) for each in animations)
    return Track(length, firsts, tuple(sorted(changes)))


@lru_cache(maxsize=256)  # the rooms of one map tend to have the same script
def _backlog(script: Script, per_vblank: int) -> tuple[int, int] | None:
    """Plays it as the runtime does, from a moment at which all tracks start again.

    If a tile is not sent before it changes again, gives how many had piled up, and its time.
    """
    if sum(track.burst for track in script) <= per_vblank:
        return None
    trial = min(2 * lcm(*(track.length for track in script)), _LONGEST_TRIAL)
    coming = deque(
        sorted(
            (start + change.time, urgency, change.lasts)
            for urgency, track in enumerate(script)
            for start in range(-track.length, max(trial, track.length), track.length)
            for change in track.changes
            if start + change.time >= 0
        )
    )
    waiting: list[tuple[int, int, int]] = []
    now = most = 0
    while coming or waiting:
        now, most = (now + 1, most) if waiting else (coming[0][0], 0)
        while coming and coming[0][0] <= now:
            due, urgency, lasts = coming.popleft()
            heappush(waiting, (urgency, due, min(lasts, MOST_LATE)))
        most = max(most, len(waiting))
        if missed := [frames for _, due, frames in waiting if now - due >= frames]:
            return min(most, sum(len(track.firsts) for track in script)), min(missed)
        for _ in range(min(per_vblank, len(waiting))):
            heappop(waiting)
    return None


def _steps(track: Track) -> tuple[list[_Step], list[_Step]]:
    """Those that are taken once, and those of the loop."""

    def listed(changes: list[tuple[int, int, bytes]], end: int) -> list[_Step]:
        steps = []
        for (time, tile, pattern), (later, _, _) in pairwise([*changes, (end, 0, b"")]):
            rests, wait = divmod(later - time, _LONGEST_WAIT)
            steps += [_Step(wait, tile, pattern), *[_Step(_LONGEST_WAIT)] * rests]
        return steps

    first = track.changes[0].time
    loop = [(each.time, each.tile, each.pattern) for each in track.changes]
    return listed([(0, *each) for each in track.firsts], first), listed(loop, first + track.length)


def _patterns(script: Script) -> list[bytes]:
    return list(dict.fromkeys(change.pattern for track in script for change in track.changes))


def script_bytes(script: Script) -> int:
    steps = sum(1 + sum(map(len, _steps(track))) for track in script)
    return 1 + 2 * len(script) + _STEP_BYTES * steps + TILE_BYTES * len(_patterns(script))


def _lines(label: str, script: Script) -> list[str]:
    frames = {
        pattern: f"{label}_frames+{TILE_BYTES * n}" for n, pattern in enumerate(_patterns(script))
    }
    lines = [f"{label}: .byte {len(script)}", *(f".addr {label}_{n}" for n in range(len(script)))]

    def jump(wait: int, target: str) -> str:
        return f".byte {wait},<({target}),>({target}) & $7F,0"

    for number, track in enumerate(script):
        loop = f"{label}_{number}_loop"
        for start, steps in zip((f"{label}_{number}", loop), _steps(track), strict=True):
            lines.append(f"{start}:")
            for count, (wait, tile, pattern) in enumerate(steps, 1):
                if frame := frames.get(pattern):
                    lines.append(f".byte {wait},<({frame}),>({frame}),{tile}")
                else:
                    lines.append(jump(wait, f"{start}+{_STEP_BYTES * count}"))
        lines.append(jump(0, loop))
    return [*lines, f"{label}_frames:", *byte_lines(b"".join(frames))]


def pack_scripts(scripts: dict[str, Script], per_vblank: int, shelf: Shelf) -> None:
    """There is one for each screen, in their order."""
    blobs: dict[Script, Blob] = {}
    for name, script in [("none", ()), *scripts.items()]:
        if script not in blobs:
            label = f"nes_tile_script_{len(blobs)}"
            blobs[script] = Blob(label, "screens", name, _lines(label, script))
    is_far = shelf.store("tile_scripts", list(blobs.values()))
    labels = [blobs[script].label for script in [(), *scripts.values()]]
    shelf.lines += far_pointers("nes_tile_script", labels, is_far)
    shelf.board_files.append("animated_tiles")
    shelf.defines["TILE_TRACKS"] = max(map(len, blobs))
    at_once = max(sum(track.burst for track in script) for script in blobs)
    shelf.defines["STAGED_TILES"] = min(at_once, per_vblank)
