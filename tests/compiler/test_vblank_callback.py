"""The vblank callback must return, and its worst cycles are counted."""

import pytest
from support.probe import RTI
from support.roms import Rom, diagnostics, translate
from support.stepping import Stepper

from nes_pascal.build.messages import decode
from nes_pascal.debuginfo.program import ProgramInfo

DECLARATIONS = """var A, B, N: byte; W: word; Row: array[0..255] of byte; Name, Copy: string[6];
procedure Hang; begin repeat until false end;
function Lost: byte; begin Hang; Lost := 1 end;
procedure Sum(Count: byte); var I: byte; begin for I := 1 to Count do inc(W, Row[I]) end;
task Step; begin inc(A); yield; Sum(3) end;
task Walk; begin repeat Step; Step; Sum(5); yield 2 until false end;
task Spin; begin yield; while N <> 3 do inc(N, 2) end;
var Walker: Walk; Spinner: Spin;"""


def source(body):
    return f"""program P; {DECLARATIONS}
    procedure Tick; var I, J: byte; X: word;
    begin {body} end;
    begin A := 255; B := 1; N := 7; W := 65535; Name := 'abcdef'; start(Walker); start(Spinner);
    nes.on_vblank(Tick); nes.run end."""


def codes(body, **settings):
    found = diagnostics(source(body), {}, **settings)
    return [each.code for each in found if each.code in ("E3086", "W1019", "W1020")]


@pytest.mark.parametrize(
    "body",
    [
        "while true do ;",
        "repeat until false",
        "Hang",
        "A := 1 + Lost",
        "if A = 1 then Hang else while not false do inc(A)",
        "case A of 1: Hang; else Hang end",
        "repeat if A = 1 then continue; while true do break until false",
        "while true do if false then exit",
        "repeat Hang until A = 1",
    ],
)
def test_one_that_can_never_return_is_refused(body):
    assert codes(body) == ["E3086"]


@pytest.mark.parametrize("goal", ["speed", "none"])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if A = 1 then Hang", ["W1020"]),
        ("while true do if Row[A] = 1 then exit else inc(A, 2)", ["W1020"]),
        ("repeat inc(A, 2); if A = 1 then break until false", ["W1020"]),
        ("resume(Spinner)", ["W1020"]),
        ("Sum(200)", ["W1019"]),
        ("Sum(N)", ["W1019"]),
        ("for I := 1 to 3 do W := W div (W + I) * W mod (W + A)", ["W1019"]),
        ("while true do break", []),
        ("while B > 0 do B := B shr 1", []),
        ("I := 0; while I < 8 do begin Row[I] := 0; inc(I) end", []),
    ],
)
def test_the_others_build_with_a_warning_if_they_may_overrun(body, expected, goal):
    assert codes(body, optimize=goal) == expected


def test_the_warning_names_where_the_cycles_go_and_counts_the_runtime():
    (slow,) = (d for d in diagnostics(source("Sum(200)"), {}, optimize="none") if d.code == "W1019")
    assert slow.hint.splitlines()[2].endswith(" Sum")
    assert codes("Sum(45)") == []
    drawing = source("Sum(45)").replace("nes.run", "nes.run; nes.print(1, 1, 'A')")
    assert "W1019" in [each.code for each in diagnostics(drawing, {})]


def slowest_nmi(body, goal):
    console = Stepper(Rom(source(body), {}, optimize=goal).image)
    console.run(0, lambda _: (0, 0))
    cpu, found = console.cpu, []
    for _ in range(8):
        before = cpu.processorCycles
        cpu.nmi()
        while console[cpu.pc] != RTI:
            cpu.step()
        found.append(cpu.processorCycles - before)
        cpu.step()
    return max(found)


@pytest.mark.parametrize("goal", ["speed", "size", "none"])
@pytest.mark.parametrize(
    "body",
    [
        "inc(A)",
        "Sum(20); Sum(N and 7)",
        "for I := 0 to 5 do for J := 0 to I do Row[J] := Row[J] + I",
        "W := 65535; W := W div B; A := A * A",
        "case N of 1: A := 0; 7: Sum(9); else inc(B) end",
        "fillchar(Row, 40, 1); W := W shl (N and 7)",
        "resume(Walker)",
        "for J := N and 7 downto 0 do inc(Row[J])",
        "for J := 1 to 40 do for X := 1 to 1 do inc(A, lo(X))",
    ],
)
def test_the_count_is_never_short_and_not_far_over(body, goal):
    info = decode(translate(source(body), {}, optimize=goal)[0].info, ProgramInfo)
    entering_the_nmi = 19  # the interrupt itself, and what core.s does around its links
    measured = slowest_nmi(body, goal) - entering_the_nmi
    assert measured <= info.callback_cycles <= measured * (2.5 if "resume" in body else 1.5)
