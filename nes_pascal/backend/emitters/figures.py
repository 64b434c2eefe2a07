"""`nes.draw`, and the progress of animations."""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import figures
from nes_pascal.ir.model import Block, Cell, Operand
from nes_pascal.ir.operations import Kind

PALETTES, UPSIDE_DOWN = 4, 0x80


def _style(site: Site, mirrored: Operand, upside_down: Operand, palette: Operand) -> Cell:
    """As nes_pascal/assets/pack/drawn_frames.py numbers them. Constants fold away."""
    site.copy(style := Cell(), mirrored)
    with site.only_if(Kind.LESS, palette, PALETTES):
        recolored = site.byte(Kind.SHL, site.byte(Kind.ADD, palette, 1), 1)
        site.emit(Kind.OR, (style,), (style,), (recolored,))
    with site.only_if(Kind.EQUAL, upside_down, 0, holds=False):
        site.emit(Kind.OR, (style,), (style,), (UPSIDE_DOWN,))
    return style


@emitter(figures.DRAW)
def _draw(site: Site) -> None:
    *frame_and_place, mirrored, upside_down, palette = site.arguments
    site.arguments = *frame_and_place, _style(site, mirrored, upside_down, site.snapshot(palette))
    if site.setting.has_wide_frames:
        call_runtime(site, "draw_wide")
    else:
        call_runtime(site, "draw" if upside_down == 0 else "draw_any_way_up")


@emitter(figures.ANIMATE, figures.START_ANIMATION)
def _animate(site: Site) -> None:
    call_runtime(site, f"{site.builtin.name}_wide" if site.setting.has_wide_frames else "")


@emitter(figures.ANIMATION_FINISHED)
def _finished(site: Site) -> None:
    *numbers, ticks = site.arguments
    animation, stopped, yes, no = tuple(numbers[: len(numbers) // 2]), Block(), Block(), Block()
    site.branch(Kind.EQUAL, (ticks,), (0,), stopped, no)
    site.start(stopped)
    site.branch_if_equal(animation, (0,) * len(animation), no, yes)
    site.choose(site.results[0], yes, no)
