"""The real watcher, with real saves."""

import os
import queue
import re
import shutil
import signal
import time
from unittest.mock import Mock

import psutil
import pytest
from support.manual import PAGES
from support.projects import Watch, source
from support.roms import art

from nes_pascal.build.messages import Listing, Report
from nes_pascal.live import watcher
from nes_pascal.live.changes import Changes


def in_place(path, text):
    path.write_text(text)


def by_rename(path, text):
    path.with_suffix(".new").write_text(text)
    os.replace(path.with_suffix(".new"), path)


def as_vim_does(path, text):
    path.with_name("4913").touch()
    path.with_name("4913").unlink()
    path.rename(f"{path}~")
    path.write_text(text)
    os.remove(f"{path}~")


@pytest.mark.parametrize("flags", [[], ["--poll"]])
def test_each_way_of_saving_rebuilds_only_its_rom(project, flags):
    project.declare(a=1, b=1)
    with Watch(project, *flags) as watch:
        assert "b.nes: built" in watch.opening
        printed = ""
        for value, save in enumerate([in_place, by_rename, as_vim_does], 2):
            save(project / "a.pas", source(value))
            printed += watch.until("a.nes")
            line = printed.splitlines()[-1]
            assert re.fullmatch(r"a\.nes: built in \d+ ms, \d+ bytes \([-+]\d+\)", line)
            assert project.value() == value
        project.write("a.pas", source("Oops"))
        assert "b.nes" not in printed + watch.until("failed")


def test_errors_are_shown_and_it_carries_on(project):
    with Watch(project) as watch:
        project.write("a.pas", source("Oops"))
        assert "a.pas:4:10: error E3005" in watch.until("failed")
        (project / "a.pas").unlink()
        assert "does not exist" in watch.until("failed")
        assert project.value() == 1
        project.write("a.pas", source(2))
        watch.until("a.nes: built")
        good = (project / "nes-pascal.toml").read_text()
        project.write("nes-pascal.toml", good + "[[[")
        assert "E6031" in watch.until("failed")
        project.write("nes-pascal.toml", good + '[rom.b]\nsource = "not/yet/b.pas"\n')
        assert "not/yet/b.pas" in watch.until("failed")
        project.write("not/yet/b.pas", source(3))
        watch.until("b.nes: built")
        assert (project.value("a"), project.value("b")) == (2, 3)


def test_it_follows_the_graph_beyond_the_project(project, tmp_path):
    outside = tmp_path / "art" / "tiles.chr"
    project.write(outside, art("tiles.chr"))
    project.write("site_scons/helper.py", "NAME = 'x.nes'")
    project.append("nes-pascal.toml", 'chr = "../art/tiles.chr"\n')
    with Watch(project) as watch:
        shutil.rmtree(outside.parent)
        watch.until("failed")
        project.write(outside, b"A" * 8192)
        watch.until("a.nes: built")
        project.write(outside, b"B" * 8192)
        watch.until("a.nes: built")
        assert (project / "a.nes").read_bytes().endswith(b"B")
        rom = 'Environment(tools=[nes_pascal.generate]).NesRom(helper.NAME, "a.pas")'
        project.append("SConstruct", f"import helper\n{rom}\n")
        watch.until("x.nes: built")
        project.write("site_scons/helper.py", "NAME = 'other.nes'")
        watch.until("other.nes: built")


def test_a_new_file_that_a_glob_would_find(project):
    project.write(
        "SConstruct",
        """import glob, nes_pascal
env = Environment(tools=[nes_pascal.generate])
for path in Glob("#games/*/*.pas", strings=True) + glob.glob("*.pas"):
    env.NesRom(path.replace(".pas", ".nes"), path)
""",
    )
    with Watch(project) as watch:
        for name in ("games/one/first", "games/one/second", "b"):
            project.write(f"{name}.pas", source(2))
            watch.until(f"{name}.nes: built")
    assert project.value("games/one/second") == 2


def test_globs_that_list_no_folder_or_a_linked_one(project):
    project.write(
        "SConstruct",
        """import glob, pathlib, nes_pascal
env = Environment(tools=[nes_pascal.generate])
env.NesProject()
found = glob.glob("games/*/main.pas") + Glob("linked/*.pas", strings=True)
found += [*pathlib.Path("later").glob("*.pas"), *pathlib.Path("deep").rglob("demo.pas")]
for path in map(str, found):
    env.NesRom(pathlib.Path(path).stem + ".nes", path)
""",
    )
    for folder in ("games/one", "deep/down", "elsewhere"):
        (project / folder).mkdir(parents=True)
    (project / "linked").symlink_to("elsewhere")
    with Watch(project) as watch:
        for name in ("games/one/main", "later/new", "deep/down/demo", "elsewhere/far"):
            project.write(f"{name}.pas", source(2))
            watch.until(f"{os.path.basename(name)}.nes: built")


