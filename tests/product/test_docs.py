"""Every example in the manual is compiled or run."""

import re
import shutil
import sys

import pytest
import write_reference
from support.manual import PAGES, blocks_in
from support.projects import NES_PASCAL, SCONS, execute
from support.roms import GARDEN, ROOT, Machine, diagnostics
from support.sheets import BOMBS
from support.talking import story
from support.world_things import cave

from nes_pascal.build.manifest import read_manifest
from nes_pascal.builtins import GROUPS
from nes_pascal.diagnostics import render

RECIPE = "architecture.md"  # its examples need the builtin that it adds
PLAYED = ("tutorial", "recipes")  # by test_tutorial.py and test_recipes.py
GAME_TESTS = "testing.md"  # test_testing.py runs its examples


def blocks(page, language):
    return blocks_in(PAGES[page], language)


def examples(language):
    pages = (page for page in PAGES if page != RECIPE and not page.startswith(PLAYED))
    return [pytest.param(page, text, id=page) for page in pages for text in blocks(page, language)]


def test_no_block_escapes():
    languages = {
        word for text in PAGES.values() for word in re.findall(r"^```(.*)", text, re.M)[::2]
    }
    assert languages <= {"pascal", "asm", "toml", "python", "csv", "diff", "sh", "text"}


@pytest.mark.parametrize(("page", "text"), examples("pascal"))
def test_pascal(page, text, tmp_path):
    units = {
        f"{m[1]}.pas": each
        for each in blocks(page, "pascal")
        if (m := re.match(r"unit (\w+)", each))
    }
    if text in units.values():
        assert re.search(rf"uses.*\b{text.split()[1][:-1]}\b", PAGES[page])
    else:
        assets = GARDEN | {"screens": {"garden": ROOT / "assets/garden.png"}}
        if "pieces." in text:
            assets = BOMBS
        if page in ("sound.md", "tunes.md"):
            assets["music"] = {"theme": ROOT / "assets/music/garden.txt"}
            assets["sounds"] = {name: {"notes": "C4"} for name in ("jump", "coin")}
        if page in ("objects.md", "worlds.md"):
            assets["worlds"] = {"cave": cave(tmp_path).entry}
        if page == "movement.md":
            assets["worlds"] = {"meadow": ROOT / "assets/russet/meadow.tmx"}
        if "uses Dialogue" in text:
            assets = story(tmp_path, "\n".join(blocks(page, "text")))
        if tables := blocks(page, "csv"):
            (tmp_path / "waves.csv").write_text(*tables)
            assets["data"] = {"waves": tmp_path / "waves.csv"}
        found = [each for each in diagnostics(text, assets, files=units) if each.code != "W1002"]
        assert not found, render(found)


@pytest.mark.parametrize(("page", "text"), examples("asm"))
def test_assembly(page, text, tmp_path):
    (tmp_path / "a.s").write_text(text)
    (tmp_path / "p.pas").write_text(
        next(each for each in blocks(page, "pascal") if "external" in each)
    )
    execute([*NES_PASCAL, "p.pas", "-o", "p.nes", "--asm", "a.s"], tmp_path)
    assert Machine(tmp_path / "p.nes").run(8)["Flipped"] == 0b01100001


@pytest.mark.parametrize(("page", "text"), examples("toml"))
def test_manifests(page, text, tmp_path):
    (tmp_path / "nes-pascal.toml").write_text(text)
    assert read_manifest(str(tmp_path / "nes-pascal.toml")).roms


@pytest.mark.parametrize(
    ("page", "text"), [each for each in examples("python") if each.id != GAME_TESTS]
)
def test_sconstructs(page, text, tmp_path):
    execute([*NES_PASCAL, "new", "."], tmp_path)
    (tmp_path / "SConstruct").write_text(text)
    execute([SCONS, "-Q"], tmp_path)
    assert Machine(next(tmp_path.glob("*.nes"))).run(9).picture.any()


def test_following_the_recipe_adds_a_builtin(tmp_path):
    for name in ("nes_pascal", "runtime"):
        shutil.copytree(ROOT / name, tmp_path / name)
    with (tmp_path / "nes_pascal/builtins/frame.py").open("a") as group:
        group.write(*blocks(RECIPE, "python"))
    (tmp_path / "runtime/core/odd_frame.s").write_text(*blocks(RECIPE, "asm"))
    (tmp_path / "p.pas").write_text(*blocks(RECIPE, "pascal"))
    execute([sys.executable, "-m", "nes_pascal.cli", "p.pas", "-o", "p.nes"], tmp_path)
    machine = Machine(tmp_path / "p.nes").run(12)
    assert (machine["First"], machine["Second"]) == (1, 0)


def test_generated_tables_are_current():
    assert all(write_reference.refreshed(text) == text for text in PAGES.values())
    assert re.findall("<!-- table: (.+) -->", PAGES["builtins.md"]) == list(GROUPS)


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        prose = re.sub(r"^```.*?^```", "", text, flags=re.S | re.M)
        for target in re.findall(r"\]\((?!http)([^)#]+)", prose):
            assert (ROOT / ("" if name == "README.md" else "docs") / target).exists(), target
