"""The corners of the language that random programs do not reach."""

import pytest
from support.roms import Rom, diagnostics, errors, program, run

VARIABLES = """var A, B: byte; S: shortint; W, R: word; V: smallint; G: byte; T: boolean;
function Bump: byte; begin inc(G); Bump := G end;"""
# Statements, and what they leave in R.
CASES = {
    "A := 200; B := 100; R := A * B": 20000,
    "A := 200; B := 100; R := ord(A + B > 50)": 0,
    "A := 200; B := 100; R := ord(A + B > 256)": 1,
    "A := 200; B := (A + A) shr 1; R := B": 72,
    "A := 200; R := (A + A) shr 1": 200,
    "W := 100; V := -32; R := W + V div 16": 98,
    "W := 65535; V := -1; R := ord(W = V) + 2 * ord(V < W)": 2,
    "A := $C8; R := ord(A = -$38) + 2 * ord($FF + $01 = $00)": 3,
    "R := $FF + $01": 256,
    "A := $FF + $02; R := A": 1,
    "A := 255; R := ord(A < 32 * 8)": 1,
    "A := 200; S := -1; R := ord(A > S)": 1,
    "V := -7; R := V div 2 * 10 + V mod 2": 65536 - 31,
    "V := -7; R := V shr 1": 65532,
    "R := -7 div 2 + 100 mod -7 + 1 shl 10": 1023,
    "A := 9; R := ord(word(1) shl A > A)": 1,
    "A := $FF; A := A and not $0F; B := not $0F; R := A + B": 480,
    "W := $1234; A := W; R := A + hi(W) + lo($180) + hi(A)": 0x34 + 0x12 + 0x80 + 3,
    "G := 1; R := Bump() + G; G := 1; R := R * 10 + (G + Bump())": 34,
    "G := 1; R := min(Bump, G) + max(G, Bump) * 10": 23,
    "A := 3; inc(A, -1); dec(W); R := A + W": 1,
    "A := 77; R := ord(boolean(A)) + ord(nes_color(A)) + ord(succ('a')) + ord(chr(A))": 189,
    "for S := 126 to 127 do inc(R); R := R + S": 129,
    "for W := 65534 to 65535 do inc(R); for T := false to true do inc(R)": 4,
    "A := 0; repeat if A >= 10 then break; repeat inc(A) until A <> 5 until false; R := A": 10,
    "for A := 5 to 4 do inc(R); R := R + A": 5,
    "A := 0; R := ord(A in []) + ord(A in [-5..0, 300]) * 2 + ord('c' in ['a'..'z']) * 4": 6,
    "R := sizeof(nes_rect) + high(shortint) + length('it''s'#13 + 'x') + low(word)": 137,
    "A := 0; B := 9 div A; W := 9 mod word(A); V := 9 div smallint(A); R := 1": 1,
    "A := 4; case (A) of 1, 2: R := 1; 3..5: if T then R := 2 else R := 3; otherwise R := 4 end": 3,
}


@pytest.mark.parametrize("goal", ["speed", "none"])
@pytest.mark.parametrize("statements", CASES)
def test_values(statements, goal):
    assert run(VARIABLES, statements, optimize=goal)["R"] == CASES[statements]


def test_keywords_of_the_full_language_are_ordinary_names():
    names = (
        "Mod Case Word Unit State Exit Low Sprite With Div In Uses Absolute String Otherwise X Lda"
    )
    declared = f"var {', '.join(names.split())}: byte; Größe: word; A_B: record C: byte end;"
    steps = "; ".join(f"{name} := {n}" for n, name in enumerate(names.split(), 1))
    machine = run(
        declared, f"{steps}; A_B.C := Div mod Mod + In div Case; Größe := word(Word) * 100"
    )
    assert [machine[name] for name in ("Lda", "A_B", "Größe")] == [17, 5, 300]


def test_a_result_that_counts_is_right_after_exit():
    function = (
        "function F: byte; begin for result := 1 to 9 do begin inc(N); if N = 3 then exit end end;"
    )
    assert run(f"var N, R: byte; {function}", "R := F")["R"] == 3


