"""Default parameters, and routines that share a name."""

import subprocess
from itertools import combinations

import pytest
from support.snippets import complaint, outcome

UNIT = {
    "tools.pas": """unit Tools; interface
    function Kind(N: word; M: byte = 1): word; function Kind(C: char): word;
    implementation
    function Kind(B: boolean): word; begin Kind := 30 end;
    function Kind(C: char): word; begin Kind := Kind(true) + 1 end;
    function Kind(N: word; M: byte): word; begin Kind := 40 + M end;
    end."""
}


def test_defaults():
    declared = """const Home: nes_rect = (X: 7);
    procedure P(A: byte = 1; const S: string = 'abc'; const R: nes_rect = Home; T: string[4] = 'x');
    begin Log(A + length(S) * 10 + R.X * 100 + length(T) * 1000) end;
    task Walk(N: word = 300); begin Log(N) end; task Go(N: byte = 2); begin Log(N); become Walk end;
    var G: Go;"""
    assert outcome(declared, "P; P(2, ''); start(G); resume(G)") == [1731, 1702, 2, 300]


def test_the_nearest_type_is_chosen_and_arguments_are_evaluated_once():
    kinds = ["byte", "word", "smallint", "char", "string", "nes_rect", "nes_color"]
    declared = "".join(f"procedure P(V: {k}); begin Log({n}) end;" for n, k in enumerate(kinds))
    declared += """var B: byte; S: shortint; D: 0..9; R: nes_rect;
    function Next: byte; state N: byte; begin inc(N); Log(N + 10); Next := N end;
    procedure Bump(var V: byte); begin V += 1 end;
    procedure Bump(var V: shortint); begin V -= 1 end;
    function Max(A, B, C: byte): byte; overload; begin result := 99 end;"""
    body = """P(200); P(40000); P(-1); P(S); P(D); P(B + S); P('a'); P('ab'); P(R); P(nes_color(1));
    P(Next); Bump(B); Bump(S); Log(B); Log(S); Log(Max(1, 2)); Log(Max(1, 2, 3))"""
    assert outcome(declared, body) == [0, 1, 2, 2, 0, 2, 3, 4, 5, 6, 11, 0, 1, 65535, 2, 99]


@pytest.mark.parametrize(("directive", "message"), [("", "E4004"), ("overload;", "E3102")])
def test_a_unit_keeps_the_overloads_of_its_implementation(directive, message):
    own = f"function Kind(C: char): word; {directive} begin Kind := 1 end;"
    user = f"unit User; interface uses Tools; implementation {own} begin if Kind(true) = 0 then"
    files = UNIT | {"user.pas": f"{user} end."}
    assert message in complaint("", files=files, uses="User")


def test_overloads_across_units():
    own = "function Kind(C: char): word; overload; begin Kind := 1 end;"
    body = "Log(Kind('a')); Log(Tools.Kind('a')); Log(Kind(5)); Log(Kind(5, 2))"
    assert outcome(own, body, UNIT, uses="Tools") == [1, 31, 41, 42]


@pytest.mark.parametrize(
    ("declared", "body", "message"),
    [
        (
            "procedure P(A: byte; B: byte = 1); begin end; procedure P(A: byte); begin end;",
            "P(1)",
            "P(A: byte; B: byte = ...), at test.pas:3",
        ),
        (
            "procedure P(A: byte); begin end; procedure P(var B: byte); begin end;",
            "",
            "must differ",
        ),
        ("task P(A: byte); begin end; procedure P; begin end;", "", "cannot be overloaded"),
        ("procedure P(var A: byte = 1); begin end;", "", "E3101"),
        ("procedure P(A, B: byte = 1); begin end;", "", "E3101"),
        ("procedure P(A: boolean = Done); begin end;", "", "not a constant"),
        ("procedure P(A: byte = 1); forward; procedure P(A: byte = 2); begin end;", "", "E3070"),
        ("procedure P(A: byte); external; procedure P(A: word); external;", "", "E3074"),
        (
            "procedure P(var A: byte); begin end; procedure P; begin end; var I: byte;",
            "for I := 1 to 2 do P(I)",
            "E3012",
        ),
    ],
)
def test_misuse(declared, body, message):
    assert message in complaint(declared, body)


def test_free_pascal_chooses_alike(tmp_path):
    ranges = {"byte": 200, "shortint": -5, "word": 40000, "smallint": 300}
    declared, calls = "var B: byte; S: shortint; D: 0..9; const K = 5;", []
    for n, pair in enumerate(combinations(ranges, 2)):
        declared += "".join(
            f"procedure P{n}(V: {k}); begin Log({pair.index(k)}) end;" for k in pair
        )
        calls += [f"P{n}({each})" for each in ("B", "D", *(ranges[k] for k in pair))]
        if pair != ("byte", "word"):  # Free Pascal finds these ambiguous
            calls += [f"P{n}(S)", f"P{n}(K)"]
    body = "; ".join(calls)
    log = "{$mode objfpc} procedure Log(N: word); begin writeln(N) end;"
    (tmp_path / "p.pas").write_text(f"{log} {declared} begin {body} end.")
    subprocess.run(["fpc", "p.pas"], cwd=tmp_path, capture_output=True, check=True)
    theirs = subprocess.run([tmp_path / "p"], capture_output=True, check=True).stdout
    assert outcome(declared, body) == list(map(int, theirs.split()))
