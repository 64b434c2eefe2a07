program Anagrams;
type
  TWord = string[8];

procedure Permute(Done, Rest: TWord);
var
  I: integer;
begin
  if Rest = '' then
    write(Done, ' ')
  else
    for I := 1 to Length(Rest) do
      Permute(Done + Rest[I], Copy(Rest, 1, I - 1) + Copy(Rest, I + 1, Length(Rest)));
end;

function IsPalindrome(S: TWord): boolean;
begin
  IsPalindrome := (Length(S) < 2) or
    ((S[1] = S[Length(S)]) and IsPalindrome(Copy(S, 2, Length(S) - 2)));
end;

begin
  Permute('', 'stop');
  writeln;
  writeln(IsPalindrome('rotator'), ' ', IsPalindrome('rotation'));
end.
