"""Fades, rendering off and on, scrolling across two screens, and sprite rotation."""

from itertools import groupby

import numpy as np
import pytest
from PIL import Image
from support.probe import Console
from support.reloading import swapped
from support.roms import GARDEN, Rom, program

from nes_pascal.diagnostics import Failure


def frames_of(before, after, count, declarations="", assets=GARDEN, **settings):
    rom = Rom(program(declarations, before, after), assets, **settings)
    console = Console(rom.image, dirty=True)
    frames = console.run(count, lambda _: (0, 0))
    assert not console.faults
    return [frame.picture for frame in frames]


def runs(values):
    return [(value, len(list(run))) for value, run in groupby(values)]


def test_a_fade_goes_row_by_row_and_comes_back_to_the_same_colours():
    wait = "while nes.fading() do nes.wait_frame"
    after = f"nes.fade_to(0, 3); {wait}; nes.set_background_color($2D); nes.fade_to(4, 0); {wait}"
    pictures = frames_of("nes.set_background_palette(0, $21, $06, $1A, $30)", after, 24)
    assert runs(each["@palette"][:8] for each in pictures) == [
        ("21061a30", 3),
        ("110f0a20", 3),
        ("010f0f10", 3),
        ("0f0f0f00", 3),
        ("0f0f0f0f", 1),
        ("0f0f0f00", 1),
        ("0f0f0f10", 1),
        ("1d0f0a20", 1),
        ("2d061a30", 8),
    ]


def test_asking_for_the_same_fade_on_every_frame_does_not_hold_it_up():
    pictures = frames_of("", "repeat nes.fade_to(0, 2); nes.wait_frame until false", 10)
    assert pictures[-1]["@palette"] == "0f" * 25


def test_a_game_can_start_in_the_dark():
    assert {each["@palette"] for each in frames_of("nes.set_brightness(0)", "", 2)} == {"0f" * 25}


def test_with_rendering_off_drawing_is_quicker_and_shows_only_when_it_is_whole():
    draw, declared = "nes.draw_tiles(0, 0, Page)", "Page: array[0..27, 0..31] of byte;"
    setup = "fillchar(Page, sizeof(Page), 5); nes.sprite_show(0); nes.sprite_set_y(0, 9)"
    slowly = runs(each["@background"] for each in frames_of(setup, draw, 20, declared))
    unseen = f"nes.wait_frame; nes.set_rendering(false); {draw}; nes.set_rendering(true)"
    pictures = frames_of(setup, unseen, 20, declared)
    _, (off, frames), (whole, _) = runs(each["@background"] for each in pictures)
    assert (off, whole) == ("off", slowly[-1][0])
    assert frames <= 5 < len(slowly)
    assert all(bool(each["@sprites"]) == (each["@background"] != "off") for each in pictures)


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ("nes.scroll_to(300, 7)", "300,7"),
        ("nes.scroll_to(512 + 9, 250)", "9,266"),
        ("nes.scroll_to(0, 480 * 5 + 239)", "0,239"),
        ("nes.scroll_to(511, 479); nes.set_scroll(1, 2)", "1,2"),
    ],
)
def test_scrolling_reaches_every_nametable(statements, expected):
    assert frames_of(statements, "", 1)[0]["@scroll"] == expected
    assert frames_of("", statements, 2)[1]["@scroll"] == expected


def halves(tmp_path, second_color=(0, 88, 248), **options):
    screens = {}
    for name, color, height in (("left", (0, 88, 248), 16), ("right", second_color, 43)):
        image = Image.new("RGB", (256, 240))
        image.paste(color, (3, 5, 250, height))
        image.save(tmp_path / f"{name}.png")
        screens[name] = {"file": tmp_path / f"{name}.png", **options}
    return {"screens": screens}


@pytest.mark.parametrize(("mirroring", "axis"), [("vertical", 1), ("horizontal", 0)])
def test_two_screens_lie_side_by_side(mirroring, axis, tmp_path):
    assets = halves(tmp_path)

    def picture(statements):
        rom = Rom(program("", "", statements), assets, mirroring=mirroring)
        return rom.boot().run_until().picture

    both = np.concatenate(
        [picture(f"nes.show_screen(screens.{n})") for n in ("left", "right")], axis
    )
    place = "100, 0" if axis else "0, 100"
    scrolled = picture(f"nes.show_screens(screens.left, screens.right); nes.scroll_to({place})")
    assert (scrolled == both.take(range(100, 100 + scrolled.shape[axis]), axis)).all()


def test_loading_leaves_the_last_picture_on_its_nametable(tmp_path):
    show = "nes.show_screens(screens.left, screens.right)"
    later = f"for I := 1 to 9 do nes.wait_frame; for I := 0 to 200 do inc(Busy, I); {show}"
    source = program("I: byte; Busy: word;", f"{show}; nes.scroll_to(256, 0)", later)
    machine = Rom(source, halves(tmp_path), mirroring="vertical").boot().run(10)
    assert len({machine.run(1).picture[8:, :].tobytes() for _ in range(30)}) == 2  # it, or nothing


