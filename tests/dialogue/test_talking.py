"""What the player sees of passages and menus, over a screen."""

import random
import textwrap
from base64 import b64decode

import numpy as np
import pytest
from PIL import Image
from support.reloading import swapped
from support.roms import GARDEN, ROOT, Rom
from support.talking import begin, pages, press, started, story, talker, waiting
from support.world_costs import SWITCHING

from nes_pascal.testing import Game

TEXT = """
[values]
{Hero.Name}{Sign} {Hero.Gold} {Debt} {Deep}
{Grid[2, Red]} {Party[1].Name}/{Party[1].Gold} {Small}.

¿Un {Item}, señor?\\
“Sí…” ♥
[which]
Which?
[lamp] old lamp of {Hero.Name}
[rope] rope
[long] abcdefghij klmnopqrst uvw
"""
DECLARE = """type Hue = (Blue, Red); Person = record Name: string[5]; Gold: word end;
var Hero: Person; Party: array[0..2] of Person; Grid: array[1..2, Hue] of smallint; Item: phrase;
    Sign: char = '!'; Debt: shortint = -128; Deep: longint = -2000000001; Small: 0..99999;
    Scene, Letters, Moves: byte; Spark: sprite; Stops, Shows: boolean;
procedure CountLetter; begin inc(Letters) end;
procedure CountMove; begin inc(Moves) end;
task Heckle; begin Ask(story.which, [story.rope]); CloseBox end;
var Heckler: Heckle; Heckles: boolean;"""
SETUP = """nes.show_screen(screens.garden); nes.print(4, 23, 'UNDER'); nes.set_scroll(21, 0);
    Hero.Name := 'Ada'; Party[1].Name := 'Bo'; Party[1].Gold := 65535; Grid[2, Red] := -300;
    Item := story.lamp; OnLetter := @CountLetter; OnCursor := @CountMove; LetterFrames := 0;
    Spark := nes.sprite_create(); nes.sprite_set_tile(Spark, 6);
    nes.sprite_set_position(Spark, 100, 175); nes.sprite_show(Spark)"""
SCRIPT = """case Scene of
    0: begin Hero.Gold := 1000; Small := 70000; Say(story.values) end;
    1: begin
           for I := 1 to 9 do Offer(10 * I, story.rope, 1111 * I);
           Offer(7, story.long, 42);
           Choose(story.which);
       end;
    2: begin Offer(3, story.lamp); Offer(4, story.rope); ChooseAt(0, 0) end;
    3: for I := 1 to 25 do Offer(I, story.rope);
    4: Choose(story.which);
    end"""
UPDATE = """if Updates mod 8 = 0 then nes.print(4, 2, TextOf(story.lamp));
    if Stops then stop(Talk);
    if Shows then nes.show_screen(screens.garden);
    if Heckles then start(Heckler);
    resume(Heckler);
    Stops := false; Shows := false; Heckles := false;
    nes.draw(fly.all_0, 200, 176)"""
FINISH = """if BoxIsOpen and (BoxIndent > 0) then
    begin DrawInFront; nes.draw(fly.all_0, BoxX + 8, BoxY + 16) end"""
