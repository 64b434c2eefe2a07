"""A build says why each step ran, where the time went and how far it is."""

import os
import re
import shutil

from support.projects import SCONSTRUCT, source

IMPATIENT = "from nes_pascal.build.scons import progress\nprogress.SECONDS_IN_A_LOG = 0.01\n"


def test_reasons_times_and_progress(project, tmp_path):
    def reasons(**variables):
        out = project.command("build", "--explain", **variables).out
        why, _, where = out.partition("Where the time went")
        *parts, whole = map(float, re.findall(r"([\d.]+) s ", where))
        assert abs(sum(parts) - whole) < 0.05
        return out, dict(re.findall(r"^ +[\d.]+ s  (.*?): (.*)", why, re.MULTILINE))

    project.write("SConstruct", IMPATIENT + SCONSTRUCT)
    project.declare(a=1, b=2)
    out, why = reasons()
    assert set(why.values()) == {"it has not run here before"}
    assert re.search(r"^progress \d+ s, 0 of 2 ROMs: compile a\.pas$", out, re.MULTILINE)
    assert " s  compile (2)\n" in out

    project.write("a.pas", source("nes.random_byte()"))
    project.append("nes-pascal.toml", 'mirroring = "vertical"\n')
    project.write("build/b/b.o", "damaged")
    (project / "build/runtime/core.o").unlink()
    _, why = reasons()
    assert why["compile a.pas"] == "`a.pas` changed"
    assert why["pack build/b/b.assets.o"] == "its settings changed"
    assert why["retrieve build/b/b.o"] == "`build/b/b.o` was not as the last build left it"
    assert why["retrieve build/runtime/core.o"] == "`build/runtime/core.o` was missing"
    assert "compile b.pas" not in why

    project.write(tmp_path / "bin/ld65", f'#!/bin/sh\nexec {shutil.which("ld65")} "$@"\n')
    (tmp_path / "bin/ld65").chmod(0o755)
    _, why = reasons(PATH=f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    assert why == {f"link build/{n}/{n}.nes.linked": "ld65 changed" for n in "ab"}
