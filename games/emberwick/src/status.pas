{ The bar at the top of the picture: hearts, embers, keys and coins. }
unit Status;

interface

uses Progress;

{ Draws the whole bar, on a world that has just been shown. }
procedure DrawStatus(PlaceName: phrase);
{ Call it once a frame. }
procedure UpdateStatus;

implementation

uses Dialogue, Timing;

const
    NameRow = 1;
    Row = 2;
    { Tiles of art/status.png }
    FullHeart = 1;
    HalfHeart = 2;
    EmptyHeart = 3;
    CoinIcon = 4;
    KeyIcon = 5;
    EmberIcon = 6;
    { Gives palette 3, which is a warm one in every level, to the lower half of 4x4 tiles. }
    WarmBelow = $F0;

procedure DrawHearts;
var
    Full: byte;
begin
    Full := Quest.Health div 2;
    nes.fill_tiles(2, Row, Full, 1, FullHeart);
    nes.fill_tiles(2 + Full, Row, Quest.MaxHealth div 2 - Full, 1, EmptyHeart);
    if odd(Quest.Health) then nes.set_tile(2 + Full, Row, HalfHeart);
end;

procedure DrawFinds;
begin
    nes.fill_tiles(16, Row, EmbersIn(Quest), 1, EmberIcon);
    nes.print_digits(22, Row, Quest.Bag[Key], 1);
    nes.print_digits(26, Row, Quest.Coins, 3);
end;

procedure DrawStatus(PlaceName: phrase);
var
    Column: byte;
begin
    for Column := 0 to 7 do nes.draw_attribute(Column, 0, WarmBelow);
    nes.clear_tiles(2, NameRow, 28, 1);
    nes.print(2, NameRow, TextOf(PlaceName));
    nes.set_tile(21, Row, KeyIcon);
    nes.set_tile(25, Row, CoinIcon);
    DrawHearts;
    DrawFinds;
end;

{ Printing takes time, so only one part is drawn in a frame. The others get their turns later. }
procedure UpdateStatus;
begin
    if Changed(Quest.Health) or Changed(Quest.MaxHealth) then DrawHearts
    else if Changed(lo(Quest.Coins)) or Changed(Quest.Bag[Key]) then DrawFinds;
end;

end.
