"""Constants, conditions and names that once gave a surprise."""

import pytest
from support.differential import LEVELS
from support.roms import Rom, program
from support.snippets import complaint, outcome


def test_a_constant_of_a_wide_type_makes_its_expression_wide():
    declared = """const S: longint = 1000; T = longword(1000); Plain = 1000; Few: 0..99999 = 3;
    var W: word; B: byte; Row: array[1..Few] of byte;"""
    body = """W := 500; Log(W * S div 1000); Log(W * T div 1000); Log(W * Plain div 1000);
    Log(W * (S + 1) div 1000); for B := 1 to Few do Row[B] := Few; Log(Row[Few])"""
    assert outcome(declared, body) == [500, 500, 41, 500, 3]


def test_a_constant_with_no_wide_type_has_the_size_and_the_mask_of_a_word():
    body = """Log(sizeof(70000)); Log(high(70000)); Log(sizeof(longint(1)));
    Log(ord(not $8000 in [$7FFF])); case not $8000 of $7FFF: Log(1) else Log(0) end;
    Log(ord(70000 in [70000])); case 70000 of 4464: Log(0); 70000: Log(1) end"""
    assert outcome("", body) == [2, 65535, 4, 1, 1, 1, 1]


@pytest.mark.parametrize(
    "routine",
    [
        "procedure P(Level: byte); begin {$if Level > 1} Done := true {$endif} end;",
        "procedure P; var Level: byte; procedure Q; begin {$I test.inc} end; begin end;",
        "procedure P; const Level: byte = 0; {$if Level > 1} {$endif} begin end;",
        "procedure P; begin with R do begin {$if Level > 1} Done := true {$endif} end end;",
    ],
)
def test_a_condition_does_not_read_a_constant_that_is_hidden(routine):
    declared = f"const Level = 2; var R: record Level: byte end; {routine}"
    files = {"test.inc": "{$if Level > 1} Done := true {$endif}"}
    assert "another `Level` hides" in complaint(declared, files=files)


def test_a_condition_reads_a_constant_that_is_hidden_elsewhere():
    declared = "const Level = 2; procedure P(Level: byte); begin Log(Level) end;"
    assert outcome(declared, "{$if Level > 1} P(7) {$endif}") == [7]


def test_a_later_nested_routine_is_preferred_to_a_standard_one_or_a_unit_s():
    declared = """procedure Outer;
        procedure Early; begin Log(Sign(5)); Log(ISqrt(9)) end;
        function Sign(N: byte): byte; begin Sign := 70 end;
        function ISqrt(N: byte): byte; begin ISqrt := 80 end;
    begin Early end;"""
    assert outcome(declared, "Outer", uses="Math") == [70, 80]


@pytest.mark.parametrize("reading", ["nes.frame_count", "Clock"])
def test_a_loop_that_reads_the_clock_in_its_body_shows_what_it_has_done(reading):
    declared = f"""var Passes: byte;
    function Clock: word; begin Clock := nes.frame_count end;
    procedure Pause; var Now: word;
    begin Passes := 1; repeat Now := {reading} until Now > 20; Passes := 2 end;"""
    machine = Rom(program(declared, "", "Pause"), {}).boot().run(12)
    assert (machine["Passes"], machine.run_until()["Passes"]) == (1, 2)


@pytest.mark.parametrize(
    "body",
    [
        "if F in [1, 2] then F := 0",
        "for F := 1 to 2 do",
        "for F in [1, 2] do",
        "F := ord(F)",
        "Done := odd(F)",
    ],
)
def test_a_fixed_is_said_to_be_no_ordinal(body):
    assert "a fixed is no ordinal value" in complaint("var F: fixed;", body)


@pytest.mark.parametrize("body", ["Done := 1 shl 32 + 5 in [5]", "case 1 shl 32 + 5 of 5: end"])
def test_a_selector_is_not_cut_to_32_bits(body):
    assert "does not fit 32 bits" in complaint("", body)


