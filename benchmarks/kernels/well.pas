program Well;
{ A 20 by 10 well of falling blocks: fills it, clears full rows and measures the columns. }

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
    Board: array[0..19, 0..9] of byte;

function IsFull(Row: byte): boolean;
var
    Column: byte;
begin
    for Column := 0 to 9 do
        if Board[Row, Column] = 0 then exit(false);
    exit(true);
end;

procedure Collapse(Row: byte);
var
    Y, X: byte;
begin
    for Y := Row downto 1 do
        for X := 0 to 9 do
            Board[Y, X] := Board[Y - 1, X];
    for X := 0 to 9 do
        Board[0, X] := 0;
end;

procedure Kernel;
var
    X, Y: byte;
begin
    for Y := 0 to 19 do
        for X := 0 to 9 do
            Board[Y, X] := Rand shr 4;
    for Y := 0 to 19 do
        if IsFull(Y) then
        begin
            Collapse(Y);
            inc(Checksum, 100);
        end;
    for X := 0 to 9 do
        for Y := 0 to 19 do
            if Board[Y, X] <> 0 then
            begin
                inc(Checksum, 20 - Y + Board[Y, X]);
                break;
            end;
end;

begin
    Seed := SeedPort;
    Rng := Seed;
    Kernel;
    ChecksumPort := Checksum;
    nes.run;
end.
