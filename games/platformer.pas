{ Run with left and right, jump with A, and climb with up and down. The door starts it again.
  The level is art/meadow.tmx, which you can edit in Tiled. }
program Platformer;

uses Movement;

const
    { These are in pixels a frame. }
    RunSpeed = 2;
    Push = 0.125;
    JumpSpeed = 5.75;
    Gravity = 0.25;
    FastestFall = 5;
    MaxBeetles = 4;

type
    Beetle = record
        Box: Body;
        Look: nes_progress;
        IsAlive, FacesLeft: boolean;
        Number: word;  { which of the level's objects it is }
    end;

var
    Hero: Body;
    Look: nes_progress;
    FacesLeft, MustRestart: boolean;
    Coins: byte;
    Beetles: array[1..MaxBeetles] of Beetle;

function Holds(Button: byte): boolean;
begin
    Holds := nes.controller_down(1, Button);
end;

procedure StartLevel;
begin
    if nes.find_object(worlds.meadow, worlds.start) then
        Place(Hero, nes.object_x + 8, nes.object_y + 16, 5, 21);
    nes.show_world(worlds.meadow, max(floor(Hero.X), 120) - 120, max(floor(Hero.Y), 160) - 160);
    fillchar(Beetles, sizeof(Beetles), 0);
    Coins := 0;
    nes.print(2, 2, 'COINS  0');
    MustRestart := false;
end;

procedure Run;
var
    Goal: shortfixed;
begin
    Goal := 0;
    if Holds(nes.button_left) then Goal := -RunSpeed;
    if Holds(nes.button_right) then Goal := RunSpeed;
    if Goal <> 0 then FacesLeft := Goal < 0;
    Hero.SpeedX := ensurerange(Goal, Hero.SpeedX - Push, Hero.SpeedX + Push);

    if Hero.OnGround and nes.controller_pressed(1, nes.button_a) then
    begin
        Hero.SpeedY := -JumpSpeed;
        nes.play_sound(sounds.jump);
    end;
    { Letting go of A cuts the jump short. }
    if not Holds(nes.button_a) then Hero.SpeedY := max(Hero.SpeedY, -2.5);
    Fall(Hero, Gravity, FastestFall);

    if not Hero.OnGround then nes.animate(Look, fox.jump)
    else if Goal = 0 then nes.animate(Look, fox.stand)
    else nes.animate(Look, fox.run);
    if Holds(nes.button_up) or Holds(nes.button_down) then Grab(Hero, Holds(nes.button_up));
end;

procedure Climb;
begin
    Hero.SpeedY := shortint(Holds(nes.button_down)) - shortint(Holds(nes.button_up));
    Travel(Hero);
    nes.animate(Look, fox.climb);
    FacesLeft := odd(floor(Hero.Y) shr 3);
    if nes.controller_pressed(1, nes.button_a) then Hero.OnLadder := false;
end;

procedure Touch(X, Y: word);
begin
    case nes.world_kind(X, Y) of
        worlds.coin:
            begin
                nes.clear_world_cell(X, Y);
                nes.play_sound(sounds.coin);
                inc(Coins);
                nes.print_number(7, 2, Coins, 3);
            end;
        worlds.door: MustRestart := true;
    end;
end;

{ The level hands out its objects as the camera comes near them. }
procedure Wake(var It: Beetle);
begin
    if nes.next_object and (nes.object_kind = worlds.beetle) then
    begin
        Place(It.Box, nes.object_x + 8, nes.object_y + 16, 6, 12);
        It.Number := nes.object_number;
        It.IsAlive := true;
        It.FacesLeft := true;
    end;
end;

procedure Crawl(var It: Beetle);
begin
    if It.FacesLeft then It.Box.SpeedX := -0.5 else It.Box.SpeedX := 0.5;
    Fall(It.Box, Gravity, FastestFall);
    if It.Box.HitWall then It.FacesLeft := not It.FacesLeft;
    nes.animate(It.Look, pest.crawl);
    nes.draw(It.Look.Frame, floor(It.Box.X), floor(It.Box.Y), It.FacesLeft);

    if (abs(It.Box.X - nes.camera_x - 128) > 184) or (It.Box.Y > nes.world_height + 16) then
    begin
        It.IsAlive := false;
        nes.release_object(It.Number);  { so that it can come again }
    end
    else if (abs(It.Box.X - Hero.X) < 11) and (abs(It.Box.Y - Hero.Y - 4) < 12) then
        if Hero.SpeedY > 0 then
        begin
            It.IsAlive := false;
            Hero.SpeedY := -JumpSpeed;
            nes.play_sound(sounds.stomp);
        end
        else
            MustRestart := true;
end;

procedure Update;
var
    N: byte;
begin
    if MustRestart then StartLevel;
    if Hero.OnLadder then Climb else Run;
    Touch(floor(Hero.X), floor(Hero.Y) - 4);
    Touch(floor(Hero.X), floor(Hero.Y) - 18);
    if Hero.Y > nes.world_height + 32 then MustRestart := true;

    nes.follow(floor(Hero.X), floor(Hero.Y));
    nes.draw(Look.Frame, floor(Hero.X), floor(Hero.Y), FacesLeft);
    for N := 1 to MaxBeetles do
        if Beetles[N].IsAlive then Crawl(Beetles[N]) else Wake(Beetles[N]);
end;

begin
    Terrain.Ledge := worlds.ledge;
    Terrain.Ladder := worlds.ladder;
    Terrain.SlopeUp := worlds.slope_up;
    Terrain.SlopeDown := worlds.slope_down;
    nes.show_status(4);
    nes.set_text_color($30);
    StartLevel;
    nes.on_update(Update);
    nes.run;
end.
