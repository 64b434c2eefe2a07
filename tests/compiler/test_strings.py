"""Strings and `move`. What Free Pascal has too must give its answers."""

import pytest
from support.paper import written_by_free_pascal, written_by_the_rom
from support.roms import Rom, program
from support.snippets import complaint, outcome

OPENING = """program Strings;
{$mode objfpc}{$H-}{$coperators on}{$modeswitch advancedrecords}
uses SysUtils;
var A, B: string[12]; Tiny: string[4]; C: char; I, J: smallint; N: byte; L: longint; W: word;
"""
CASES = {}
CASES["joining"] = (
    "var Long: string; Names: array[0..2] of string[7];",
    """A := 'abc'; C := 'z'; B := C; Tiny := A + '-' + A;
    writeln(B, Tiny, C + C, concat(A, C, '!'));
    A := A + A; writeln(A);
    A := '<' + A + '>'; writeln(A);
    A += A; writeln(A);
    for I := 0 to 2 do begin Names[I] := 'n' + chr(48 + I); Names[I] += Names[0] end;
    Names[1] := Names[2] + Names[1]; writeln(Names[0], Names[1], Names[2]);
    Long := ''; for I := 1 to 30 do Long := Long + A; writeln(length(Long), Long[255]);
    writeln(length(Long + 'x'), length(B + C + B), concat(B, Tiny)[3]);
    for C in B + Tiny do write(C, '.')""",
)
CASES["comparing"] = (
    "const Words: array[0..5] of string[3] = ('', 'a', 'ab', 'abc', 'b', #200);",
    """for I := 0 to 5 do for J := 0 to 5 do begin
        A := Words[I]; B := Words[J];
        write(ord(A < B) + 2 * ord(A <= B) + 4 * ord(A = Words[J]) + 8 * ord(A <> B), ' ');
        write(ord(A > B) + 2 * ord(Words[I] >= B), ' ');
    end;
    C := 'a'; A := 'a'; writeln(A = C, C < A + C, A = '', '' < A, A > '', 'ab' < 'b', A = 'a')""",
)
CASES["copy_and_pos"] = (
    "",
    """A := 'banana';
    for I := -1 to 8 do for J := -1 to 3 do write(copy(A, I, J * J * J), '|');
    L := 65537; writeln(copy(A, L, 2), copy(A, 2, L), copy(A, 3), copy('literal', 2, 3));
    writeln(pos('an', A), pos('nan', A), pos('', A), pos('bananas', A), pos(A, A), pos('a', A, 3));
    C := 'n'; writeln(pos(C, A), pos(C, 'no'), copy(A, 1, pos('x', A) - 1), '.');
    A := copy(A, 2, 4); writeln(A)""",
)
CASES["editing"] = (
    "",
    """for I := -1 to 6 do for J := -1 to 2 do begin
        A := 'abcd'; delete(A, I, J * J * J); write(A, '|');
    end;
    for I := -1 to 6 do begin A := 'abcd'; insert('XY', A, I); write(A, '|') end;
    Tiny := 'abc'; insert('XY', Tiny, 2); A := 'abc'; insert(A, A, 2); writeln(Tiny, A);
    C := '!'; insert(C, A, 99); setlength(Tiny, 2); writeln(A, Tiny);
    setlength(B, 3); for I := 1 to 3 do B[I] := 'q'; writeln(B)""",
)
CASES["letter_case"] = (
    "",
    """A := '@Az[`aZ{'#233; C := 'q';
    writeln(upcase(A), lowercase(A), uppercase(A + 'x'), upcase(C), lowercase(upcase(C)));
    A := 'x' + upcase(A); writeln(A, upcase('ab'), upcase('c'))""",
)
CASES["numbers"] = (
    """const Texts: array[0..13] of string = (
        '12', '-7', ' +3', '', '-', '1x', '12 ', '$fF', '0x10',
        '%101', '&17', '-2147483648', '0', 'x');
    var Short: shortint; Big: longword;""",
    """N := 255; W := 65535; I := -32768; Short := -128; L := low(longint); Big := high(longword);
    writeln(IntToStr(N), IntToStr(W), IntToStr(I), IntToStr(Short), IntToStr(L), IntToStr(0));
    str(Big, A); str(N:5, B); str(L, Tiny); writeln(A, B, Tiny, IntToStr(N + 1));
    for J := -1 to 5 do begin str(Short:J, A); write(A, '|') end;
    for J := 0 to 13 do begin val(Texts[J], L, I); write(L, ':', I, ' ') end;
    val('-3', W, I); writeln(W, ':', I);
    A := '4'; val(A + '2', N, W); writeln(N, ':', W)""",
)
CASES["case"] = (
    """procedure Obey(const S: string);
    begin
        case lowercase(S) of
            'north', 'n': write(1);
            '': write(2);
            'p'..'sz': write(3);
        else write(4);
        end;
    end;""",
    "Obey('NORTH'); Obey('n'); Obey(''); Obey('south'); Obey('no'); Obey('t'); Obey('p')",
)
CASES["results"] = (
    """type
        TName = string[5];
        TPet = record Name: TName; Age: byte; function Said: string; end;
        TRow = array[0..3] of word;
        TStyle = function(const S: string): string;
    function TPet.Said: string; begin Result := Name + ' is ' + IntToStr(Age) end;
    function Pet(const Name: TName; Age: byte): TPet;
    begin Result.Name := Name; Result.Age := Age end;
    function Row(First: word): TRow;
    var K: byte; begin for K := 0 to 3 do Result[K] := First + K end;
    function Cut(const S: string): TName; begin Cut := S end;
    function Twice(const S: string): string; begin exit(S + S) end;
    function Loud(const S: string): string; begin Result := upcase(S) + '!' end;
    function Stars(Count: byte): string;
    var K: byte;
    begin setlength(Result, Count); for K := 1 to Count do Result[K] := '*' end;
    var Style: TStyle; Rex: TPet; Numbers: TRow;""",
    """A := 'abcdefg'; writeln(Cut(A) + Cut('xy'), Twice(Twice('ab')), Stars(3), sizeof(Cut(A)));
    A := Twice(A); B := Cut(A) + Loud(Cut(A)); writeln(A, B, Twice('a') = Twice('a'), Loud('q')[1]);
    Rex := Pet('Rex', 3); writeln(Rex.Said, Pet(A, 9).Said, Pet(A + B, 1).Name);
    Numbers := Row(300); writeln(Numbers[3], Row(7)[2]);
    Style := @Twice; write(Style('ha'));
    Style := @Loud; writeln(Style('ha'));
    Twice('dropped'); Row(1); Style('too')""",
)
CASES["parameters"] = (
    """procedure Trim(S: string);
        procedure Chop; begin delete(S, 1, 1) end;
    begin while (S <> '') and (S[1] = ' ') do Chop; S := S + '.'; write(S) end;
    procedure Mask(S: string);
    var K: byte; begin for K := 2 to length(S) do S[K] := '*'; write(S) end;
    procedure Swap(var X, Y: string); var T: string[20]; begin T := X; X := Y; Y := T end;
    var Long, Other: string;""",
    """A := '  ab'; Trim(A); Trim('x'); Trim(A + A); Mask(A); writeln(A);
    Long := 'one'; Other := 'three'; Swap(Long, Other); writeln(Long, Other)""",
)
CASES["recursion"] = (
    """type TText = string[12];
    function Reversed(const S: TText): TText;
    begin if S = '' then Result := '' else Result := Reversed(copy(S, 2, 12)) + S[1] end;
    function Wrapped(Depth: byte): TText;
    begin
        if Depth = 0 then exit('.');
        Result := IntToStr(Depth) + Wrapped(Depth - 1) + Wrapped(Depth div 3);
    end;
    function Binary(Number: word): string;
    begin
        if Number < 2 then Result := IntToStr(Number)
        else Result := Binary(Number div 2) + IntToStr(Number mod 2);
    end;
    function Nested(Depth: byte): string;
    begin
        Result := '.';
        if Depth > 0 then
            Result := IntToStr(Depth) + '(' + Nested(Depth - 1) + ')' + chr(64 + Depth);
    end;
    procedure Peel(S: string);
    begin
        if S = '' then exit;
        delete(S, 1, 1); Peel(S); write(S, '|');
    end;""",
    "writeln(Reversed('stressed'), Wrapped(4), Binary(1000), Nested(3)); Peel('onion')",
)
CASES["move"] = (
    """type TPoint = packed record X: word; Y: byte; end;
    var Bytes: array[0..299] of byte; Words: array[1..6] of word; Points: array[0..3] of TPoint;""",
    """for I := 0 to 299 do Bytes[I] := I mod 251;
    move(Bytes[0], Bytes[2], 290); write(Bytes[2], ' ', Bytes[291], ' ', Bytes[292], ' ');
    I := 256; move(Bytes[9], Bytes[1], I); I := -1; move(Bytes[9], Bytes[1], I);
    writeln(Bytes[1], ' ', Bytes[256], ' ', Bytes[257]);
    for I := 1 to 6 do Words[I] := I * 300;
    N := 3; move(Words[1], Words[2], N * sizeof(word)); move(Words[5], Words[4], 4);
    for W in Words do write(W, ' ');
    for I := 0 to 3 do begin Points[I].X := I + 500; Points[I].Y := I end;
    move(Points[1], Points[0], 3 * sizeof(TPoint)); writeln(Points[0].X, Points[2].Y);
    L := $41424344; A := 'abcdef'; move(L, A[2], 4); move(A[1], W, 2); writeln(A, W);
    move(A, B, sizeof(A)); move(A[1], Bytes, length(A)); writeln(B, Bytes[5])""",
)


