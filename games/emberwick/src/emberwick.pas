{ Emberwick. A talks, reads and strikes, B throws a spark, and Start opens the bag.
  This file has the order of events. README.md says what each unit beside it is for. }
program Emberwick;

uses Bosses, Cast, Dialogue, Fixtures, Goods, Heroine, Logbook, Notices, People, Places, Progress,
    Scenes, Space, Speech;

var
    Phase: (Title, Telling, Exploring, TheEnd);
    Clock: byte;  { counts finished updates, so that a test can tell when one is late }

{ Things to look at }

function LootOf(Kind: byte): Item;
begin
    case Kind of
        worlds.key: Result := Key;
        worlds.lantern: Result := Lantern;
        worlds.boots: Result := Boots;
        worlds.tonic: Result := Tonic;
        worlds.pearl: Result := Pearl;
        worlds.heart: Result := Heart;
    else
        Result := Purse;
    end;
end;

task ReadChart;
begin
    Show(screens.chart);
    Say(story.chart);
    EndTalk;
    Return;
end;

task Unlock(N: byte);
begin
    if not Has(Key) then become Say(story.locked);
    dec(Quest.Bag[Key]);
    nes.play_sound(sounds.gate);
    Trigger(N);
end;

task Examine(N: byte);
var
    Detail: byte;
begin
    Detail := Nearby[N].Detail;
    case Nearby[N].Kind of
        worlds.person: TalkTo(Person(Detail));
        worlds.sign: if Detail = worlds.sign_chart then ReadChart else Say(WordsOn(Detail));
        worlds.lock: Unlock(N);
        worlds.gate: Say(story.barred);
        worlds.brazier: Say(story.brazier);
        worlds.lamp:
            begin
                nes.play_sound(sounds.mend);
                Rest;
            end;
        worlds.lever:
            begin
                Trigger(N);
                nes.play_sound(sounds.gate);
                Say(story.lever);
            end;
        worlds.chest:
            begin
                Trigger(N);
                Receive(LootOf(Detail));
            end;
    else
    end;
end;

{ What A would examine, or `Nothing`. She can talk across a counter. }
function FixtureAhead: byte;
var
    Reach: byte = 14;
begin
    if nes.world_kind(AheadX(Reach), AheadY(Reach)) = worlds.counter then Reach += CellSize;
    Result := FixtureAt(AheadX(Reach), AheadY(Reach));
    if Result <> Nothing then
        with Nearby[Result] do
            case Kind of
                worlds.door: Result := Nothing;
                worlds.brazier: if Has(Lantern) then Result := Nothing;
                worlds.chest, worlds.lever: if Flag in Quest.Flags then Result := Nothing;
            else
            end;
end;

{ Bosses }

const
    Duels: array[Foe] of record
        Threat: passage;
        Prize: Item;
        Picture: screen;
        Tale: passage;
    end = (
        (Threat: story.queen; Prize: GreenEmber; Picture: screens.oak; Tale: story.tale_oak),
        (Threat: story.abbot; Prize: BlueEmber; Picture: screens.chapel; Tale: story.tale_chapel),
        (Threat: story.golem; Prize: RedEmber; Picture: screens.summit; Tale: story.tale_mine),
        (Threat: story.widow));

task Challenge;
begin
    nes.stop_music;
    if Boss.Who = GreyWidow then
    begin
        nes.play_sound(sounds.wail);
        Hear(Fog, Duels[GreyWidow].Threat);
        Hear(HerselfInFog, story.wren_defies);
        Play(music.widow);
    end
    else
    begin
        nes.play_sound(sounds.roar);
        Say(Duels[Boss.Who].Threat);
        Play(music.battle);
    end;
    BeginFight;
end;

task WinEmber;
begin
    nes.stop_music;
    Collapse;
    Receive(Heart);
    Receive(Duels[Boss.Who].Prize);
    Play(music.legend);
    Show(Duels[Boss.Who].Picture);
    Say(Duels[Boss.Who].Tale);
    EndTalk;
    GoOutside;
end;

task WinGame;
begin
    Play(music.lament);
    Hear(Fog, story.widow_yields);
    Hear(HerselfInFog, story.wren_locket);
    EndTalk;
    Collapse;
    Hear(Selka, story.selka_wakes);
    Epilogue;
    Phase := TheEnd;
end;

{ The order of events }

task WaitForStart;
begin
    repeat
        yield;
    until nes.controller_pressed(1, nes.button_start);
end;

task ComeRound;
begin
    Heal;
    Enter(Quest.Refuge, Quest.RefugeX, Quest.RefugeY, South);
end;

{ The world stands still for whatever this does next. }
procedure Interrupt;
begin
    Phase := Telling;
    StandEasy;
    FrameBoxes(4, HeroY - nes.camera_y > 132);
end;

{ Plays frames until something happens, and then tells that part of the story. }
task Explore;
var
    N: byte;
begin
    Phase := Exploring;
    repeat
        yield;
        if nes.controller_pressed(1, nes.button_start) then
        begin
            Interrupt;
            become LookInBag;
        end;
        if nes.controller_pressed(1, nes.button_a) then
        begin
            N := FixtureAhead;
            if N <> Nothing then
            begin
                Interrupt;
                become Examine(N);
            end;
        end;
        PlayFrame;
        N := FixtureAt(HeroX, HeroY);
    until (N <> Nothing) and (Nearby[N].Kind = worlds.door)
        or (Quest.Health = 0) or (Boss.Stage in [Challenging, Beaten]);

    Interrupt;
    if Quest.Health = 0 then
    begin
        Defeat;
        ComeRound;
    end
    else if Boss.Stage = Challenging then Challenge
    else if Boss.Stage <> Beaten then GoThrough(Nearby[N].Detail)
    else if Boss.Who = GreyWidow then WinGame
    else WinEmber;
end;

task Direct;
begin
    repeat
        Play(music.title);
        Show(screens.title);
        Centre(9, story.subtitle);
        Centre(14, story.press_start);
        Phase := Title;
        WaitForStart;
        Phase := Telling;
        nes.play_sound(sounds.bell);
        OpenLogbook;
        ComeRound;
        repeat
            Explore;
            EndTalk;
        until Phase = TheEnd;
        WaitForStart;
    until false;
end;

var
    Director: Direct;

procedure Update;
begin
    resume(Director);
    if IsInWorld then DrawWorld;
    DrawFace;
    inc(Clock);
end;

begin
    nes.set_dead_zone(116, 124, 140, 148);
    nes.set_brightness(0);
    start(Director);
    nes.on_update(Update);
    nes.run;
end.
