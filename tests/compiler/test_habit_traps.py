"""Where a habit from Free Pascal could give a program that builds and does something else."""

import pytest
from support.snippets import complaint, outcome


def test_a_later_name_hides_nothing_from_a_nested_routine():
    declared = """var G: byte;
    procedure Show; begin Log(G) end;
    procedure Outer;
        procedure Early; begin G := 5; Show; Only := max(2, 3) end;
        procedure Show; begin Log(100) end;
    var G, Only, Max: byte;
        procedure Late; begin G += 1; Show end;
    begin G := 1; Max := 0; Early; Late; Log(G); Log(Only) end;"""
    assert outcome(declared, "Outer") == [5, 100, 2, 3]


POINT = """type Point = record X, Y: byte; procedure SetX; procedure SetY; {more} end;
procedure Point.SetX; begin X := 1 end; procedure Point.SetY; begin Y := 2 end;"""


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        (
            """function F: byte; var L: byte; procedure A; begin if Done then L := 1 end;
            begin A; F := L end;""",
            "`L` is read before",
        ),
        (
            "function F: byte; procedure A; begin if Done then exit; F := 1 end; begin A end;",
            "can end without a result",
        ),
        (
            POINT + "function F: byte; var P: Point; begin P.SetX; F := P.Y end;",
            "`P` is read before",
        ),
        (
            POINT.format(more="constructor Make;") + "constructor Point.Make; begin SetX end;",
            "before every field has a value",
        ),
    ],
)
def test_a_call_assigns_only_what_it_always_assigns(declared, message):
    assert message in complaint(declared)


def test_calls_may_share_the_assigning():
    declared = """constructor Point.Make; begin SetX; SetY end;
    function F: word; var W: word; R: record N: byte; P: Point end; Row: array[0..1] of byte;
        procedure A; begin R.P.SetY; if Done then W := 1 else W := 300 end;
        procedure B; begin A; if not Done then Row[1] := 10 end;
    begin B; F := W + R.P.Y + Row[1] end;
    var P: Point;"""
    assert outcome(POINT.format(more="constructor Make;") + declared, "P.Make; Log(F + P.X)") == [
        313
    ]


def test_only_the_method_is_blamed_for_changing_a_constant():
    declared = "procedure Z(const P: Point); procedure A; begin P.SetX end; begin A end;"
    assert "`Point.SetX` changes its record" in complaint(POINT + declared)
