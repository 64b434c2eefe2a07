"""Puts Nestopia under a `Game`, for its Pascal names and its reports of failed checks."""

from unittest.mock import patch

from PIL import Image

from nes_pascal.testing import Game
from nes_pascal.testing.game import BUTTONS
from support.cynes_colors import as_cynes_shows
from support.nestopia import Nestopia


def _held(bits):
    return [name for bit, name in enumerate(BUTTONS) if bits >> bit & 1]


class _LikeCynes(Nestopia):
    controller = 0
    has_crashed = False  # libretro has no way to ask

    def step(self, frames):
        self.run(frames, *_held(self.controller), pad2=_held(self.controller >> 8))


class NestopiaGame(Game):
    """`console` has the colour numbers, the sound and the save RAM."""

    def __init__(self, rom, *, ram_seed=None, **settings):
        self.console = _LikeCynes(rom._image, **settings)
        with (
            patch("nes_pascal.testing.game._console", return_value=self.console),
            patch("nes_pascal.testing.game._CARTRIDGE_RAM", range(0)),  # libretro hides it
        ):
            super().__init__(rom, ram_seed=ram_seed)

    def screenshot(self):
        return Image.fromarray(as_cynes_shows(self.console.picture))
