{ Russet himself: how he runs, jumps and climbs, and what he picks up. }
unit Player;

interface

uses Movement;

type
    Fate = (Alive, Lost, Through);
    Contact = (Apart, Bumped, Stomped);

var
    Hero: Body;
    HeroX, HeroY: word;  { his feet, in whole pixels }
    HeroFate: Fate;

procedure PlaceHero(X, Y: word);
procedure MoveHero;
procedure DrawHero;
{ How he meets a box whose feet are at X, Y. }
function Meets(X, Y: word; HalfWidth, Height: byte): Contact;
procedure Rebound;
procedure Hurt;

implementation

uses Effects, Status, Timing;

const
    { A speed is in pixels a frame. The pushes and pulls are added to a speed in each frame. }
    WalkSpeed = 1.5;
    RunSpeed = 2.5;
    ClimbSpeed = 1.25;
    Push = 0.09;
    Friction = 0.11;
    Skid = 0.22;
    JumpSpeed = 5.9;
    ReboundSpeed = 3.5;
    SpringSpeed = 7.5;
    Lightness = 0.25;  { gravity while he rises with A held }
    Heaviness = 0.7;   { and once A is let go, which cuts the jump short }
    Gravity = 0.36;
    FastestFall = 5.5;
    GraceFrames = 6;   { a jump may come so long after leaving the ground, or before landing }
    HalfWidth = 5;
    Height = 21;
    SafeFrames = 100;

var
    Look: nes_progress;
    FacesLeft: boolean;
    IsSprung: boolean;  { he rises to his full height, whether or not A is held }
    GroundGrace, JumpGrace, SafeFor: byte;

function Holds(Button: byte): boolean;
begin
    Holds := nes.controller_down(1, Button);
end;

{ Gives -1, 0 or 1. }
function Direction(Less, More: byte): shortint;
begin
    Direction := ord(Holds(More)) - ord(Holds(Less));
end;

function Meets(X, Y: word; HalfWidth, Height: byte): Contact;
var
    Below: word;
begin
    inc(HalfWidth, Player.HalfWidth);
    { A difference below zero wraps round to a large word, so one test covers both sides. }
    if HeroX - X + HalfWidth > byte(2 * HalfWidth) then exit(Apart);
    Below := HeroY - Y + Height;
    if (Below > Height + Player.Height) or (HeroFate <> Alive) then exit(Apart);
    if (Below >= 12) or Hero.OnGround or Hero.OnLadder then Meets := Bumped
    else if Hero.SpeedY > 0 then Meets := Stomped
    else Meets := Apart;  { he is on his way up from a stomp }
end;

procedure Rebound;
begin
    IsSprung := not Holds(nes.button_a);
    if IsSprung then Hero.SpeedY := -ReboundSpeed else Hero.SpeedY := -JumpSpeed;
end;

procedure Hurt;
begin
    if SafeFor > 0 then exit;
    nes.play_sound(sounds.hurt);
    dec(Hearts);
    SafeFor := SafeFrames;
    Hero.OnLadder := false;
    Hero.SpeedX := Hero.SpeedX * 0.5;
end;

{ Tiles }

procedure Touch(X, Y: word);
begin
    case nes.world_kind(X, Y) of
        worlds.coin:
            begin
                nes.clear_world_cell(X, Y);
                ShowEffect(bit.sparkle, (X and $FFF0) + 8, (Y and $FFF0) + 12);
                AddCoins(1);
            end;
        worlds.spikes: if (Y and 15) > 8 then Hurt;
        worlds.door: if Hero.OnGround and (nes.world_kind(X - 12, Y) = worlds.door) then
            HeroFate := Through;
    end;
end;

{ Hits the cell at X, Y from below. }
procedure Knock(X, Y: word);
begin
    X := (X and $FFF0) + 8;
    case nes.world_kind(X, Y) of
        worlds.brick:
            begin
                nes.clear_world_cell(X, Y);
                nes.play_sound(sounds.smash);
                ShowEffect(bit.chip, X - 4, Y, -1, -4);
                ShowEffect(bit.chip, X + 4, Y, 1, -4);
                AddScore(2);
            end;
        worlds.gift:
            begin
                nes.set_world_cell(X, Y, nes.cell_of(worlds.spent));
                ShowEffect(bit.sparkle, X - 3, Y - 16, -1, -2);
                ShowEffect(bit.sparkle, X + 3, Y - 16, 1, -2);
                AddCoins(5);
            end;
        worlds.larder:
            begin
                nes.set_world_cell(X, Y, nes.cell_of(worlds.spent));
                nes.play_sound(sounds.life);
                ShowEffect(bit.heart, X, Y - 12, 0, -1);
                Hearts := MaxHearts;
            end;
    else
        nes.play_sound(sounds.bump);
    end;
end;

{ Moving }

