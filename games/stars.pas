{ Hold off wave after wave, with a mother ship in every fourth. A fires. }
program Stars;

uses Arcade, Motion, Timing;

type
    Species = (Jelly, Dart, Crab);

const
    MaxAliens = 7;
    MaxShots = 4;
    MaxBullets = 6;
    MaxDust = 3;
    Top = 32;
    Bottom = 228;
    Looks: array[Species] of animation = (alien.jelly, alien.dart, alien.crab);
    Toughness: array[Species] of byte = (1, 1, 3);
    Worth: array[Species] of byte = (3, 5, 10);

var
    Ship, Mother, Prize: metasprite;
    Aliens: array[1..MaxAliens] of metasprite;
    Shots: array[1..MaxShots] of metasprite;
    Bullets: array[1..MaxBullets] of metasprite;
    Dust: array[1..MaxDust] of metasprite;
    Place: Point;
    Flights: array[0..MaxAliens] of Body;  { 0 is the mother ship }
    Health: array[0..MaxAliens] of byte;
    Kinds: array[1..MaxAliens] of Species;
    Trails: array[1..MaxBullets] of Body;
    ShotPlaces: array[1..MaxShots] of Point;  { Y is 0 for one that is not flying }
    Power, SafeFor: byte;
    IsWrecked: boolean;

procedure Touch(const It: Body; Reach: byte);
begin
    if (SafeFor = 0) and IsNear(It, Place, Reach) then IsWrecked := true;
end;

function IsInView(const It: Body): boolean;
begin
    IsInView := (hi(It.Y) in [Top - 8..Bottom]) and (hi(It.X) in [4..251]);
end;

{ Bullets and prizes }

task Streak(N: byte);
begin
    nes.metasprite_show(Bullets[N]);
    while IsInView(Trails[N]) do
    begin
        Advance(Trails[N]);
        nes.metasprite_set_position(Bullets[N], hi(Trails[N].X), hi(Trails[N].Y));
        Touch(Trails[N], 5);
        yield;
    end;
    nes.metasprite_hide(Bullets[N]);
end;

task Drift(X, Y: byte);
begin
    nes.metasprite_show(Prize);
    while Y < Bottom do
    begin
        inc(Y);
        nes.metasprite_set_position(Prize, X, Y);
        if IsWithin(X, Place.X, 12) and IsWithin(Y, Place.Y, 12) then
        begin
            nes.play_sound(sounds.power);
            Power := min(Power + 1, 2);
            AddScore(20);
            break;
        end;
        yield;
    end;
    nes.metasprite_hide(Prize);
end;

var
    Incoming: array[1..MaxBullets] of Streak;
    Drifting: Drift;

procedure FireAt(From: byte; Sideways: shortint);
var
    N: byte;
begin
    for N := 1 to MaxBullets do
        if finished(Incoming[N]) then
        begin
            Put(Trails[N], hi(Flights[From].X), hi(Flights[From].Y));
            Aim(Trails[N], Place, 6 + min(Level div 2, 5));
            inc(Trails[N].SpeedX, Sideways);
            start(Incoming[N], N);
            exit;
        end;
end;

{ Aliens }

task Explode(N: byte);
begin
    nes.play_sound(sounds.burst);
    nes.metasprite_set_animation(Aliens[N], alien.burst);
    AddScore(Worth[Kinds[N]]);
    if (Kinds[N] = Crab) and finished(Drifting) and odd(nes.random_byte()) then
        start(Drifting, hi(Flights[N].X), hi(Flights[N].Y));
    repeat yield until nes.metasprite_animation_finished(Aliens[N]);
    nes.metasprite_hide(Aliens[N]);
    stop;
end;

{ Every species moves with this, which also ends its life. }
task Cruise(N, Frames: byte);
var
    I: byte;
begin
    for I := 1 to Frames do
    begin
        if Health[N] = 0 then become Explode(N);
        Advance(Flights[N]);
        if not IsInView(Flights[N]) then
        begin
            Health[N] := 0;
            nes.metasprite_hide(Aliens[N]);
            stop;
        end;
        nes.metasprite_set_position(Aliens[N], hi(Flights[N].X), hi(Flights[N].Y));
        Touch(Flights[N], 11);
        yield;
    end;
end;

task Weave(N: byte);
begin
    Flights[N].SpeedY := 150 + 16 * smallint(min(Level, 10));
    repeat
        Flights[N].SpeedX := Wave[(Cycle(32) + 8) and 31] * 6;
        Cruise(N, 4);
    until false;
end;