@pytest.mark.parametrize("body", ["F := F + Done", "F := Done / 2", "F := min(F, Done)"])
def test_an_operand_beside_a_fixed_is_asked_to_be_one(body):
    assert "of type fixed, found boolean" in complaint("var F: fixed;", body)


@pytest.mark.parametrize("level", LEVELS)
def test_a_loop_does_not_see_what_it_does_to_its_string(level):
    declared = """var S: string[4]; Many: array[0..2] of string[4]; C: char; I: byte;
    procedure Spoil; begin S := 'zzz' end;
    procedure Aliased(const T: string); var C: char;
    begin for C in T do begin Log(ord(C)); Spoil end end;
    procedure Twice(var T, U: string); var C: char;
    begin for C in T do begin Log(ord(C)); U[2] := 'z' end end;
    procedure Outer; var Own: string[4]; C: char;
        procedure Inner; begin Own[2] := 'z' end;
    begin Own := 'ab'; for C in Own do begin Log(ord(C)); Inner end end;
    procedure Down(N: byte); depth 4; var C: char;
    begin for C in S do begin Log(ord(C)); S := 'c'; if N > 0 then Down(N - 1) end end;
    task Slowly; var C: char; begin for C in S do begin Log(ord(C)); Spoil; yield end end;
    task Apart; var Own: string[3]; C: char;
    begin Own := S; for C in Own do begin Log(ord(C)); Own := 'zz'; yield end end;
    var Job: Slowly; Jobs: array[0..1] of Apart;"""
    steps = [
        "for C in S do begin Log(ord(C)); S := 'z' + S end",
        "Aliased(S)",
        "Twice(S, S)",
        "Outer",
        "I := 2; Many[I] := S; for C in Many[I] do begin Log(ord(C)); Many[2][2] := 'z' end",
        "start(Job); repeat resume(Job); Aliased('') until finished(Job)",
        "I := Count and 1 xor 1; start(Jobs[I]); repeat resume(Jobs[I]) until finished(Jobs[I])",
        "Down(1)",
    ]
    body = "; ".join(f"S := 'ab'; {each}" for each in steps)
    found = outcome(declared, body, optimize=level, checks=level == "none")
    assert bytes(found) == b"ab" * 7 + b"acbc"


def test_a_loop_that_leaves_its_string_alone_takes_no_copy():
    declared = "var S, T: string[200]; C: char;"

    def ram(changed):
        body = f"S := 'ab'; T := S; for C in S do {changed}[2] := C"
        usage = Rom(program(declared, body), {}).layout.usage
        return usage.ram + usage.zero_page

    assert ram("S") - ram("T") >= 200


@pytest.mark.parametrize("level", LEVELS)
def test_a_field_of_a_result_can_be_picked(level):
    declared = """type Point = record X: byte; Y: smallint; end;
    Box = record Flags: set of 0..7; Corner: Point; Lit: boolean; end;
    var Calls: byte;
    function Made(constref N: byte): Box;
    begin
        inc(Calls);
        result.Flags := [N]; result.Corner.X := N; result.Corner.Y := -300; result.Lit := N > 1;
    end;
    function Sum(const P: Point): word; begin Sum := P.X - P.Y end;"""
    body = """Log(Made(2).Corner.X * 1000 + Made(1).Corner.Y); Log(Sum(Made(3).Corner));
    Log(ord(Made(2).Lit and (4 in Made(4).Flags))); Log(Calls)"""
    assert outcome(declared, body, optimize=level) == [1700, 303, 1, 5]


@pytest.mark.parametrize(
    ("declared", "expected"),
    [
        ("procedure Any(var X); begin end;", "every parameter has a type"),
        ("type R = record const K = 3; end;", "declare it above the record"),
    ],
)
def test_what_is_left_out_has_advice(declared, expected):
    assert expected in complaint(declared)
