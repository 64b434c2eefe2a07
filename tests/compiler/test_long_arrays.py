"""Arrays of up to 65,536 elements, whose indexes use all 16 bits, and sources of that size."""

import pytest
from support.roms import Rom, diagnostics, errors, library_of, program

from nes_pascal.assets.models.interface import AssetInterface
from nes_pascal.builtins import chance, steps
from nes_pascal.diagnostics import Reporter, Source
from nes_pascal.ir.interpreter import Halted, Interpreter
from nes_pascal.lowering.program import lower
from nes_pascal.optimize.pipeline import optimize
from nes_pascal.optimize.tuning import Goal, Tuning
from nes_pascal.semantics.checker import check
from nes_pascal.syntax import lexer
from nes_pascal.syntax.parser import parse

EDGES = [0, 1, 255, 256, 32767, 32768, 32769, 65279, 65280, 65281, 65534, 65535]
TYPES = """type Row = array[byte] of byte; Pair = record X: byte; Y: word end;
var Flat: array[word] of byte; Signed: array[smallint] of byte; Late: array[1..65535] of byte;
    Grid: array[byte] of Row; Tall: array[0..21844, 1..3] of byte; Pairs: array[word] of Pair;
    Zero, W: word; B: byte;
procedure Put(var R: Row; I, V: byte); begin R[I] := V end;
"""
# Ways to store V in element N of a variable. `Zero` is one that the optimizer cannot see.
STORES = {
    "constant": ("Flat", "Flat[{n}] := {v}"),
    "known": ("Flat", "W := {n}; Flat[W] := {v}"),
    "unknown": ("Flat", "W := Zero + {n}; Flat[W] := {v}"),
    "sum": ("Flat", "Flat[Zero + {n}] := {v}"),
    "difference": ("Flat", "W := Zero + 65535; Flat[W - {rest}] := {v}"),
    "known page": ("Flat", "B := lo(Zero); W := {n}; Flat[W + B] := {v}"),
    "wrapping": ("Flat", "B := lo(Zero) + 200; W := word({n} + 65336) + B; Flat[W] := {v}"),
    "signed": ("Signed", "Signed[smallint(Zero) + {signed}] := {v}"),
    "known signed": ("Signed", "W := {n}; Signed[smallint(W xor $8000)] := {v}"),
    "from one": ("Late", "W := Zero + {n}; if W < 65535 then Late[W + 1] := {v}"),
    "known from one": ("Late", "W := {n}; if W < 65535 then Late[W + 1] := {v}"),
    "rows": ("Grid", "W := Zero + {n}; Grid[hi(W), lo(W)] := {v}"),
    "known row": ("Grid", "B := lo(Zero) + {low}; W := {n}; Grid[hi(W), B] := {v}"),
    "reference": ("Grid", "Put(Grid[{high}], lo(Zero) + {low}, {v})"),
    "thirds": ("Tall", "W := Zero + {n}; if W < 65535 then Tall[W div 3, W mod 3 + 1] := {v}"),
    "field": ("Pairs", "Pairs[Zero + {n}].X := {v}"),
}


def interpreted(declarations, body, level, checks=False):
    def host(builtin, _):
        assert builtin.builtin is not steps.CHECK_FAILED
        if builtin.builtin is steps.NEXT_FRAME:
            raise Halted
        return (0,) if builtin.builtin is chance.RANDOM_BYTE else ()

    text, reporter = program(declarations, f"Zero := nes.random_byte(); {body}"), Reporter()
    modules = parse(Source("test.pas", text.encode()), library_of(text, {}), (), reporter)
    stages = lower(check(modules, AssetInterface(), reporter), checks=checks)
    code = stages.program
    optimize(stages, Tuning(Goal(level)), None)
    interpreter = Interpreter(host)
    with pytest.raises(Halted):
        interpreter.call(code.entry, [])
    held = ((each.name, interpreter.contents(each)) for each in code.globals)
    return {(name, at): value for name, own in held for at, value in enumerate(own) if value}


@pytest.mark.parametrize(("level", "checks"), [("none", True), ("speed", False), ("size", False)])
@pytest.mark.parametrize("way", STORES)
def test_a_store_reaches_its_element(way, level, checks):
    name, form = STORES[way]
    body = ";".join(
        form.format(n=n, v=v, rest=65535 - n, signed=f"({n - 32768})", low=n & 255, high=n >> 8)
        for v, n in enumerate(EDGES, 1)
    )
    found = interpreted(TYPES, body, level, checks)
    edges = EDGES[:-1] if name in ("Late", "Tall") else EDGES
    stored = {at: value for (each, at), value in found.items() if each == name}
    assert stored == {n: v for v, n in enumerate(edges, 1)}


def test_a_constant_of_65536_elements():
    values = [(n * 7 + (n >> 8) * 3) % 255 + 1 for n in range(65536)]
    table = f"const T: array[word] of byte = ({','.join(map(str, values))});"
    forms = ("T[{}]", "T[Zero + {}]", "T[W]", "T[W + lo(Zero)]")
    reads = [(form.format(n), n) for n in EDGES for form in forms]
    body = ";".join(f"W := {n}; Got[{place}] := {read}" for place, (read, n) in enumerate(reads))
    body += "; for W := 65000 to high(T) do Sum := Sum + T[W]"
    found = interpreted(
        f"{table} var Zero, W: word; Sum: byte; Got: array[byte] of byte;", body, "speed"
    )
    assert [found["Got", place] for place in range(len(reads))] == [values[n] for _, n in reads]
    assert found["Sum", 0] == sum(values[65000:]) & 255


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        ("array[0..256, byte] of byte", "65,792 elements in all its dimensions"),
        ("array[0..256] of record A: byte; S: string end", "65,792 elements in all its dimensions"),
        ("array[word] of record A, B, C, D: word; E: byte end", "589,824 bytes"),
        ("record A, B, C, D, E: array[word] of word end", "655,360 bytes"),
    ],
)
def test_a_larger_type_is_refused(kind, message):
    (error,) = errors(program(f"type T = {kind};", ""))
    assert message in error.message


def test_the_largest_variable_is_only_too_large_for_the_ram():
    declared = "type T = array[word] of record A, B, C, D: word end; var V: T; W: word;"
    found = diagnostics(program(declared, "V[nes.random_byte() * 256].D := 1; W := V[65535].D"))
    assert "RAM" in found[-1].message


def test_tables_and_code_have_their_own_limits_of_tokens(monkeypatch):
    monkeypatch.setattr(lexer, "MAX_CODE_TOKENS", 100)
    monkeypatch.setattr(lexer, "MAX_CONSTANT_TOKENS", 1000)

    def messages(count, statements):
        table = f"const T: array[1..{count}] of byte = ({'1,' * (count - 1)}1);"
        return [each.message for each in errors(program(table, "Done := false;" * statements))]

    assert messages(400, 10) == []
    assert "1,000 words and symbols in `const`" in messages(500, 10)[0]
    assert "100 words and symbols outside `const`" in messages(400, 30)[0]


def test_an_element_is_read_once_until_something_may_change_it():
    declarations = """Row: array[0..599] of byte; I, J: word; First, Same, After: byte;
    At: word absolute $0700;"""
    statements = """I := At + 300; J := At + 300; Row[At + 300] := 4;
    First := Row[I]; Same := Row[I] + 1; Row[J] := 9; After := Row[I]"""
    rom = Rom(program(declarations, "At := 7", statements), {})
    machine = rom.boot().run_until()
    assert [machine[name] for name in ("First", "Same", "After")] == [4, 5, 9]
    assert rom.assembly.count("lda (pointer") == 2
