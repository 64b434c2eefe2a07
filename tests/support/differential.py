"""Runs a random program in the IR interpreter, and builds it."""

import pytest

from nes_pascal.assets.models.interface import AssetInterface, DataInterface
from nes_pascal.builtins import steps
from nes_pascal.diagnostics import Failure, Reporter, Source, render
from nes_pascal.ir.interpreter import Halted, Interpreter
from nes_pascal.ir.model import Storage
from nes_pascal.lowering.program import lower
from nes_pascal.semantics.checker import check
from nes_pascal.syntax.parser import parse
from support.random_programs.assembly import WITHOUT_ASM
from support.roms import Rom, library_of

LEVELS = ("speed", "size", "none")
OUT_OF_RAM = ("E5003", "E5011")
MOST_BYTES = 28_000  # the largest of a thousand programs took 24,088, unoptimized


def interpreted(program, data=None):
    """What each global holds at the end. `data` has the bytes of each such asset."""

    def host(builtin, _):
        if builtin.builtin is steps.NEXT_FRAME:
            raise Halted
        return ()

    source, reporter = Source("test.pas", program.source.encode()), Reporter()
    data = data or {}
    arrays = (DataInterface(name, [len(own)], {"": "byte"}, []) for name, own in data.items())
    try:
        library = library_of(program.source, program.files, (WITHOUT_ASM,))
        modules = parse(source, library, (WITHOUT_ASM,), reporter)
        checked = check(modules, AssetInterface(data=tuple(arrays)), reporter)
        code = lower(checked, checks=False).program
    except Failure as failure:
        pytest.fail(render(failure.diagnostics))
    interpreter = Interpreter(host)
    for variable in _assets_in(code):
        variable.contents = data[variable.key[-1]]
    with pytest.raises(Halted):
        interpreter.call(code.entry, [])
    names = {variable.name.rpartition(".")[2]: variable for variable in code.globals}
    return {name: interpreter.contents(each) for name, each in names.items() if name != "Ticks"}


def _assets_in(code):
    ops = [op for routine in code.routines() for op in routine.ops()]
    arrays = [getattr(each, "array", None) for op in ops for each in (op.callee, *op.a, *op.b)]
    return {each.variable for each in arrays if each and each.variable.storage is Storage.ASSET}


def build(program, level, checks=False):
    """None if its variables outgrow the RAM, which is chance. Code that grows is the compiler's."""
    try:
        rom = Rom(program.source, {}, program.files, optimize=level, checks=checks, mapper="nrom")
    except Failure as failure:
        errors = [each for each in failure.diagnostics if each.severity == "error"]
        assert errors[0].code in OUT_OF_RAM, render(errors)
        return None
    assert rom.layout.usage.rom < MOST_BYTES
    return rom


def fitting(make, seed, checks=False, levels=LEVELS):
    """The seed, or its one stand-in, with the ROMs of the program that `make` gives for it."""
    for each in (seed, seed + 1_000_000):
        if all(roms := [build(make(each), level, checks) for level in levels]):
            return each, roms
    pytest.fail("neither the program nor its stand-in fits the RAM")
