{ The hearts, coins, lives and score, and the bar that shows them. }
unit Status;

interface

const
    MaxHearts = 4;

var
    Hearts, Coins, Lives: byte;
    Score: word;  { in tens }

procedure AddScore(Tens: byte);
procedure AddCoins(Count: byte);
procedure DrawScore(X, Y: byte);
{ Draws the whole bar, on a world that has just been shown. }
procedure DrawStatus;
{ Call it once a frame. }
procedure UpdateStatus;

implementation

uses Timing;

const
    Row = 2;
    { Tiles of status.png }
    FullHeart = 1;
    EmptyHeart = 2;
    CoinIcon = 3;
    LifeIcon = 4;
    { Attribute bytes, which give palette 3 to a square of 4x4 tiles or to its left half }
    AllGold = $FF;
    LeftGold = $33;

procedure AddScore(Tens: byte);
begin
    inc(Score, min(Tens, high(word) - Score));
end;

procedure AddCoins(Count: byte);
begin
    nes.play_sound(sounds.coin);
    AddScore(Count);
    inc(Coins, Count);
    if Coins >= 100 then
    begin
        dec(Coins, 100);
        Lives := min(Lives + 1, 9);
        nes.play_sound(sounds.life);
    end;
end;

procedure DrawHearts;
begin
    nes.fill_tiles(4, Row, Hearts, 1, FullHeart);
    nes.fill_tiles(4 + Hearts, Row, MaxHearts - Hearts, 1, EmptyHeart);
end;

procedure DrawCoins;
begin
    nes.print_digits(12, Row, Coins, 2);
    nes.print_digits(18, Row, Lives, 1);
end;

procedure DrawScore(X, Y: byte);
begin
    nes.print_digits(X, Y, Score, 5);
    nes.print_char(X + 5, Y, '0');
end;

procedure DrawStatus;
begin
    nes.draw_attribute(1, 0, AllGold);
    nes.draw_attribute(2, 0, AllGold);
    nes.draw_attribute(4, 0, LeftGold);
    nes.fill_tiles(11, Row, 1, 1, CoinIcon);
    nes.fill_tiles(17, Row, 1, 1, LifeIcon);
    DrawHearts;
    DrawCoins;
    DrawScore(22, Row);
end;

{ Printing takes time, so only one part is drawn in a frame. The others get their turns later. }
procedure UpdateStatus;
begin
    if Changed(Hearts) then DrawHearts
    else if Changed(Coins) then DrawCoins
    else if Changed(lo(Score)) then DrawScore(22, Row);
end;

end.
