"""Puts Nestopia under a `Game`, for its Pascal names and its reports of failed checks."""

from unittest.mock import patch

from PIL import Image

from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START
from nes_pascal.testing import Game
from nes_pascal.testing.game import BUTTONS
from support.cynes_colors import as_cynes_shows
from support.libretro import SAVE_RAM, SYSTEM_RAM
from support.nestopia import Nestopia


def _held(bits):
    return [name for bit, name in enumerate(BUTTONS) if bits >> bit & 1]


class _LikeCynes(Nestopia):
    controller = 0
    has_crashed = False  # libretro has no way to ask

    def step(self, frames):
        self.run(frames, *_held(self.controller), pad2=_held(self.controller >> 8))

    def _memory_at(self, address):
        """The cartridge's RAM is in reach only if it has a battery."""
        if isinstance(address, int) and address >= CARTRIDGE_RAM_START:
            return self._core.memory(SAVE_RAM), address - CARTRIDGE_RAM_START
        return self._core.memory(SYSTEM_RAM), address

    def __getitem__(self, address):
        memory, at = self._memory_at(address)
        return bytes(memory[at]) if isinstance(at, slice) else memory[at]

    def __setitem__(self, address, value):
        memory, at = self._memory_at(address)
        memory[at] = value


class NestopiaGame(Game):
    """`console` has the colour numbers, the sound and the save RAM."""

    def __init__(self, rom, *, ram_seed=None, **settings):
        self.console = _LikeCynes(rom._image, **settings)
        super().__init__(rom, ram_seed=ram_seed)

    def _switch_on(self, _):
        with (
            patch("nes_pascal.testing.game._console", return_value=self.console),
            patch("nes_pascal.testing.game._CARTRIDGE_RAM", range(0)),  # libretro may hide it
        ):
            super()._switch_on(None)

    def power_cycle(self):
        self.console.power_cycle()
        self._switch_on(None)
        return self

    def screenshot(self):
        return Image.fromarray(as_cynes_shows(self.console.picture))
