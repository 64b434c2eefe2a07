program BigFactorial;
{$mode objfpc}{$H-}
const
  Base = 10000;
type
  TBig = record
    Count: integer;
    Limbs: array[0..49] of word;
  end;

procedure Multiply(var A: TBig; K: integer);
var
  I: integer;
  Carry: longint;
begin
  Carry := 0;
  for I := 0 to A.Count - 1 do
  begin
    Carry := Carry + A.Limbs[I] * K;
    A.Limbs[I] := Carry mod Base;
    Carry := Carry div Base;
  end;
  while Carry > 0 do
  begin
    A.Limbs[A.Count] := Carry mod Base;
    Carry := Carry div Base;
    Inc(A.Count);
  end;
end;

function ToText(const A: TBig): string;
var
  I: integer;
  Part: string[4];
begin
  Str(A.Limbs[A.Count - 1], Result);
  for I := A.Count - 2 downto 0 do
  begin
    Str(A.Limbs[I], Part);
    while Length(Part) < 4 do Part := '0' + Part;
    Result := Result + Part;
  end;
end;

var
  F: TBig;
  N: integer;
begin
  FillChar(F, SizeOf(F), 0);
  F.Count := 1;
  F.Limbs[0] := 1;
  for N := 2 to 100 do Multiply(F, N);
  writeln('100! = ', ToText(F));
end.
