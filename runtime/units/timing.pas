unit Timing;
{ Each place that calls one of these functions has a memory of its own. Call it once a frame. }

interface

{ True on every so-many-th call. }
function Every(Calls: byte): boolean;
{ Counts 0, 1 and so on up to Count - 1, and starts again. }
function Cycle(Count: byte): byte;
{ True for so many calls, then false for as many. }
function Blinks(Calls: byte): boolean;
{ True when it is wanted, but then not again until so many calls have passed. }
function Cooldown(Wanted: boolean; Calls: byte): boolean;
{ True when Now has just become true, or false, or when Value differs from the last. }
function Rises(Now: boolean): boolean;
function Falls(Now: boolean): boolean;
function Changed(Value: byte): boolean;
{ For how many calls in a row Now has been true, up to 255. }
function Held(Now: boolean): byte;
{ Like a key: true at once, again after First calls, and then every Rest calls. }
function Repeats(Now: boolean; First, Rest: byte): boolean;
{ Goes a quarter of the way to Target on each call, and does get there. }
function Smooth(Target: byte): byte;
{ Goes towards Target by at most Step on each call. }
function Approach(Target, Step: byte): byte;

{ Yields until Flag is true. }
task WaitFor(var Flag: boolean);
{ Moves Value by at most Step at each resume, until it is Target. }
task Glide(var Value: byte; Target, Step: byte);

implementation

function Every(Calls: byte): boolean;
state Count: byte;
begin
    inc(Count);
    Every := Count >= Calls;
    if Every then Count := 0;
end;

function Cycle(Count: byte): byte;
state Next: byte;
begin
    if Next >= Count then Next := 0;
    Cycle := Next;
    inc(Next);
end;

function Blinks(Calls: byte): boolean;
state IsDark: boolean;
begin
    Blinks := not IsDark;
    if Every(Calls) then IsDark := not IsDark;
end;

function Cooldown(Wanted: boolean; Calls: byte): boolean;
state Left: byte;
begin
    if Left > 0 then dec(Left);
    Cooldown := Wanted and (Left = 0);
    if Cooldown then Left := Calls;
end;

function Rises(Now: boolean): boolean;
state Before: boolean;
begin
    Rises := Now and not Before;
    Before := Now;
end;

function Falls(Now: boolean): boolean;
state Before: boolean;
begin
    Falls := Before and not Now;
    Before := Now;
end;

function Changed(Value: byte): boolean;
state Before: byte;
begin
    Changed := Value <> Before;
    Before := Value;
end;

function Held(Now: boolean): byte;
begin
    if Now then Held := self + ord(self < 255) else Held := 0;
end;

function Repeats(Now: boolean; First, Rest: byte): boolean;
state Left: byte;
begin
    if not Now then
    begin
        Left := 0;
        exit(false);
    end;
    Repeats := Left <= 1;
    if Left = 0 then Left := max(First, 1)
    else if Left = 1 then Left := max(Rest, 1)
    else dec(Left);
end;

function Nearer(Value, Target, Step: byte): byte;
begin
    if Value < Target then Nearer := Value + min(Step, Target - Value)
    else Nearer := Value - min(Step, Value - Target);
end;

function Smooth(Target: byte): byte;
begin
    Smooth := Nearer(self, Target, max((max(self, Target) - min(self, Target)) shr 2, 1));
end;

function Approach(Target, Step: byte): byte;
begin
    Approach := Nearer(self, Target, Step);
end;

task WaitFor(var Flag: boolean);
begin
    while not Flag do yield;
end;

task Glide(var Value: byte; Target, Step: byte);
begin
    while Value <> Target do
    begin
        Value := Nearer(Value, Target, Step);
        yield;
    end;
end;

end.
