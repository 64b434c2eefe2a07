unit Dialogue;
{ Boxes of text, and menus. The `nes` calls in here belong to this unit, and no other has them. }

interface

var
    { The value of the row that was picked last, or 0 if the player pressed B. }
    Choice: byte;
    { How many lines of text the box has, from 1 to 4. }
    BoxLines: byte = 3;
    { Whether the box opens at the top of the picture. }
    BoxAtTop: boolean;
    { How many columns at the left of the box stay empty, up to 6. }
    BoxIndent: byte;
    { How many frames each letter takes. With 0 the typing is always quick. }
    LetterFrames: byte = 2;
    { The buttons that pick a row of a menu. }
    PickButtons: byte = nes.button_a;
    { These are called as letters are typed, and as a menu's cursor moves. }
    OnLetter, OnCursor: procedure;

{ Types the passage, and waits for a button after each page. The box stays open. }
task Say(Words: passage);
{ Types the question, and opens a menu of the answers. `Choice` becomes 1 for the first. }
task Ask(Question: passage; const Answers: array of phrase);
{ Types the question, and opens a menu of what was offered. }
task Choose(Question: passage);
{ Closes the box, and opens a menu of what was offered, with its top left corner at that tile. }
task ChooseAt(X, Y: byte);
{ Puts back what was under the box. }
task CloseBox;

{ Adds a row to the next menu. `Choice` gets the value, from 1 to 255, if that row is picked. }
procedure Offer(Value: byte; Words: phrase); overload;
{ The same, with a number at the row's right. }
procedure Offer(Value: byte; Words: phrase; Number: word); overload;
{ The phrase as a string, with its placeholders filled in. }
function TextOf(Words: phrase): string;
{ Whether a box or a menu is showing. }
function BoxIsOpen: boolean;
{ The box's top left corner, in the pixels that `nes.draw` uses. }
function BoxX: word;
function BoxY: word;
{ Figures that are drawn after this, in the same update, show in front of the boxes. }
procedure DrawInFront;

implementation

const
    TextBox = 0;
    MenuBox = 1;
    Closed = 0;
    Open = 1;
    Closing = $80;

    { A box is measured in areas of 2x2 tiles. It has a row of them for each line, and one more. }
    FirstColumn = 1;
    Columns = 14;
    EndRow = 14;
    LowestFirstRow = EndRow - 4;
    MostLines = 4;
    LineLetters = 2 * Columns - 2;
    MostIndent = 6;
    PhraseLetters = LineLetters - 1;
    MostOffers = 24;
    MostMenuLines = 6;

    { So much work is done in one frame. }
    AreasAtOnce = 4;
    LettersReadAtOnce = 6;
    QuickLetters = 3;
    FirstRepeat = 20;
    NextRepeat = 6;
    UpOrDown = nes.button_up or nes.button_down;

    { As nes_pascal/assets/models/texts.py numbers them. }
    EndOfText = #0;
    NewLine = #1;
    NewPage = #2;
    TopLeft = #16;
    Level = #17;
    TopRight = #18;
    Upright = #19;
    BottomLeft = #20;
    BottomRight = #21;
    Pointer = #22;
    MoreAbove = #23;
    MoreBelow = #24;

var
    Boxes: array[TextBox..MenuBox] of record
        Left, Top, Width, Height: byte;
        Covered, NextX, NextY: byte;            { how many areas it has taken, and which is next }
    end;
    Offers: array[0..MostOffers - 1] of record
        Value: byte;
        Words: phrase;
        Number: word;
        Digits: byte;                           { 0 for a row without a number }
    end;
    OfferCount: byte;
    OffersAreInUse: boolean;                    { by a menu, whose task may have been stopped }
    Letters: array[0..LineLetters - 1] of char; { the word or the row that has been read }
    LetterCount: byte;
    Ending: char;                               { what came after it }
    Line, Column, Typed: byte;
    FirstShown, Picked, HeldFor: byte;
    Presses: byte;                              { that a menu has not yet acted on }
    Rests: word;                                { by all tasks }

{ Boxes }

{ A new screen takes a box away, and so does a reload in the player. The task then starts again. }
function IsLost(Box: byte): boolean;
begin
    IsLost := nes.box_state(Box) = Closed;
end;

function BoxIsOpen: boolean;
begin
    BoxIsOpen := not (IsLost(TextBox) and IsLost(MenuBox));
end;

{ The unit's only `yield`. If another task has talked meanwhile, this one waits until that has closed
  its boxes, and so finds its own lost. }
task Rest;
var Seen: word;
    OwnChoice: byte;
begin
    inc(Rests);
    Seen := Rests;
    OwnChoice := Choice;
    yield;
    Presses := Presses or nes.buttons_pressed(1);
    if Seen = Rests then exit;
    repeat
        Seen := Rests;
        yield;
    until (Seen = Rests) and not BoxIsOpen;
    Choice := OwnChoice;
end;

function BoxX: word;
begin
    BoxX := nes.box_corner(0);
end;

function BoxY: word;
begin
    BoxY := nes.box_corner(1);
end;

procedure DrawInFront;
begin
    nes.draw_in_front;
end;

function FirstRow: byte;
begin
    FirstRow := min(nes.first_box_row, LowestFirstRow);
end;

procedure CoverArea(Box: byte);
const
    Looks: array[0..8] of record A, B, C, D: char end = (
        (A: TopLeft; B: Level; C: Upright; D: ' '),
        (A: Level; B: Level; C: ' '; D: ' '),
        (A: Level; B: TopRight; C: ' '; D: Upright),
        (A: Upright; B: ' '; C: Upright; D: ' '),
        (A: ' '; B: ' '; C: ' '; D: ' '),
        (A: ' '; B: Upright; C: ' '; D: Upright),
        (A: Upright; B: ' '; C: BottomLeft; D: Level),
        (A: ' '; B: ' '; C: Level; D: Level),
        (A: ' '; B: Upright; C: Level; D: BottomRight));
var Look: byte;
begin
    with Boxes[Box] do
    begin
        if NextY = 0 then Look := 1 else if NextY = Height - 1 then Look := 7 else Look := 4;
        if NextX = 0 then dec(Look) else if NextX = Width - 1 then inc(Look);
        with Looks[Look] do nes.cover_area(Left + NextX, Top + NextY, A, B, C, D);
    end;
end;

{ Says whether the box is whole. }
function CoversAll(Box: byte): boolean;
var Count: byte;
begin
    with Boxes[Box] do
    begin
        for Count := 1 to AreasAtOnce do
            if (NextY < Height) and nes.boxes_have_room then
            begin
                CoverArea(Box);
                inc(Covered);
                inc(NextX);
                if NextX = Width then
                begin
                    NextX := 0;
                    inc(NextY);
                end;
            end;
        CoversAll := NextY = Height;
    end;
end;

{ Says whether nothing is left of the box. }
function UncoversAll(Box: byte): boolean;
var Count, Kept: byte;
begin
    with Boxes[Box] do
    begin
        for Count := 1 to AreasAtOnce do
            if (Covered > 0) and nes.boxes_have_room then
            begin
                if NextX = 0 then
                begin
                    NextX := Width;
                    dec(NextY);
                end;
                dec(NextX);
                dec(Covered);
                Kept := Covered;
                if Box = MenuBox then inc(Kept, Columns * (MostLines + 1));
                nes.uncover_area(Left + NextX, Top + NextY, Kept);
            end;
        UncoversAll := Covered = 0;
    end;
end;

task Close(Box: byte);
begin
    while not (IsLost(Box) or nes.boxes_are_drawn) do Rest;
    if IsLost(Box) then exit;
    nes.set_box_state(Box, Closing);
    while not (IsLost(Box) or (UncoversAll(Box) and nes.boxes_are_drawn)) do Rest;
    nes.set_box_state(Box, Closed);
end;

task CloseBox;
begin
    Close(MenuBox);
    Close(TextBox);
    nes.release_picture;
end;

{ Until a box can be placed. }
task Steady;
begin
    while not (nes.boxes_are_drawn and (BoxIsOpen or nes.hold_picture)) do Rest;
    assert(nes.first_box_row <= LowestFirstRow, 'NO ROOM FOR A BOX');
end;

procedure Place(Box, X, Y, Across, Down: byte);
begin
    with Boxes[Box] do
    begin
        Left := X;
        Top := Y;
        Width := Across;
        Height := Down;
        Covered := 0;
        NextX := 0;
        NextY := 0;
    end;
    nes.open_box(Box, X, Y, Across, Down);
end;

task Unfold(Box: byte);
begin
    while not (IsLost(Box) or CoversAll(Box)) do Rest;
end;

{ Until the next frame in which something can be drawn. }
task Pause;
begin
    repeat
        Rest;
    until nes.boxes_have_room;
end;

{ Letters }

procedure StartAt(Box, X, Y: byte);
begin
    nes.start_letters(2 * Boxes[Box].Left + X, 2 * Boxes[Box].Top + Y);
end;

procedure Put(Box, X, Y: byte; Letter: char; Count: byte);
begin
    if IsLost(Box) then exit;
    StartAt(Box, X, Y);
    while Count > 0 do
    begin
        nes.add_letter(Letter);
        dec(Count);
    end;
    nes.end_letters;
end;

{ Reads on, and says whether it has come to a letter that is no higher than `Last`. }
function ReadsUpTo(Last: char; Box: byte): boolean;
var Count: byte;
begin
    if IsLost(Box) then
    begin
        Ending := EndOfText;
        exit(true);
    end;
    for Count := 1 to LettersReadAtOnce do
    begin
        Ending := nes.next_letter;
        if Ending <= Last then exit(true);
        if LetterCount < LineLetters then
        begin
            Letters[LetterCount] := Ending;
            inc(LetterCount);
        end;
    end;
    ReadsUpTo := false;
end;

function TextOf(Words: phrase): string;
var
    Found: string[PhraseLetters];
    Letter: char;
begin
    Found := '';
    nes.insert_phrase(Words);
    Letter := nes.next_letter;
    while Letter <> EndOfText do
    begin
        Found += Letter;
        Letter := nes.next_letter;
    end;
    TextOf := Found;
end;

{ Passages }

function TextHeight: byte;
begin
    TextHeight := min(min(max(BoxLines, 1), MostLines) + 1, EndRow - 2 - FirstRow);
end;

function TextTop: byte;
begin
    if BoxAtTop then TextTop := FirstRow else TextTop := EndRow - TextHeight;
end;

function TextBoxSuits: boolean;
begin
    with Boxes[TextBox] do
        TextBoxSuits := (nes.box_state(TextBox) = Open) and (NextY = Height)
            and (Height = TextHeight) and (Top = TextTop);
end;

procedure ShowArrow(Letter: char);
begin
    Put(TextBox, LineLetters - 1, 2 * Boxes[TextBox].Height - 1, Letter, 1);
end;

task ClearPage;
var Row: byte;
begin
    ShowArrow(Level);
    for Row := 1 to Boxes[TextBox].Height - 1 do
    begin
        Put(TextBox, 1, 2 * Row, ' ', LineLetters);
        Pause;
    end;
end;

task AwaitButton;
begin
    ShowArrow(MoreBelow);
    repeat
        Rest;
    until IsLost(TextBox)
        or nes.controller_pressed(1, nes.button_a) or nes.controller_pressed(1, nes.button_b);
    ShowArrow(Level);
end;

{ Types one letter, and gives the frames to wait before the next. }
function TypeLetter(Letter: char): byte;
begin
    Put(TextBox, 1 + Column, 2 * Line, Letter, 1);
    inc(Column);
    if (LetterFrames = 0)
        or nes.controller_down(1, nes.button_a) or nes.controller_down(1, nes.button_b) then
    begin
        inc(Typed);
        if Typed < QuickLetters then exit(0);
        TypeLetter := 1;
    end
    else
        TypeLetter := LetterFrames;
    Typed := 0;
    if Assigned(OnLetter) then OnLetter();
end;

procedure StartLine(Number: byte);
begin
    Line := Number;
    Column := min(BoxIndent, MostIndent);
end;

{ Goes to where the word that has been read can start. }
procedure MakeRoom;
begin
    if Column > min(BoxIndent, MostIndent) then
        if Column + LetterCount < LineLetters then inc(Column) else StartLine(Line + 1);
    LetterCount := min(LetterCount, LineLetters - Column);
end;

task TypeOut(Words: passage);
var Index, Frames: byte;
begin
    Close(MenuBox);
    if TextBoxSuits then
        ClearPage
    else
    begin
        Close(TextBox);
        Steady;
        Place(TextBox, FirstColumn, TextTop, Columns, TextHeight);
        Unfold(TextBox);
    end;
    nes.forget_text;
    nes.insert_passage(Words);
    StartLine(1);
    repeat
        LetterCount := 0;
        while not ReadsUpTo(' ', TextBox) do Rest;
        if LetterCount > 0 then
        begin
            MakeRoom;
            if Line >= Boxes[TextBox].Height then
            begin
                AwaitButton;
                ClearPage;
                StartLine(1);
            end;
            for Index := 0 to LetterCount - 1 do
            begin
                if IsLost(TextBox) then exit;
                Frames := TypeLetter(Letters[Index]);
                while Frames > 0 do
                begin
                    Pause;
                    dec(Frames);
                end;
            end;
        end;
        if Ending = NewLine then StartLine(Line + 1)
        else if Ending = NewPage then StartLine(MostLines + 1);
    until Ending = EndOfText;
end;

task Say(Words: passage);
begin
    repeat
        TypeOut(Words);
        AwaitButton;
    until not IsLost(TextBox);
end;

{ Menus }

procedure AddOffer(Value: byte; Words: phrase; Number: word; Digits: byte);
begin
    if OffersAreInUse then OfferCount := 0;
    OffersAreInUse := false;
    assert(OfferCount < MostOffers, 'A MENU HAS UP TO 24 ROWS');
    if OfferCount >= MostOffers then exit;
    Offers[OfferCount].Value := Value;
    Offers[OfferCount].Words := Words;
    Offers[OfferCount].Number := Number;
    Offers[OfferCount].Digits := Digits;
    inc(OfferCount);
end;

procedure Offer(Value: byte; Words: phrase);
begin
    AddOffer(Value, Words, 0, 0);
end;

procedure Offer(Value: byte; Words: phrase; Number: word);
begin
    AddOffer(Value, Words, Number,
        1 + ord(Number > 9) + ord(Number > 99) + ord(Number > 999) + ord(Number > 9999));
end;

function MenuWidth: byte;
var Index, Width, Widest: byte;
begin
    Widest := 0;
    for Index := 0 to OfferCount - 1 do
    begin
        Width := nes.text_width(Offers[Index].Words);
        if Offers[Index].Digits > 0 then inc(Width, 1 + Offers[Index].Digits);
        Widest := max(Widest, Width);
    end;
    MenuWidth := min((Widest + 4) div 2, Columns);
end;

{ In what room there is from the row `Above` to the row `Below`, as near to X, Y as it can be. }
procedure PlaceMenu(X, Y, Above, Below: byte);
var Width, Height: byte;
begin
    Width := MenuWidth;
    Height := min(min(OfferCount, MostMenuLines) + 1, Below - Above);
    Place(MenuBox, max(min(X, FirstColumn + Columns - Width), FirstColumn),
        max(min(Y, Below - Height), Above), Width, Height);
end;

function MenuLines: byte;
begin
    MenuLines := Boxes[MenuBox].Height - 1;
end;

{ The phrase has been read. A number that has no room beside it goes on the line above. }
procedure DrawRow(Row: byte);
var Index, Room, Y: byte;
begin
    Room := 2 * Boxes[MenuBox].Width - 3;
    Y := 2 * Row + 2;
    StartAt(MenuBox, 2, Y);
    for Index := 0 to Room - 1 do
        if Index < LetterCount then nes.add_letter(Letters[Index]) else nes.add_letter(' ');
    nes.end_letters;
    if Room = PhraseLetters then Put(MenuBox, Room - 3, Y - 1, ' ', 5);
end;

procedure DrawNumber(Row: byte);
var Index, X, Y: byte;
begin
    if IsLost(MenuBox) then exit;
    with Offers[FirstShown + Row] do
    begin
        if Digits = 0 then exit;
        X := 2 * Boxes[MenuBox].Width - 1 - Digits;
        Y := 2 * Row + 2;
        if 2 + LetterCount >= X then dec(Y);
        nes.insert_number(Number);
        StartAt(MenuBox, X, Y);
        for Index := 1 to Digits do nes.add_letter(nes.next_letter);
        nes.end_letters;
        Ending := nes.next_letter;
    end;
end;

procedure ShowWhetherMore;
var X: byte;
    Letter: char;
begin
    X := 2 * Boxes[MenuBox].Width - 2;
    if FirstShown > 0 then Letter := MoreAbove else Letter := Level;
    Put(MenuBox, X, 0, Letter, 1);
    if FirstShown + MenuLines < OfferCount then Letter := MoreBelow else Letter := Level;
    Put(MenuBox, X, 2 * MenuLines + 1, Letter, 1);
end;

task DrawRows;
var Row: byte;
begin
    for Row := 0 to MenuLines - 1 do
    begin
        if IsLost(MenuBox) then exit;
        nes.forget_text;
        nes.insert_phrase(Offers[FirstShown + Row].Words);
        LetterCount := 0;
        while not ReadsUpTo(EndOfText, MenuBox) do Rest;
        if IsLost(MenuBox) then exit;
        DrawRow(Row);
        if Offers[FirstShown + Row].Digits > 0 then Pause;
        DrawNumber(Row);
        Pause;
    end;
    ShowWhetherMore;
end;

procedure ShowCursor(Letter: char);
begin
    Put(MenuBox, 1, 2 * (Picked - FirstShown) + 2, Letter, 1);
end;

{ Up and down repeat while they are held, and go round at the ends. }
function CursorMoves: boolean;
var GoesUp: boolean;
begin
    GoesUp := nes.controller_down(1, nes.button_up);
    if (Presses and UpOrDown) <> 0 then
    begin
        GoesUp := (Presses and nes.button_up) <> 0;
        Presses := Presses and not UpOrDown;
        HeldFor := FirstRepeat;
    end
    else if (HeldFor = 0) or not (GoesUp or nes.controller_down(1, nes.button_down)) then
    begin
        HeldFor := 0;
        exit(false);
    end
    else
    begin
        dec(HeldFor);
        if HeldFor > 0 then exit(false);
        HeldFor := NextRepeat;
    end;
    ShowCursor(' ');
    if GoesUp then
    begin
        if Picked = 0 then Picked := OfferCount;
        dec(Picked);
    end
    else
    begin
        inc(Picked);
        if Picked = OfferCount then Picked := 0;
    end;
    if Assigned(OnCursor) then OnCursor();
    CursorMoves := true;
end;

{ Says whether the rows had to move, to bring the cursor's into view. }
function Scrolls: boolean;
begin
    Scrolls := true;
    if Picked < FirstShown then FirstShown := Picked
    else if Picked >= FirstShown + MenuLines then FirstShown := Picked + 1 - MenuLines
    else Scrolls := false;
end;

function IsAnswered: boolean;
begin
    IsAnswered := true;
    if (Presses and PickButtons) <> 0 then Choice := Offers[Picked].Value
    else if (Presses and nes.button_b) <> 0 then Choice := 0
    else IsAnswered := false;
end;

{ It uses the offers up, unless the menu is lost. }
task RunMenu;
begin
    Unfold(MenuBox);
    FirstShown := 0;
    HeldFor := 0;
    Scrolls;
    DrawRows;
    ShowCursor(Pointer);
    Presses := 0;
    repeat
        Rest;
        if IsLost(MenuBox) then exit;
        { Scrolling takes a while. After a move and an answer within it, the move comes first. }
        if ((Presses and UpOrDown) = 0) and IsAnswered then break;
        if CursorMoves then
        begin
            if Scrolls then DrawRows;
            ShowCursor(Pointer);
        end;
    until false;
    OfferCount := 0;
    ShowCursor(' ');
    Close(MenuBox);
end;

procedure TakeOffers;
begin
    if OffersAreInUse then OfferCount := 0;
    OffersAreInUse := true;
    Choice := 0;
    Picked := 0;
end;

task Choose(Question: passage);
begin
    TakeOffers;
    if OfferCount = 0 then Say(Question);
    while OfferCount > 0 do
    begin
        TypeOut(Question);
        Steady;
        if IsLost(TextBox) or (OfferCount = 0) then continue;
        with Boxes[TextBox] do
            if Top + Height = EndRow then PlaceMenu(Columns, EndRow, FirstRow, Top)
            else PlaceMenu(Columns, 0, Top + Height, EndRow);
        RunMenu;
    end;
end;

task Ask(Question: passage; const Answers: array of phrase);
var Index: byte;
begin
    OfferCount := 0;
    for Index := 0 to high(Answers) do Offer(Index + 1, Answers[Index]);
    Choose(Question);
end;

task ChooseAt(X, Y: byte);
begin
    TakeOffers;
    Close(MenuBox);
    Close(TextBox);
    while OfferCount > 0 do
    begin
        Steady;
        if OfferCount = 0 then break;
        PlaceMenu(X div 2, Y div 2, FirstRow, EndRow);
        RunMenu;
    end;
    nes.release_picture;
end;

end.
