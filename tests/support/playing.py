"""Plays a program through the API of game tests, without a project."""

from pathlib import Path

from nes_pascal.build.messages import encode
from nes_pascal.debuginfo.layout import Linked
from nes_pascal.testing import Game, Rom


def as_a_rom(built, folder):
    (linked := Path(folder, "linked")).write_bytes(encode(Linked(built.image, built.layout)))
    return Rom(linked)


def as_a_game(built, folder):
    return Game(as_a_rom(built, folder))
