program WordSort;
{$mode objfpc}
uses SysUtils;
type
  TWord = string[15];
var
  Words: array[1..20] of TWord;
  Count, I: integer;

procedure Split(Sentence: string);
var
  Gap: integer;
begin
  Sentence := Sentence + ' ';
  while Sentence <> '' do
  begin
    Gap := Pos(' ', Sentence);
    if Gap > 1 then
    begin
      Inc(Count);
      Words[Count] := LowerCase(Copy(Sentence, 1, Gap - 1));
    end;
    Delete(Sentence, 1, Gap);
  end;
end;

procedure Sort;
var
  I, J: integer;
  Held: TWord;
begin
  for I := 2 to Count do
  begin
    Held := Words[I];
    J := I - 1;
    while (J >= 1) and (Words[J] > Held) do
    begin
      Words[J + 1] := Words[J];
      Dec(J);
    end;
    Words[J + 1] := Held;
  end;
end;

begin
  Split('Seven  tall ships sail past the Old harbour and the seventh sails on');
  Sort;
  for I := 1 to Count do
    writeln(IntToStr(I) + '. ' + Words[I]);
end.
