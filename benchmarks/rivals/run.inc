begin
    Prepare;
    Rng := SeedPort;
    {$ifdef BY_HAND} WorkByHand {$else} Work {$endif};
    ChecksumPort := 0;
    Rng := Outcome;
    SeedPort := Rng;
    nes.run;
end.
