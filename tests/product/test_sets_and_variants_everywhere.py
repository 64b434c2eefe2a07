"""Sets and variant records in saves, game tests, reloads, tasks and the vblank callback."""

import pytest
from support.playing import as_a_game
from support.reloading import reloaded
from support.roms import Rom, program
from support.saving import Exact, Quick, record, saver
from support.snippets import outcome

TYPES = """type Tool = (Key, Lamp, Rope); Tools = set of Tool; Sort = (Coin, Door, Sign);
Thing = record
    X: byte;
    case Kind: Sort of
        Coin: (Value: word); Door: (Open: boolean; Needs: Tools); Sign: (Text: string[3])
end;
World = record Bag: Tools; Rooms: set of 1..70; Things: array[1..3] of Thing end;"""
THINGS = [
    {"X": 1, "Kind": "Coin", "Value": 0xFFFF},
    {"X": 2, "Kind": "Door", "Open": True, "Needs": {"Key", "Rope"}},
    {"X": 3, "Kind": "Sign", "Text": "hi"},
]
WORLD = {"Bag": {"Lamp"}, "Rooms": {1, 33, 70}, "Things": THINGS}


def edited(text, *edits):
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def kept():
    return Quick(saver("World", TYPES)).save(0, WORLD).kept


@pytest.mark.parametrize(
    ("edits", "changes"),
    [
        ([], {}),
        ([("Rope)", "Rope, A, B, C, D, E, F, G)"), ("1..70", "1..255")], {}),
        ([("1..70", "2..69")], {"Rooms": {33}}),
        (
            [("Value: word", "Value: word; Shine: byte")],
            {"Things": [THINGS[0] | {"Shine": 0}, *THINGS[1:]]},
        ),
        ([("Sign);", "Sign, Bat);"), ("string[3])", "string[3]); Bat: (DX: longint)")], {}),
        ([("1..70", "8..70")], None),
        ([("1..70", "1..20")], None),
        ([("Coin: (Value", "Door: (Value"), ("Door: (Open", "Coin: (Open")], None),
    ],
)
def test_a_save_outlives_changes(kept, edits, changes):
    loaded = Quick(saver("World", edited(TYPES, *edits)), kept).load(0)
    assert loaded == (None if changes is None else WORLD | changes)


def test_the_columns_are_as_the_manual_says():
    text = """type Both = record case byte of 0: (W: word); 1: (B: byte) end;
    R = record S: set of 'A'..'z'; U: Both; case K: boolean of true: (D: shortint) end;"""
    value = {"S": {"A", "z"}, "U": {"W": 0x0201}, "K": True, "D": -1}
    expected = record(
        0,
        *((f".0:set of char {8 + n}..{8 + n}", f".s#{n}", [2 * (n == 0)]) for n in range(4)),
        (".0:set of char 12..39", ".s#4", [0, 0, 0, 4] + [0] * 24),
        *((f".1.0().{n}:byte", f".u..0().{n}", [n + 1]) for n in range(2)),
        (".2:boolean", ".k", [1]),
        (".2(1).0:shortint", ".d", [255]),
    )
    assert expected in Exact(saver("R", text, mapper="unrom512")).save(0, value).kept


def test_game_tests_read_and_write_them(tmp_path):
    declarations = f"{TYPES} const Light = [Lamp]; Odds: set of -9..9 = [-9, 3]; var V: World;"
    game = as_a_game(Rom(program(declarations, "V.Bag := Light"), {}), tmp_path).run(5)
    assert (game["V.Bag"], game["Light"], game["Odds"]) == ({"Lamp"}, {"Lamp"}, {-9, 3})
    game["V"] = WORLD
    assert (game["V"], game["V.Things[2].Value"]) == (WORLD, 0x0501)
    with pytest.raises(ValueError, match=r"a member of `V\.Rooms` is from 1 to 70"):
        game["V.Rooms"] = {71}


