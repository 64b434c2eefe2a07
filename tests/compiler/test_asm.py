"""`asm` statements, run at every goal and on big boards."""

from itertools import product

import pytest
from msgspec.json import decode
from support.differential import LEVELS
from support.roms import Rom, diagnostics, program
from support.scattering import BIG_BOARDS, DIVIDED, QUICK, SLOW
from support.snippets import complaint, outcome

from nes_pascal.debuginfo.program import ProgramInfo


def asm(text):
    """Instructions are parted by `/` here."""
    return "asm\n" + text.replace(" / ", "\n") + "\nend"


VARIABLES = f"""
type Bat = record X: byte; Speed: word; end; Hue = (Red, Green);
const Squares: array[1..4] of byte = (1, 4, 9, 16); Big = $1234; Hello = 'HELLO';
var A, G, I: byte; W: word; L: longint; Row: array[0..7] of byte; Bats: array[0..3] of Bat;
    Words: array[0..3] of word; Name: string[5]; Spare: byte absolute $0130;
function Reverse(Bits: byte): byte;
begin {asm("lda #1 / @bit: lsr Bits / rol / bcc @bit / sta result")} end;
function Sum(P, Q: word): word; assembler;
{asm("clc / lda P / adc Q / sta Sum / lda P+1 / adc Q+1 / sta result+1")};
procedure Swap(var P, Q: byte); begin {asm("lda P / ldx Q / sta Q / stx P")} end;
function Larger(P, Q: byte): byte;
begin result := P; {asm("lda Q / cmp P / bcc done / sta result / done:")} end;
function Total(const Values: array[0..7] of byte): byte;
var Own: array[0..7] of byte;
begin
    {asm("ldx #7 / @1: lda Values,x / sta Own,x / dex / bpl @1")};
    {asm("lda #0 / ldy #8 / @1: clc / adc Own-1,y / dey / bne @1 / sta result")}
end;
function Early(N: byte): byte;
var Old, Fresh: byte;
    procedure Bump; begin {asm("inc N")} end;
begin
    Old := N;
    {asm("lda #9 / sta Fresh / inc N / lda Old / clc / adc G / sta Old")};
    G := Fresh; Bump; result := Old + N
end;
"""
STEPS = [
    ("Log(Reverse(%10000110)); Log(Reverse(1))", [0b01100001, 128]),
    ("Log(Sum(1000, 500)); W := 255; Log(Sum(W, W))", [1500, 510]),
    ("A := 1; G := 2; Swap(A, G); Log(A); Swap(G, G); Log(G)", [2, 1]),
    ("Log(Larger(3, 9)); Log(Larger(A + 7, A))", [9, 9]),
    (f"G := 5; {asm('inc G')}; Log(G); G := 7; {asm('lda G / sta A')}; G := 8; Log(A)", [6, 7]),
    (f"{asm('lda #<Big / sta W / lda #>Big / sta W+1 / lda #-2 / sta L+3')}; Log(W)", [0x1234]),
    ("Log(L shr 16)", [0xFE00]),
    (f"for I := 0 to 7 do begin Row[I] := I; {asm('ldx I / asl Row,x')}; G := Row[I] end", []),
    ("Log(G); Log(Total(Row))", [14, 56]),
    (asm("ldy #2 / lda Squares,y / sta Bats[0].X,y / sta Words[1]+1,y / sta Spare"), []),
    ("Log(Bats[2].X); Log(Words[3]); Log(Spare)", [9, 9 * 256, 9]),
    (f"for I := 1 to 2 do with Bats[I] do {asm('inc X / lda X / sta Speed+1')}", []),
    ("Log(Bats[1].Speed); Log(Bats[2].Speed)", [256, 2560]),
    (asm("ldx #length(Hello) / @c: lda Hello,x / sta Name,x / dex / bpl @c"), []),
    (asm("lda #'A' / ora #ord(Green) or 2 / sta G"), []),
    ("Log(ord(Name[5])); Log(G); G := 1; Log(Early(3)); Log(G)", [ord("O"), 67, 9, 9]),
    (asm("ldx #3 / lda #0 / @far: pha / " + "nop / " * 130 + "pla / inc G / dex / bne @far"), []),
    ("Log(G)", [12]),
]