task Dive(N: byte);
begin
    Flights[N].SpeedY := 400;
    Cruise(N, 20);
    Flights[N].SpeedY := 0;
    Cruise(N, 30);
    Aim(Flights[N], Place, 9 + min(Level, 6));
    repeat Cruise(N, 255) until false;
end;

task Strafe(N: byte);
var
    Round: byte;
begin
    with Flights[N] do
    begin
        SpeedY := 256;
        Cruise(N, nes.random_range(20, 60));
        SpeedY := 0;
        for Round := 1 to 4 do
        begin
            FireAt(N, 0);
            if hi(X) < Place.X then SpeedX := 120 else SpeedX := -120;
            Cruise(N, 70 - 3 * min(Level, 10));
        end;
        SpeedY := -300;
    end;
    repeat Cruise(N, 255) until false;
end;

task Invade(N: byte; Kind: Species; X: byte);
begin
    Put(Flights[N], X, Top);
    Kinds[N] := Kind;
    Health[N] := Toughness[Kind];
    nes.metasprite_set_animation(Aliens[N], Looks[Kind]);
    nes.metasprite_show(Aliens[N]);
    case Kind of
        Jelly: Weave(N);
        Dart: Dive(N);
        Crab: Strafe(N);
    end;
end;

var
    Minds: array[1..MaxAliens] of Invade;

function FreeAlien: byte;
begin
    for FreeAlien := 1 to MaxAliens do
        if finished(Minds[FreeAlien]) then exit;
    exit(0);
end;

function IsSkyClear: boolean;
var
    N: byte;
begin
    for N := 1 to MaxAliens do
        if not finished(Minds[N]) then exit(false);
    exit(true);
end;

{ Waves }

task SendGroup(Kind: Species; Count, Gap: byte);
var
    I, X, N: byte;
begin
    X := nes.random_range(48, 208);
    for I := 1 to Count do
    begin
        while FreeAlien = 0 do yield;
        if Kind <> Jelly then X := nes.random_range(32, 224);
        N := FreeAlien;
        start(Minds[N], N, Kind, X);
        yield Gap;
    end;
end;

task SendMother;
var
    Volley: byte;
begin
    Put(Flights[0], 128, 56);
    Flights[0].SpeedX := 220;
    Flights[0].SpeedY := 70;
    Health[0] := 24 + 2 * min(Level, 40);
    nes.metasprite_set_animation(Mother, mother.glare);
    nes.metasprite_show(Mother);
    Volley := 0;
    while Health[0] > 0 do
    begin
        Bounce(Flights[0], 32, 48, 224, 110);
        nes.metasprite_set_position(Mother, hi(Flights[0].X), hi(Flights[0].Y));
        Touch(Flights[0], 16);
        if Every(90) then Volley := 5;
        if Every(4) and (Volley > 0) then
        begin
            FireAt(0, (shortint(Volley) - 3) * 50);
            dec(Volley);
        end;
        yield;
    end;
    nes.play_sound(sounds.wreck);
    nes.metasprite_set_animation(Mother, mother.burst);
    AddScore(150);
    yield 72;
    nes.metasprite_hide(Mother);
end;

task SendWave;
var
    Group: byte;
begin
    for Group := 1 to 5 + min(Level, 7) do
    begin
        case Species((Group + Level) mod min(Level + 1, 3)) of
            Jelly: SendGroup(Jelly, 5, 18);
            Dart: SendGroup(Dart, 2 + min(Level, 4), 28);
            Crab: SendGroup(Crab, 1 + min(Level div 2, 3), 40);
        end;
        yield 80 - 6 * min(Level, 10);
    end;
    while not IsSkyClear do yield;
    if Level mod 4 = 0 then SendMother;
end;

{ The ship }

procedure Shoot(X: byte);
var
    N: byte;
begin
    for N := 1 to MaxShots do
        if ShotPlaces[N].Y = 0 then
        begin
            ShotPlaces[N].X := X;
            ShotPlaces[N].Y := Place.Y - 4;
            nes.metasprite_show(Shots[N]);
            nes.play_sound(sounds.fire);
            exit;
        end;
end;

function Hits(Shot: Point): boolean;
var
    N: byte;
begin
    for N := 0 to MaxAliens do
        if (Health[N] > 0) and IsNear(Flights[N], Shot, 10 + 6 * ord(N = 0)) then
        begin
            dec(Health[N]);
            nes.play_sound(sounds.dent);
            exit(true);
        end;
    exit(false);
end;

procedure MoveShots;
var
    N: byte;