GAME = f"""program P; {TYPES}
var V: World; Steps: byte; Raw: record case byte of 0: (W: word); 1: (Lo, Hi: byte) end; Got: Tools;
task Carry(What: Tools; Prize: Sort); begin repeat Got := What; yield until false end;
var Job: Carry;
procedure Update;
begin
    if not nes.controller_down(1, nes.button_right) then exit;
    inc(Steps); V.Bag := [Lamp, Rope]; V.Rooms := [Steps, 70]; Raw.W := $0102;
    with V.Things[1] do Value := 1000;
    with V.Things[2] do begin Kind := Door; Open := true; Needs := [Key] end;
    if finished(Job) then start(Job, [Rope], Coin);
    resume(Job)
end;
begin nes.on_update(Update); nes.run end."""


@pytest.mark.parametrize(
    "edits",
    [
        [("(Key, Lamp, Rope)", "(A, B, C, D, E, F, G, Key, Lamp, Rope)"), ("1..70", "9..200")],
        [("(Coin, Door, Sign)", "(Coin, Sign, Door)"), ("Open: b", "Wide: byte; Open: b")],
    ],
)
def test_a_reload_carries_them_by_name(edits):
    result = reloaded(*edits, game=GAME)
    expected = {
        "V.Bag": "[Lamp, Rope]",
        "V.Rooms": "[20, 70]",
        "V.Things[].Kind": "Coin, Door, Coin",
        "V.Things[].Value": "1000, \N{EN DASH}, 0",
        "V.Things[].Needs": "\N{EN DASH}, [Key], \N{EN DASH}",
        "Raw.Hi": "1",
    }
    assert result["reason"] == ""
    assert {name: result["later"]["values"][name] for name in expected} == expected
    assert result["last"]["values"]["Got"] == "[Rope]"


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (("1..70", "21..70"), "V.Rooms held [20, 70], which it no longer can"),
        (("Lo, Hi", "Hi, Lo"), "Raw.W now shares its bytes with other fields"),
    ],
)
def test_a_reload_that_would_lose_something_restarts(edit, reason):
    assert reloaded(edit, game=GAME)["reason"] == reason


@pytest.mark.parametrize("level", ["speed", "none"])
def test_they_pass_through_procedure_types_recursion_and_tasks(level):
    declarations = """type Chars = set of char; Sieve = function(const S: Chars; K: char): Chars;
    Cell = record case Big: boolean of false: (A, B: byte); true: (W: word) end;
    function Plus(const S: Chars; K: char): Chars; begin Plus := S + [K] end;
    function Minus(const S: Chars; K: char): Chars; begin Minus := S - [K] end;
    const Ways: array[boolean] of Sieve = (@Minus, @Plus);
    procedure Subsets(Left: Chars; Sum: Cell); depth 5; var K: char;
    begin
        if Left = [] then Log(Sum.W);
        inc(Sum.B);
        for K in Left do begin
            exclude(Left, K); Sum.A := ord(K); Subsets(Left, Sum); Log(Sum.W)
        end
    end;
    task Keep(C: Cell); var Own: Chars;
    begin Own := [chr(C.A)]; yield; inc(C.W, 255); yield; Log(C.B); Log(ord(#2 in Own)) end;
    var S: Chars; Zero: Cell; Jobs: array[1..2] of Keep; N: byte;"""
    body = """for N := 1 to 3 do S := Ways[N <> 2](S + [#2], chr(N)); Subsets(S - [#1], Zero);
    for N := 1 to 2 do begin Zero.W := 2 * N - 2; start(Jobs[N], Zero) end;
    for N := 0 to 5 do resume(Jobs[1 + N mod 2])"""
    expected = [0x203, 0x203, 0x102, 0x103, 0x103, 0, 0, 1, 1]
    assert outcome(declarations, body, optimize=level, checks=True) == expected


def test_the_vblank_callback_and_the_main_thread_may_both_use_sets():
    declared = """var Seen, Mine: set of byte; Ticks, N: byte; Wrong: boolean;
        procedure Tick; begin inc(Ticks); Seen := Seen >< [Ticks..Ticks + 1] end;"""
    after = """repeat N := (N + 7) and 127; Mine := [N..N + 9] - [N + 1..255];
        Wrong := Wrong or (Mine <> [N]) until 30 in Seen"""
    machine = Rom(program(declared, "nes.on_vblank(Tick)", after), {}).boot_quickly().run_until()
    assert (machine["Wrong"], machine.bytes("Seen")[0]) == (0, 2)
