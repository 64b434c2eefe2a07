"""Chooses the engine that a ROM's worlds need, and how each lies in the nametables.

A wide world lies across both nametables, with vertical mirroring. That leaves a status bar nowhere
to be once the world scrolls down. Such a world is doubled instead: with horizontal mirroring it is
drawn whole in the second nametable, and again below the bar in the first, so one of the two always
has the view in one piece. A bar with an odd number of rows needs that too, as it would share
attributes.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from nes_pascal.assets.models.worlds import CELL, Band, World
from nes_pascal.assets.pack.labels import exported
from nes_pascal.cartridge.boards import Board
from nes_pascal.diagnostics import Code, Diagnostic, Failure, Location
from nes_pascal.diagnostics.overflow import Overflow, Shortage

WORLD, STATUS = "world", "status"  # the features
_WORKS_WITH = ("fade", "objects", "rendering", "scroll_wide", "sprites", STATUS)
_NEED_THEIR_MIRRORING = {"second_screen", "scroll_wide"}
_READ_CELLS = {"world_solid", "world_kind", "world_cell", "cell_changes"}
_MOST_CELLS_IN_A_BYTE = 256


class WorldPlan(NamedTuple):
    worlds: Sequence[World]
    doubled: frozenset[str]
    mirroring: str  # of the cartridge, and so of screens
    switches_mirroring: bool

    @property
    def scrolls_across(self) -> bool:
        """The engine has one way at least."""
        return any(each.scrolls_across for each in self.worlds) or not self.scrolls_down

    @property
    def scrolls_down(self) -> bool:
        return any(each.scrolls_down for each in self.worlds)

    @property
    def near_columns(self) -> int:
        """As in runtime/world/world.inc."""
        return (24 if self.scrolls_down else 32) if self.scrolls_across else 16

    def defines(self, features: Collection[str]) -> dict[str, int]:
        sides = (side for each in self.worlds for side in (each.width, each.height))
        flags = {
            "WORLDS": True,
            "WORLDS_ACROSS": self.scrolls_across,
            "WORLDS_DOWN": self.scrolls_down,
            "WIDE_WORLDS": self.scrolls_across and len(self.doubled) < max(len(self.worlds), 1),
            "DOUBLED_WORLDS": bool(self.doubled),
            "SWITCHES_MIRRORING": self.switches_mirroring,
            "LARGE_WORLDS": max(sides, default=0) > CELL * _MOST_CELLS_IN_A_BYTE,
            "READS_CELLS": not _READ_CELLS.isdisjoint(features),
            **{f"HAS_{name.upper()}": name in features for name in _WORKS_WITH},
        }
        counts = {"BANDS": most} if (most := _most_bands(self.worlds)) else {}
        return {name: 1 for name, is_on in flags.items() if is_on} | counts


def _most_bands(worlds: Sequence[World]) -> int:
    return max((len(each.bands) for each in worlds), default=0)


def band_lines(worlds: Sequence[World]) -> Iterator[str]:
    """Tables for runtime/world/status_zones.inc. A band that a world lacks ends at 0."""
    for number in range(_most_bands(worlds)):
        bands = [(*each.bands[number:], Band(0, 0))[0] for each in worlds]
        yield from exported(f"nes_band_{number}_end", bytes(each.end for each in bands))
        yield from exported(f"nes_band_{number}_speed", bytes(each.speed for each in bands))


def plan_worlds(
    worlds: Sequence[World],
    features: Collection[str],
    has_odd_status_rows: bool,
    board: Board,
    mirroring: str,
    at: Location,
) -> WorldPlan:
    """`mirroring` is the manifest's. Raises `Overflow` if screens need it and the worlds cannot."""
    for world in (each for each in worlds if each.bands):
        _require_bands(world, has_odd_status_rows, board, at)
    names = frozenset(each.name for each in worlds)
    in_need = (each for each in worlds if each.scrolls_down or has_odd_status_rows)
    doubled = frozenset(each.name for each in in_need if STATUS in features)
    if doubled and not (board.sets_mirroring and any(each.scrolls_across for each in worlds)):
        doubled = names
    needed = "horizontal" if doubled else "vertical"
    is_wanted = not _NEED_THEIR_MIRRORING.isdisjoint(features)
    is_at_odds = is_wanted and mirroring != needed
    if is_at_odds and not board.sets_mirroring:
        raise _cannot_switch(needed, board, at)
    is_mixed = doubled not in (names, frozenset())
    return WorldPlan(worlds, doubled, mirroring if is_wanted else needed, is_mixed or is_at_odds)


def _cannot_switch(needed: str, board: Board, at: Location) -> Overflow:
    message = (
        f"the worlds need {needed} mirroring, the screens that scroll have the other kind, "
        f"and the board `{board.name}` cannot change it"
    )
    hint = f'set `mapper = "auto"`, or `mirroring = "{needed}"`'
    return _ruled_out("choice of mirroring", message, hint, at)


def _require_bands(world: World, has_odd_status_rows: bool, board: Board, at: Location) -> None:
    problem = f"world `{world.name}` has `parallax`"
    if has_odd_status_rows:
        message = f"{problem}, so the status bar's rows must be an even constant"
        hint = "call `nes.show_status` only with such as 0, 2 or 4"
        raise Failure.of(Code.BAD_ASSET_OPTION, at, message, hint)
    if not board.counts_lines:
        message = f"{problem}, and the board `{board.name}` cannot count the picture's lines"
        raise _ruled_out("line counter", message, 'set `mapper` to "auto" or "mmc3"', at)


def _ruled_out(lacking: str, message: str, hint: str, at: Location) -> Overflow:
    failure = Overflow([Diagnostic(Code.BAD_ASSET_OPTION, at, message, hint)])
    failure.shortage = Shortage(lacking, "parts", 1, 0, [])
    return failure
