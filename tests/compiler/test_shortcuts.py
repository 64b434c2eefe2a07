"""Each way of making code quicker is taken, and gives what the unoptimized program does."""

import pytest
from support.roms import Rom, program

GLOBALS = """var A, B, N: byte; W, Sum: word; S: smallint; Row, Other: array[0..199] of byte;
Grid: array[0..9, 0..10] of byte; Map: array[0..19, 0..27] of byte; Long: array[0..599] of byte;
procedure Mix(V: word); begin Sum := word(Sum shl 1 + Sum shr 15) xor V end;"""
LOCALS = "I, J, K: byte; DX, DY: shortint;"

# Each has the body of `Try(A, B)`, its locals, and what its code must hold and must not.
SHORTCUTS = {
    "a shift gives the bit that was tested": (
        "W := A shl 8 + B; for I := 1 to 3 do if W >= $8000 then W := (W shl 1) xor $1021"
        " else W := W shl 1; Mix(W)",
        "rol",
        "bpl",
    ),
    "and so does one to the right": (
        "K := A; for I := 1 to 3 do if odd(K) then K := (K shr 1) xor B else K := K shr 1;"
        " Sum := Sum + K",
        "lsr",
        "and #$01",
    ),
    "a distance is one subtraction": (
        "if A > B then K := A - B else K := B - A; Mix(K)",
        "eor #$FF",
        "cmp",
    ),
    "a flag stays in the carry": (
        "K := 0; for I := 3 downto 0 do begin J := Row[I] + B + K;"
        " if J >= A then begin J := J - A; K := 1 end else K := 0; Row[I] := J end; Mix(Row[0])",
        "adc",
        "__K",
    ),
    "a signed word is compared by its high byte": (
        "S := smallint(A shl 8 + B); if S > 40 then Mix(1); if S < -40 then Mix(2);"
        " if S < 700 then Mix(3)",
        "bmi",
        "sbc",
    ),
    "the middle of a word": ("W := A shl 8 + B; Mix(byte(W shr 4))", "adc #$80", "ror"),
    "a fill counts down, by halves": (
        "for I := 0 to 199 do Other[I] := A; Mix(Other[B mod 200])",
        "_Other+100",
        "cpx",
    ),
    "a loop that reads what it wrote keeps its order": (
        "Row[0] := A; for I := 1 to 9 do Row[I] := Row[I - 1] + B; Mix(Row[9])",
        "#$0A",
        "dex",
    ),
    "a subscript follows the counter": (
        "J := A and 7; for I := 0 to 10 do Grid[J, I] := B; Mix(Grid[B and 7, 3])",
        "multiples",
        "asl a\n        asl a",
    ),
    "rows of a long array share a pointer": (
        "J := A and 15; for I := 0 to 26 do Map[J, I] := Map[J, I + 1] + B; Mix(Map[J, 4])",
        "<(_Map+28)",
        "pointer_2",
    ),
    "a word counts down": (
        "W := 300 + A; while W > 290 do begin Long[W] := B; dec(W) end; Mix(Long[299])",
        "pointer",
        "sbc #$00\n        sta _W+1",
    ),
    "a pointer follows its index up": (
        "W := 200 + A; for I := 1 to B and 127 do begin Long[W] := Long[W] + I; inc(W);"
        " if odd(I) then Sum := Sum + Long[W] end; Mix(Long[W - 1]); Mix(W)",
        "inc pointer_1+1",
        "dec pointer_",
    ),
    "and down": (
        "W := 200 + A; for I := 1 to B and 127 do begin dec(W); Long[W] := Long[W + 1] xor I end;"
        " Mix(Long[W]); Mix(W)",
        "dec pointer_",
        "inc pointer_",
    ),
    "an index that leaps has no follower": (
        "W := A; for I := 1 to B and 15 do begin Long[W] := I; inc(W);"
        " if odd(I) then W := W + 33 end; Mix(Long[W - 1]); Mix(Long[290])",
        "pointer",
        "inc pointer_",
    ),
    "a counter that is not read counts the passes left": (
        "for I := A to B do Sum := Sum * 2 + A; Mix(B)",
        "dex",
        "inc ",
    ),
    "a case of constants is a table": (
        "K := 9; case A of 2: K := 7; 3, 5: K := 200; 4: K := 1; 6..8: K := 0 end; Mix(K)",
        "cases",
        "cmp #$04",
    ),
    "a short loop in a hot one is written out": (
        "for I := 0 to B and 15 do for J := 0 to 3 do Row[J] := Row[J + 1] + A; Mix(Row[0])",
        "_Row+4",
        "_Row,",
    ),
    "and can still be left early": (
        "Row[2] := A; for I := 0 to B and 15 do begin"
        " K := 9; for J := 0 to 3 do if Row[J] > I then begin K := J; break end; Mix(K) end",
        "_Row+3",
        "_Row,",
    ),
    "a long one is not": (
        "for I := 0 to B and 15 do for J := 0 to 8 do Row[J] := Row[J + 1] + A; Mix(Row[0])",
        "_Row,",
        "_Row+4",
    ),
    "nor is one whose subscript takes products of variables": (
        "K := A; for I := 0 to B and 15 do for J := 0 to 7 do"
        " begin K := (K * B + J) * A + J; Long[K] := I end; Mix(K)",
        "#$08",
        "adc #$07",
    ),
    "neighbours need no signed offsets": (
        "Map[4, 3] := A; K := 0; for I := 1 to 5 do for J := 1 to 2 + (B and 3) do"
        " for DY := -1 to 1 do for DX := -1 to 1 do K := K + Map[I + DY, J + DX]; Mix(K)",
        "pointer_3",
        "eor #$FF",
    ),
    "many subscripts in a row share a pointer": (
        "J := A and $70; Row[J + 5] := B; K := 0; for I := 0 to 15 do"
        " K := K + Row[J or I] + Row[J or (I xor 5)] + Row[J + I shr 1]; Mix(K)",
        "adc (pointer_1),y",
        "_Row,y",
    ),
    "but not where the row's bits meet the column's": (
        "J := A and $78; Row[J + 5] := B; K := 0; for I := 0 to 15 do"
        " K := K + Row[J or I] + Row[J or (I xor 5)] + Row[J + I shr 1]; Mix(K)",
        "ora",
        "pointer",
    ),
    "the end of a pass leaves the carry clear": (
        "K := A; for I := 0 to 19 do begin K := K + B; Row[I] := K end; Mix(Row[A and 15])",
        "bcc",
        "bne",
    ),
    "a sum with no carry goes straight on": (
        "if B < 99 then Sum := Sum + A else Sum := Sum xor $1234; Row[7] := B",
        "inc _Sum+1",
        "*+4",
    ),
    "the low byte of a product": ("K := A * B; Mix(K)", "nes_multiply_low", "multiply_bytes"),
    "a small word divided by ten": (
        "W := (B and 1) shl 8 + A; Mix(W div 10); Mix(W mod 10)",
        "by_ten",
        "divide_words",
    ),
}


