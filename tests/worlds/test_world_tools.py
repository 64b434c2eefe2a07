"""Builds, game tests, `report`, `profile` and failed checks, in a game with a world."""

import json
import re

import pytest
from support.playing import as_a_game
from support.projects import Project
from support.roms import Machine, Rom
from support.world_things import Thing, cave, place

GAME = """program P;
var X, Tags, Delay, N: word; Level: world; Kind, Place: byte; Few: array[0..3] of byte;
procedure Update;
begin
    if nes.controller_down(1, nes.button_right) then inc(X, 2);
    if nes.controller_pressed(1, nes.button_a) then
        nes.set_world_cell(16, 32, nes.cell_of(worlds.coin));
    nes.set_camera(X, X);
    while nes.next_object do inc(Tags, nes.object_property(worlds.tag));
    for N := 1 to Delay do inc(Few[0]); Few[Place] := 1;
end;
begin
    Level := worlds.cave; Kind := worlds.ladder;
    nes.show_status(4); nes.show_world(Level, 0, 0); nes.print(2, 1, 'SCORE');
    nes.on_update(Update); nes.run;
end."""


@pytest.fixture
def world(tmp_path):
    return cave(tmp_path, 30)


@pytest.fixture
def project(world, tmp_path):
    project = Project(tmp_path)
    options = {
        key: json.dumps(value) for key, value in (world.entry | {"file": "cave.tmj"}).items()
    }
    project.declare(
        "[rom.a.worlds.cave]\n" + "".join(f"{k} = {v}\n" for k, v in options.items()), a=1
    )
    project.write("a.pas", GAME)
    return project


def test_editing_a_level_relinks_without_compiling(world, project):
    assert project.scons().step("compile")
    first = Machine(project / "a.nes").run(30)
    world.grid[8, 8] = (world.grid[8, 8] + 1) % len(world.tiles)
    place(world, [*world.things, Thing("bat", 9, 9, 300, 9, -1000, 0)])
    outcome = project.scons()
    assert (len(outcome.step("link")), outcome.step("compile")) == (1, [])
    second = Machine(project / "a.nes").run(30)
    assert (second["Tags"] - first["Tags"]) % 0x10000 == 0x10000 - 1000
    assert (first.picture != second.picture)[128:144, 128:144].any()


def test_the_report_counts_a_world_and_its_objects(project):
    figures = json.loads(project.command("report", "--format", "json").out)
    (row,) = figures["worlds"]
    assert (row["name"], row["screens"], row["objects"]) == ("cave", 8, 21)
    assert row["bytes_per_screen"] == round(row["bytes"] / 7.5)
    assets = next(part["rom"] for part in figures["parts"] if part["name"] == "assets")
    assert 0.9 * assets < sum(each["bytes"] for each in figures["assets"]) <= assets
    assert {"name": "cave", "kind": "objects", "bytes": row["object_bytes"]} in figures["assets"]
    assert re.search(r"Per screen .*\ncave +8 ", project.command("report").out)


def test_the_profile_names_scrolling_and_the_wait_for_the_bar(project):
    printed = project.command("profile", "--input", "40 right").out
    assert "missed: none" in printed
    assert "(world: scrolling)" in printed
    waited = float(re.search(r"(\S+) +\S+  \(status: waiting for the bar to end\)", printed)[1])
    assert 32 * 113 < waited < 54 * 114  # the bar's lines, and at most the vblank's
    assert '`mapper = "mmc3"`' in printed


def test_a_game_test_reads_the_camera_and_the_cells(world, tmp_path):
    game = as_a_game(Rom(GAME, {"worlds": {"cave": world.entry}}), tmp_path).run(20, "right").run(2)
    assert (game.world, game.camera) == ("cave", (40, 40))
    assert (game["Level"], game["Kind"]) == (game["worlds.cave"], game["Worlds.Ladder"])
    for row, column in ((r, c) for r in range(0, 30, 3) for c in range(60)):
        tile, point = world.grid[row, column], (16 * column + 15.5, 16 * row)
        assert game.world_solid(*point) == world.solid[tile]
        assert game.world_kind(*point) == world.kinds[tile]
    assert [game.world_solid(*each) for each in ((-1, 0), (960, 0), (0, 480))] == [1, 1, 0]
    assert game.world_kind(16, 32) != "coin"
    assert game.run(2, "a").world_kind(16, 32) == "coin"
    assert game.objects("door") == [(900, 120)]
    with pytest.raises(KeyError, match=r"did you mean `worlds\.coin`"):
        game["worlds.coyn"]
    with pytest.raises(LookupError, match="did you mean `door`"):
        game.objects("dor")


def test_debuggers_have_names_for_the_camera_and_the_current_object(world):
    machine = Rom(GAME, {"worlds": {"cave": world.entry}}).boot().run(20).run(8, "right").run(2)
    assert machine.bytes("nes_camera") == bytes([16, 0, 16, 0])
    assert machine.bytes("nes_object")[2] == 100


def test_a_game_test_is_told_that_no_world_shows(tmp_path):
    game = as_a_game(Rom("program P; begin nes.run end."), tmp_path)
    assert game.world is None
    with pytest.raises(LookupError, match="no world is showing"):
        game.world_solid(0, 0)


@pytest.mark.parametrize("mapper", ["nrom", "mmc3"])
def test_a_failed_check_shows_its_place_in_spite_of_the_bar(world, mapper, tmp_path):
    def screen(rom, delay):
        machine = rom.boot_quickly().run(16, "right")
        machine["Place"], machine["Delay"] = 4, delay
        return machine.run(6).nes.picture.copy()

    texts = GAME, GAME.replace("nes.show_status(4);", "")
    assets = {"worlds": {"cave": world.entry}}
    rom, plain = (Rom(text, assets, checks=True, mapper=mapper) for text in texts)
    assert (expected := screen(plain, 0))[112:120].std()
    for delay in (0, 600):  # above the split, and below it
        assert (screen(rom, delay) == expected).all()
    (game := as_a_game(rom, tmp_path))["Place"] = 4
    with pytest.raises(AssertionError, match=r"test\.pas:10: an index"):
        game.run(3)
