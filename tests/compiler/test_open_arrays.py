"""Open array parameters, both as a copy of the routine for each array and by address."""

import re

import pytest
from support.roms import SCRATCH, Rom, errors, program
from support.scattering import BIG_BOARDS, QUICK

from nes_pascal.banking.policy import GENEROUS
from nes_pascal.diagnostics import Code
from nes_pascal.lowering import sharing

NOTE = """var Log: array[0..59] of smallint; Noted: byte;
procedure Note(N: smallint); begin Log[Noted] := N; inc(Noted) end;
"""
SUM = """function Sum(const A: array of byte): smallint; var I: byte;
begin result := 0; for I := 0 to high(A) do result += A[I] end;
"""
SHOW = """procedure Show(const A: array of smallint); var N: smallint;
begin for N in A do Note(N) end;
"""


@pytest.fixture(params=["copies", "addresses"])
def either_way(request, monkeypatch):
    price = 10**6 if request.param == "copies" else -(10**6)
    monkeypatch.setattr(sharing, "PER_ADDRESS", price)


def log_of(rom):
    machine = rom.boot_quickly().run_until()
    log = machine.bytes("Log")
    pairs = zip(log[: machine["Noted"]], log[60:], strict=False)
    return [int.from_bytes(pair, "little", signed=True) for pair in pairs]


def noted(declarations, body, **settings):
    return log_of(Rom(program(NOTE + declarations, "", body), {}, **settings))


def copies_of(name, rom):
    return len(re.findall(rf"^_{name}\w*:", rom.assembly, re.MULTILINE))