@pytest.mark.parametrize("name", CASES)
def test_it_gives_free_pascals_answer(name, tmp_path, request):
    declarations, body = CASES[name]
    source = f"{OPENING}{declarations}\nbegin\n{body};\nend."
    expected = written_by_free_pascal(source, tmp_path)
    assert written_by_the_rom(source, checks=True) == expected
    for level in ("speed", "size", "none") if request.config.getoption("--exhaustive") else ():
        assert written_by_the_rom(source, optimize=level) == expected


def test_a_var_string_takes_any_size_and_stays_within_it():
    declarations = """var Names: array[0..2] of string[3]; Wide: string[9]; After: byte;
    procedure Grow(var S: string; Times: byte);
        procedure Add; begin S += 'ab' end;
    begin Add; if Times > 1 then Grow(S, Times - 1) end;"""
    body = """After := 2; Grow(Names[After - 1], 3); Grow(Wide, 3); Grow(Wide, 3);
    Log(length(Names[1])); Log(length(Names[2])); Log(ord(Wide = 'ababababa'))"""
    assert outcome(declarations, body, checks=True) == [3, 0, 1]


def test_each_task_keeps_the_string_that_it_goes_through():
    declarations = """task Typist(N: byte); var C: char;
    begin for C in IntToStr(N) + '!' do begin Log(ord(C)); yield end end;
    var Two: array[0..1] of Typist; I: byte;"""
    body = """start(Two[0], 12); start(Two[1], 34);
    for I := 1 to 3 do begin resume(Two[0]); resume(Two[1]) end"""
    assert bytes(outcome(declarations, body)) == b"1324!!"


