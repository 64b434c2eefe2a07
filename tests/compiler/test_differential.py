"""Random programs give the same result unoptimized, as a ROM at each level, and in Free Pascal.

For a long run, pass `--programs 5000`. `--first-seed` picks up from elsewhere, and `--one-level`
gives each program one level in turn, to get through three times as many.
"""

import random
import subprocess
import zlib

from support.differential import LEVELS, build, fitting, interpreted
from support.probe import Console
from support.random_programs.builtin_calls import ASSETS, CallingProgram
from support.random_programs.callbacks import CallbackProgram
from support.random_programs.idioms import IdiomProgram
from support.random_programs.programs import Program
from support.random_programs.timed import TimedProgram
from support.roms import Rom, library_of

from nes_pascal.assets.models.interface import AssetInterface
from nes_pascal.compiler import Options, compile_program
from nes_pascal.diagnostics import Source
from nes_pascal.ir.verifier import verify

NO_ASSETS = AssetInterface()


def test_the_rom_agrees_with_the_interpreter(program_seed, request):
    seed = program_seed
    levels = [LEVELS[seed % len(LEVELS)]] if request.config.getoption("--one-level") else LEVELS
    make = (lambda each: Program(each).as_a_task()) if seed % 4 == 3 else Program
    seed, roms = fitting(make, seed, seed % 5 == 0, levels)
    expected = interpreted(Program(seed))
    for level, rom in zip(levels, roms, strict=True):
        machine = rom.boot_quickly().run_until()
        assert {name: machine.bytes(name) for name in expected} == expected, level


def test_idioms_give_what_they_do_unoptimized(program_seed):
    seed, program = program_seed, IdiomProgram(program_seed)
    level, built = LEVELS[seed % 3 // 2], program.as_a_task() if seed % 4 == 3 else program
    machine = build(built, level, checks=seed % 7 == 0).boot_quickly().run_until()
    expected = interpreted(program)
    assert {name: machine.bytes(name) for name in expected} == expected


def test_idioms_give_the_same_in_the_vblank_callback(sparse_seed):
    seed, program = sparse_seed, CallbackProgram(sparse_seed)
    built = program.as_a_task() if seed % 4 == 3 else program
    machine = build(built, LEVELS[seed % 3]).boot_quickly().run_until()
    expected = interpreted(program.in_the_main_thread())
    assert {name: machine.bytes(name) for name in expected} == expected


def test_builtins_do_what_they_do_unoptimized(sparse_seed):
    source, ends = CallingProgram(sparse_seed).source, []
    for level in ("none", LEVELS[sparse_seed // 6 % 2]):
        machine = Rom(source, ASSETS, optimize=level).boot().run_until().run(10)
        ends.append((machine["Sum"], zlib.crc32(machine.picture)))
    assert ends[0] == ends[1]


def test_tasks_and_stateful_routines_agree_with_a_model(program_seed):
    seed = program_seed
    seed, roms = fitting(TimedProgram, seed, seed % 5 == 0)
    sums = [rom.boot_quickly().run_until()["Sum"] for rom in roms]
    assert sums == [TimedProgram(seed).expected()] * len(LEVELS)


def test_free_pascal_agrees(program_seed, tmp_path):
    seed = program_seed
    seed, roms = fitting(lambda each: Program(each, portable=True), seed)
    (tmp_path / "p.pas").write_text(Program(seed, portable=True, is_free_pascal=True).source)
    built = subprocess.run(["fpc", "-O-", "p.pas"], cwd=tmp_path, capture_output=True, text=True)
    assert built.returncode == 0, [line for line in built.stdout.splitlines() if "rror" in line]
    expected = int(subprocess.run([tmp_path / "p"], capture_output=True, check=True).stdout)
    assert [rom.boot_quickly().run_until()["Sum"] for rom in roms] == [expected] * len(LEVELS)


def test_frequent_nmis_change_nothing_and_the_ir_stays_sound(program_seed):
    seed = program_seed
    level = LEVELS[seed % len(LEVELS)]
    seed, (rom,) = fitting(Program, seed, levels=[level])
    expected = interpreted(program := Program(seed))
    source, library = (
        Source("test.pas", program.source.encode()),
        library_of(program.source, program.files),
    )
    compile_program(source, library, NO_ASSETS, Options(level), lambda _, r: verify(r))
    spans, console, choose = (
        rom.boot().spans,
        Console(rom.image),
        random.Random(seed),
    )
    console.run(0, lambda _: (0, 0))
    cpu, nmis = console.cpu, 0
    while not console.ram[spans["Done"][0]]:
        for _ in range(choose.randint(1, 60 if nmis < 150 else 20_000)):
            cpu.step()
        before, nmis = cpu.sp, nmis + 1
        cpu.nmi()
        while cpu.sp != before:
            cpu.step()
    assert {name: bytes(console.ram[at] for at in spans[name]) for name in expected} == expected
