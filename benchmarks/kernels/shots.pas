program Shots;
{ A pool of shots: firing into free slots, moving, and hitting targets by distance. }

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

type
    Shot = record
        Alive: boolean;
        X, Y: byte;
        DX, DY: shortint;
    end;
const
    Aims: array[0..7] of shortint = (0, 2, 3, 2, 0, -2, -3, -2);
    TargetX: array[0..3] of byte = (90, 160, 128, 110);
    TargetY: array[0..3] of byte = (120, 130, 90, 150);
var
    Pool: array[0..15] of Shot;

procedure Fire(Angle: byte);
var
    I: byte;
begin
    for I := 0 to 15 do
        if not Pool[I].Alive then
            with Pool[I] do
            begin
                Alive := true;
                X := 128;
                Y := 120;
                DX := Aims[Angle];
                DY := Aims[(Angle + 2) and 7];
                exit;
            end;
end;

function Gap(A, B: byte): byte;
begin
    if A > B then Gap := A - B else Gap := B - A;
end;

procedure Kernel;
var
    Frame, I, T: byte;
begin
    for Frame := 1 to 60 do
    begin
        if odd(Frame) then Fire(Rand shr 5);
        for I := 0 to 15 do
            with Pool[I] do
                if Alive then
                begin
                    inc(X, DX);
                    inc(Y, DY);
                    Alive := (Y > 60) and (Y < 180);
                    for T := 0 to 3 do
                        if (Gap(X, TargetX[T]) < 12) and (Gap(Y, TargetY[T]) < 12) then
                        begin
                            Alive := false;
                            inc(Checksum, 25 + T + I);
                        end;
                end;
    end;
end;

begin
    Seed := SeedPort;
    Rng := Seed;
    Kernel;
    ChecksumPort := Checksum;
    nes.run;
end.
