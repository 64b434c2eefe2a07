"""An edit to a level or to the code shows where the player stands."""

from base64 import b64decode

import numpy as np
import pytest
from PIL import Image
from support.reloading import swapped
from support.roms import GARDEN, ROOT, Rom
from support.world_things import Thing, cave, place

GAME = """program P;
var X, Y, CameraX, CameraY, Tags: word; Steps, Met: byte; IsCoin: boolean;
procedure Enter;
begin nes.show_status(2); nes.show_world(worlds.cave, 8, 0); nes.print(2, 0, 'SCORE') end;
procedure Update;
begin
    if nes.controller_down(1, nes.button_right) then
    begin
        inc(Steps); inc(X, 8); inc(Y, 5);
        if Steps = 1 then begin {first} nes.set_dead_zone(20, 20, 40, 40) end;
        if Steps = 3 then nes.set_world_cell(320, 160, nes.cell_of(worlds.coin));
        if Steps = 4 then nes.set_background_palette_color(1, 2, $15);
        nes.print_number(10, 1, Steps, 3);
    end;
    if Steps > 0 then nes.follow(X, Y);
    while nes.next_object do
    begin
        inc(Met); inc(Tags, nes.object_property(worlds.tag));
        if nes.object_property(worlds.tag) = 5 then nes.release_object(nes.object_number);
    end;
    IsCoin := nes.world_kind(320, 160) = worlds.coin;
    CameraX := nes.camera_x; CameraY := nes.camera_y;
    {more}
end;
begin X := 40; Y := 30; {set-up} Enter; nes.on_update(Update); nes.run end."""
AFTER_A_TITLE = [("{set-up} Enter", "nes.show_screen(screens.garden)"), ("{first}", "Enter;")]
LADDER, PLAIN = 12, 0  # tiles


def built(world, *edits, **settings):
    text = GAME
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    place(world, world.things)
    screens = {"garden": ROOT / "assets/garden.png"}
    assets = {"worlds": {"cave": world.entry}, "screens": screens, "chr": GARDEN["chr"]}
    return Rom(text, assets, **settings)


def picture(moment):
    return np.frombuffer(b64decode(moment["pixels"]), np.uint32).reshape(240, 256)[:232, 8:248]


def assert_as_if_played(outcome, rom):
    """In the new build, from its start."""
    played = swapped(rom, rom)["earlier"]
    assert not outcome["reason"]
    assert (picture(outcome["later"]) == picture(played)).all()
    assert outcome["later"]["values"] == played["values"]


def assert_shows_the_map(moment, world):
    """Below the bar, each colour is one of the emulator's, except in the cell that changes."""
    x, y = (int(moment["values"][name]) for name in ("CameraX", "CameraY"))
    drawn = world.view(world.grid, x, y)
    drawn[160 - y : 176 - y, 320 - x : 336 - x] = 0
    pairs = set(zip(drawn[16:232, 8:248].flat, picture(moment)[16:].flat, strict=True))
    colors = [color for color, _ in pairs if color]
    assert len(colors) == len(set(colors)) == len({pixel for color, pixel in pairs if color}) > 9


def level_in(folder, rows):
    (level := cave(folder, rows)).grid[10, 20] = LADDER
    return level


@pytest.fixture
def low(tmp_path):
    return level_in(tmp_path, 15)


@pytest.mark.parametrize(
    ("rows", "first", "second", "start"),
    [(15, "nrom", "mmc3", []), (40, "mmc3", "mmc1", AFTER_A_TITLE), (40, "mmc1", "nrom", [])],
)
def test_play_goes_on_after_an_edit_to_the_code(tmp_path, rows, first, second, start):
    world = level_in(tmp_path, rows)
    old = built(world, *start, mapper=first)
    new = built(
        world, *start, ("{more}", "if Met = 99 then nes.print(0, 0, '!?AB')"), mapper=second
    )
    outcome = swapped(old, new)
    assert_as_if_played(outcome, new)
    assert outcome["later"]["values"] == outcome["earlier"]["values"]
    assert outcome["later"]["values"]["IsCoin"] == "true"
    assert_shows_the_map(outcome["later"], world)
    last = outcome["last"]["values"]
    assert int(last["X"]) - int(last["CameraX"]) == 40
    assert outcome["notes"] == []


def test_an_edit_to_the_level_shows_at_once(tmp_path):
    world = level_in(tmp_path, 40)
    old = built(world)
    world.grid[world.grid == 1] = PLAIN  # so the cells have new numbers
    world.grid[9:12, 14:18] = 5
    outcome = swapped(old, new := built(world))
    assert (picture(outcome["later"]) != picture(outcome["earlier"])).any()
    assert_as_if_played(outcome, new)


def test_a_changed_cell_is_kept_when_its_tile_is_repainted(low):
    old = built(low)
    with Image.open(sheet := low.entry["file"].with_suffix(".png")) as tiles:
        tiles.transpose(Image.Transpose.FLIP_TOP_BOTTOM).save(sheet)
    assert_as_if_played(swapped(old, new := built(low)), new)


def test_an_edit_wins_over_a_change_to_the_same_cell(low):
    old = built(low)
    low.grid[10, 20] = PLAIN
    outcome = swapped(old, built(low))
    assert outcome["later"]["values"]["IsCoin"] == "false"
    assert "The edit has undone 1 of the game's changes to cells." in outcome["notes"]


def test_taken_objects_stay_taken_and_a_new_one_comes(low):
    old = built(low)
    low.things += [Thing("bat", 0, 0, 8, 8, 2000, 0), Thing("bat", 300, 90, 8, 8, 1000, 0)]
    outcome = swapped(old, built(low))
    earlier, later = (int(outcome[each]["values"]["Tags"]) for each in ("earlier", "later"))
    assert later - earlier == 1000 + 5  # and so does the one that was released
    assert outcome["notes"] == [
        "Objects have new numbers, so those in your variables are out of date."
    ]


def test_an_edit_to_the_set_up_of_the_bar_shows(low):
    edits = [("'SCORE'", "'LIVES'"), ("show_status(2)", "show_status(4)")]
    assert_as_if_played(swapped(built(low), new := built(low, *edits)), new)


def test_a_game_that_has_left_its_world_for_a_screen_stays_there(low):
    leaves = ("{more}", "if Steps = 9 then nes.show_screen(screens.garden); IsCoin := false")
    assert_as_if_played(swapped(built(low, leaves), new := built(low, leaves, mapper="mmc1")), new)


def test_the_game_restarts_if_its_world_has_gone(low):
    gone = built(low, *AFTER_A_TITLE, ("nes.show_world(worlds.cave, 8, 0);", ""))
    assert (
        swapped(built(low, *AFTER_A_TITLE), gone)["reason"] == "world cave is no longer in the ROM"
    )


def test_coloured_text_and_a_sign_in_the_bar_are_kept(low):
    drawn = """if Steps = 6 then begin nes.set_text_color($2A); nes.print(16, 0, 'GEMS') end;
        if Steps = 8 then begin nes.show_sign(0, 0, 6, 2); nes.print(1, 1, 'HI') end"""
    edits = [("show_status(2)", "show_status(4)"), ("{more}", drawn)]
    new = built(low, *edits, ("'SCORE'", "'ACORN'"), mapper="mmc1")
    assert_as_if_played(swapped(built(low, *edits), new), new)
