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
{ Draws the whole bar, on a world that has just been shown. }
procedure DrawStatus;
{ Printing takes time, so call this in each frame with the next Part. Those past 4 are empty. }
procedure DrawPart(Part: byte);

implementation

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

procedure DrawPart(Part: byte);
begin
    case Part of
        0: nes.fill_tiles(4, Row, Hearts, 1, FullHeart);
        1: nes.fill_tiles(4 + Hearts, Row, MaxHearts - Hearts, 1, EmptyHeart);
        2: nes.print_digits(12, Row, Coins, 2);
        3: nes.print_digits(18, Row, Lives, 1);
        4: nes.print_digits(22, Row, Score, 5);
    end;
end;

procedure DrawStatus;
var
    Part: byte;
begin
    nes.draw_attribute(1, 0, AllGold);
    nes.draw_attribute(2, 0, AllGold);
    nes.draw_attribute(4, 0, LeftGold);
    nes.fill_tiles(11, Row, 1, 1, CoinIcon);
    nes.fill_tiles(17, Row, 1, 1, LifeIcon);
    nes.print_char(27, Row, '0');
    for Part := 0 to 4 do DrawPart(Part);
end;

end.
