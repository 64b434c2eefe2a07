"""Constants, conditions and names that once gave a surprise."""

import pytest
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
    "body", ["if F in [1, 2] then F := 0", "for F := 1 to 2 do", "for F in [1, 2] do"]
)
def test_a_fixed_is_said_to_be_no_ordinal(body):
    assert "a fixed is no ordinal value" in complaint("var F: fixed;", body)
