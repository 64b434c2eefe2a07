program Tasks;
{$I arena.inc}

task Attack(N: byte);
var I: byte;
begin
    for I := 1 to 30 do
    begin
        Charge(N);
        yield;
    end;
    with Guards[N] do
        while Y <> Home do
        begin
            if Y < Home then inc(Y) else dec(Y);
            yield;
        end;
    become Patrol(N);
end;

task Patrol(N: byte);
var Speed: smallint;
    I: byte;
begin
    Speed := $C0;
    repeat
        for I := 1 to 40 do
        begin
            inc(Guards[N].X, Speed);
            if IsNear(N, 32) then become Attack(N);
            yield;
        end;
        Speed := -Speed;
        yield 15;
    until false;
end;

var Brains: array[0..15] of Patrol;

procedure Spawn(N: byte);
begin
    start(Brains[N], N);
end;

procedure Think;
var N: byte;
begin
    for N := 0 to 15 do resume(Brains[N]);
end;

{$I play.inc}
end.
