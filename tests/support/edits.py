"""A game of several units, and random edits to it. Its routines use all that ties them together."""

import json
import random
import re
from copy import deepcopy

from support.roms import ROOT

UNITS, ROUTINES = ("Ua", "Ub", "Uc"), 3
COMMON = """unit Common;
interface
const Limit = {limit}; Table: array[0..7] of byte = ({table}); First = sounds.{first};
type TRow = array[0..{last}] of {element}; THandler = procedure(N: byte);
    TActor = record X: {width}; Y: byte; procedure Move(N: byte); end;
var {spare}G0, G1, G2, Ticks: byte; W: {width}; L: longint; Row, Other: TRow; Line: string[20];
    Actor: TActor; Long: array[0..299] of byte; Handler: THandler; Flags: set of 0..{members};
    Held: sprite;
procedure Say(const S: string);
procedure Bump(var N: byte);
procedure Clear(var Given: TRow);
function Half(N: byte): byte;
{open_heading}
implementation
procedure TActor.Move(N: byte); begin {move} end;
procedure Say(const S: string); begin Line := S end;
procedure Bump(var N: byte); begin {bump} end;
procedure Clear(var Given: TRow); var I: byte; begin for I := 0 to 3 do Given[I] := G2 end;
function Half(N: byte): byte;
begin
{half}
end;
{open_heading} var I: byte; begin Total := 0; for I := 0 to high(Of_) do inc(Total, Of_[I]) end;
end.
"""
PROGRAM = """program Test;
uses Common, {units};
task Walk(N: byte); begin repeat {walk}; yield N; inc(G1) until false end;
var Brain: Walk;
procedure Paint; begin nes.set_background_color($21) end;
procedure Tick; begin {tick} end;
procedure Think; begin if finished(Brain) then start(Brain, 2); resume(Brain) end;
begin
    {setup}
    {vblank}
    nes.run;
    repeat
        Think;
        {calls};
        nes.wait_frame
    until false
end.
"""
CHOICES = {
    "limit": ["9", "40", "200"],
    "table": ["1, 2, 3, 4, 5, 6, 7, 8", "1, 2, 3, 4, 5, 6, 7, 200", "0, 1, 0, 1, 0, 1, 0, 1"],
    "first": ["chime", "thud"],
    "last": ["7", "15", "99"],
    "element": ["byte", "byte", "word"],
    "width": ["word", "smallint", "byte"],
    "members": ["7", "63"],
    "spare": ["", "Spare: array[0..199] of byte; ", "Spare: array[0..39] of byte; "],
    "open_heading": [f"function Total(const Of_: {kind}): word;" for kind in ("TRow", "OPEN")],
    "move": ["inc(X, N)", "G1 := Y + N"],
    "bump": ["inc(N)", "N := N + G0", "G1 := N; N := 2"],
    "half": [
        "Half := N shr 1",
        "\nHalf := N div 3",
        "inc(G2); Half := N",
        "Half := Table[N and 7]",
    ],
    "walk": ["G0 := Half(N)", "R0(G0)", "Bump(G1)"],
    "tick": ["inc(Ticks)", "G2 := G2 * Ticks", "Ticks := Half(Ticks)"],
    "setup": ["", "Paint;", "Spare_", "nes.play_sound(sounds.thud);"],
    "vblank": ["", "nes.on_vblank(Tick);"],
}
PARAMETERS = [
    "N: byte",
    "N: byte",
    "N: word",
    "var N: byte",
    "N: byte; M: byte = 3",
    "N: byte; Far: longint = 70000",
]
# `@` is a global, `#` a small number, `!` a call of an earlier routine and `?` another statement.
PLAIN = [
    "!",
    "!",
    "!",
    "!",
    "@ := @ + #",
    "@ := byte(N) xor @",
    "@ := Half(@) + Limit",
    "@ := @ div 7",
    "@ := Table[N and 7]",
    "@ := Near[N and 3]",
    "@ := data.steps[N and 3]",
    "W := W * @",
    "L := L * W",
    "Row[N and 7] := @",
    "Long[word(N) + #] := @",
    "Actor.Y := @",
    "Own := #; inc(Own, @)",
    "if @ > # then ?",
    "if @ in Flags then ? else exit",
    "if Limit > 20 then ?",
    "case @ of 0: ?; 1, 2: ? end",
    "for I := 0 to # do inc(Row[I], @)",
    "for I := 0 to 3 do !",
    "while G0 > # do begin dec(G0); ! end",
    "repeat until Ticks <> @",
    "Bump(@)",
    "Clear(Row)",
    "Clear(Other)",
    "W := Total(Row)",
    "W := Total(Other)",
    "Say('ONE')",
    "Say('A LONGER ONE')",
    "assert(@ < #, 'TOO MUCH')",
    "if nes.controller_down(1, nes.button_a) then ?",
    "if nes.controller_down(2, nes.button_left) then ?",
    "@ := nes.random_byte()",
    "@ := byte(nes.frame_count)",
    "nes.draw(hero.walk_0, @, #)",
    "nes.draw(hero.stand_0, @, #)",
    "nes.play_sound(sounds.thud)",
    "nes.play_sound(First)",
    "nes.print(1, 1, 'HELLO')",
    "nes.print(1, 2, Line)",
    "nes.set_tile(1, 1, @)",
    "nes.sprite_show(#)",
    "asm inc G1\nend",
    "{ a remark }\n\n@ := #",
]
RARE = [
    "SELF",
    "nes.wait_frame",
    "inc(Count); @ := Count",
    "@ := delay(@, 2)",
    "@ := abs(@)",
    "for G2 := 0 to 3 do !",
    "Actor.Move(@)",
    "Handler := @Plain; Handler(#)",
    "Held := nes.sprite_create()",
    "Say(Line + 'S')",
    "Text := 'AB'; Text := Text + Line; Say(Text)",
    "Clear(Mine); @ := byte(Mine[1])",
    "@ := Missing",
]
LOCALS = {
    "Near": "const Near: array[0..3] of byte = (3, 1, 4, #);",
    "I": "var I: byte;",
    "Own": "var Own: byte;",
    "Mine": "var Mine: TRow;",
    "Text": "var Text: string;",
    "Count": "state Count: byte;",
}
SETTINGS = {
    "optimize": ["speed", "speed", "speed", "size", "none"],
    "checks": [False, True],
    "mapper": ["auto", "auto", "mmc3"],
}
HEROES = [
    {"file": str(ROOT / "assets/hero.png"), "frame": [16, 16], "animations": animations}
    for animations in ({"stand": [0], "walk": [1, 0]}, {"walk": [0, 1, 0], "stand": [1]})
]


