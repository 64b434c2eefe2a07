"""Random programs give the same result unoptimized, as a ROM at each level, and in Free Pascal.

For a long run, pass `--programs 5000`. `--first-seed` picks up from elsewhere, and `--one-level`
gives each program one level in turn, to get through three times as many.
"""

import random
import subprocess

import pytest
from support.probe import Console
from support.random_programs.programs import Program
from support.random_programs.timed import TimedProgram
from support.roms import Rom, library_of

from nes_pascal.assets.models.interface import AssetInterface
from nes_pascal.builtins import steps
from nes_pascal.compiler import Options, compile_program
from nes_pascal.diagnostics import Failure, Reporter, Source, render
from nes_pascal.ir.interpreter import Halted, Interpreter
from nes_pascal.ir.verifier import verify
from nes_pascal.lowering.program import lower
from nes_pascal.semantics.checker import check
from nes_pascal.syntax.parser import parse

LEVELS = ("speed", "size", "none")
MOST_BYTES = 12_000  # the largest of 240 programs took a little over half of this
NO_ASSETS = AssetInterface((), False, False)


def pytest_generate_tests(metafunc):
    first, count = (metafunc.config.getoption(name) for name in ("--first-seed", "--programs"))
    metafunc.parametrize("seed", range(first, first + count))


def interpreted(program):
    """What each global holds at the end."""

    def host(builtin, _):
        if builtin.builtin is steps.NEXT_FRAME:
            raise Halted
        return ()

    source, reporter = Source("test.pas", program.source.encode()), Reporter()
    try:
        modules = parse(source, library_of(program.source, program.files), (), reporter)
        code = lower(check(modules, NO_ASSETS, reporter), checks=False)
    except Failure as failure:
        pytest.fail(render(failure.diagnostics))
    interpreter = Interpreter(host)
    with pytest.raises(Halted):
        interpreter.call(code.entry, [])
    names = {variable.name.rpartition(".")[2]: variable for variable in code.globals}
    return {name: interpreter.contents(each) for name, each in names.items() if name != "Ticks"}


def build(program, level, checks=False):
    """None if its variables outgrow the RAM, which is chance. Code that grows is the compiler's."""
    try:
        rom = Rom(program.source, {}, program.files, optimize=level, checks=checks)
    except Failure as failure:
        errors = [each for each in failure.diagnostics if each.severity == "error"]
        assert errors[0].code in ("E5003", "E5011"), render(errors)
        return None
    assert rom.layout.usage.rom < MOST_BYTES
    return rom


def fitting(make, seed, checks=False, levels=LEVELS):
    """The seed, or its one stand-in, with the ROMs of the program that `make` gives for it."""
    for each in (seed, seed + 1_000_000):
        if all(roms := [build(make(each), level, checks) for level in levels]):
            return each, roms
    pytest.fail("neither the program nor its stand-in fits the RAM")


def test_the_rom_agrees_with_the_interpreter(seed, request):
    levels = [LEVELS[seed % len(LEVELS)]] if request.config.getoption("--one-level") else LEVELS
    make = (lambda each: Program(each).as_a_task()) if seed % 4 == 3 else Program
    seed, roms = fitting(make, seed, seed % 5 == 0, levels)
    expected = interpreted(Program(seed))
    for level, rom in zip(levels, roms, strict=True):
        machine = rom.boot_quickly().run_until()
        assert {name: machine.bytes(name) for name in expected} == expected, level


def test_tasks_and_stateful_routines_agree_with_a_model(seed):
    seed, roms = fitting(TimedProgram, seed, seed % 5 == 0)
    sums = [rom.boot_quickly().run_until()["Sum"] for rom in roms]
    assert sums == [TimedProgram(seed).expected()] * len(LEVELS)


def test_free_pascal_agrees(seed, tmp_path):
    seed, roms = fitting(lambda each: Program(each, portable=True), seed)
    (tmp_path / "p.pas").write_text(Program(seed, portable=True, is_free_pascal=True).source)
    built = subprocess.run(["fpc", "-O-", "p.pas"], cwd=tmp_path, capture_output=True, text=True)
    assert built.returncode == 0, [line for line in built.stdout.splitlines() if "rror" in line]
    expected = int(subprocess.run([tmp_path / "p"], capture_output=True, check=True).stdout)
    assert [rom.boot_quickly().run_until()["Sum"] for rom in roms] == [expected] * len(LEVELS)


def test_frequent_nmis_change_nothing_and_the_ir_stays_sound(seed):
    level = LEVELS[seed % len(LEVELS)]
    seed, (rom,) = fitting(Program, seed, levels=[level])
    expected = interpreted(program := Program(seed))
    source, library = (
        Source("test.pas", program.source.encode()),
        library_of("uses Common", program.files),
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
