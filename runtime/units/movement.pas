unit Movement;
{ Moves a box through a world. It meets walls, floors, ledges, ladders and slopes. }

interface

type
    Body = record
        X, Y: fixed;                 { the middle of its feet; Y is the first line below the box }
        SpeedX, SpeedY: shortfixed;  { pixels a frame, from -8 to 8 }
        HalfWidth: 1..8;
        Height: byte;                { more than HalfWidth }
        { What the last Travel found. At a brink, only a corner of the box is held up. }
        OnGround, AtBrink, HitWall, HitCeiling: boolean;
        OnLadder: boolean;
    end;

var
    { Set those that your tiles have, as in `Terrain.Ladder := worlds.ladder`. }
    Terrain: record
        Ledge, Ladder, SlopeUp, SlopeDown: byte;
    end;

{ Puts it there, at rest. }
procedure Place(var It: Body; X, Y: word; HalfWidth, Height: byte);
{ Moves it by its speed, across and then up or down. What it hits sets that speed to 0. }
procedure Travel(var It: Body);
{ Adds Gravity to its speed, up to Fastest, and then travels. }
procedure Fall(var It: Body; Gravity, Fastest: shortfixed);
{ Takes hold of a ladder that leads that way from its feet, if there is one. }
function Grab(var It: Body; Upwards: boolean): boolean;
{ Lets it through the ledge that it stands on. It is false on any other ground. }
function DropThrough(var It: Body): boolean;

implementation

const
    CellTop = $FFF0;  { `and` with this gives the first line of a cell }

{ A kind of 0 is no kind, so it must not match a part of Terrain that was left at 0. }
function IsSlope(Kind: byte): boolean;
begin
    IsSlope := (Kind <> 0) and ((Kind = Terrain.SlopeUp) or (Kind = Terrain.SlopeDown));
end;

function IsLadder(X, Y: word): boolean;
begin
    IsLadder := (Terrain.Ladder <> 0) and (nes.world_kind(X, Y) = Terrain.Ladder);
end;

