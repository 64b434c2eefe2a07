{ The player's character: she walks, swings a cutlass, throws sparks and gets hurt. }
unit Heroine;

interface

uses Space;

var
    HeroX, HeroY: word;
    Facing: Direction;

procedure PlaceHero(X, Y: word; Way: Direction);
procedure MoveHero;
{ The point that lies so far in front of her feet. }
function AheadX(Distance: byte): word;
function AheadY(Distance: byte): word;
{ How hard her weapons strike something there, in this frame. It is 0 if they miss. }
function BlowAt(X, Y: word; Reach: byte): byte;
procedure HurtHero(HalfHearts: byte; FromX, FromY: word);
{ Ends a swing or a flash, so that a pause does not catch her in the middle of one. }
procedure StandEasy;
{ She holds this over her head until `LowerArms`. }
procedure HoldUp(Trophy: frame);
procedure LowerArms;
procedure DrawHero;

implementation

uses Effects, Fixtures, Loose, Progress;

const
    { Her feet, which are what bumps into walls, measured from her middle. }
    FeetSide = 5;
    FeetTop = -1;
    FeetBottom = 7;
    SwingFrames = 14;
    WindUpFrames = 3;
    SparkFrames = 26;
    SafeFrames = 70;
    FlashBit = 4;  { of the safe frames that are left }
    ReelFrames = 8;
    Standing: array[Direction] of frame = (wren.north_1, wren.south_1, wren.side_0, wren.side_0);
    Walking: array[Direction] of animation = (wren.north, wren.south, wren.side, wren.side);
    Striking: array[Direction] of frame =
        (wren.strike_1, wren.strike_0, wren.strike_2, wren.strike_2);

var
    Look: nes_progress;
    Held: frame;
    IsHolding, IsLongStride: boolean;
    Swing, Safety: byte;  { the frames that are left of each }
    Reeling: Direction;
    Spark: record
        X, Y: word;
        Way: Direction;
        Life: byte;
        Look: nes_progress;
    end;

procedure PlaceHero(X, Y: word; Way: Direction);
begin
    HeroX := X;
    HeroY := Y;
    Facing := Way;
    Look.Frame := Standing[Way];
    Swing := 0;
    Safety := 0;
    Spark.Life := 0;
end;

function AheadX(Distance: byte): word;
begin
    Result := HeroX + StepX[Facing] * Distance;
end;

function AheadY(Distance: byte): word;
begin
    Result := HeroY + 2 + StepY[Facing] * Distance;
end;

{ Walking }

{ Moves her by a pixel. If only one corner is stopped, she can slip sideways, round the obstacle. }
procedure Step(Way: Direction; MaySlip: boolean);
var
    X, Y: word;
    First, Second: boolean;  { whether each leading corner is stopped }
    Slip: shortint;
begin
    X := HeroX + StepX[Way];
    Y := HeroY + StepY[Way];
    if Way = East then
        First := nes.world_solid(X + FeetSide, Y + FeetTop)
    else if Way = South then
        First := nes.world_solid(X - FeetSide, Y + FeetBottom)
    else
        First := nes.world_solid(X - FeetSide, Y + FeetTop);
    if Way = West then
        Second := nes.world_solid(X - FeetSide, Y + FeetBottom)
    else if Way = North then
        Second := nes.world_solid(X + FeetSide, Y + FeetTop)
    else
        Second := nes.world_solid(X + FeetSide, Y + FeetBottom);

    if First or Second then
    begin
        if (First and Second) or not MaySlip then exit;
        X := HeroX;
        Y := HeroY;
        if First then Slip := 1 else Slip := -1;
        if Way in [North, South] then X += Slip else Y += Slip;
        if nes.world_solid(X + FeetSide * smallint(X - HeroX), Y + 3 + 4 * smallint(Y - HeroY)) then
            exit;
    end;
    if IsSomeoneAt(X, Y) then exit;
    HeroX := X;
    HeroY := Y;
end;

procedure Walk;
const
    Buttons: array[Direction] of byte =
        (nes.button_up, nes.button_down, nes.button_left, nes.button_right);
    AnyWay = nes.button_up or nes.button_down or nes.button_left or nes.button_right;
var
    Way: Direction;
    Pad: byte;
    IsStraight: boolean;
begin
    Pad := nes.buttons_down(1) and AnyWay;
    IsLongStride := not IsLongStride;
    for Way in Direction do
        if (Pad and Buttons[Way]) <> 0 then
        begin
            IsStraight := Pad = Buttons[Way];
            if (Pad and Buttons[Facing]) = 0 then Facing := Way;
            Step(Way, IsStraight);
            if ord(IsStraight) + ord(IsLongStride) + Quest.Bag[Boots] >= 2 then
                Step(Way, IsStraight);
        end;
    nes.animate(Look, Walking[Facing]);
    if Pad = 0 then Look.Frame := Standing[Facing];
end;

{ Weapons }

procedure Demolish(X, Y: word; Noise: sound);
begin
    nes.clear_world_cell(X, Y);
    nes.play_sound(Noise);
    X := (X and $FFF0) + 8;
    Y := (Y and $FFF0) + 8;
    Puff(X, Y);
    if nes.random_byte() < 80 then DropPrize(X, Y, 1);
end;

procedure StrikeCell(X, Y: word);
begin
    case nes.world_kind(X, Y) of
        worlds.bush: Demolish(X, Y, sounds.rustle);
        worlds.pot: Demolish(X, Y, sounds.smash);
        worlds.boulder:
            if Has(Pick) then Demolish(X, Y, sounds.crumble) else nes.play_sound(sounds.clink);
        worlds.thorn: nes.play_sound(sounds.clink);
    else
    end;
end;

procedure ThrowSpark;
begin
    nes.play_sound(sounds.spark);
    Spark.X := HeroX;
    Spark.Y := HeroY + 2;
    Spark.Way := Facing;
    Spark.Life := SparkFrames;
end;

procedure MoveSpark;
var
    N: byte;
begin
    with Spark do
    begin
        dec(Life);
        X += 3 * StepX[Way];
        Y += 3 * StepY[Way];
        if not nes.world_solid(X, Y) or (nes.world_kind(X, Y) = worlds.water) then exit;
        Life := 0;
        if nes.world_kind(X, Y) in [worlds.thorn, worlds.bush] then Demolish(X, Y, sounds.burn);
        N := FixtureAt(X, Y);
    end;
    if (N <> Nothing) and (Nearby[N].Kind = worlds.brazier) then
    begin
        nes.play_sound(sounds.burn);
        Trigger(N);
    end;
end;

function BlowAt(X, Y: word; Reach: byte): byte;
begin
    Result := 0;
    if (Swing > 0) and IsWithin(X, AheadX(14), Reach + 9)
        and IsWithin(Y, AheadY(14), Reach + 9) then
        Result := 2 + Quest.Bag[Whetstone]
    else if (Spark.Life > 0) and IsWithin(X, Spark.X, Reach + 4)
        and IsWithin(Y, Spark.Y, Reach + 4) then
    begin
        Spark.Life := 0;
        Result := 1;
    end;
end;

procedure HurtHero(HalfHearts: byte; FromX, FromY: word);
begin
    if Safety > 0 then exit;
    if Has(Oilskin) then HalfHearts := (HalfHearts + 1) div 2;
    Quest.Health -= min(HalfHearts, Quest.Health);
    nes.play_sound(sounds.hurt);
    Safety := SafeFrames;
    Reeling := Bearing(FromX, FromY, HeroX, HeroY);
end;

procedure MoveHero;
begin
    if Spark.Life > 0 then MoveSpark;
    if Safety > 0 then dec(Safety);
    if Swing > 0 then dec(Swing);
    if Swing = SwingFrames - WindUpFrames then StrikeCell(AheadX(14), AheadY(14));

    if Safety >= SafeFrames - ReelFrames then
    begin
        Step(Reeling, false);
        Step(Reeling, false);
    end
    else if Swing = 0 then
    begin
        Walk;
        if nes.controller_pressed(1, nes.button_a) and Has(Cutlass) then
        begin
            nes.play_sound(sounds.swing);
            Swing := SwingFrames;
        end;
        if nes.controller_pressed(1, nes.button_b) and Has(Lantern) and (Spark.Life = 0) then
            ThrowSpark;
    end;
end;

{ Drawing }

procedure StandEasy;
begin
    Swing := 0;
    Safety := Safety and not FlashBit;
    Look.Frame := Standing[Facing];
end;

procedure HoldUp(Trophy: frame);
begin
    Held := Trophy;
    IsHolding := true;
end;

procedure LowerArms;
begin
    IsHolding := false;
end;

procedure DrawCutlass;
const
    ArcX: array[Direction] of shortint = (10, -10, -11, 11);
    ArcY: array[Direction] of shortint = (-11, 11, -9, -9);
var
    IsMirrored: boolean;
begin
    IsMirrored := Facing in [South, West];
    if Swing > SwingFrames - WindUpFrames then
        nes.draw(blade.all_2, HeroX + ArcX[Facing], HeroY + ArcY[Facing], IsMirrored, Facing = South)
    else if Facing in [North, South] then
        nes.draw(blade.all_0, HeroX + 1, AheadY(14) - 2, IsMirrored, Facing = South)
    else
        nes.draw(blade.all_1, AheadX(15), HeroY + 4, IsMirrored);
end;

procedure DrawHero;
const
    Flash = 3;  { the pale palette }
    OwnColors = 255;
    Palettes: array[boolean] of byte = (OwnColors, Flash);
var
    Pose: frame;
begin
    Pose := Look.Frame;
    if Quest.Health = 0 then
        Pose := wren.fallen_0
    else if IsHolding then
    begin
        Pose := wren.cheer_0;
        nes.draw(Held, HeroX, HeroY - 15);
    end
    else if Swing > 0 then
    begin
        Pose := Striking[Facing];
        DrawCutlass;
    end;
    nes.draw(Pose, HeroX, HeroY, Facing = West, false, Palettes[(Safety and FlashBit) <> 0]);
    if Spark.Life > 0 then
    begin
        nes.animate(Spark.Look, bits.flame);
        nes.draw(Spark.Look.Frame, Spark.X, Spark.Y);
    end;
end;

end.
