"""The Pascal of a generated game: layers of units, each of which calls those beneath it."""

import random
from collections.abc import Callable

LINES_PER_UNIT, LINES_PER_ROUTINE = 480, 30
LAYERS = 4
WORDS = ("amber", "bridge", "cave", "dragon", "ember", "forest", "gate", "hermit", "key", "lamp")

COMMON = """\
unit Common;
interface
type
    TMode = (Idle, Patrol, Alert, Chase, Search, Stunned);
    TActor = record
        X, Y: word;
        Mode: TMode;
        Timer, Health: byte;
        Step: shortint;
    end;
var
    HeroX, HeroY, Score: word;
    Clock: byte;
    Flags: array[0..31] of byte;
    Line: string[28];
function Toward(From, Goal: byte): byte;
function IsNear(X, Y: word; Reach: byte): boolean;
procedure Award(Points: byte);
procedure Say(const Words: string);
implementation
function Toward(From, Goal: byte): byte;
begin
    if From < Goal then Toward := From + 1 else Toward := From - 1;
end;
function IsNear(X, Y: word; Reach: byte): boolean;
begin
    IsNear := (word(X - HeroX + Reach) < 2 * Reach) and (word(Y - HeroY + Reach) < 2 * Reach);
end;
procedure Award(Points: byte);
begin
    if Score < 60000 then inc(Score, Points);
    nes.play_sound(sounds.chime);
end;
procedure Say(const Words: string);
begin
    Line := Words;
    nes.print(2, 2, Line);
end;
end.
"""
_UNIT = """\
unit {name};
interface
uses {uses};
procedure Start{name};
procedure Update{name}(N: byte);
function Rate{name}(N: byte): byte;
implementation
type
    TState = record
        Level, Count, Phase: byte;
        Total: word;
    end;
var
    Actors: array[0..3] of TActor;
    State: TState;
    Cells: array[0..15] of byte;
{body}
task Script(N: byte);
var I: byte;
begin
    repeat
        for I := 1 to {frames} do
        begin
            inc(Actors[N].X, Actors[N].Step);
            yield;
        end;
        Actors[N].Step := -Actors[N].Step;
        yield {frames};
    until State.Phase > 200;
end;

var Running: Script;

procedure Start{name};
begin
    State.Level := {level};
    start(Running, 0);
end;

function Rate{name}(N: byte): byte;
begin
    Result := Cells[N and 15] + State.Level;
    if Actors[N and 3].Mode = Chase then inc(Result, State.Count);
end;

procedure Update{name}(N: byte);
begin
    inc(State.Phase);
    resume(Running);
    case State.Phase and 31 of
{arms}
    end;
end;
end.
"""
_PROGRAM = """\
program Large;
uses Common, {units};

procedure Update;
begin
    inc(Clock);
    if nes.controller_down(1, nes.button_right) then inc(HeroX);
    if nes.controller_down(1, nes.button_down) then inc(HeroY);
    nes.follow(HeroX, HeroY);
    nes.draw(hero.walk_0, HeroX, HeroY);
    case Clock mod {count} of
{arms}
    end;
end;

begin
    nes.show_screen(screens.garden);
{starts}
    nes.show_status(4);
    nes.show_world(worlds.land, 0, 0);
    nes.play_music(music.title);
    nes.play_music(music.play);
    nes.on_update(Update);
    nes.run;
end.
"""


