"""What the builtins do, checked against plain Python where there is a rule to check."""

import random

import pytest
from support.probe import Console
from support.roms import GARDEN, Rom, program, run, sprite_asset, with_sprites

from nes_pascal.assets.pack.rom import compress

EDGES = [0, 1, 2, 7, 8, 9, 127, 128, 129, 232, 233, 240, 247, 248, 249, 255]


def pictures(rom, count):
    console = Console(rom.image, dirty=True)
    frames = console.run(count, lambda _: (0, 0))
    assert not console.faults
    return [frame.picture for frame in frames]


def callback(declarations, body, setup="", assets=GARDEN, **settings):
    text = program(
        f"{declarations} procedure Tick; begin {body} end;", f"{setup}; nes.on_update(Tick)"
    )
    return Rom(text, assets, **settings).boot().run_until()


def test_an_argument_may_call_a_function_that_uses_the_same_builtin():
    machine = run(
        """var A, B: byte; Box: nes_rect; Hit: boolean;
        function Inner: byte; begin nes.set_tile(9, 9, 1); Inner := 5 end;
        function Far: byte;
        begin if nes.point_in_rect(200, 200, Box) then Far := 0 else Far := 3 end;""",
        "Box.Width := 8; Box.Height := 8; Hit := nes.point_in_rect(2, Far, Box)",
        "nes.set_tile(3, Inner, 2); nes.wait_frame;"
        "A := nes.get_tile(3, 5); B := nes.get_tile(9, 9)",
    )
    assert (machine["A"], machine["B"], machine["Hit"]) == (2, 1, 1)


def test_an_animation_of_255_frames():
    asset = sprite_asset("long", {"go": [[(0, 0, tile)] for tile in range(255)]})
    asset["animations"][0]["loop"] = False
    setup = """M := nes.metasprite_create(long.go_0); nes.metasprite_set_position(M, 9, 9);
        nes.metasprite_set_animation(M, long.go); nes.metasprite_show(M)"""
    shown = pictures(Rom(program("var M: metasprite;", setup), with_sprites(asset)), 260)
    assert [each["@sprites"] for each in shown] == [f"9,8,{min(n, 254)},0" for n in range(260)]


def test_clipping_flips_gaps_and_bounds():
    parts = [(-128, 0, 1), (120, -7, 2), (0, 120, 3), (-8, -128, 4), (3, 3, 5)]
    assets = with_sprites(sprite_asset("s", {"a": [parts], "small": [[(-3, 2, 9)]]}))
    machine = callback(
        "var M, N: metasprite; X, Y: byte; H, V: boolean; Box: nes_rect;",
        """nes.metasprite_set_position(M, X, Y); nes.metasprite_set_position(N, X, Y);
        nes.metasprite_set_flip_horizontal(M, H); nes.metasprite_set_flip_vertical(M, V);
        nes.metasprite_set_flip_horizontal(N, H); nes.metasprite_set_flip_vertical(N, V);
        nes.metasprite_bounds(N, Box)""",
        """X := 0; Y := 0; H := false; V := false; nes.sprite_hide(2);
        M := nes.metasprite_create(s.a_0); N := nes.metasprite_create(s.small_0);
        nes.metasprite_show(M)""",
        assets,
    )
    choose = random.Random(0)
    for _ in range(150):
        x, y, h, v = (
            choose.choice(EDGES),
            choose.choice(EDGES),
            choose.randrange(2),
            choose.randrange(2),
        )
        machine["X"], machine["Y"], machine["H"], machine["V"] = x, y, h, v
        machine.run(2)
        corners = [
            (x + (-dx - 8 if h else dx), y + (-dy - 8 if v else dy), t)
            for dx, dy, t in [*parts, (-3, 2, 9)]
        ]
        for entry, (left, top, tile) in zip([0, 1, 3, 4, 5], corners, strict=False):
            got = [machine.nes[0x200 + 4 * entry + field] for field in range(4)]
            if 0 <= left <= 248 and 1 <= top <= 232:
                assert got == [top - 1, tile, h << 6 | v << 7, left]
            else:
                assert got[0] == 255
        left, top, _ = corners[-1]
        fits = 0 <= left <= 248 and 0 <= top <= 248
        assert machine.bytes("Box") == (bytes([left, top, 8, 8]) if fits else bytes(4))


@pytest.mark.parametrize("between", ["", "nes.sprite_hide(2);"])
def test_frames_of_many_shapes_show_alike_as_code_and_as_lists(between):
    choose = random.Random(1)
    body = [(-8, -8, 1), (0, -8, 2), (-8, 0, 3), (0, 0, 4)]
    extras = [(choose.randint(-20, 20), choose.randint(-20, 20), n) for n in range(26)]
    frames = [body, body, *([*body, each] for each in extras[:10])]
    frames += [extras[n : n + 6] for n in range(20)]
    names = ", ".join(f"s.a_{n}" for n in range(len(frames)))
    machine = callback(
        f"""var M: metasprite; N, X, Y: byte; H: boolean;
        const Looks: array[0..{len(frames) - 1}] of frame = ({names});""",
        """nes.metasprite_set_frame(M, Looks[N]); nes.metasprite_set_position(M, X, Y);
        nes.metasprite_set_flip_horizontal(M, H)""",
        f"{between} M := nes.metasprite_create(s.a_0); nes.metasprite_show(M)",
        with_sprites(sprite_asset("s", {"a": frames})),
    )
    entries = [0, 1, 3, 4, 5, 6] if between else range(6)
    for number in [*range(len(frames))] * 2:
        x, y, h = choose.choice([100, *EDGES]), choose.choice([100, *EDGES]), choose.randrange(2)
        machine["N"], machine["X"], machine["Y"], machine["H"] = number, x, y, h
        machine.run(2)
        sprites = [
            [y + dy - 1, t, h << 6, x + (-dx - 8 if h else dx)] for dx, dy, t in frames[number]
        ]
        shown = [[machine.nes[0x200 + 4 * entry + n] for n in range(4)] for entry in entries]
        assert [each for each in shown if each[0] != 255] == [
            each for each in sprites if 0 <= each[0] <= 231 and 0 <= each[3] <= 248
        ]