def built(body, level, second_values):
    declarations = f"{GLOBALS} procedure Try(A, B: byte); var {LOCALS} begin {body} end;"
    calls = f"for N := 0 to {second_values - 1} do for A := 0 to 255 do Try(A, N * 37)"
    return Rom(program(declarations, "", f"{calls}; Try(B, A)"), {}, optimize=level)


@pytest.mark.parametrize("name", SHORTCUTS)
def test_a_shortcut(name, exhaustive):
    """With `--exhaustive`, on every pair of bytes."""
    body, present, absent = SHORTCUTS[name]
    quick, plain = (built(body, each, 256 if exhaustive else 3) for each in ("speed", "none"))
    own = quick.assembly.partition("_Try:")[2].partition("_Test__main:")[0]
    code = "\n".join(line for line in own.splitlines() if not line.lstrip().startswith(";"))
    assert present in code + quick.assembly.partition("RODATA")[2]
    assert absent not in code.replace("_Mix", "")
    sums = (each.boot_quickly().run_until(frames=40_000)["Sum"] for each in (quick, plain))
    assert len(set(sums)) == 1


def test_an_argument_that_is_always_the_same_is_not_passed():
    steps = "; ".join(f"Row[{n}] := Row[N] * Scale + N" for n in range(9))
    routine = f"{GLOBALS} procedure Set_(N, Scale: byte); begin {steps} end;"
    same, mixed = (Rom(program(routine, f"Set_(A, 4); Set_(B, {n})"), {}) for n in (4, 5))
    assert "multiply" not in same.assembly
    assert "multiply" in mixed.assembly