def test_only_what_could_change_the_build_is_noticed(tmp_path):
    class Noting(Changes):
        def on_any_event(self, event):
            super().on_any_event(event)
            handled.put(os.path.basename(event.src_path))

    def is_noticed(name):
        (tmp_path / name).write_text("")
        (tmp_path / f"after {name}.txt").write_text("")  # events come in order
        while handled.get(timeout=40) != f"after {name}.txt":
            pass
        return changes.changed.is_set()

    (tmp_path / "input").write_text("")
    handled, changes = queue.Queue(), Noting(poll=False)
    try:
        changes.follow([str(tmp_path / "input")], [Listing(str(tmp_path), "*.pas", ["input"])])
        (tmp_path / "input").read_text()
        names = ("notes.txt", "game.nes", ".#game.pas", "game.pas")
        assert list(map(is_noticed, names)) == [False, False, False, True]
    finally:
        changes.stop()


def test_rapid_saves_end_in_the_right_rom_and_then_it_rests(project):
    with Watch(project) as watch:
        for value in range(2, 42):
            in_place(project / "a.pas", source(value))
            time.sleep(0.003 * (value % 10))
        builds = 0
        while project.value() != 41:
            watch.until("a.nes: built")
            builds += 1
        assert builds + (rest := watch.until_quiet(1.5)).count("a.nes: built") < 20, rest
        assert project.value() == 41


# A compilation that would never end, and a step of the user's own that is finished before it.
ENDLESS = """import pathlib, time
from nes_pascal.build import steps
def compile_pascal(source, *rest, real=steps.compile_pascal):
    if b"endless" in source.data:
        pathlib.Path("compiling").touch()
        time.sleep(1000)
    return real(source, *rest)
steps.compile_pascal = compile_pascal
Command("a.pas", "a.in", Copy("$TARGET", "$SOURCE"))
"""


def test_a_newer_save_ends_the_build_and_leaves_nothing_wrong(project):
    project.append("SConstruct", ENDLESS)
    project.write("a.in", source(1))
    with Watch(project) as watch:
        by_rename(project / "a.in", source(2, "{ endless }"))
        deadline = time.monotonic() + 40
        while not (project / "compiling").exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        by_rename(project / "a.in", source(2, "{ endless }"))
        assert watch.until_quiet(0.3) == ""
        by_rename(project / "a.in", source(1))
        printed = watch.until("no ROM changed")
    assert "outdated the build" in printed and "failed" not in printed
    assert (project / "a.pas").read_text() == source(1)
    assert project.value() == 1


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_exec_runs_after_good_builds_and_nothing_is_left_behind(project, stop):
    command, for_windows = re.findall(r"--exec ['\"](.*)['\"]$", PAGES["commands.md"], re.M)
    assert for_windows == command.replace('"$NES_ROM"', '\\"%NES_ROM%\\"')
    with Watch(project, "--exec", f'mesen() {{ echo "ran $1"; sleep 100; }}; {command}') as watch:
        project.write("a.pas", source(2))
        watch.until("a.nes: built")
        assert watch.until("ran ").endswith(f"{project / 'a.nes'}\n")
        watch.until_quiet(0.5)  # by which time the next standby process is there
        family = psutil.Process(watch.process.pid).children(recursive=True)
        assert len(family) >= 2
        watch.process.send_signal(stop)
        assert watch.process.wait(30) == 0
        assert [p for p in family if p.is_running() and p.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize(
    ("succeeded", "messages", "roms", "is_news"),
    [
        (True, "", [("a.nes", None)], False),
        (True, "", [("a.nes", 2.0)], True),
        (True, "", [], True),
        (True, "a warning", [("a.nes", None)], True),
        (False, "an error", [], True),
    ],
)
def test_the_player_hears_of_a_recheck_only_if_it_is_news(
    succeeded, messages, roms, is_news, monkeypatch
):
    def rows(*roms):
        return [{"path": path, "size": 1, "at": at} for path, at in roms]

    reports = [Report(True, "", rows(("a.nes", 1.0))), Report(succeeded, messages, rows(*roms))]
    monkeypatch.setattr(watcher, "Standby", Mock(**{"return_value.build.side_effect": reports}))
    monkeypatch.setattr(watcher, "Changes", Mock(**{"return_value.follow.side_effect": [1, 0]}))
    loop, heard = watcher.Watcher(Mock(root=".", sconstruct="SConstruct"), [], False, ""), []
    loop.on_report = heard.append
    loop.build_until_settled(0)
    assert heard == reports[: 1 + is_news]
