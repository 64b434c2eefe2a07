{ Smooth movement. The high byte of a position is its pixel, and the low byte is 256ths of one. }
unit Motion;

interface

type
    Point = record
        X, Y: byte;
    end;
    Body = record
        X, Y: word;
        SpeedX, SpeedY: smallint;
    end;

const
    { One turn of a sine. }
    Wave: array[0..31] of shortint = (
        0, 12, 24, 36, 45, 53, 59, 63, 64, 63, 59, 53, 45, 36, 24, 12,
        0, -12, -24, -36, -45, -53, -59, -63, -64, -63, -59, -53, -45, -36, -24, -12);

procedure Put(var It: Body; X, Y: byte);
procedure Advance(var It: Body);
{ Advances, and turns back at the edges of a box. }
procedure Bounce(var It: Body; Left, Top, Right, Bottom: byte);
{ Heads for a point. The further axis goes at about Pace / 4 pixels a frame. }
procedure Aim(var It: Body; Goal: Point; Pace: byte);
function IsWithin(A, B, Reach: byte): boolean;
function IsNear(const It: Body; Spot: Point; Reach: byte): boolean;

implementation

procedure Put(var It: Body; X, Y: byte);
begin
    It.X := word(X) shl 8;
    It.Y := word(Y) shl 8;
    It.SpeedX := 0;
    It.SpeedY := 0;
end;

procedure Advance(var It: Body);
begin
    inc(It.X, It.SpeedX);
    inc(It.Y, It.SpeedY);
end;

procedure Bounce(var It: Body; Left, Top, Right, Bottom: byte);
begin
    with It do
    begin
        if hi(X) < Left then SpeedX := abs(SpeedX);
        if hi(X) > Right then SpeedX := -abs(SpeedX);
        if hi(Y) < Top then SpeedY := abs(SpeedY);
        if hi(Y) > Bottom then SpeedY := -abs(SpeedY);
    end;
    Advance(It);
end;

procedure Aim(var It: Body; Goal: Point; Pace: byte);
var
    Across, Down: smallint;
    Further: byte;
begin
    Across := smallint(Goal.X) - hi(It.X);
    Down := smallint(Goal.Y) - hi(It.Y);
    Further := max(max(abs(Across), abs(Down)), 8);
    Further := word(Pace) * 64 div Further;
    It.SpeedX := Across * Further;
    It.SpeedY := Down * Further;
end;

function IsWithin(A, B, Reach: byte): boolean;
begin
    if A < B then IsWithin := B - A < Reach else IsWithin := A - B < Reach;
end;

function IsNear(const It: Body; Spot: Point; Reach: byte): boolean;
begin
    IsNear := IsWithin(hi(It.Y), Spot.Y, Reach) and IsWithin(hi(It.X), Spot.X, Reach);
end;

end.
