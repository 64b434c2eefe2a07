"""`{$if}`, and the directives and units that Free Pascal programs open with."""

import random
import re
import shutil
import subprocess

import pytest
from support.roms import Rom, diagnostics, library_of

from nes_pascal.diagnostics import Failure, Reporter, Source
from nes_pascal.runtime.files import standard_units
from nes_pascal.syntax.desktop_units import EMPTY_UNITS
from nes_pascal.syntax.directives import Preprocessor
from nes_pascal.syntax.parser import parse
from nes_pascal.syntax.switches import MODES

CONSTANTS = "{$define On} const Two = 2; Ten = Two * 5; Yes = Ten > Two; No = false;"


def chosen(text):
    stretches = Preprocessor((), None, Reporter()).stretches(Source("a.pas", text.encode()))
    return " ".join(stretch.code() for stretch in stretches).split()


def messages(opening, body="", **settings):
    return diagnostics(f"program P; {opening}\nbegin {body}; nes.run end.", {}, **settings)


def codes(opening, body="", **settings):
    return [each.code for each in messages(opening, body, **settings)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{$if 0} a {$elseif 1} b {$elseif 1} c {$else} d {$ifend} e", "b e"),
        ("{$IF false} a {$ELSEIF defined(x)} b {$ELSE} c {$ENDIF}", "c"),
        ("{$if 1} a {$elseif what?} b {$endif}", "a"),
        ("{$if 0} {$if ?} a {$elseif 1} b {$else} c {$ifend} {$ifopt R+} {$endif} {$endif} d", "d"),
        ("{$ifdef x} a {$elseif 1} b {$ifend}", "b"),
        ("{$if defined(FPC) and (FPC_VERSION > sizeof(word))} a {$else} b {$endif}", "b"),
        ("(*$if(-7 div 2 = -3) and (-7 mod 2 = -1) and (%11 in [0, &2..$4])*) a {$endif}", "a"),
    ],
)
def test_the_first_branch_that_holds_counts(text, expected):
    assert chosen(text) == expected.split()


def number(choose, depth):
    """Never negative, since Free Pascal's conditions have no such literals."""
    if not depth:
        return choose.choice(["Two", "Ten", "7", "$1F", "200"])
    left, symbol = number(choose, depth - 1), choose.choice(["+", "*", "div", "mod", "shl", "shr"])
    return f"{left} {symbol} {choose.choice(['Two', '3', '(Ten - 6)'])}"


def condition(choose, depth):
    if not depth:
        symbol = choose.choice(["=", "<>", "<", "<=", ">", ">="])
        comparison = f"({number(choose, 3)} {symbol} {number(choose, 1)})"
        return choose.choice(["Yes", "No", "defined(On)", "defined(Off)", *[comparison] * 4])
    left, right = condition(choose, depth - 1), condition(choose, depth - 1)
    form = choose.choice(
        ["{} and {}", "{} or {}", "{} xor {}", "not ({} or {})", "({} and not {})"]
    )
    return form.format(left, right)


@pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")
def test_conditions_agree_with_free_pascal(tmp_path):
    choose = random.Random(1)
    lines = [f"{{$if {condition(choose, n % 3)}}} write({n},#32); {{$ifend}}\n" for n in range(300)]
    (tmp_path / "a.pas").write_text(text := f"{CONSTANTS} begin {''.join(lines)} end.")
    subprocess.run(["fpc", "a.pas"], cwd=tmp_path, check=True, capture_output=True)
    printed = subprocess.run([tmp_path / "a"], capture_output=True, text=True, check=True).stdout
    assert re.findall(r"write\((\d+)", " ".join(chosen(text))) == printed.split()
    assert 100 < len(printed.split()) < 200


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected a value"),
        ("Two", "expected a boolean"),
        ("Two > 1 and Ten > 1", "parentheses"),
        ("Yes and Two > 1", "parentheses"),
        ("Yes = 1", "a boolean with a number"),
        ("Yes + 1 = 2", "takes numbers"),
        ("On", r"defined\(On\)"),
        ("declared(Two)", "not `declared`"),
        ("defined(On", r"expected `\)`"),
        ("1 div 0 = 1", "by zero"),
        ("1 shl -1 = 1", "negative"),
        ("1 shl 99999999999 = 1", "64 bits"),
        ("'a' = 'a'", "only integers and booleans"),
        ("(" * 5000, "nested"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_condition_is_explained(text, message):
    with pytest.raises(Failure) as failure:
        chosen(f"{CONSTANTS}\n{{$if {text}}} {{$endif}}")
    (found,) = failure.value.diagnostics
    assert (found.code, found.location.line) == ("E3130", 2)
    assert re.search(message, f"{found.message} {found.hint}")


@pytest.mark.parametrize(
    "text",
    [
        "{$elseif 1}",
        "{$ifend}",
        "{$if 1}",
        "{$if 0} {$else} {$elseif 1} {$endif}",
        "{$ifopt R+} {$endif}",
        "{$macro on} {$define N := 3}",
    ],
)
def test_a_misplaced_or_unknown_conditional_is_an_error(text):
    with pytest.raises(Failure, match="E1004"):
        chosen(text)


@pytest.mark.parametrize(
    "declarations",
    [
        "const N: byte = 1;",
        "uses Sizes;",
        "const N = sizeof(byte);",
        "const N = 'a';",
        "const N = not 0;",  # a condition's `not` is no mask
        "procedure Q; const N = 1; begin end;",
        "const N = 1; procedure Q; const N = 0; begin end;",
        "const N = 1; procedure Q; const M = 1; N = sizeof(word); begin end;",
        "{ const N = 1; } const S = '; N = 1;';",
        "{$if 0} const N = 1; {$endif}",
    ],
)
def test_a_constant_that_could_be_misread_is_refused(declarations):
    files = {"sizes.pas": "unit Sizes; interface const N = 1; implementation end."}
    assert codes(declarations + "{$if N} {$endif}", files=files) == ["E3130"]


FILES = {
    "sizes.inc": "const Level = {$ifdef HARD} 3 {$else} 1 {$endif};",
    "hard.inc": "const Speed = 30;",
    "soft.inc": "const Speed = 10;",
    "rules.pas": """unit Rules; interface {$I sizes}
        {$if Level * 2 > 4} {$I hard} {$else} {$I soft} {$ifend}
        implementation uses {$if Level in [0..2]} Calm {$elseif Level = 3} Wild {$endif}; end.""",
    "calm.pas": "unit Calm; interface implementation end.",
    "wild.pas": "unit Wild; interface implementation end.",
}


@pytest.mark.parametrize(
    ("defines", "names", "speed"), [((), {"soft", "calm"}, 10), (("hard",), {"hard", "wild"}, 30)]
)
def test_the_scanner_finds_just_what_the_compiler_reads(defines, names, speed):
    text = "program P; uses Rules; var B: byte; begin B := Speed; nes.run end."
    gathering, read = library_of(text, FILES, defines), set()
    found = set(gathering.found)

    def library(request, at):
        read.add(request)
        return gathering(request, at)

    parse(Source("test.pas", text.encode()), library, defines, Reporter())
    assert read == found and {request.name for request in read} == {"rules", "sizes", *names}
    assert Rom(text, {}, FILES, defines=defines).boot_quickly().run(6)["B"] == speed


def test_a_usual_opening_is_silent_and_costs_nothing():
    opening = """{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$J-}{$R-,Q-}{$I-}{$macro on}
        {$APPTYPE CONSOLE}{$codepage UTF8}{$rangechecks off}{$packenum 1}{$inline on}
        uses {$IFDEF UNIX} cthreads, {$ENDIF} Classes, SysUtils, Crt, StrUtils, Types, Dos;"""
    text = "program P; {} var W: word; begin W := 300; nes.run end."
    assert not diagnostics(text.format(opening), {})
    assert Rom(text.format(opening), {}).image == Rom(text.format(""), {}).image
    assert set(standard_units()) >= EMPTY_UNITS


@pytest.mark.parametrize(
    ("opening", "body", "code", "hint"),
    [
        ("{$H+,R+}", "", "W1009", "checks = true"),
        ("{$overflowchecks on}", "", "W1009", "wraps"),
        ("{$packenum 4}", "", "W1009", "width"),
        ("{$mode cobol}", "", "W1009", "objfpc"),
        ("{$R *.res}", "", "W1009", "manifest"),
        ("uses Graph;", "", "E6026", "nes.show_screen"),
        ("uses Crt;", "ClrScr", "E3013", "nes.print"),
        ("uses SysUtils;", "Sleep(10)", "E3013", "nes.wait_frame"),
    ],
)
def test_what_cannot_be_had_says_what_to_do(opening, body, code, hint):
    (found,) = messages(opening, body)
    assert found.code == code and hint in found.hint


def test_a_unit_of_the_users_own_wins():
    files = {"CRT.pas": "unit Crt; interface const Blue = 1; implementation end."}
    assert codes("uses Crt; var B: byte;", "B := Blue", files=files) == []
    assert codes("uses Crt;", files=files) == ["W1004"]


@pytest.mark.parametrize("mode", [*(f"mode {each}" for each in MODES), "modeswitch objpas"])
def test_integer_is_warned_of_where_free_pascal_makes_it_wider(mode):
    is_narrow = mode.split()[1] in ("default", "fpc", "tp", "macpas")
    found = codes(f"{{${mode}}} var I: Integer;", "I := integer(3)")
    assert found == ([] if is_narrow else ["W1050", "W1050"])


def test_a_mode_changes_no_width_and_stays_in_its_unit():
    text = "program P; {$mode delphi} var B: byte; begin B := sizeof(integer); nes.run end."
    assert Rom(text, {}).boot_quickly().run(6)["B"] == 2
    assert codes("{$mode objfpc} type integer = smallint; var I: integer;", "I := 1") == []
    files = {"u.pas": "unit U; interface var I: integer; implementation end."}
    assert codes("{$mode objfpc} uses U;", "I := 1", files=files) == []
