program Cases;
{$I arena.inc}

type TMode = (Walking, Resting, Charging, Returning);
var Minds: array[0..15] of record
        Mode: TMode;
        Timer: byte;
        Speed: smallint;
    end;

procedure Spawn(N: byte);
begin
    with Minds[N] do
    begin
        Mode := Walking;
        Timer := 40;
        Speed := $C0;
    end;
end;

procedure Walk(N: byte);
begin
    with Minds[N] do
    begin
        inc(Guards[N].X, Speed);
        dec(Timer);
        if IsNear(N, 32) then
        begin
            Mode := Charging;
            Timer := 29;
            Charge(N);
        end
        else if Timer = 0 then
        begin
            Mode := Resting;
            Timer := 15;
            Speed := -Speed;
        end;
    end;
end;

procedure Think;
var N: byte;
begin
    for N := 0 to 15 do
        with Minds[N], Guards[N] do
            case Mode of
                Walking: Walk(N);
                Resting:
                begin
                    dec(Timer);
                    if Timer = 0 then
                    begin
                        Mode := Walking;
                        Timer := 40;
                    end;
                end;
                Charging:
                begin
                    Charge(N);
                    dec(Timer);
                    if Timer = 0 then Mode := Returning;
                end;
                Returning:
                    if Y < Home then inc(Y)
                    else if Y > Home then dec(Y)
                    else
                    begin
                        Spawn(N);
                        Walk(N);
                    end;
            end;
end;

{$I play.inc}
end.
