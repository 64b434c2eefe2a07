{ The objects near the camera that stay where the level has them: people, doors, chests, gates. }
unit Fixtures;

interface

const
    MostFixtures = 16;
    Nothing = 255;

type
    Fixture = record
        Kind: byte;     { its entity in LDtk, or 0 for a free place }
        Detail: byte;   { who it is, what it says or holds, a door's link, or a gate's count }
        Flag: byte;
        X, Y, Number: word;
        HalfWidth, HalfHeight: byte;
        Look: nes_progress;
    end;

var
    Nearby: array[0..MostFixtures - 1] of Fixture;

{ Takes in the current object. }
procedure AddFixture;
{ Gives the index of the one that covers this point, or `Nothing`. }
function FixtureAt(X, Y: word): byte;
function IsSomeoneAt(X, Y: word): boolean;
{ Opens, pulls or lights it, for good. }
procedure Trigger(N: byte);
{ Call it once a frame. }
procedure TendFixtures;
procedure DrawFixtures;
procedure ClearFixtures;

implementation

uses Cast, Effects, Progress, Space, Timing;

var
    Count: byte;  { no place from this one on is in use }

{ A level always loads as it was drawn, so this brings a cell up to date with the flags. }
procedure ShowTriggered(N: byte);
begin
    with Nearby[N] do
        case Kind of
            worlds.chest: nes.set_world_cell(X, Y, nes.cell_of(worlds.open_chest));
            worlds.lever: nes.set_world_cell(X, Y, nes.cell_of(worlds.pulled));
            worlds.lock, worlds.gate:
                begin
                    if nes.world_solid(X, Y) then nes.clear_world_cell(X, Y);
                    Kind := 0;
                end;
        else
        end;
end;

function IsTriggered(N: byte): boolean;
var
    Other: byte;
begin
    with Nearby[N] do
    begin
        if Kind = worlds.gate then
            for Other := Flag to Flag + Detail - 1 do
                if not (Other in Quest.Flags) then exit(false);
        Result := Flag in Quest.Flags;
    end;
end;

procedure Trigger(N: byte);
begin
    include(Quest.Flags, Nearby[N].Flag);
    ShowTriggered(N);
end;

function DetailOfObject: byte;
begin
    case nes.object_kind of
        worlds.person: Result := ord(WhoIs(nes.object_property(worlds.who)));
        worlds.sign: Result := nes.object_property(worlds.says);
        worlds.chest: Result := nes.object_property(worlds.holds);
        worlds.door: Result := nes.object_property(worlds.link);
    else
        Result := nes.object_property(worlds.count);
    end;
end;

procedure AddFixture;
var
    N: byte;
begin
    N := 0;
    while (N < Count) and (Nearby[N].Kind <> 0) do inc(N);
    assert(N < MostFixtures, 'too many objects together');
    if N = MostFixtures then exit;
    Count := max(Count, N + 1);
    with Nearby[N] do
    begin
        Kind := nes.object_kind;
        Detail := DetailOfObject;
        Flag := nes.object_property(worlds.flag);
        Number := nes.object_number;
        HalfWidth := nes.object_width div 2;
        HalfHeight := nes.object_height div 2;
        X := nes.object_x + HalfWidth;
        Y := nes.object_y + HalfHeight;
        if (Kind = worlds.person) and (Person(Detail) = Garrick) and Has(Cutlass) then
        begin  { he stands aside }
            X += CellSize;
            Y += CellSize;
        end;
    end;
    if IsTriggered(N) then ShowTriggered(N);
end;

function FixtureAt(X, Y: word): byte;
var
    N: byte;
begin
    for N := 1 to Count do
        if (Nearby[N - 1].Kind <> 0)
            and IsWithin(X, Nearby[N - 1].X, Nearby[N - 1].HalfWidth)
            and IsWithin(Y, Nearby[N - 1].Y, Nearby[N - 1].HalfHeight) then exit(N - 1);
    Result := Nothing;
end;

function IsSomeoneAt(X, Y: word): boolean;
var
    N: byte;
begin
    for N := 1 to Count do
        if (Nearby[N - 1].Kind = worlds.person)
            and IsWithin(X, Nearby[N - 1].X, 13)
            and IsWithin(Y, Nearby[N - 1].Y, 12) then exit(true);
    Result := false;
end;

{ Nothing here is urgent, so each frame looks at only one of them. }
procedure TendFixtures;
var
    N: byte;
begin
    N := Cycle(MostFixtures);
    with Nearby[N] do
        if Kind = 0 then
            exit
        else if IsFarFromView(X, Y) then
        begin
            nes.release_object(Number);
            Kind := 0;
        end
        else if (Kind = worlds.gate) and IsTriggered(N) then
        begin
            nes.play_sound(sounds.gate);
            Puff(X, Y);
            ShowTriggered(N);
        end;
end;

procedure DrawFixtures;
var
    N: byte;
begin
    for N := 1 to Count do
        with Nearby[N - 1] do
            if Kind = worlds.person then
            begin
                nes.animate(Look, Roles[Person(Detail)].Figure);
                if IsAbout(Person(Detail)) then nes.draw(Look.Frame, X, Y) else Kind := 0;
            end
            else if (Kind = worlds.brazier) and (Flag in Quest.Flags) then
            begin
                nes.animate(Look, bits.flame);
                nes.draw(Look.Frame, X, Y - 6);
            end;
end;

procedure ClearFixtures;
begin
    fillchar(Nearby, sizeof(Nearby), 0);
    Count := 0;
end;

end.
