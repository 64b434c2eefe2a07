{ The keeper of each ember, and the Widow. Each waits in the middle of a room with one way in. }
unit Bosses;

interface

type
    Foe = (MothQueen, ToadAbbot, RimeGolem, GreyWidow);

var
    Boss: record
        Who: Foe;
        Stage: (Absent, Waiting, Challenging, Fighting, Beaten);
        Health, Stun, Flag: byte;
        X, Y, HomeX, HomeY: word;
        Height: byte;  { above the floor; in the air it neither hurts nor can be hurt }
        IsHidden: boolean;
        Pose: animation;
        Look: nes_progress;
    end;

{ Brings the current object to life, unless it has been beaten. }
procedure AddBoss;
{ Bars the way out, and starts the fight. }
procedure BeginFight;
procedure MoveBoss;
procedure DrawBoss;
task Collapse;

implementation

uses Effects, Heroine, Loose, Progress, Space;

const
    Traits: array[Foe] of record
        Kind: byte;
        Pose: animation;
        Health, Bite: byte;
    end = (
        (Kind: worlds.moth_queen; Pose: queen.fly; Health: 18; Bite: 1),
        (Kind: worlds.toad_abbot; Pose: abbot.sit; Health: 28; Bite: 2),
        (Kind: worlds.rime_golem; Pose: golem.stand; Health: 38; Bite: 3),
        (Kind: worlds.widow; Pose: widow.drift; Health: 48; Bite: 3));
    HalfSize = 13;
    StunFrames = 24;
    ReelFrames = 5;
    { From its home to the room's sides, and to the way in. }
    RoomAcross = 76;
    RoomDown = 44;
    ToTheDoor = 5 * CellSize;

procedure Shift(Across, Down: shortint);
begin
    with Boss do
    begin
        if IsWithin(X + Across, HomeX, RoomAcross) then X += Across;
        if IsWithin(Y + Down, HomeY + 8, RoomDown) then Y += Down;
    end;
end;

task Glide(Across, Down: shortint; Frames: byte);
begin
    repeat
        Shift(Across, Down);
        dec(Frames);
        yield;
    until Frames = 0;
end;

task Lunge(Speed, Frames: byte);
begin
    Glide(Speed * Towards(Boss.X, HeroX), Speed * Towards(Boss.Y, HeroY), Frames);
end;

procedure ShootAtHero;
begin
    nes.play_sound(sounds.shot);
    with Boss do Shoot(X, Y, 2 * Towards(X, HeroX), 2 * Towards(Y, HeroY));
end;

procedure ShootAllRound(Straight, Slanting: boolean);
var
    Across, Down: shortint;
begin
    nes.play_sound(sounds.shot);
    for Across := -1 to 1 do
        for Down := -1 to 1 do
            if (Across = 0) or (Down = 0) then
            begin
                if Straight then Shoot(Boss.X, Boss.Y, 2 * Across, 2 * Down);
            end
            else if Slanting then
                Shoot(Boss.X, Boss.Y, Across, Down);
end;

task Flit;
begin
    Glide(-1, -1, 40);
    Glide(1, 0, 70);
    ShootAllRound(false, true);
    yield 40;
    Lunge(2, 30);
    yield 50;
end;

task Leap;
const
    Arc: array[0..9] of byte = (8, 16, 22, 26, 28, 28, 26, 22, 16, 8);
var
    Across, Down: shortint;
    N: byte;
begin
    Across := Towards(Boss.X, HeroX);
    Down := Towards(Boss.Y, HeroY);
    Boss.Pose := abbot.gape;
    for N := 0 to high(Arc) do
    begin
        Boss.Height := Arc[N];
        Glide(Across, Down, 4);
    end;
    Boss.Height := 0;
    Boss.Pose := abbot.sit;
    nes.play_sound(sounds.crumble);
    yield 45;
end;

task Preach;
begin
    Leap;
    Leap;
    Boss.Pose := abbot.gape;
    yield 20;
    ShootAllRound(true, false);
    yield 30;
    ShootAtHero;
    yield 20;
end;

task Trample;
var
    Stride: byte;
begin
    for Stride := 1 to 4 do
    begin
        Lunge(1, 14);
        nes.play_sound(sounds.smash);
        yield 16;
    end;
    Boss.Pose := golem.heave;
    yield 40;
    Boss.Pose := golem.stand;
    nes.play_sound(sounds.thunder);
    ShootAllRound(true, true);
    yield 60;
end;

task Haunt;
begin
    Boss.IsHidden := true;
    Puff(Boss.X, Boss.Y);
    yield 30;
    Boss.X := Boss.HomeX - 64 + (nes.random_byte() and 127);
    Boss.Y := Boss.HomeY - 8 + (nes.random_byte() and 31);
    Puff(Boss.X, Boss.Y);
    yield 30;
    Boss.IsHidden := false;
    yield 25;
    ShootAtHero;
    Lunge(1, 40);
    ShootAllRound(true, Boss.Health < Traits[GreyWidow].Health div 2);
    yield 70;
end;

task Fight;
begin
    repeat
        case Boss.Who of
            MothQueen: Flit;
            ToadAbbot: Preach;
            RimeGolem: Trample;
            GreyWidow: Haunt;
        end;
    until false;
end;

var
    Brain: Fight;

procedure AddBoss;
begin
    with Boss do
    begin
        Flag := nes.object_property(worlds.flag);
        if Flag in Quest.Flags then exit;
        Who := low(Foe);
        while Traits[Who].Kind <> nes.object_property(worlds.breed) do inc(Who);
        HomeX := nes.object_x + 8;
        HomeY := nes.object_y + 8;
        X := HomeX;
        Y := HomeY - 8;
        Health := Traits[Who].Health;
        Pose := Traits[Who].Pose;
        Stage := Waiting;
        Stun := 0;
        Height := 0;
        IsHidden := false;
    end;
end;

procedure BeginFight;
begin
    nes.set_world_cell(Boss.HomeX, Boss.HomeY + ToTheDoor, nes.cell_of(worlds.barred));
    Boss.Stage := Fighting;
    start(Brain);
end;

procedure TradeBlows;
var
    Blow: byte;
begin
    with Boss do
    begin
        if IsWithin(X, HeroX, HalfSize + 3) and IsWithin(Y, HeroY, HalfSize + 3) then
            HurtHero(Traits[Who].Bite, X, Y);
        if Stun > 0 then exit;
        Blow := BlowAt(X, Y, HalfSize);
        if Blow = 0 then exit;
        nes.play_sound(sounds.hit);
        Stun := StunFrames;
        Health -= min(Blow, Health);
        if Health = 0 then Stage := Beaten;
    end;
end;

procedure MoveBoss;
begin
    with Boss do
        if Stage = Fighting then
        begin
            resume(Brain);
            if Stun > StunFrames - ReelFrames then Shift(2 * StepX[Facing], 2 * StepY[Facing]);
            if Stun > 0 then dec(Stun);
            if (Height = 0) and not IsHidden then TradeBlows;
        end
        else if (Stage = Waiting) and IsWithin(HeroX, HomeX, 100) and IsWithin(HeroY, HomeY, 52) then
            Stage := Challenging;
end;

procedure DrawBoss;
begin
    with Boss do
        if (Stage <> Absent) and not IsHidden and ((Stun and 2) = 0) then
        begin
            nes.animate(Look, Pose);
            nes.draw(Look.Frame, X, Y - Height);
        end;
end;

task Collapse;
var
    Burst: byte;
begin
    ClearLoose;
    for Burst := 1 to 12 do
    begin
        Boss.Stun := 2 * Burst;
        nes.play_sound(sounds.vanquish);
        Puff(Boss.X - 16 + (nes.random_byte() and 31), Boss.Y - 16 + (nes.random_byte() and 31));
        yield 8;
    end;
    include(Quest.Flags, Boss.Flag);
    nes.clear_world_cell(Boss.HomeX, Boss.HomeY + ToTheDoor);
    Boss.Stage := Absent;
end;

end.
