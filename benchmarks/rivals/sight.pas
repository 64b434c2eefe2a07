program Sight;
{ Which of 64 places can be seen from the middle of a screen of walls, along Bresenham's lines. }
{$i frame.inc}

var
    Wall: array[0..29, 0..31] of boolean;
    PlaceX, PlaceY: array[0..63] of byte;
    Seen: array[0..63] of boolean;

procedure Prepare;
var
    X, Y: byte;
begin
    for Y := 0 to 29 do
        for X := 0 to 31 do Wall[Y, X] := (Rand xor Y) < 10;
    for X := 0 to 63 do
    begin
        PlaceX[X] := Rand and 31;
        PlaceY[X] := Rand mod 30;
    end;
end;

function Sees(ToX, ToY: byte): boolean;
var
    X, Y: byte;
    DX, DY, StepX, StepY, Error, Twice: shortint;
begin
    X := 16;
    Y := 15;
    DX := shortint(ToX - X);
    DY := shortint(ToY - Y);
    StepX := 1;
    StepY := 1;
    if DX < 0 then begin DX := -DX; StepX := -1 end;
    if DY < 0 then begin DY := -DY; StepY := -1 end;
    Error := DX - DY;
    while (X <> ToX) or (Y <> ToY) do
    begin
        Twice := Error * 2;
        if Twice > -DY then begin Error := Error - DY; X := X + StepX end;
        if Twice < DX then begin Error := Error + DX; Y := Y + StepY end;
        if Wall[Y, X] then exit(false);
    end;
    exit(true);
end;

procedure Work;
var
    I: byte;
begin
    for I := 0 to 63 do Seen[I] := Sees(PlaceX[I], PlaceY[I]);
end;

function Outcome: byte;
var
    I: byte;
begin
    Result := 0;
    for I := 0 to 63 do Result := Result * 3 + ord(Seen[I]);
end;

{$i run.inc}
