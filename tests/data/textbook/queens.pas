program Queens;
{$mode objfpc}
const
  N = 8;
var
  Row: array[1..N] of integer;
  Columns: set of 1..N;
  Rising: array[2..2 * N] of boolean;
  Falling: array[1 - N..N - 1] of boolean;
  Solutions: integer;

procedure Show;
var
  I: integer;
begin
  for I := 1 to N do
    write(Row[I], ' ');
  writeln;
end;

procedure Place(R: integer);
var
  C: integer;
begin
  for C := 1 to N do
    if not (C in Columns) and not Rising[R + C] and not Falling[R - C] then
    begin
      Row[R] := C;
      Columns := Columns + [C];
      Rising[R + C] := true;
      Falling[R - C] := true;
      if R < N then
        Place(R + 1)
      else
      begin
        Inc(Solutions);
        if Solutions <= 3 then Show;
      end;
      Exclude(Columns, C);
      Rising[R + C] := false;
      Falling[R - C] := false;
    end;
end;

begin
  Columns := [];
  Place(1);
  writeln(Solutions, ' solutions');
end.
