program Jumpers;
{ Signed physics: gravity, drag, a speed limit and bouncing, for 8 bodies and 50 frames. }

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
    Gravity = 48;
    Ground = 100 * 256;
type
    Body = record
        X, Y, VX, VY: smallint;
        Lean: shortint;
    end;
var
    Bodies: array[0..7] of Body;

function Clamp(Value, Limit: smallint): smallint;
begin
    if Value > Limit then exit(Limit);
    if Value < -Limit then exit(-Limit);
    exit(Value);
end;

procedure Kernel;
var
    I, Frame: byte;
begin
    for I := 0 to 7 do
        with Bodies[I] do
        begin
            VX := shortint(Rand) * 2;
            VY := -smallint(Rand);
            Y := 80 * 256;
        end;
    for Frame := 1 to 50 do
        for I := 0 to 7 do
            with Bodies[I] do
            begin
                VY := Clamp(VY + Gravity, 900);
                VX := VX - VX div 16;
                inc(X, VX);
                inc(Y, VY);
                if Y > Ground then
                begin
                    Y := Ground;
                    VY := -(VY div 2);
                end;
                if VX < 0 then dec(Lean) else inc(Lean);
                if Lean > 20 then Lean := 20;
            end;
    for I := 0 to 7 do
        inc(Checksum, Bodies[I].X + Bodies[I].Y + Bodies[I].Lean);
end;

begin
    Seed := SeedPort;
    Rng := Seed;
    Kernel;
    ChecksumPort := Checksum;
    nes.run;
end.
