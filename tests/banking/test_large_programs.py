"""Programs of many banks give the IR interpreter's results. `--exhaustive` fills 512 KiB."""

from collections import Counter

from support.differential import interpreted
from support.interrupting import run_interrupted
from support.random_programs.large import LargeProgram
from support.roms import Rom
from support.scattering import BIG_BOARDS

# By the KiB of code, the routines that it takes and the boards.
SIZES = {44: (220, BIG_BOARDS), 100: (490, BIG_BOARDS), 200: (1010, ("mmc3", "unrom512"))}


def pytest_generate_tests(metafunc):
    metafunc.parametrize("kib", SIZES if metafunc.config.getoption("--exhaustive") else [44])


def results_from_noise(rom, seed):
    (done,) = (each.start for each in rom.layout.variables if each.name == "Done")
    return rom.variables(run_interrupted(rom.image, done, set(), seed)[0].__getitem__)


def test_as_much_code_as_tables(kib, tmp_path):
    routines, boards = SIZES[kib]
    program = LargeProgram(1, routines, kib * 1024)
    for name, contents in program.data.items():
        (tmp_path / f"{name}.bin").write_bytes(contents)
    first = Rom(program.source, {"data": {name: tmp_path / f"{name}.bin" for name in program.data}})
    assert first.layout.cartridge.mapper == boards[0]
    sizes = Counter()
    for each in first.layout.residents:
        sizes[each.user.kind] += each.user.size
    assert min(sizes["routines"], sizes["constants"] + sizes["data"]) >= kib * 1024
    expected = interpreted(program, program.data)
    for seed, rom in enumerate([first, *map(first.on, boards[1:])], 1):
        assert results_from_noise(rom, seed) == expected, rom.layout.summary
        machine = rom.boot_quickly().run_until()
        assert machine.bytes("Sum") == expected["Sum"], rom.layout.summary
