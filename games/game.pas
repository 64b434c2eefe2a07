{ Catch a firefly for each of the garden's lamps, before the bats catch you. }
program Fireflies;

uses Hud;

type
    Scene = (Title, Playing, Won, Lost);
    Point = record
        X, Y: byte;
    end;
    { The high byte of a position is its pixel, and the low byte is 256ths of a pixel. }
    Axis = record
        Position: word;
        Speed: smallint;
    end;
    Flight = record
        Across, Down: Axis;
    end;

const
    BatCount = 3;
    FirstFlights: array[1..BatCount] of Flight = (
        (Across: (Position: 40 * 256; Speed: 200); Down: (Position: 60 * 256; Speed: 90)),
        (Across: (Position: 210 * 256; Speed: -140); Down: (Position: 70 * 256; Speed: 170)),
        (Across: (Position: 128 * 256; Speed: 60); Down: (Position: 50 * 256; Speed: -230)));
    Start: Point = (X: 128; Y: 168);
    Banners: array[Scene] of string = ('PRESS START', '', 'THE GARDEN IS LIT', 'THE BATS WIN');
    WalkingSpeed = 1;
    SafeFrames = 120;

var
    Current: Scene;
    SafeFor: byte;
    Hero, Firefly: metasprite;
    Place: Point;
    Bats: array[1..BatCount] of metasprite;
    Flights: array[1..BatCount] of Flight;
    FireflyBox: nes_rect;

procedure Enter(Next: Scene);
begin
    Current := Next;
    Announce(Banners[Next]);
    nes.metasprite_set_animation(Hero, hero.stand);
    nes.metasprite_show(Hero);
end;

function IsFree(X, Y: byte): boolean;
begin
    IsFree := not (nes.background_collision(X - 5, Y) or nes.background_collision(X + 4, Y)
        or nes.background_collision(X - 5, Y + 7) or nes.background_collision(X + 4, Y + 7));
end;

procedure MoveFirefly;
var
    X, Y: byte;
begin
    repeat
        X := nes.random_range(24, 232);
        Y := nes.random_range(56, 208);
    until IsFree(X, Y);
    nes.metasprite_set_position(Firefly, X, Y);
    nes.metasprite_bounds(Firefly, FireflyBox);
    nes.metasprite_show(Firefly);
end;

procedure Reset;
begin
    Place := Start;
    Flights := FirstFlights;
    Hearts := MaxHearts;
    Lamps := 0;
    SafeFor := 0;
end;

{ Gives -1, 0 or 1. }
function Direction(Less, More: byte): shortint;
begin
    Direction := ord(nes.controller_down(1, More)) - ord(nes.controller_down(1, Less));
end;

procedure Walk;
var
    StepX, StepY: shortint;
begin
    StepX := Direction(nes.button_left, nes.button_right) * WalkingSpeed;
    StepY := Direction(nes.button_up, nes.button_down) * WalkingSpeed;
    with Place do
    begin
        if IsFree(X + StepX, Y) then
            inc(X, StepX);
        if IsFree(X, Y + StepY) then
            inc(Y, StepY);
    end;
    if StepX <> 0 then
        nes.metasprite_set_flip_horizontal(Hero, StepX < 0);
    if (StepX = 0) and (StepY = 0) then
        nes.metasprite_set_animation(Hero, hero.stand)
    else
        nes.metasprite_set_animation(Hero, hero.walk);
end;

procedure Bounce(var Along: Axis; Least, Most: byte);
begin
    with Along do
    begin
        if hi(Position) < Least then
            Speed := abs(Speed)
        else if hi(Position) > Most then
            Speed := -abs(Speed);
        inc(Position, Speed);
    end;
end;

procedure FlyBats;
var
    I: byte;
begin
    for I := 1 to BatCount do
        with Flights[I] do
        begin
            Bounce(Across, 24, 232);
            Bounce(Down, 48, 216);
            nes.metasprite_set_position(Bats[I], hi(Across.Position), hi(Down.Position));
        end;
end;

function IsBitten(const HeroBox: nes_rect): boolean;
var
    I: byte;
    BatBox: nes_rect;
begin
    for I := 1 to BatCount do
    begin
        nes.metasprite_bounds(Bats[I], BatBox);
        if nes.collides(HeroBox, BatBox) then
            exit(true);
    end;
    exit(false);
end;

procedure Play;
var
    HeroBox: nes_rect;
begin
    Walk;
    nes.metasprite_bounds(Hero, HeroBox);
    if nes.collides(HeroBox, FireflyBox) then
    begin
        inc(Lamps);
        MoveFirefly;
    end;
    if SafeFor > 0 then
        dec(SafeFor)
    else if IsBitten(HeroBox) then
    begin
        dec(Hearts);
        SafeFor := SafeFrames;
    end;

    if odd(SafeFor div 4) then
        nes.metasprite_hide(Hero)
    else
        nes.metasprite_show(Hero);
    if Lamps = MaxLamps then
        Enter(Won)
    else if Hearts = 0 then
        Enter(Lost);
end;

{ Runs once for each frame: 60 times a second. }
procedure Update;
begin
    case Current of
        Playing:
            Play;
        Title, Won, Lost:
            if nes.controller_pressed(1, nes.button_start) then
            begin
                Reset;
                MoveFirefly;
                Enter(Playing);
            end;
    end;
    FlyBats;
    nes.metasprite_set_position(Hero, Place.X, Place.Y);
    DrawHud;
end;

procedure CreateFigures;
var
    I: byte;
begin
    Hero := nes.metasprite_create(hero.stand_0);
    Firefly := nes.metasprite_create(firefly.glow_0);
    nes.metasprite_set_animation(Firefly, firefly.glow);
    nes.metasprite_create_all(Bats, bat.fly_0);
    for I := 1 to BatCount do
    begin
        nes.metasprite_set_animation(Bats[I], bat.fly);
        nes.metasprite_show(Bats[I]);
    end;
end;

begin
    nes.show_screen(screens.garden);
    CreateFigures;
    Reset;
    Enter(Title);
    nes.on_update(Update);
    nes.run;
end.