def test_a_frame_of_64_sprites_and_an_empty_one():
    asset = sprite_asset("big", {"a": [[(n, 0, n) for n in range(64)], []]})
    setup = "M := nes.metasprite_create(big.a_0); nes.metasprite_set_position(M, 9, 9);"
    setup += "nes.metasprite_show(M)"
    after = "nes.wait_frame; nes.metasprite_set_frame(M, big.a_1)"
    full, empty = pictures(Rom(program("var M: metasprite;", setup, after), with_sprites(asset)), 2)
    assert full["@sprites"] == "/".join(f"{9 + n},8,{n},0" for n in range(64))
    assert empty["@sprites"] == ""


def test_a_loop_that_never_waits_still_shows_its_changes():
    declarations = "var M: metasprite; Clock: byte; procedure Blank; begin inc(Clock) end;"
    setup = "M := nes.metasprite_create(hero.stand_0); nes.metasprite_show(M); nes.on_vblank(Blank)"
    after = "while Clock < 200 do nes.metasprite_set_position(M, 20 + Clock, 50)"
    lefts = [
        int(each["@sprites"].split(",")[0])
        for each in pictures(Rom(program(declarations, setup, after)), 30)[4:]
    ]
    assert all(0 <= 16 + frame - left <= 3 for frame, left in enumerate(lefts))


@pytest.mark.parametrize("goal", ["speed", "size"])
def test_rectangles(goal):
    machine = callback(
        "var A, B: nes_rect; Hit, Inside: boolean;",
        "Hit := nes.collides(A, B); Inside := nes.point_in_rect(A.X, A.Y, B)",
        "A.X := 0; B.X := 0",
        optimize=goal,
    )

    def pixels(start, size):
        return set(range(start, start + size)) if start + size <= 256 else set()

    choose, hits, corners = random.Random(0), 0, [0, 1, 8, 127, 128, 129, 248, 255]
    for _ in range(300):
        a, b = (
            bytes(choose.choices(corners, k=2) + choose.choices([0, 1, 8, 127, 128, 129], k=2))
            for _ in "ab"
        )
        machine["A"], machine["B"] = int.from_bytes(a, "little"), int.from_bytes(b, "little")
        machine.run(2)
        assert machine["Hit"] == all(pixels(*a[axis::2]) & pixels(*b[axis::2]) for axis in (0, 1))
        assert machine["Inside"] == all(a[axis] in pixels(*b[axis::2]) for axis in (0, 1))
        hits += machine["Hit"]
    assert hits > 5


@pytest.mark.parametrize("box", [(1, 2, 6, 5), (7, 0, 0, 127)])
def test_a_sprites_bounds_are_alike_for_constants_and_variables(box):
    given = ", ".join(map(str, box))
    machine = callback(
        f"var X, Y: byte; Box: array[0..3] of byte = ({given}); A, B: nes_rect;",
        f"""nes.sprite_set_position(3, X, Y); nes.sprite_bounds(3, {given}, A);
        nes.sprite_bounds(3, Box[0], Box[1], Box[2], Box[3], B)""",
    )
    for x, y in [(9, 9), (9, 129), (9, 130), *((n, 0) for n in (248, 249, 250, 255)), (0, 249)]:
        machine["X"], machine["Y"] = x, y
        left, top = x + box[0], y + box[1]
        fits = left + max(box[2], 1) <= 256 and top + box[3] <= 256
        expected = bytes([left, top, *box[2:]]) if fits else bytes(4)
        assert (machine.run(2).bytes("A"), machine.bytes("B")) == (expected, expected)


@pytest.mark.parametrize(
    ("low", "high"), [(1, 6), (0, 255), (0, 128), (3, 202), (254, 255), (9, 9)]
)
def test_random_range(low, high):
    state, expected = 0x2A2A, []
    while len(expected) < 100 and low < high:
        state = state >> 1 ^ 0xB400 * (state & 1)
        count = high - low + 1
        if (byte := state & 255) >= 256 % count:
            expected.append(low + (byte - 256 % count) % count)
    body = f"nes.seed_random($2A); for I := 0 to 99 do R[I] := nes.random_range({low}, {high})"
    assert list(run("var R: array[0..99] of byte; I: byte;", body).bytes("R")) == (
        expected or [low] * 100
    )


@pytest.mark.parametrize("seed", range(4))
def test_any_nametable_survives_compression(seed):
    choose = random.Random(seed)
    runs = (
        bytes([choose.randrange(256)]) * choose.choice([1, 1, 2, 3, 128, 300][: 2 * seed + 1])
        for _ in range(1024)
    )
    nametable = b"".join(runs)[:1024]
    rom = Rom(
        program("var A: byte;", "nes.load_background(); A := nes.get_tile(31, 29)"),
        {"nametable": [nametable]},
    )
    console = Console(rom.image, dirty=True)
    console.run(1, lambda _: (0, 0))
    assert console.vram[:1024] == nametable
    assert rom.boot().run_until()["A"] == nametable[959]
    assert len(compress(nametable)) <= 1034


def test_sprite_zero_has_placeholder_figures_without_chr():
    blank, figure = (
        run("", f"nes.set_sprite_zero(50, 50, {tile}, 0)", assets={}).picture for tile in (0, 1)
    )
    assert blank[51:59, 50:58].std() < figure[51:59, 50:58].std()
