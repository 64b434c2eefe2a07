{ Russet and the Tin Owl. A jumps, B runs, up and down climb, and Start pauses.
  This file has the order of events. The units beside it have the characters. }
program Russet;

uses Boss, Effects, Enemies, Movement, Player, Status;

type
    Stage = record
        Map: world;
        Tune: song;
        Name: string[13];
    end;

const
    Stages: array[1..4] of Stage = (
        (Map: worlds.hills; Tune: music.hills; Name: 'CLOVER HILLS'),
        (Map: worlds.mine; Tune: music.mine; Name: 'GLIMMER MINE'),
        (Map: worlds.ruins; Tune: music.ruins; Name: 'SUNSET RUINS'),
        (Map: worlds.keep; Tune: music.keep; Name: 'THE TIN TOWER'));
    Flags: array[boolean] of frame = (bit.flag_0, bit.flag_1);
    StartX = 72;
    StartY = 208;

var
    Phase: (Between, Title, Playing, Paused, Ending);
    Level: byte;
    Clock: byte;  { counts updates }
    { Where the hero begins again, and the last flag that came near. }
    SavedX, SavedY, FlagX, FlagY: word;

{ A level }

{ An object that is released comes again when it is next near. A stomped enemy never is. }
procedure MeetObject;
var
    X, Y: word;
begin
    X := nes.object_x + 8;
    Y := nes.object_y + 16;
    case nes.object_kind of
        worlds.owl: WakeOwl;
        worlds.flag:
            begin
                FlagX := X;
                FlagY := Y;
                nes.release_object(nes.object_number);
            end;
    else
        if not Spawn(nes.object_kind, X, Y, HeroX < X, nes.object_number) then
            nes.release_object(nes.object_number);
    end;
end;

{ Passing a flag makes it the place to begin again. }
procedure ShowFlag;
begin
    if (FlagX <> SavedX) and (Meets(FlagX, FlagY, 8, 96) <> Apart) then
    begin
        nes.play_sound(sounds.flag);
        SavedX := FlagX;
        SavedY := FlagY;
    end;
    nes.draw(Flags[FlagX = SavedX], FlagX, FlagY);
end;

procedure PlayFrame;
begin
    UpdateStatus;
    if Phase <> Paused then
    begin
        MoveHero;
        if HeroFate = Alive then
        begin
            if OwlHealth = 0 then nes.follow(HeroX, HeroY);
            if nes.next_object then MeetObject;
            MoveEnemies;
            MoveOwl;
        end;
    end;
    DrawHero;
    RunEffects;
    DrawEnemies;
    DrawOwl;
    ShowFlag;
end;

procedure TogglePause;
begin
    nes.play_sound(sounds.flag);
    if Phase = Playing then
    begin
        Phase := Paused;
        nes.pause_music;
        nes.set_brightness(3);
    end
    else
    begin
        Phase := Playing;
        nes.resume_music;
        nes.set_brightness(4);
    end;
end;

procedure SetUpLevel;
begin
    ClearEnemies;
    ClearEffects;
    ClearOwl;
    Hearts := MaxHearts;
    FlagY := high(word) div 2;  { far out of sight }
    PlaceHero(SavedX, SavedY);
    nes.show_status(4);
    nes.show_world(Stages[Level].Map, max(SavedX, 112) - 112, max(SavedY, 184) - 184);
    DrawStatus;
end;

task PlayLevel;
begin
    SetUpLevel;
    nes.play_music(Stages[Level].Tune);
    nes.fade_to(4, 4);
    Phase := Playing;
    repeat
        PlayFrame;
        yield;
        if nes.controller_pressed(1, nes.button_start) then TogglePause;
    until HeroFate <> Alive;

    Phase := Between;
    if HeroFate = Lost then nes.play_music(music.lose) else nes.play_music(music.clear);
    repeat
        PlayFrame;
        yield;
    until not nes.music_playing;
    nes.fade_to(0, 4);
    while nes.fading() do
    begin
        PlayFrame;
        yield;
    end;
    nes.show_status(0);
end;

{ Still pictures }

procedure Centre(Row: byte; const Text: string);
begin
    nes.print((32 - length(Text)) div 2, Row, Text);
end;

{ Fades in, shows the fox until Start is pressed, and fades out. A card also leaves by itself. }
task Pose(Look: animation; X, Y: byte);
var
    Figure, Bird: nes_progress;
    Frames: byte;
begin
    nes.start_animation(Figure, Look);
    nes.start_animation(Bird, owl.fly);
    nes.fade_to(4, 4);
    Frames := 100;
    repeat
        nes.animate(Figure, Look);
        nes.draw(Figure.Frame, X, Y);
        if Phase = Title then
        begin
            nes.animate(Bird, owl.fly);
            nes.draw(Bird.Frame, 216, 142);
        end;
        yield;
        if Frames > 0 then
        begin
            if Phase = Between then dec(Frames);
            if nes.controller_pressed(1, nes.button_start) then Frames := 0;
            if Frames = 0 then nes.fade_to(0, 4);
        end;
    until (Frames = 0) and not nes.fading();
end;

task ShowTitle;
begin
    nes.show_screen(screens.title);
    Centre(10, 'AND THE TIN OWL');
    Centre(17, 'PRESS START');
    nes.play_music(music.title);
    Phase := Title;
    Pose(fox.stand, 112, 208);
    nes.stop_music;
    Phase := Between;
end;

task ShowCard(const Text: string; Look: animation);
begin
    nes.show_screen(screens.card);
    Centre(10, Text);
    nes.print(12, 13, 'LIVES');
    nes.print_number(17, 13, Lives, 2);
    Pose(Look, 124, 160);
end;

task ShowEnding;
begin
    nes.show_screen(screens.ending);
    Centre(4, 'THE TIN OWL IS STILL');
    Centre(6, 'AND RUSSET IS HOME');
    DrawScore(13, 9);
    Centre(12, 'THE END');
    nes.play_music(music.home);
    Phase := Ending;
    Pose(fox.cheer, 136, 208);
    Phase := Between;
end;

task PlayGame;
begin
    Lives := 5;
    Coins := 0;
    Score := 0;
    for Level := 1 to high(Stages) do
    begin
        SavedX := StartX;
        SavedY := StartY;
        repeat
            ShowCard(Stages[Level].Name, fox.walk);
            PlayLevel;
            if HeroFate = Lost then dec(Lives);
            if Lives = 0 then become ShowCard('GAME OVER', fox.ouch);
        until HeroFate = Through;
        AddScore(50 * Hearts);
    end;
    ShowEnding;
end;

task Direct;
begin
    repeat
        ShowTitle;
        PlayGame;
    until false;
end;

var
    Director: Direct;

procedure Update;
begin
    inc(Clock);
    resume(Director);
end;

begin
    Terrain.Ledge := worlds.ledge;
    Terrain.Ladder := worlds.ladder;
    Terrain.SlopeUp := worlds.slope_up;
    Terrain.SlopeDown := worlds.slope_down;
    nes.set_dead_zone(112, 104, 128, 184);
    nes.set_brightness(0);
    start(Director);
    nes.on_update(Update);
    nes.run;
end.
