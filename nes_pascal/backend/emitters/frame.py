"""Waiting. Metasprite setters only store, so whatever waits draws first."""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import (
    dialogue,
    effects,
    figures,
    frame,
    metasprites,
    steps,
    worlds,
)


def _draw(site: Site) -> None:
    if site.program_calls(worlds.SHOW_WORLD):
        site.call(site.runtime.routine("nes_scroll_world"), ())
    draws = site.program_calls(figures.DRAW)
    which = "any_figures" if site.builtin is steps.SHOW_CHANGES else "figures"
    if draws:
        site.call(site.runtime.routine(f"nes_finish_{which}"), ())
    if site.runtime.metasprites and site.program_calls(metasprites.METASPRITE_SHOW):
        site.call(site.runtime.routine("nes_draw_metasprites"), ())
    if site.program_calls(dialogue.OPEN_BOX) and site.builtin in (
        frame.WAIT_FRAME,
        steps.NEXT_FRAME,
    ):
        site.call(site.runtime.routine("nes_hide_under_boxes"), ())
    if site.program_calls(effects.ROTATE_SPRITES):
        site.call(site.runtime.routine("nes_copy_sprites"), ())
    if draws:
        site.call(site.runtime.routine(f"nes_release_{which}"), ())


@emitter(frame.WAIT_FRAME, steps.RUN, steps.NEXT_FRAME)
def _draw_then_call(site: Site) -> None:
    _draw(site)
    call_runtime(site)


@emitter(steps.SHOW_CHANGES)
def _draw_without_waiting(site: Site) -> None:
    _draw(site)
    site.call(site.runtime.barrier(), ())
