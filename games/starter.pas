{ Walk round the garden with the pad, and catch the firefly. }
program Starter;

const
    Speed = 1;

var
    Hero, Firefly: metasprite;
    X, Y: byte;
    HeroBox, FireflyBox: nes_rect;

function IsFree(AtX, AtY: byte): boolean;
begin
    IsFree := not (nes.background_collision(AtX - 5, AtY) or nes.background_collision(AtX + 4, AtY)
        or nes.background_collision(AtX - 5, AtY + 7) or nes.background_collision(AtX + 4, AtY + 7));
end;

procedure StepTo(NewX, NewY: byte);
begin
    if IsFree(NewX, NewY) then
    begin
        X := NewX;
        Y := NewY;
    end;
    nes.metasprite_set_animation(Hero, hero.walk);
end;

procedure MoveFirefly;
var
    NewX, NewY: byte;
begin
    repeat
        NewX := nes.random_range(24, 232);
        NewY := nes.random_range(56, 208);
    until IsFree(NewX, NewY);
    nes.metasprite_set_position(Firefly, NewX, NewY);
    nes.metasprite_bounds(Firefly, FireflyBox);
end;

{ Runs once for each frame: 60 times a second. }
procedure Update;
begin
    if nes.controller_down(1, nes.button_left) then
    begin
        nes.metasprite_set_flip_horizontal(Hero, true);
        StepTo(X - Speed, Y);
    end
    else if nes.controller_down(1, nes.button_right) then
    begin
        nes.metasprite_set_flip_horizontal(Hero, false);
        StepTo(X + Speed, Y);
    end
    else if nes.controller_down(1, nes.button_up) then
        StepTo(X, Y - Speed)
    else if nes.controller_down(1, nes.button_down) then
        StepTo(X, Y + Speed)
    else
        nes.metasprite_set_animation(Hero, hero.stand);

    nes.metasprite_set_position(Hero, X, Y);
    nes.metasprite_bounds(Hero, HeroBox);
    if nes.collides(HeroBox, FireflyBox) then
        MoveFirefly;
end;

begin
    nes.show_screen(screens.garden);

    X := 128;
    Y := 168;
    Hero := nes.metasprite_create(hero.stand_0);
    nes.metasprite_set_position(Hero, X, Y);
    nes.metasprite_show(Hero);

    Firefly := nes.metasprite_create(firefly.glow_0);
    nes.metasprite_set_animation(Firefly, firefly.glow);
    MoveFirefly;
    nes.metasprite_show(Firefly);

    nes.on_update(Update);
    nes.run;
end.
