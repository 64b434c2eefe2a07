program Quick;
{$mode objfpc}{$coperators on}
type
  TOrder = function(A, B: integer): boolean;

function Rising(A, B: integer): boolean;
begin
  Result := A < B;
end;

function NearerZero(A, B: integer): boolean;
begin
  Result := Abs(A) < Abs(B);
end;

procedure QuickSort(var Items: array of integer; Before: TOrder);

  procedure Swap(var A, B: integer);
  var
    T: integer;
  begin
    T := A; A := B; B := T;
  end;

  procedure Sort(Left, Right: integer);
  var
    I, J, Pivot: integer;
  begin
    I := Left;
    J := Right;
    Pivot := Items[(Left + Right) div 2];
    repeat
      while Before(Items[I], Pivot) do I += 1;
      while Before(Pivot, Items[J]) do J -= 1;
      if I <= J then
      begin
        Swap(Items[I], Items[J]);
        Inc(I);
        Dec(J);
      end;
    until I > J;
    if Left < J then Sort(Left, J);
    if I < Right then Sort(I, Right);
  end;

begin
  if Length(Items) > 1 then Sort(Low(Items), High(Items));
end;

function Find(const Items: array of integer; Key: integer): integer;
var
  Middle: integer;
begin
  Middle := High(Items) div 2;
  if Items[Middle] = Key then
    Result := Middle
  else if Items[Middle] > Key then
    Result := Find(Items[0..Middle - 1], Key)
  else
    Result := Middle + 1 + Find(Items[Middle + 1..High(Items)], Key);
end;

procedure Show(const Items: array of integer);
var
  Item: integer;
begin
  for Item in Items do write(Item, ' ');
  writeln;
end;

var
  Data: array[1..12] of integer = (310, -4, 15, 926, -53, 5, 89, -793, 23, 8, 46, -264);
begin
  QuickSort(Data, @NearerZero);
  Show(Data);
  QuickSort(Data, @Rising);
  Show(Data);
  Show([Find(Data, 89), Find(Data, -793), Find(Data, 926)]);
end.
