"""Cycles of wide and fixed-point arithmetic: beside numbers/by_hand.s, and in the Math unit.

Each figure includes loading the operands and storing the result.
"""

import random
from collections.abc import Iterable
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from nes_pascal.build.one_file import make_rom, translate
from nes_pascal.build.settings import RomSettings
from nes_pascal.profile.console import Console

BY_HAND = Path(__file__).with_name("numbers") / "by_hand.s"
MARK_PORT, CALL_AND_RETURN = 0x5000, 12
PAIRS = {
    "for I := 7 downto 0 do with Bats[I] do X := X + VX": "MoveByHand",
    "L := L + M": "AddByHand",
    "if U < V then inc(B)": "CompareByHand",
    "if L < M then inc(B)": "CompareSignedByHand",
    "U := U shl 1": "DoubleByHand",
    "U := U shr 3": "ShiftByHand",
    "L := L shr 2": "ShiftSignedByHand",
}
NARROW = ["W := B * C", "W := W * N", "B := B div 3", "B := B div 10", "W := W div 100"]
OTHERS = [
    *NARROW,
    "U := W * N",
    "L := L * M",
    "F := F * S",
    "S := S * 0.75",
    "U := U div 10",
    "U := U div W",
    "L := L div M",
    "F := F / S",
    "S := Sin(B)",
    "S := Cos(B)",
    "B := ArcTan2(F, G)",
    "F := Sqrt(F)",
    "W := ISqrt(U)",
    "F := Distance(F, G)",
    "S := sqr(S)",
    "B := sign(F)",
    "S := ensurerange(S, -4, 4)",
]
PROGRAM = """program Numbers; uses Math;
var Which, B, C: byte; W, N: word; L, M: longint; U, V: longword; F, G: fixed; S: shortfixed;
    Bats: array[0..7] of record X: fixed; VX: shortfixed end;
procedure Mark; external;
{externals}
procedure Work; var I: byte;
begin repeat Mark; case Which of {arms} end until Which = 255 end;
begin Bats[B].X := 0; L := M; U := V; Work; nes.run end."""


class Bench(Console):
    """Runs statements one at a time. `Mark` is assembly, so no work moves past it."""

    def __init__(self, statements: Iterable[str], goal: str = "speed") -> None:
        self.statements = ["", *statements]
        source = PROGRAM.format(
            externals="".join(f"procedure {name}; external;" for name in PAIRS.values()),
            arms="".join(
                f"{n}: begin Mark; {text}; Mark; Which := {n} end;"
                for n, text in enumerate(self.statements)
            ),
        )
        with TemporaryDirectory() as folder:
            (path := Path(folder, "numbers.pas")).write_text(source)
            settings = RomSettings(source=str(path), optimize=goal, asm=(str(BY_HAND),))
            image, layout = make_rom(translate(settings, ""), settings)
        self.marks = 0
        super().__init__(image)
        self.spans = {v.name: slice(v.start, v.start + v.size) for v in layout.variables}
        self.until_a_mark()
        self.overhead = 0
        self.overhead = self.time("", 0)[0]

    def __setitem__(self, address: int, value: int) -> None:
        self.marks += address == MARK_PORT
        super().__setitem__(address, value)

    def until_a_mark(self) -> int:
        before = self.marks
        while self.marks == before:
            self.step()
        return int(self.cpu.processorCycles)

    def time(self, statement: str, seed: int) -> tuple[int, list[bytes]]:
        """On random operands. Gives the cycles, and what the variables then hold."""
        self.ram[self.spans["Which"].start] = self.statements.index(statement)
        start, choose = self.until_a_mark(), random.Random(seed)
        spans = [span for name, span in self.spans.items() if name != "Which"]
        for span in spans:
            self.ram[span] = choose.randbytes(span.stop - span.start)
        cycles = self.until_a_mark() - start - self.overhead
        held = [bytes(self.ram[span]) for span in spans]
        self.until_a_mark()
        return cycles - CALL_AND_RETURN * (statement in PAIRS.values()), held

    def cycles(self, statement: str, runs: int) -> list[int]:
        return [self.time(statement, seed)[0] for seed in range(runs)]


if __name__ == "__main__":
    bench = Bench([*PAIRS, *PAIRS.values()])
    print(f"{'Mean cycles':52}{'compiled':>10}{'by hand':>10}")
    for pair in PAIRS.items():
        print(f"{pair[0]:52}" + "".join(f"{mean(bench.cycles(each, 200)):10.1f}" for each in pair))
    print(f"\n{'Mean, with no wide product':30}{'speed':>8}")
    for text in NARROW:
        print(f"{text:30}{mean(Bench([text]).cycles(text, 200)):8.0f}")
    benches = [Bench(OTHERS, goal) for goal in ("speed", "size")]
    print(f"\n{'Mean and most':30}{'speed':>14}{'size':>14}")
    for text in OTHERS:
        found = (each.cycles(text, 200) for each in benches)
        print(f"{text:30}" + "".join(f"{mean(each):8.0f}{max(each):6}" for each in found))
