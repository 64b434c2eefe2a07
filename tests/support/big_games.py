"""A game whose code and variables outgrow a small board, for the tests of the tools."""

from nes_pascal.build.link import link
from support.scattering import QUICK


def scatter(monkeypatch):
    """Commands that take the steps in this process then give each routine a bank."""
    monkeypatch.setattr("nes_pascal.build.one_file.link", lambda parts, _: link(parts, QUICK))


def big_program(parts, declarations="", statement=""):
    """`Part<n>` adds to `Sum<n>` from a table of its own."""
    numbers = range(parts)
    routines = "".join(
        f"""procedure Part{n};
begin
    Sum{n} := Sum{n} + data.table{n}[Ticks];
    for I := 0 to 3 do Row[I] := Row[I] + data.table{n}[I + Ticks] + Sum{n};
end;
"""
        for n in numbers
    )
    calls = " ".join(f"Part{n};" for n in numbers)
    return f"""program Big;
var Ticks, I, {", ".join(f"Sum{n}" for n in numbers)}: byte;
Row: array[0..3] of byte; {declarations}
{routines}procedure Update;
begin
    inc(Ticks); {statement}
    {calls}
    if Ticks = 200 then begin {calls} end;
end;
begin nes.on_update(Update); nes.run end.
"""


def write_big_game(project, parts, settings="", size=5000, **pascal):
    project.write("a.pas", big_program(parts, **pascal))
    tables = "".join(f'data.table{n} = "table{n}.bin"\n' for n in range(parts))
    project.write("nes-pascal.toml", f'[rom.a]\nsource = "a.pas"\n{tables}{settings}\n')
    for n in range(parts):
        project.write(f"table{n}.bin", bytes(1 + (n + at) % 251 for at in range(size)))