{ How far below the top of its cell a slope's surface is. }
function Depth(Slope, X: byte): byte;
begin
    if Slope = Terrain.SlopeUp then Depth := 15 - (X and 15) else Depth := X and 15;
end;

{ Solids come in squares of 8 pixels, so a look at every eighth pixel misses none. }
function IsWall(X, Top: word; Lines: byte): boolean;
begin
    while Lines > 8 do
    begin
        if nes.world_solid(X, Top) then exit(true);
        inc(Top, 8);
        dec(Lines, 8);
    end;
    IsWall := nes.world_solid(X, Top) or nes.world_solid(X, Top + Lines - 1);
end;

function IsCeiling(X, Y: word; HalfWidth: byte): boolean;
begin
    IsCeiling := nes.world_solid(X - HalfWidth, Y) or nes.world_solid(X, Y)
        or nes.world_solid(X + HalfWidth - 1, Y);
end;

{ A ledge or the top of a ladder holds all but a climber. }
function IsLedge(Kind: byte; X, Y: word): boolean;
begin
    IsLedge := (Kind <> 0)
        and ((Kind = Terrain.Ledge) or ((Kind = Terrain.Ladder) and not IsLadder(X, Y - 1)));
end;

{ Whether feet can rest here. }
function IsFloor(X, Y: word; IsClimbing: boolean): boolean;
begin
    if nes.world_solid(X, Y) then exit(true);
    IsFloor := not IsClimbing and ((lo(Y) and 15) = 0) and IsLedge(nes.world_kind(X, Y), X, Y);
end;

{ Gives the slope that is there, or else 0. }
function SlopeAt(X, Y: word): byte;
begin
    if (Terrain.SlopeUp or Terrain.SlopeDown) = 0 then exit(0);
    SlopeAt := nes.world_kind(X, Y);
    if (SlopeAt <> Terrain.SlopeUp) and (SlopeAt <> Terrain.SlopeDown) then SlopeAt := 0;
end;

{ Gives the number of pixels that it went. }
function GoAcross(var It: Body): byte;
var
    From, Goal, Feet, Lifted, Edge: word;
    Pixels, Inside, Uphill, Slope, Sunk, Lift: byte;
begin
    From := floor(It.X);
    It.X += It.SpeedX;
    Goal := floor(It.X);
    if lo(Goal) = lo(From) then exit(0);

    { Inside is how far the leading edge has come into its square. }
    if It.SpeedX >= 0 then
    begin
        Pixels := lo(Goal) - lo(From);
        Inside := ((lo(Goal) + It.HalfWidth - 1) and 7) + 1;
        Uphill := Terrain.SlopeUp;
    end
    else
    begin
        Pixels := lo(From) - lo(Goal);
        Inside := 8 - ((lo(Goal) - It.HalfWidth) and 7);
        Uphill := Terrain.SlopeDown;
    end;

    { The middle of the feet rides a slope, so a corner is sunk in the hill, which is no wall. }
    Feet := floor(It.Y);
    Slope := SlopeAt(From, Feet);
    Sunk := 0;
    if (Slope <> 0) and (Slope = Uphill) then Sunk := lo(Feet) and 15;

    if (Inside <= Pixels) and (Sunk < It.Height) then
    begin
        if It.SpeedX >= 0 then Edge := Goal + byte(It.HalfWidth - 1)
        else Edge := Goal - It.HalfWidth;
        if IsWall(Edge, Feet - It.Height, It.Height - Sunk) then
        begin
            if It.SpeedX >= 0 then dec(Goal, Inside) else inc(Goal, Inside);
            dec(Pixels, Inside);
            It.X := Goal;
            It.SpeedX := 0;
            It.HitWall := true;
        end;
    end;

    if ((lo(Goal) xor lo(From)) and 16) <> 0 then
    begin
        Lifted := Feet - Sunk;  { it has left that slope by its upper end }
        Slope := SlopeAt(Goal, Lifted - 1);
        if Slope <> 0 then Lifted := min(Lifted, ((Lifted - 1) and CellTop) + Depth(Slope, Goal));
    end
    else if Slope <> 0 then
        Lifted := min(Feet, (Feet and CellTop) + Depth(Slope, Goal))
    else
        exit(Pixels);

    { A ceiling can be in the way only if the lift takes its head into another square. }
    Lift := lo(Feet) - lo(Lifted);
    if Lift > 0 then
        if (Lift > Pixels) or ((Lift > ((lo(Feet) - It.Height) and 7))
            and IsCeiling(Goal, Lifted - It.Height, It.HalfWidth)) then
        begin
            It.X := From;
            It.SpeedX := 0;
            It.HitWall := true;
            Pixels := 0;
        end
        else
            It.Y := Lifted;
    GoAcross := Pixels;
end;

procedure GoUp(var It: Body);
var
    Top: word;
    Pixels, Inside: byte;
begin
    Pixels := floor(It.Y);
    It.Y += It.SpeedY;
    Pixels -= byte(floor(It.Y));
    Top := floor(It.Y) - It.Height;
    Inside := 8 - (lo(Top) and 7);
    It.OnGround := false;
    if (Inside <= Pixels) and IsCeiling(floor(It.X), Top, It.HalfWidth) then
    begin
        It.Y := floor(It.Y) + Inside;
        It.SpeedY := 0;
        It.HitCeiling := true;
    end;
end;

procedure Land(var It: Body; Line: word);
begin
    It.Y := smallint(Line);
    It.SpeedY := 0;
    It.OnGround := true;
end;

{ Looks for ground in each square on the way. A walker looks as far down as it went across,
  which keeps it on a slope. }
procedure GoDown(var It: Body; Across: byte);
var
    X, Line: word;
    Reach, Kind, Step, Surface: byte;
begin
    X := floor(It.X);
    Line := floor(It.Y);
    if ((lo(Line) and 7) = 0) and nes.world_solid(X, Line) then
    begin
        Land(It, Line);
        exit;
    end;
    It.Y += It.SpeedY;
    Reach := byte(floor(It.Y)) - lo(Line);
    if It.OnGround then Reach := max(Reach, Across);
    repeat
        Step := 8 - (lo(Line) and 7);
        Kind := nes.world_kind(X, Line);
        if ((lo(Line) and 15) = 0) and not It.OnLadder and IsLedge(Kind, X, Line) then break;
        if not IsSlope(Kind) then Kind := 0;
        if Step = 8 then
        begin
            It.AtBrink := Kind = 0;
            if ((Kind = 0) or (Kind = Terrain.SlopeUp))
                and IsFloor(X - It.HalfWidth, Line, It.OnLadder) then break;
            if ((Kind = 0) or (Kind = Terrain.SlopeDown))
                and IsFloor(X + It.HalfWidth - 1, Line, It.OnLadder) then break;
            It.AtBrink := false;
        end;
        if Kind <> 0 then
        begin
            Surface := Depth(Kind, X);
            if Surface <= (lo(Line) and 15) + min(Reach, Step - 1) then
            begin
                Line := (Line and CellTop) + Surface;
                break;
            end;
        end;
        if Reach < Step then
        begin
            It.OnGround := false;
            exit;
        end;
        dec(Reach, Step);
        inc(Line, Step);
    until nes.world_solid(X, Line);
    Land(It, Line);
end;

procedure Place(var It: Body; X, Y: word; HalfWidth, Height: byte);
begin
    fillchar(It, sizeof(It), 0);
    It.X := X;
    It.Y := Y;
    It.HalfWidth := HalfWidth;
    It.Height := Height;
end;

procedure Travel(var It: Body);
var
    Across: byte;
begin
    It.HitWall := false;
    It.HitCeiling := false;
    It.AtBrink := false;
    Across := GoAcross(It);
    if It.SpeedY < 0 then GoUp(It) else GoDown(It, Across);
    if It.OnLadder and (It.OnGround or not IsLadder(floor(It.X), floor(It.Y))) then
    begin
        It.OnLadder := not It.OnGround and IsLadder(floor(It.X), floor(It.Y) - 1);
        if not It.OnLadder then It.SpeedY := 0;
    end;
end;

procedure Fall(var It: Body; Gravity, Fastest: shortfixed);
begin
    It.SpeedY += Gravity;
    if It.SpeedY > Fastest then It.SpeedY := Fastest;
    Travel(It);
end;

function Grab(var It: Body; Upwards: boolean): boolean;
begin
    Grab := IsLadder(floor(It.X), floor(It.Y) - ord(Upwards));
    if not Grab then exit;
    It.SpeedX := 8 - shortint(floor(It.X) and 15);  { to the middle of the ladder }
    GoAcross(It);
    It.SpeedX := 0;
    It.SpeedY := 0;
    It.OnGround := false;
    It.OnLadder := true;
end;

function DropThrough(var It: Body): boolean;
begin
    DropThrough := It.OnGround and (SlopeAt(floor(It.X), floor(It.Y)) = 0)
        and not IsCeiling(floor(It.X), floor(It.Y), It.HalfWidth);
    if not DropThrough then exit;
    It.Y += 1;
    It.OnGround := false;
end;

end.