def test_a_function_sees_its_previous_string():
    declarations = """function Trail(C: char): string; begin Trail := copy(C + self, 1, 3) end;
    var Last: string[8]; C: char;"""
    body = "for C in 'abcd' do Last := Trail(C); for C in Last do Log(ord(C))"
    assert bytes(outcome(declarations, body)) == b"dcb"


def test_pieces_are_evaluated_from_left_to_right():
    declarations = """var S: string[8]; C: char;
    function Spoil: string; begin S := 'new'; Spoil := '-' end;"""
    body = "S := 'old'; S := S + Spoil + S; for C in S do Log(ord(C))"
    assert bytes(outcome(declarations, body)) == b"old-new"


def test_a_computed_string_prints_as_a_literal_does():
    def picture(text):
        body = f"Lives := 3; nes.print(2, 2, {text})"
        return Rom(program("var Lives: byte;", body), {}).boot().run(8).picture

    computed = picture("upcase('lives ' + IntToStr(Lives - 5))")
    assert (computed == picture("'LIVES -2'")).all()
    assert (computed != picture("'LIVES -3'")).any()


def test_a_result_takes_only_the_ram_that_it_can_need():
    declarations = """var Lives: byte;
    function Status: string; begin Status := 'LIVES ' + IntToStr(Lives) end;"""

    def ram(text):
        body = f"inc(Lives); nes.print(2, 2, {text})"
        usage = Rom(program(declarations, body), {}).layout.usage
        return usage.ram + usage.zero_page

    assert 0 < ram("Status") - ram("'LIVES 1'") < 40


