"""Checks of short programs, for tests of the language."""

from nes_pascal.diagnostics import render
from support.roms import Rom, diagnostics, program


def _using(units, text):
    return text.replace(";", f"; uses {units};", 1) if units else text


def outcome(declarations, body, files=None, uses="", **settings):
    """`Log(N)` appends to the list that this gives."""
    log = """var Logged: array[0..63] of word; Count: byte;
    procedure Log(N: word); begin Logged[Count] := N; inc(Count) end;"""
    text = _using(uses, program(log + declarations, "", body))
    machine = Rom(text, {}, files, **settings).boot_quickly().run_until()
    held = machine.bytes("Logged")
    return [held[n] + 256 * held[64 + n] for n in range(machine["Count"])]


def complaint(declarations, body="", files=None, uses=""):
    """The only error, as it is shown, or else the warnings."""
    found = diagnostics(_using(uses, program(declarations, body)), {}, files=files)
    errors = [each for each in found if each.severity == "error"]
    assert len(errors) <= 1, render(errors)
    return render(errors or found)