class UnitWriter:
    """Every routine takes the number of an actor, `N`, and has one line marked as `tuned`."""

    def __init__(self, name: str, beneath: list[str], choose: random.Random) -> None:
        self.name = name
        self.beneath = beneath
        self.choose = choose
        self.routines: list[str] = []
        self.tables: list[str] = []
        self.lines: list[str] = []

    def source(self, lines: int) -> str:
        lines -= _UNIT.count("\n") + LINES_PER_ROUTINE // 2
        while len(self.lines) + len(self.routines) < lines:
            if len(self.tables) <= len(self.routines) // 4:
                self.table()
            self.routine()
        return _UNIT.format(
            name=self.name,
            uses=", ".join(["Common", *self.beneath]),
            body="\n".join(self.lines),
            frames=self.number(),
            level=" + ".join(["1", *(f"Rate{each}(0)" for each in self.beneath)]),
            arms="\n".join(f"        {n}: {each}(N);" for n, each in enumerate(self.routines)),
        )

    def number(self) -> int:
        return self.choose.randint(2, 120)

    def table(self) -> None:
        self.tables.append(name := f"Curve{len(self.tables)}")
        rows = [", ".join(str(self.number()) for _ in range(16)) for _ in range(4)]
        values = ",\n    ".join(rows)
        self.lines += f"const {name}: array[0..63] of byte = (\n    {values});\n".split("\n")

    def routine(self) -> None:
        name = f"{self.choose.choice(WORDS).title()}{len(self.routines)}"
        body = [f"A := Cells[N] + {self.number()}; {{ tuned }}", f"B := {self.value()};"]
        for _ in range(self.choose.choice((1, 1, 2, 2, 3, 4, 7))):
            body += self.statement(0)
        body.append(f"Cells[{self.choose.randrange(16)}] := A xor B;")
        counters = [each for each in ("I0", "I1") if any(each in line for line in body)]
        self.lines += [
            f"procedure {name}(N: byte);",
            f"var {', '.join(['A, B', *counters])}: byte;",
        ]
        self.lines += [*_block(body), ""]
        self.routines.append(name)

    def value(self) -> str:
        return self.choose.choice(
            [
                "A",
                "State.Count",
                "Actors[N].Timer",
                f"Cells[{self.choose.randrange(16)}]",
                f"(A shr {self.choose.randint(1, 3)})",
                f"{self.choose.choice(self.tables)}[A and 63]",
                f"Toward(A, {self.number()})",
                *(f"Rate{each}(A)" for each in self.beneath[:1]),
            ]
        )

    def condition(self) -> str:
        return self.choose.choice(
            [
                f"{self.value()} > {self.number()}",
                f"(B < {self.number()}) and (Actors[N].Health <> 0)",
                f"Flags[{self.choose.randrange(32)}] = {self.number()}",
                "Actors[N].Mode in [Alert, Chase]",
                f"IsNear(Actors[N].X, Actors[N].Y, {self.number()})",
                f"nes.controller_down(1, nes.button_{self.choose.choice('ab')})",
                "nes.world_solid(Actors[N].X, Actors[N].Y)",
            ]
        )

    def statement(self, depth: int) -> list[str]:
        shapes: list[Callable[[int], list[str]]] = [self.branch, self.branch, self.loop, self.modes]
        if depth < 2 and self.choose.random() < (0.7, 0.2)[depth]:
            return self.choose.choice(shapes)(depth)
        return [self.call() if self.choose.random() < 0.2 else self.assignment()]

    def statements(self, depth: int) -> list[str]:
        count = self.choose.randint(1, 3)
        return _block([line for _ in range(count) for line in self.statement(depth + 1)])

    def branch(self, depth: int) -> list[str]:
        lines = [f"if {self.condition()} then", *self.statements(depth)]
        if self.choose.random() < 0.4:
            return [*lines[:-1], "end", "else", *self.statements(depth)]
        return lines

    def loop(self, depth: int) -> list[str]:
        counter = f"I{depth}"
        body = [f"inc(Cells[{counter}], B);", *self.statement(depth + 1)]
        return [f"for {counter} := 0 to {self.choose.randint(3, 15)} do", *_block(body)]

    def modes(self, _: int) -> list[str]:
        modes = self.choose.sample(["Idle", "Patrol", "Alert", "Chase", "Search", "Stunned"], 4)
        arms = (f"    {mode}: {self.assignment()}" for mode in modes)
        return ["case Actors[N].Mode of", *arms, "else", f"    {self.assignment()}", "end;"]

    def assignment(self) -> str:
        return self.choose.choice(
            [
                f"B := B + {self.value()};",
                f"A := {self.value()} and {self.number()};",
                f"Actors[N].Timer := {self.value()};",
                f"inc(Actors[N].{self.choose.choice('XY')}, Actors[N].Step);",
                f"Actors[N].Mode := {self.choose.choice(['Idle', 'Alert', 'Search'])};",
                f"State.Total := State.Total + {self.value()};",
                f"Flags[{self.choose.randrange(32)}] := B;",
                "dec(Actors[N].Health);",
                "inc(State.Count);",
            ]
        )

    def call(self) -> str:
        words = " ".join(self.choose.sample(WORDS, 3)).upper()
        return self.choose.choice(
            [
                f"Say('{words}');",
                f"Award({self.number()});",
                "nes.draw(firefly.glow_0, Actors[N].X, Actors[N].Y);",
                *(f"{each}(N);" for each in self.routines[:2]),
                *(f"Update{each}(B and 3);" for each in self.beneath[1:]),
            ]
        )


def _block(lines: list[str]) -> list[str]:
    return ["begin", *(f"    {line}" for line in lines), "end;"]


def sources(lines: int, seed: int = 0) -> dict[str, str]:
    """By their files' names. The program is `game.pas`."""
    choose, count = random.Random(seed), max(1, round(lines / LINES_PER_UNIT))
    names = [f"Part{n}" for n in range(count)]
    layers = [n * LAYERS // count for n in range(count)]
    program = _PROGRAM.format(
        units=", ".join(names),
        count=count,
        arms="\n".join(f"        {n}: Update{each}(Clock and 3);" for n, each in enumerate(names)),
        starts="\n".join(f"    Start{each};" for each in names),
    )
    files = {"common.pas": COMMON, "game.pas": program}
    each_has = (lines - COMMON.count("\n") - program.count("\n")) // count
    for name, layer in zip(names, layers, strict=True):
        lower = [each for each, own in zip(names, layers, strict=True) if own < layer]
        writer = UnitWriter(name, choose.sample(lower, min(3, len(lower))), choose)
        files[f"{name.lower()}.pas"] = writer.source(each_has)
    return files
