"""Palettes, scroll and the background.

A change of several bytes lowers a flag, stores, and raises the flag. The NMI takes the bytes only
while the flag is up, so it never sees half of them.
"""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import (
    GROUPS,
    Phase,
    background,
    collision,
    effects,
    palettes,
    steps,
)
from nes_pascal.ir.model import Block, Operand
from nes_pascal.ir.operations import Kind

PPU_DATA = 0x2007
BACKDROP = 0
_DEFAULT_SPRITE_COLORS: dict[int, Operand] = {17: 0x16, 18: 0x27, 19: 0x30}
_SPRITE_PALETTES = (palettes.SET_SPRITE_PALETTE, palettes.SET_SPRITE_PALETTE_COLOR)
_PALETTE_BUILTINS = GROUPS[palettes.TITLE]


def _colors(site: Site) -> dict[int, Operand]:
    """By their address in the PPU's palette."""
    if site.builtin is steps.DEFAULT_SPRITE_PALETTE:
        return _DEFAULT_SPRITE_COLORS
    palette, *rest = site.arguments
    if not rest:
        return {BACKDROP: palette}
    assert isinstance(palette, int)
    start = 4 * palette + 16 * (site.builtin in _SPRITE_PALETTES)
    colors = dict(enumerate(rest))
    if len(rest) == 2:
        assert isinstance(rest[0], int)
        colors = {rest[0]: rest[1]}
    return {start + index if index else BACKDROP: color for index, color in colors.items()}


@emitter(*_PALETTE_BUILTINS, steps.DEFAULT_SPRITE_PALETTE)
def _palette(site: Site) -> None:
    colors = _colors(site)
    if "palette_queue" not in site.runtime.requested:
        _write_to_the_ppu(site, colors)
        return
    guarded = len(colors) > 1 and site.phase is not Phase.SETUP
    contended = site.phase is Phase.RUNNING and site.program_calls(
        *_PALETTE_BUILTINS, phase=Phase.VBLANK
    )
    again, done = Block(), Block()
    site.enter(again)
    if guarded:
        site.set("nes_palette_changed", 0)
    for address, color in colors.items():
        palette, index = divmod(address, 4)
        offset = 8 * (index - 1) + palette if index else 24  # see runtime/video/palette_queue.s
        site.copy(site.runtime.cell("nes_palette", offset), color)
    if guarded and contended:  # the callback raises the flag if it has written in between
        site.branch(Kind.EQUAL, (site.runtime.cell("nes_palette_changed"),), (0,), done, again)
        site.start(done)
    if site.phase is not Phase.SETUP:
        site.set("nes_palette_changed", 1)


def _write_to_the_ppu(site: Site, colors: dict[int, Operand]) -> None:
    for address, color in colors.items():
        if address - 1 in colors:
            site.copy(site.runtime.port(PPU_DATA), color)
        else:
            site.call(site.runtime.routine("nes_write_color"), (address, color))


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
    if "drawing" in site.runtime.requested:  # which waits, and never drops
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
