program Maze;
{$mode objfpc}
const
  Height = 7;
  Width = 15;
type
  TLine = string[Width];
  TDirection = (North, East, South, West);
const
  DX: array[TDirection] of integer = (0, 1, 0, -1);
  DY: array[TDirection] of integer = (-1, 0, 1, 0);
var
  Grid: array[1..Height] of TLine = (
    '###############',
    '#   #     #   #',
    '# # # ### # # #',
    '# #   #   # # #',
    '# ##### ### # #',
    '#     #     #E#',
    '###############');
  Line: TLine;

function Solve(X, Y: integer): boolean;
var
  D: TDirection;
begin
  if Grid[Y][X] = 'E' then Exit(True);
  if Grid[Y][X] <> ' ' then Exit(False);
  Grid[Y][X] := '*';
  for D in TDirection do
    if Solve(X + DX[D], Y + DY[D]) then Exit(True);
  Grid[Y][X] := '.';
  Result := False;
end;

begin
  if Solve(2, 6) then
    for Line in Grid do writeln(Line)
  else
    writeln('no way out');
end.
