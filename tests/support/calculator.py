"""Works out formulas in a ROM, for many operands at a time."""

from support.random_programs.shapes import size
from support.roms import Rom

BATCH = 64


class Calculator:
    """A ROM that works out some expressions of X and Y for a batch of operands."""

    def __init__(self, kinds, formulas, batch=BATCH, uses="", **settings):
        self.kinds, self.formulas, self.batch = kinds, formulas, batch
        arrays = {"Xs": kinds[0], "Ys": kinds[1]} | {
            f"R{n}": k for n, (_, k) in enumerate(formulas)
        }
        declared = "".join(f"{name}: array[1..{batch}] of {k}; " for name, k in arrays.items())
        steps = "".join(f"R{n}[I] := {text}; " for n, (text, _) in enumerate(formulas))
        source = f"""program P; {uses} var Done: boolean; {declared}
            procedure Work; var I: byte; X: {kinds[0]}; Y: {kinds[1]};
            begin if Done then exit; for I := 1 to {batch} do
                begin X := Xs[I]; Y := Ys[I]; {steps} end; Done := true end;
            begin nes.on_update(Work); nes.run end."""
        self.machine = Rom(source, {}, **settings).boot_quickly().run_until()

    def results(self, pairs):
        machine = self.machine
        for start in range(0, len(pairs), self.batch):
            batch = pairs[start : start + self.batch]
            for side, name in enumerate(("Xs", "Ys")):
                for n, pair in enumerate(batch):
                    for byte in range(size(self.kinds[side])):
                        machine.nes[machine.spans[name][byte * self.batch + n]] = (
                            pair[side] >> 8 * byte & 255
                        )
            machine["Done"] = 0
            while not machine["Done"]:
                machine.run(1)
            columns = [machine.bytes(f"R{n}") for n in range(len(self.formulas))]
            for n, pair in enumerate(batch):
                yield (
                    pair,
                    [int.from_bytes(column[n :: self.batch], "little") for column in columns],
                )
