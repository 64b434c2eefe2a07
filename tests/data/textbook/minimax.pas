program NoughtsAndCrosses;
{$mode objfpc}
type
  TMark = (Empty, Cross, Nought);
  TBoard = array[0..8] of TMark;
const
  Lines: array[0..7, 0..2] of byte = (
    (0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6));
  Other: array[TMark] of TMark = (Empty, Nought, Cross);
  Letter: array[TMark] of char = '.XO';

function HasWon(const Board: TBoard; Player: TMark): boolean;
var
  L: integer;
begin
  for L := Low(Lines) to High(Lines) do
    if (Board[Lines[L, 0]] = Player) and (Board[Lines[L, 1]] = Player) and
      (Board[Lines[L, 2]] = Player) then
      Exit(True);
  Result := False;
end;

function Score(Board: TBoard; Player: TMark; out Best: integer): integer;
var
  Cell, Value, Reply: integer;
begin
  Best := -1;
  if HasWon(Board, Other[Player]) then Exit(-1);
  Result := -2;
  for Cell := 0 to 8 do
    if Board[Cell] = Empty then
    begin
      Board[Cell] := Player;
      Value := -Score(Board, Other[Player], Reply);
      Board[Cell] := Empty;
      if Value > Result then
      begin
        Result := Value;
        Best := Cell;
      end;
    end;
  if Best < 0 then Result := 0;
end;

var
  Board: TBoard = (Cross, Nought, Empty, Empty, Empty, Empty, Empty, Empty, Cross);
  Player: TMark = Nought;
  Choice, Outcome: integer;
  Mark: TMark;
begin
  repeat
    Outcome := Score(Board, Player, Choice);
    if Choice >= 0 then Board[Choice] := Player;
    for Mark in Board do write(Letter[Mark]);
    writeln(' ', Outcome);
    Player := Other[Player];
  until Choice < 0;
end.
