"""Routines inside routines. Random programs cover what they compute; these are the corners."""

import pytest
from support.reloading import reloaded
from support.roms import Rom, program
from support.snippets import complaint, outcome


@pytest.mark.parametrize("goal", ["speed", "size"])
def test_what_a_nested_routine_reaches(goal):
    declared = """var G: byte;
    function Outer(var P: byte; const S: string; A: nes_rect): word;
    var X, I: byte; Row: array[0..2] of word;
        procedure First; begin Second(X); Log(X) end;
        procedure Second(var Y: byte);
            procedure Deep; begin X += 1; Y += 10; P += 1; Outer := G + length(S) end;
        begin Deep; Row[1] := A.X + X end;
        procedure Show; begin Log(I) end;
        procedure Skip; begin I += 2 end;
        function Bump: byte; begin X += 1; result := X end;
    begin
        X := 0; First; Log(Row[1]); Log(Bump + X);
        for I := 1 to 2 do Show; for I := 1 to 5 do begin Show; Skip end
    end;
    var R: nes_rect;"""
    expected = [11, 111, 23, 1, 2, 1, 4, 9]
    assert (
        outcome(declared, "G := 5; R.X := 100; Log(Outer(G, 'abc', R))", optimize=goal) == expected
    )


@pytest.mark.parametrize("goal", ["speed", "size"])
def test_state_still_belongs_to_the_call_site(goal):
    declared = """function Tally(Step: byte): byte; state N: byte;
        procedure Add; state Own: byte; begin Own += 1; N += Step; result := N + Own + self end;
    begin Add end;
    var I: byte;"""
    body = "for I := 1 to 2 do begin Log(Tally(1)); Log(Tally(10)) end"
    assert outcome(declared, body, optimize=goal) == [2, 11, 6, 33]


def test_each_instance_of_a_task_has_its_own():
    declared = """task Walk(N: byte); var X: word; Seen: array[0..1] of byte;
        procedure Step; begin X += N + 1; Seen[0] := X end;
        task Twice; begin Step; yield; Step; Log(Seen[0]) end;
    begin X := N * 100; Step; yield; Twice; Log(X) end;
    var T: array[0..1] of Walk; I: byte;"""
    body = "for I := 0 to 1 do start(T[I], I); for I := 0 to 5 do resume(T[I and 1])"
    assert outcome(declared, body) == [3, 3, 106, 106]


def test_the_vblank_callback_has_its_own():
    declared = """var Wrong: boolean; Ticks: byte;
    procedure Check(N: word); var Row: array[0..1] of word; I: word;
        procedure Add; begin Row[1] += 1 end;
    begin Row[1] := 0; for I := 1 to N do Add; if Row[1] <> N then Wrong := true end;
    procedure Tick; begin Check(3); Ticks += 1 end;"""
    text = program(declared, "nes.on_vblank(Tick)", "Check(9000)")
    machine = Rom(text, {}).boot_quickly().run_until()
    assert machine["Ticks"] > 3 and not machine["Wrong"]


@pytest.mark.parametrize(
    ("inner", "body", "message"),
    [
        ("procedure A; begin X += 1 end; procedure B; begin A end;", "B", "`X` is read before"),
        ("procedure A; begin C := 1 end;", "A", "E3006"),
        ("procedure A; begin P(1) end;", "A", "P -> P.A -> P"),
        ("procedure A; begin X := 1 end;", "for X := 1 to 2 do A", "may assign `X`"),
        ("procedure A; forward;", "", "has no body"),
        ("procedure A; external;", "", "E3074"),
        ("task A; begin end;", "", "E3104"),
    ],
)
def test_misuse(inner, body, message):
    assert message in complaint(
        f"procedure P(const C: byte); var X: byte; {inner} begin {body} end;"
    )


def test_a_reload_keeps_a_nested_task_where_it_was():
    game = """program P; var Total: word; {more}
    type Steps = array[0..3] of byte; const Plan: Steps = (1, 2, 3, 4);
    task Walk; var Sum: word;
        task Leg(Step: byte); var I: byte;
        begin for I in [1..10] do begin Sum += Step; Total := Sum; yield end end;
    var Step: byte;
    begin Sum := 1000; for Step in Plan do Leg(Step) end;
    var T: Walk; Started: boolean;
    procedure Update;
    begin
        if not nes.controller_down(1, nes.button_right) then exit;
        if not Started then start(T); Started := true; {use} resume(T)
    end;
    begin nes.on_update(Update); nes.run end."""
    result = reloaded(
        ("{more}", "Pad: array[0..99] of byte;"), ("{use}", "Pad[Total and 7] += 1;"), game=game
    )
    assert (result["reason"], result["tasks"]) == ("", [])
    assert result["last"]["values"]["Total"] == "1100"
