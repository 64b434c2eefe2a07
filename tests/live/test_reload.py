"""Hot reload, with the page's own modules in Node.js. The game is walked 20 pixels, then edited."""

from base64 import b64decode

import pytest
from PIL import Image
from support.art import saved
from support.reloading import GAME, reloaded, swapped
from support.roms import GARDEN, ROOT, Rom, art


def rows_that_differ(result):
    a, b = (b64decode(result[when]["pixels"]) for when in ("earlier", "later"))
    return {y for y in range(240) if a[1024 * y : 1024 * y + 1024] != b[1024 * y : 1024 * y + 1024]}


BAT = (
    "{set-up} Bat := nes.metasprite_create(bat.fly_0); Pose := bat.fly; Dot := nes.sprite_create();"
)
CARRIED = {
    "a variable added": (
        [
            ("var Spare", "var Pad: array[0..199] of byte; New: byte = 7; Spare"),
            ("{set-up}", "Pad[Dice] := 1;"),
        ],
        {"New": "7"},
    ),
    "a variable removed": ([("Spare: byte;", ""), ("Spare := Gravity;", "")], {"Spare": None}),
    "a variable widened": ([("Steps: byte", "Steps: smallint")], {}),
    "an array grown": (
        [("1..4] of Actor", "0..5] of Actor"), ("string[4]", "string[9]")],
        {
            "Crowd[].X": "0, 0, 70, 0, 0, 0",
            "Crowd[].Feels": ...,
            "Crowd[].Score": "0, 0, 2000, 0, 0, 0",
        },
    ),
    "a field added": (
        [("record X", "record Age: word; X"), ("{set-up}", "Crowd[2].Age := 300;")],
        {"Crowd[].Age": "0, 300, 0, 0"},
    ),
    "an enumeration reordered": (
        [("Calm, Glad, Cross", "Glad, New, Cross, Calm")],
        {"Seen[]": "20, 0, 0, 0"},
    ),
    "a metasprite, a sprite and an animation added": (
        [("Dice: byte;", "Dice: byte; Bat: metasprite; Dot: sprite;"), ("{set-up}", BAT)],
        {"Hero": "1", "Spark": "1"},
    ),
    "a start-up value edited": ([("byte = 3", "byte = 4")], {"Gravity": "4"}),
}


@pytest.mark.parametrize("name", CARRIED)
def test_the_game_goes_on(name):
    edits, changes = CARRIED[name]
    result = reloaded(*edits)
    expected, found = result["earlier"]["values"] | changes, result["later"]["values"]
    assert (result["reason"], expected["Steps"]) == ("", "20")
    assert {
        key: ... if value is ... else found.get(key) for key, value in expected.items()
    } == expected
    assert not rows_that_differ(result)
    assert int(result["last"]["values"]["Steps"]) >= 49


def test_random_numbers_go_on_in_another_kind_of_build():
    same, other = reloaded(), reloaded(optimize="none", checks=True)
    assert same["last"] == other["last"]
    assert (
        same["last"]["values"]["Dice"]
        != reloaded(("Steps: byte", "Steps: -5..5"))["last"]["values"]["Dice"]
    )


def test_new_art_shows_and_the_tiles_that_the_game_drew_stay():
    tiles, screen = bytearray(art("tiles.chr")), bytearray(art("garden.nam"))
    tiles[6 * 16 : 7 * 16] = b"\xff" * 16
    screen[20 * 32 + 9] = screen[9 * 32 + 9] = 4
    result = reloaded(assets=GARDEN | {"chr": [bytes(tiles)], "nametable": [bytes(screen)]})
    assert result["later"]["values"] == result["earlier"]["values"]
    assert rows_that_differ(result) - set(range(160, 168)) == set(range(61, 69))
    assert 164 in rows_that_differ(result)


OWN_LOOP = ("nes.on_update(Update); nes.run;", "nes.run; repeat nes.wait_frame; Update until false")
TITLE = (
    "nes.run;",
    "nes.run; repeat nes.wait_frame until nes.controller_down(1, nes.button_right)",
)
RESTARTED = {
    "Spare has another type": [("Spare: byte", "Spare: boolean"), (":= Gravity", ":= true")],
    "Crowd[].Score held 2000, which it no longer can": [("Score: word", "Score: byte")],
    "Crowd[].X has lost some of its elements": [("1..4] of", "1..3] of")],
    "Crowd[].Feels held Glad, which it no longer can": [("Glad", "Merry")],
    "Pose held an animation, which it no longer can": [("hero.stand;", "hero.walk;")],
    "the program is not driven by nes.on_update": [OWN_LOOP],
    "the main block goes on for more than a second": [TITLE],
}


