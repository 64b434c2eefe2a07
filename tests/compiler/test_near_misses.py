"""Code that looks as if a shortcut would suit it, but that the shortcut would spoil."""

import pytest
from support.roms import Rom, program

GLOBALS = """var A, B, N, G, H: byte; Sum: word; Longs: array[0..3] of longint;
Few: array[0..9] of byte; Row: array[0..249] of byte; Grid: array[0..9, 0..10] of byte;
Starts: array[0..9] of word; Long: array[0..299] of byte;
procedure Mix(V: word); begin Sum := word(Sum shl 1 + Sum shr 15) + V end;
function LongAt(I: byte): longint; var L: longint;
begin
L := Longs[I]; Few[0] := Few[1] * Few[2] + Few[3] * Few[4];
Few[1] := Few[1] * Few[2] + Few[5] * Few[4]; LongAt := L
end;"""
FAR_INDEX = "Mix(K); if byte(A - 100) < 150 then Mix(Row[byte(A - 100)] * B)"

# Each is the body of `Try(A, B)`.
NEAR_MISSES = {
    "a guard keeps an index in bounds": f"""
        K := 0; for I := 0 to 3 do if A < 10 then K := K + (Few[A] xor 5); {FAR_INDEX}""",
    "a guard keeps a row in bounds": f"""
        K := 0; for I := 0 to 3 do if A < 10 then K := K + Grid[A, I]; {FAR_INDEX}""",
    "a guard keeps a subscript's base in bounds": f"""
        K := 0; for I := 0 to 3 do if A < 10 then K := K + Row[byte(Few[A] + I)]; {FAR_INDEX}""",
    "a guard keeps a pointer's source in bounds": f"""
        K := 0; for I := 0 to 3 do if A < 10 then K := K + Long[Starts[A]]; {FAR_INDEX}""",
    "a guard keeps a sum within its type": """
        V := A * 257; Mix(A * B);
        for I := 0 to 3 do if A < 3 then begin Small := V + B; Starts[I] := Small xor I end;
        if word(V + B) > 2000 then Mix(1)""",
    "only the low byte of a wide product is used": """
        for I := 0 to 1 do begin V := word(byte(A + I)) * 23; Mix(lo(V)) end""",
    "an element's subscript changes after its sign is flipped": """
        G := B and 7; Few[G] := A xor 128; inc(G); if Few[G] < 128 then Mix(1) else Mix(2)""",
    "another sum lies between a value and its shift": """
        K := A xor B; H := H + B;
        if K >= 128 then K := (K shl 1) xor 7 else K := K shl 1; Mix(K)""",
    "a flag is both stored and added": """
        if A >= B then K := 1 else K := 0; G := K; H := H + A + K; Mix(H)""",
    "each byte of a result is an element": """
        Longs[A and 3] := Sum * B; Mix(lo(LongAt(B and 3) shr 16) xor hi(LongAt(1)))""",
}


@pytest.mark.parametrize("name", NEAR_MISSES)
def test_a_near_miss(name):
    heading = "procedure Try(A, B: byte); var I, K: byte; V: word; Small: 0..999;"
    calls = "for N := 0 to 2 do for A := 0 to 255 do Try(A, N * 101); Try(B, A)"
    declarations = f"{GLOBALS} {heading} begin {NEAR_MISSES[name]} end;"
    source = program(declarations, "for A := 0 to 249 do Row[A] := A", calls)
    roms = [Rom(source, {}, optimize=level) for level in ("none", "speed", "size")]
    plain, *others = (each.boot_quickly().run_until()["Sum"] for each in roms)
    assert others == [plain, plain]


def test_a_guard_keeps_a_pass_that_is_written_out_in_bounds():
    """What lies beyond the flags is no boolean, so a sum with it may leave a carry."""
    declarations = """var N, Turn, Count, Sum: byte;
        Both: record Flags: array[0..2] of boolean; Beyond: byte end;
        procedure Try(A: byte); var I, J: byte; begin
        for I := 0 to 18 do for J := 3 downto 0 do
            if J < Count then Sum := Sum xor byte(ord(Both.Flags[J]) + 200);
        N := N * A end;"""
    body = """Both.Beyond := 255; Both.Flags[1] := true; Count := 3;
        for Turn := 0 to 19 do Try(Turn); Try(N)"""
    machine = Rom(program(declarations, "", body), {}).boot_quickly().run_until()
    assert machine["Sum"] == 200 ^ 201 ^ 200


def test_a_guard_keeps_a_loop_from_the_part_of_a_local_array_that_is_not_set():
    """Another routine's locals have left bytes there that are no booleans."""
    declarations = """var N, Turn, Count, Sum: byte;
        procedure Soil; var X: array[0..7] of byte; I: byte;
        begin for I := 0 to 7 do X[I] := 255; N := X[N and 7] end;
        procedure Try(A: byte); var I, J: byte; Flags: array[0..3] of boolean; begin
        for J := 0 to Count - 1 do Flags[J] := J = 1;
        for I := 0 to 18 do for J := 3 downto 0 do
            if J < Count then Sum := Sum xor byte(ord(Flags[J]) + 200);
        N := N * A end;"""
    body = "Count := 3; for Turn := 0 to 19 do begin Soil; Try(Turn) end; Soil; Try(N)"
    machine = Rom(program(declarations, "", body), {}).boot_quickly().run_until()
    assert machine["Sum"] == 200 ^ 201 ^ 200


def test_a_guard_keeps_a_loop_from_a_variable_that_a_call_has_left_unset():
    declarations = """var N, Turn, Count, Sum: byte; Row: array[0..255] of byte;
        procedure Maybe(var B: boolean); begin if Count > 5 then B := Row[3] = 7 end;
        procedure Soil; var I, J, K, L, M, O, P: byte; begin
        I := Row[0]; J := Row[1]; K := Row[2]; L := Row[3]; M := Row[4]; O := Row[5]; P := Row[6];
        for N := 9 to 29 do Row[N] := Row[N] xor I xor J xor K xor L xor M xor O xor P end;
        procedure Try(A: byte); var I: byte; F: boolean; begin Maybe(F);
        for I := 0 to 18 do begin
            Sum := Sum * 3 + byte(A + 7);
            if Count > 5 then Sum := Sum xor byte(ord(F) + 200);
            Sum := Sum xor byte(A + 9) end end;"""
    body = """for Turn := 0 to 7 do Row[Turn] := 255; Count := Row[200];
        for Turn := 0 to 19 do begin Soil; Try(Turn) end; Soil; Try(Turn)"""
    roms = (Rom(program(declarations, "", body), {}, optimize=each) for each in ("none", "speed"))
    assert len({each.boot_quickly().run_until()["Sum"] for each in roms}) == 1
