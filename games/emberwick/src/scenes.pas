{ The parts of the story that are told in pictures. }
unit Scenes;

interface

{ Fades over to a picture. What is said next goes in a box beneath it. }
task Show(Picture: screen);
procedure Centre(Row: byte; Words: phrase);
task Prologue;
task Epilogue;
task Defeat;

implementation

uses Cast, Dialogue, Places, Speech;

task Show(Picture: screen);
begin
    EndTalk;
    FadeOut;
    nes.show_status(0);
    nes.show_screen(Picture);
    FrameBoxes(3, false);
    FadeIn;
end;

procedure Centre(Row: byte; Words: phrase);
var
    Line: string[25];
begin
    Line := TextOf(Words);
    nes.print((32 - length(Line)) div 2, Row, Line);
end;

task Prologue;
begin
    Play(music.legend);
    Show(screens.fleet);
    nes.play_sound(sounds.gull);
    Say(story.prologue_fleet);
    Hear(Father, story.prologue_father);
    Show(screens.storm);
    nes.play_sound(sounds.thunder);
    Say(story.prologue_storm);
    Show(screens.widow);
    nes.play_sound(sounds.wail);
    Say(story.prologue_widow);
    EndTalk;
end;

task Epilogue;
begin
    Show(screens.beacon);
    nes.play_jingle(sounds.ember);
    Say(story.ending_beacon);
    Show(screens.reunion);
    nes.play_sound(sounds.bell);
    Say(story.ending_ship);
    Hear(Corin, story.ending_corin);
    Hear(Selka, story.ending_selka);
    Play(music.homecoming);
    Show(screens.dawn);
    nes.play_sound(sounds.foghorn);
    Say(story.ending_dawn);
    Hear(Father, story.ending_father);
    Hear(Maud, story.ending_maud);
    EndTalk;
    nes.play_sound(sounds.gull);
    Centre(22, story.the_end);
    Centre(25, story.thanks);
end;

task Defeat;
begin
    Play(music.snuffed);
    yield 60;
    Show(screens.snuffed);
    Say(story.defeat);
    EndTalk;
end;

end.
