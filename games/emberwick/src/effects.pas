{ Puffs of smoke, which only show. }
unit Effects;

interface

procedure Puff(X, Y: word);
procedure DrawPuffs;
procedure ClearPuffs;

implementation

const
    MostPuffs = 3;

task Smoke(X, Y: word);
var
    Look: nes_progress;
begin
    nes.start_animation(Look, bits.puff);
    repeat
        nes.draw(Look.Frame, X, Y);
        yield;
        nes.animate(Look, bits.puff);
    until nes.animation_finished(Look);
end;

var
    Puffs: array[0..MostPuffs - 1] of Smoke;
    Newest: byte;

procedure Puff(X, Y: word);
begin
    Newest := (Newest + 1) mod MostPuffs;
    start(Puffs[Newest], X, Y);
end;

procedure DrawPuffs;
var
    N: byte;
begin
    for N := 0 to MostPuffs - 1 do resume(Puffs[N]);
end;

procedure ClearPuffs;
var
    N: byte;
begin
    for N := 0 to MostPuffs - 1 do stop(Puffs[N]);
end;

end.
