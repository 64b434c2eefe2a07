{ Walk with the arrows. A talks, opens a chest, or saves at the lamp. Start looks in the bag.
  The levels are in art/village.ldtk, which you can edit in LDtk, and the words are in text/. }
program Adventure;

uses Dialogue;

type
    Place = (Village, Shop);
    Item = (Rope, Apple);
    Deed = (MendedNet);
    Direction = (North, South, West, East);

const
    Maps: array[Place] of world = (worlds.village, worlds.shop);
    Names: array[Item] of phrase = (story.rope, story.apple);
    Prices: array[Item] of byte = (20, 3);
    { The entities that the levels can have. After adding one, say in `Examine` what it does. }
    Kinds: array[1..5] of byte =
        (worlds.door, worlds.chest, worlds.lamp, worlds.fisher, worlds.merchant);
    People = [worlds.fisher, worlds.merchant];
    StepX: array[Direction] of shortint = (0, 0, -1, 1);
    StepY: array[Direction] of shortint = (-1, 1, 0, 0);
    MostThings = 16;  { in one level }
    MostOfAnItem = 9;

var
    { This is all that is saved. Add new fields at the end, so that old saves still load. }
    Quest: record
        Here: Place;
        X, Y: word;  { the heroine's middle }
        Coins: word;
        Bag: array[Item] of byte;
        Deeds: set of Deed;
        Opened: set of 0..31;  { the numbers of chests }
    end;
    Facing: Direction = South;
    Look: nes_progress;
    Things: array[1..MostThings] of record
        Kind, Number, Width: byte;
        X, Y: word;  { the top left corner }
        Look: nes_progress;
    end;
    ThingCount: byte;
    { The text fills these in. }
    Named: phrase;
    CoinsFound: byte;

{ Levels }

procedure ShowOpen(Chest: byte);
begin
    nes.set_world_cell(Things[Chest].X, Things[Chest].Y, nes.cell_of(worlds.open_chest));
end;

procedure AddThings(Wanted: byte);
var
    First: word = 0;
begin
    while (ThingCount < MostThings) and nes.find_object(Maps[Quest.Here], Wanted, First) do
    begin
        First := nes.object_number + 1;
        inc(ThingCount);
        with Things[ThingCount] do
        begin
            Kind := Wanted;
            Number := nes.object_property(worlds.number);
            X := nes.object_x;
            Y := nes.object_y;
            Width := nes.object_width;
            if (Kind = worlds.chest) and (Number in Quest.Opened) then ShowOpen(ThingCount);
        end;
    end;
end;

procedure ShowLevel;
var
    Kind: byte;
begin
    nes.show_world(Maps[Quest.Here], max(Quest.X, 128) - 128, max(Quest.Y, 120) - 120);
    ThingCount := 0;
    for Kind in Kinds do AddThings(Kind);
end;

{ Gives the index of the thing that covers this point, or 0. }
function ThingAt(AtX, AtY: word): byte;
var
    N: byte;
begin
    for N := 1 to ThingCount do
        with Things[N] do
            if (AtX >= X) and (AtX < X + Width) and (AtY >= Y) and (AtY < Y + 16) then exit(N);
    Result := 0;
end;

{ Two doors with the same number lead to each other. She comes out one step beyond the other. }
procedure GoThrough(Number: byte);
var
    There: Place;
    First: word;
begin
    for There in Place do
    begin
        First := 0;
        while (There <> Quest.Here) and nes.find_object(Maps[There], worlds.door, First) do
        begin
            if nes.object_property(worlds.number) = Number then
            begin
                Quest.Here := There;
                Quest.X := nes.object_x + nes.object_width div 2 + 16 * StepX[Facing];
                Quest.Y := nes.object_y + 8 + 16 * StepY[Facing];
                ShowLevel;
                exit;
            end;
            First := nes.object_number + 1;
        end;
    end;
end;

{ Walking }

function IsBlocked(X, Y: word): boolean;
var
    N: byte;
begin
    N := ThingAt(X, Y);
    Result := nes.world_solid(X, Y) or (N > 0) and (Things[N].Kind in People);
end;

{ Only her feet bump into things. }
procedure Step;
var
    X, Y: word;
begin
    X := Quest.X + 2 * StepX[Facing];
    Y := Quest.Y + 2 * StepY[Facing];
    if IsBlocked(X - 4, Y) or IsBlocked(X + 3, Y) then exit;
    if IsBlocked(X - 4, Y + 6) or IsBlocked(X + 3, Y + 6) then exit;
    Quest.X := X;
    Quest.Y := Y;
end;

procedure Walk;
const
    Buttons: array[Direction] of byte =
        (nes.button_up, nes.button_down, nes.button_left, nes.button_right);
    Strides: array[Direction] of animation =
        (heroine.north, heroine.south, heroine.side, heroine.side);
var
    Way: Direction;
begin
    for Way in Direction do
        if (nes.buttons_down(1) and Buttons[Way]) <> 0 then
        begin
            Facing := Way;
            nes.animate(Look, Strides[Way]);
            Step;
            exit;
        end;
    nes.start_animation(Look, Strides[Facing]);
end;

{ Conversations }

task TalkToFisher;
begin
    if MendedNet in Quest.Deeds then
        Say(story.fisher_after)
    else if Quest.Bag[Rope] > 0 then
    begin
        dec(Quest.Bag[Rope]);
        include(Quest.Deeds, MendedNet);
        nes.play_sound(sounds.fanfare);
        Say(story.fisher_thanks);
    end
    else
    begin
        Ask(story.fisher_asks, [story.yes, story.no]);
        if Choice = 1 then Say(story.fisher_hints) else Say(story.fisher_sighs);
    end;
end;

{ A row's value is its item's number plus 1, because 0 means that the player has backed out. }
task TalkToMerchant;
var
    Ware: Item;
begin
    for Ware in Item do
        if Quest.Bag[Ware] < MostOfAnItem then Offer(ord(Ware) + 1, Names[Ware], Prices[Ware]);
    Choose(story.wares);
    if Choice = 0 then exit;
    Ware := Item(Choice - 1);
    if Quest.Coins < Prices[Ware] then become Say(story.too_poor);
    Quest.Coins -= Prices[Ware];
    inc(Quest.Bag[Ware]);
    Named := Names[Ware];
    nes.play_sound(sounds.coin);
    Say(story.bought);
end;

task LookInBag;
var
    Owned: Item;
begin
    for Owned in Item do
        if Quest.Bag[Owned] > 0 then Offer(ord(Owned) + 1, Names[Owned], Quest.Bag[Owned]);
    Choose(story.bag);
    if Choice = ord(Apple) + 1 then
    begin
        dec(Quest.Bag[Apple]);
        Say(story.eaten);
    end;
end;

task OpenChest(N: byte);
begin
    if Things[N].Number in Quest.Opened then exit;
    include(Quest.Opened, Things[N].Number);
    ShowOpen(N);
    CoinsFound := 50;
    Quest.Coins += CoinsFound;
    nes.play_sound(sounds.coin);
    Say(story.found);
end;

task OfferToSave;
begin
    Ask(story.save, [story.yes, story.no]);
    if Choice <> 1 then exit;
    nes.save(0, Quest);
    Say(story.saved);
end;

{ Deals with whatever is in front of her. She can talk across a counter. }
task Examine;
var
    X, Y: word;
    N: byte;
begin
    X := Quest.X + 12 * StepX[Facing];
    Y := Quest.Y + 3 + 12 * StepY[Facing];
    if nes.world_kind(X, Y) = worlds.counter then Y += 16 * StepY[Facing];
    N := ThingAt(X, Y);
    if N > 0 then
        case Things[N].Kind of
            worlds.fisher: TalkToFisher;
            worlds.merchant: TalkToMerchant;
            worlds.chest: OpenChest(N);
            worlds.lamp: OfferToSave;
        else
        end;
end;

{ The game }

task FadeTo(Brightness: byte);
begin
    nes.fade_to(Brightness, 3);
    while nes.fading() do yield;
end;

task Play(IsNew: boolean);
var
    N: byte;
begin
    if IsNew then Say(story.welcome);
    repeat
        CloseBox;
        yield;
        Walk;
        nes.follow(Quest.X, Quest.Y);
        BoxAtTop := Quest.Y - nes.camera_y > 140;
        N := ThingAt(Quest.X, Quest.Y);
        if (N > 0) and (Things[N].Kind = worlds.door) then
        begin
            FadeTo(0);
            GoThrough(Things[N].Number);
            FadeTo(4);
        end
        else if nes.controller_pressed(1, nes.button_a) then Examine
        else if nes.controller_pressed(1, nes.button_start) then LookInBag;
    until false;
end;

procedure DrawEveryone;
var
    N: byte;
begin
    nes.draw(Look.Frame, Quest.X, Quest.Y, Facing = West);
    for N := 1 to ThingCount do
        with Things[N] do
            if Kind in People then
            begin
                if Kind = worlds.fisher then
                    nes.animate(Look, folk.fisher)
                else
                    nes.animate(Look, folk.merchant);
                nes.draw(Look.Frame, X + 8, Y + 8);
            end;
end;

var
    Director: Play;
    HasSaved: boolean;

procedure Update;
begin
    resume(Director);
    DrawEveryone;
end;

begin
    HasSaved := nes.load(0, Quest);
    if not HasSaved and nes.find_object(worlds.village, worlds.start) then
    begin
        Quest.X := nes.object_x + 8;
        Quest.Y := nes.object_y + 8;
    end;
    nes.start_animation(Look, heroine.south);
    ShowLevel;
    start(Director, not HasSaved);
    nes.on_update(Update);
    nes.run;
end.
