"""A profile's script plays both pads."""

import pytest
from support.roms import Rom, program

from nes_pascal.profile.sampler import sample
from nes_pascal.profile.script import read_script


def test_buttons_after_a_slash_are_the_second_pads():
    assert read_script("1 a, 2 right+b / up+a, 1/start") == [1, 0x1182, 0x1182, 0x800]


@pytest.mark.parametrize(
    ("script", "message"),
    [("1 a / b / up", "two pads"), ("/ a", "number of frames"), ("1 / jump", "not a button")],
)
def test_a_bad_script_is_explained(script, message):
    with pytest.raises(ValueError, match=message):
        read_script(script)


def test_each_pad_reaches_the_program():
    update = (
        "procedure U; begin assert((nes.buttons_down(1) <> 1) or (nes.buttons_down(2) <> 64)) end;"
    )
    rom = Rom(program(update, "nes.on_update(U)"), {}, checks=True)
    samples = sample(rom.image, rom.layout, read_script("1 a, 1 left / a, 1 / left, 5 a / left"))
    assert samples.failure and len(samples.frames) == 4
