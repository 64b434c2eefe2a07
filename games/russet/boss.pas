{ The Tin Owl. It circles, drops on the hero, and can be stomped only while it lies dazed. }
unit Boss;

interface

const
    Toughness = 5;

var
    OwlX, OwlY: word;
    OwlHealth: byte;  { 0 until the fight begins }
    IsDazed: boolean;

{ The fight takes the last screen of the level. }
procedure WakeOwl;
procedure MoveOwl;
procedure DrawOwl;
procedure ClearOwl;

implementation

uses Effects, Enemies, Math, Player, Status;

const
    Perch = 100;
    Ground = 208;

var
    Look: nes_progress;
    Middle: word;  { of the room }

task Show(Pose: animation);
begin
    nes.animate(Look, Pose);
    if HeroX < Middle - 116 then Hero.X := Middle - 116;
    case Meets(OwlX, OwlY, 12, 28) of
        Bumped: if not IsDazed then Hurt;
        Stomped:
            begin
                Rebound;
                if IsDazed then dec(OwlHealth) else nes.play_sound(sounds.bump);
                IsDazed := false;
            end;
    else
    end;
    yield;
end;

procedure GlideTo(X: word; Speed: byte);
begin
    if OwlX < X then inc(OwlX, min(Speed, X - OwlX)) else dec(OwlX, min(Speed, OwlX - X));
end;

{ It flies a figure of eight, and lets a helper out halfway. }
task Circle;
var
    Angle: byte;
begin
    for Angle := 0 to 255 do
    begin
        GlideTo(Middle + floor(Sin(Angle) * 96), 3);
        OwlY := Perch + floor(Sin(2 * Angle) * 16);
        if (Angle = 128) and (EnemiesAlive < 2) then
            if odd(OwlHealth) then Spawn(worlds.beetle, OwlX, OwlY, HeroX < OwlX)
            else Spawn(worlds.wasp, OwlX, OwlY + 48, HeroX < OwlX);
        Show(owl.fly);
    end;
end;

task Pounce;
var
    Wait: byte;
begin
    for Wait := 1 to 60 do
    begin
        GlideTo(ensurerange(HeroX, Middle - 104, Middle + 104), 2);
        Show(owl.flurry);
    end;
    nes.play_sound(sounds.screech);
    for Wait := 1 to 10 + 4 * OwlHealth do Show(owl.dive);
    while OwlY < Ground do
    begin
        OwlY := min(OwlY + 5, Ground);
        Show(owl.dive);
    end;
    nes.play_sound(sounds.crash);
    ShowEffect(bit.puff, OwlX - 16, Ground, -1);
    ShowEffect(bit.puff, OwlX + 16, Ground, 1);
    if OwlHealth < Toughness - 1 then
    begin
        Spawn(Bolt, OwlX - 12, Ground - 2, true);
        Spawn(Bolt, OwlX + 12, Ground - 2, false);
    end;
end;

task LieDazed;
var
    Wait, Before: byte;
begin
    Before := OwlHealth;
    IsDazed := true;
    for Wait := 1 to 70 + 12 * OwlHealth do
        if IsDazed then Show(owl.dazed);
    IsDazed := false;
    if OwlHealth < Before then
    begin
        nes.play_sound(sounds.clang);
        ShowEffect(bit.bolt_off, OwlX, OwlY - 24, -2, -2);
        ShowEffect(bit.bolt_off, OwlX, OwlY - 24, 2, -2);
        AddScore(100);
    end;
end;

task Rise;
begin
    while OwlY > Perch do
    begin
        dec(OwlY, 2);
        nes.animate(Look, owl.flurry);
        yield;
    end;
end;

task Burst;
var
    Blast: byte;
begin
    nes.stop_music;
    ClearEnemies;
    for Blast := 1 to 16 do
    begin
        nes.play_sound(sounds.crash);
        ShowEffect(bit.puff, OwlX - 16 + nes.random_range(0, 32), OwlY - nes.random_range(0, 24));
        yield 8;
    end;
    AddScore(250);
    if HeroFate = Alive then HeroFate := Through;
end;

task Fight;
begin
    Middle := nes.world_width - 128;
    OwlX := Middle;
    OwlY := Perch;
    repeat
        nes.animate(Look, owl.fly);
        yield;
    until nes.camera_x = Middle - 128;
    OwlHealth := Toughness;
    nes.play_music(music.owl);
    repeat
        Rise;
        Circle;
        Pounce;
        LieDazed;
    until OwlHealth = 0;
    Burst;
end;

var
    Mind: Fight;

procedure WakeOwl;
begin
    start(Mind);
end;

procedure MoveOwl;
begin
    resume(Mind);
end;

procedure DrawOwl;
begin
    if not finished(Mind) then nes.draw(Look.Frame, OwlX, OwlY);
end;

procedure ClearOwl;
begin
    stop(Mind);
    OwlHealth := 0;
    IsDazed := false;
end;

end.
