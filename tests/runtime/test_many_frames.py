"""Programs that name more frames than a byte can number, or have more than the fixed bank holds."""

from functools import cache

import pytest
from support.figures import at_length, frame_names, frame_shown, numbered_figures
from support.reloading import swapped
from support.roms import Rom, diagnostics, errors, program, run

from nes_pascal.banking.policy import Policy
from nes_pascal.debuginfo.checks import CheckKind

TWO = numbered_figures(2, 200)
TABLES = f"""const Frames: array[0..399] of frame = ({frame_names(0, 400)});
    Moves: array[0..199] of animation = ({", ".join(f"f0.a{n}" for n in range(200))});
var M: metasprite;"""
CREATE = "M := nes.metasprite_create(f0.a199_1); nes.metasprite_set_position(M, 100, 100);"
CREATE += "nes.metasprite_show(M)"


def updating(declarations, update, setup):
    return f"""program P; {declarations} procedure Update; begin {update} end;
        begin {setup}; nes.on_update(Update); nes.run end."""


@pytest.mark.parametrize(("count", "size"), [(255, 1), (256, 2)])
def test_a_frame_has_two_bytes_only_where_one_is_too_few(count, size):
    table = f"const Frames: array[1..{count}] of frame = ({frame_names(0, count)});"
    body = "Size := sizeof(frame) + 16 * sizeof(animation)"
    assert run(f"{table} var Size: byte;", body, assets=TWO)["Size"] == 17 * size


@pytest.mark.parametrize("level", ["speed", at_length("none")])
def test_frames_pass_through_tables_records_routines_and_tasks(level):
    declarations = f"""{TABLES} N, Equal: word; Held: array[0..1] of record F: frame end;
        function Pick(I: word): frame; begin Pick := Frames[I] end;
        task Wear(F: frame); begin yield; nes.metasprite_set_frame(M, F) end;
        var Dresser: Wear;"""
    update = """var I: word;
        begin Held[N and 1].F := Pick(N); start(Dresser, Held[N and 1].F);
        resume(Dresser); resume(Dresser);
        Equal := 0; for I := 0 to 399 do if Frames[I] = Held[N and 1].F then inc(Equal);
        if Held[N and 1].F = f0.a128_0 then inc(Equal, 10) end"""
    text = updating(f"{declarations} procedure Step; {update};", "Step", CREATE)
    machine = Rom(text, TWO, optimize=level).boot().run(8)
    for number in (0, 254, 255, 256, 257, 399):
        machine["N"] = number
        assert frame_shown(machine.run(8)) == (0, number)
        while machine["Equal"] == 0:  # the update is long
            machine.run(1)
        assert machine["Equal"] == (11 if number == 256 else 1)


def test_animations_whose_numbers_share_a_low_byte_stay_apart():
    """Numbers 257, 512 and 513 are among them."""
    declarations = f"""const Frames: array[0..255] of frame = ({frame_names(0, 256)});
        First = f0.a1; More: array[0..253] of frame = ({frame_names(1, 254)});
        Moves: array[0..2] of animation = (First, f0.a2, f0.a3);
        var M: metasprite; N: byte; Again, Finished: boolean;"""
    update = """nes.metasprite_set_animation(M, Moves[N]);
        if Again then nes.metasprite_restart_animation(M);
        Finished := nes.metasprite_animation_finished(M)"""
    rom = Rom(updating(declarations, update, CREATE), TWO)
    assert [rom.layout.state["frames"][n] for n in (257, 512, 513)] == ["f0.a1", "f0.a2", "f0.a3"]
    machine = rom.boot().run(6)
    for move in (0, 2, 1, 0):
        machine["N"], machine["Again"], first = move, 0, 2 * move + 2
        machine.run(2)
        assert {frame_shown(machine.run(1))[1] for _ in range(20)} == {first, first + 1}
        machine["Again"] = 1
        machine.run(2)
        assert {frame_shown(machine.run(1))[1] for _ in range(20)} == {first}
        assert not machine["Finished"]


@pytest.mark.parametrize("checks", [False, True])
@pytest.mark.parametrize(("kind", "look"), [("frame", "f1.a0_0"), ("animation", "f1.a0")])
def test_a_wide_look_of_another_figure_is_not_taken(kind, look, checks):
    call = f"nes.metasprite_set_{kind}(M, Look); nes.wait_frame"
    body = f"{call}; Reached := true; Look := {look}; {call}"
    text = program(f"{TABLES} Look: {kind}; Reached: boolean;", CREATE, body)
    rom = Rom(text, TWO, checks=checks)
    machine = rom.boot().run(10)
    assert (frame_shown(machine), machine["Reached"]) == ((0, 399), 1)
    assert machine["Done"] != checks
    if checks:
        assert machine["nes_check_kind"] == CheckKind.FOREIGN_FRAME


