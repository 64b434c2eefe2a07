"""Units, includes and assembly files in the build graph."""

import pytest
from support.projects import SCONSTRUCT, Watch, source
from support.roms import Machine


def unit(name, value, uses=""):
    return f"unit {name};\ninterface {uses}\nconst From{name} = {value};\nimplementation\nend.\n"


def user(uses, value):
    return source(value).replace("program P;", f"program P; uses {uses};")


@pytest.fixture
def three(project):
    """a uses Shared, b reaches it through Middle, and c only under a define that it lacks."""
    project.declare(a=1, b=2, c=3)
    manifest = (project / "nes-pascal.toml").read_text()
    project.write("nes-pascal.toml", manifest.replace("]\n", ']\nunit_paths = ["lib"]\n', 1))
    project.write("lib/SHARED.Pas", "\ufeff" + unit("Shared", "{$I Parts\\Number.inc}"))
    project.write("lib/parts/number.INC", "10")
    project.write("lib/middle.pas", unit("Middle", "FromShared + 1", "uses shared;"))
    project.write("a.pas", user("Shared", "FromShared"))
    project.write("b.pas", user("Middle", "FromMiddle"))
    project.write("c.pas", source(3).replace(";", "; {$ifdef X} uses Shared; {$endif}", 1))
    return project


def test_editing_a_unit_rebuilds_just_the_roms_that_use_it(three):
    three.scons("-j2")
    three.write("lib/parts/number.INC", "20")
    assert three.scons().step("compile") == ["a.pas", "b.pas"]
    three.write("lib/middle.pas", unit("Middle", "FromShared + 2", "uses shared;"))
    assert three.scons().step("compile") == ["b.pas"]
    assert [three.value(rom) for rom in "abc"] == [20, 22, 3]
    three.append("nes-pascal.toml", 'defines = ["x"]\n')
    assert three.scons().step("compile") == ["c.pas"]
    three.write("shared.pas", unit("Shared", 30))  # nearer, so it now wins
    assert three.scons().step("compile") == ["a.pas", "b.pas", "c.pas"]
    assert three.value("a") == 30
    assert not three.scons().step("compile")


def test_the_watcher_follows_units(three):
    def rebuilt(name, text):
        three.write(name, text)
        lines = watch.until(".nes") + watch.until_quiet(0.7)
        return [rom for rom in "abc" if f"{rom}.nes" in lines]

    with Watch(three) as watch:
        assert rebuilt("lib/parts/number.INC", "20") == ["a", "b"]
        three.write("c.pas", user("Fresh", "FromFresh"))
        assert "c.pas:1:17: error E6026" in watch.until("failed")
        assert rebuilt("lib/FRESH.pas", unit("Fresh", 5)) == ["c"]
        assert rebuilt("lib/FRESH.pas", unit("Fresh", 6)) == ["c"]
    assert [three.value(rom) for rom in "abc"] == [20, 21, 6]


def test_mistakes_with_units(three):
    three.write("lib/middle.pas", unit("Middle", "Oops"))
    assert (
        "lib/middle.pas:3:20: error E3005" in three.command("check", "lib/middle.pas", status=1).err
    )
    three.write("lib/shared.pas", unit("Shared", 1))
    assert "E6028: both `SHARED.Pas` and `shared.pas`" in three.scons("a.nes", status=2).err
    (three / "lib").rename(three / "libs")
    assert "`rom.a.unit_paths` names `lib`" in three.scons("a.nes", status=2).err


@pytest.mark.parametrize("jobs", ["-j1", "-j3"])
def test_generated_units_are_scanned_once_made(project, jobs):
    project.write("a.pas", user("First", "FromFirst"))
    project.write("first.in", unit("First", "FromSecond + 1", "uses Second;"))
    project.write("second.in", unit("Second", 4))
    copies = "".join(
        f'Command("{n}.pas", "{n}.in", Copy("$TARGET", "$SOURCE"))\n' for n in ("first", "second")
    )
    project.write("SConstruct", SCONSTRUCT + copies)
    project.scons(jobs, "build/a/a.assets.o", "a.nes")
    assert project.value() == 5
    project.write("second.in", unit("Second", 6))
    project.scons(jobs)
    assert project.value() == 7


@pytest.mark.parametrize("duplicate", [False, True])
def test_units_in_a_variant_directory(project, duplicate):
    project.write("src/game.pas", user("Near, Far", "FromNear + FromFar"))
    project.write("src/near.pas", unit("Near", 1))
    project.write("lib/far.pas", unit("Far", 2))
    project.write(
        "src/SConscript", 'Import("env")\nenv.NesRom("g.nes", "game.pas", unit_paths="#lib")'
    )
    project.write(
        "SConstruct",
        "import nes_pascal\nenv = Environment(tools=[nes_pascal.generate])\n"
        f'SConscript("src/SConscript", "env", variant_dir="out", duplicate={duplicate})',
    )
    project.scons()
    project.write("src/near.pas", unit("Near", 5))
    project.scons()
    assert project.value("out/g") == 7


CALLER = """program P; var Value: word; Calls: byte;
function Mix(A, B, C: byte; D: word): word; external;
begin Calls := 1; Value := Mix(1, 2, 3, $1000) + Calls; Value := Value + Calls; nes.run end."""
CALLED = """\ufeff.include "Defs.inc"\r
.export _Mix\r
.import _Calls\r
.importzp nes_scratch
.zeropage
sum: .res 1
.code
_Mix:   sta sum
        txa
        clc
        adc sum
        sta sum
        tya
        adc sum
        adc nes_scratch
        adc bonus
        ldx nes_scratch + 1
        inc _Calls
        rts
"""


def test_a_loop_sees_what_assembly_writes_in_the_vblank(project):
    project.declare('asm = ["tick.s"]', a=0)
    project.write("tick.s", ".export _Tick\n.import _Ticks\n.code\n_Tick: inc _Ticks\nrts")
    project.write(
        "a.pas",
        """program P; var Value, Ticks: byte;
        procedure Tick; external;
        procedure Blank; begin Tick end;
        procedure Wait; begin Ticks := 0; while Ticks < 2 do ; Value := 7 end;
        begin nes.on_vblank(Blank); nes.run; Wait end.""",
    )
    project.scons()
    assert Machine(project / "a.nes").run(12)["Value"] == 7


def test_calling_assembly(project):
    project.declare('asm = ["src/mix.s"]', a=0)
    project.write("a.pas", CALLER)
    project.write("src/mix.s", CALLED)
    project.write("src/defs.inc", '.rodata\nbonus: .incbin "art/bonus.bin"')
    project.write("art/bonus.bin", b"\x10")
    project.scons()
    assert project.value() == 0x1016 + 1 + 2
    project.write("art/bonus.bin", b"\x20")
    outcome = project.scons()
    assert (outcome.step("compile"), outcome.step("assemble")) == ([], ["src/mix.s"])
    project.command("a.pas", "-o", "one.nes", "--asm", "src/mix.s", "--chr", "tiles.chr")
    assert (project / "one.nes").read_bytes() == (project / "a.nes").read_bytes()
    assert Machine(project / "one.nes").run(8)["Value"] == 0x1029

    project.write("src/defs.inc", "\nnonsense here")
    assert "src/defs.inc:2:1: error E5002" in project.scons(status=2).err
    project.write("src/mix.s", "")
    assert "a.pas:2:10: error E5010" in project.scons(status=2).err
    project.write("src/mix.s", ".export _Mix\n_Mix: rts\n.zeropage\n.res 255")
    assert "error E5003" in project.scons(status=2).err