class EditedGame:
    def __init__(self, seed):
        self.choose = random.Random(seed)
        count = len(UNITS) * ROUTINES
        self.now = {
            "choices": {key: self.choose.choice(each) for key, each in CHOICES.items()},
            "parameters": [self.choose.choice(PARAMETERS) for _ in range(count)],
            "bodies": [[self.statement(n) for _ in range(3)] for n in range(count)],
            "units": list(UNITS),
            "margins": dict.fromkeys(UNITS, ""),
            "settings": {key: self.choose.choice(each) for key, each in SETTINGS.items()},
            "hero": 0,
            "steps": bytes(4),
            "notes": "E5:4",
        }
        self.earlier = []

    def statement(self, routine, may_nest=True):
        choose = self.choose
        text = choose.choice(RARE if self.choose.random() < 0.08 else PLAIN)
        if not may_nest and re.search(r"[?\n]|\bI\b", text):
            text = "!"
        meanings = {
            "@": lambda: f"G{choose.randrange(3)}",
            "#": lambda: str(choose.randint(1, 7)),
            "!": lambda: f"R{choose.randrange(routine)}(G0)" if routine else "inc(G0)",
            "?": lambda: f"begin {self.statement(routine, False)} end",
            "SELF": lambda: f"if G1 > 0 then begin dec(G1); R{routine}(G0) end",
        }
        return re.sub(r"@(?!P)|[#!?]|SELF", lambda mark: meanings[mark[0]](), text)

    def edit(self):
        """Makes one, and gives its kind."""
        choose, now = self.choose, self.now
        kinds = ["body"] * 9 + ["declaration"] * 3 + ["signature", "units", "margin", "revert"]
        kind = choose.choice([*kinds, "revert", "asset", "setting"])
        if kind == "revert" and self.earlier:
            self.now = deepcopy(choose.choice(self.earlier[-4:]))
            return kind
        self.earlier.append(deepcopy(now))
        routine = choose.randrange(len(now["bodies"]))
        if kind == "declaration":
            key = choose.choice(list(CHOICES))
            now["choices"][key] = choose.choice(CHOICES[key])
        elif kind == "signature":
            now["parameters"][routine] = choose.choice(PARAMETERS)
        elif kind == "units":
            choose.shuffle(now["units"])
        elif kind == "margin":
            now["margins"][choose.choice(UNITS)] = choose.choice(["", "\n\n", "\n" * 250])
        elif kind == "asset":
            now["hero"] = choose.randrange(len(HEROES))
            now["steps"] = choose.randbytes(choose.choice((4, 4, 9)))
            now["notes"] = choose.choice(("E5:4", "A4:2 C5:6"))
        elif kind == "setting":
            key = choose.choice(list(SETTINGS))
            now["settings"][key] = choose.choice(SETTINGS[key])
        else:
            body = now["bodies"][routine]
            start = choose.randint(0, len(body))
            body[start : start + choose.randint(0, len(body) // 2)] = [self.statement(routine)]
        return kind

    def undo(self):
        """Now and then it starts again, since the game may have been faulty from the first."""
        goes_back = self.earlier and self.choose.random() < 0.8
        self.now = self.earlier.pop() if goes_back else EditedGame(self.choose.random()).now

    def routine(self, number):
        body = ";\n".join(self.now["bodies"][number])
        own = [text for name, text in LOCALS.items() if re.search(rf"\b{name}\b", body)]
        own = "\n".join(own).replace("#", str(len(body) % 7))
        return f"{self.heading(number)}\n{own}\nbegin\n{body}\nend;\n"

    def heading(self, number):
        return f"procedure R{number}({self.now['parameters'][number]});"

    def sources(self):
        """The program is `test.pas`."""
        now, choices = self.now, dict(self.now["choices"])
        choices["open_heading"] = choices["open_heading"].replace(
            "OPEN", f"array of {choices['element']}"
        )
        choices["setup"] = choices["setup"].replace(
            "Spare_", "Spare[0] := 1;" * bool(choices["spare"])
        )
        calls = "; ".join(f"R{n}(G0)" for n in range(2, len(now["bodies"]), 2))
        files = {
            "test.pas": PROGRAM.format(units=", ".join(now["units"]), calls=calls, **choices),
            "common.pas": COMMON.format(**choices),
        }
        for position, name in enumerate(UNITS):
            numbers = range(position * ROUTINES, (position + 1) * ROUTINES)
            lines = [
                f"unit {name};",
                "interface",
                f"uses {', '.join(['Common', *UNITS[:position]])};",
            ]
            lines += [*map(self.heading, numbers), "implementation", now["margins"][name]]
            lines += ["procedure Plain(N: byte); begin G0 := N end;", *map(self.routine, numbers)]
            files[f"{name.lower()}.pas"] = "\n".join([*lines, "end.\n"])
        return files

    def assets(self, folder):
        """As in a manifest. It writes their files."""
        (folder / "steps.bin").write_bytes(self.now["steps"])
        return {
            "sprites": {"hero": HEROES[self.now["hero"]]},
            "data": {"steps": str(folder / "steps.bin")},
            "sounds": {"chime": {"notes": self.now["notes"]}, "thud": {"notes": "C3:4"}},
        }

    def manifest(self, folder):
        entries = {"source": "test.pas", **self.now["settings"], **self.assets(folder)}
        lines = (f"{key} = {json.dumps(value)}" for key, value in entries.items())
        return "\n".join(["[rom.test]", *lines]).replace('":', '" =')
