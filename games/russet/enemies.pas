{ The Tin Owl's creatures. Each is a task that tells its whole life from top to bottom. }
unit Enemies;

interface

uses Movement;

const
    MaxEnemies = 14;
    NoObject = high(word);  { the number of one that was not placed in the level }
    Bolt = 255;             { a kind that no level has }

type
    Enemy = record
        Box: Body;
        Look: nes_progress;
        FacesLeft: boolean;
        Number: word;
    end;

var
    Crowd: array[0..MaxEnemies - 1] of Enemy;
    EnemiesAlive: byte;

{ X and Y are its feet. It is false if there is no room for another. }
function Spawn(Kind: byte; X, Y: word; FacesLeft: boolean; Number: word = NoObject): boolean;
procedure MoveEnemies;
procedure DrawEnemies;
procedure ClearEnemies;

implementation

uses Effects, Math, Player, Status;

const
    Margin = 52;  { how far from the screen one may be before it is let go }
    Gravity = 0.25;
    FastestFall = 4;

var
    Turn: 0..3;  { counts frames, for the jobs that need not be done in each }

procedure Head(N: byte; Speed: shortfixed);
begin
    with Crowd[N] do
        if FacesLeft then Box.SpeedX := -Speed else Box.SpeedX := Speed;
end;

procedure FaceHero(N: byte);
begin
    with Crowd[N] do FacesLeft := HeroX < word(floor(Box.X));
end;

function IsHeroWithin(N, Reach: byte): boolean;
begin
    IsHeroWithin := HeroX - word(floor(Crowd[N].Box.X)) + Reach < 2 * word(Reach);
end;

{ Moves it through the air, and through walls. }
procedure Fly(N: byte);
begin
    with Crowd[N].Box do
    begin
        X += SpeedX;
        Y += SpeedY;
    end;
end;

{ The world's cells are slow to read above and below the screen, so walkers rest there. }
function IsAwake(N: byte): boolean;
begin
    IsAwake := word(floor(Crowd[N].Box.Y)) - nes.camera_y - 16 < 224;
end;

function IsFarAway(N: byte): boolean;
begin
    with Crowd[N].Box do
        IsFarAway := (word(floor(X)) - nes.camera_x + Margin > 256 + 2 * Margin)
            or (word(floor(Y)) - nes.camera_y + Margin > 240 + 2 * Margin);
end;

{ Every kind spends its frames here. A stomp stops the whole instance, whichever task called. }
task Show(N: byte; Pose: animation; IsPrickly: boolean = false);
begin
    nes.animate(Crowd[N].Look, Pose);
    yield;
    case Meets(floor(Crowd[N].Box.X), floor(Crowd[N].Box.Y), 5, 12) of
        Bumped: Hurt;
        Stomped:
            if IsPrickly then
                Hurt
            else
            begin
                nes.play_sound(sounds.stomp);
                ShowEffect(bit.puff, floor(Crowd[N].Box.X), floor(Crowd[N].Box.Y));
                AddScore(10);
                Rebound;
                stop;
            end;
    else
    end;
end;

{ Walks, and turns at a wall or a brink. Walkers are slow, so to save time they take turns. }
procedure Patrol(N: byte; Stride: shortfixed);
begin
    if odd(N + Turn) or not IsAwake(N) then exit;
    Head(N, Stride);
    with Crowd[N] do
    begin
        Fall(Box, 4 * Gravity, 6);
        if Box.AtBrink then Box.X -= Box.SpeedX;
        if Box.AtBrink or Box.HitWall then FacesLeft := not FacesLeft;
    end;
end;

task Beetle(N: byte);
begin
    repeat
        Patrol(N, 1);
        Show(N, pest.beetle);
    until false;
end;

task Burr(N: byte);
begin
    repeat
        Patrol(N, 0.5);
        Show(N, pest.burr, true);
    until false;
end;

task Toad(N: byte);
var
    Wait: byte;
begin
    repeat
        for Wait := 1 to 60 do
        begin
            FaceHero(N);
            Show(N, pest.toad);
        end;
        if not IsAwake(N) then continue;
        Crowd[N].Box.SpeedY := -4.5;
        Head(N, 1);
        repeat
            Fall(Crowd[N].Box, Gravity, FastestFall);
            Show(N, pest.leap);
        until Crowd[N].Box.OnGround;
    until false;
end;

task Wasp(N: byte);
var
    Angle: byte;
begin
    Head(N, 0.625);
    Angle := 0;
    repeat
        inc(Angle, 3);
        Crowd[N].Box.SpeedY := Sin(Angle);
        Fly(N);
        Show(N, pest.wasp);
    until false;
end;

{ It hangs until the hero comes by, swoops to the height of his head, and climbs away. }
task Bat(N: byte);
var
    Goal: word;
    Wait: byte;
begin
    repeat Show(N, pest.roost) until IsHeroWithin(N, 88) and (HeroY - floor(Crowd[N].Box.Y) < 160);
    nes.play_sound(sounds.screech);
    FaceHero(N);
    Head(N, 1);
    Goal := HeroY - 8;
    for Wait := 1 to 80 do
    begin
        with Crowd[N].Box do SpeedY := min(smallint(Goal - floor(Y)), 48) * 0.0625;
        Fly(N);
        Show(N, pest.bat);
    end;
    repeat
        Crowd[N].Box.SpeedY -= 0.0625;
        Fly(N);
        Show(N, pest.bat);
    until false;
end;

task Sentry(N: byte);
var
    Wait: byte;
begin
    repeat
        for Wait := 1 to 80 do
        begin
            Patrol(N, 0.75);
            Show(N, pest.march);
        end;
        FaceHero(N);
        for Wait := 1 to 30 do Show(N, pest.aim);
        with Crowd[N] do
            if IsHeroWithin(N, 144) and Spawn(Bolt, floor(Box.X), floor(Box.Y) - 2, FacesLeft) then
                nes.play_sound(sounds.shot);
    until false;
end;

{ It leaps out of the molten tin, and falls back. }
task Ember(N: byte);
var
    Wait: byte;
begin
    Crowd[N].Box.Y += 56;
    repeat
        Crowd[N].Box.SpeedY := -5.5;
        repeat
            Fly(N);
            Crowd[N].Box.SpeedY += 0.125;
            Show(N, pest.ember, true);
        until Crowd[N].Box.SpeedY > 5.5;
        for Wait := 1 to 70 do Show(N, pest.ember, true);
    until false;
end;

task Shot(N: byte);
begin
    Head(N, 1.75);
    repeat
        Fly(N);
        Show(N, bit.bolt, true);
    until nes.world_solid(floor(Crowd[N].Box.X), floor(Crowd[N].Box.Y) - 4);
end;

task Hatch(N, Kind: byte);
begin
    case Kind of
        worlds.beetle: Beetle(N);
        worlds.burr: Burr(N);
        worlds.toad: Toad(N);
        worlds.wasp: Wasp(N);
        worlds.bat: Bat(N);
        worlds.sentry: Sentry(N);
        worlds.ember: Ember(N);
        Bolt: Shot(N);
    end;
end;

var
    Minds: array[0..MaxEnemies - 1] of Hatch;

function Spawn(Kind: byte; X, Y: word; FacesLeft: boolean; Number: word): boolean;
var
    N: byte;
begin
    for N := 0 to MaxEnemies - 1 do
        if finished(Minds[N]) then
        begin
            Place(Crowd[N].Box, X, Y, 6, 12);
            Crowd[N].FacesLeft := FacesLeft;
            Crowd[N].Number := Number;
            fillchar(Crowd[N].Look, sizeof(nes_progress), 0);
            start(Minds[N], N, Kind);
            exit(true);
        end;
    exit(false);
end;

procedure MoveEnemies;
var
    N: byte;
begin
    Turn := (Turn + 1) mod 4;
    for N := 0 to MaxEnemies - 1 do
    begin
        resume(Minds[N]);
        if (N mod 4 = Turn) and not finished(Minds[N]) and IsFarAway(N) then
        begin
            if Crowd[N].Number <> NoObject then nes.release_object(Crowd[N].Number);
            stop(Minds[N]);
        end;
    end;
end;

procedure DrawEnemies;
var
    N: byte;
begin
    EnemiesAlive := 0;
    for N := 0 to MaxEnemies - 1 do
        if not finished(Minds[N]) then
            with Crowd[N] do
            begin
                nes.draw(Look.Frame, floor(Box.X), floor(Box.Y), FacesLeft);
                inc(EnemiesAlive);
            end;
end;

procedure ClearEnemies;
var
    N: byte;
begin
    for N := 0 to MaxEnemies - 1 do stop(Minds[N]);
    Turn := 0;
end;

end.
