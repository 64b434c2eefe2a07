{ Puffs, sparkles and flying chips. They touch nothing. }
unit Effects;

interface

{ Plays an animation that drifts by so many pixels a frame. It replaces the oldest effect. }
procedure ShowEffect(Look: animation; X, Y: word; SpeedX: shortint = 0; SpeedY: shortint = 0);
procedure RunEffects;
procedure ClearEffects;

implementation

const
    MaxEffects = 4;

task Drift(Look: animation; X, Y: word; SpeedX, SpeedY: shortint);
var
    Progress: nes_progress;
begin
    nes.start_animation(Progress, Look);
    repeat
        nes.draw(Progress.Frame, X, Y);
        yield;
        inc(X, SpeedX);
        inc(Y, SpeedY);
        if Look = bit.chip then inc(SpeedY, Progress.Ticks and 1);  { only chips are heavy }
        nes.animate(Progress, Look);
    until nes.animation_finished(Progress);
end;

var
    Drifting: array[0..MaxEffects - 1] of Drift;
    Oldest: byte;

procedure ShowEffect(Look: animation; X, Y: word; SpeedX, SpeedY: shortint);
begin
    start(Drifting[Oldest], Look, X, Y, SpeedX, SpeedY);
    Oldest := (Oldest + 1) mod MaxEffects;
end;

procedure RunEffects;
var
    N: byte;
begin
    for N := 0 to MaxEffects - 1 do resume(Drifting[N]);
end;

procedure ClearEffects;
var
    N: byte;
begin
    for N := 0 to MaxEffects - 1 do stop(Drifting[N]);
end;

end.
