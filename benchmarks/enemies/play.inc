var I, Frame: byte;
begin
    PlayerX := SeedPort;
    for I := 0 to 15 do
    begin
        Guards[I].X := word(I) * $0D00 + $1000;
        Guards[I].Y := I * 13 + 10;
        Guards[I].Home := Guards[I].Y;
        Spawn(I);
    end;
    for Frame := 0 to 239 do
    begin
        inc(PlayerX);
        PlayerY := Frame;
        Think;
    end;
    Checksum := Hits;
    for I := 0 to 15 do Checksum := Checksum * 3 + Guards[I].X + Guards[I].Y;
    ChecksumPort := Checksum;
    nes.run;