@pytest.mark.parametrize("level", LEVELS)
def test_it_shares_every_kind_of_variable_with_pascal(level):
    body = ";\n".join(text for text, _ in STEPS)
    expected = [each for _, logged in STEPS for each in logged]
    assert outcome(VARIABLES, body, optimize=level, checks=level == "none") == expected


@pytest.mark.parametrize("level", LEVELS)
def test_tasks_and_call_sites_keep_what_it_writes(level):
    declarations = f"""
    function Next: byte; state N: byte; begin {asm("inc N / lda N / sta result")} end;
    task Doubling(N: byte); var Old: byte;
    begin
        repeat {asm("lda N / sta Old / bmi @top / asl N / @top:")}; yield; Log(Old) until false
    end;
    var One: Doubling; Many: array[0..1] of Doubling; I: byte;"""
    body = """start(One, 3); start(Many[0], 5); start(Many[1], 128);
    for I := 1 to 3 do begin resume(One); resume(Many[0]); resume(Many[1]) end;
    for I := 1 to 2 do begin Log(Next); Log(Next) end"""
    assert outcome(declarations, body, optimize=level) == [3, 5, 128, 6, 10, 128, 1, 1, 2, 2]


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_of_a_recursion_has_its_own_locals(level):
    declarations = f"""
    procedure Both(var P, Q: byte); {asm("inc P / inc Q")};
    function Deep(N: byte): byte; var Own, Twice: byte;
    begin
        if N = 0 then exit(0);
        {asm("lda N / sta Own / asl / sta Twice")}; Both(Own, Own);
        result := Deep(N - 1);
        {asm("lda result / clc / adc Own / adc Twice / sta result")}
    end;"""
    assert outcome(declarations, "Log(Deep(4))", optimize=level) == [38]


def test_tables_in_other_banks_leave_registers_and_flags_alone():
    reads = [f"{op} Table,x" for op in ("lda", "adc", "sbc", "cmp", "ldy", "eor")] + ["bit Table+1"]
    steps = "".join(
        f"lda #$7F / clc / adc Seed / {read} / php / eor Out,x / sta Out,x / "
        f"pla / and #$C3 / adc Out,x / sta Out,x / bvc @{n} / inc Out,x / @{n}: "
        for n, read in enumerate(reads * 2)
    )
    values = ", ".join(str(n * 73 % 256) for n in range(300))
    declarations = f"""const Table: array[0..299] of byte = ({values});
    var Out: array[0..15] of byte; Seed: byte;
    procedure Work; begin {asm(f"ldx #15 / @next: stx Seed / {steps} dex / bpl @next")} end;"""
    near = Rom(program(declarations, "Work; Work"), {}, optimize="size")
    expected = near.boot_quickly().run_until().bytes("Out")
    assert len(set(expected)) > 8
    assert "jsr" not in near.assembly.partition("ldx #$0F")[2].partition("bpl")[0]
    for board, policy in product(BIG_BOARDS, (QUICK, SLOW, DIVIDED)):
        assert near.on(board, policy).boot_quickly().run_until().bytes("Out") == expected, board


def vblank(text):
    declarations = f"var Row: array[0..255] of byte; N: byte; procedure Send; {asm(text)};"
    return program(declarations, "N := 1; Row[0] := 1; nes.on_vblank(Send)")