def test_an_inlined_value_is_not_bounded_by_the_type_of_the_result():
    wrap = """function Wrap(X: byte): nes_color;
        begin while X > 63 do dec(X, 64); Wrap := nes_color(X) end;"""
    steps = "G := 200; nes.wait_frame; C := Wrap(G)"
    assert run(f"var G: byte; C: nes_color; {wrap}", "", steps)["C"] == 8


def test_routines_named_like_statements():
    declared = "var R: byte; procedure Case(N: byte); begin inc(R, N) end; procedure With(N: byte);"
    assert run(declared + "begin Case(N); Case(N) end;", "With(2)")["R"] == 4


def test_references_behave_as_if_they_were_pointers():
    machine = run(
        """var G, Seen, Twice, Counted: byte; Row: array[0..3] of byte;
        procedure Peek(var X: byte); begin X := 5; Seen := G end;
        procedure Both(var X, Y: byte); begin X := 1; Y := Y + X end;
        procedure Pass(var X: byte); begin Both(X, X) end;
        procedure Own(N: byte); begin Pass(N); Twice := N end;
        procedure Move(var X: byte); begin G := 0; X := 9 end;
        procedure Count(var X: byte); begin for G := 1 to 9 do
            begin inc(Counted); X := 9 end end;""",
        "Peek(G); Own(7); G := 2; Move(Row[G]); Count(G)",
    )
    assert [machine[name] for name in ("Seen", "Twice", "Row", "Counted")] == [5, 2, 9 << 16, 1]


def test_value_parameters_are_copies():
    machine = run(
        """type Row = array[0..7] of byte; var S, T: string[8]; G: Row; First, Kept, Cut: byte;
        procedure Swap(X, Y: string); begin S := Y; T := X end;
        function Spoil: byte; begin G[0] := 9; T := ''; Spoil := 0 end;
        procedure Take(X: Row; Text: string; Short: string[2]; Y: byte);
        begin First := X[0]; Kept := length(Text); Cut := length(Short) + Y end;""",
        "S := 'hello'; T := 'abc'; Swap(S, T); G[0] := 1; Take(G, T, T, Spoil)",
    )
    assert machine.bytes("S")[:4] == b"\3abc"
    assert [machine[name] for name in ("First", "Kept", "Cut")] == [1, 5, 2]


def test_strings_and_tables():
    machine = run(
        """type Look = record Name: string[5]; Cost: word; Frame: frame end;
        const Title = 'NES' + ' ' + 'é'; Vowels = ['A', 'E'];
            Looks: array[boolean] of Look =
                ((Name: 'ab'; Cost: 300), (Cost: 7; Frame: hero.walk_1));
            Padded: array[1..4] of char = 'xy';
        var Text: string[4]; Pad: array[1..4] of char; N: word; Mine: Look;
        procedure Take(S: string); begin Text := S end;""",
        """Take(Title); Pad := Padded; Mine := Looks[Done];
        N := Mine.Cost + length(Mine.Name) + ord(Title[5]) + ord(Title[2] in Vowels)""",
    )
    assert machine.bytes("Text") == b"\4NES "
    assert (machine.bytes("Pad"), machine["N"]) == (b"xy\0\0", 300 + 2 + 233 + 1)


def test_local_arrays_share_memory():
    routine = "procedure P{0}; var A: array[1..900] of byte; begin A[N] := {0}; inc(N, A[N]) end;"
    declared = "var N: word;" + "".join(routine.format(n) for n in range(1, 5))
    assert run(declared, "N := 1; P1; P2; P3; P4")["N"] == 11


def test_handles_and_animations_are_values():
    rom = Rom(
        program(
            """var Bats: array[0..3] of metasprite; Sparks: array[1..2, 1..2] of sprite; I: byte;
            const Looks: array[boolean] of animation = (hero.stand, hero.walk);""",
            """nes.sprite_create_all(Sparks); nes.metasprite_create_all(Bats, hero.stand_0);
            for I := 0 to 3 do begin
                nes.metasprite_set_position(Bats[I], 40 + I * 30, 99); nes.metasprite_show(Bats[I]);
                nes.metasprite_set_animation(Bats[I], Looks[odd(I)]) end""",
        )
    )
    machine = rom.boot().run_until()
    assert machine.bytes("Sparks") == machine.bytes("Bats") == bytes(range(4))
    figures = [machine.picture[80:120, x - 12 : x + 12] for x in (40, 70, 100, 130)]
    seen = set()
    for _ in range(30):
        figures = [machine.run(1).picture[80:120, x - 12 : x + 12].tobytes() for x in (40, 70)]
        seen |= set(enumerate(figures))
    standing, walking = ([each for each in seen if each[0] == n] for n in (0, 1))
    assert len(standing) < len(walking)


