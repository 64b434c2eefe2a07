{ The levels, the doors between them, and the frames that are played in them. }
unit Places;

interface

uses Progress, Space;

var
    Here: Area;
    IsInWorld: boolean;  { and not looking at a picture }

{ Changes the song, unless that one is playing already. }
procedure Play(Tune: song);
task FadeIn;
task FadeOut;
task Enter(Place: Area; X, Y: word; Way: Direction);
{ Brings her back to where she stood, after a picture. }
task Return;
task GoThrough(Link: byte);
{ Takes her out of a dungeon, by its only door. }
task GoOutside;
procedure PlayFrame;
procedure DrawWorld;

implementation

uses Bosses, Effects, Fixtures, Heroine, Loose, Monsters, Speech, Status;

const
    Atlas: array[Area] of record
        Map: world;
        Tune: song;
        Name: phrase;
    end = (
        (Map: worlds.home; Tune: music.hearth; Name: story.at_home),
        (Map: worlds.town; Tune: music.town; Name: story.at_town),
        (Map: worlds.shop; Tune: music.market; Name: story.at_shop),
        (Map: worlds.inn; Tune: music.market; Name: story.at_inn),
        (Map: worlds.manor; Tune: music.hearth; Name: story.at_manor),
        (Map: worlds.cottage; Tune: music.hearth; Name: story.at_cottage),
        (Map: worlds.hut; Tune: music.fen; Name: story.at_hut),
        (Map: worlds.cabin; Tune: music.hearth; Name: story.at_cabin),
        (Map: worlds.isle; Tune: music.isle; Name: story.at_isle),
        (Map: worlds.wood; Tune: music.wood; Name: story.at_wood),
        (Map: worlds.strand; Tune: music.strand; Name: story.at_strand),
        (Map: worlds.fen; Tune: music.fen; Name: story.at_fen),
        (Map: worlds.peak; Tune: music.peak; Name: story.at_peak),
        (Map: worlds.oak; Tune: music.roots; Name: story.at_oak),
        (Map: worlds.chapel; Tune: music.chapel; Name: story.at_chapel),
        (Map: worlds.mine; Tune: music.mine; Name: story.at_mine),
        (Map: worlds.tower; Tune: music.tower; Name: story.at_tower));
    { Where the camera keeps her on the screen, or the middle of a boss's room }
    MiddleX = 128;
    MiddleY = 136;

var
    Playing: song;

procedure Play(Tune: song);
begin
    if (Tune <> Playing) or not nes.music_playing then nes.play_music(Tune);
    Playing := Tune;
end;

task FadeIn;
begin
    nes.fade_to(4, 3);
    while nes.fading() do yield;
end;

task FadeOut;
begin
    nes.fade_to(0, 3);
    while nes.fading() do yield;
    IsInWorld := false;
end;

procedure MeetObject;
begin
    case nes.object_kind of
        worlds.monster: AddMonster;
        worlds.boss: AddBoss;
        worlds.start:;
    else
        AddFixture;
    end;
end;

task Enter(Place: Area; X, Y: word; Way: Direction);
begin
    FadeOut;
    ClearFixtures;
    ClearMonsters;
    ClearLoose;
    ClearPuffs;
    Boss.Stage := Absent;
    Here := Place;
    PlaceHero(X, Y, Way);
    Play(Atlas[Here].Tune);
    nes.show_status(4);
    nes.show_world(Atlas[Here].Map, max(X, MiddleX) - MiddleX, max(Y, MiddleY) - MiddleY);
    DrawStatus(Atlas[Here].Name);
    while nes.next_object do MeetObject;
    IsInWorld := true;
    FadeIn;
end;

task Return;
begin
    Enter(Here, HeroX, HeroY, Facing);
end;

{ Makes the door with this link, in that level, the current object. }
function FindDoor(Place: Area; Link: byte): boolean;
var
    First: word = 0;
begin
    while nes.find_object(Atlas[Place].Map, worlds.door, First) do
    begin
        if nes.object_property(worlds.link) = Link then exit(true);
        First := nes.object_number + 1;
    end;
    Result := false;
end;

function WayOut: Direction;
begin
    case nes.object_property(worlds.way) of
        worlds.north: Result := North;
        worlds.south: Result := South;
        worlds.west: Result := West;
    else
        Result := East;
    end;
end;

{ Two doors with the same link lead to each other. }
task GoThrough(Link: byte);
var
    Place: Area;
    Way: Direction;
begin
    nes.play_sound(sounds.steps);
    FadeOut;
    for Place in Area do
        if (Place <> Here) and FindDoor(Place, Link) then
        begin
            Way := WayOut;
            become Enter(Place,
                nes.object_x + nes.object_width div 2 + CellSize * StepX[Way],
                nes.object_y + nes.object_height div 2 + CellSize * StepY[Way], Way);
        end;
    assert(false, 'a door has no partner');
end;

task GoOutside;
begin
    if nes.find_object(Atlas[Here].Map, worlds.door) then
        GoThrough(nes.object_property(worlds.link));
end;

procedure PlayFrame;
begin
    MoveHero;
    if Boss.Stage = Fighting then
        nes.set_camera(Boss.HomeX - MiddleX, Boss.HomeY - MiddleY)
    else
        nes.follow(HeroX, HeroY);
    if nes.next_object then MeetObject;
    TendFixtures;
    MoveMonsters;
    MoveBoss;
    MoveLoose;
end;

{ A portrait borrows a palette from the monsters, so they are left out while one shows. }
procedure DrawWorld;
begin
    UpdateStatus;
    DrawHero;
    DrawPuffs;
    DrawBoss;
    DrawFixtures;
    if not IsFaceShowing then
    begin
        DrawMonsters;
        DrawLoose;
    end;
end;

end.
