"""What differs with the ROM's region: the frame rate, and which parts of the sound driver play."""

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import frame, sound
from nes_pascal.cartridge.timing import ANY, CONSOLES, DENDY, PAL
from nes_pascal.ir.operations import Kind

RATE_BITS = 0x3F  # of `nes_region`; see runtime/core/region.inc
_FOR_MUSIC = {PAL: ["music_50_hertz"], DENDY: ["music_50_hertz"], ANY: ["music_any_region"]}


@emitter(frame.FRAME_RATE)
def _frame_rate(site: Site) -> None:
    if (region := site.runtime.options.region) == ANY:
        site.copy(site.results[0], site.byte(Kind.AND, site.runtime.cell("nes_region"), RATE_BITS))
    else:
        site.copy(site.results[0], CONSOLES[region].frame_rate)


@emitter(sound.PLAY_MUSIC)
def _play_music(site: Site) -> None:
    site.request(_FOR_MUSIC.get(site.runtime.options.region, []))
    call_runtime(site)


@emitter(sound.PLAY_SOUND)
def _play_sound(site: Site) -> None:
    call_runtime(site, "play_regional_sound" if site.runtime.options.region == ANY else "")
