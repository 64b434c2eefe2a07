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
