{ All that a saved game holds. New members and fields go at the end, so that old saves still load. }
unit Progress;

interface

type
    Area = (Home, Town, Shop, Inn, Manor, Cottage, Hut, Cabin, Isle, Wood, Strand, Fen, Peak,
        Oak, Chapel, Mine, Tower);
    Item = (Tonic, Cutlass, Lantern, Pick, Boots, Oilskin, Whetstone, Locket, Soup, Cat,
        GreenEmber, BlueEmber, RedEmber, Key, Pearl, Heart, Purse);
    Deed = (FoundPip, ThankedByRosa, FoundCat, TookSoup, SoldPearls, MetOdile, FoundUlf,
        ThankedByDagny, LiftedFog);
    Journey = record
        Name: string[6];
        { Where it goes on after a load or a defeat. }
        Refuge: Area;
        RefugeX, RefugeY: word;
        Health, MaxHealth: byte;  { in half hearts }
        Coins: word;
        Bag: array[Item] of byte;
        Deeds: set of Deed;
        Flags: set of 0..127;     { the chests, locks and levers, as the levels number them }
    end;

const
    MostCoins = 999;
    MostHearts = 12;

var
    Quest: Journey;
    Slot: byte;

function Has(Thing: Item): boolean;
function EmbersIn(const It: Journey): byte;
procedure Earn(Coins: byte);
procedure Heal(HalfHearts: byte = 2 * MostHearts);
procedure Gain(Thing: Item);

implementation

const
    CoinsInAPurse = 40;

function Has(Thing: Item): boolean;
begin
    Result := Quest.Bag[Thing] > 0;
end;

function EmbersIn(const It: Journey): byte;
begin
    Result := It.Bag[GreenEmber] + It.Bag[BlueEmber] + It.Bag[RedEmber];
end;

procedure Earn(Coins: byte);
begin
    Quest.Coins := min(Quest.Coins + Coins, MostCoins);
end;

procedure Heal(HalfHearts: byte);
begin
    Quest.Health := min(Quest.Health + HalfHearts, Quest.MaxHealth);
end;

procedure Gain(Thing: Item);
begin
    case Thing of
        Purse: Earn(CoinsInAPurse);
        Heart:
            begin
                Quest.MaxHealth := min(Quest.MaxHealth + 2, 2 * MostHearts);
                Heal;
            end;
    else
        inc(Quest.Bag[Thing]);
    end;
end;

end.
