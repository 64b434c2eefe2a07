"""The formatter changes only spaces, changes nothing the second time, and keeps each ROM."""

import os
import random
import re

import pytest
from support.paper import PAPER, for_the_nes
from support.projects import NES_PASCAL, execute
from support.roms import ROOT, Rom

from nes_pascal.editor.changes.formatting import formatting
from nes_pascal.editor.reading.workspace import Workspace

TIDY = """\
{ What it is for. }
unit Tidy;
interface
uses Math,
    Timing;
type
    Shape = record
        Size: 0..9;
    private
        procedure Grow(var By: array of byte);
        case Kind: boolean of
            true: (A: byte);
    end;
const
    Table: array[0..3] of shortint = (
        -1,  20,
        30,   4);
implementation
// Comments go with what follows.
procedure Shape.Grow(var By: array of byte);
var I: byte;
    function Half(N: byte): byte;
    begin
        Half := -(N - 1) div (2);
    end;
begin
    for I := 0 to 3 do
        if By[I] in [1, 3..4] then  { a comment's gap stays }
            Size += 1
        else if not (Size > 2) then
        begin
            inc(Size, Half(Size));
            { the last word }
        end
        else
            repeat
                str(I:2, Text);
            until (I = 1) or
                (I = 2);
    case I of
        1, 2: Text := 'a  :=  b'#13;
        3:
            begin
                Call(@Half);
            end;
    else
        asm
        again:
            lda Table+1,x   ; it's Bob's
            bne again
        end;
    end;
end;
{ The end. }
end.
"""


def formatted(text, name="/nowhere/tidy.pas"):
    workspace = Workspace()
    workspace.files.edit(path := os.path.abspath(name), text)
    return workspace.files.document(path).edited(formatting(workspace, path))


def test_it_restores_the_layout():
    untidy = re.sub(r"(?m)^ +|(?<=\w) (?=:= [^ ]|\+=)|(?<=,) (?=\S)", "", TIDY).replace(
        ";\n", " ;  \n"
    )
    assert formatted(untidy + "\n\n") == formatted(TIDY) == TIDY


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  {a\n b}\n begin\nend.  notes  ", "  {a\n b}\nbegin\nend.  notes  "),
        (
            "begin\n{$ifdef A}\n  B:=1 ;  {$else} { a\n  b }\nB:=2\n{$endif}\nend.",
            "begin\n{$ifdef A}\n  B:=1 ;  {$else} { a\n  b }\n    B := 2\n{$endif}\nend.\n",
        ),
        ("begin\n  P(11,\n         2)end.", "begin\n    P(11,\n           2) end.\n"),
        ("begin\nP(1,\n{ a } 2)end.", "begin\n    P(1,\n        { a } 2) end.\n"),
    ],
)
def test_what_it_leaves_alone(text, expected):
    text, expected = (f"program P;\n{each}" for each in (text, expected))
    assert formatted(text) == formatted(expected) == expected


def test_includes_may_be_declarations_statements_or_neither():
    assert formatted(" var\nA:byte;", "/a.inc") == "var\n    A: byte;\n"
    assert formatted("  if A then\nB:=1;", "/a.inc") == "if A then\n    B := 1;\n"
    assert formatted(" 1,2 ,3", "/a.inc") == " 1,2 ,3"


def test_the_command_keeps_all_but_spaces(project):
    odd = b"\xef\xbb\xbfprogram P;{ caf\xe9 e\xcc\x81 }\r\nbegin\r\n%snes.run\r\nend.\r\n"
    project.write("a.pas", odd % b"\t\t")
    (project / "a.pas").chmod(0o640)
    project.write("broken.pas", "program P;\n  begin if end.")
    assert project.command("format", "--check", status=1).out == "would format a.pas\n"
    assert project.command("format", ".", status=1).err.startswith("broken.pas:2:12: error E2102")
    assert (project / "a.pas").read_bytes() == odd % b"    "
    assert (project / "a.pas").stat().st_mode & 0o777 == 0o640
    assert (project / "broken.pas").read_text() == "program P;\n  begin if end."


def test_the_games_and_the_standard_units_are_formatted():
    execute([*NES_PASCAL, "format", "--check", "games", "runtime/units"], ROOT)


def test_textbook_programs_keep_their_roms(exhaustive):
    """With checks, so that their line numbers count."""
    chance, paths = random.Random(0), sorted((ROOT / "tests/data/textbook").glob("*.pas"))
    for path in paths:
        text = for_the_nes(path.read_text())
        text = re.sub(r"(?m)^ *", lambda _: " " * chance.randrange(9), text)
        tidy = formatted(text)
        assert formatted(tidy) == tidy != text
        assert tidy.replace(" ", "") == text.replace(" ", "")
        if exhaustive or path is paths[0]:
            old, new = (Rom(each, {}, {"paper.pas": PAPER}, checks=True) for each in (text, tidy))
            assert old.image == new.image
