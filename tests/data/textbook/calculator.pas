program Calculator;
{$mode objfpc}

function Evaluate(const Source: string): longint;
var
  At: integer;

  function Peek: char;
  begin
    while (At <= Length(Source)) and (Source[At] = ' ') do Inc(At);
    if At <= Length(Source) then Peek := Source[At] else Peek := #0;
  end;

  function Take: char;
  begin
    Take := Peek;
    Inc(At);
  end;

  function Sum: longint; forward;

  function Factor: longint;
  var
    Start, Code: integer;
  begin
    case Peek of
      '(': begin Take; Result := Sum; Take; end;
      '-': begin Take; Result := -Factor(); end;
    else
      Start := At;
      while (At <= Length(Source)) and (Source[At] in ['0'..'9']) do Inc(At);
      Val(Copy(Source, Start, At - Start), Result, Code);
      if Code <> 0 then writeln('no number at ', Start);
    end;
  end;

  function Product: longint;
  begin
    Result := Factor;
    while Peek in ['*', '/'] do
      if Take = '*' then Result := Result * Factor else Result := Result div Factor;
  end;

  function Sum: longint;
  begin
    Result := Product;
    while Peek in ['+', '-'] do
      if Take = '+' then Result := Result + Product else Result := Result - Product;
  end;

begin
  At := 1;
  Result := Sum;
end;

begin
  writeln(Evaluate('2 + 3 * 4'));
  writeln(Evaluate('(1000 - 1) * -(250 + 7) / 3'));
  writeln(Evaluate('((((7))))*100000-x'));
end.