def test_a_port_is_read_and_written_just_as_the_program_says():
    declared = "var Port: byte absolute $4011; Wide: word absolute $5000; B: byte;"
    body = "Port := 1; Port := 1; B := Port; B := Port - Port; inc(Port); B := Wide"
    lines = [line.split() for line in Rom(program(declared, body)).assembly.splitlines()]
    accesses = [f"{words[0][:2]} {words[1][3:]}" for words in lines if "a:$" in "".join(words[1:])]
    assert accesses == [*["st 4011"] * 2, *["ld 4011"] * 4, "st 4011", "ld 5000", "ld 5001"]


UNITS = {
    "LOG.PAS": """unit Log; interface var Trail: word = 9; Count: byte;
        procedure Note(N: byte); implementation uses Shapes; var Hidden: array[0..1999] of byte;
        procedure Never; begin Hidden[0] := 1 end;
        procedure Note; begin Trail := Trail * 10 + N; Count := Sides end; begin Note(1) end.""",
    "shapes.pp": """unit Shapes; interface uses Log; {$i Sides} type Shape = (Round, Flat);
        procedure Tick; implementation procedure Tick; begin Log.Count := 7 end;
        initialization Note(2) end. {$I nothing}""",
    "sides.inc": "{$ifdef Big} const Sides = 8; {$else} {$define Small} const Sides = 4; {$endif}",
}


@pytest.mark.parametrize(("defines", "sides"), [((), 4), (("BIG",), 8)])
def test_units(defines, sides):
    source = """program P; uses Shapes, Log; var Count: byte; Kind: Shapes.Shape;
        begin Note(3); Count := Log.Count; Kind := Shapes.Flat; {$ifdef Small} leaked {$endif}
        nes.on_update(Shapes.Tick); nes.run end."""
    machine = Rom(source, {}, UNITS, defines=defines).boot().run(9)
    assert [machine[n] for n in ("Trail", "Count", "Log_Count", "Kind")] == [9123, sides, 7, 1]


CHECKED = """type Color = (Red, Blue); var Row: array[1..4] of byte;
    Far: array[0..299] of byte; B: byte; W: word;
    Digit: 0..9; Hue: Color;"""
FAILURES = {
    "W := 257; Row[W] := 1": 1,
    "W := 300; B := Far[W]": 1,
    "B := 3; fillchar(Row[B], B, 0)": 1,
    "W := 256; Digit := W": 2,
    "dec(Digit)": 2,
    "Digit := 9; B := 250; inc(Digit, B)": 2,
    "W := 256; inc(Digit, W)": 2,
    "W := 260; for Digit := 0 to W do B := 1": 2,
    "B := 7; Hue := Color(B)": 2,
    "Hue := Blue; Hue := succ(Hue)": 2,
    "for Digit := 8 to B + 10 do W := 1": 2,
    "W := W mod B": 3,
    "assert(B > 0, 'why')": 4,
}


@pytest.mark.parametrize("statements", FAILURES)
def test_a_failed_check_halts_on_red_and_says_where(statements):
    source = program(CHECKED, "", "nes.wait_frame;" + "\n" * 300 + statements)
    machine = Rom(source, checks=True).boot().run(12)
    assert not machine["Done"]
    assert machine["nes_check_line"] == source[: source.index(statements)].count("\n") + 1
    assert machine["nes_check_kind"] == FAILURES[statements]
    assert machine.bytes("nes_check_file").rstrip(b"\0") == b"test.pas"
    (color,) = {tuple(map(int, pixel)) for row in machine.picture[8::16] for pixel in row}
    assert color[0] > 2 * max(color[1:])


