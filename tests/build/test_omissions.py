"""ROMs that are up to date, or were not asked for, are left out of the graph, and never wrongly."""

import os
import shutil

from support.projects import SCONSTRUCT, source

# It names the ROMs that were declared, in a line that `Outcome.step` can read.
TELLING = """import atexit
from nes_pascal.build.scons.record import RECORD
atexit.register(lambda: [print("declared", rom) for rom in RECORD.roms])
"""
USER = "program P; uses Tuning; var Value: byte; begin Value := Speed; nes.run end."


def tuning(speed):
    return f"unit Tuning; interface const Speed = {speed}; implementation end."


def test_only_what_is_asked_for_and_out_of_date_is_declared(project):
    project.write("SConstruct", TELLING + SCONSTRUCT)
    project.declare('output = "out/x.nes"\nunit_paths = ["first", "lib"]\n', a=1, b=2)
    project.write("b.pas", USER)
    project.write("first/notes.txt", "")
    project.write("lib/tuning.pas", tuning(2))
    assert project.scons("b.nes").step("declared") == ["out/x.nes"]
    assert project.scons(".").step("declared") == ["a.nes"]
    quiet = "scons: `b.nes' is up to date.\nscons: `a.nes' is up to date.\n"
    assert project.scons("b.nes", "a.nes").out == quiet

    times = (project / "a.pas").stat()
    project.write("a.pas", source(7))
    os.utime(project / "a.pas", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert project.scons().step("declared") == ["a.nes"]
    assert project.value("a") == 7

    project.write("first/TUNING.pas", tuning(3))
    assert project.scons().step("declared") == ["out/x.nes"]
    assert project.value("out/x") == 3

    receipt = project / "build/a/a.receipt"
    receipt.write_text(receipt.read_text().replace("a.pas", "b.pas"))
    (project / "out/x.mlb").unlink()
    assert project.scons().step("declared") == ["a.nes", "out/x.nes"]
    assert (project / "out/x.mlb").exists()

    copy = shutil.copytree(project.root, project.root.with_name("copy"))
    project.root = copy
    project.write("a.pas", source(8))
    project.scons("a.nes")
    assert project.value("a") == 8


def test_a_rom_that_holds_another_is_kept_current(project):
    project.declare('asm = ["holder.s"]\n', a=1, b=2)
    project.write("holder.s", '.segment "CODE"\n.incbin "a.nes", 16, 256\n')
    for value in (1, 5):
        project.write("a.pas", source(value))
        project.scons("b.nes")
        assert project.value("a") == value
        assert (project / "a.nes").read_bytes()[16:272] in (project / "b.nes").read_bytes()


def test_a_script_with_steps_of_its_own_gets_the_whole_graph(project):
    generating = 'if ARGUMENTS: Command("a.pas", "a.in", Copy("$TARGET", "$SOURCE"))\n'
    for value, script in enumerate([generating + SCONSTRUCT, SCONSTRUCT + generating], 4):
        project.write("SConstruct", script)
        project.write("a.pas", source(1))
        project.scons()
        project.write("a.in", source(value))
        project.scons("generate=yes")
        assert project.value() == value