@pytest.mark.parametrize("sound", ["", "nes.play_sound(sounds.beep)"])
@pytest.mark.parametrize("effect", ["", "nes.scroll_to(256, 0)", "nes.set_rendering(true)"])
def test_a_load_that_starts_in_mid_picture_leaves_the_ppu_alone(effect, sound, tmp_path):
    assets = halves(tmp_path) | {"sounds": {"beep": {"notes": "C3:99"}}}
    before = f"nes.show_screen(screens.left); {effect}; {sound}"
    after = "nes.wait_frame; for I := 0 to 250 do inc(Busy, I); nes.show_screen(screens.right)"
    pictures = frames_of(before, after, 6, "I: byte; Busy: word;", assets, mirroring="vertical")
    first, between, second = (shown for shown, _ in runs(p["@background"] for p in pictures))
    assert between == "off" and first != second


def test_loading_does_not_bring_back_a_picture_that_is_off(tmp_path):
    after = "nes.wait_frame; nes.set_rendering(false); nes.show_screen(screens.left)"
    pictures = frames_of("", after, 6, assets=halves(tmp_path))
    assert {each["@background"] for each in pictures[1:]} == {"off"}


def test_two_screens_must_agree_on_their_colours(tmp_path):
    with pytest.raises(Failure) as refusal:
        Rom(program("", "nes.show_screens(screens.left, screens.right)"), halves(tmp_path, "red"))
    assert refusal.value.diagnostics[0].code == "E6062"


def test_a_reload_keeps_both_screens_the_scroll_and_the_brightness(tmp_path):
    game = """program P; var X: word; {more}
    procedure Update; begin
        if not nes.controller_down(1, nes.button_right) then exit;
        if X = 0 then nes.show_screens(screens.left, screens.right);
        inc(X, 20); nes.scroll_to(X, 0); nes.set_brightness(3);
    end;
    begin nes.on_update(Update); nes.run end."""
    texts = game, game.replace("{more}", "Pad: byte = 1;")
    result = swapped(*(Rom(text, halves(tmp_path), mirroring="vertical") for text in texts))
    assert result["reason"] == ""
    assert result["earlier"]["pixels"] == result["later"]["pixels"]


@pytest.mark.parametrize("count", [12, 16, 64])
def test_rotation_gives_every_sprite_on_a_crowded_line_its_turn(count):
    crowd = f"""for I := 0 to {count - 1} do begin
        nes.sprite_set_position(sprite(I), I, 50); nes.sprite_show(sprite(I)) end"""
    pictures = frames_of(f"{crowd}; nes.rotate_sprites(true)", "", 128, "I: byte;")
    orders = [[int(s.split(",")[0]) for s in each["@sprites"].split("/")] for each in pictures]
    assert all(sorted(order) == list(range(count)) for order in orders)
    turns = [sum(sprite in order[:8] for order in orders) for sprite in range(count)]
    assert min(turns) >= 0.85 * 128 * min(8 / count, 1 / 2)


@pytest.mark.parametrize("shown", [[0, 63], [0, 1, 2, 4, 7, 11, 16, 22, 29, 37, 62], range(64)])
def test_rotation_goes_round_the_shown_sprites_one_way_and_then_the_other(shown):
    crowd = "".join(f"nes.sprite_set_position({n}, {n}, 50); nes.sprite_show({n});" for n in shown)
    pictures = frames_of(f"{crowd} nes.rotate_sprites(true)", "", 40 if len(shown) == 64 else 128)
    for frame, picture in enumerate(pictures, 1):
        first, step = 11 * (frame // 2 + 1), 1 if frame % 2 else -1
        order = [n % 64 for n in range(first, first + 64 * step, step) if n % 64 in shown]
        assert [int(each.split(",")[0]) for each in picture["@sprites"].split("/")] == order


def test_without_rotation_sprites_keep_their_order_and_hide():
    show = "for I := 0 to 63 do begin"
    show += " nes.sprite_set_position(sprite(I), I, 9); nes.sprite_show(sprite(I)) end"
    after = """nes.wait_frame; nes.rotate_sprites(false);
        for I := 3 to 63 do nes.sprite_hide(sprite(I)); nes.wait_frame; nes.sprite_hide(1)"""
    pictures = frames_of(f"{show}; nes.rotate_sprites(true)", after, 4, "I: byte;")
    assert [each["@sprites"].count(",9,") for each in pictures] == [64, 3, 2, 2]
    assert pictures[-1]["@sprites"] == "0,9,0,0/2,9,0,0"