@pytest.mark.usefixtures("either_way")
class TestEitherWay:
    def test_indexes_count_from_zero_whatever_the_bounds(self):
        declarations = """
        type Hue = (Red, Green, Blue);
        var Low: array[-2..1] of word = (1, 2, 3, 400); Hues: array[Hue] of word = (5, 6, 7);
            Grid: array[1..2, 1..2] of word = ((8, 9), (10, 11)); Y: byte = 2;
        procedure Tell(const A: array of word);
        begin Note(length(A)); Note(high(A)); Note(sizeof(A)); Note(A[0]); Note(A[high(A)]) end;"""
        body = "Tell(Low); Tell(Hues); Tell(Grid[Y]); Tell(Low[-1..Y - 2]); Tell(Hues[Blue..Blue])"
        assert noted(declarations, body, checks=True) == [
            *(4, 3, 8, 1, 400),
            *(3, 2, 6, 5, 7),
            *(2, 1, 4, 10, 11),
            *(2, 1, 4, 2, 3),
            *(1, 0, 2, 7, 7),
        ]

    def test_lists_slices_and_empty_ones(self):
        declarations = f"""{SUM}const Five: array[1..5] of byte = (1, 2, 4, 8, 16);
        var Count: byte; Some: array[0..2] of byte = (32, 64, 128);"""
        given = ["Five", "Five[2..4]", "[]", "[7, 7, 1]", "[Some[1], Count + 3]", "Some"]
        given += ["Some[0..Count - 1]", "Some[2..Count]", "Five[6..5]", "[Sum([1, Count]), 2]"]
        body = "; ".join(f"Note(Sum({each}))" for each in given)
        assert noted(declarations, body, checks=True) == [31, 14, 0, 15, 67, 224, 0, 0, 0, 3]

    def test_a_byte_counts_through_none_and_still_has_a_value(self):
        declarations = """procedure Back(const A: array of byte); var I, J: byte;
        begin
            for I := high(A) downto 0 do Note(A[I]);
            for J := 1 to high(A) - 1 do Note(0);
            Note(J)
        end;"""
        assert noted(declarations, "Back([]); Back([5, 6, 7])", checks=True) == [1, 7, 6, 5, 0, 1]

    def test_var_changes_the_array_and_a_value_does_not(self):
        declarations = f"""{SHOW}var A: array[0..2] of smallint = (1, 2, 3);
        const C: array[0..1] of smallint = (-7, 700);
        procedure Double(var X: array of smallint); var I: integer;
        begin for I := high(X) downto low(X) do X[I] *= 2 end;
        procedure Spoil(X: array of smallint); begin Double(X); Show(X) end;
        procedure Watch(X: array of smallint); begin A[0] := 99; Note(X[0]) end;
        procedure Both(X: array of smallint; var Y: array of smallint);
        begin Y[0] := 5; Note(X[0]) end;"""
        body = "Double(A[1..2]); Spoil(A); Spoil(C); Watch(A); Both(A, A); Show(A)"
        assert noted(declarations, body) == [2, 8, 12, -14, 1400, 1, 99, 5, 4, 6]

    def test_elements_are_passed_on_by_reference(self):
        declarations = """
        type Bat = record X: word; Y, Z: longint; procedure Rise; end;
        procedure Bat.Rise; begin inc(X, 256) end;
        var Few: array[0..1] of Bat; Many: array[0..3] of Bat;
        procedure Twice(var A, B: word); begin inc(A); inc(B); inc(A, B) end;
        procedure Pair(var A, B: word); begin Twice(A, B) end;
        procedure Stir(var Bats: array of Bat; Other: byte);
        begin
            Pair(Bats[0].X, Bats[Other].X); Bats[1].Rise;
            with Bats[high(Bats)] do Y := X + 70000;
            Note(ord(Bats[0] = Bats[Other]))
        end;"""
        body = """Stir(Few, 0); Stir(Many[1..3], 2); Note(Few[0].X); Note(Few[1].Y - 70000);
        Note(Many[1].X); Note(Many[2].X); Note(Many[3].Y - 70000)"""
        assert noted(declarations, body) == [1, 0, 4, 256, 2, 256, 1]

    def test_the_array_may_also_be_reached_by_its_name(self):
        declarations = """var A, B: array[0..1] of byte;
        procedure Bump(var N: byte); begin inc(N); Note(A[0]) end;
        procedure Step(var X: array of byte); begin A[0] := 5; Bump(X[0]) end;
        procedure Put(var X: array of byte; N: byte); begin X[1] := N end;"""
        body = "Step(A); Step(B); A[1] := 1; Put(A, 2); Put(B, 3); Note(A[1]); Note(B[1])"
        assert noted(declarations, body) == [6, 5, 2, 3]

    def test_long_arrays_and_fillchar(self):
        declarations = """var Page: array[0..255] of byte; Long: array[1..600] of byte;
            Words: array[0..3] of word; Rest: array[0..0] of word;
        procedure Fill(var A: array of byte; N: byte); begin fillchar(A, length(A), N) end;
        procedure Ones(var A: array of word); begin fillchar(A, sizeof(A), 1) end;
        function Sum(const A: array of byte): word; var I: word;
        begin result := 0; for I := 0 to length(A) - 1 do result += A[I] end;"""
        body = """Fill(Page, 2); Fill(Long, 1); Fill(Long[200..499], 3); Ones(Words[1..2]);
        Ones(Rest); Note(Sum(Page)); Note(Sum(Long)); Note(Sum(Long[499..600]));
        Note(Words[0]); Note(Words[2]); Note(Words[3]); Note(Rest[0])"""
        assert noted(declarations, body, checks=True) == [512, 1200, 104, 0, 257, 0, 257]

    def test_recursion_on_slices_locals_and_lists(self):
        declarations = f"""{SHOW}var A: array[1..7] of smallint = (5, -3, 900, 0, 5, -800, 2);
            B: array[0..1] of smallint = (2, 1);
        procedure Sort(var X: array of smallint); depth 8;
        var I, Last: smallint;
            procedure Swap(J, K: smallint); var T: smallint;
            begin T := X[J]; X[J] := X[K]; X[K] := T end;
        begin
            if length(X) < 2 then exit;
            Last := 0;
            for I := 1 to high(X) do if X[I] < X[0] then begin inc(Last); Swap(I, Last) end;
            Swap(0, Last); Sort(X[0..Last - 1]); Sort(X[Last + 1..high(X)])
        end;
        procedure Down(X: array of smallint); depth 4;
        begin
            dec(X[0]);
            if X[0] > 1 then Down(X) else if X[0] > 0 then Down([X[0], X[1] + 1]);
            Show(X)
        end;"""
        body = "Sort(A); Sort(B); Show(A); Show(B); Down([3, 7])"
        assert noted(declarations, body) == [-800, -3, 0, 2, 5, 5, 900, 1, 2, 0, 8, 1, 7, 2, 7]

    def test_procedure_types_and_overloads(self):
        declarations = f"""{SUM}type Measure = function(const A: array of byte): smallint;
            Pair = array[0..1] of byte;
        function Count(const A: array of byte): smallint; begin Count := length(A) end;
        var Way: Measure; Two: Pair = (3, 4); Wide: array[0..0] of word;
        procedure Tell(const A: array of byte); overload; begin Note(1) end;
        procedure Tell(const A: array of word); overload; begin Note(2) end;
        procedure Tell(const A: Pair); overload; begin Note(3) end;
        procedure Tell(const A: array of char); overload; begin Note(ord(A[1])) end;"""
        body = """Way := @Sum; Note(Way(Two)); Way := @Count; Note(Way([9, 9, 9]));
        Tell(Two); Tell(Two[0..1]); Tell(Wide); Tell([1, 300]); Tell([1, 2]); Tell('AB')"""
        assert noted(declarations, body) == [7, 3, 3, 1, 2, 2, 1, 66]

    def test_tasks_keep_theirs_across_a_yield(self):
        declarations = f"""{SUM}var Path: array[0..3] of byte = (1, 2, 3, 4); I: byte;
        task Rest(const Steps: array of byte); begin yield; Note(100 + Sum(Steps)) end;
        task Walk(const Steps: array of byte); var N: byte;
        begin for N in Steps do begin Note(N); yield end; Rest(Steps[1..high(Steps)]) end;
        var Walkers: array[0..1] of Walk;"""
        body = """start(Walkers[0], Path[1..3]); start(Walkers[1], [8, 9]);
        for I := 0 to 9 do resume(Walkers[I and 1])"""
        assert noted(declarations, body) == [2, 8, 3, 9, 4, 109, 107]

    @pytest.mark.parametrize("call", ["At(A, 3)", "At(B[0..1], 2)", "At(A, -1)", "At(B[2..N], 0)"])
    def test_a_check_knows_the_length(self, call):
        declarations = """var A: array[0..2] of byte; B: array[0..8] of byte; N, Step: byte;
        function At(const X: array of byte; I: smallint): byte; begin At := X[I] end;"""
        after = f"""N := At(A, 2) + At(B[7..8], 1) + 9; Step := 1; nes.wait_frame;
        N := {call}; Step := 2"""
        rom = Rom(program(declarations, "", after), {}, checks=True)
        assert rom.boot_quickly().run(10)["Step"] == 1


