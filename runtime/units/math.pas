unit Math;
{ An angle is a byte, with 256 to the turn: 0 points along X, and 64 along Y. }

interface

{ Within 1/512. }
function Sin(Angle: byte): shortfixed;
function Cos(Angle: byte): shortfixed;
{ The angle from 0, 0 to X, Y, within 1. It is 0 if both are. }
function ArcTan2(Y, X: fixed): byte;
{ Rounded down to a 256th. X counts as unsigned, so that any word will do. }
function Sqrt(X: fixed): fixed;
{ Rounded down. }
function ISqrt(N: longword): word;
{ From 0, 0 to X, Y: at most 3% too short and 1% too long, give or take a 256th. }
function Distance(X, Y: fixed): fixed;

implementation

type
    Count = 0..$FFFFFF;  { of 256ths }
const
    Sines: array[0..64] of shortfixed = (
        0.0000, 0.0245, 0.0491, 0.0736, 0.0980, 0.1224, 0.1467, 0.1710, 0.1951, 0.2191, 0.2430,
        0.2667, 0.2903, 0.3137, 0.3369, 0.3599, 0.3827, 0.4052, 0.4276, 0.4496, 0.4714, 0.4929,
        0.5141, 0.5350, 0.5556, 0.5758, 0.5957, 0.6152, 0.6344, 0.6532, 0.6716, 0.6895, 0.7071,
        0.7242, 0.7410, 0.7572, 0.7730, 0.7883, 0.8032, 0.8176, 0.8315, 0.8449, 0.8577, 0.8701,
        0.8819, 0.8932, 0.9040, 0.9142, 0.9239, 0.9330, 0.9415, 0.9495, 0.9569, 0.9638, 0.9700,
        0.9757, 0.9808, 0.9853, 0.9892, 0.9925, 0.9952, 0.9973, 0.9988, 0.9997, 1.0000);
    { By the slope, in 128ths. }
    Angles: array[0..128] of byte = (
        0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7,
        7, 7, 8, 8, 8, 8, 9, 9, 9, 10, 10, 10, 11, 11, 11, 11, 12, 12, 12, 13, 13, 13,
        13, 14, 14, 14, 15, 15, 15, 15, 16, 16, 16, 17, 17, 17, 17, 18, 18, 18, 18, 19, 19, 19,
        19, 20, 20, 20, 20, 21, 21, 21, 21, 22, 22, 22, 22, 23, 23, 23, 23, 23, 24, 24, 24, 24,
        25, 25, 25, 25, 25, 26, 26, 26, 26, 26, 27, 27, 27, 27, 27, 28, 28, 28, 28, 28, 29, 29,
        29, 29, 29, 29, 30, 30, 30, 30, 30, 31, 31, 31, 31, 31, 31, 32, 32, 32, 32);

function Sin(Angle: byte): shortfixed;
var Step: byte;
begin
    Step := Angle and 127;
    if Step > 64 then Step := 128 - Step;
    if Angle < 128 then Sin := Sines[Step] else Sin := -Sines[Step];
end;

function Cos(Angle: byte): shortfixed;
begin
    Cos := Sin(Angle + 64);
end;

function CountOf(X: fixed): Count;
begin
    CountOf := (word(floor(X)) shl 8) or byte(floor(X * 256));
end;

function ArcTan2(Y, X: fixed): byte;
var Long, Short, Other: Count; IsSteep: boolean;
begin
    Long := CountOf(abs(X));
    Short := CountOf(abs(Y));
    IsSteep := Short > Long;
    if IsSteep then
    begin
        Other := Long;
        Long := Short;
        Short := Other;
    end;
    if Long = 0 then exit(0);
    if Long > $FFFF then
    begin
        Long := Long shr 8;
        Short := Short shr 8;
    end;
    while word(Long) > 255 do
    begin
        Long := word(Long) shr 1;
        Short := word(Short) shr 1;
    end;
    ArcTan2 := Angles[word(byte(Short) shl 7 + byte(Long) shr 1) div byte(Long)];
    if IsSteep then ArcTan2 := 64 - ArcTan2;
    if X < 0 then ArcTan2 := 128 - ArcTan2;
    if Y < 0 then ArcTan2 := -ArcTan2;
end;

{ A bit of the root for each two of N, as on paper. }
function ISqrt(N: longword): word;
var Rest, Trial: Count; Left: byte;
begin
    Left := 16;
    while (hi(hi(N)) = 0) and (Left > 4) do
    begin
        N := N shl 8;
        dec(Left, 4);
    end;
    Rest := 0;
    Trial := 1;  { four times the root so far, and one }
    repeat
        Rest := (Rest shl 2) or (hi(hi(N)) shr 6);
        N := N shl 2;
        if Rest >= Trial then
        begin
            dec(Rest, Trial);
            Trial := Trial shl 1 + 3;
        end
        else
            Trial := Trial shl 1 - 1;
        dec(Left);
    until Left = 0;
    ISqrt := Trial shr 2;
end;

function Sqrt(X: fixed): fixed;
begin
    Sqrt := ISqrt(CountOf(X) shl 8) / 256;
end;

function Distance(X, Y: fixed): fixed;
var Long, Short: fixed;
begin
    X := abs(X);
    Y := abs(Y);
    Long := max(X, Y);
    Short := min(X, Y);
    Distance := max(Long, Long - Long * 0.125 + Short * 0.5);
end;

end.
