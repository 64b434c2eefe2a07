"""Set types, with Python's sets as the model."""

import random
import re

import pytest
from support.roms import Rom, program
from support.snippets import complaint, outcome

LEVELS = ["speed", "size", "none"]
LOG = "procedure Log(N: word); begin end;"
TYPES = """type Flag = (A, B, C, D, E, F, G, H); Flags = set of Flag; Chars = set of char;
Teens = set of 13..19; Wide = set of 0..31; Odd33 = set of 1003..1258; Signed = set of shortint;
procedure Bit(T: boolean); begin Log(ord(T)) end;
"""


def code_of(declarations, statement):
    text = f"procedure Probe; begin {statement} end;"
    source = program(f"{LOG}{TYPES}{declarations} {text}", "nes.on_update(Probe)")
    assembly = Rom(source, {}).assembly
    return re.findall(r"^\s+([a-z]{3}\b[^;\n]*?)\s*(?:;.*)?$", assembly, re.MULTILINE)


def test_eight_flags_are_a_byte_and_a_test_is_one_and():
    sets = code_of("var S: Flags; N: byte;", "if C in S then inc(N); include(S, E); exclude(S, A)")
    bits = "if (S and 4) <> 0 then inc(N); S := S or 16; S := S and 254"
    assert sets == code_of("var S, N: byte;", bits)
    assert sum(line.startswith("and #") for line in sets) == 2
    sizes = "Log(sizeof(Flags)); Log(sizeof(Chars)); Log(sizeof(Teens)); Log(sizeof(Odd33))"
    assert outcome(TYPES, sizes + "; Log(low(Teens)); Log(high(Odd33))") == [1, 32, 2, 33, 13, 1258]


def test_a_constant_member_of_a_large_set_touches_one_byte():
    sets = code_of("var S: Chars; N: byte;", "if 'B' in S then inc(N); S := S + ['a']")
    bits = "if (S[8] and 4) <> 0 then inc(N); S[12] := S[12] or 2"
    assert sets == code_of("var S: array[0..31] of byte; N: byte;", bits)


@pytest.mark.parametrize("level", LEVELS)
def test_operators_agree_with_python_across_types(level):
    choose = random.Random(level)
    bounds = [(0, 7), (13, 19), (0, 31), (-128, 127), (0, 255), (3, 258), (-9, 3), (20, 70)]
    declarations = "var I, J, K: smallint; Sum: word;"
    held, steps, expected = {}, [], []
    for n, (low, high) in enumerate(bounds):
        held[n] = {each for each in range(low, high + 1) if choose.random() < 0.3} | {low, high}
        declarations += f"S{n}: set of {low}..{high} = {sorted(held[n])};"
    operators = {"+": set.__or__, "-": set.__sub__, "*": set.__and__, "><": set.__xor__}
    for target in [*held, *held]:
        (a, b), (first, second) = choose.sample(list(held), 2), choose.choices([*operators], k=2)
        i, j, k = (choose.choice([-300, -9, 0, 5, 14, 19, 33, 255, 258, 300]) for _ in range(3))
        value = operators[second](operators[first](held[a], held[b]), {*range(i, j + 1), k})
        formula = f"((S{a} {first} S{b}) {second} [I..J, K])"
        steps.append(
            f"I := Same({i}); J := Same({j}); K := Same({k}); Bit(J in {formula});"
            f"S{target} := {formula}; Sum := 0; for I in S{target} do Sum := Sum * 3 + I; Log(Sum)"
        )
        held[target] = value & set(range(bounds[target][0], bounds[target][1] + 1))
        total = 0
        for each in sorted(held[target]):
            total = (total * 3 + each) % 65536
        expected += [j in value, total]
    same = "var Zero: smallint absolute $0130; function Same(N: smallint): smallint;"
    same += "begin Zero := 0; Same := N + Zero end;"
    assert outcome(TYPES + declarations + same, ";".join(steps), optimize=level) == expected


