{ Who is who: each person's name in the levels, figure and portrait. }
unit Cast;

interface

type
    Person = (Maud, Tobin, Hetty, Garrick, Silas, Jory, Nell, Odo, Fenn, Perpetua, Rosa, LostPip,
        Pip, Odile, Anselm, Rowan, Bram, Tinker, Marin, Dagny, Ulf, Biscuit, Herself, Father,
        Corin, Wick, Fog, HerselfInFog, Selka);
    Role = record
        Kind: byte;
        Figure: animation;
        Face: frame;
        Tint: nes_color;  { of the hair and the clothes, in the portrait }
    end;

const
    Spirits = [Corin..Selka];  { drawn pale, like the ghosts whose palette a portrait borrows }
    Roles: array[Person] of Role = (
        (Kind: worlds.maud; Figure: townsfolk.maud; Face: maud_face.all_0; Tint: $10),
        (Kind: worlds.tobin; Figure: townsfolk.tobin; Face: tobin_face.all_0; Tint: $07),
        (Kind: worlds.hetty; Figure: townsfolk.hetty; Face: hetty_face.all_0; Tint: $15),
        (Kind: worlds.garrick; Figure: townsfolk.garrick; Face: garrick_face.all_0; Tint: $12),
        (Kind: worlds.silas; Figure: townsfolk.silas; Face: silas_face.all_0; Tint: $10),
        (Kind: worlds.jory; Figure: townsfolk.jory; Face: jory_face.all_0; Tint: $1A),
        (Kind: worlds.nell; Figure: townsfolk.nell; Face: nell_face.all_0; Tint: $28),
        (Kind: worlds.odo; Figure: townsfolk.odo; Face: odo_face.all_0; Tint: $06),
        (Kind: worlds.fenn; Figure: townsfolk.fenn; Face: fenn_face.all_0; Tint: $18),
        (Kind: worlds.perpetua; Figure: townsfolk.perpetua; Face: perpetua_face.all_0; Tint: $14),
        (Kind: worlds.rosa; Figure: townsfolk.rosa; Face: rosa_face.all_0; Tint: $07),
        (Kind: worlds.pip; Figure: outlanders.pip; Face: pip_face.all_0; Tint: $17),
        (Kind: worlds.pip_home; Figure: outlanders.pip; Face: pip_face.all_0; Tint: $17),
        (Kind: worlds.odile; Figure: outlanders.odile; Face: odile_face.all_0; Tint: $13),
        (Kind: worlds.anselm; Figure: outlanders.anselm; Face: anselm_face.all_0; Tint: $00),
        (Kind: worlds.rowan; Figure: outlanders.rowan; Face: rowan_face.all_0; Tint: $16),
        (Kind: worlds.bram; Figure: outlanders.bram; Face: bram_face.all_0; Tint: $28),
        (Kind: worlds.tinker; Figure: outlanders.tinker; Face: tinker_face.all_0; Tint: $06),
        (Kind: worlds.marin; Figure: outlanders.marin; Face: marin_face.all_0; Tint: $1C),
        (Kind: worlds.dagny; Figure: outlanders.dagny; Face: dagny_face.all_0; Tint: $16),
        (Kind: worlds.ulf; Figure: outlanders.ulf; Face: ulf_face.all_0; Tint: $11),
        (Kind: worlds.biscuit; Figure: outlanders.biscuit; Face: biscuit_face.all_0; Tint: $17),
        (Face: wren_face.all_0; Tint: $16),
        (Face: father_face.all_0; Tint: $17),
        (Kind: worlds.corin; Figure: ghosts.corin; Face: corin_face.all_0; Tint: $11),
        (Kind: worlds.wick; Figure: ghosts.wick),
        (Kind: worlds.fog; Figure: ghosts.fog; Face: widow_face.all_0; Tint: $03),
        (Face: wren_face.all_0; Tint: $03),
        (Face: selka_face.all_0; Tint: $11));

function WhoIs(Kind: byte): Person;
{ Some come and go as the story moves on. }
function IsAbout(Who: Person): boolean;

implementation

uses Progress;

function WhoIs(Kind: byte): Person;
begin
    Result := low(Person);
    while Roles[Result].Kind <> Kind do inc(Result);
end;

function IsAbout(Who: Person): boolean;
begin
    case Who of
        LostPip: Result := not (FoundPip in Quest.Deeds);
        Pip: Result := FoundPip in Quest.Deeds;
        Biscuit: Result := not (FoundCat in Quest.Deeds);
        Ulf: Result := not (FoundUlf in Quest.Deeds);
        Fog: Result := not (LiftedFog in Quest.Deeds);
    else
        Result := true;
    end;
end;

end.
