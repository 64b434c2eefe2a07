"""Whatever happens to a build, it ends in the right ROM or a clear error."""

import os
import random
import shutil
import subprocess

import pytest
from support.projects import SCONS, Project, source
from support.roms import Rom, art

from nes_pascal.build.store import Store


def on_path(tmp_path, tool, script):
    wrapper = tmp_path / "bin" / tool
    wrapper.parent.mkdir(exist_ok=True)
    wrapper.write_text(f'#!/bin/sh\n{script}\nexec {shutil.which(tool)} "$@"\n')
    wrapper.chmod(0o755)
    return f"{wrapper.parent}{os.pathsep}{os.environ['PATH']}"


def test_errors_keep_the_last_good_rom(project, tmp_path):
    project.scons()
    project.write("a.pas", source("Valeu"))
    assert "did you mean `Value`?" in project.scons(status=2).err
    project.write("a.pas", source(2))
    failing = on_path(tmp_path, "ld65", '[ "$1" = --version ] || { echo no room >&2; exit 1; }')
    assert "error E5002" in project.scons(status=2, PATH=failing).err
    assert project.value() == 1
    project.scons()
    assert project.value() == 2


@pytest.mark.parametrize("after", ["build/a/a.s", "a.nes"])
def test_a_killed_build_and_a_revert(project, after):
    kill = 'lambda **_: os.kill(os.getpid(), 9) if os.environ.get("KILL") else 0'
    project.append("SConstruct", f'import os\nCommand("zz", "{after}", {kill})\n')
    project.scons("a.nes")
    project.write("a.pas", source(2))
    project.scons("zz", status=-9, KILL="1")
    project.write("a.pas", source(1))
    project.scons("a.nes")
    assert project.value() == 1


def test_a_save_during_the_build_does_not_poison_the_cache(project):
    project.append(
        "SConstruct",
        f"""import os, pathlib
if os.environ.get("SAVE"):
    File("a.pas").get_csig()
    pathlib.Path("a.pas").write_text({source(2)!r})
""",
    )
    assert "error E6025" in project.scons(status=2, SAVE="1").err
    project.write("a.pas", source(1))
    project.scons()
    assert project.value() == 1


def test_damaged_cache_entries_are_rebuilt(project, tmp_path):
    project.scons()
    project.scons("-c")
    entries = list((tmp_path / "cache").glob("??/*"))
    assert entries
    for entry in entries:
        entry.write_bytes(entry.read_bytes()[:-1])
    assert project.scons().step("retrieve") == []
    assert project.value() == 1


def test_edited_outputs_are_restored(project):
    project.scons()
    good = (project / "a.nes").read_bytes()
    for path in [*(project / "build").rglob("*.*"), project / "a.nes"][::2]:
        path.write_bytes(b"edited")
    project.scons(NES_PASCAL_CACHE="false")
    assert (project / "a.nes").read_bytes() == good
    project.write("build/a/a.needs", "[")
    project.write("a.nes", "edited")
    project.scons()
    assert (project / "a.nes").read_bytes() == good


def test_a_cache_that_cannot_or_may_not_be_written(project, tmp_path):
    (tmp_path / "blocked").write_text("a file, so that not even root can write below it")
    project.scons(NES_PASCAL_CACHE=str(tmp_path / "blocked" / "cache"))
    project.write("a.pas", source(2))
    project.command("build", "--cache-readonly")
    assert project.value() == 2
    assert not (tmp_path / "cache").exists()


def test_the_manifest_places_the_cache(project):
    project.append("nes-pascal.toml", '[build]\ncache = ".cache"\n')
    project.scons(NES_PASCAL_CACHE="")
    assert list((project / ".cache").glob("??/*"))


def test_the_cache_stays_within_its_size_and_keeps_what_is_used(tmp_path):
    store, keys = Store(str(tmp_path), megabytes=0.2), [f"{n:064x}"[::-1] for n in range(100)]
    (tmp_path / "notes.txt").write_text("not an entry")
    for age, key in enumerate(keys):
        store.put(key, bytes(9000))
        os.utime(store.path(key), (age, age))
        assert store.get(keys[0]) == bytes(9000)
        assert sum(path.stat().st_size for path in tmp_path.glob("??/*")) <= 200_000
    assert store.get(keys[1]) is None
    assert (tmp_path / "notes.txt").exists()


def test_builds_at_once(project):
    project.declare(a=1, b=2, c=3)
    builds = [
        subprocess.Popen([SCONS, "-Q"], cwd=project.root, stdout=subprocess.PIPE) for _ in range(3)
    ]
    outputs = [build.communicate()[0] for build in builds]
    assert [build.returncode for build in builds] == [0, 0, 0]
    assert sum(output.count(b"compile ") for output in outputs) == 3
    assert project.value("c") == 3


def test_awkward_paths(tmp_path):
    project = Project(tmp_path / "my géms $HOME #1")
    table = (
        '[rom."é $x #2"]\nsource = "#a $b/é -x.pas"\nchr = \'-$c\\#t.chr\'\noutput = "#o/$r.nes"\n'
    )
    project.write("nes-pascal.toml", "\ufeff" + table.replace("\n", "\r\n"))
    project.write("#a $b/é -x.pas", source(9))
    project.write("-$c/#t.chr", art("tiles.chr"))
    project.command("build", "é $x #2", "-j2")
    assert project.value("#o/$r") == 9
    assert "is up to date" in project.scons().out


def test_random_edits_reverts_and_cleans(project, pytestconfig):
    """`--programs` lengthens it, and `--first-seed` varies it."""
    choose, names = random.Random(1 + pytestconfig.option.first_seed), ["a", "b", "c"]
    project.declare(**dict.fromkeys(names, 1))
    statements = [
        "",
        "nes.set_tile(1, 1, 1);",
        "Value := nes.random_byte();",
        "nes.sprite_show(1);",
    ]
    changes = ["edit", "edit", "paint", "clean", "delete", "partial"]
    changes *= max(pytestconfig.option.programs // 20, 1)
    choose.shuffle(changes)
    project.scons()
    for change in changes:
        match change:
            case "edit":
                text = source(choose.randint(1, 2), choose.choice(statements))
                project.write(f"{choose.choice(names)}.pas", text)
            case "paint":
                project.write("tiles.chr", bytes([choose.randint(0, 1)]) * 8192)
            case "clean":
                project.scons("-c", f"{choose.choice(names)}.nes")
            case "delete":
                choose.choice(sorted((project / "build").rglob("*.*"))).unlink()
            case "partial":
                project.write("a.pas", source(3, choose.choice(statements)))
                project.scons("build/a/a.s")
        project.scons(f"-j{choose.randint(1, 2)}")
        for name in names:
            clean = Rom(
                (project / f"{name}.pas").read_text(),
                {"chr": [(project / "tiles.chr").read_bytes()]},
            )
            assert (project / f"{name}.nes").read_bytes() == clean.image


def test_a_big_board_links_again_for_new_art_or_settings(project):
    """Its assets are packed by the link, so their object file is the same whatever they are."""
    project.declare('mapper = "uxrom"\n', a=1)
    project.scons()
    before = (project / "a.nes").read_bytes()
    project.write("tiles.chr", art("tiles.chr")[::-1])
    assert not project.scons().step("compile")
    assert (project / "a.nes").read_bytes() != before
    project.append("nes-pascal.toml", 'mirroring = "vertical"\n')
    project.scons()
    assert (project / "a.nes").read_bytes()[6] == 0x21
