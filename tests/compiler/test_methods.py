"""Methods of records."""

import pytest
from support.snippets import complaint, outcome

SHAPES = {
    "shapes.pas": """unit Shapes; interface
    type Point = record
        X, Y: byte;
        constructor Create(A: byte; B: byte = 7);
        class function Origin: Point; static;
        procedure Move(D: byte); procedure Move(const By: Point);
        procedure Twice;
        function Sum: word; function Sum(Extra: word): word;
        function Flipped: Point;
    private
        procedure Step;
    end;
    const Home: Point = (X: 3; Y: 4);
    implementation
    constructor Point.Create(A: byte; B: byte); begin X := A; Self.Y := B end;
    class function Point.Origin: Point; begin result := Create(0, 0) end;
    procedure Point.Twice; procedure Once; begin Step; Y += 1 end; begin Once; Once end;
    procedure Point.Step; begin Move(1) end;
    procedure Point.Move(D: byte); begin X += D end;
    procedure Point.Move(const By: Point); begin X += By.X; Y += By.X end;
    function Point.Sum: word; begin Sum := X + Y end;
    function Point.Sum(Extra: word): word; begin Sum := Sum() + Extra end;
    function Point.Flipped: Point; begin Flipped.X := Y; result.Y := X end;
    end."""
}


@pytest.mark.parametrize("goal", ["speed", "none"])
def test_the_ways_to_call_one(goal):
    declared = """var P: Point; Row: array[0..2] of Point; I: byte;
    function Next: byte; begin I += 1; Next := I end;
    function Local: word; var Q: Point; begin Q.Create(1); Q.Twice; Local := Q.Sum end;
    task Drift; var Q: Point; begin Q := Home; yield; Q.Twice; Log(Q.Sum) end; var T: Drift;"""
    body = """P := Point.Create(5); Log(P.Sum); P.Move(P); Log(P.Y); Log(Home.Sum(100));
    Row[Next].Move(Next); Log(Row[1].X); Log(Row[Next - 2].Flipped.Sum); Log(I);
    with Row[1] do begin Twice; Log(Sum) end; Log(Point.Origin.Sum); Log(Local);
    start(T); resume(T); resume(T)"""
    expected = [12, 17, 107, 2, 2, 3, 6, 0, 12, 11]
    assert outcome(declared, body, SHAPES, uses="Shapes", optimize=goal) == expected


def test_the_words_of_methods_are_still_names():
    declared = (
        "var R: record Private, Strict: byte; Class: byte; Property: byte end; Constructor: byte;"
    )
    assert outcome(declared, "R.Class := 2; Constructor := R.Class; Log(Constructor)") == [2]


RECORD = "type R = record N: byte; procedure A; end;"


@pytest.mark.parametrize(
    ("declared", "body", "message"),
    [
        ("", "Home.Twice", "E3106"),
        ("", "Home.Create(1)", "E3106"),
        ("", "Home.Flipped.Twice", "E3106"),
        ("", "Home.Twise", "did you mean `Twice`?"),
        ("var P: Point;", "P.Step", "E3107"),
        ("procedure Q; var P: Point; begin P.Twice end;", "", "`P` is read before"),
        ("procedure Point.Twice; begin end;", "", "cannot be declared here"),
        ("procedure Point.Spin; begin end;", "", "has no method"),
        (RECORD, "", "`R.A` has no body"),
        (RECORD + "procedure R.A; begin A end;", "", "R.A -> R.A"),
        (
            "type R = record A: byte; function A: byte; end; var V: R; B: byte;"
            "function R.A: byte; begin result := 1 end;",
            "B := V.A",
            "`A` is a field too",
        ),
        ("var V: record N: byte; procedure A; end;", "", "needs a name"),
        ("type R = record N: byte; property P: byte read N; end;", "", "no properties"),
        (
            "type R = record N: byte; constructor C; end; constructor R.C; begin end;",
            "",
            "every field",
        ),
    ],
)
def test_misuse(declared, body, message):
    assert message in complaint(declared, body, SHAPES, "Shapes")
