program Sieve;
const
  Limit = 255;
type
  TNumbers = set of 2..Limit;
var
  Candidates, Primes: TNumbers;
  Next, Multiple: integer;
  P: byte;
begin
  Candidates := [2..Limit];
  Primes := [];
  Next := 2;
  repeat
    while not (Next in Candidates) do Next := Succ(Next);
    Include(Primes, Next);
    Multiple := Next;
    while Multiple <= Limit do
    begin
      Candidates := Candidates - [Multiple];
      Multiple := Multiple + Next;
    end;
  until Candidates = [];
  for P in Primes do write(P, ' ');
  writeln;
end.
