"""Records with variants."""

import pytest
from support.roms import Rom, program
from support.snippets import complaint, outcome

LEVELS = ["speed", "size", "none"]
TYPES = """type Sort = (Coin, Bat, Sign, Ghost);
Thing = record
    X: byte;
    case Kind: Sort of
        Coin: (Value: word);
        Bat: (Awake: boolean; case Flies: boolean of true: (DX, DY: shortint); false: (Nap: byte));
        Ghost: ();
end;
Bits = packed record case byte of
    0: (Long: longword); 1: (Low, High: word); 2: (B0: byte; Middle: word; On: boolean)
end;
Note = record case Kind: Sort of
    Sign: (Text: string[5]; Size: byte); Bat: (Wings: word; Name: string[5]);
    Coin: (Row: array[1..2] of word)
end;
procedure Bit(T: boolean); begin Log(ord(T)) end;
"""


@pytest.mark.parametrize("level", LEVELS)
def test_variants_overlap_as_in_a_packed_record(level):
    declarations = """const Table: array[0..1] of Bits = ((Long: $01020304), (Low: 5; High: 6));
    var R: Bits; Many: array[0..299] of Bits; I: word;
    procedure Both(var W: word; var B: byte); begin W := $1234; inc(B); Log(W) end;
    function Swapped(V: Bits): Bits; begin result.Low := V.High; result.High := V.Low end;"""
    body = """Log(sizeof(Bits)); Log(sizeof(Thing));
    R := Table[0]; Log(R.Middle); R.Middle := R.Low; Log(R.High);
    R.Low := R.Middle + $FF; Log(R.Low);
    R.Long := $80FF01FF; R.High := R.Middle shl 1; Log(R.High);
    R.Middle := R.High - R.Low; Log(R.Middle);
    Both(R.Low, R.B0); R := Swapped(Table[1]); Log(R.B0);
    for I := 0 to 299 do with Many[I] do begin Long := 0; Middle := I; inc(Long, $FF00) end;
    I := 299; Log(Many[I].High); Log(Many[I].Low); Both(Many[I].Low, Many[I].B0);
    Many[3].High := $FE00; Log(Many[3].High shr 8); Bit(Many[I] = Many[3]);
    Bit(R = Swapped(Table[1]))"""
    expected = [4, 6, 0x203, 0x103, 0x403, 0xFE02, 0xFC03, 0x1235]
    expected += [6, 2, 0x2A00, 0x1235, 0xFE, 0, 1]
    assert outcome(TYPES + declarations, body, optimize=level) == expected


@pytest.mark.parametrize("level", LEVELS)
def test_a_comparison_goes_by_the_tags(level):
    declarations = """var P, Q: Thing; Ps, Qs: array[0..2] of Thing; M, N: Note;
    function Make(K: Sort): Thing;
    begin result.X := 1; result.Kind := K; if K = Coin then result.Value := 9 end;"""
    body = """P := Make(Bat); P.DY := 4; Q := Make(Bat); Bit(P = Q);
    P.Flies := true; Q.Flies := true; Bit(P = Q); Ps[2] := P; Qs[2] := Q; Bit(Ps <> Qs);
    Ps[2].Kind := Coin; Qs[2].Kind := Coin; Bit(Ps = Qs);
    P.Kind := Ghost; Bit(P = Make(Ghost)); Bit(Make(Coin) = Make(Ghost));
    M.Name := 'hello'; M.Wings := $301; M.Row[2] := 7; M.Kind := Sign; M.Text := 'hi';
    N.Kind := Sign; N.Text := 'hi'; N.Size := 1; Bit(M = N); N.Text := 'ho'; Bit(M = N);
    N := M; Log(ord(N.Name[2])); Log(N.Row[2]); Log(sizeof(Note))"""
    expected = [1, 0, 1, 1, 1, 0, 1, 0, ord("i"), 7, 13]
    assert outcome(TYPES + declarations, body, optimize=level, checks=True) == expected


def test_large_sets_in_the_same_bytes_are_converted():
    declarations = """var N: byte;
    R: record case K: boolean of false: (A: set of 0..63); true: (B: set of 8..71) end;"""
    assert outcome(declarations, "R.B := [8, 17, 63]; R.A := R.B; for N in R.A do Log(N)") == [
        8,
        17,
        63,
    ]


def test_the_label_of_an_array_covers_the_shared_bytes_once():
    text = TYPES.partition("procedure")[0] + "var Crowd: array[0..9] of Thing;"
    machine = Rom(program(text, "Crowd[1].Value := $0102; Crowd[2].Awake := true"), {}).boot()
    held = machine.run_until().bytes("Crowd")
    assert (len(held), held[21], held[22], held[31]) == (60, 2, 1, 1)


def test_case_may_still_name_a_field():
    assert outcome("var R: record Case, B: byte; end;", "R.Case := 3; Log(R.Case)") == [3]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("procedure P; var R: Bits; begin R.B0 := 1; Log(R.Low) end;", "read before"),
        ("function F: Thing; begin result.Kind := Ghost end;", "without a result"),
        ("const K: Bits = (Long: 1; Low: 2);", "another variant"),
        ("type R = record A: byte; case B: byte of 1: (A: byte) end;", "listed twice"),
        ("type R = record case fixed of 1: (A: byte) end;", "not an ordinal type"),
        ("type R = record case Sort of 1: (A: byte) end;", "no value of Sort"),
        ("type R = record case Sort of Coin: (A: byte); else (B: byte) end;", "labels"),
        ("type R = record case Sort of Coin: (A: byte); procedure P; end;", "come last"),
        ("type R = record case Sort of Coin: A: byte end;", "in parentheses"),
        ("type R = record case Sort of Coin: () end;", "0 bytes"),
    ],
)
def test_misuse(text, advice):
    assert advice in complaint("procedure Log(N: word); begin end;" + TYPES + text)


def test_a_variant_may_be_assigned_on_one_path():
    text = """procedure P(N: byte); var T: Thing;
    begin
        if N > 0 then begin T.Kind := Coin; T.Value := N end else T.Kind := Ghost;
        if T.Kind = Coin then Log(T.Value)
    end;"""
    assert outcome(TYPES + text, "P(0); P(7)") == [7]
