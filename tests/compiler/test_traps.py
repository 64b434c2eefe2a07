"""Things that once built without a word, and then did something else than they seemed to."""

import pytest
from support.lettering import text_on
from support.probe import Console
from support.roms import GARDEN, ROOT, Rom, diagnostics, errors, program, run

from nes_pascal.build.failed_checks import failed_check


def warnings(declarations, body, assets=GARDEN):
    found = diagnostics(program(declarations, body), assets)
    return [each.code for each in found if each.code not in ("W1000", "W1002", "W1003")]


@pytest.mark.parametrize(
    ("condition", "wraps"),
    [
        ("A + B > 250", True),
        ("250 <= A + B", True),
        ("A + 16 > 250", True),
        ("A + B + C >= 100", True),
        ("A * B > 100", True),
        ("word(A) + B > 250", False),
        ("A + B > 256", False),
        ("A + B > 100", False),
        ("A + 1 > 250", False),
        ("A + B = 250", False),
        ("A + B > C", False),
        ("A - B + 128 > 200", False),
        ("A + $FF > 3", False),
        ("(A and 15) + (B shr 4) + 100 > 120", False),
        ("A * 8 > 200", False),
        ("lo(A) + hi(B) > 200", False),
        ("nes.random_range(0, 100) + nes.random_range(0, 100) > 150", False),
    ],
)
def test_a_comparison_that_wrapping_defeats(condition, wraps):
    assert warnings("var A, B, C: byte;", f"if {condition} then A := 0") == ["W1021"] * wraps


HANDLES = "var M: array[1..2] of metasprite; One: metasprite; I: byte; "
CREATE = "nes.metasprite_create(hero.stand_0)"


@pytest.mark.parametrize(
    ("routines", "body", "is_repeated"),
    [
        ("", f"for I := 1 to 2 do M[I] := {CREATE}", True),
        ("", f"for I := 1 to 2 do begin One := {CREATE}; M[I] := One end", True),
        ("", f"repeat inc(I); M[I] := {CREATE} until I = 2", True),
        (f"procedure Join(N: byte); begin M[N] := {CREATE} end;", "Join(1); Join(2)", True),
        (
            f"procedure Make(var It: metasprite); begin It := {CREATE} end;",
            "Make(M[1]); Make(One)",
            True,
        ),
        (f"function New: metasprite; begin New := {CREATE} end;", "M[1] := New; M[2] := New", True),
        (f"procedure Spawn; begin inc(I); M[I] := {CREATE} end;", "nes.on_update(Spawn)", True),
        (f"procedure Reset; begin One := {CREATE}; M[1] := {CREATE} end;", "Reset; Reset", False),
        ("", f"I := 1; M[I] := {CREATE}; I := 2; M[I] := {CREATE}", False),
        ("", f"for I := 1 to 2 do One := {CREATE}", False),
        ("", f"for I := 1 to 2 do if I = 1 then M[I] := {CREATE} else M[I] := {CREATE}", False),
        ("", "for I := 1 to 2 do nes.metasprite_create_all(M, hero.stand_0)", False),
    ],
)
def test_one_create_that_is_meant_for_many(routines, body, is_repeated):
    assert warnings(HANDLES + routines, body) == ["W1022"] * is_repeated


def halted(declarations, statements):
    rom = Rom(program(declarations, "", f"nes.wait_frame; {statements}"), checks=True)
    machine = rom.boot().run(12)
    symbols = rom.layout.state["symbols"]
    return machine, None if machine["Done"] else failed_check(machine.nes.__getitem__, symbols).what


@pytest.mark.parametrize(
    ("call", "fails"),
    [
        ("set_animation(One, bat.fly)", True),
        ("set_frame(One, bat.fly_0)", True),
        ("set_animation(One, hero.walk)", False),
        ("set_animation(One, None)", False),
    ],
)
def test_checks_catch_another_assets_frame(call, fails):
    _, what = halted(HANDLES + "None: animation;", f"One := {CREATE}; nes.metasprite_{call}")
    assert what == (
        "this frame or animation is not of the metasprite's own asset" if fails else None
    )


