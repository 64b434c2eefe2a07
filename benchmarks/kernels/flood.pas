program Flood;
{ Distances through a 16 by 15 maze, found with a ring queue. }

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

const
    Steps: array[0..3] of byte = (1, 255, 16, 240);
    Wall = 254;
    Unseen = 255;
var
    Distance: array[0..239] of byte;
    Queue: array[0..63] of byte;
    Head, Tail: byte;

procedure Push(Cell: byte);
begin
    Queue[Head] := Cell;
    Head := (Head + 1) mod 64;
end;

function Pop: byte;
begin
    Pop := Queue[Tail];
    Tail := (Tail + 1) mod 64;
end;

procedure Kernel;
var
    Cell, Next, Way: byte;
begin
    for Cell := 0 to 239 do
        if (Cell < 16) or (Cell >= 224) or (Cell mod 16 in [0, 15]) or (Rand < 40) then
            Distance[Cell] := Wall
        else
            Distance[Cell] := Unseen;
    Distance[120] := 0;
    Push(120);
    while Head <> Tail do
    begin
        Cell := Pop;
        for Way := 0 to 3 do
        begin
            Next := Cell + Steps[Way];
            if Distance[Next] = Unseen then
            begin
                Distance[Next] := Distance[Cell] + 1;
                Push(Next);
            end;
        end;
    end;
    for Cell := 0 to 239 do
        inc(Checksum, Distance[Cell]);
end;

begin
    Seed := SeedPort;
    Rng := Seed;
    Kernel;
    ChecksumPort := Checksum;
    nes.run;
end.
