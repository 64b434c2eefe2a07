"""Palettes, scroll and the background.

A change of several bytes lowers a flag, stores, and raises the flag. The NMI takes the bytes only
while the flag is up, so it never sees half of them.
"""

from typing import NamedTuple

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import (
    GROUPS,
    BuiltinDescriptor,
    Phase,
    background,
    collision,
    effects,
    palettes,
    steps,
)
from nes_pascal.ir.assembly import Assembly
from nes_pascal.ir.model import (
    Block,
    Builtin,
    Bytes,
    Cell,
    Element,
    External,
    Op,
    Operand,
    Place,
    Storage,
)
from nes_pascal.ir.operations import Kind

PPU_DATA = 0x2007
_PPU_PORTS = range(0x2000, 0x4000)  # with their mirrors
BACKDROP = 0
_DEFAULT_SPRITE_COLORS: dict[int, Operand] = {17: 0x16, 18: 0x27, 19: 0x30}
_SPRITE_PALETTES = (palettes.SET_SPRITE_PALETTE, palettes.SET_SPRITE_PALETTE_COLOR)
_PALETTE_BUILTINS = GROUPS[palettes.TITLE]
_PLACE_ARGUMENTS = {  # how many of a call's first arguments say which colours it sets
    steps.DEFAULT_SPRITE_PALETTE: 0,
    palettes.SET_BACKGROUND_COLOR: 0,
    palettes.SET_BACKGROUND_PALETTE: 1,
    palettes.SET_SPRITE_PALETTE: 1,
    palettes.SET_BACKGROUND_PALETTE_COLOR: 2,
    palettes.SET_SPRITE_PALETTE_COLOR: 2,
}


class Change(NamedTuple):
    """Numbers that only the running game knows move every colour but the backdrop further on."""

    colors: dict[int, Operand]  # by their address in the PPU's palette
    palettes_on: Cell | None = None
    indexes_on: Cell | None = None

    def distance(self, site: Site, palette_shift: int, index_shift: int) -> Cell | None:
        """In a table where palettes and indexes are these powers of two apart."""
        steps = ((self.palettes_on, palette_shift), (self.indexes_on, index_shift))
        cells = [site.byte(Kind.SHL, n, shift) if shift else n for n, shift in steps if n]
        return site.byte(Kind.OR, *cells) if len(cells) == 2 else next(iter(cells), None)


def _change(site: Site, colors: dict[int, Operand], indexes_on: Cell | None = None) -> Change:
    """`colors` go by their index in the call's palette."""
    palette, palettes_on = site.arguments[0], None
    start = 16 * (site.builtin in _SPRITE_PALETTES)
    if isinstance(palette, int):
        start += 4 * (palette & 3)
    else:
        palettes_on = site.byte(Kind.AND, palette, 3)
    placed = {start + index if index else BACKDROP: color for index, color in colors.items()}
    return Change(placed, palettes_on, indexes_on)


@emitter(steps.DEFAULT_SPRITE_PALETTE)
def _default_sprite_palette(site: Site) -> None:
    _apply(site, Change(_DEFAULT_SPRITE_COLORS))


@emitter(palettes.SET_BACKGROUND_COLOR)
def _backdrop(site: Site) -> None:
    _apply(site, Change({BACKDROP: site.arguments[-1]}))


@emitter(palettes.SET_BACKGROUND_PALETTE, palettes.SET_SPRITE_PALETTE)
def _whole_palette(site: Site) -> None:
    _apply(site, _change(site, dict(enumerate(site.arguments[1:]))))


@emitter(palettes.SET_BACKGROUND_PALETTE_COLOR, palettes.SET_SPRITE_PALETTE_COLOR)
def _one_color(site: Site) -> None:
    _, index, color = site.arguments
    if isinstance(index, int):
        _apply(site, _change(site, {index & 3: color}))
        return
    index, first, later, after = site.byte(Kind.AND, index, 3), Block(), Block(), Block()
    site.branch(Kind.EQUAL, (index,), (0,), first, later)
    site.start(first)
    _backdrop(site)
    site.leave(Kind.JUMP, targets=[after])
    site.start(later)
    _apply(site, _change(site, {1: color}, site.byte(Kind.SUB, index, 1)))
    site.enter(after)


def _has_known_places(builtin: BuiltinDescriptor, arguments: Bytes) -> bool:
    """Whether this is a change of colours, and the compiler knows of which."""
    count = _PLACE_ARGUMENTS.get(builtin)
    return count is not None and all(isinstance(each, int) for each in arguments[:count])


def _joins_the_following(site: Site) -> bool:
    op = site.following
    return (
        op is not None
        and isinstance(op.callee, Builtin)
        and _has_known_places(op.callee.builtin, op.a)
        and _has_known_places(site.builtin, site.arguments)
        and all(isinstance(each, int) or not each.volatile for each in site.arguments)
    )


