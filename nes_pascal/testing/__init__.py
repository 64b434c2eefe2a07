"""Plays a project's ROMs in tests. These names are public; the submodules are not."""

from nes_pascal.testing.game import Game, UnsupportedBoard
from nes_pascal.testing.roms import BuildError, Rom, build

__all__ = ["BuildError", "Game", "Rom", "UnsupportedBoard", "build"]
