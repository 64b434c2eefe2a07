var
    Rng: byte;
    SeedPort: byte absolute $5000;
    ChecksumPort: word absolute $5002;

function Rand: byte;
begin
    Rng := Rng * 13 + 7;
    Rand := Rng xor (Rng shr 3);
end;

procedure WorkByHand; external;