def test_messages_come_once_although_the_program_is_checked_twice():
    mistakes = "const " + " ".join(f"C{n} = Missing{n};" for n in range(60))
    assert len(errors(program(mistakes + TABLES, "M := 1"), TWO)) == 61
    (error,) = errors(program(f"{TABLES} F: frame;", "F := f0.a1"), TWO)
    assert "frame" in error.message and "animation" in error.message
    assert not [each for each in diagnostics(program(TABLES, CREATE), TWO) if each.code[0] == "E"]


def test_a_reload_keeps_frames_as_they_widen_and_narrow():
    update = """if nes.controller_down(1, nes.button_right) then
        begin Held := f0.a150_1; Move := f0.a170; nes.metasprite_set_animation(M, Move) end"""
    own = "Held: frame; Move: animation;"
    narrow, wide = (
        Rom(updating(f"{tables} {own}", update, CREATE), TWO)
        for tables in ("var M: metasprite;", TABLES)
    )
    for pair in ((narrow, wide), (wide, narrow), (wide, wide)):
        result = swapped(*pair)
        assert result["reason"] == ""
        assert result["later"]["values"] == {"M": "0", "Held": "f0.a150_1", "Move": "f0.a170"}


# Each figure's frames take nearly 7 KiB.
CROWD, SPRITES, FRAMES = 6, 8, 160
LARGE = numbered_figures(CROWD, FRAMES // 2, SPRITES)


def crowd(update, order=range(CROWD)):
    rows = (", ".join(f"f{f}.a{n}" for n in range(FRAMES // 2)) for f in range(CROWD))
    declarations = f"""const Moves: array[0..{CROWD - 1}, 0..{FRAMES // 2 - 1}] of animation =
            ({", ".join(f"({row})" for row in rows)});
        Squares: array[0..5999] of byte = ({",".join(str(n * n % 251) for n in range(6000))});
        var M: array[0..{CROWD - 1}] of metasprite; Box: array[0..{CROWD - 1}] of nes_rect;
            N, I, Square: byte;"""
    setup = "".join(
        f"""M[{f}] := nes.metasprite_create(f{f}.a0_0); nes.metasprite_show(M[{f}]);
        nes.metasprite_set_position(M[{f}], 100, 100);"""
        for f in order
    )
    return updating(declarations, update, setup)


@cache
def moving_crowd():
    update = f"""for I := 0 to {CROWD - 1} do
        begin nes.metasprite_set_animation(M[I], Moves[I, N]); nes.metasprite_bounds(M[I], Box[I]);
        Square := Squares[word(N) * 70 + I] end"""
    return Rom(crowd(update), LARGE)


@pytest.mark.parametrize("mapper", ["mmc1", *map(at_length, ["uxrom", "mmc3", "unrom512"])])
def test_frames_in_banks_are_drawn_animated_and_measured(mapper):
    rom = moving_crowd().on(mapper, Policy(scatters=True))
    assert "nes_metasprite_bank" in rom.layout.state["symbols"]
    machine = rom.boot_quickly().run(12)
    for move in (0, 41, 79):
        machine["N"] = move
        machine.run(3)
        seen = set()
        for _ in range(16):
            machine.run(1)
            seen |= {(f, *frame_shown(machine, SPRITES * f)) for f in range(CROWD)}
            lefts, _, widths, heights = zip(*[iter(machine.bytes("Box"))] * CROWD, strict=True)
            assert {left - 100 for left in lefts} <= {2 * move % 50, (2 * move + 1) % 50}
            assert {*widths, *heights} == {8, 8 * SPRITES}
        assert seen == {(f, f, 2 * move + n) for f in range(CROWD) for n in (0, 1)}
        assert machine["Square"] == (70 * move + CROWD - 1) ** 2 % 251


def test_a_reload_tells_frames_apart_that_share_an_address():
    update = f"""if nes.controller_pressed(1, nes.button_right) then for I := 0 to {CROWD - 1} do
        begin nes.metasprite_set_position(M[I], 40 * I, 20 * I);
        nes.metasprite_set_animation(M[I], Moves[I, 30]) end;
        if nes.controller_released(1, nes.button_right) then begin
        {"".join(f"nes.metasprite_set_frame(M[{f}], f{f}.a30_1);" for f in range(CROWD))} end"""
    before, after = (
        Rom(crowd(update, order), LARGE, mapper="mmc3")
        for order in (range(CROWD), range(CROWD)[::-1])
    )
    looks = [at for name, at in before.layout.state["symbols"].items() if "nes_look_" in name]
    assert len(set(looks)) < len(looks)
    result = swapped(before, after)
    assert result["reason"] == ""
    assert result["later"]["pixels"] == result["earlier"]["pixels"]
