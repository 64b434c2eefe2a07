{ Dresses the `Dialogue` unit for this game: portraits, sounds, and a box that keeps off the heroine. }
unit Speech;

interface

uses Cast;

var
    IsFaceShowing: boolean;

{ Opens the next box with this portrait. `Say` and `Ask` then speak for that person. }
task TurnTo(Who: Person);
task Hear(Who: Person; Words: passage);
{ Closes any portrait's box, and says this in a plain one. }
task Narrate(Words: passage);
task EndTalk;
function IsAgreed: boolean;
{ Chooses the shape and the place of the boxes to come. }
procedure FrameBoxes(Lines: byte; AtTop: boolean);
procedure DrawFace;

implementation

uses Dialogue;

const
    Pale = 3;  { the sprite palette of all the grey figures }

var
    Speaker: Person;

procedure RestorePale;
begin
    nes.set_sprite_colors(Pale, $0F, $22, $30);
end;

task TurnTo(Who: Person);
begin
    if not IsFaceShowing or (Who <> Speaker) then CloseBox;
    Speaker := Who;
    IsFaceShowing := true;
    BoxIndent := 5;
    if Who in Spirits then
        nes.set_sprite_colors(Pale, Roles[Who].Tint, $22, $30)
    else
        nes.set_sprite_colors(Pale, Roles[Who].Tint, $27, $37);
end;

task Hear(Who: Person; Words: passage);
begin
    TurnTo(Who);
    Say(Words);
end;

task EndTalk;
begin
    IsFaceShowing := false;
    CloseBox;
    BoxIndent := 0;
    RestorePale;
end;

task Narrate(Words: passage);
begin
    if IsFaceShowing then EndTalk;
    Say(Words);
end;

function IsAgreed: boolean;
begin
    Result := Choice = 1;
end;

procedure FrameBoxes(Lines: byte; AtTop: boolean);
begin
    BoxLines := Lines;
    BoxAtTop := AtTop;
end;

procedure DrawFace;
begin
    if IsFaceShowing and BoxIsOpen then
    begin
        DrawInFront;
        nes.draw(Roles[Speaker].Face, BoxX + 27, BoxY + 8 + 8 * BoxLines);
    end;
end;

procedure Blip;
begin
    nes.play_sound(sounds.letter);
end;

procedure Tick;
begin
    nes.play_sound(sounds.cursor);
end;

initialization
    OnLetter := @Blip;
    OnCursor := @Tick;
    LetterFrames := 1;
    RestorePale;
end.
