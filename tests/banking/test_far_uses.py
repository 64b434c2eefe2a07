"""What each kind of far use does, and what it costs."""

from itertools import pairwise

import pytest
from support.interrupting import run_interrupted, switching_places
from support.probe import Console
from support.roms import GARDEN, Rom, program
from support.scattering import BIG_BOARDS, QUICK, SLOW

MOST_CYCLES = {"uxrom": 42, "unrom512": 42, "mmc3": 60, "mmc1": 110}
every_board = pytest.mark.parametrize("mapper", BIG_BOARDS)
both_ways = pytest.mark.parametrize("policy", [QUICK, SLOW], ids=["quick", "slow"])
PORTS = "var Seed: byte absolute $5000; Result: byte absolute $5002;"


def table(name, count, value):
    values = ", ".join(str(value(n) & 255) for n in range(count))
    return f"const {name}: array[0..{count - 1}] of byte = ({values});"


def cycles_between_the_ports(rom):
    console = Console(rom.image)
    console.run(0, lambda _: (0, 0))
    return console.kernel_end - console.kernel_start


def finished(rom):
    (done,) = (each.start for each in rom.layout.variables if each.name == "Done")
    console, _ = run_interrupted(rom.image, done, switching_places(rom.layout), 1)
    return console, rom.variables(console.__getitem__)


@every_board
@both_ways
def test_a_far_call_adds_no_more_than_the_report_says(mapper, policy):
    """It takes its argument and its result in A, which is the slowest."""
    chain = "function F0(B: byte): byte; begin F0 := B + 1 end;" + "".join(
        f"function F{n}(B: byte): byte; begin F{n} := F{n - 1}(B) xor {n} end;"
        for n in range(1, 12)
    )
    near = Rom(program(PORTS + chain, "Result := F11(Seed)"), {}, optimize="none")
    far = near.on(mapper, policy)
    added = cycles_between_the_ports(far) - cycles_between_the_ports(near)
    said = [each.cycles for each in far.layout.far_uses]
    assert len(said) == 12 and sum(said) * 0.9 <= added <= sum(said)
    assert policy is SLOW or max(said) <= MOST_CYCLES[mapper]


@every_board
@both_ways
def test_every_instruction_that_reads_a_table(mapper, policy):
    declarations = table("T", 200, lambda n: n * 7 + 3) + table("U", 200, lambda n: 199 - n)
    declarations += "var I, A, B, C: byte; W: word; Seen: array[0..199] of byte;"
    body = """for I := 0 to 199 do begin
        A := A + T[I]; B := B xor T[I] or U[I] and T[I]; W := W + T[I] - U[I];
        if I < T[I] then inc(C); if A = U[I] then inc(W); Seen[U[I]] := A end"""
    near = Rom(program(declarations, "", body), {})
    far = near.on(mapper, policy)
    assert {"adc", "cmp", "eor", "sbc"} <= {
        line.split()[0] for line in near.assembly.splitlines() if " _T," in line or " _U," in line
    }
    assert finished(far)[1] == finished(near)[1]