@pytest.mark.parametrize("reason", RESTARTED)
def test_it_restarts_and_says_why(reason):
    result = reloaded(*RESTARTED[reason])
    assert (result["reason"], result["later"]["values"]["Steps"]) == (reason, "0")
    assert int(result["last"]["values"]["Steps"]) >= 25


def test_a_game_that_is_in_its_own_loop_restarts():
    stuck = GAME.replace("inc(Steps);", "inc(Steps); while Steps = 9 do nes.wait_frame;")
    assert "a loop of its own" in reloaded(("= 9", "= 99"), game=stuck)["reason"]


def test_a_game_that_is_always_late_still_reloads():
    slow = GAME.replace(
        "procedure Update;\nbegin",
        "var W: word; procedure Update;\nbegin for W := 1 to 2500 do Dice := Dice xor W;",
    )
    result = reloaded(("byte = 3", "byte = 4"), game=slow)
    assert (result["reason"], result["later"]["values"]["Steps"]) == (
        "",
        result["earlier"]["values"]["Steps"],
    )


def test_the_screen_that_is_showing_is_shown_anew(tmp_path):
    def reloaded_with(second):
        screens = {"first": ROOT / "assets/garden.png", "second": saved(second, tmp_path / "s.png")}
        return Rom(game, GARDEN | {"screens": screens})

    game = GAME.replace("nes.load_background()", "nes.show_screen(screens.first)").replace(
        "inc(Steps);", "inc(Steps); if Steps = 3 then nes.show_screen(screens.second);"
    )
    picture = Image.open(ROOT / "assets/garden.png").rotate(180)
    before = reloaded_with(picture)
    picture.paste(picture.crop((0, 0, 16, 16)), (128, 176))
    result = swapped(before, reloaded_with(picture))
    assert (result["reason"], result["later"]["values"]) == ("", result["earlier"]["values"])
    assert rows_that_differ(result) == set(range(176, 192))


def repainted(folder, action, *pictures, setup=""):
    """A game that does this once, and is then reloaded with its only screen repainted."""
    game = f"""program P; var Tile: byte; Done: boolean;
    procedure Update; begin
        if nes.controller_down(1, nes.button_right) and not Done then
            begin {action}; Done := true end
    end;
    begin nes.show_screen(screens.s); {setup} nes.on_update(Update); nes.run end."""
    screens = ({"s": saved(each, folder / "s.png")} for each in pictures)
    return swapped(*(Rom(game, {"screens": each}) for each in screens))


def square(color, speck=None):
    picture = Image.new("RGB", (256, 240))
    picture.paste(color, (64, 64, 128, 128))
    if speck:
        picture.putpixel(speck, (255, 0, 0))
    return picture


def test_the_start_up_screen_shown_again_takes_its_new_colours(tmp_path):
    setup = "nes.set_background_palette_color(0, 1, $2A);"
    again = "nes.show_screen(screens.s)"
    result = repainted(tmp_path, again, square("red"), square("blue"), setup=setup)
    blue = repainted(tmp_path, again, square("blue"), square("blue"), setup=setup)
    assert result["reason"] == "" and result["later"] == blue["earlier"] != result["earlier"]


COPY = "nes.set_tile(20, 20, nes.get_tile(8, 8))"


@pytest.mark.parametrize("action", [COPY, "Tile := nes.get_tile(8, 8)"])
def test_a_copied_tile_that_is_renumbered_restarts_the_game(action, tmp_path):
    result = repainted(tmp_path, action, square("red"), square("red", (20, 20)))
    assert result["reason"] == "a tile that nes.get_tile read from screen s now has another number"


@pytest.mark.parametrize(
    ("action", "row"), [(COPY, 200), ("if nes.get_tile(8, 8) = 9 then Tile := 9", 20)]
)
def test_repainting_that_spoils_no_copy_goes_on(action, row, tmp_path):
    result = repainted(tmp_path, action, square("red"), square("red", (20, row)))
    assert (result["reason"], rows_that_differ(result)) == ("", {row})


def test_the_song_and_variables_of_songs_are_kept_when_their_numbers_change():
    game = """program P; var Tune: song; Spare: song; IsOn: boolean;
    procedure Update; begin
        {more} IsOn := nes.music_playing;
        if nes.controller_pressed(1, nes.button_right) then
        begin Tune := music.second; nes.play_music(Tune) end;
    end;
    begin Spare := music.first; nes.on_update(Update); nes.run end."""
    file = ROOT / "assets/music/garden.txt"
    assets = {"music": {"first": {"file": file, "song": 3}, "second": {"file": file, "song": 2}}}
    texts = game, game.replace("{more}", "if Spare = Tune then Spare := music.first;")
    result = swapped(*(Rom(text, assets) for text in texts))
    assert result["reason"] == ""
    assert result["later"]["values"] == {"Tune": "second", "Spare": "first", "IsOn": "true"}
