{ What the signs, books and stones say. }
unit Notices;

interface

function WordsOn(Notice: byte): passage;

implementation

function WordsOn(Notice: byte): passage;
begin
    case Notice of
        worlds.sign_town: Result := story.sign_town;
        worlds.sign_cape: Result := story.sign_cape;
        worlds.sign_wood: Result := story.sign_wood;
        worlds.sign_fen: Result := story.sign_fen;
        worlds.sign_peak: Result := story.sign_peak;
        worlds.sign_strand: Result := story.sign_strand;
        worlds.sign_cross: Result := story.sign_cross;
        worlds.sign_inn: Result := story.sign_inn;
        worlds.sign_shop: Result := story.sign_shop;
        worlds.sign_quay: Result := story.sign_quay;
        worlds.sign_manor: Result := story.sign_manor;
        worlds.book_keepers: Result := story.book_keepers;
        worlds.book_pearls: Result := story.book_pearls;
        worlds.book_herbs: Result := story.book_herbs;
        worlds.book_stars: Result := story.book_stars;
        worlds.sign_oak: Result := story.sign_oak;
        worlds.sign_paths: Result := story.sign_paths;
        worlds.sign_wreck: Result := story.sign_wreck;
        worlds.sign_hut: Result := story.sign_hut;
        worlds.sign_chapel: Result := story.sign_chapel;
        worlds.grave_corin: Result := story.grave_corin;
        worlds.sign_mine: Result := story.sign_mine;
        worlds.sign_snowman: Result := story.sign_snowman;
        worlds.sign_climb: Result := story.sign_climb;
        worlds.tablet_oak: Result := story.tablet_oak;
        worlds.tablet_fire: Result := story.tablet_fire;
        worlds.tablet_chapel: Result := story.tablet_chapel;
        worlds.tablet_water: Result := story.tablet_water;
        worlds.tablet_abbot: Result := story.tablet_abbot;
        worlds.tablet_mine: Result := story.tablet_mine;
        worlds.tablet_golem: Result := story.tablet_golem;
        worlds.diary_1: Result := story.diary_1;
        worlds.diary_2: Result := story.diary_2;
        worlds.diary_3: Result := story.diary_3;
        worlds.diary_4: Result := story.diary_4;
    else
        Result := story.sign_worn;
    end;
end;

end.
