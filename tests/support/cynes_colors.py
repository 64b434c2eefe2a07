"""Compares a picture from cynes, which gives only RGB, with one of colour numbers."""

from functools import cache

import numpy as np

from support.roms import Rom, program


@cache
def _palette():
    """Found by having cynes show each colour."""
    show = "repeat nes.set_background_color(Color); nes.wait_frame until false"
    machine = Rom(program("Color: nes_color;", "", show), {}).boot().run(8)
    colors = []
    for number in range(64):
        machine["Color"] = number
        colors.append(machine.run(2).picture[0, 0])
    return np.array(colors)


def as_cynes_shows(numbers):
    """It draws all the blacks alike, and both whites, and gives any other colour its own RGB."""
    return _palette().take(numbers, axis=0)
