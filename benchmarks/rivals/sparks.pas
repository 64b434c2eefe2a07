program Sparks_;
{ Forty steps of 48 sparks that fall, bounce and go out. }
{$i frame.inc}

const
    Floor = 200 * 256;

var
    Sparks: array[0..47] of record X, Y: word; VX, VY: smallint; Life: byte end;

procedure Prepare;
var
    I: byte;
begin
    for I := 0 to 47 do
        with Sparks[I] do
        begin
            X := $8000;
            Y := 190 * 256;
            VX := Rand - 128;
            VY := 2 * Rand - 200;
            Life := Rand shr 2;
        end;
end;

procedure Work;
var
    Step, I: byte;
begin
    for Step := 1 to 40 do
        for I := 0 to 47 do
            with Sparks[I] do
                if Life > 0 then
                begin
                    dec(Life);
                    X := X + word(VX);
                    VY := VY + 12;
                    Y := Y + word(VY);
                    if Y >= Floor then
                    begin
                        Y := Floor - 1;
                        VY := 64 - VY;
                    end;
                end;
end;

function Outcome: byte;
var
    I: byte;
begin
    Result := 0;
    for I := 0 to 47 do
        with Sparks[I] do Result := Result * 3 + lo(X) + hi(X) + lo(Y) + hi(Y) + Life;
end;

{$i run.inc}
