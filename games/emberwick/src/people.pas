{ What each person says and does. The words themselves are in text/. }
unit People;

interface

uses Cast;

const
    PriceOfABed = 5;
    PearlsInANecklace = 5;

task TalkTo(Who: Person);

implementation

uses Dialogue, Goods, Logbook, Places, Progress, Scenes, Speech;

{ Gives true the first time only. }
function Does(Act: Deed): boolean;
begin
    Result := not (Act in Quest.Deeds);
    include(Quest.Deeds, Act);
end;

{ Most people have more to say as the embers are found. }
task Gossip(const News: array of passage);
begin
    Say(News[min(EmbersIn(Quest), high(News))]);
end;

task Keeper;
begin
    if not Has(Cutlass) then
    begin
        Say(story.maud_wakes);
        Hear(Herself, story.wren_offers);
        Hear(Maud, story.maud_sends);
        Receive(Cutlass);
        Hear(Maud, story.maud_lamps);
    end
    else if Has(Locket) then Say(story.maud_locket)
    else if not Has(GreenEmber) then Say(story.maud_wood)
    else if not Has(BlueEmber) then Say(story.maud_fen)
    else if not Has(RedEmber) then Say(story.maud_peak)
    else Say(story.maud_strand);
end;

task Chandler;
begin
    repeat
        Stock(Tonic);
        Stock(Pick);
        Stock(Oilskin);
        Choose(story.tobin_wares);
        if Choice = 0 then break;
        Sell;
        TurnTo(Tobin);
    until false;
    Say(story.tobin_bye);
end;

task Grinder;
begin
    if Has(Whetstone) then become Say(story.tinker_after);
    Say(story.tinker_hello);
    Stock(Whetstone);
    Choose(story.tinker_wares);
    if Choice > 0 then Sell;
end;

task Innkeeper;
begin
    if Has(GreenEmber) and Does(TookSoup) then
    begin
        Say(story.hetty_soup);
        become Receive(Soup);
    end;
    Ask(story.hetty_bed, [story.yes, story.no]);
    if not IsAgreed then
        Say(story.hetty_bye)
    else if not Pays(PriceOfABed) then
        Say(story.too_poor)
    else
    begin
        Play(music.lament);
        Show(screens.night);
        Gossip([story.dream_1, story.dream_2, story.dream_3, story.dream_4]);
        Rest;
        EndTalk;
        Return;
    end;
end;

task Collector;
begin
    if SoldPearls in Quest.Deeds then
        Say(story.perpetua_after)
    else if Quest.Bag[Pearl] < PearlsInANecklace then
        Say(story.perpetua_wants)
    else
    begin
        Say(story.perpetua_thanks);
        include(Quest.Deeds, SoldPearls);
        Quest.Bag[Pearl] := 0;
        Receive(Heart);
    end;
end;

{ She hands something over, and gets a reward. }
task Trade(Given: Item; Thanks: passage; Reward: Item);
begin
    dec(Quest.Bag[Given]);
    Say(Thanks);
    Receive(Reward);
end;

{ Someone asks her to find another, and pays once when she has. }
task Worry(Found, Thanked: Deed; Plea, Thanks, Afterwards: passage);
begin
    if not (Found in Quest.Deeds) then
        Say(Plea)
    else if Does(Thanked) then
    begin
        Say(Thanks);
        Receive(Purse);
    end
    else
        Say(Afterwards);
end;

task Rescue(Found: Deed; Words: passage);
begin
    Say(Words);
    EndTalk;
    nes.play_sound(sounds.steps);
    include(Quest.Deeds, Found);
end;

task Witch;
begin
    if Does(MetOdile) then
    begin
        Say(story.odile_hello);
        Receive(Tonic);
        TurnTo(Odile);
    end;
    repeat
        Ask(story.odile_asks, [story.of_widow, story.of_chapel, story.of_nothing]);
        case Choice of
            1: Say(story.odile_widow);
            2: Say(story.odile_chapel);
        else
            become Say(story.odile_bye);
        end;
    until false;
end;

task Sailor;
begin
    if Has(Locket) then become Say(story.corin_after);
    if EmbersIn(Quest) < 3 then become Say(story.corin_faint);
    Say(story.corin_hello);
    Play(music.lament);
    Show(screens.wreck);
    nes.play_sound(sounds.thunder);
    Hear(Corin, story.corin_tale);
    EndTalk;
    Return;
    Hear(Corin, story.corin_gives);
    Receive(Locket);
end;

task WallOfFog;
begin
    nes.play_sound(sounds.wail);
    if EmbersIn(Quest) < 3 then become Say(story.fog_forbids);
    if not Has(Locket) then become Say(story.fog_mocks);
    Say(story.fog_falters);
    Narrate(story.fog_lifts);
    include(Quest.Deeds, LiftedFog);
end;

task TalkTo(Who: Person);
begin
    if Who <> Wick then TurnTo(Who);
    case Who of
        Maud: Keeper;
        Tobin: Chandler;
        Tinker: Grinder;
        Hetty: Innkeeper;
        Perpetua: Collector;
        Odile: Witch;
        Corin: Sailor;
        Fog: WallOfFog;
        Rosa: Worry(FoundPip, ThankedByRosa, story.rosa_plea, story.rosa_thanks, story.rosa_after);
        Dagny: Worry(FoundUlf, ThankedByDagny,
                story.dagny_plea, story.dagny_thanks, story.dagny_after);
        LostPip: Rescue(FoundPip, story.pip_found);
        Ulf: Rescue(FoundUlf, story.ulf_found);
        Biscuit:
            begin
                nes.play_sound(sounds.miaow);
                Rescue(FoundCat, story.biscuit);
                Receive(Cat);
            end;
        Nell:
            if Has(Cat) then Trade(Cat, story.nell_thanks, Purse)
            else if FoundCat in Quest.Deeds then Say(story.nell_after)
            else Say(story.nell_plea);
        Anselm:
            if Has(Soup) then Trade(Soup, story.anselm_thanks, Heart)
            else if TookSoup in Quest.Deeds then Say(story.anselm_after)
            else Say(story.anselm_hungry);
        Garrick:
            if Has(Cutlass) then
                Gossip([story.garrick_1, story.garrick_2, story.garrick_3])
            else
                Say(story.garrick_halts);
        Silas: Gossip([story.silas_1, story.silas_2, story.silas_3, story.silas_4]);
        Jory: Gossip([story.jory_1, story.jory_2, story.jory_3, story.jory_4]);
        Odo: Gossip([story.odo_1, story.odo_2, story.odo_3]);
        Fenn: Gossip([story.fenn_1, story.fenn_2, story.fenn_3]);
        Bram: Gossip([story.bram_1, story.bram_2]);
        Rowan: Gossip([story.rowan_1, story.rowan_2]);
        Marin: Gossip([story.marin_1, story.marin_2]);
        Pip: Say(story.pip_home);
        Wick: Say(story.wick);
    else
    end;
end;

end.
