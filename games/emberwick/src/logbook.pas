{ The three saved games, which the story calls logs. }
unit Logbook;

interface

var
    { What the menu of logs says of each }
    Logs: array[0..2] of record
        Name: string[6];
        Embers: 0..3;
    end;

{ Lets the player load a log or begin one. Either way, `Quest` is then ready to play. }
task OpenLogbook;
{ Makes this the place to come back to, and offers to save. }
task Rest;

implementation

uses Dialogue, Heroine, Places, Progress, Scenes, Speech, Timing;

const
    Entries: array[0..2] of phrase = (story.log_1, story.log_2, story.log_3);
    EraseRow = 4;

task Rest;
begin
    Heal;
    Quest.Refuge := Here;
    Quest.RefugeX := HeroX;
    Quest.RefugeY := HeroY;
    Ask(story.save, [story.yes, story.no]);
    if IsAgreed then
    begin
        nes.save(Slot, Quest);
        nes.play_sound(sounds.bell);
        Say(story.saved);
    end;
end;

procedure OfferLogs;
var
    N: byte;
begin
    for N := 0 to high(Logs) do
        if nes.load(N, Quest) then
        begin
            Logs[N].Name := Quest.Name;
            Logs[N].Embers := EmbersIn(Quest);
            Offer(N + 1, Entries[N]);
        end
        else
            Offer(N + 1, story.log_empty);
end;

task EraseLog;
begin
    OfferLogs;
    Choose(story.erase_which);
    if Choice = 0 then exit;
    Slot := Choice - 1;
    Ask(story.erase_sure, [story.no, story.yes]);
    if Choice = 2 then nes.erase_save(Slot);
end;

{ Up and down change a letter, and left and right move between them. }
task SignName;
const
    Alphabet = ' ABCDEFGHIJKLMNOPQRSTUVWXYZ';
    Left = 13;
    Row = 23;
var
    At, Letter: byte;
begin
    CloseBox;
    Centre(20, story.sign_name);
    Centre(27, story.sign_help);
    Quest.Name := 'WREN  ';
    At := 1;
    repeat
        nes.print(Left, Row, Quest.Name);
        nes.clear_tiles(Left, Row + 1, 6, 1);
        nes.print(Left + At - 1, Row + 1, '-');
        yield;
        if nes.controller_pressed(1, nes.button_left) then At := max(At - 1, 1);
        if nes.controller_pressed(1, nes.button_right) then At := min(At + 1, 6);
        Letter := pos(Quest.Name[At], Alphabet) - 1 + length(Alphabet);
        if Repeats(nes.controller_down(1, nes.button_down), 20, 5) then inc(Letter);
        if Repeats(nes.controller_down(1, nes.button_up), 20, 5) then dec(Letter);
        Quest.Name[At] := Alphabet[Letter mod length(Alphabet) + 1];
    until nes.controller_pressed(1, nes.button_a or nes.button_start) and (Quest.Name[1] <> ' ');
    while Quest.Name[length(Quest.Name)] = ' ' do setlength(Quest.Name, length(Quest.Name) - 1);
end;

task BeginLog;
begin
    fillchar(Quest, sizeof(Quest), 0);
    SignName;
    Quest.MaxHealth := 6;
    Heal;
    if nes.find_object(worlds.home, worlds.start) then
    begin
        Quest.RefugeX := nes.object_x + 8;
        Quest.RefugeY := nes.object_y + 8;
    end;
    nes.save(Slot, Quest);
    Prologue;
end;

task OpenLogbook;
begin
    Show(screens.logbook);
    repeat
        OfferLogs;
        Offer(EraseRow, story.log_erase);
        Choose(story.which_log);
        if Choice = EraseRow then
        begin
            EraseLog;
            Choice := 0;
        end;
    until Choice > 0;
    Slot := Choice - 1;
    if nes.load(Slot, Quest) then CloseBox else BeginLog;
end;

end.
