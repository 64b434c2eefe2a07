"""The games are typed in, damaged and renamed. Without --exhaustive, only here and there."""

import random
import shutil

import pytest
from support.editing import CURSOR, Editor
from support.projects import NES_PASCAL, execute
from support.roms import ROOT

FILES = sorted(path.relative_to(ROOT) for path in (ROOT / "games").rglob("*.pas"))
LARGE = {"russet", "emberwick"}
SAMPLED = 3  # lines of each file
EVERYWHERE = {"start": {"line": 0, "character": 0}, "end": {"line": 9999, "character": 0}}


@pytest.fixture(scope="module")
def editor():
    with Editor() as running:
        yield running


def ask_the_rest(editor, path, place):
    editor.diagnostics(path)
    editor.ask("signatureHelp", place)
    for method in ("hover", "definition", "documentHighlight"):
        editor.ask(method, place)
    for method in ("documentSymbol", "semanticTokens/full"):
        editor.ask(method, path)
    editor.ask("codeAction", path, range=EVERYWHERE, context={"diagnostics": []})
    editor.formatted(path)


def test_typing_each_game_in_and_deleting_each_line(editor, exhaustive):
    chance = random.Random(0)
    for path in (ROOT / each for each in FILES if exhaustive or LARGE.isdisjoint(each.parts)):
        lines = path.read_text().splitlines(keepends=True)
        editor.type(path)
        numbers, at_first = range(len(lines)), editor.diagnostics(path)
        for number in numbers if exhaustive else sorted(chance.sample(numbers, SAMPLED)):
            above, below = "".join(lines[:number]), "".join(lines[number + 1 :])
            typed = lines[number][: chance.randrange(len(lines[number]))]
            for rest in (typed + CURSOR, CURSOR + below):
                offers = editor.offers(place := editor.type(path, above + rest))
                is_in_a_comment = above.rfind("{") > above.rfind("}")
                if rest[0] == CURSOR and not (is_in_a_comment or above.rstrip().endswith(",")):
                    assert "nes" in offers, (path, number)
                editor.first_diagnostics(path)
                if chance.randrange(10) == 0:
                    ask_the_rest(editor, path, place)
        editor.type(path, "".join(lines))
        assert editor.diagnostics(path) == at_first
        editor.close_all()
        editor.check_log()


def test_renaming_every_name_keeps_the_rom(editor, tmp_path, exhaustive):
    rom, files = (
        ("russet", "games/russet/*.pas") if exhaustive else ("starter", "games/starter.pas")
    )
    for name in ("games", "assets"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "nes-pascal.toml", tmp_path)

    def built():
        execute([*NES_PASCAL, "build", rom], tmp_path)
        return (tmp_path / f"{rom}.nes").read_bytes()

    before, count = built(), 0
    for path in sorted(tmp_path.glob(files)):
        for number in [n for n, each in enumerate(editor.names(path)) if "declaration" in each[3]]:
            position, name, kind, _ = editor.names(path)[number]
            count += 1
            # A unit keeps its file, whose name is in the ROM for the message of a failed check.
            name = name.upper() if kind == "namespace" else f"Z{999 - count}"
            editor.rename({"textDocument": {"uri": path.as_uri()}, "position": position}, name)
    for path in tmp_path.glob(files):
        assert all(
            text.isupper() for _, text, _, marks in editor.names(path) if "declaration" in marks
        )
    print(f"renamed {count} names")
    assert count > 5 and built() == before
