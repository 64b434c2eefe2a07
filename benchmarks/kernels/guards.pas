program Guards;
{ Twelve guards, each a state machine that is passed by reference, for 60 frames. }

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
    Mode = (Idle, Patrol, Alert, Chase, Search, Stunned, Flee, Return);
    Guard = record
        State: Mode;
        X, Timer, Health: byte;
        Step: shortint;
    end;
var
    Squad: array[0..11] of Guard;

procedure Countdown(var G: Guard; Next: Mode; Frames: byte);
begin
    dec(G.Timer);
    if G.Timer = 0 then
    begin
        G.State := Next;
        G.Timer := Frames;
    end;
end;

procedure Approach(var Value: byte; Goal: byte);
begin
    if Value < Goal then inc(Value) else if Value > Goal then dec(Value);
end;

procedure Think(var G: Guard; PlayerX: byte);
begin
    case G.State of
        Idle: Countdown(G, Patrol, 9);
        Patrol:
            begin
                inc(G.X, G.Step);
                if (G.X < 16) or (G.X > 240) then G.Step := -G.Step;
                Countdown(G, Alert, 3);
            end;
        Alert: Countdown(G, Chase, 7);
        Chase:
            begin
                Approach(G.X, PlayerX);
                Countdown(G, Search, 4);
            end;
        Search: Countdown(G, Stunned, 2);
        Stunned:
            begin
                dec(G.Health);
                Countdown(G, Flee, 5);
            end;
        Flee:
            begin
                Approach(G.X, 0);
                Countdown(G, Return, 6);
            end;
        Return: Countdown(G, Idle, 2);
    end;
end;

procedure Kernel;
var
    I, Frame: byte;
begin
    for I := 0 to 11 do
        with Squad[I] do
        begin
            X := Rand;
            Timer := (Rand and 7) + 1;
            Health := 50;
            Step := 2;
        end;
    for Frame := 1 to 60 do
        for I := 0 to 11 do
            Think(Squad[I], Frame + 90);
    for I := 0 to 11 do
        inc(Checksum, Squad[I].X + Squad[I].Health * 3 + ord(Squad[I].State));
end;

begin
    Seed := SeedPort;
    Rng := Seed;
    Kernel;
    ChecksumPort := Checksum;
    nes.run;
end.
