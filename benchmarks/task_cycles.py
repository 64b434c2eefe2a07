"""What tasks cost: one resume, and sixteen enemies against the same logic as a `case` machine."""

from pathlib import Path
from tempfile import TemporaryDirectory

from kernel_cycles import Result, measure

ENEMIES = Path(__file__).with_name("enemies")
RESUMES = """program P;
var Seed: byte; SeedPort: byte absolute $5000; ChecksumPort: word absolute $5002;
task Idle; begin repeat {body} until false end;
var One: Idle; Many: array[0..15] of Idle;
begin
    Seed := SeedPort; start({instance}); resume({instance});
    Seed := SeedPort; {timed} ChecksumPort := 0; nes.run
end."""


def cycles_to_resume(instance: str, body: str = "yield") -> int:
    def cycles(timed: str) -> int:
        with TemporaryDirectory() as folder:
            path = Path(folder, "p.pas")
            path.write_text(RESUMES.format(instance=instance, body=body, timed=timed))
            return measure(path, "speed").cycles

    return cycles(f"resume({instance});") - cycles("")


def enemies() -> tuple[Result, Result]:
    return measure(ENEMIES / "tasks.pas", "speed"), measure(ENEMIES / "cases.pas", "speed")


if __name__ == "__main__":
    for instance in ("One", "Many[Seed]"):
        alone, in_turn = (cycles_to_resume(instance, body) for body in ("yield", "yield; yield"))
        print(f"resume({instance}): {alone} cycles, or {in_turn} if it goes on to another yield")
    tasks, cases = enemies()
    print(f"tasks: {tasks}\ncases: {cases}\nratio: {tasks.cycles / cases.cycles:.3f}")
