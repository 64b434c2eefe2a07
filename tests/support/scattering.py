"""Random programs with every routine and table in a bank of its own, or as nearly as can be."""

import random
from functools import cache

from nes_pascal.banking.policy import Policy
from support.banked_audio import long_module
from support.differential import LEVELS, interpreted
from support.random_programs.idioms import IdiomProgram
from support.random_programs.large import LargeProgram
from support.random_programs.programs import Program
from support.random_programs.timed import TimedProgram
from support.roms import ROOT, SCRATCH, Rom

BIG_BOARDS = ("uxrom", "mmc1", "mmc3", "unrom512")
QUICK = Policy(scatters=True, shared=0, cluster=0, copies_tables=False)
SLOW = QUICK._replace(quick_crossings=0)
MIXED = Policy(scatters=True, shared=0.01, quick_crossings=0.01, cluster=0.03)
DIVIDED = QUICK._replace(routine=0.015, quick_crossings=0.02)
COPYING = DIVIDED._replace(copies_tables=True)
CRAMPED = QUICK._replace(is_cramped=True)
SONGS = {
    "music": {
        name: {"file": ROOT / "assets/music/garden.txt", "song": name} for name in ("title", "play")
    }
}
PLAY = (
    "if nes.random_byte() < 128 then nes.play_music(music.title) else nes.play_music(music.play);"
)


@cache
def _long_songs():
    """Together they are too long to stay in the fixed bank."""
    for seed, name in enumerate(SONGS["music"]):
        (SCRATCH / f"{name}.txt").write_text(long_module(seed, patterns=6))
    return {"music": {name: SCRATCH / f"{name}.txt" for name in SONGS["music"]}}


def _program(seed):
    """Its source, its units, its data and what its globals must hold in the end."""
    if seed % 4 == 0:
        timed = TimedProgram(seed)
        return timed.source, {}, {}, {"Sum": timed.expected().to_bytes(2, "little")}
    if seed % 4 == 1:
        tables = LargeProgram(seed, routines=8, table_bytes=2000)
        return tables.source, {}, tables.data, interpreted(tables, tables.data)
    program = (IdiomProgram if seed % 8 == 7 else Program)(seed)
    source = (program.as_a_task() if seed % 8 == 2 else program).source
    return source, program.files, {}, interpreted(program)


def scattered(seed):
    """A ROM that plays music while it works, and what its globals must then hold."""
    choose, (source, files, data, expected) = random.Random(seed), _program(seed)
    for name, contents in data.items():
        (SCRATCH / f"{name}.bin").write_bytes(contents)
    rom = Rom(
        source.replace("nes.run;", f"{PLAY} nes.run;"),
        _long_songs() | {"data": {name: SCRATCH / f"{name}.bin" for name in data}},
        files,
        choose.choice((QUICK, SLOW, MIXED, DIVIDED, COPYING))._replace(is_cramped=seed % 3 == 2),
        mapper=choose.choice(BIG_BOARDS),
        optimize=choose.choice(LEVELS),
        checks=choose.random() < 0.2,
    )
    return rom, expected