def test_strings_of_any_size_and_rows():
    declarations = """const Names: array[0..1] of string = ('one', 'three');
    type Row = array[0..1] of byte;
    var Own: string[9] = 'ab'; Rows: array[0..2] of Row = ((1, 2), (3, 4), (5, 6));
    procedure Menu(const Items: array of string); var I: byte;
    begin for I := 0 to high(Items) do Note(length(Items[I]) * 256 + ord(Items[I][1])) end;
    procedure Skip(Items: array of string); begin Menu(Items[1..high(Items)]) end;
    procedure Last(A: array of Row); begin inc(A[high(A)][1]); Note(A[high(A), 1]) end;"""
    body = """Menu(Names); Skip(['no', 'A', 'BCD']); Menu([Own, 'z']);
    Last(Rows[0..1]); Last([Rows[2]]); Note(Rows[1, 1])"""
    strings = [0x36F, 0x574, 0x141, 0x342, 0x261, 0x17A]
    assert noted(declarations, body, checks=True) == [*strings, 5, 7, 4]


def hashing(lines):
    steps = "; ".join(f"result := (result + A[I] * {2 * n + 3}) xor {n}" for n in range(lines))
    return f"""function Hash(const A: array of byte): word; var I: word;
    begin result := 0; for I := 0 to high(A) do begin {steps} end end;"""


def hashed(data, lines):
    result = 0
    for byte in data:
        for n in range(lines):
            result = (result + byte * (2 * n + 3) & 0xFFFF) ^ n
    return (result ^ 0x8000) - 0x8000


@pytest.mark.parametrize(
    ("lines", "loop", "level", "copies"),
    [
        (1, "", "speed", 4),
        (6, "", "speed", 1),
        (6, "for Turn := 1 to 1 do", "speed", 4),
        (6, "for Turn := 1 to 1 do", "size", 1),
        (20, "for Turn := 1 to 1 do", "speed", 1),
    ],
)
def test_copies_are_kept_where_they_are_cheap_or_hot(lines, loop, level, copies, monkeypatch):
    monkeypatch.setattr("nes_pascal.optimize.inline.MAX_SINGLE_USE", 0)
    arrays = "".join(f"A{n}: array[0..2] of byte = ({n}, 7, 200); " for n in range(4))
    body = f"{loop} begin {'; '.join(f'Note(Hash(A{n}))' for n in range(4))} end"
    text = program(f"{NOTE}{hashing(lines)} var Turn: byte; {arrays}", "", body)
    rom = Rom(text, {}, optimize=level)
    assert copies_of("Hash", rom) == copies
    assert log_of(rom) == [hashed([n, 7, 200], lines) for n in range(4)]