@pytest.mark.parametrize("level", LEVELS)
def test_sets_go_wherever_values_do(level):
    declarations = """
    type Actor = record X: byte; Is: Flags; Keys: Chars end;
    const Vowels: Chars = ['a', 'e'] + ['i']; Few = [A, B] >< [B, C];
        Table: array[0..2] of Actor = ((Is: [A]; Keys: Vowels), (Is: Few), (Keys: ['x'..'z']));
    var Crowd: array[1..9] of Actor; S: Flags = [H]; T, U: Chars; N, I: byte; Q: Flag; Ch: char;
    function Size(const S: Chars = ['0'..'9']): byte; var K: char;
    begin result := 0; for K in S do inc(result) end;
    function Without(S: Chars; K: char): Chars; begin exclude(S, K); Without := S end;
    function Flip(S: Flags = [A]): Flags; begin Flip := [A..H] - S end;
    procedure Add(var S: Chars; K: char); begin include(S, K) end;
    function Spoil: Chars; begin T := []; Spoil := ['q'] end;
    function Next: byte; begin inc(N); Next := N end;
    function Upto(K: char): Chars; begin if K = 'a' then Upto := [K] else
        Upto := Upto(pred(K)) + [K] end;
    function Seen(K: char): Chars; begin Seen := self + [K] end;
    """
    body = """
    for I := 0 to 2 do Crowd[I + 7] := Table[I];
    Log(Size); Log(Size(Crowd[7].Keys + Crowd[9].Keys)); Log(Size(Without(Vowels, 'e')));
    Log(byte(Flip)); Log(byte(Flip(Crowd[8].Is + S))); Bit(Flags(N + 5) = Few);
    N := 8; Add(Crowd[Next].Keys, '!'); include(Crowd[Next - 1].Is, D); Log(N);
    with Crowd[9] do begin Keys -= ['y']; Is += [B]; Is *= [B, H] end;
    Log(Size(Crowd[9].Keys)); Log(byte(Crowd[9].Is));
    T := Vowels; U := Spoil + T; Log(Size(U)); T := Vowels; U := T + Spoil; Log(Size(U));
    Bit(Crowd[7] = Table[0]); Bit(Crowd[9] = Table[2]);
    Bit(U <= ['a'..'z']); Bit(U >= Vowels); Bit(U <> []); Bit([Q] <= S); Bit(S + [Q] = [A, H]);
    S := [B, D, E]; for Q in S do begin S := []; if Q = D then continue; Log(ord(Q)) end;
    N := 0; Bit([0..N - 1] = []); Log(Size(Upto('e')));
    for Ch in 'aba' do Log(Size(Seen(Ch)))"""
    expected = [10, 6, 2, 254, 122, 1, 10, 3, 2, 4, 1, 1, 0, 1, 0, 1, 0, 1, 1, 4, 1, 5, 1, 2, 2]
    assert outcome(TYPES + declarations, body, optimize=level, checks=level == "size") == expected


def test_a_task_goes_through_a_set_across_frames():
    declarations = """var Bag: Chars; N: byte;
    task Walk(Small: Flags; const Large: Chars); var K: char; Q: Flag;
    begin
        for K in Large + ['z'] do begin Log(ord(K)); yield end;
        for Q in Small do begin Log(ord(Q)); yield end
    end;
    var Two: array[0..1] of Walk;"""
    body = """Bag := ['a']; start(Two[0], [B], Bag); start(Two[1], [C, H], ['0', '1']);
    for N := 0 to 11 do resume(Two[N and 1])"""
    assert outcome(TYPES + declarations, body) == [97, 48, 122, 49, 1, 122, 2, 7]


def test_a_member_without_room_is_dropped_or_fails_a_check():
    declarations = TYPES + "var S: Teens; W: word; Start: 13..19;"
    body = "Bit(Start in S); W := 270; include(S, W); Bit(W in S + [14]); Bit(S = [])"
    assert outcome(declarations, body) == [0, 0, 1]
    machine = Rom(program(LOG + declarations, body), {}, checks=True).boot().run(10)
    assert (machine["Done"], machine["nes_check_kind"]) == (0, 2)


@pytest.mark.parametrize("body", ["for N in [W, 1] do", "Bit([W] = [N])", "Bit(S >= [W])"])
def test_a_check_finds_a_member_that_an_expression_has_no_room_for(body):
    for value, is_done in ((255, 1), (256, 0)):
        declarations = f"{LOG}{TYPES}var S: Teens; N: byte; W: word = {value};"
        machine = Rom(program(declarations, body), {}, checks=True).boot().run(10)
        assert machine["Done"] == is_done
    assert machine["nes_check_kind"] == 2


def test_asm_reads_the_bytes_of_a_set():
    declarations = TYPES + "var S: Wide; Rows: array[0..2] of Chars; N: byte;"
    body = """S := [8]; Rows[1] := [#9, #18];
    asm
        ldx #2
        lda S+1
        ora Rows[1]+1
        ora Rows[1],x
        sta N
    end; Log(N)"""
    assert outcome(declarations, body) == [7]


def test_its_words_are_not_reserved():
    declarations = """type set = byte; var exclude: set;
    procedure include(N: set); begin exclude := N end;"""
    assert outcome(declarations, "include(4); Log(exclude)") == [4]


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("S := A", "as in `[X]`"),
        ("S := S + ['a']", "expected a set of Flag, found one of char"),
        ("S := [Q, 1]", "expected a set of Flag"),
        ("S := [Q, N]", "expected a value of type Flag"),
        ("T := T + [12]", "from 13 to 19"),
        ("include(N, 1)", "`include` changes a set"),
        ("Bit(S < S)", "`<` is not for sets"),
        ("Bit(N in S)", "expected a value of type Flag"),
        ("N := N >< 1", "expected a set"),
        ("Bit(T = [300])", "E3150"),
        ("N := byte(T)", "an integer of its size"),
        ("N := ord(S)", "a set cannot be used here"),
        ("case S of A: end", "a set cannot be used here"),
        ("for N in S do", "expected a value of type byte"),
        ("S := [Z]", "Flag has no member `Z`"),
    ],
)
def test_misuse(body, advice):
    declarations = "var S: Flags; T: Teens; Q: Flag; N: byte;"
    assert advice in complaint(LOG + TYPES + declarations, body)


def test_a_local_set_needs_a_value_first():
    text = "procedure P; var S: set of char; begin include(S, 'a') end;"
    assert "`S` is read before it has a value" in complaint(text, "P")