procedure Jump;
begin
    nes.play_sound(sounds.jump);
    Hero.SpeedY := -JumpSpeed - abs(Hero.SpeedX) * 0.125;
    Hero.OnLadder := false;
    IsSprung := false;
    GroundGrace := 0;
    JumpGrace := 0;
end;

{ Changes his speed across, and gives the animation that suits it. }
function Steer: animation;
var
    Way: shortint;
    Pace, Most: shortfixed;
begin
    Way := Direction(nes.button_left, nes.button_right);
    if Way <> 0 then FacesLeft := Way < 0;
    if Holds(nes.button_b) then Most := RunSpeed else Most := WalkSpeed;
    if Way = 0 then Most := 0;

    Pace := Hero.SpeedX;  { the way that he faces }
    if FacesLeft then Pace := -Pace;
    if Pace < 0 then Pace := min(Pace + Skid, Push)
    else if Pace < Most then Pace := min(Pace + Push, Most)
    else if Hero.OnGround then Pace := max(Pace - Friction, Most)
    else Pace := max(Pace - Friction / 3, Most);
    if FacesLeft then Hero.SpeedX := -Pace else Hero.SpeedX := Pace;

    if Pace < 0 then Steer := fox.skid
    else if Pace = 0 then Steer := fox.stand
    else if Pace > WalkSpeed then Steer := fox.run
    else Steer := fox.walk;
end;

procedure Roam;
var
    Pose: animation;
    Pull: shortfixed;
begin
    Pose := Steer;
    if Hero.OnGround then GroundGrace := GraceFrames
    else if GroundGrace > 0 then dec(GroundGrace);
    if (JumpGrace > 0) and (GroundGrace > 0) then
        if Holds(nes.button_down) and DropThrough(Hero) then JumpGrace := 0 else Jump;

    if Hero.SpeedY >= 0 then Pull := Gravity
    else if IsSprung or Holds(nes.button_a) then Pull := Lightness
    else Pull := Heaviness;
    Fall(Hero, Pull, FastestFall);

    if Hero.HitCeiling then Knock(floor(Hero.X), floor(Hero.Y) - Height - 1);
    if Hero.OnGround and (nes.world_kind(floor(Hero.X), floor(Hero.Y)) = worlds.spring) then
    begin
        nes.play_sound(sounds.spring);
        Hero.SpeedY := -SpringSpeed;
        Hero.OnGround := false;
        GroundGrace := 0;
        IsSprung := true;
    end;
    if not Hero.OnGround then
        if Hero.SpeedY < 0 then Pose := fox.jump else Pose := fox.fall;
    if SafeFor > SafeFrames - 16 then Pose := fox.ouch;
    nes.animate(Look, Pose);

    if Holds(nes.button_up) and (Hero.SpeedY > -2) then Grab(Hero, true)
    else if Holds(nes.button_down) then Grab(Hero, false);
end;

procedure Climb;
begin
    Hero.SpeedY := 0;
    if Holds(nes.button_up) then Hero.SpeedY := -ClimbSpeed;
    if Holds(nes.button_down) then Hero.SpeedY := ClimbSpeed;
    Travel(Hero);
    nes.animate(Look, fox.climb);
    FacesLeft := odd(floor(Hero.Y) shr 3);  { hand over hand }
    if JumpGrace > 0 then Jump;
end;

task Live;
var
    Side, Tumble: shortint;
begin
    Side := 3;
    repeat
        if nes.controller_pressed(1, nes.button_a) then JumpGrace := GraceFrames
        else if JumpGrace > 0 then dec(JumpGrace);
        if SafeFor > 0 then dec(SafeFor);
        if Hero.OnLadder then Climb else Roam;
        HeroX := floor(Hero.X);
        HeroY := floor(Hero.Y);
        Side := -Side;  { his left and his right take turns to touch things }
        Touch(HeroX + Side, HeroY - 3);
        Touch(HeroX + Side, HeroY - 18);
        yield;
        if HeroFate = Through then
        begin
            SafeFor := 0;
            nes.animate(Look, fox.jump);
            exit;
        end;
    until (Hearts = 0) or (Hero.Y > nes.world_height);

    HeroFate := Lost;
    Hearts := 0;
    SafeFor := 0;
    nes.animate(Look, fox.ouch);
    yield 20;
    for Tumble := -20 to 50 do
    begin
        inc(HeroY, Tumble div 4);
        yield;
    end;
end;

var
    Life: Live;

procedure PlaceHero(X, Y: word);
begin
    Place(Hero, X, Y, HalfWidth, Height);
    HeroX := X;
    HeroY := Y;
    HeroFate := Alive;
    FacesLeft := false;
    SafeFor := SafeFrames div 2;
    GroundGrace := 0;
    JumpGrace := 0;
    nes.animate(Look, fox.stand);
    start(Life);
end;

procedure MoveHero;
begin
    resume(Life);
end;

procedure DrawHero;
begin
    if Blinks(2) or (SafeFor = 0) then nes.draw(Look.Frame, HeroX, HeroY, FacesLeft);
end;

end.
