"""Random programs with every routine and table in a bank of its own, or as nearly as can be."""

import random

from nes_pascal.banking.policy import Policy
from support.differential import LEVELS, interpreted
from support.random_programs.programs import Program
from support.random_programs.timed import TimedProgram
from support.roms import ROOT, Rom

BIG_BOARDS = ("uxrom", "mmc1", "mmc3", "unrom512")
_SCATTERED = Policy(always_switches=True, scatters=True)
QUICK = _SCATTERED._replace(shared=0, cluster=0, copies_tables=False)
SLOW = QUICK._replace(quick_crossings=0)
MIXED = _SCATTERED._replace(shared=0.01, quick_crossings=0.01, cluster=0.03)
SONGS = {
    "music": {
        name: {"file": ROOT / "assets/music/garden.txt", "song": name} for name in ("title", "play")
    }
}
PLAY = (
    "if nes.random_byte() < 128 then nes.play_music(music.title) else nes.play_music(music.play);"
)


def scattered(seed):
    """A ROM that plays music while it works, and what its globals must then hold."""
    choose = random.Random(seed)
    if seed % 4 == 0:
        program = TimedProgram(seed)
        source, files, expected = (
            program.source,
            {},
            {"Sum": program.expected().to_bytes(2, "little")},
        )
    else:
        program = Program(seed)
        source = (program.as_a_task() if seed % 4 == 1 else program).source
        files, expected = program.files, interpreted(program)
    rom = Rom(
        source.replace("nes.run;", f"{PLAY} nes.run;"),
        SONGS,
        files,
        choose.choice((QUICK, SLOW, MIXED)),
        mapper=choose.choice(BIG_BOARDS),
        optimize=choose.choice(LEVELS),
        checks=choose.random() < 0.2,
    )
    return rom, expected
