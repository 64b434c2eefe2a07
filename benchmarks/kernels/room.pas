program Room;
{ A 30 by 32 room: draws its walls, then counts each cell's solid neighbours. }

var
    Seed, Rng: byte;
    Checksum: word;
    SeedPort: byte absolute $5000;
    ChecksumPort: word absolute $5002;

function Rand: byte;
begin
    Rng := Rng * 13 + 7;
    Rand := Rng;
end;

var
    Tiles: array[0..29, 0..31] of byte;

procedure Kernel;
var
    X, Y, Around: byte;
begin
    for Y := 0 to 29 do
        for X := 0 to 31 do
            Tiles[Y, X] := Rand shr 7;
    for Y := 1 to 28 do
        for X := 1 to 30 do
        begin
            Around := Tiles[Y - 1, X] + Tiles[Y + 1, X] + Tiles[Y, X - 1] + Tiles[Y, X + 1];
            if Around >= 3 then inc(Checksum, X);
        end;
end;

begin
    Seed := SeedPort;
    Rng := Seed;
    Kernel;
    ChecksumPort := Checksum;
    nes.run;
end.