def test_inline_keeps_the_copies_and_so_does_the_vblank(monkeypatch):
    monkeypatch.setattr("nes_pascal.optimize.inline.MAX_SINGLE_USE", 0)
    routine = f"{hashing(6)} var A, B: array[0..0] of byte; N: word;"
    calls = "A[0] := 9; N := Hash(A) + Hash(B)"
    texts = (
        program(routine.replace("): word;", "): word; inline;"), "", calls),
        program(f"{routine} procedure Tick; begin {calls} end;", "nes.on_vblank(Tick)"),
    )
    for rom in (Rom(text, {}, optimize="size") for text in texts):
        assert copies_of("Hash", rom) == 2
        assert rom.boot_quickly().run_until()["N"] == hashed([9], 6) + hashed([0], 6) & 0xFFFF


@pytest.mark.parametrize(
    ("size", "count", "board", "policy"),
    [*((300, 2, board, QUICK) for board in BIG_BOARDS), (9000, 6, "uxrom", GENEROUS)],
)
def test_constants_and_data_are_reached_in_any_bank(size, count, board, policy):
    """The large ones need more than a bank together, and more than an address reaches."""
    data = [bytes((n * 7 + n // 256 + seed) % 251 for n in range(size)) for seed in range(count)]
    for seed, contents in enumerate(data):
        (SCRATCH / f"d{seed}.bin").write_bytes(contents)
    assets = {"data": {f"d{n}": SCRATCH / f"d{n}.bin" for n in range(count)}}
    declarations = f"{NOTE}{hashing(6)} const Three: array[1..3] of byte = (4, 5, 6); var N: word;"
    given = ["Three", "[1, 2]", *(f"data.d{n}[N..{size - 1}]" for n in range(count))]
    body = f"N := {size - 280}; " + "; ".join(f"Note(Hash({each}))" for each in given)
    body += "; Note(data.d1[N]); Note(Three[(N and 1) + 1])"
    rom = Rom(program(declarations, "", body), assets, policy=policy, mapper=board)
    expected = [[4, 5, 6], [1, 2], *(each[-280:] for each in data)]
    assert log_of(rom) == [*(hashed(each, 6) for each in expected), data[1][-280], 4]
    assert copies_of("Hash", rom) <= 1 + 2 * (count > 2)


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("Take(Words)", "BAD_OPEN_ARGUMENT"),
        ("Take(B)", "BAD_OPEN_ARGUMENT"),
        ("Take([1..3])", "BAD_OPEN_ARGUMENT"),
        ("Take('abc')", "BAD_OPEN_ARGUMENT"),
        ("Take(Bytes[2..4])", "INDEX_OUT_OF_BOUNDS"),
        ("Take([256])", "BAD_BYTE_VALUE"),
        ("Change([1])", "NOT_A_VARIABLE"),
        ("Change(Kept[0..1])", "NOT_A_VARIABLE"),
        ("Kept[0] := 1", "ASSIGNMENT_TO_A_CONSTANT"),
        ("B := Open[-1]", "INDEX_OUT_OF_BOUNDS"),
        ("Open := Kept", "NEEDS_FIXED_BOUNDS"),
        ("Bytes[0..1] := Bytes[2..3]", "NEEDS_FIXED_BOUNDS"),
        ("if Open = Kept then B := 1", "NEEDS_FIXED_BOUNDS"),
        ("nes.save(0, Open)", "NEEDS_FIXED_BOUNDS"),
        ("asm lda Open[0] end", "NEEDS_FIXED_BOUNDS"),
        ("start(Jobs[0..1])", "MISUSE_OF_A_TASK"),
        ("B := Open", "MISUSE_OF_AN_ARRAY"),
    ],
)
def test_misuse_is_refused(statement, code):
    declarations = f"""var Words: array[0..3] of word; Bytes: array[0..3] of byte; B: byte;
    task Job; begin end; var Jobs: array[0..1] of Job;
    procedure Take(const A: array of byte); begin end;
    procedure Change(var A: array of byte); begin end;
    procedure Use(var Open: array of byte; const Kept: array of byte); begin {statement} end;"""
    (error,) = errors(program(declarations, "Use(Bytes, Bytes)"), {})
    assert error.code == Code[code]