def test_the_standard_names_hide_none_of_the_programs_own():
    declarations = """type Str = string[4]; var Copy: Str; Val: byte;
    procedure Move(N: byte);
        procedure Inner; begin Pos := N end;
    var Pos: byte;
    begin Inner; Log(Pos) end;"""
    assert outcome(declarations, "Copy := 'ab'; Val := length(Copy); Move(Val)") == [2]


def test_an_overload_for_strings_is_a_characters_last_resort():
    declarations = """var C: char; N: byte;
    procedure Put(C: char; N: word); begin Log(1) end;
    procedure Put(const S: string; N: byte); begin Log(2) end;
    procedure Put(const S: string); begin Log(length(S) + 2) end;"""
    assert outcome(declarations, "C := 'x'; N := 1; Put(C, N); Put(C + C, N); Put(C)") == [1, 2, 3]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("S := S + N", "`IntToStr(...)` gives a number's digits"),
        ("S := Letters", "copy its characters with"),
        ("if S = N then", "convert between text and numbers"),
        ("delete(Row, 1, 1)", "shift its elements with `move`"),
        ("delete(S + S, 1, 1)", "this is not a variable"),
        ("Name[1] := 'a'", "this is not a variable"),
        ("str(1.5, S)", "writes an integer"),
        ("str(N:5:2, S)", "takes no decimals"),
        ("S := Trim(S)", "remove the spaces in a loop"),
        ("delete(Flags, 1, 1)", "this is an array[0..3] of boolean"),
        ("N := (N + 1)[2]", "cannot be indexed"),
        ("val(S, S, N)", "gives an integer"),
        ("case S of 'a'..'c': ; 'bb': end", "already covers this string"),
        ("case S of S: end", "not a constant"),
        ("case S of 1: end", "expected a value of type string"),
        ("move(Row, N, 2)", "there are only 1 here"),
        ("move(Row, Flags, 2)", "cannot be moved into a boolean"),
        ("start(Job, S + S)", "this must be a variable"),
        ("asm lda Name end", "this is not a variable"),
        ("nes.save(0, Name)", "only a variable can be saved"),
        ("Unset", "`Own` is read before it has a value"),
    ],
)
def test_misuse_is_explained(body, expected):
    declarations = """var S: string[8]; N: byte; Row: array[0..3] of byte;
    Flags: array[0..3] of boolean; Letters: array[0..3] of char;
    function Name: string; begin Name := 'ADA' end;
    task Shower(const Text: string); begin yield end; var Job: Shower;"""
    unset = "procedure Unset; var Own: string[4]; begin insert('a', Own, 1) end;"
    assert expected in complaint(declarations + unset * (body == "Unset"), body)


def test_a_sum_in_parentheses_can_be_indexed():
    assert outcome("var S: string[4];", "S := 'ab'; Log(ord((S + 'cd')[3]))") == [ord("c")]
