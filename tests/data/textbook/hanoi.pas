program Hanoi;
var
  Moves: integer;

procedure Shift(Discs: integer; Source, Target, Spare: char);
begin
  if Discs > 0 then
  begin
    Shift(Discs - 1, Source, Spare, Target);
    Moves := Moves + 1;
    writeln('disc ', Discs, ': ', Source, ' to ', Target);
    Shift(Discs - 1, Spare, Target, Source);
  end;
end;

begin
  Moves := 0;
  Shift(4, 'A', 'C', 'B');
  writeln(Moves, ' moves');
end.
