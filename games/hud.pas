{ The strip above the garden: hearts, lamps and one line of text. }
unit Hud;

interface

const
    MaxHearts = 3;
    MaxLamps = 10;

var
    Hearts: 0..MaxHearts;
    Lamps: 0..MaxLamps;

procedure Announce(const Text: string);
procedure DrawHud;

implementation

const
    { Places in assets/hud.png, which has the letters at their character codes. }
    HeartTile = 1;
    LampTiles: array[boolean] of byte = (3, 2);

var
    Banner: string[28];
    Column: byte;

procedure Announce(const Text: string);
begin
    Banner := Text;
end;

function StatusTile(X: byte): byte;
begin
    if X - 2 < Hearts then
        exit(HeartTile);
    if X in [20..19 + MaxLamps] then
        exit(LampTiles[X - 20 < Lamps]);
    exit(0);
end;

function BannerTile(X: byte): byte;
var
    Letter: byte;
begin
    Letter := X - (30 - length(Banner)) div 2;
    if (Letter >= 1) and (Letter <= length(Banner)) then
        exit(ord(Banner[Letter]));
    exit(0);
end;

{ Only four tiles can change in a frame, so each call redraws the next two columns. }
procedure DrawHud;
begin
    repeat
        nes.set_tile(Column, 2, StatusTile(Column));
        nes.set_tile(Column, 3, BannerTile(Column));
        Column := (Column + 1) mod 32;
    until not odd(Column);
end;

end.
