"""An NMI at any instruction sees a whole update or none of it, and loses nothing."""

from copy import deepcopy

import pytest
from support.roms import Rom, program
from support.stepping import about_to_update

from nes_pascal.runtime.features import read_features

IDLE_INSTRUCTIONS = 60  # with no write for this long, the program is waiting


def settled(console):
    console.run_until_idle()
    return console.interrupt()


HERO = """M := nes.metasprite_create(hero.stand_0); nes.metasprite_set_position(M, 50, 50);
    nes.metasprite_show(M)"""
CASES = {
    "queue": (
        "",
        [
            "nes.set_tile(1, 1, 5)",
            "nes.set_attribute(1, 1, 6)",
            "nes.set_tile(1, 1, 7)",
            "nes.set_tile(2, 9, 8)",
        ],
    ),
    "palette": (
        "",
        [
            "nes.set_background_palette(1, 1, 2, 3, 4); Apart := 1",
            "nes.set_background_palette_color(1, 2, 9); Apart := 2",
            "nes.set_sprite_palette(2, 5, 6, 7, 8)",
        ],
    ),
    "palettes in a row": (
        "",
        ["nes.set_background_palette(1, 1, 2, 3, 4); nes.set_sprite_palette(2, 5, 6, 7, 8)"],
    ),
    "scroll": ("nes.set_scroll(1, 2)", ["nes.set_scroll(30, 40)", "nes.set_scroll(50, 60)"]),
    "sprites": (
        "S := 3; nes.sprite_show(S); nes.set_sprite_palette(0, 1, 2, 3, 4)",
        [
            "nes.sprite_set_position(S, 30, 40)",
            "nes.sprite_set_flip_vertical(S, true)",
            "nes.set_sprite_zero(1, 2, 3, 1)",
        ],
    ),
    "metasprites": (
        HERO,
        ["nes.metasprite_set_position(M, 90, 70); nes.metasprite_set_frame(M, hero.walk_0)"],
    ),
}
VARIABLES = "var M: metasprite; S: sprite; Apart: byte absolute $0700;"


@pytest.mark.parametrize("name", CASES)
def test_an_nmi_at_every_instruction(name):
    setup, statements = CASES[name]
    stages = [
        settled(about_to_update(setup, statements[:count], VARIABLES))
        for count in range(len(statements) + 1)
    ]
    assert len({str(stage) for stage in stages}) == len(stages)
    console, seen = about_to_update(setup, statements, VARIABLES), set()
    for _ in range(deepcopy(console).run_until_idle() + 1):
        trial = deepcopy(console)
        seen.add(stages.index(trial.interrupt()))
        assert settled(trial) == stages[-1]
        console.step()
    assert seen == set(range(len(stages)))


def test_clearing_the_queue_drops_all_or_nothing():
    writes = ["nes.set_tile(1, 1, 5)", "nes.set_tile(2, 1, 6)", "nes.clear_background_updates()"]
    console, outcomes = about_to_update("", [*writes, "nes.set_tile(3, 1, 7)"]), set()
    for _ in range(deepcopy(console).run_until_idle()):
        trial = deepcopy(console)
        trial.interrupt()
        settled(trial)
        outcomes.add(tuple(trial.vram[33:36]))
        console.step()
    assert outcomes == {(0, 0, 7), (5, 0, 7), (5, 6, 7)}


def test_the_callback_and_the_main_thread_never_mix_a_palette():
    callback = "procedure Blank; begin nes.set_background_palette(0, 1, 1, 1, 1) end;"
    console = about_to_update(
        "nes.on_vblank(Blank)", ["nes.set_background_palette(0, 2, 2, 2, 2)"], callback
    )
    for _ in range(deepcopy(console).run_until_idle()):
        trial = deepcopy(console)
        trial.interrupt()
        assert settled(trial)["@palette"][:8] in ("01" * 4, "02" * 4)
        console.step()


def test_the_callback_never_sees_a_pad_half_read():
    callback = "var Seen: byte; procedure Blank; begin Seen := nes.buttons_down(1) end;"
    console, seen = about_to_update("nes.on_vblank(Blank)", [], callback), set()
    console.buttons = (0x35, 0)
    for _ in range(deepcopy(console).run_until_idle() + 1):
        trial = deepcopy(console)
        trial.interrupt()
        seen.add(trial.ram[console.address_of("_Seen")])
        console.step()
    assert seen == {0, 0x35}


def test_the_declared_vblank_cycles_cover_the_worst_case():
    statements = [f"nes.set_tile({x}, 3, nes.get_tile(0, 0))" for x in range(12)]
    statements += ["nes.set_scroll(1, 2)", "nes.set_background_color(1)", "nes.sprite_show(1)"]
    console = about_to_update("", statements, background_queue=12)
    settled(console)
    linked = [read_features()[name] for name in console.features]
    declared = sum(feature.vblank + 12 * feature.vblank_per_write for feature in linked)
    assert 0.85 * declared < console.nmi_cycles <= declared


def test_a_shared_byte_takes_a_step_of_two_at_once():
    watcher = "Even: byte; Torn: boolean; procedure See; begin if odd(Even) then Torn := true end;"
    rom = Rom(program(watcher, "nes.on_vblank(See)", "while true do inc(Even, 2)"), {})
    assert not rom.boot().run(60)["Torn"]


def test_changes_are_drawn_while_a_loop_polls_through_a_reference():
    declarations = """Ticks: byte; M: metasprite; procedure Tick; begin inc(Ticks) end;
        procedure Await(var Clock: byte); begin while Clock < 200 do end;"""
    setup = "M := nes.metasprite_create(hero.stand_0); nes.metasprite_show(M); nes.on_vblank(Tick)"

    def picture(waiting):
        moving = f"nes.metasprite_set_position(M, 150, 50); {waiting}"
        return Rom(program(declarations, setup, moving)).boot().run(20).picture.tobytes()

    assert picture("Await(Ticks)") == picture("nes.wait_frame")
