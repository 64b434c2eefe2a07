program Roman;
{$mode objfpc}{$H+}
const
  Values: array[1..13] of integer = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1);
  Symbols: array[1..13] of string = (
    'M', 'CM', 'D', 'CD', 'C', 'XC', 'L', 'XL', 'X', 'IX', 'V', 'IV', 'I');
  Years: array[0..3] of integer = (4, 1985, 2026, 3888);

function ToRoman(N: integer): string;
var
  I: integer;
begin
  Result := '';
  for I := Low(Values) to High(Values) do
    while N >= Values[I] do
    begin
      Result := Result + Symbols[I];
      N := N - Values[I];
    end;
end;

function FromRoman(S: string): integer;
var
  I: integer;
begin
  Result := 0;
  S := UpCase(S);
  for I := Low(Values) to High(Values) do
    while Pos(Symbols[I], S) = 1 do
    begin
      Inc(Result, Values[I]);
      Delete(S, 1, Length(Symbols[I]));
    end;
end;

var
  Year: integer;
begin
  for Year in Years do
    writeln(ToRoman(Year), ' = ', FromRoman(ToRoman(Year)));
  writeln(FromRoman('mcdxcii'));
end.
