"""What a routine with an open array takes: a copy for each of eight arrays, or one for them all."""

from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from kernel_cycles import Result, measure

from nes_pascal.lowering import sharing

ARRAYS = [f"A{number}" for number in range(8)]
SORT = """program P;
var Seed: byte; SeedPort: byte absolute $5000; ChecksumPort: word absolute $5002;
    {names}: array[0..31] of {element};
function Median(var Items: array of {element}): {element};
var I, J: byte; Item: {element};
begin
    for I := 0 to high(Items) do begin Seed := Seed * 5 + 1; Items[I] := Seed end;
    for I := 1 to high(Items) do
    begin
        Item := Items[I]; J := I;
        while (J > 0) and (Items[J - 1] > Item) do begin Items[J] := Items[J - 1]; dec(J) end;
        Items[J] := Item
    end;
    Median := Items[length(Items) div 2]
end;
begin Seed := SeedPort; ChecksumPort := {calls}; nes.run end."""


def sorting(element: str, by_address: bool) -> Result:
    calls = " + ".join(f"Median({name})" for name in ARRAYS)
    spare = -(10**6) if by_address else 10**6
    with TemporaryDirectory() as folder, patch.object(sharing, "SPARE", spare):
        path = Path(folder, "p.pas")
        path.write_text(SORT.format(names=", ".join(ARRAYS), element=element, calls=calls))
        return measure(path, "speed")


if __name__ == "__main__":
    for element in ("byte", "word"):
        print(f"{element}: copies {sorting(element, False)}, addresses {sorting(element, True)}")
