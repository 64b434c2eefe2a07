{ Small things that do something when they touch the heroine: coins, hearts and monsters' shots. }
unit Loose;

interface

{ Leaves so many coins there, or a heart if she could do with one. }
procedure DropPrize(X, Y: word; Coins: byte);
{ The speeds are in pixels a frame. }
procedure Shoot(X, Y: word; SpeedX, SpeedY: shortint);
procedure MoveLoose;
procedure DrawLoose;
procedure ClearLoose;

implementation

uses Heroine, Progress, Space;

const
    MostThings = 10;
    ShotFrames = 80;
    PrizeFrames = 255;

type
    Sort = (Coin, SmallHeart, Shot);
    Thing = record
        Kind: Sort;
        Life: byte;  { in frames; 0 for a free place }
        X, Y: word;
        SpeedX, SpeedY: shortint;
        Worth: byte;
    end;

var
    Things: array[0..MostThings - 1] of Thing;

procedure Add(Kind: Sort; Life: byte; X, Y: word; SpeedX, SpeedY: shortint; Worth: byte);
var
    N: byte;
begin
    for N := 0 to MostThings - 1 do
        if Things[N].Life = 0 then
        begin
            Things[N].Kind := Kind;
            Things[N].Life := Life;
            Things[N].X := X;
            Things[N].Y := Y;
            Things[N].SpeedX := SpeedX;
            Things[N].SpeedY := SpeedY;
            Things[N].Worth := Worth;
            exit;
        end;
end;

procedure DropPrize(X, Y: word; Coins: byte);
begin
    if (Quest.Health < Quest.MaxHealth) and (nes.random_byte() < 110) then
        Add(SmallHeart, PrizeFrames, X, Y, 0, 0, 2)
    else
        Add(Coin, PrizeFrames, X, Y, 0, 0, Coins);
end;

procedure Shoot(X, Y: word; SpeedX, SpeedY: shortint);
begin
    if (SpeedX <> 0) or (SpeedY <> 0) then Add(Shot, ShotFrames, X, Y, SpeedX, SpeedY, 1);
end;

procedure Touch(var It: Thing);
begin
    It.Life := 0;
    case It.Kind of
        Shot: HurtHero(It.Worth, It.X, It.Y);
        Coin:
            begin
                nes.play_sound(sounds.coin);
                Earn(It.Worth);
            end;
        SmallHeart:
            begin
                nes.play_sound(sounds.mend);
                Heal(It.Worth);
            end;
    end;
end;

procedure MoveLoose;
const
    Reach: array[Sort] of byte = (13, 13, 7);
var
    N: byte;
begin
    for N := 0 to MostThings - 1 do
        with Things[N] do
            if Life > 0 then
            begin
                dec(Life);
                X += SpeedX;
                Y += SpeedY;
                if IsWithin(X, HeroX, Reach[Kind]) and IsWithin(Y, HeroY, Reach[Kind]) then
                    Touch(Things[N]);
            end;
end;

procedure DrawLoose;
const
    Looks: array[Sort, boolean] of frame = (
        (bits.coin_0, bits.coin_1), (bits.heart_0, bits.heart_0), (bits.shot_0, bits.shot_1));
var
    N: byte;
begin
    for N := 0 to MostThings - 1 do
        with Things[N] do
            if Life > 0 then nes.draw(Looks[Kind, (Life and 8) <> 0], X, Y);
end;

procedure ClearLoose;
begin
    fillchar(Things, sizeof(Things), 0);
end;

end.
