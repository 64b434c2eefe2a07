"""Compiles so many random programs, of all kinds, and runs none. `scripts/branches` watches it."""

import sys

from nes_pascal.diagnostics import render
from support.differential import OUT_OF_RAM
from support.random_programs.builtin_calls import ASSETS, CallingProgram
from support.random_programs.callbacks import CallbackProgram
from support.random_programs.idioms import IdiomProgram
from support.random_programs.programs import Program
from support.random_programs.timed import TimedProgram
from support.roms import errors

KINDS = (Program, IdiomProgram, CallingProgram, TimedProgram, IdiomProgram, CallbackProgram)
LEVELS = ("speed", "size", "speed", "none", "speed")

for number in range(int(sys.argv[1])):
    turn, kind = number // len(KINDS), KINDS[number % len(KINDS)]
    program = kind(number if kind is IdiomProgram else turn)
    program = program.as_a_task() if turn % 4 == 3 and hasattr(program, "as_a_task") else program
    assets, level = ASSETS if kind is CallingProgram else {}, LEVELS[turn % len(LEVELS)]
    found = errors(
        program.source, assets, files=program.files, optimize=level, checks=turn % 7 == 0
    )
    assert all(each.code in OUT_OF_RAM for each in found), render(found)
