program Shapes;
{$mode objfpc}{$modeswitch advancedrecords}
type
  TKind = (Square, Rectangle, Triangle);
  TShape = record
    Name: string[10];
    function Area: longint;
    case Kind: TKind of
      Square: (Side: word);
      Rectangle: (Width, Height: word);
      Triangle: (Base, Altitude: word);
  end;

function TShape.Area: longint;
begin
  case Kind of
    Square: Result := Sqr(longint(Side));
    Rectangle: Result := Width * Height;
    Triangle: Result := Base * Altitude div 2;
  end;
end;

const
  Figures: array[1..3] of TShape = (
    (Name: 'yard'; Kind: Square; Side: 300),
    (Name: 'field'; Kind: Rectangle; Width: 1200; Height: 75),
    (Name: 'roof'; Kind: Triangle; Base: 41; Altitude: 9));
var
  Shape: TShape;
  Total: longint = 0;
begin
  for Shape in Figures do
  begin
    writeln(Shape.Name, ': ', Shape.Area);
    Inc(Total, Shape.Area);
  end;
  writeln('in all: ', Total);
end.
