"""Runs a ROM in Nestopia, which has what cynes lacks: sound, PAL and Dendy, and a battery."""

import os
import weakref
from functools import cache
from pathlib import Path

import numpy as np

from support.libretro import JOYPAD_BITS, SAVE_RAM, SYSTEM_RAM, Core

SAMPLE_RATE = 48_000
REGIONS = ("ntsc", "pal", "dendy")
OPTIONS = {
    "nestopia_palette": "raw",
    "nestopia_audio_type": "mono",
    # The usual values, spelt out since the core leaves some of its settings uninitialised.
    "nestopia_genie_distortion": "disabled",
    "nestopia_nospritelimit": "disabled",
    "nestopia_overclock": "1x",
    "nestopia_ram_power_state": "0x00",
}
# In place of the list of commercial games, which is slow to read and overrides their headers.
NO_KNOWN_GAMES = {"NstDatabase.xml": '<database version="1.0"/>'}


@cache
def _library():
    if named := os.environ.get("NESTOPIA_CORE"):
        return named
    for path in Path("/usr/lib").glob("*/libretro/nestopia_libretro.so"):
        return path
    raise FileNotFoundError(
        "Nestopia's libretro core is missing: run `scripts/setup '[dev]'`,"
        " or set NESTOPIA_CORE to its path"
    )


def _region_of(image):
    """From an NES 2.0 header. Nestopia itself would take Dendy for any region."""
    is_version_2 = image[7] & 0x0C == 0x08
    return {1: "pal", 3: "dendy"}.get(image[12] & 3, "ntsc") if is_version_2 else "ntsc"


def _pad(buttons):
    return sum(1 << JOYPAD_BITS[name] for name in set(buttons))


class Nestopia:
    """A console that has just been switched on. Subscripts reach its 2 KiB of RAM.

    The region is by default the one in the ROM's header. `save_ram` is what the battery has kept.
    """

    def __init__(self, image, *, region=None, save_ram=None):
        region = region or _region_of(image)
        if region not in REGIONS:
            raise ValueError(f"the region is one of {', '.join(REGIONS)}, not {region!r}")
        self._image, self._region = image, region
        self._switch_on(save_ram)

    def _switch_on(self, save_ram):
        options = OPTIONS | {"nestopia_favored_system": self._region}
        self._core = Core(_library(), self._image, options, NO_KNOWN_GAMES)
        self._switch_off = weakref.finalize(self, self._core.close)
        if save_ram is not None:
            if len(save_ram) != (size := len(self.save_ram)):
                raise ValueError(f"the battery keeps {size} bytes, not {len(save_ram)}")
            if size:
                self._core.memory(SAVE_RAM)[:] = save_ram

    def power_cycle(self):
        """Everything is lost but the save RAM."""
        kept = self.save_ram
        self._switch_off()
        self._switch_on(kept)
        return self

    def run(self, frames=1, *buttons, pad2=()):
        """As on a real pad, opposite directions cannot be held together: neither is seen."""
        self._core.pads = _pad(buttons), _pad(pad2)
        self._core.samples.clear()
        for _ in range(frames):
            self._core.run_frame()
        return self

    def save(self):
        """The whole state of the console, for `load` to go back to."""
        return self._core.save_state()

    def load(self, state):
        self._core.load_state(state)

    @property
    def picture(self):
        """The last frame's 240 rows of colour numbers, with the emphasis bits from bit 6 up."""
        # The raw palette spreads each field over a whole channel, so its top bits are the field.
        emphasis, level, hue = (self._core.pixels[..., channel] for channel in range(3))
        return (emphasis >> 5).astype(np.uint16) << 6 | level >> 6 << 4 | hue >> 4

    @property
    def sound(self):
        """The samples of the last `run`."""
        return np.concatenate(self._core.samples)[:, 0]

    @property
    def save_ram(self):
        """Empty unless the cartridge has a battery."""
        return bytes(self._core.memory(SAVE_RAM))

    def __getitem__(self, address):
        found = self._core.memory(SYSTEM_RAM)[address]
        return bytes(found) if isinstance(address, slice) else found

    def __setitem__(self, address, value):
        self._core.memory(SYSTEM_RAM)[address] = value


def pitch_of(sound):
    """The strongest frequency in hertz."""
    padded = 1 << 19  # for steps of a tenth of a hertz
    spectrum = np.fft.rfft((sound - sound.mean()) * np.hanning(len(sound)), padded)
    return abs(spectrum).argmax() * SAMPLE_RATE / padded
