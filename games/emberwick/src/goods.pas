{ The things that she can own: getting them, buying them, and looking through her bag. }
unit Goods;

interface

uses Progress;

var
    Named: phrase;  { the item that the text is speaking of }

task Receive(Thing: Item);
{ Puts it on the shop's next menu, unless she has no room for it. }
procedure Stock(Thing: Item);
{ Sells the item that was just picked from that menu. }
task Sell;
function Pays(Price: byte): boolean;
task LookInBag;

implementation

uses Dialogue, Heroine, Speech;

const
    Catalogue: array[Item] of record
        Name: phrase;
        About: passage;
        Look: frame;
        Price: byte;
    end = (
        (Name: story.tonic; About: story.about_tonic; Look: loot.all_3; Price: 20),
        (Name: story.cutlass; About: story.about_cutlass; Look: gear.all_0),
        (Name: story.lantern; About: story.about_lantern; Look: gear.all_1),
        (Name: story.pick; About: story.about_pick; Look: gear.all_2; Price: 80),
        (Name: story.boots; About: story.about_boots; Look: gear.all_3),
        (Name: story.oilskin; About: story.about_oilskin; Look: gear.all_4; Price: 150),
        (Name: story.whetstone; About: story.about_whetstone; Look: gear.all_5; Price: 100),
        (Name: story.locket; About: story.about_locket; Look: gear.all_6),
        (Name: story.soup; About: story.about_soup; Look: gear.all_7),
        (Name: story.cat; About: story.about_cat; Look: gear.all_8),
        (Name: story.green_ember; About: story.about_green_ember; Look: loot.all_0),
        (Name: story.blue_ember; About: story.about_blue_ember; Look: loot.all_1),
        (Name: story.red_ember; About: story.about_red_ember; Look: loot.all_2),
        (Name: story.key; About: story.about_key; Look: loot.all_4),
        (Name: story.pearl; About: story.about_pearl; Look: loot.all_5),
        (Name: story.heart; About: story.about_heart; Look: loot.all_6),
        (Name: story.purse; About: story.about_purse; Look: loot.all_7));
    Embers = [GreenEmber..RedEmber];
    Counted = [Tonic, Key, Pearl];
    MostTonics = 3;

{ A menu's values start at 1, since 0 means that the player has backed out. }
function ValueOf(Thing: Item): byte;
begin
    Result := ord(Thing) + 1;
end;

function Picked: Item;
begin
    Result := Item(Choice - 1);
end;

task Receive(Thing: Item);
var
    IsNew: boolean;
begin
    EndTalk;
    IsNew := not Has(Thing);
    Gain(Thing);
    Named := Catalogue[Thing].Name;
    HoldUp(Catalogue[Thing].Look);
    if Thing in Embers then nes.play_jingle(sounds.ember) else nes.play_jingle(sounds.found);
    Say(story.got);
    if IsNew then Say(Catalogue[Thing].About);
    LowerArms;
end;

procedure Stock(Thing: Item);
begin
    if not Has(Thing) or (Thing = Tonic) and (Quest.Bag[Tonic] < MostTonics) then
        Offer(ValueOf(Thing), Catalogue[Thing].Name, Catalogue[Thing].Price);
end;

function Pays(Price: byte): boolean;
begin
    Result := Quest.Coins >= Price;
    if Result then Quest.Coins -= Price;
end;

task Sell;
begin
    if Pays(Catalogue[Picked].Price) then Receive(Picked) else Say(story.too_poor);
end;

task Drink;
begin
    Ask(story.drink, [story.yes, story.no]);
    if IsAgreed then
    begin
        dec(Quest.Bag[Tonic]);
        Heal;
        nes.play_sound(sounds.mend);
    end;
end;

task LookInBag;
var
    Thing: Item;
begin
    for Thing in Item do
        if Has(Thing) then
            if Thing in Counted then
                Offer(ValueOf(Thing), Catalogue[Thing].Name, Quest.Bag[Thing])
            else
                Offer(ValueOf(Thing), Catalogue[Thing].Name);
    Choose(story.bag);
    if Choice = 0 then exit;
    if (Picked = Tonic) and (Quest.Health < Quest.MaxHealth) then
        Drink
    else
    begin
        HoldUp(Catalogue[Picked].Look);
        Say(Catalogue[Picked].About);
        LowerArms;
    end;
end;

end.
