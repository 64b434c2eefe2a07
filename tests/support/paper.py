"""Runs a program that uses `write` in Free Pascal, and as a ROM that writes to an array."""

import re
import subprocess

from support.roms import Rom

_WRITE = r"\bwrite(?P<ln>ln)?\b(\((?P<items>.*?)\)(?=;|$| end| else))?"
PAPER = """unit Paper;
interface
var Sheet: array[0..599] of char; Written: word; Finished: boolean;
procedure Put(C: char); procedure Put(const S: string);
procedure Put(N: longint); procedure Put(B: boolean);
implementation
procedure Put(C: char); begin Sheet[Written] := C; inc(Written) end;
procedure Put(const S: string); var C: char; begin for C in S do Put(C) end;
procedure Put(N: longint); var S: string[11]; begin str(N, S); Put(S) end;
procedure Put(B: boolean); begin if B then Put('TRUE') else Put('FALSE') end;
end."""


def _on_paper(call):
    items, depth = [""], 0
    for token in re.findall(r"'[^']*'|.", call["items"] or ""):
        depth += (token in "([") - (token in ")]")
        items += [""] if token == "," and not depth else [items.pop() + token]
    steps = [f"Put({each})" for each in [*items, call["ln"] and "#10"] if each]
    return f"begin {'; '.join(steps)} end"


def for_the_nes(source):
    source = re.sub(_WRITE, _on_paper, source, flags=re.M)
    source, count = re.subn(r"uses ", "uses Paper, ", source)
    source = source if count else source.replace(";", "; uses Paper;", 1)
    return source.replace("\nend.", "\nFinished := true; nes.run end.")


def written_by_free_pascal(source, folder):
    (folder / "p.pas").write_text(source)
    built = subprocess.run(["fpc", "p.pas"], cwd=folder, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout
    return subprocess.run([folder / "p"], capture_output=True, check=True).stdout


def written_by_the_rom(source, **settings):
    rom = Rom(for_the_nes(source), {}, {"paper.pas": PAPER}, **settings)
    machine = rom.boot_quickly().run_until("Finished")
    return machine.bytes("Sheet")[: machine["Written"]]