@every_board
def test_an_array_larger_than_a_bank_indexes_as_one(mapper, tmp_path):
    contents = bytes((n * 31 + n // 251) & 255 for n in range(65_536))
    (tmp_path / "big.bin").write_bytes(contents)
    body = """W := 0; repeat Sum := Sum * 3 + data.big[W]; inc(W) until W = 0;
        for B := 0 to 255 do Sum := Sum * 3 + data.big[16100 + B]; Last := data.big[65535]"""
    declarations = "var W, Sum: word; B, Last: byte;"
    rom = Rom(
        program(declarations, "", body), {"data": {"big": tmp_path / "big.bin"}}, mapper=mapper
    )
    machine, expected = rom.boot_quickly().run_until(), 0
    for byte in contents + contents[16100:][:256]:
        expected = expected * 3 + byte & 0xFFFF
    assert (machine["Sum"], machine["Last"]) == (expected, contents[-1])


@every_board
@both_ways
def test_the_runtime_reads_text_and_tiles_from_any_bank(mapper, policy):
    """The rows and the strings cross the ends of pages, and so of banks."""
    words = ", ".join(f"'{chr(65 + n) * (n + 1)}'" for n in range(20))
    rows = ", ".join(f"({', '.join(str((row + n) % 90) for n in range(30))})" for row in range(20))
    declarations = f"""const Words: array[0..19] of string[30] = ({words});
        Rows: array[0..19, 0..29] of byte = ({rows}); var I: byte;
        procedure Say(Y: byte; const S: string);
        begin nes.print(22, Y, S); nes.print_char(31, Y, S[1]) end;"""
    body = """nes.draw_tiles(0, 10, Rows);
        for I := 0 to 19 do nes.draw_tiles(1, 10 + I, Rows[19 - I]);
        for I := 0 to 19 do nes.print(I, I, Words[I]); nes.print(3, 29, 'DIRECT');
        Say(0, 'ONE'); Say(1, 'TWO')"""
    near = Rom(program(declarations, body), {"chr": GARDEN["chr"]})
    assert finished(near.on(mapper, policy))[0].vram == finished(near)[0].vram


@every_board
def test_a_failed_check_in_a_bank_says_where(mapper):
    declarations = """var B: byte; procedure Spell(const S: string); begin inc(B, ord(S[B])) end;
        procedure Deep; begin Spell('why'); Spell('not'); nes.print(1, 1, 'why');
        assert(B = 0, 'why') end;"""
    near = Rom(program(declarations, "", "Deep"), {}, checks=True, optimize="none")
    machines = [each.boot_quickly().run(20) for each in (near, near.on(mapper, QUICK))]
    assert [each["nes_check_line"] for each in machines] == [5, 5]
    assert (machines[0].nes.picture == machines[1].nes.picture).all()


@every_board
def test_a_branch_reaches_past_reads_that_have_grown(mapper):
    declarations = table("T", 700, lambda n: n * 5) + "var W, Sum: word; I: byte;"
    for count in range(1, 12):
        sums = "".join(f"Sum := Sum xor T[W + I + {n}]; " for n in range(count))
        near = Rom(
            program(declarations, "", f"for I := 0 to 3 do begin {sums} inc(W, 100) end"),
            {},
            optimize="size",
        )
        assert (
            near.on(mapper, QUICK).boot_quickly().run_until()["Sum"]
            == near.boot_quickly().run_until()["Sum"]
        )


@every_board
@both_ways
def test_the_sizes_that_placement_counts_on_are_exact(mapper, policy):
    declarations = (
        table("T", 900, lambda n: n)
        + "const R: array[0..19] of string[20] = ("
        + "'A', " * 19
        + "'B');"
    )
    body = "for W := 0 to 899 do if T[W] > B then nes.print(1, 1, R[B and 15]); B := T[B] + T[700]"
    layout = Rom(
        program(declarations + "var W: word; B: byte;", "", body), {}, policy=policy, mapper=mapper
    ).layout
    ends = {part.start + part.size for module in layout.modules.all() for part in module.segments}
    for each, after in pairwise([*layout.residents, None]):
        assert each.start + each.user.size in ends | {after and after.start}, each


@pytest.mark.parametrize("kind", ["procedure", "task"])
def test_a_routine_longer_than_any_bank_is_divided(kind):
    pause = "yield; " if kind == "task" else ""
    lines = [
        f"if odd(W) then W := W xor {n * 57} else W := W + B + {n}; B := B + lo(W); "
        + pause * (n % 99 == 0)
        + f"nes.print(1, {n // 50}, 'LINE {n % 700}');" * (n % 50 == 0)
        for n in range(1, 1000)
    ]
    body = "\n".join(lines)
    long = f"{kind} Long; var I: byte; begin for I := 1 to 2 do begin\n{body} end end;"
    call = "start(Job); for Step := 0 to 20 do resume(Job)" if pause else "Long"
    declarations = f"var W: word; B, Step: byte; {long} {'var Job: Long;' * bool(pause)}"
    rom = Rom(program(declarations, "", call), {}, mapper="mmc3")
    parts = [each for each in rom.layout.routines if "Long" in each.name]
    assert len(parts) > 4 and sum(each.size for each in parts) > 0x8000
    word = byte = 0
    for n in [*range(1, 1000)] * 2:
        word = (word ^ n * 57 if word & 1 else word + byte + n) & 0xFFFF
        byte = byte + word & 255
    for each in (rom, rom.on("mmc1")):
        assert each.boot_quickly().run_until()["W"] == word
        assert {span.line for span in each.layout.lines["test.pas"]} >= set(range(4, 1003))
