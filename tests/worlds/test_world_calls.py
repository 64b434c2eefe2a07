"""The calls of worlds, one by one, and worlds beside the rest of the runtime."""

import numpy as np
import pytest
from support.roms import ROOT, Rom, errors, program
from support.world_maps import BACKDROP, RandomWorld

from nes_pascal.debuginfo.checks import CheckKind
from nes_pascal.diagnostics import Failure

SHOW = "nes.show_world(worlds.w, 0, 0)"
GARDEN = {"screens": {"garden": ROOT / "assets/garden.png"}}
PAUSE = "for N := 1 to 40 do nes.wait_frame"


@pytest.fixture
def world(tmp_path):
    return RandomWorld(tmp_path, "w", 60, 40, 2)


def built(world, body, after="", declarations="", assets=None, **settings):
    text = program(f"var N: byte; A, B, C, D: word; {declarations}", body, after)
    return Rom(text, {"worlds": {"w": world.entry}} | (assets or {}), **settings)


def run(*given, **settings):
    return built(*given, **settings).boot_quickly().run_until()


def shows(machine, world, x, y, top=8, grid=None):
    expected = world.view(world.grid if grid is None else grid, x, y)
    return (machine.nes.picture == expected)[top:232, 8:248].all()


def test_the_camera_stays_inside_and_the_size_is_known(world):
    read = "A := nes.camera_x; B := nes.camera_y; C := nes.world_width; D := nes.world_height"
    machine = run(world, "nes.show_world(worlds.w, 60000, 900)", read)
    assert [machine[name] for name in "ABCD"] == [704, 400, 960, 640]
    assert shows(machine, world, 704, 400)


@pytest.mark.parametrize(("x", "y"), [(100, 130), (140, 100)])
def test_a_camera_that_is_sent_before_the_world_stays_at_its_edge(world, x, y):
    start = f"A := {x}; B := {y}; nes.show_world(worlds.w, A - 128, B - 120)"
    read = "C := nes.camera_x; D := nes.camera_y; nes.set_camera(A - 130, B - 122);"
    machine = run(world, start, f"{read} A := nes.camera_x; B := nes.camera_y")
    places = [x - 130, y - 122, x - 128, y - 120]
    assert [machine[name] for name in "ABCD"] == [max(each, 0) for each in places]


@pytest.mark.parametrize(
    ("zone", "point", "camera"),
    [
        ("", "420, 330", (300, 200)),
        ("", "500, 100", (364, 4)),
        ("nes.set_dead_zone(10, 20, 30, 40)", "500, 100", (470, 80)),
        ("", "65530, 65000", (0, 0)),
    ],
)
def test_follow_keeps_a_point_in_the_dead_zone(world, zone, point, camera):
    after = f"nes.follow({point}); {PAUSE}; A := nes.camera_x; B := nes.camera_y"
    machine = run(world, f"{zone}; nes.show_world(worlds.w, 300, 200)", after)
    assert (machine["A"], machine["B"]) == camera and shows(machine, world, *camera)


def test_a_cell_is_found_by_its_kind_and_cleared(world):
    changes = """nes.set_world_cell(40, 40, nes.cell_of(worlds.ladder));
        A := nes.world_kind(33, 47);
        nes.set_world_cell(56, 40, nes.cell_of(worlds.coin)); nes.clear_world_cell(56, 40);
        B := nes.world_cell(56, 40); C := worlds.ladder; D := nes.cell_changes_left"""
    machine = run(world, f"{SHOW}; {changes}", "nes.wait_frame")
    assert (machine["A"], machine["B"], machine["D"]) == (machine["C"], 0, 62)
    picture, ladders = machine.nes.picture, world.tiles[np.array(world.kinds) == "ladder"]
    assert (picture[32:48, 48:64] == BACKDROP).all()
    assert (picture[32:48, 32:48] == ladders).all(axis=(1, 2)).any()