def test_a_string_of_any_size_is_checked_against_its_length():
    declared = "var B, Seen: byte; procedure Peek(const S: string); begin Seen := ord(S[B]) end;"
    machine = Rom(program(declared, "for B := 1 to 9 do Peek('ab')"), checks=True).boot().run(9)
    assert (machine["Seen"], machine["B"], machine["nes_check_kind"]) == (ord("b"), 3, 1)


def test_checks_cost_nothing_when_off():
    texts = ("assert(nes.random_byte() > 0); Digit := B", "Digit := B")
    plain = CHECKED.replace("0..9", "byte")
    assert Rom(program(CHECKED, texts[0])).image == Rom(program(plain, texts[1])).image


def test_many_for_loops():
    loops = "; ".join(f"for I := 1 to N + {n} do inc(R)" for n in range(40))
    assert run("var I, N: byte; R: word;", f"N := 1; {loops}")["R"] == 820


def test_a_call_graph_that_doubles_at_each_level():
    routines = "".join(f"procedure P{n}; begin P{n + 1}; P{n + 1} end;" for n in range(60))
    source = program(f"var B: byte; {routines} procedure P60; begin inc(B) end;", "P0")
    assert Rom(source).layout.usage.rom < 1000


def test_a_long_chain_and_a_long_sum():
    chain = " else ".join(f"if W = {n} then R := {n + 1}" for n in range(1000))
    total = " + ".join(["Row[1]", "Row[I]"] * 500)
    declared = "var W, R, Sum: word; I: byte; Row: array[0..1] of byte;"
    machine = run(declared, "W := 987; Row[0] := 1; Row[1] := 2", chain)
    assert machine["R"] == 988
    assert run(declared, "Row[0] := 1; Row[1] := 2", f"Sum := {total}")["Sum"] == 1500


@pytest.mark.parametrize(
    ("opening", "middle", "closing"),
    [
        ("begin ", "B := 1", " end"),
        ("case B of 1: ", "B := 1", " end"),
        ("while B > 0 do ", "B := 1", ""),
        ("with R do ", "X := 1", ""),
    ],
)
def test_nesting_is_refused_only_past_its_limit(opening, middle, closing):
    def codes(depth):
        body = opening * depth + middle + closing * depth
        return [each.code for each in errors(program("var B: byte; R: nes_rect;", body))]

    assert (codes(190), codes(5000)) == ([], ["E2103"])


def test_a_file_as_people_save_it():
    clean = program("var B: byte; { é }", "B := 1")
    assert Rom("\ufeff\n\n" + clean.upper().replace("\n", "\r\n")).image == Rom(clean).image


def test_one_run_reports_independent_errors_and_no_more():
    found = diagnostics(
        program(
            "var A: bite; B: byte; R: record X: byte end;\nconst T: array[0..1] of byte = (1);",
            "A := 1;\nB := A + Missing;\nB := (1;\n"
            "case B of 1 B := 2; 2: B := true end;\nB := T[0]",
        ),
        {},
    )
    codes = ["E4001", "E4028", "E3005", "E2102", "E2102", "E4004"]
    assert [each.code for each in found] == codes


def test_a_program_far_beyond_any_cartridge_is_refused_as_it_is_read():
    (error,) = errors(program("B: byte;", "inc(B);" * 500_000))
    assert error.code == "E6023" and error.location.column < 7 * 200_000


@pytest.mark.parametrize(
    ("limit", "passes", "codes"), [("I", 1, ["W1018"]), ("Last", 3, ["W1018"]), ("J", 5, [])]
)
def test_a_for_loop_sets_its_counter_before_it_reads_its_limit(limit, passes, codes):
    declared = "I, J, N: byte; function Last: byte; begin I := 3; Last := 5 end;"
    body = f"J := Last; I := 5; N := J - 5; for I := 1 to {limit} do inc(N)"
    assert [each.code for each in diagnostics(program(declared, body), {})] == codes
    assert run(declared, body)["N"] == passes


def test_the_copy_of_a_string_in_an_array_is_only_as_long_as_that_string():
    declared = """N: byte; Lines: array[0..11] of string[20];
    procedure Say(S: string); begin Lines[0] := ''; inc(N, length(S) + ord(S[20])) end;"""
    said = "Lines[0] := 'abcdefghijklmnopqrs#'; Say(Lines[0]);" * 7
    assert run(declared, said)["N"] == 7 * (20 + ord("#")) % 256
