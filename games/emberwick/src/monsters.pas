{ The fog's creatures. A table says what each is like, and a task says how it behaves. }
unit Monsters;

interface

uses Space;

const
    MostMonsters = 6;

type
    Monster = record
        Health: byte;  { 0 for a free place }
        Breed: byte;   { its row of the bestiary }
        X, Y, Number: word;
        Way: Direction;
        FacesLeft: boolean;
        Stun: byte;
        Look: nes_progress;
    end;

var
    Pack: array[0..MostMonsters - 1] of Monster;

{ Brings the current object to life. }
procedure AddMonster;
procedure MoveMonsters;
procedure DrawMonsters;
procedure ClearMonsters;

implementation

uses Effects, Heroine, Loose, Timing;

type
    Habit = (Hops, Flutters, Charges, Spits, Stalks, Haunts);
    Species = record
        Kind: byte;
        Look: animation;
        Does: Habit;
        Health, Bite, Coins: byte;
    end;

const
    Bestiary: array[0..16] of Species = (
        (Kind: worlds.slime; Look: beasts.slime; Does: Hops; Health: 2; Bite: 1; Coins: 2),
        (Kind: worlds.crow; Look: beasts.crow; Does: Flutters; Health: 2; Bite: 1; Coins: 3),
        (Kind: worlds.boar; Look: beasts.boar; Does: Charges; Health: 4; Bite: 2; Coins: 5),
        (Kind: worlds.crab; Look: beasts.crab; Does: Stalks; Health: 4; Bite: 1; Coins: 4),
        (Kind: worlds.shroom; Look: creepers.shroom; Does: Spits; Health: 3; Bite: 1; Coins: 4),
        (Kind: worlds.moth; Look: creepers.moth; Does: Flutters; Health: 1; Bite: 1; Coins: 2),
        (Kind: worlds.grub; Look: creepers.grub; Does: Stalks; Health: 4; Bite: 1; Coins: 3),
        (Kind: worlds.frog; Look: creepers.frog; Does: Hops; Health: 4; Bite: 2; Coins: 4),
        (Kind: worlds.bat; Look: lurkers.bat; Does: Flutters; Health: 3; Bite: 2; Coins: 4),
        (Kind: worlds.mole; Look: lurkers.mole; Does: Spits; Health: 6; Bite: 2; Coins: 7),
        (Kind: worlds.knight; Look: lurkers.knight; Does: Charges; Health: 9; Bite: 3; Coins: 10),
        (Kind: worlds.gull; Look: spooks.gull; Does: Flutters; Health: 2; Bite: 1; Coins: 3),
        (Kind: worlds.wisp; Look: spooks.wisp; Does: Haunts; Health: 3; Bite: 1; Coins: 5),
        (Kind: worlds.bones; Look: spooks.bones; Does: Stalks; Health: 6; Bite: 2; Coins: 6),
        (Kind: worlds.wolf; Look: spooks.wolf; Does: Charges; Health: 6; Bite: 2; Coins: 7),
        (Kind: worlds.flurry; Look: spooks.flurry; Does: Haunts; Health: 4; Bite: 2; Coins: 5),
        (Kind: worlds.shade; Look: spooks.shade; Does: Haunts; Health: 6; Bite: 3; Coins: 8));
    HalfSize = 6;
    StunFrames = 18;
    ReelFrames = 6;

{ Gives false if something solid is in the way. }
function Advance(N: byte; Pixels: byte): boolean;
begin
    with Pack[N] do
    begin
        Result := not nes.world_solid(X + 8 * StepX[Way], Y + 8 * StepY[Way]);
        if not Result then exit;
        X += Pixels * StepX[Way];
        Y += Pixels * StepY[Way];
    end;
end;

function SeesHero(N: byte): boolean;
begin
    Result := IsWithin(Pack[N].X, HeroX, 72) and IsWithin(Pack[N].Y, HeroY, 56);
end;

{ Turns it to the heroine if she is near, and otherwise any way. }
procedure Turn(N: byte);
begin
    with Pack[N] do
    begin
        if SeesHero(N) then
            Way := Bearing(X, Y, HeroX, HeroY)
        else
            Way := Direction(nes.random_byte() and 3);
        if Way in [West, East] then FacesLeft := Way = West;
    end;
end;

{ A monster has its turn in every other frame, so each `yield` here lasts for two. }
task Run(N, Pixels, Turns: byte);
begin
    while (Turns > 0) and Advance(N, Pixels) do
    begin
        dec(Turns);
        yield;
    end;
    yield;
end;

{ Goes through walls and over water. }
task Fly(N, Pixels, Turns: byte);
var
    Across, Down: shortint;
begin
    if SeesHero(N) and (nes.random_byte() < 170) then
    begin
        Across := Towards(Pack[N].X, HeroX);
        Down := Towards(Pack[N].Y, HeroY);
    end
    else
    begin
        Across := nes.random_range(0, 2) - 1;
        Down := nes.random_range(0, 2) - 1;
    end;
    repeat
        Pack[N].X += Pixels * Across;
        Pack[N].Y += Pixels * Down;
        dec(Turns);
        yield;
    until Turns = 0;
end;

task Live(N: byte);
begin
    repeat
        Turn(N);
        case Bestiary[Pack[N].Breed].Does of
            Stalks: Run(N, 1, 16);
            Haunts: Fly(N, 1, 20);
            Hops:
                begin
                    Run(N, 3, 6);
                    yield nes.random_range(10, 30);
                end;
            Flutters:
                begin
                    Fly(N, 2, 12);
                    yield 8;
                end;
            Charges:
                if SeesHero(N) then
                begin
                    yield 14;
                    Run(N, 4, 18);
                    yield 10;
                end
                else
                    Run(N, 1, 20);
            Spits:
                begin
                    Run(N, 1, 10);
                    yield 24;
                    if SeesHero(N) then
                        with Pack[N] do Shoot(X, Y, Towards(X, HeroX), Towards(Y, HeroY));
                    yield 16;
                end;
        end;
    until false;
end;

var
    Brains: array[0..MostMonsters - 1] of Live;

procedure AddMonster;
var
    N, Row: byte;
begin
    Row := 0;
    while Bestiary[Row].Kind <> nes.object_property(worlds.breed) do inc(Row);
    for N := 0 to MostMonsters - 1 do
        with Pack[N] do
            if Health = 0 then
            begin
                Breed := Row;
                Health := Bestiary[Row].Health;
                X := nes.object_x + 8;
                Y := nes.object_y + 8;
                Number := nes.object_number;
                Stun := 0;
                start(Brains[N], N);
                exit;
            end;
    nes.release_object(nes.object_number);
end;

{ One that is beaten is never released, so it stays away until the level is entered again. }
procedure Wound(N, Blow: byte);
begin
    with Pack[N] do
    begin
        Health -= min(Blow, Health);
        Stun := StunFrames div 2;
        Way := Facing;
        if Health > 0 then
            nes.play_sound(sounds.hit)
        else
        begin
            nes.play_sound(sounds.vanquish);
            Puff(X, Y);
            DropPrize(X, Y, Bestiary[Breed].Coins);
        end;
    end;
end;

procedure TakeTurn(N: byte);
var
    Blow: byte;
begin
    with Pack[N] do
        if IsFarFromView(X, Y) then
        begin
            Health := 0;
            nes.release_object(Number);
        end
        else if Stun > 0 then
        begin
            dec(Stun);
            if Stun >= (StunFrames - ReelFrames) div 2 then Advance(N, 5);
        end
        else
        begin
            if IsWithin(Y, nes.camera_y + 128, 112) then resume(Brains[N]);
            Blow := BlowAt(X, Y, HalfSize);
            if Blow > 0 then
                Wound(N, Blow)
            else if IsWithin(X, HeroX, HalfSize + 4) and IsWithin(Y, HeroY, HalfSize + 4) then
                HurtHero(Bestiary[Breed].Bite, X, Y);
        end;
end;

procedure MoveMonsters;
var
    N, Half: byte;
begin
    Half := Cycle(2);
    for N := 0 to MostMonsters - 1 do
        if (Pack[N].Health > 0) and ((N and 1) = Half) then TakeTurn(N);
end;

procedure DrawMonsters;
var
    N: byte;
begin
    for N := 0 to MostMonsters - 1 do
        with Pack[N] do
            if Health > 0 then
            begin
                nes.animate(Look, Bestiary[Breed].Look);
                if not odd(Stun) then nes.draw(Look.Frame, X, Y, FacesLeft);
            end;
end;

procedure ClearMonsters;
begin
    fillchar(Pack, sizeof(Pack), 0);
end;

end.