def test_a_change_back_gives_up_its_room_and_show_world_forgets(world):
    changes = f"""N := nes.world_cell(900, 600); nes.set_world_cell(900, 600, 0);
        nes.set_world_cell(900, 600, 1); A := nes.cell_changes_left;
        nes.set_world_cell(900, 600, N); B := nes.cell_changes_left;
        nes.set_world_cell(960, 0, 0); nes.set_world_cell(0, 0, 200); C := nes.cell_changes_left;
        nes.set_world_cell(50, 50, 0); {SHOW}; D := nes.cell_changes_left"""
    machine = run(world, SHOW, changes, changed_cells=3)
    assert [machine[name] for name in "ABCD"] == [2, 3, 3, 3] and shows(machine, world, 0, 0)


def test_one_change_too_many_halts_even_without_checks(world):
    after = "for N := 0 to 9 do begin A := N; nes.set_world_cell(16 * N, 0, 0) end"
    machine = built(world, SHOW, after, changed_cells=5).boot_quickly().run(30)
    assert (machine["nes_check_kind"], machine["A"]) == (CheckKind.TOO_MANY_CHANGED_CELLS, 5)


@pytest.mark.parametrize("mapper", ["nrom", "mmc1", "mmc3"])
def test_a_screen_before_and_after_a_world_is_as_it_is_alone(world, mapper):
    screen = "nes.show_screen(screens.garden)"
    alone = Rom(program("", screen), GARDEN).boot_quickly().run_until().nes.picture
    after = f"""nes.show_status(4); nes.show_world(worlds.w, 333, 222); nes.print(2, 1, 'BAR');
        {PAUSE}; A := 1; {PAUSE}; {screen}; B := nes.camera_x"""
    machine = built(world, screen, after, assets=GARDEN, mapper=mapper).boot_quickly()
    assert shows(machine.run_until("A"), world, 333, 222, top=32)
    bar = machine.nes.picture[:32, 8:248]
    assert (np.delete(bar, range(8, 16), 0) == BACKDROP).all() and (bar[8:16] != BACKDROP).any()
    assert (machine.run_until().nes.picture == alone).all() and machine["B"] == 0


def test_the_bar_changes_its_height_and_outlasts_a_world(world):
    setup = "nes.show_status(2); nes.print(2, 1, 'BAR'); nes.show_world(worlds.w, 100, 100)"
    after = f"""A := 1; {PAUSE}; nes.show_status(6); nes.show_world(worlds.w, 5, 77); B := 1;
        {PAUSE}; nes.show_status(0)"""
    machine = built(world, setup, after).boot_quickly()
    first = machine.run_until("A").nes.picture[:16, 8:248]
    assert shows(machine, world, 100, 100, top=16) and (first != BACKDROP).any()
    later = machine.run_until("B").nes.picture[:48, 8:248]
    assert shows(machine, world, 5, 77, top=48)
    assert (later[:16] == first).all() and (later[16:] == BACKDROP).all()
    assert shows(machine.run_until(), world, 5, 77)


@pytest.mark.parametrize("mapper", ["uxrom", "mmc3"])
def test_the_bar_is_steady_beside_music_rotation_and_a_dark_spell(world, mapper):
    assets = {"music": {"theme": ROOT / "assets/music/garden.txt"}}
    setup = f"nes.show_status(4); {SHOW}; nes.rotate_sprites(true); nes.play_music(music.theme)"
    after = f"""nes.set_rendering(false); nes.set_camera(99, 55); {PAUSE}; A := 1; {PAUSE};
        nes.set_rendering(true); nes.wait_frame; Done := true; repeat nes.wait_frame until false"""
    machine = built(world, setup, after, assets=assets, mapper=mapper).boot_quickly()
    assert (machine.run_until("A").nes.picture == BACKDROP).all()
    machine.run_until()
    assert all(shows(machine.run(1), world, 99, 55, top=32) for _ in range(60))


def test_text_and_colours_get_their_turn_at_full_speed(world):
    after = """for N := 1 to 40 do begin
        nes.set_camera(8 * N, 8 * N); nes.wait_frame;
        if N = 3 then nes.print(0, 1, 'THE QUICK BROWN FOX JUMPS OVER X');
        if N = 3 then nes.set_background_color($0F);
        if N = 12 then A := ord(nes.drawing) + 1 end"""
    machine = built(world, SHOW, after).boot_quickly().run_until("A")
    assert machine["A"] == 1 and BACKDROP not in machine.nes.picture