def _apply(site: Site, change: Change) -> None:
    """Calls in a row make one change, with one guard and only the last of their backdrops."""
    colors, site.unwritten_colors = site.unwritten_colors | change.colors, {}
    if _joins_the_following(site):
        site.unwritten_colors = colors
        return
    change = change._replace(colors=dict(sorted(colors.items())))
    may_skip = site.phase is not Phase.SETUP and not site.setting.bypasses_the_runtime
    if not site.setting.has_palette_queue:
        _write_to_the_ppu(site, change)
    elif len(colors) == 1 and may_skip and site.for_speed:
        _write_if_new(site, change)
    else:
        _write_to_the_copy(site, change)


def may_write_to_the_ppu(op: Op) -> bool:
    """If so, the copy of the palettes is no proof of what the PPU holds."""
    named = [each.operand for each in op.callee.code] if isinstance(op.callee, Assembly) else []
    places = [each for each in (*op.dst, *named) if isinstance(each, Cell | Element)]
    variables = [(each.array if isinstance(each, Element) else each).variable for each in places]
    return isinstance(op.callee, External) or any(
        each and each.storage is Storage.PORT and each.address in _PPU_PORTS for each in variables
    )


def _write_if_new(site: Site, change: Change) -> None:
    """Games set a colour in every frame, and a needless upload takes a sixth of the vblank."""
    ((address, given),) = change.colors.items()
    place = _place_in_the_copy(site, address, change.distance(site, palette_shift=0, index_shift=3))
    color = site.snapshot(given)
    with site.only_if(Kind.EQUAL, color, place, holds=False):
        site.copy(place, color)
        site.set("nes_palette_changed", 1)


def _write_to_the_copy(site: Site, change: Change) -> None:
    guarded = len(change.colors) > 1 and site.phase is not Phase.SETUP
    contended = site.phase is Phase.RUNNING and site.program_calls(
        *_PALETTE_BUILTINS, phase=Phase.VBLANK
    )
    distance = change.distance(site, palette_shift=0, index_shift=3)
    again, done = Block(), Block()
    site.enter(again)
    if guarded:
        site.set("nes_palette_changed", 0)
    for address, color in change.colors.items():
        site.copy(_place_in_the_copy(site, address, distance), color)
    if guarded and contended:  # the callback raises the flag if it has written in between
        site.branch(Kind.EQUAL, (site.runtime.cell("nes_palette_changed"),), (0,), done, again)
        site.start(done)
    if site.phase is not Phase.SETUP:
        site.set("nes_palette_changed", 1)


def _place_in_the_copy(site: Site, address: int, distance: Cell | None) -> Place:
    palette, index = divmod(address, 4)
    offset = 8 * (index - 1) + palette if index else 24  # see runtime/video/palette_queue.s
    if index and distance:
        return Element(site.runtime.array("nes_palette"), offset, distance)
    return site.runtime.cell("nes_palette", offset)


def _write_to_the_ppu(site: Site, change: Change) -> None:
    distance = change.distance(site, palette_shift=2, index_shift=0)
    for address, color in change.colors.items():
        if address - 1 in change.colors and not (distance and address - 1 == BACKDROP):
            site.copy(site.runtime.port(PPU_DATA), color)
        else:
            moved = site.byte(Kind.ADD, distance, address) if distance and address else address
            site.call(site.runtime.routine("nes_write_color"), (moved, color))


@emitter(background.SET_SCROLL)
def _scroll(site: Site) -> None:
    is_wide = site.program_calls(effects.SCROLL_TO)
    latched = is_wide or site.program_calls(site.builtin, phase=Phase.RUNNING)
    if site.phase is Phase.VBLANK or not latched:
        site.set("nes_scroll", site.arguments)
    else:
        site.set("nes_scroll_changed", 0)
        site.set("nes_next_scroll", site.arguments)
        if is_wide:
            site.set("nes_next_page", 0)
        site.set("nes_scroll_changed", 1)


@emitter(background.BACKGROUND_UPDATES_OVERFLOWED, background.CLEAR_BACKGROUND_UPDATE_OVERFLOW)
def _background_overflow(site: Site) -> None:
    if site.setting.has_drawing:  # which waits, and never drops
        site.move(site.results, (0,) * len(site.results))
        return
    flag = site.runtime.cell("nes_queue_overflowed", highest=1)
    if site.results:
        site.copy(site.results[0], flag)
    else:
        site.copy(flag, 0)


@emitter(collision.BACKGROUND_COLLISION)
def _background_collision(site: Site) -> None:
    has_screens = site.program_calls(background.SHOW_SCREEN, effects.SHOW_SCREENS)
    call_runtime(site, "screen_collision" if has_screens else "")
