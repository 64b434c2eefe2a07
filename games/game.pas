{ Catch a firefly for each of the garden's lamps. A flashes your lantern, which scares off bats. }
program Fireflies;

uses Arcade, Motion, Timing;

const
    MaxBats = 6;
    MaxLamps = 10;
    LitTile = 2;
    DarkTile = 3;
    Gate: Point = (X: 128; Y: 168);
    Gardens: array[0..2] of screen = (screens.garden, screens.pond, screens.maze);
    Perches: array[1..MaxBats] of byte = (40, 216, 128, 80, 176, 104);

var
    Hero, Firefly: metasprite;
    Bats: array[1..MaxBats] of metasprite;
    Flights: array[1..MaxBats] of Body;
    Place, Glow: Point;
    Lamps, Streak, SafeFor: byte;

function IsFree(X, Y: byte): boolean;
begin
    IsFree := not (nes.background_collision(X - 5, Y) or nes.background_collision(X + 4, Y)
        or nes.background_collision(X - 5, Y + 7) or nes.background_collision(X + 4, Y + 7));
end;

{ Bats }

task Fly(N, Frames: byte);
var
    I: byte;
begin
    for I := 1 to Frames do
    begin
        Bounce(Flights[N], 24, 48, 232, 216);
        nes.metasprite_set_position(Bats[N], hi(Flights[N].X), hi(Flights[N].Y));
        if (SafeFor = 0) and IsNear(Flights[N], Place, 9) then
        begin
            nes.play_sound(sounds.bite);
            dec(Lives);
            SafeFor := 120;
            Streak := 0;
            DrawStatus;
        end;
        yield;
    end;
end;

task Hunt(N: byte);
var
    Turn: byte;
begin
    repeat
        nes.metasprite_set_animation(Bats[N], bat.fly);
        repeat
            Turn := nes.random_byte() and 31;
            Flights[N].SpeedX := Wave[Turn] * 3;
            Flights[N].SpeedY := Wave[(Turn + 8) and 31] * 3;
            Fly(N, nes.random_range(40, 100));
        until nes.random_byte() < 60 + 10 * min(Level, 12);

        { It screeches and hovers first, which gives you time to step aside. }
        nes.play_sound(sounds.screech);
        nes.metasprite_set_animation(Bats[N], bat.rush);
        Aim(Flights[N], Place, 6 + min(Level, 6));
        yield 35;
        Fly(N, 70);
    until false;
end;

task Roost(N: byte; IsScared: boolean);
begin
    with Flights[N] do
    begin
        nes.metasprite_set_animation(Bats[N], bat.rush);
        while IsScared and (hi(Y) > 48) do
        begin
            dec(Y, $300);
            nes.metasprite_set_position(Bats[N], hi(X), hi(Y));
            yield;
        end;
        nes.metasprite_set_animation(Bats[N], bat.hang);
        nes.metasprite_set_position(Bats[N], hi(X), hi(Y));
    end;
    nes.metasprite_show(Bats[N]);
    yield 100 + word(N) * 50;
    become Hunt(N);
end;

{ The firefly }

task Hover;
var
    Home: Point;
    Age: word;
begin
    repeat
        repeat
            Home.X := nes.random_range(32, 224);
            Home.Y := nes.random_range(56, 208);
            yield;
        until IsFree(Home.X, Home.Y) and not IsWithin(Home.X, Place.X, 32);
        for Age := 0 to 359 do
        begin
            Glow.X := Home.X + Wave[Age shr 2 mod 32] div 8;
            Glow.Y := Home.Y + Wave[Age shr 1 mod 32] div 16;
            nes.metasprite_set_position(Firefly, Glow.X, Glow.Y);
            if (Age < 270) or Blinks(4) then
                nes.metasprite_show(Firefly)
            else
                nes.metasprite_hide(Firefly);
            if IsWithin(Glow.X, Place.X, 11) and IsWithin(Glow.Y, Place.Y, 12) then break;
            yield;
        end;
        nes.metasprite_hide(Firefly);
        if Age >= 180 then Streak := 0;
        if Age < 359 then
        begin
            nes.play_sound(sounds.catch);
            nes.set_tile(20 + Lamps, 2, LitTile);
            inc(Lamps);
            Streak := min(Streak + 1, 9);
            AddScore(Streak * 5);  { quick catches in a row are worth more and more }
        end;
    until Lamps = MaxLamps;
end;

task Flash;
begin
    nes.play_sound(sounds.flash);
    nes.set_background_color($28);
    yield 3;
    nes.set_background_color($08);
    yield 6;
    nes.set_background_color($0F);
end;

var
    Minds: array[1..MaxBats] of Roost;
    Quarry: Hover;
    Lantern: Flash;

{ The gardener }

procedure Walk;
var
    StepX, StepY: shortint;
    Pace: byte;
begin
    StepX := Direction(nes.button_left, nes.button_right);
    StepY := Direction(nes.button_up, nes.button_down);
    for Pace := 0 to ord(Every(2)) do
        with Place do
        begin
            if (StepX <> 0) and IsFree(X + StepX, Y) then inc(X, StepX);
            if (StepY <> 0) and IsFree(X, Y + StepY) then inc(Y, StepY);
        end;
    nes.metasprite_set_position(Hero, Place.X, Place.Y);
    if StepX <> 0 then nes.metasprite_set_flip_horizontal(Hero, StepX < 0);
    if (StepX = 0) and (StepY = 0) then
        nes.metasprite_set_animation(Hero, hero.stand)
    else
        nes.metasprite_set_animation(Hero, hero.walk);

    if SafeFor > 0 then dec(SafeFor);
    if odd(SafeFor div 4) then nes.metasprite_hide(Hero) else nes.metasprite_show(Hero);
end;

procedure UseLantern;
var
    N: byte;
begin
    if Cooldown(nes.controller_pressed(1, nes.button_a), 180) then
    begin
        start(Lantern);
        for N := 1 to MaxBats do
            if not finished(Minds[N]) and (hi(Flights[N].Y) > 48)
                and IsNear(Flights[N], Place, 56) then
            begin
                start(Minds[N], N, true);
                AddScore(10);
            end;
    end;
end;

{ The game }

procedure HideFigures;
var
    N: byte;
begin
    nes.metasprite_hide(Hero);
    nes.metasprite_hide(Firefly);
    for N := 1 to MaxBats do
    begin
        stop(Minds[N]);
        nes.metasprite_hide(Bats[N]);
    end;
end;

task PlayNight;
var
    N: byte;
begin
    Place := Gate;
    Lamps := 0;
    SafeFor := 0;
    nes.fill_tiles(20, 2, MaxLamps, 1, DarkTile);
    Introduce('NIGHT');
    start(Quarry);
    for N := 1 to min(Level + 1, MaxBats) do
    begin
        Put(Flights[N], Perches[N], 48);
        start(Minds[N], N, false);
    end;
    while (Lives > 0) and not finished(Quarry) do
    begin
        Walk;
        UseLantern;
        resume(Quarry);
        for N := 1 to MaxBats do resume(Minds[N]);
        yield;
    end;
    HideFigures;
end;

task Direct;
var
    Down: byte;
begin
    repeat
        { The title is the lower nametable, so scrolling on from it comes round to the garden. }
        nes.show_screens(screens.garden, screens.night);
        nes.scroll_to(0, 240);
        BannerRow := 46;
        WaitOnTitle('A: FLASH THE LANTERN');
        BannerRow := 3;
        DrawStatus;
        for Down := 1 to 60 do
        begin
            nes.scroll_to(0, 240 + word(Down) * 4);
            yield;
        end;
        repeat
            PlayNight;
            if Lives = 0 then break;
            Celebrate('THE GARDEN IS LIT');
            FadeTo(0);
            nes.show_screen(Gardens[(Level - 1) mod 3]);
        until false;
        GameOver;
    until false;
end;

var
    Director: Direct;

{ Runs once for each frame: 60 times a second. }
procedure Update;
begin
    resume(Lantern);
    if not IsPaused then resume(Director);
end;

begin
    Hero := nes.metasprite_create(hero.stand_0);
    Firefly := nes.metasprite_create(firefly.glow_0);
    nes.metasprite_set_animation(Firefly, firefly.glow);
    nes.metasprite_create_all(Bats, bat.fly_0);
    nes.rotate_sprites(true);
    nes.set_brightness(0);
    Phase := Between;
    start(Director);
    nes.on_update(Update);
    nes.run;
end.
