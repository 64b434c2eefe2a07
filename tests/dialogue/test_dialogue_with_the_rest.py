"""The manual's inn as a project, and dialogue beside saves, signs, samples and the editor."""

import json
import re

import pytest
from PIL import Image
from support.audio import KIT, module, saved
from support.editing import Editor
from support.fetching import Fetching
from support.manual import PAGES, blocks_in
from support.probe import Console
from support.roms import ROOT, Rom, program, spans_in
from support.sheets import assets_in
from support.talking import started, story, talker
from support.world_writes import latest_write

from nes_pascal.cartridge.timing import VBLANK_CYCLES
from nes_pascal.live.recording import Recording, Stretch
from nes_pascal.testing import Game, build
from nes_pascal.testing.recorded.rehearsal import _memory, rehearse

PAGE = PAGES["dialogue.md"]
ENGLISH, SOURCE = blocks_in(PAGE, "text")[0], blocks_in(PAGE, "pascal")[0]
SPANISH = """[yes] Sí, gracias\n[no] Mañana\n[good_night]\nQue descanses.
[welcome]\n¡Bienvenida, {Name}!\n[offer]\nSon {Price} monedas. ¿Te quedas?"""


@pytest.fixture
def inn(project, exhaustive):
    if not exhaustive:
        pytest.skip("runs with --exhaustive")
    project.write("nes-pascal.toml", blocks_in(PAGE, "toml")[1])
    project.write("src/game.pas", SOURCE)
    project.write("text/english.txt", ENGLISH)
    project.write("text/spanish.txt", SPANISH)
    return project


def asked(game):
    for _ in range(2):
        game.run(1, "a").run(3).run_until(lambda: game.run(9).dialogue.is_waiting)
    return game.run(2)


def test_one_manifest_makes_a_rom_for_each_language(inn):
    game = asked(Game(build("game", inn.root)))
    assert game.screenshot() == Image.open(ROOT / "docs/dialogue.png").convert("RGB")
    game = asked(Game(build("spanish", inn.root)))
    assert game.dialogue == ("Son 12 monedas. ¿Te quedas?", ["Sí, gracias", "Mañana"], 0, True)
    assert game.run(1, "a").run(60)["Coins"] == 88


def test_rewording_only_relinks_and_a_new_entry_must_be_translated(inn):
    inn.scons()
    inn.write("text/english.txt", ENGLISH.replace("Sleep well", "Good night"))
    outcome = inn.scons()
    assert (outcome.step("compile"), outcome.step("publish")[0]) == ([], "game.nes")
    inn.append("text/english.txt", "[maybe] Maybe\n")
    assert re.search(r"english.txt:\d+:1: error E6133", inn.command("check", status=1).err)


def test_the_tools(inn):
    report = json.loads(inn.command("report", "--format", "json").out)
    assert [each["kind"] for each in report["assets"] if each["name"] == "story"] == ["texts"]
    assert "missed: none" in inn.command("profile", "--input", "5, 1 a, 170, 1 a, 170").out
    inn.command("preview")
    with Editor() as editor:
        place = editor.type(inn / "src/game.pas", SOURCE.replace("story.good_night", "story.‸"))
        assert {"welcome", "yes"} <= set(editor.offers(place))
        place = editor.type(inn / "src/game.pas", SOURCE.replace("good_night", "good_‸night"))
        assert "Sleep well." in editor.ask("hover", place)["contents"]["value"]
        assert not editor.problems(inn / "src/game.pas")


def test_a_phrase_is_saved_and_reads_its_variable_at_once(tmp_path):
    declare = "Kept, Loaded: phrase; Gold: byte; First, Second: string[9];"
    body = """Kept := story.purse; nes.save(0, Kept); Done := not nes.load(0, Loaded);
        Gold := 5; First := TextOf(Loaded); Gold := 66; Second := TextOf(Loaded); Gold := 0"""
    text = program(declare, body).replace(";", "; uses Dialogue;", 1)
    machine = Rom(text, story(tmp_path, "[purse] {Gold} g")).boot().run_until()
    assert machine.bytes("First").startswith(b"\0035 g")
    assert machine.bytes("Second").startswith(b"\00466 g")


def test_a_recorded_test_checks_the_answer_and_not_the_wording(tmp_path):
    script = "Item := story.b; Offer(1, Item); Choose(story.a)"
    text = talker(script, "var Item: phrase;", setup="Talks := true")
    rom = Rom(text, story(tmp_path, "[a]\nHi\n[b] Ho"))
    game = started(rom, tmp_path, Game).run(58).run(1, "a").run(9)
    moves = [Stretch([], (pad, 0), frames, False) for pad, frames in ((0, 60), (1, 1), (0, 9))]
    test = rehearse(game._rom, Recording("game", rom.image, None, moves, _memory(game), False))
    checked = set(re.findall(r'assert game\["(.*)"\]', "\n".join(test.lines)))
    assert checked == {"Dialogue.Choice", "IsOver", "Talks", "Updates"}


@pytest.mark.parametrize("optimize", ["size", "none"])
def test_a_screen_is_read_back_safely_beside_samples_and_a_sign(optimize, tmp_path, exhaustive):
    if not exhaustive:
        pytest.skip("runs with --exhaustive")
    drums = saved(tmp_path, module([": : : : E-3 00 . ..."], KIT, speed=250))
    assets = assets_in(tmp_path) | story(tmp_path, "[a]\nHi") | {"music": {"tune": drums}}
    setup = "nes.show_screen(screens.arena); nes.play_music(music.tune); nes.sprite_show(1)"
    update = "if Updates = 2 then nes.show_sign(2, 2, 12, 6); if Updates = 9 then nes.hide_sign"
    text = talker("Say(story.a)", "", f"{update}; Talks := Updates = 3", setup)
    rom = Rom(text, assets, optimize=optimize)
    before, busy = Console(rom.image), Fetching(rom.image)
    before.run(1, lambda _: (0, 0))
    busy.run(150, lambda frame: (0xFF * (frame == 90), 0))
    assert busy.ram[spans_in(rom.labels)["IsOver"][0]]
    assert busy.spoilt and not busy.faults
    assert busy.vram == before.vram
    assert 1500 < latest_write(rom, 40) <= VBLANK_CYCLES
