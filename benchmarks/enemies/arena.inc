{ What both versions share: sixteen guards who patrol, rest, and charge a player who comes near. }
type
    TGuard = record
        X: word;  { in 256ths of a pixel }
        Y, Home: byte;
    end;
var
    Guards: array[0..15] of TGuard;
    PlayerX, PlayerY, Hits: byte;
    Checksum: word;
    SeedPort: byte absolute $5000;
    ChecksumPort: word absolute $5002;

function IsNear(N, Reach: byte): boolean;
begin
    IsNear := (byte(hi(Guards[N].X) - PlayerX + Reach) < 2 * Reach)
        and (byte(Guards[N].Y - PlayerY + Reach) < 2 * Reach);
end;

procedure Charge(N: byte);
begin
    with Guards[N] do
    begin
        if hi(X) < PlayerX then inc(X, $180) else dec(X, $180);
        if Y < PlayerY then inc(Y) else dec(Y);
    end;
    if IsNear(N, 8) then inc(Hits);
end;
