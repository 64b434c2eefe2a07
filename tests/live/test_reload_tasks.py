"""Hot reload of tasks and call sites. Right is held for 20 frames before the edit, and 30 after."""

import pytest
from support.reloading import reloaded

GAME = """program P; uses Timing;
type Pace = (Slow, Fast);
var Xs: array[1..2] of byte; Laps, Ticks, Late, Runs: byte;
{early}
task Walk(N: byte; How: Pace); var I: byte;
begin
    for I := 1 to 40 do begin inc(Xs[N], 1 + ord(How = Fast)); yield end;
end;
task Life(N: byte; Start: byte);
begin
    Xs[N] := Start; inc(Runs);
    repeat if N = 1 then Walk(N, Slow) else Walk(N, Fast); inc(Laps); yield 200 until false;
end;
var Lives: array[1..2] of Life;
procedure Update; var I: byte;
begin
    if not nes.controller_down(1, nes.button_right) then exit;
    if finished(Lives[1]) then for I := 1 to 2 do start(Lives[I], I, I * 10);
    for I := 1 to 2 do resume(Lives[I]);
    {sites} if Every(25) then inc(Ticks);
    Late := delay(Xs[1], 32);
end;
begin nes.on_update(Update); nes.run end."""
UNDISTURBED = {"Xs[]": "50, 100", "Laps": "2", "Ticks": "2", "Late": "28", "Runs": "2"}
MOVE_THE_CODE = (
    "{early}",
    "var Pad: array[0..99] of byte; task New; begin repeat inc(Pad[Laps]); yield until false end;"
    "var Extra: New;",
)
EDITS = {
    "code and memory move": ([MOVE_THE_CODE, ("{sites}", "start(Extra); resume(Extra);")], {}),
    "a site is added before the others": ([("{sites}", "if Every(7) then Late := 0;")], {}),
    "the array grows": ([("array[1..2] of Life", "array[1..5] of Life")], {}),
    "the called task starts again, and its caller goes on": (
        [("1 to 40", "1 to 25")],
        {"Xs[]": "55, 110"},
    ),
    "with the arguments that it had": (
        [("(Slow, Fast)", "(Slow, Fast, Wild)")],
        {"Xs[]": "60, 120", "Laps": "0"},
    ),
    "the outer task starts again": (
        [("inc(Laps)", "inc(Laps, 3)")],
        {"Xs[]": "40, 80", "Laps": "0", "Runs": "4"},
    ),
    "an edited site starts at zero": ([("Every(25)", "Every(26)")], {"Ticks": "1"}),
}


@pytest.mark.parametrize("name", EDITS)
def test_what_is_unchanged_goes_on(name):
    edits, differences = EDITS[name]
    result = reloaded(*edits, game=GAME)
    assert result["reason"] == ""
    assert bool(result["tasks"]) == ("Xs[]" in differences)
    assert {key: result["last"]["values"][key] for key in UNDISTURBED} == UNDISTURBED | differences


RESTARTS = {
    "task Life has no value for More": [
        ("Start: byte)", "Start, More: byte)"),
        (":= Start;", ":= Start + More;"),
        ("I * 10)", "I * 10, 1)"),
    ],
    "was running Life": [("task Life", "task Other"), ("of Life", "of Other")],
}


@pytest.mark.parametrize("reason", RESTARTS)
def test_otherwise_the_game_restarts_and_says_why(reason):
    result = reloaded(*RESTARTS[reason], game=GAME)
    assert reason in result["reason"]
    assert result["later"]["values"]["Runs"] == "0"


SMALL = """program P; uses Timing;
type Hue = (Red, Green);
var Last: char; X, Y, Steps: byte; G: array[Hue] of byte;
task Say(const Text: string); var I: byte;
begin for I := 1 to length(Text) do begin Last := Text[I]; yield 10 end end;
task Talk; begin inc(Steps); Say('abcdefgh') end;
task Count(By: byte); begin repeat if By = 1 then inc(X) else inc(Y, By); yield until false end;
var Talker: Talk; Counters: array[Hue] of Count; Glider: Glide;
procedure Update;
begin
    if not nes.controller_down(1, nes.button_right) then exit;
    if finished(Glider) then start(Glider, G[Red], 200, 1);
    resume(Talker); resume(Counters[Red]); {glide}
end;
begin
    nes.print(1, 1, 'HI'); start(Talker); start(Counters[Red], 1); start(Counters[Green], 2);
    nes.on_update(Update); nes.run
end."""


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("'HI'", "'HELLO THERE'"), {"Steps": "1", "Last": "'e'"}),
        (("(Red, Green)", "(Green, Red)"), {"X": "50", "Y": "0"}),
        (("[Red], 1)", "[Red], 3)"), {"X": "20", "Y": "90"}),
    ],
)
def test_texts_indexes_and_first_arguments_keep_their_meaning(edit, expected):
    result = reloaded(edit, game=SMALL.replace("if finished(Glider) then", "if false then"))
    assert result["reason"] == ""
    assert {key: result["last"]["values"][key] for key in expected} == expected


def test_a_reference_is_never_left_on_another_element():
    result = reloaded(
        ("(Red, Green)", "(Green, Red)"), game=SMALL.replace("{glide}", "resume(Glider)")
    )
    assert "Glider was running Glide" in result["reason"]


def test_an_instance_that_nothing_resumes_waits_at_its_start():
    assert reloaded(("'HI'", "'HELLO'"), game=SMALL)["reason"] == ""
    result = reloaded(("{glide}", "resume(Glider)"), game=SMALL)
    assert (result["reason"], result["last"]["values"]["G[]"]) == ("", "30, 0")