ART = {
    "chr": GARDEN["chr"],
    "screens": {"garden": ROOT / "assets/garden.png"},
    "sprites": {"fly": ROOT / "assets/firefly.png"},
}
VALUES = [
    "Ada! 1000 -128 -2000000001 -300 Bo/65535 70000.",
    '¿Un old lamp of Ada, señor? "Sí..." ♥',
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("talking")
    heart = Image.new("L", (8, 8))
    heart.paste(255, (1, 1, 6, 5))
    heart.save(folder / "heart.png")
    assets = ART | story(folder, TEXT, glyphs=folder / "heart.png", letters="♥")
    text = talker(SCRIPT, DECLARE, UPDATE, SETUP, FINISH)
    return Rom(text, assets, checks=True, mirroring="vertical"), folder


@pytest.fixture
def game(built):
    return started(*built).run(12)


def test_values_are_filled_in_and_the_picture_comes_back(game):
    before = game.screenshot()
    assert pages(game) == VALUES
    assert (game.dialogue, game.run(2).screenshot()) == (None, before)
    assert game["Letters"] > 15


def test_it_is_the_same_in_the_other_emulator_and_never_late(built):
    game = begin(started(*built, Game))
    first = game["Updates"]
    assert game.run(75).dialogue.text == VALUES[0]
    assert game["Updates"] == first + 75


def test_letters_come_one_by_one_unless_a_button_is_held(game):
    game["LetterFrames"] = 4
    begin(game).run_until(lambda: game.dialogue.text)
    assert game.run(12).dialogue == ("Ada!", [], None, False)
    assert len(game.run(12, "b").dialogue.text) > 20


def test_a_long_menu_scrolls_and_goes_round(game):
    before, game["Scene"] = game.screenshot(), 1
    shown = waiting(begin(game))
    assert shown == ("Which?", [f"rope {1111 * n}" for n in range(1, 7)], 0, True)
    press(game, "up")
    shown = waiting(game)
    assert (shown.menu[-2:], shown.cursor) == (["rope 9999", "abcdefghij klmnopqrst uvw 42"], 5)
    press(game, "down")
    assert waiting(game).menu[-1] == "rope 6666"
    game.run(30, "down")
    press(game, "a")
    assert (waiting(game), game["Choice"], game["Moves"]) == (None, 40, 5)
    assert game.run(2).screenshot() == before


def test_presses_count_while_a_menu_scrolls(game):
    game["Scene"] = 1
    waiting(begin(game))
    game.run(1, "up").run(2).run(1, "up").run(2).run(1, "a").run(90)
    assert game["Choice"] == 90


def test_a_game_test_reads_on_and_chooses(built):
    game = started(*built, Game)
    assert (begin(game).read_on(), game["IsOver"]) == (VALUES, True)
    game["Scene"] = 1
    assert begin(game).read_on() == ["Which?"]
    assert game.choose("rope 8888")["Choice"] == 80
    game["Scene"] = 2
    with pytest.raises(AssertionError, match=r"its rows are \['old lamp of Ada', 'rope'\]"):
        begin(game.run(40)).choose("lamp")


def test_start_picks_a_row_only_when_it_is_asked_to(game):
    game["Scene"] = 2
    waiting(begin(game))
    press(game, "start")
    assert waiting(game).menu
    game["PickButtons"] = 0b1001
    press(game, "start")
    assert (waiting(game), game["Choice"]) == (None, 3)


def test_only_the_units_own_workings_are_kept_from_the_tools(built):
    shown = {e["path"] for e in built[0].layout.state["leaves"] if "isInternal" not in e}
    assert {"Scene", "Dialogue.Choice"} <= shown and "Dialogue.Column" not in shown
    kept = [leaf for own in built[0].layout.state["locals"].values() for leaf in own]
    of_the_unit = [leaf for leaf in kept if ".TypeOut." in leaf["path"]]
    assert of_the_unit and all(leaf.get("isInternal") for leaf in of_the_unit)


def test_a_box_is_black_on_a_pale_screen(tmp_path):
    sky = Image.new("RGB", (256, 240), "#c0dfff")
    sky.paste("#e4e594", (0, 0, 16, 16))
    sky.save(tmp_path / "sky.png")
    assets = {"screens": {"sky": tmp_path / "sky.png"}} | story(tmp_path, "[hello]\nHello")
    rom = Rom(talker("Say(story.hello)", setup="nes.show_screen(screens.sky)"), assets)
    game = begin(started(rom, tmp_path, Game))
    assert waiting(game).text == "Hello"
    assert game.screenshot().convert("L").getextrema()[0] < 20


def test_a_box_does_not_take_the_colours_of_the_screen_before(tmp_path):
    dusk = Image.new("RGB", (256, 240), "black")
    for n, color in enumerate(("#002a88", "#5c007e", "#b53120")):
        dusk.paste(color, (4 * n, 0, 4 * n + 4, 16))
    dusk.save(tmp_path / "dusk.png")
    dim = {"file": tmp_path / "dusk.png", "palette": [0x0F, 0x01, 0x04, 0x16] * 4}
    assets = {"screens": {"dim": dim, "dusk": tmp_path / "dusk.png"}}
    setup = "nes.show_screen(screens.dim); nes.show_screen(screens.dusk)"
    rom = Rom(talker("Say(story.hi)", setup=setup), assets | story(tmp_path, "[hi]\nHi"))
    game = begin(started(rom, tmp_path, Game))
    assert waiting(game).text == "Hi"
    assert game.screenshot().convert("L").getextrema()[1] > 220


def test_a_menu_alone_and_after_one_that_was_stopped(game):
    before, game["Scene"] = game.screenshot(), 1
    begin(game).run(45)
    game["Scene"], game["Choice"] = 2, 9
    assert waiting(begin(game).run(50)) == ("", ["old lamp of Ada", "rope"], 0, True)
    press(game, "b")
    assert (waiting(game), game["Choice"]) == (None, 0)
    assert game.run(2).screenshot() == before


def test_the_rows_of_a_stopped_menu_are_not_offered_again(game):
    game["Scene"] = 1
    waiting(begin(game))
    game["Scene"] = 4
    assert waiting(begin(game).run(50)) == ("Which?", [], None, True)


@pytest.mark.parametrize(("scene", "frames"), [(0, 0), (0, 28), (1, 38), (2, 6)])
def test_a_second_task_has_its_say_and_the_first_goes_on(game, scene, frames):
    before, game["Scene"], game["Talks"] = game.screenshot(), scene, True
    game.run(frames)["Heckles"] = True
    if not frames:  # the one that is resumed later wins
        assert waiting(game).text == VALUES[0]
        for _ in VALUES:
            waiting(game)
            press(game, "a")
    assert game.run(90).dialogue == ("Which?", ["rope"], 0, True)
    press(game, "a")
    for page in VALUES if frames and not scene else ():
        assert waiting(game).text == page
        press(game, "a")
    assert (game.run(60).screenshot(), game["IsOver"]) == (before, True)
    assert not scene or game["Choice"] == 0


def test_a_new_screen_starts_the_passage_again(game):
    begin(game).run(35)
    game["Shows"] = True
    assert waiting(game.run(12)).text == VALUES[0]


def test_sprites_hide_unless_they_are_drawn_in_front(game):
    game["BoxIndent"], game["BoxLines"] = 5, 4
    assert waiting(begin(game)).text == VALUES[0]
    picture = game.console.picture[:, :58]
    assert len(np.unique(picture[152:176, 20:])) >= 2
    assert len(np.unique(picture[176:216, 20:])) == 1


def test_too_many_offers_fail_a_check(built):
    game = started(*built, Game)
    game["Scene"] = 3
    with pytest.raises(AssertionError, match="24 ROWS"):
        begin(game)


def test_a_long_story_is_spread_over_banks(tmp_path, exhaustive):
    chance = random.Random(1)
    words = ["".join(chance.choices("etaoinshrdlué", k=chance.randint(1, 9))) for _ in range(400)]
    count = 900 if exhaustive else 60
    said = [" ".join(chance.choices(words, k=26)) for _ in range(count)]
    text = "".join(f"[p{n}]\n{each}\n" for n, each in enumerate(said))
    names = ", ".join(f"story.p{n}" for n in range(count))
    declare = f"const All: array[0..{count - 1}] of passage = ({names}); var Which: word;"
    source = talker("LetterFrames := 0; Say(All[Which])", declare)
    rom = Rom(source, story(tmp_path, text), mapper="mmc1", policy=SWITCHING)
    for board in [rom, *(rom.on(each, SWITCHING) for each in ("uxrom", "mmc3") if exhaustive)]:
        game = started(board, tmp_path)
        for number in (0, count - 1, *range(99, count, 99)):
            game["Which"], lines = number, textwrap.wrap(said[number], 26)
            assert pages(game) == [" ".join(lines[n : n + 3]) for n in range(0, len(lines), 3)]


RELOADED = talker(
    "if Presses < Last then Say(story.a)",
    "var Presses: byte; const Last = 9;",
    "if nes.controller_pressed(1, nes.button_right) then "
    "begin inc(Presses); Talks := Presses = Last end",
    SETUP.partition("Hero")[0] + "Talks := true; LetterFrames := 0;"
    "nes.sprite_set_tile(1, 6); nes.sprite_show(1); nes.sprite_set_position(1, 99, 180)",
)


def test_a_reload_says_the_passage_again_in_its_new_words(tmp_path):
    old, new = (Rom(RELOADED, ART | story(tmp_path, f"[a]\n{each}")) for each in ("Hi", "Ho"))
    result = swapped(old, new)
    assert (result["reason"], result["tasks"]) == ("", [])
    assert result["last"]["values"]["Dialogue.Letters[]"].startswith("'H', 'o'")
    assert 0 < changed_bytes(result["earlier"], result["last"]) <= 4 * 64


def changed_bytes(*pictures):
    first, second = (b64decode(each["pixels"]) for each in pictures)
    return sum(a != b for a, b in zip(first, second, strict=True))


def test_a_reload_keeps_what_a_box_hides(tmp_path, exhaustive):
    if not exhaustive:
        pytest.skip("runs with --exhaustive")
    assets = ART | story(tmp_path, "[a]\nHi")
    closing, silent = (Rom(RELOADED.replace("Last = 9", f"Last = {n}"), assets) for n in (2, 0))
    result = swapped(closing, closing)
    assert changed_bytes(result["last"], swapped(silent, silent)["last"]) == 0
    assert changed_bytes(result["last"], result["earlier"]) > 999
