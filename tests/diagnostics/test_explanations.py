"""Each code's examples are really built: one gives that code alone, and the other gives none."""

import re
import shutil

import pytest
from PIL import Image
from support.art import legal_screen
from support.roms import ROOT

from nes_pascal.cli import main
from nes_pascal.diagnostics import Code
from nes_pascal.diagnostics.explanations import COMMAND, POINTER, explanations

ENTRIES = explanations()
WITH_EXAMPLES = [code for code, entry in ENTRIES.items() if entry.has_example]


@pytest.fixture(scope="module")
def art(tmp_path_factory):
    """What the examples find under `art/`."""
    folder = tmp_path_factory.mktemp("art")
    for name in ("assets", "tests/data"):
        shutil.copytree(ROOT / name, folder, dirs_exist_ok=True)
    for seed, name in enumerate(("cave", "town", "wood")):
        legal_screen(seed).save(folder / f"{name}.png")
    Image.new("RGB", (256, 240), "navy").save(folder / "dusk.png")
    return folder


@pytest.fixture
def attempt(art, tmp_path, monkeypatch, capsys):
    def attempt(files):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "art").symlink_to(art)
        command = files.pop(COMMAND, "nes-pascal check")
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text.replace(POINTER, ""), encoding="utf-8")
        status, printed = main(command.split()[1:]), capsys.readouterr().err
        return status, re.findall(r"^\S+ (?:error|warning) (\w+):", printed, re.MULTILINE), printed

    return attempt


@pytest.mark.parametrize("code", WITH_EXAMPLES)
def test_the_failing_example_gives_its_code_alone_and_where(code, attempt):
    status, codes, printed = attempt(files := ENTRIES[code].example(mended=False))
    assert (codes, status) == ([code], code.startswith("E")), printed
    for name, text in files.items():
        if POINTER in text:
            before = text.partition(POINTER)[0].split("\n")
            assert printed.startswith(f"{name}:{len(before)}:{len(before[-1]) + 1}: "), printed


@pytest.mark.parametrize("code", WITH_EXAMPLES)
def test_the_mended_example_is_clean(code, attempt):
    status, _, printed = attempt(ENTRIES[code].example(mended=True))
    assert (status, printed) == (0, "")


def test_every_code_has_an_entry_and_a_test():
    assert {code.value for code in Code} == set(ENTRIES)
    tests = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("*.py"))
    assert set(ENTRIES) <= {*WITH_EXAMPLES, *re.findall(r"[EW]\d{4}", tests)}


def test_the_command(capsys):
    assert main(["explain", "e4016"]) == 0
    failing, mended = capsys.readouterr().out.split("Mended:")
    assert failing.startswith("E4016: Too many members\n\nAn enumeration is one byte")
    assert "| type Item = (Item0, ... 256 in all ... Item255, Last);" in failing
    assert "Item254, Last" in mended
    assert main(["explain"]) == 0
    assert "E5003  Out of RAM\n" in capsys.readouterr().out
    assert main(["explain", "W1015"]) == 0  # released, though nothing gives it any more
    with pytest.raises(SystemExit, match="2"):
        main(["explain", "E3003"])
