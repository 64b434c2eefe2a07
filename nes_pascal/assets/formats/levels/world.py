"""Makes a world of a level: numbers its cells, and finds what lies beneath each."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, takewhile

from msgspec import structs

from nes_pascal.assets.formats.levels.coloring import (
    EMPTY_CELL,
    MAX_FACES,
    OUTSIDE_CELL,
    Coloring,
    Colorist,
    Unfit,
)
from nes_pascal.assets.formats.levels.level import Level
from nes_pascal.assets.formats.levels.marking import explained
from nes_pascal.assets.formats.levels.stacks import Face, Mosaic, Stack, stacks_of
from nes_pascal.assets.models.atlases import compress
from nes_pascal.assets.models.tiles import TABLE_TILES, TILE_BYTES
from nes_pascal.assets.models.worlds import EMPTY, MAX_CELLS, OUTSIDE, Cell, LeanWorld, World
from nes_pascal.diagnostics import Code, Diagnostic, Location

MAX_LEAN_TILES = 192  # text and the ROM's numbered tiles share the table
Identity = tuple[Cell, ...]  # a cell, and those that come to light as its classed tiles go


def _peeled(stack: Stack) -> Iterator[Stack]:
    yield stack
    while stack.has_kind:
        yield (stack := stack.lifted())


class _CellTable:
    """`depth` is how many cells of an identity count, or None for all."""

    def __init__(
        self, mosaic: Mosaic, cells: dict[Face, Cell], stacks: list[Stack], depth: int | None
    ) -> None:
        self.mosaic, self.cells, self.depth = mosaic, cells, depth
        self.firsts: dict[Identity, Stack] = {(EMPTY_CELL,): Stack(()), (OUTSIDE_CELL,): Stack(())}
        for stack in stacks:
            self.firsts.setdefault(self.identity(stack), stack)
        self.firsts.pop((), None)
        self.order = [*islice(self.firsts, 2), *sorted(islice(self.firsts, 2, None))]
        self.numbers = {identity: number for number, identity in enumerate(self.order)}

    def identity(self, stack: Stack) -> Identity:
        faces = takewhile(self.cells.__contains__, map(self.mosaic.face, _peeled(stack)))
        own = [self.cells[face] for face in islice(faces, self.depth)]
        while len(own) > 1 and (own[-1] == EMPTY_CELL or not any(own[-2].kinds)):
            own.pop()
        return tuple(own)

    def listed(self) -> list[Cell]:
        def beneath(identity: Identity) -> int:
            if not (stack := self.firsts[identity]).pieces:
                return EMPTY
            return self.numbers.get(self.identity(stack.lifted()), EMPTY)

        return [identity[0]._replace(beneath=beneath(identity)) for identity in self.order]


def _names(stacks: Iterable[Stack]) -> str:
    kinds = sorted({each.stamp.kind for stack in stacks for each in stack.pieces} - {""})
    return ", ".join(f"`{kind}`" for kind in kinds[:5]) + (" and others" if kinds[5:] else "")


def _spares(level: Level, mosaic: Mosaic) -> list[Stack]:
    """They play only beside placed tiles that do, since playing rules out the small boards."""
    stamps = level.spares
    if not any(each.stamp.ticks for stack in mosaic.stacks for each in stack.pieces):
        for kind in (each.kind for each in stamps if each.ticks):
            message = f"a tile of class `{kind}` will stand still where a game puts it"
            hint = "place an animated tile on the map to play them all, or set `animated = false`"
            level.canvas.request.warn(Code.CELL_LEFT_OUT, message, hint)
        stamps = [replace(each, frames=each.frames[:1], ticks=()) for each in stamps]
    return list(islice((each for stamp in stamps for each in stacks_of(stamp)), MAX_FACES))


def make_world(level: Level) -> World:
    mosaic, request = Mosaic(level), level.canvas.request
    colorist = Colorist(request, mosaic.uses, level.background)
    spares = _spares(level, mosaic)
    stacks = list(dict.fromkeys(each for own in (*mosaic.stacks, *spares) for each in _peeled(own)))
    extras = [face for face in dict.fromkeys(map(mosaic.face, stacks)) if face not in mosaic.uses]
    try:
        coloring = colorist.with_most_of(extras, TABLE_TILES)
    except Unfit as problem:
        raise explained(mosaic, colorist, problem) from None
    world, losses = _world(level, mosaic, coloring, stacks, spares)
    for message in losses:
        hint = "there is no room for the colours, tiles or cells that this would take"
        request.warn(Code.CELL_LEFT_OUT, message, hint)
    if len(coloring.tiles) <= max(len(colorist.own.tiles), TILE_BYTES * MAX_LEAN_TILES):
        return world
    lean, more = _world(
        level, mosaic, colorist.with_most_of(extras, MAX_LEAN_TILES), stacks, spares
    )
    hint = "the ROM's text, numbered tiles and other art leave no room for the tiles of these cells"
    at = Location(request.file.path)
    warnings = [Diagnostic(Code.CELL_LEFT_OUT, at, m, hint) for m in more if m not in losses]
    return structs.replace(world, lean=LeanWorld(lean, warnings))


def _world(
    level: Level, mosaic: Mosaic, coloring: Coloring, stacks: list[Stack], spares: list[Stack]
) -> tuple[World, list[str]]:
    """With a message for each thing that it lacks."""
    canvas, roster = level.canvas, level.roster
    losses: list[str] = []

    def is_dropped(stack: Stack) -> bool:
        return mosaic.face(stack) not in coloring.cells

    if names := _names(filter(is_dropped, spares)):
        losses.append(
            f"some tiles of class {names} are not on the map, and a game cannot put them there"
        )
    covering = (each for each in stacks if each.has_kind and not is_dropped(each))
    if names := _names(each for each in covering if is_dropped(each.lifted())):
        losses.append(
            f"clearing a tile of class {names} may leave an empty cell, and not what it covers"
        )
    if len((table := _CellTable(mosaic, coloring.cells, stacks, None)).order) > MAX_CELLS:
        losses.append(
            "cells that look alike leave the same cell when they are cleared, whatever they cover"
        )
        table = _CellTable(mosaic, coloring.cells, stacks, 1)
    numbers = [table.numbers[table.identity(stack)] for stack in mosaic.stacks]
    world = World(
        canvas.request.name,
        canvas.width,
        canvas.height,
        coloring.tiles,
        coloring.palette,
        table.listed(),
        compress((bytes(map(numbers.__getitem__, row)) for row in mosaic.rows), EMPTY, OUTSIDE),
        roster.kinds,
        roster.objects(),
        tuple(roster.properties),
        coloring.animations,
        tuple(name for name, is_fraction in roster.properties.items() if is_fraction),
        level.may_animate,
        sources=coloring.sources,
        has_given_palettes=bool(canvas.request.palette()),
    )
    return world, losses
