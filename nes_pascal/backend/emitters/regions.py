"""What differs with the ROM's region: the frame rate, and whether the sound driver asks for it."""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import frame, sound
from nes_pascal.cartridge.timing import ANY, CONSOLES
from nes_pascal.ir.operations import Kind

RATE_BITS = 0x3F  # of `nes_region`; see runtime/core/region.inc


@emitter(frame.FRAME_RATE)
def _frame_rate(site: Site) -> None:
    if (region := site.runtime.options.region) == ANY:
        site.copy(site.results[0], site.byte(Kind.AND, site.runtime.cell("nes_region"), RATE_BITS))
    else:
        site.copy(site.results[0], CONSOLES[region].frame_rate)


@emitter(sound.PLAY_MUSIC, sound.PLAY_SOUND, sound.PLAY_JINGLE)
def _play(site: Site) -> None:
    site.request(["region"] if site.runtime.options.region == ANY else [])
    call_runtime(site)