def test_an_assert_shows_its_message():
    message = "the lives ran out before the level was over"
    machine, what = halted("var B: byte;", f"assert(B = 0, 'fine'); assert(B > 0, '{message}')")
    assert what == f"an assertion failed: {message}"
    rows = [text_on(machine.picture, row, 2, 30) for row in (14, 16, 17)]
    assert (rows[0][:9], (rows[1] + rows[2]).strip()) == ("test.pas:", message)


def test_another_check_shows_no_message():
    machine, what = halted("var B: byte;", "assert(B = 0, 'fine'); B := 1 div B")
    assert (what, text_on(machine.picture, 16).strip()) == ("a division by zero", "")


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("inc(A, U - V)", 48),
        ("dec(A, U - V)", 52),
        ("inc(A, -V)", 45),
        ("V := 0; U := 220; inc(A, U - V)", None),
        ("V := 0; U := 220; dec(A, U - V)", None),
        ("W := 257; inc(A, W - 1)", None),
        ("U := 2; V := 255; inc(A, U - V)", 53),
        ("inc(A, U - V * 20)", None),
    ],
)
def test_a_checked_step_may_be_a_negative_difference(step, expected):
    machine, what = halted(
        "var A: 0..100; U, V: byte; W: word;", f"A := 50; U := 3; V := 5; {step}"
    )
    assert (None if what else machine["A"]) == expected


@pytest.mark.parametrize("goal", ["speed", "none"])
@pytest.mark.parametrize(
    "drawing",
    [
        "nes.print(0, I, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ012345')",
        "nes.clear_tiles(0, 0, 32, 28)",
        "nes.print(0, 0, ''); for J := 0 to 31 do nes.set_tile(J, I, 1)",
        "nes.set_rendering(false); nes.fill_tiles(0, 0, 32, 30, 1); nes.set_rendering(true)",
    ],
)
def test_globals_are_current_while_drawing_waits(drawing, goal):
    declarations = f"""var Passed, Plain: byte;
        procedure Draw(var Count: byte); var I, J: byte;
        begin Count := 7; for I := 0 to 29 do begin Plain := 9; {drawing}; Plain := 1 end end;"""
    machine = Rom(program(declarations, "", "Draw(Passed)"), optimize=goal).boot()
    machine.run_until("Passed", frames=8)
    assert (machine["Done"], machine["Passed"], machine["Plain"]) == (0, 7, 9)


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", [0x16, 0x27, 0x30]),
        ("nes.wait_frame; nes.set_sprite_palette_color(0, 2, $21)", [0x16, 0x21, 0x30]),
        ("nes.set_sprite_palette(1, $0F, 1, 2, 3)", [0x00, 0x10, 0x30]),
    ],
)
def test_sprite_zero_has_colours_unless_the_program_sets_a_palette(more, expected):
    console = Console(Rom(program("", "nes.set_sprite_zero(80, 80, 1, 0)", more), {}).image)
    console.run(3, lambda _: (0, 0))
    assert console.palette[17:20] == expected


def test_assets_named_like_reserved_words(tmp_path):
    (tmp_path / "table.bin").write_bytes(b"\5\6")
    fly = {"file": ROOT / "assets/firefly.png", "frame": [8, 8], "animations": {"end": [0, 1]}}
    assets = {
        "screens": {"end": ROOT / "assets/garden.png"},
        "sounds": {"break": {"notes": "C4"}},
        "data": {"array": tmp_path / "table.bin"},
        "sprites": {"type": fly},
    }
    body = """nes.show_screen(screens.end); nes.play_sound(sounds._break); B := data.Array[1];
        nes.metasprite_set_animation(nes.metasprite_create(_type.end_0), _type.end)"""
    assert run("var B: byte;", body, assets=assets)["B"] == 6
    first, *_ = errors(program("var A: animation;", "A := type.end"), assets)
    assert "`_type`" in first.hint