def test_the_vblank_budget_counts_its_loops():
    def counted(passes):
        loop = f"ldx #0 / @1: lda Row,x / sta $2007 / inx / cpx #{passes} / bne @1"
        return decode(Rom(vblank(loop), {}).outputs.info, type=ProgramInfo).callback_cycles

    assert counted(40) - counted(8) == 32 * (5 + 4 + 2 + 2 + 4)
    for text, code in (
        ("ldx N / @1: lda Row,x / sta $2007 / dex / bne @1", "can take"),
        ("@1: bit $2002 / bvc @1", "no bound"),
    ):
        assert code in "".join(f"{e.message} {e.hint}" for e in diagnostics(vblank(text), {}))


def test_it_sees_what_the_vblank_callback_writes():
    declarations = f"var Ticks: byte; procedure Tick; {asm('inc Ticks')};"
    wait = asm("@wait: lda Ticks / cmp #3 / bcc @wait")
    machine = Rom(program(declarations, "nes.on_vblank(Tick)", wait), {}).boot_quickly()
    assert machine.run_until(frames=20)["Ticks"] >= 3


def test_the_word_is_still_a_name():
    declarations = """procedure Clc; begin Log(2) end;
    procedure Outer; const Asm = 6; begin case 3 of 1: ; Asm div 2: Log(Asm and 3) end end;
    procedure Asm; begin Log(1) end;"""
    assert outcome(declarations, "Asm ;\nClc;\nAsm;\ninc(Count, 0); Outer; begin Asm end") == [
        *(1, 2, 1, 2, 1)
    ]


def test_comments_and_directives():
    body = """asm ; don't be misled
        ; by a comment { or two }
        clc
        lda #1   // or these
        {$ifdef NO} lda #2 {$else} adc #4 {$endif}
        STA G end; Log(G)"""
    assert outcome("var G: byte;", body) == [5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lad #1", "`lad` is no instruction"),
        ("lda", "needs an operand"),
        ("lda #", "found the end of the line"),
        ("lda #1 sta B", "one instruction on each line"),
        ("nop / .byte 1", "declare data"),
        ("sta #1", "write `sta Name` or"),
        ("ldy #0 / stx Row,y", "cannot take this operand"),
        ("jsr Other", "call the routine from Pascal"),
        ("lda (W),y", "cannot tell"),
        ("sta $8000", "not the address of a port"),
        ("lda #256", "`#<` gives"),
        ("lda #<Row", "address cannot be taken"),
        ("lda Row[B]", "load the index into X"),
        ("lda Row+8", "no byte +8"),
        ("lda W,x", "not an array"),
        ("lda Words,x", "do not lie in order"),
        ("inc Table", "cannot be changed"),
        ("asl a", "the register or the variable"),
        ("lda Missing", "unknown name"),
        ("lda Own", "read before it has a value"),
        ("lda B / beq @1 / sta Own / @1: lda Own", "read before it has a value"),
        ("@1: nop / @1: nop", "listed twice"),
        ("@1: lda @1", "not data"),
        ("pla", "has not pushed"),
        ("lda #0 / pha / plp", "no `php`"),
        ("ldx #2 / @1: pha / dex / bne @1 / pla", "two ways meet"),
        ("nop ; a { b", "opens a Pascal comment"),
        ("nop / " * 1001, "more than 1000"),
        ("lda Row,x", "uses X, which may hold anything"),
    ],
    ids=lambda each: each[:24],
)
def test_a_mistake_is_explained(text, message):
    declarations = f"""const Table: array[0..1] of byte = (1, 2);
    var A, B: byte; W: word; Row: array[0..7] of byte; Words: array[0..1] of word;
    procedure P; var Own: byte; begin {asm(text)} end;"""
    assert message in complaint(declarations, "P")


def test_two_elements_that_may_be_one_are_refused():
    declarations = f"""var Row: array[0..7] of byte; I: byte;
    procedure Both(var P, Q: byte); {asm("inc P / inc Q")};"""
    assert "may be the byte that line" in complaint(declarations, "Both(Row[I], Row[1])")
