{ Directions and distances. Every position in the game is a middle, in the pixels of the world. }
unit Space;

interface

type
    Direction = (North, South, West, East);

const
    StepX: array[Direction] of shortint = (0, 0, -1, 1);
    StepY: array[Direction] of shortint = (-1, 1, 0, 0);
    CellSize = 16;

{ Whether two coordinates are less than `Reach` apart. }
function IsWithin(A, B: word; Reach: byte): boolean;
{ The direction in which the second point mostly lies from the first. }
function Bearing(FromX, FromY, ToX, ToY: word): Direction;
{ -1, 0 or 1: the way from one coordinate to another, unless they are nearly level. }
function Towards(Here, There: word): shortint;
function IsFarFromView(X, Y: word): boolean;

implementation

const
    Margin = 72;  { more than the distance at which objects arrive }

{ A difference below zero wraps round to a huge word, so one comparison tests both sides. }
function IsWithin(A, B: word; Reach: byte): boolean;
begin
    Result := A - B + Reach < 2 * word(Reach);
end;

function Bearing(FromX, FromY, ToX, ToY: word): Direction;
var
    Across, Down: smallint;
begin
    Across := ToX - FromX;
    Down := ToY - FromY;
    if abs(Across) > abs(Down) then
    begin
        if Across < 0 then Result := West else Result := East;
    end
    else if Down < 0 then Result := North
    else Result := South;
end;

function Towards(Here, There: word): shortint;
begin
    if IsWithin(Here, There, 12) then exit(0);
    if There < Here then Result := -1 else Result := 1;
end;

function IsFarFromView(X, Y: word): boolean;
begin
    Result := not IsWithin(X, nes.camera_x + 128, 128 + Margin)
        or not IsWithin(Y, nes.camera_y + 120, 120 + Margin);
end;

end.
