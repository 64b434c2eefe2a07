"""Programs of any size: many routines that call each other, and read tables of every length."""

import random

MOST_COST = 40  # calls beneath one routine
GROUP = 40  # routines that one driver calls


class LargeProgram:
    def __init__(self, seed, routines, table_bytes):
        self.choose = random.Random(seed)
        self.data, self.files, self.costs = {}, {}, []
        self.declarations, self.reads = [], []
        self.add_data(table_bytes * 2 // 5)
        self.add_constants(table_bytes * 3 // 5)
        bodies = [self.routine(number, routines) for number in range(routines)]
        groups = [range(first, min(first + GROUP, routines)) for first in range(0, routines, GROUP)]
        for number, group in enumerate(groups):
            calls = "; ".join(f"Mix(F{each}(lo(Sum), Sum))" for each in group)
            bodies.append(f"procedure Group{number}; begin {calls} end;")
        main = "; ".join(f"Group{number}" for number in range(len(groups)))
        self.source = "\n".join([
            "program Large;",
            "type Pair = record Small: shortint; Wide: word end;",
            "var Sum: word; Done: boolean; Trail: array[0..255] of byte;",
            *self.declarations,
            "procedure Mix(N: word); begin Sum := word(Sum shl 1 + Sum shr 15) xor N end;",
            "procedure Spell(const S: string); var I: byte;",
            "begin for I := 1 to length(S) do Mix(ord(S[I])) end;",
            *bodies,
            f"begin nes.run; {main}; Done := true end.",
        ])  # fmt: skip

    def add_data(self, size):
        """Each is larger than a bank."""
        for number, part in enumerate((size * 3 // 5, size * 2 // 5)):
            self.data[f"part{number}"] = self.choose.randbytes(part)
            self.reads += [
                f"data.part{number}[W mod {part}]",
                f"data.part{number}[{part - 256} + B]",
            ]

    def add_constants(self, size):
        choose = self.choose
        while size > 0:
            name, count = (
                f"T{len(self.declarations)}",
                choose.choice([16, 64, 256, 256, 256, 700, 3000]),
            )
            kind, width, value = choose.choices([
                ("byte", 1, lambda: choose.randrange(256)),
                ("word", 2, lambda: choose.randrange(65536)),
                ("Pair", 3, self.pair),
            ], [6, 2, 1])[0]  # fmt: skip
            values = ", ".join(str(value()) for _ in range(count))
            self.declarations.append(f"const {name}: array[0..{count - 1}] of {kind} = ({values});")
            element = f"{name}[B and {count - 1}]" if count <= 256 else f"{name}[W mod {count}]"
            self.reads.append(
                f"(word({element}.Small) xor {element}.Wide)" if kind == "Pair" else element
            )
            size -= count * width

    def pair(self):
        return f"(Small: {self.choose.randint(-128, 127)}; Wide: {self.choose.randrange(65536)})"

    def routine(self, number, total):
        """Like a game's, it mostly uses what is declared near it. Every table has a reader."""
        choose, reads, cost = self.choose, self.reads, 1
        own = reads[number * len(reads) // total : (number + 1) * len(reads) // total]

        def read():
            near = number * len(reads) // total + choose.randint(-3, 3)
            return reads[near % len(reads)] if choose.random() < 0.8 else choose.choice(reads)

        lines = [f"W := W xor {each}" for each in own]
        for _ in range(choose.randint(3, 9)):
            callee = choose.randrange(max(number - choose.choice([10, 10, number]), 0), number or 1)
            if number and choose.random() < 0.25 and cost + self.costs[callee] < MOST_COST:
                cost += self.costs[callee]
                lines.append(f"W := W + F{callee}(B + {choose.randrange(256)}, W)")
                continue
            n = choose.randrange(1, 250)
            lines.append(choose.choice([
                f"W := W + {read()}",
                f"if {read()} > B then B := B xor {n} else dec(W, {n})",
                f"for I := 0 to 2 do begin B := B + lo(word({read()})); inc(Trail[B]) end",
                f"case B and 3 of 0: inc(W, {n}); 1: W := W shr 1; else B := B + Trail[{n}] end",
                f"if odd(W) then Spell('routine {number} says {n}')",
                f"Trail[B] := Trail[B] xor hi(W); W := W * 3 + {n}",
            ]))  # fmt: skip
        self.costs.append(cost)
        heading = f"function F{number}(B: byte; W: word): word; var I: byte;"
        return f"{heading}\nbegin I := 0;\n{'; '.join(lines)};\nresult := W + B + I end;"