begin
    for N := 1 to MaxShots do
        with ShotPlaces[N] do
            if Y > 0 then
            begin
                dec(Y, 6);
                nes.metasprite_set_position(Shots[N], X, Y);
                { Each looks for a target on every other frame, which halves the work. }
                if (Y < Top) or (odd(Y div 6) and Hits(ShotPlaces[N])) then
                begin
                    Y := 0;
                    nes.metasprite_hide(Shots[N]);
                end;
            end;
end;

procedure Steer(var Along: byte; Way: shortint; Least, Most: byte);
begin
    Along := max(min(byte(Along + 2 * Way), Most), Least);
end;

task Pilot;
begin
    Place.X := 128;
    Place.Y := 208;
    SafeFor := 120;
    IsWrecked := false;
    nes.metasprite_set_animation(Ship, ship.fly);
    repeat
        Steer(Place.X, Direction(nes.button_left, nes.button_right), 16, 240);
        Steer(Place.Y, Direction(nes.button_up, nes.button_down), 96, 216);
        nes.metasprite_set_position(Ship, Place.X, Place.Y);
        if Cooldown(nes.controller_down(1, nes.button_a), 14 - 4 * ord(Power = 1)) then
            if Power < 2 then
                Shoot(Place.X)
            else
            begin
                Shoot(Place.X - 6);
                Shoot(Place.X + 6);
            end;
        if SafeFor > 0 then dec(SafeFor);
        if odd(SafeFor div 4) then nes.metasprite_hide(Ship) else nes.metasprite_show(Ship);
        yield;
    until IsWrecked;

    nes.play_sound(sounds.wreck);
    nes.metasprite_set_animation(Ship, ship.burst);
    Power := 0;
    yield 30;
    nes.metasprite_hide(Ship);
    dec(Lives);
    DrawStatus;
    yield 45;
    if Lives > 0 then become Pilot;
end;

{ The game }

var
    Player: Pilot;
    Attack: SendWave;

task Direct;
begin
    repeat
        ClearTheSky;
        nes.show_screen(screens.title);
        BannerRow := 16;
        WaitOnTitle('A: FIRE');
        FadeTo(0);
        nes.show_screen(screens.space);
        BannerRow := 14;
        Power := 0;
        start(Player);
        repeat
            Announce('');
            Introduce('WAVE');
            start(Attack);
            repeat yield until finished(Attack) or (Lives = 0);
            if Lives > 0 then Celebrate('SKY CLEAR');
        until Lives = 0;
        GameOver;
    until false;
end;

var
    Director: Direct;

procedure ClearTheSky;
var
    N: byte;
begin
    stop(Attack);
    stop(Player);
    nes.metasprite_hide(Ship);
    fillchar(Health, sizeof(Health), 0);
    nes.metasprite_hide(Mother);
    for N := 1 to MaxAliens do
    begin
        stop(Minds[N]);
        nes.metasprite_hide(Aliens[N]);
    end;
    for N := 1 to MaxBullets do
    begin
        stop(Incoming[N]);
        nes.metasprite_hide(Bullets[N]);
    end;
end;

procedure BlowDust;
state
    Heights: array[1..MaxDust] of byte;
var
    N: byte;
begin
    for N := 1 to MaxDust do
    begin
        inc(Heights[N], N + 1);
        nes.metasprite_set_position(Dust[N], 75 * N - 25, Heights[N]);
    end;
end;

procedure Update;
var
    N: byte;
begin
    if IsPaused then exit;
    resume(Director);
    resume(Player);
    resume(Attack);
    resume(Drifting);
    for N := 1 to MaxAliens do resume(Minds[N]);
    for N := 1 to MaxBullets do resume(Incoming[N]);
    MoveShots;
    BlowDust;
end;

procedure CreateFigures;
var
    N: byte;
begin
    Ship := nes.metasprite_create(ship.fly_0);
    Mother := nes.metasprite_create(mother.glare_0);
    Prize := nes.metasprite_create(spark.power_0);
    nes.metasprite_create_all(Aliens, alien.jelly_0);
    nes.metasprite_create_all(Shots, spark.shot_0);
    nes.metasprite_create_all(Bullets, spark.bullet_0);
    nes.metasprite_create_all(Dust, spark.dust_0);
    for N := 1 to MaxBullets do nes.metasprite_set_animation(Bullets[N], spark.bullet);
    for N := 1 to MaxDust do nes.metasprite_show(Dust[N]);
end;

begin
    CreateFigures;
    nes.rotate_sprites(true);
    nes.set_brightness(0);
    Phase := Between;
    start(Director);
    nes.on_update(Update);
    nes.run;
end.
