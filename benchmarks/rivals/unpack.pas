program Unpack;
{ Runs of new bytes, and copies of earlier ones, between two long arrays. }
{$i frame.inc}

var
    Stream: array[0..699] of byte;
    Plain: array[0..639] of byte;

procedure Prepare;
var
    I: word;
begin
    for I := 0 to high(Stream) do Stream[I] := Rand;
end;

procedure Work;
var
    Source, Target, Earlier: word;
    Token, Count, I: byte;
begin
    Source := 0;
    Target := 128;
    while Target < 620 do
    begin
        Token := Stream[Source];
        inc(Source);
        Count := (Token and 15) + 3;
        if Token < 128 then
            for I := 1 to Count do
            begin
                Plain[Target] := Stream[Source];
                inc(Source);
                inc(Target);
            end
        else
        begin
            Earlier := Target - 1 - (Stream[Source] and 127);
            inc(Source);
            for I := 1 to Count do
            begin
                Plain[Target] := Plain[Earlier];
                inc(Earlier);
                inc(Target);
            end;
        end;
    end;
end;

function Outcome: byte;
var
    I: word;
begin
    Result := 0;
    for I := 0 to high(Plain) do Result := Result * 3 + Plain[I];
end;

{$i run.inc}
