"""A pad's whole byte, masks of buttons, the frame counter, and palettes chosen at run time."""

from copy import deepcopy

import pytest
from support.probe import Console
from support.reloading import swapped
from support.roms import ROOT, Rom, errors, program
from support.stepping import about_to_update

PADS = [(0x81, 0x18), (0x03, 0x1C), (0xFE, 0x01), (0x00, 0xFF), (0x04, 0x00)]


def frames_of(declarations, update, **settings):
    """The variables after each of `PADS`."""
    text = program(f"{declarations} procedure U; begin {update} end;", "nes.on_update(U)")
    rom = Rom(text, {}, **settings)
    frames = Console(rom.image, dirty=1).run(len(PADS), lambda number: PADS[number - 1])
    found = (rom.variables(frame.ram.__getitem__) for frame in frames)
    return [{name: value[0] for name, value in each.items()} for each in found]


@pytest.mark.parametrize(("pad", "slot"), [("1", 0), ("2", 1), ("Pad", 1)])
def test_a_whole_byte_has_every_button_where_its_constant_says(pad, slot):
    update = f"""Held := nes.buttons_down({pad}); Hit := nes.buttons_pressed({pad});
        Left := nes.buttons_released({pad});
        A := nes.controller_down(1, nes.button_a); B := nes.controller_down(2, nes.button_a)"""
    frames = frames_of("Held, Hit, Left: byte; Pad: byte = 2; A, B: boolean;", update)
    for before, now, found in zip([(0, 0), *PADS], PADS, frames, strict=False):
        old, new = before[slot], now[slot]
        assert (found["Held"], found["Hit"], found["Left"]) == (new, new & ~old, old & ~new)
        assert (found["A"], found["B"]) == (now[0] & 1, now[1] & 1)


@pytest.mark.parametrize(
    ("text", "mask"),
    [("nes.button_a or nes.button_b", 3), ("nes.button_b + nes.button_up", 18), ("not 1", 254)],
)
def test_a_mask_asks_for_any_of_its_buttons(text, mask):
    update = f"Held := nes.controller_down(1, {text}); Hit := nes.controller_pressed(2, {text})"
    frames = frames_of("Held, Hit: boolean;", update)
    for before, now, found in zip([(0, 0), *PADS], PADS, frames, strict=False):
        assert found["Held"] == bool(now[0] & mask)
        assert found["Hit"] == bool(now[1] & ~before[1] & mask)


def test_a_whole_byte_needs_a_pad_that_exists():
    assert [e.code for e in errors(program("B: byte;", "B := nes.buttons_down(3)"))] == ["E3026"]


@pytest.mark.parametrize("mapper", ["auto", "mmc3"])
def test_frames_are_counted_while_the_program_is_busy_or_the_picture_blank(mapper):
    declarations = "First, Last, Seen: word; procedure V; begin Seen := nes.frame_count end;"
    after = """First := nes.frame_count; nes.show_screen(screens.garden);
        repeat until nes.frame_count = 260; while true do Last := nes.frame_count"""
    assets = {"screens": {"garden": ROOT / "assets/garden.png"}}
    rom = Rom(program(declarations, "nes.on_vblank(V)", after), assets, mapper=mapper)
    machine = rom.boot_quickly()
    counter = rom.layout.state["symbols"]["nes_frames_counted"]
    while not (start := machine.run(1).nes[counter]):
        pass
    machine.run(300)
    assert machine["First"] == 0
    assert {start + 300 - machine[name] for name in ("Last", "Seen")} <= {0, 1}


def test_the_count_is_never_read_half_changed():
    statements, declarations = ["Count := nes.frame_count"], "Count: word;"
    rom = Rom(program(declarations, "", f"nes.wait_frame; {statements[0]}"))
    counter = rom.layout.state["symbols"]["nes_frames_counted"]
    console, seen = about_to_update("", statements, declarations), set()
    console.ram[counter] = 255
    for _ in range(deepcopy(console).run_until_idle()):
        trial = deepcopy(console)
        trial.interrupt()
        trial.run_until_idle()
        seen.add(int.from_bytes(rom.variables(trial.ram.__getitem__)["Count"], "little"))
        console.step()
    assert seen == {255, 256}


def test_changes_are_drawn_while_a_routine_waits_on_the_count():
    pause = "M: metasprite; procedure Pause; begin repeat until nes.frame_count > 200 end;"
    setup = "M := nes.metasprite_create(hero.stand_0); nes.metasprite_show(M)"
    rom = Rom(program(pause, setup, "nes.metasprite_set_position(M, 150, 50); Pause"))
    sprites = Console(rom.image).run(2, lambda _: (0, 0))[-1].picture["@sprites"]
    assert int(sprites.split(",")[0]) > 100


def test_a_reload_keeps_the_count():
    text = program("N: word; procedure U; begin N := nes.frame_count end;", "nes.on_update(U)")
    result = swapped(Rom(text, {}), Rom(text.replace("N :=", "Done := false; N :="), {}))
    earlier, later = (int(result[when]["values"]["N"]) for when in ("earlier", "later"))
    assert earlier > 20 and 0 < later - earlier <= 4  # a reload plays a few frames


def palette_after(declarations, statements, when):
    setup, after = {
        "before": (statements, ""),
        "after": ("", statements),
        "vblank": ("nes.on_vblank(V)", ""),
    }[when]
    declarations += f"procedure V; begin {statements} end;" if when == "vblank" else ""
    console = Console(Rom(program(declarations, setup, after), {}).image, dirty=1)
    palette = console.run(3, lambda _: (0, 0))[-1].picture["@palette"]
    assert not console.faults
    return palette


@pytest.mark.parametrize("when", ["before", "after", "vblank"])
def test_variable_palette_numbers_do_what_constant_ones_do(when):
    """Only the low two bits of a variable count."""
    calls = """nes.set_background_palette({1}, 1, 2, 3, 4); nes.set_sprite_palette({3}, 5, 6, 7, 8);
        nes.set_background_palette({0}, 9, 10, 11, 12);
        nes.set_sprite_palette_color({2}, {3}, 17); nes.set_sprite_palette_color(1, {1}, 18);
        nes.set_background_palette_color({3}, 2, 19);
        nes.set_background_palette_color({2}, {2}, 20);
        nes.set_background_palette_color({1}, 0, 21); nes.set_sprite_palette_color({1}, {0}, 22)"""
    numbers = "N: array[0..3] of byte = (4, 1, 254, 3);"
    variable = palette_after(numbers, calls.format(*(f"N[{n}]" for n in range(4))), when)
    assert variable == palette_after("", calls.format(*range(4)), when)
    assert variable.startswith("160a0b0c")
