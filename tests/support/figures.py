"""Figures with many frames, each of which can be told by where its sprites stand."""

import pytest

from support.roms import sprite_asset, with_sprites

OAM = 0x200


def parts_of(figure, number, sprites):
    return [(number % 50, number // 50 + 8 * n, 16 * figure + n) for n in range(sprites)]


def numbered_figures(count, animations, sprites=1):
    """`f0.a3` is frames 6 and 7 of the first figure."""

    def figure(which):
        frames = [parts_of(which, number, sprites) for number in range(2 * animations)]
        return sprite_asset(f"f{which}", {f"a{n}": frames[2 * n :][:2] for n in range(animations)})

    return with_sprites(*map(figure, range(count)))


def frame_names(figure, count):
    return ", ".join(f"f{figure}.a{n // 2}_{n % 2}" for n in range(count))


def frame_shown(machine, entry=0):
    """The figure and the frame whose first sprite that is, for a metasprite at (100, 100)."""
    y, tile, _, x = (machine.nes[OAM + 4 * entry + field] for field in range(4))
    return tile // 16, 50 * (y - 99) + x - 100


def at_length(value):
    """A parameter that is left to the long runs."""
    return pytest.param(value, marks=pytest.mark.skipif("not config.getoption('--exhaustive')"))
