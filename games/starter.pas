{ Walk round the garden with the pad, and catch the firefly. }
program Starter;

const
    Speed = 1;
    FireflyTile = 6;

var
    Hero: metasprite;
    Firefly: sprite;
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
begin
    repeat
        FireflyBox.X := nes.random_range(24, 224);
        FireflyBox.Y := nes.random_range(56, 208);
    until IsFree(FireflyBox.X + 4, FireflyBox.Y);
    nes.sprite_set_position(Firefly, FireflyBox.X, FireflyBox.Y);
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
    nes.load_background();
    nes.set_background_palette(0, $0F, $0A, $1A, $29);
    nes.set_sprite_palette(0, $0F, $07, $26, $37);
    nes.set_sprite_palette(2, $0F, $21, $28, $38);

    X := 128;
    Y := 168;
    Hero := nes.metasprite_create(hero.stand_0);
    nes.metasprite_set_position(Hero, X, Y);
    nes.metasprite_show(Hero);

    FireflyBox.Width := 8;
    FireflyBox.Height := 8;
    Firefly := nes.sprite_create();
    nes.sprite_set_tile(Firefly, FireflyTile);
    nes.sprite_set_palette(Firefly, 2);
    MoveFirefly;
    nes.sprite_show(Firefly);

    nes.on_update(Update);
    nes.run;
end.
