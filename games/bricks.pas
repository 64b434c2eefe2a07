{ Knock down each wall. A serves and B hurries. Where the ball meets the paddle sets its angle. }
program Bricks;

uses Arcade, Motion, Timing;

type
    Gift = (Wide, Triple, Slow, Life);
    Plan = array[0..9] of string[14];

const
    Columns = 14;
    Rows = 10;
    LeftEdge = 16;
    RightEdge = 239;
    Ceiling = 40;
    FirstRow = 6;  { in tiles }
    PaddleY = 216;
    MaxBalls = 3;

    { By the hits that a brick still takes, and then by whether its row is odd. }
    Looks: array[0..2, boolean, 0..1] of byte = (
        ((0, 0), (0, 0)), ((2, 3), (4, 5)), ((6, 7), (8, 9)));
    GiftFrames: array[Gift] of frame = (capsule.all_0, capsule.all_1, capsule.all_2, capsule.all_3);
    GiftOdds: array[0..7] of Gift = (Wide, Wide, Wide, Triple, Triple, Triple, Slow, Life);
    { For each eighth of the paddle, a place in Wave. }
    Angles: array[0..7] of byte = (27, 28, 29, 31, 1, 3, 4, 5);
    { o takes one hit, and # takes two. }
    Plans: array[0..4] of Plan = (
        ('', '', ' oooooooooooo ', ' oooooooooooo ', ' oooooooooooo ', ' oooooooooooo ', '', '', '', ''),
        ('', '      ##      ', '     oooo     ', '    oooooo    ', '   oooooooo   ',
            '  oooo##oooo  ', ' oooooooooooo ', '##o#o#oo#o#o##', '', ''),
        ('   o      o   ', '    o    o    ', '   oooooooo   ', '  oo#oooo#oo  ',
            ' oooooooooooo ', ' o oooooooo o ', ' o o      o o ', '    ##  ##    ', '', ''),
        ('', 'oo oo o#o oo o', 'oo oo o#o oo o', '## ## ### ## #', 'oo oo ooo oo o',
            'oo oo ooo oo o', '', '#o#o#o#o#o#o#o', '', ''),
        ('', ' ############ ', ' #oooooooooo# ', ' #o        o# ', ' #o oo##oo o# ',
            ' #o oo##oo o# ', ' #o        o# ', ' #oooooooooo# ', ' ####oooo#### ', ''));

var
    Paddle, Capsule: metasprite;
    Balls: array[1..MaxBalls] of metasprite;
    Flights: array[1..MaxBalls] of Body;
    Wall: array[0..Rows - 1, 0..15] of byte;
    Standing, PaddleX, HalfWidth, Pace, Rally: byte;

procedure DrawBrick(Column, Row: byte);
begin
    nes.draw_tiles(2 + 2 * Column, FirstRow + Row, Looks[Wall[Row, Column], odd(Row)]);
end;

task BuildWall;
var
    Column, Row, Number: byte;
begin
    Standing := 0;
    Number := (Level - 1) mod length(Plans);
    for Row := 0 to Rows - 1 do
    begin
        for Column := 0 to Columns - 1 do
        begin
            Wall[Row, Column] := 0;
            if Column < length(Plans[Number, Row]) then
                case Plans[Number, Row, Column + 1] of
                    'o': Wall[Row, Column] := 1;
                    '#': Wall[Row, Column] := 2;
                end;
            inc(Standing, ord(Wall[Row, Column] > 0));
            DrawBrick(Column, Row);
        end;
        repeat yield until not nes.drawing();
    end;
end;

procedure Launch(N, Angle: byte);
begin
    Flights[N].SpeedX := Wave[Angle] * Pace;
    Flights[N].SpeedY := -Wave[(Angle + 8) and 31] * Pace;
end;

task Widen;
begin
    HalfWidth := 24;
    nes.metasprite_set_frame(Paddle, paddle.all_1);
    yield 900;
    HalfWidth := 16;
    nes.metasprite_set_frame(Paddle, paddle.all_0);
end;

task Fall(Kind: Gift; X, Y: byte);
begin
    nes.metasprite_set_frame(Capsule, GiftFrames[Kind]);
    nes.metasprite_show(Capsule);
    while Y < 236 do
    begin
        inc(Y);
        nes.metasprite_set_position(Capsule, X, Y);
        if IsWithin(Y, PaddleY, 7) and IsWithin(X, PaddleX, HalfWidth + 8) then
        begin
            Grant(Kind);
            break;
        end;
        yield;
    end;
    nes.metasprite_hide(Capsule);
end;

task Fly(N: byte);
begin
    nes.metasprite_show(Balls[N]);
    with Flights[N] do
        while hi(Y) < 236 do
        begin
            MoveBall(N);
            nes.metasprite_set_position(Balls[N], hi(X), hi(Y));
            yield;
        end;
    nes.metasprite_hide(Balls[N]);
end;

var
    InPlay: array[1..MaxBalls] of Fly;
    Falling: Fall;
    Widening: Widen;

function FirstBall: byte;
begin
    for FirstBall := 1 to MaxBalls do
        if not finished(InPlay[FirstBall]) then exit;
    exit(0);
end;

procedure Grant(Kind: Gift);
var
    N, Model: byte;
begin
    nes.play_sound(sounds.gift);
    AddScore(10);
    Model := FirstBall;
    case Kind of
        Wide: start(Widening);
        Slow: Pace := max(Pace - 3, 6);
        Life: GainLife;
        Triple:
            for N := 1 to MaxBalls do
                if finished(InPlay[N]) and (Model > 0) then
                begin
                    Flights[N] := Flights[Model];
                    Launch(N, Angles[3 * N - 2]);
                    start(InPlay[N], N);
                end;
    end;
end;

{ Whether there is anything at the pixel. A brick there takes the hit. }
function Strikes(X, Y: byte): boolean;
var
    Column, Row: byte;
begin
    if (X < LeftEdge) or (X > RightEdge) or (Y < Ceiling) then exit(true);
    Column := (X - LeftEdge) div 16;
    Row := Y div 8 - FirstRow;
    if (Row >= Rows) or (Wall[Row, Column] = 0) then exit(false);

    dec(Wall[Row, Column]);
    DrawBrick(Column, Row);
    if Wall[Row, Column] > 0 then
        nes.play_sound(sounds.knock)
    else
    begin
        nes.play_sound(sounds.smash);
        dec(Standing);
        Rally := min(Rally + 1, 10);
        AddScore(Rally);  { more for each brick since the ball last touched the paddle }
        if finished(Falling) and (nes.random_byte() < 56) then
            start(Falling, GiftOdds[nes.random_byte() and 7], X, Y);
    end;
    exit(true);
end;

function Ahead(Position: word; Speed: smallint): byte;
begin
    if Speed < 0 then Ahead := hi(Position + Speed) - 2 else Ahead := hi(Position + Speed) + 2;
end;

procedure MoveBall(N: byte);
state
    Returns: byte;
var
    Offset: byte;
begin
    with Flights[N] do
    begin
        if Strikes(Ahead(X, SpeedX), hi(Y)) then SpeedX := -SpeedX else inc(X, SpeedX);
        if Strikes(hi(X), Ahead(Y, SpeedY)) then SpeedY := -SpeedY else inc(Y, SpeedY);
        if (SpeedY > 0) and IsWithin(hi(Y), PaddleY - 2, 5)
            and IsWithin(hi(X), PaddleX, HalfWidth + 4) then
        begin
            nes.play_sound(sounds.bounce);
            Rally := 0;
            inc(Returns);
            if Returns mod 4 = 0 then Pace := min(Pace + 1, 15);
            Offset := hi(X) - PaddleX + HalfWidth + 4;
            Launch(N, Angles[Offset div ((HalfWidth + 4) div 4)]);
        end;
    end;
end;

procedure MovePaddle;
var
    Step: shortint;
begin
    Step := Direction(nes.button_left, nes.button_right);
    Step := Step * (3 + 2 * ord(nes.controller_down(1, nes.button_b)));
    PaddleX := max(min(byte(PaddleX + Step), RightEdge + 1 - HalfWidth), LeftEdge + HalfWidth);
    nes.metasprite_set_position(Paddle, PaddleX, PaddleY);
end;

task Serve;
var
    Waited: byte;
begin
    HalfWidth := 16;
    Pace := 7 + min(Level, 5);
    nes.metasprite_set_frame(Paddle, paddle.all_0);
    nes.metasprite_show(Paddle);
    nes.metasprite_show(Balls[1]);
    for Waited := 1 to 180 do
    begin
        MovePaddle;
        Put(Flights[1], PaddleX, PaddleY - 6);
        nes.metasprite_set_position(Balls[1], PaddleX, PaddleY - 6);
        yield;
        if nes.controller_pressed(1, nes.button_a) then break;
    end;
    Launch(1, Angles[2 + (nes.random_byte() and 3)]);
    start(InPlay[1], 1);
end;

task PlayBall;
var
    N: byte;
    Idle: word;
begin
    Serve;
    Idle := 0;
    while (FirstBall > 0) and (Standing > 0) do
    begin
        MovePaddle;
        for N := 1 to MaxBalls do resume(InPlay[N]);
        resume(Falling);
        resume(Widening);
        { Nobody should have to chase the last few bricks for long. }
        if Changed(Standing) then Idle := 0 else inc(Idle);
        if (Standing <= 4) and (Idle = 600) then Standing := 0;
        yield;
    end;
    for N := 1 to MaxBalls do
    begin
        stop(InPlay[N]);
        nes.metasprite_hide(Balls[N]);
    end;
    stop(Falling);
    stop(Widening);
    nes.metasprite_hide(Capsule);
    if Standing > 0 then
    begin
        nes.play_sound(sounds.miss);
        dec(Lives);
        DrawStatus;
        yield 45;
    end;
    nes.metasprite_hide(Paddle);
end;

task Direct;
begin
    repeat
        nes.show_screen(screens.title);
        BannerRow := 17;
        WaitOnTitle('A: SERVE   B: HURRY');
        FadeTo(0);
        nes.show_screen(screens.court);
        BannerRow := 20;
        PaddleX := 128;
        repeat
            BuildWall;
            Introduce('WALL');
            repeat PlayBall until (Standing = 0) or (Lives = 0);
            if Lives > 0 then Celebrate('ALL DOWN');
            Announce('');
        until Lives = 0;
        GameOver;
    until false;
end;

var
    Director: Direct;

procedure Update;
begin
    if not IsPaused then resume(Director);
end;

begin
    nes.metasprite_create_all(Balls, ball.all_0);
    Paddle := nes.metasprite_create(paddle.all_0);
    Capsule := nes.metasprite_create(capsule.all_0);
    nes.set_brightness(0);
    Phase := Between;
    start(Director);
    nes.on_update(Update);
    nes.run;
end.