def test_screens_that_scroll_keep_their_mirroring(world):
    body = f"nes.show_screens(screens.garden, screens.garden); nes.scroll_to(0, 300); {SHOW}"
    rom = built(world, body, f"nes.set_camera(270, 9); {PAUSE}", assets=GARDEN)
    assert (rom.layout.cartridge.mapper, rom.layout.cartridge.mirroring) == ("mmc1", "horizontal")
    assert shows(rom.boot_quickly().run_until(), world, 270, 9)
    with pytest.raises(Failure, match="cannot change it"):
        rom.on("nrom")


def test_the_engine_is_only_as_large_as_the_worlds_need(tmp_path):
    def engine(*size):
        layout = built(RandomWorld(tmp_path, "w", *size, 1), SHOW).layout
        return layout.modules.runtime[layout.features.index("world")].usage.rom

    assert max(engine(40, 15), engine(16, 40)) < 0.6 * engine(40, 40)


def test_the_programs_own_name_wins_while_there_are_no_worlds():
    own = "var Worlds: record Count: byte end; World: byte;"
    assert not errors(program(own, "Worlds.Count := 1; World := 2"))


def test_calls_before_any_world_do_no_harm(world):
    calls = "nes.follow(500, 500); nes.set_world_cell(1, 1, 0); A := nes.camera_x + 1"
    assert run(world, calls, f"{calls}; nes.wait_frame; B := nes.world_kind(1, 1)")["A"] == 1


@pytest.mark.parametrize(
    ("size", "bands", "setup", "mapper", "words"),
    [
        ((60, 15), [(40, 0.5)], "", "auto", "ends at 40"),
        ((60, 15), [(64, 0.5), (32, 0.5)], "", "auto", "grows"),
        ((60, 16), [(32, 0.5)], "", "auto", "960x256"),
        ((60, 15), [(32, 0.5)], "nes.show_status(3)", "auto", "even constant"),
        ((60, 15), [(32, 0.5)], "", "uxrom", "cannot count"),
    ],
)
def test_bands_that_cannot_be_shown_are_refused(tmp_path, size, bands, setup, mapper, words):
    banded = RandomWorld(tmp_path, "w", *size, 1).with_bands(*bands)
    with pytest.raises(Failure, match=words):
        built(banded, f"{setup}; {SHOW}", mapper=mapper)


def test_the_camera_goes_on_after_the_program_has_ended(world):
    machine = built(world, SHOW, "nes.set_camera(80, 50)").boot_quickly().run_until().run(12)
    assert shows(machine, world, 80, 50)


@pytest.mark.parametrize("use", ["nes.set_sprite_zero(1, 1, 1, 0)", "nes.sprite_hide(0)"])
def test_the_bars_sprite_cannot_be_named(use):
    (error,) = errors(program("", f"{use}; nes.show_status(2)"))
    assert "status bar takes hardware sprite 0" in error.message


def test_the_bar_outlasts_a_loop_that_hides_every_sprite(world):
    after = f"{PAUSE}; for N := 0 to 63 do nes.sprite_hide(sprite(N)); {PAUSE}"
    assert shows(run(world, f"nes.show_status(4); {SHOW}", after), world, 0, 0, top=32)


def test_a_callback_that_outlasts_the_bar_does_not_stop_the_game(world):
    callback = "procedure Slow; begin C := 0; while C < A do inc(C) end;"
    setup = f"A := 500; nes.on_vblank(Slow); nes.show_status(2); {SHOW}"
    assert built(world, setup, PAUSE, callback).boot_quickly().run(70)["Done"]


def test_a_full_ram_names_the_setting_for_changed_cells(world):
    with pytest.raises(Failure) as caught:
        built(
            world,
            f"nes.show_status(2); {SHOW}",
            "nes.set_world_cell(1, 1, 0)",
            changed_cells=255,
            mapper="nrom",
        )
    assert "lower `changed_cells`" in caught.value.diagnostics[0].hint
