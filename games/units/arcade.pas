{ What every game here has: a title, a score, lives, pause and game over.
  Each ROM brings its own `music.title`, `music.over`, `music.win` and `sounds.chime`. }
unit Arcade;

interface

uses Timing;

type
    TPhase = (Title, Between, Playing, Paused, Over);

const
    MaxLives = 5;

var
    Phase: TPhase;
    Score, Best: word;  { in tens }
    Lives, Level: byte;
    BannerRow: byte;

{ Gives -1, 0 or 1. }
function Direction(Less, More: byte): shortint;
procedure AddScore(Tens: byte);
procedure GainLife;
procedure DrawStatus;
procedure Announce(const Text: string);
{ Call it once a frame, and leave the game as it is while it is true. }
function IsPaused: boolean;

task FadeTo(Brightness: byte);
{ Shows the best score and a hint, waits for Start, and begins a game. }
task WaitOnTitle(const Hint: string);
task Introduce(const Noun: string);
task Celebrate(const Text: string);
task GameOver;

implementation

const
    StatusRow = 2;
    LifeTile = 1;  { in the ROM's `chr` }
    TensPerLife = 500;

var
    NextLifeAt: word;

function Direction(Less, More: byte): shortint;
begin
    Direction := ord(nes.controller_down(1, More)) - ord(nes.controller_down(1, Less));
end;

procedure PrintScore(X, Y: byte; Tens: word);
begin
    nes.print_digits(X, Y, Tens, 5);
    nes.print_char(X + 5, Y, '0');
end;

procedure DrawStatus;
begin
    nes.fill_tiles(2, StatusRow, Lives, 1, LifeTile);
    nes.clear_tiles(2 + Lives, StatusRow, MaxLives - Lives, 1);
    PrintScore(10, StatusRow, Score);
end;

procedure GainLife;
begin
    Lives := min(Lives + 1, MaxLives);
    nes.play_sound(sounds.chime);
    DrawStatus;
end;

procedure AddScore(Tens: byte);
begin
    if Lives = 0 then exit;
    inc(Score, min(Tens, high(word) - Score));
    if (Score >= NextLifeAt) and (NextLifeAt < 60000) then
    begin
        inc(NextLifeAt, TensPerLife);
        GainLife;
    end;
    nes.print_digits(10, StatusRow, Score, 5);
end;

procedure Centre(Row: byte; const Text: string);
begin
    nes.print((32 - length(Text)) div 2, Row, Text);
end;

procedure Announce(const Text: string);
begin
    nes.clear_tiles(6, BannerRow, 20, 1);
    Centre(BannerRow, Text);
end;

function IsPaused: boolean;
begin
    if nes.controller_pressed(1, nes.button_start) then
        if Phase = Playing then
        begin
            Phase := Paused;
            Announce('PAUSED');
            nes.pause_music;
            nes.set_brightness(3);
            nes.play_sound(sounds.chime);
        end
        else if Phase = Paused then
        begin
            Phase := Playing;
            Announce('');
            nes.resume_music;
            nes.set_brightness(4);
        end;
    IsPaused := Phase = Paused;
end;

task FadeTo(Brightness: byte);
begin
    nes.fade_to(Brightness, 4);
    while nes.fading() do yield;
end;

task WaitOnTitle(const Hint: string);
const
    Prompts: array[boolean] of string[11] = ('           ', 'PRESS START');
var
    IsLit: boolean;
begin
    Centre(BannerRow + 4, Hint);
    nes.print(10, BannerRow + 2, 'BEST');
    PrintScore(15, BannerRow + 2, Best);
    nes.play_music(music.title);
    FadeTo(4);
    Phase := Title;
    repeat
        IsLit := Blinks(30);
        if Changed(ord(IsLit)) then Centre(BannerRow, Prompts[IsLit]);
        yield;
    until nes.controller_pressed(1, nes.button_start);
    Phase := Between;
    nes.stop_music;
    nes.play_sound(sounds.chime);
    Score := 0;
    NextLifeAt := TensPerLife;
    Lives := 3;
    Level := 1;
end;

task Introduce(const Noun: string);
var
    Left: byte;
begin
    Left := (29 - length(Noun)) div 2;
    DrawStatus;
    nes.print(Left, BannerRow, Noun);
    nes.print_number(Left + length(Noun), BannerRow, Level, 3);
    FadeTo(4);
    yield 60;
    Announce('');
    if not nes.music_playing then nes.play_music(music.play);
    Phase := Playing;
end;

task PlayJingle(Jingle: song; const Text: string);
begin
    Announce(Text);
    nes.play_music(Jingle);
    repeat yield until not nes.music_playing;
end;

task Celebrate(const Text: string);
begin
    Phase := Between;
    AddScore(50);
    PlayJingle(music.win, Text);
    Level := min(Level + 1, 99);
end;

task GameOver;
begin
    Phase := Over;
    if Score > Best then
    begin
        Best := Score;
        PlayJingle(music.over, 'GAME OVER: NEW BEST');
    end
    else
        PlayJingle(music.over, 'GAME OVER');
    yield 60;
    FadeTo(0);
end;

end.
