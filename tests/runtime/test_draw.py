"""`nes.draw` puts exactly the right sprites in OAM, quickly, and never half an update's."""

import random
from base64 import b64decode
from collections import Counter
from functools import cache

import pytest
from support.figures import frame_names, numbered_figures
from support.probe import Console
from support.reloading import reloaded
from support.roms import Rom, errors, program, spans_in, sprite_asset, with_sprites

from nes_pascal.banking.policy import Policy

SLOTS = 20


def grid(columns, rows, x, y):
    return [
        (x + 8 * c, y + 8 * r, 1 + c + columns * r) for r in range(rows) for c in range(columns)
    ]


SHAPES = [
    grid(1, 1, -4, -4),
    grid(1, 1, 0, 0),
    grid(2, 2, -8, -16),
    [(x, y, tile + 8) for x, y, tile in grid(2, 2, -8, -16)],
    grid(3, 4, 0, 3),
    [(3 * n - 11, 20 - 5 * n, 30 + n) for n in range(7)],
    [(-128, -128, 5), (120, 120, 6)],
    [],
    grid(2, 1, -8, -4),
    grid(8, 8, -32, -32),
]
CENTRED, CORNERED, SQUARE, _, LARGE, SCATTERED, _, EMPTY, PAIR, WHOLE = range(len(SHAPES))


def attributes_of(tile):
    return tile * 0x41 & 0xC3


def named(count):
    """So many more frames put the frames in banks, and more than 255 make their numbers wide."""
    return f"const Many: array[1..{count}] of frame = ({frame_names(0, count)});" if count else ""


def art(more_frames=0):
    asset = sprite_asset("shape", {"all": SHAPES})
    for frame in asset["animations"][0]["frames"]:
        for each in frame["sprites"]:
            each["attributes"] = attributes_of(each["tile"])
    assets = with_sprites(asset, sprite_asset("block", {"all": [SHAPES[SQUARE]]}))
    assets["metasprites"] += numbered_figures(1, 128, 2)["metasprites"] * bool(more_frames)
    return assets


@cache
def stage(setup="", more_frames=0):
    """It draws the first `Count` slots, which a test fills."""
    names = ", ".join(f"shape.all_{n}" for n in range(len(SHAPES)))
    text = f"""program P; {named(more_frames)}
        const Shapes: array[0..{len(SHAPES) - 1}] of frame = ({names});
        var Count: byte; M: metasprite; S: sprite;
            Shape, Palette, XLow, XHigh, YLow, YHigh: array[0..{SLOTS - 1}] of byte;
            Mirrored, Turned: array[0..{SLOTS - 1}] of boolean;
        procedure Update; var I: byte; begin
            for I := 1 to Count do begin
                nes.draw(Shapes[Shape[I - 1]], XLow[I - 1] or word(XHigh[I - 1]) shl 8,
                    YLow[I - 1] or word(YHigh[I - 1]) shl 8, Mirrored[I - 1], Turned[I - 1],
                    Palette[I - 1])
            end
        end;
        begin {setup}; nes.on_update(Update); nes.run end."""
    return Rom(text, art(more_frames))


class Stage:
    def __init__(self, rom):
        self.console, self.spans = Console(rom.image, dirty=1), spans_in(rom.labels)
        self.symbols = rom.layout.state["symbols"]
        self.console.run(2, lambda _: (0, 0))

    def set(self, figures, camera=(0, 0), status=0):
        """Each is (shape, x, y), and perhaps (mirrored, turned, palette)."""
        ram = self.console.ram
        ram[self.spans["Count"].start] = len(figures)
        for slot, (shape, x, y, *style) in enumerate(figures):
            values = shape, x & 255, x >> 8 & 255, y & 255, y >> 8 & 255, *(style or (0, 0, 255))
            names = "Shape XLow XHigh YLow YHigh Mirrored Turned Palette"
            for name, value in zip(names.split(), values, strict=True):
                ram[self.spans[name].start + slot] = value
        corner = self.symbols["nes_camera"]
        ram[corner : corner + 4] = b"".join(each.to_bytes(2, "little") for each in camera)
        ram[self.symbols["nes_status_lines"]] = status
        return self

    def pictures(self, count):
        """The sprites of each, as (x, line, tile, attributes) in order. The first is left out."""
        frames = self.console.run(count + 1, lambda _: (0, 0))[1:]
        assert not self.console.faults
        listed = (filter(None, each.picture["@sprites"].split("/")) for each in frames)
        found = ([tuple(map(int, each.split(","))) for each in own] for own in listed)
        return [[(x, y + 1, tile, looks) for x, y, tile, looks in own] for own in found]


def sprites_of(figures, camera=(0, 0), status=0):
    found = []
    for shape, x, y, *style in figures:
        mirrored, turned, palette = style or (0, 0, 255)
        for dx, dy, tile in SHAPES[shape]:
            left = x - camera[0] + (-dx - 8 if mirrored else dx)
            top = y - camera[1] + (-dy - 8 if turned else dy)
            looks = attributes_of(tile) ^ 0x40 * mirrored ^ 0x80 * turned
            if 0 <= left < 256 and max(status, 1) <= top < 240:
                found.append((left, top, tile, looks & ~3 | palette if palette < 4 else looks))
    return found


def near_an_edge(choose, size):
    edge = choose.choice([0, 0, size, 256, choose.randrange(size)])
    return edge + choose.choice([choose.randint(-20, 20), choose.randint(-300, 300)])


@pytest.mark.parametrize(
    ("mapper", "more_frames", "is_cramped"),
    [
        *(("nrom", more, False) for more in (0, 256)),
        *((*pair, False) for pair in [("uxrom", 200), ("mmc1", 256), ("mmc3", 200)]),
        *((*pair, True) for pair in [("uxrom", 256), ("mmc1", 0), ("mmc3", 200), ("unrom512", 0)]),
    ],
)
def test_figures_anywhere_are_clipped_flipped_and_recoloured(
    mapper, more_frames, is_cramped, request
):
    policy = Policy(scatters=mapper != "nrom", is_cramped=is_cramped)
    rom = stage(more_frames=more_frames).on(mapper, policy)
    choose, screen = random.Random(mapper), Stage(rom)
    assert ("nes_drawn_bank" in screen.symbols) == (mapper != "nrom")
    assert ("wide_draw" in rom.features) == (more_frames > 255)
    for trial in range(1, 1500 if request.config.getoption("--exhaustive") else 30):
        screen = screen if trial % 200 else Stage(rom)  # a console runs for 600 frames
        camera = choose.choice([(0, 0), (choose.randrange(16000), choose.randrange(16000))])
        figures = [
            (
                choose.randrange(WHOLE),
                camera[0] + near_an_edge(choose, 256),
                camera[1] + near_an_edge(choose, 240),
                choose.random() < 0.5,
                choose.random() < 0.3,
                choose.choice([0, 1, 2, 3, 4, 255]),
            )
            for _ in range(choose.randint(0, 5))
        ]
        status = choose.choice([0, 32])
        (shown,) = screen.set(figures, camera, status).pictures(1)
        assert sorted(shown) == sorted(sprites_of(figures, camera, status)), (figures, camera)


def test_the_order_stays_while_no_line_is_crowded():
    figures = [(SQUARE, 20 + 12 * n, 20 + 16 * (n // 4)) for n in range(16)]
    assert Stage(stage()).set(figures).pictures(70) == [sprites_of(figures)] * 70


def drawn_by_the_ppu(picture):
    lines = Counter(), set()
    for sprite in picture:
        lines[0][sprite[1]] += 1
        if lines[0][sprite[1]] <= 8:
            lines[1].add(sprite)
    return lines[1]


@pytest.mark.parametrize(("crowd", "longest_absence"), [(5, 3), (8, 3), (16, 34)])
def test_every_figure_of_a_crowded_line_has_its_turn(crowd, longest_absence):
    figures = [(SQUARE, 9, 30), *((PAIR, 9 + 15 * n, 99) for n in range(crowd)), (SQUARE, 9, 200)]
    screen, wanted = Stage(stage()).set(figures), sorted(sprites_of(figures))
    pictures = screen.pictures(90)[6:]
    assert all(sorted(each) == wanted for each in pictures)
    seen = list(map(drawn_by_the_ppu, pictures))
    for start in range(len(seen) - longest_absence):
        assert set().union(*seen[start : start + longest_absence + 1]) == set(wanted)
    assert screen.set(figures[:4]).pictures(40)[-5:] == [sprites_of(figures[:4])] * 5


def test_a_figure_that_finds_no_room_is_left_out_whole():
    screen = Stage(stage())
    large = [(LARGE, 30 * n, 40 * n + 9) for n in range(6)]
    last = [(SQUARE, 200, 30), (CENTRED, 99, 9)]
    for shown in screen.set(large + last).pictures(3):
        assert sorted(shown) == sorted(sprites_of(large[:5] + last[:1]))
    for shown in screen.set([(WHOLE, 99, 99), (CENTRED, 9, 9)]).pictures(3):
        assert shown == sprites_of([(WHOLE, 99, 99)])
    assert screen.set([]).pictures(1) == [[]]


RESERVING = """S := nes.sprite_create(); nes.sprite_set_position(S, 1, 2); nes.sprite_show(S);
    nes.sprite_set_position(60, 3, 4); nes.sprite_show(60); M := nes.metasprite_create(block.all_0);
    nes.metasprite_set_position(M, 99, 220); nes.metasprite_show(M)"""
RESERVED = [
    (1, 3, 0, 0),
    (3, 5, 0, 0),
    *((*each[:3], 0) for each in sprites_of([(SQUARE, 99, 220)])),
]


@pytest.mark.parametrize("more", ["", "; nes.rotate_sprites(true)"])
def test_reserved_sprites_are_left_alone(more):
    screen, figures = Stage(stage(RESERVING + more)), [(SQUARE, 12 * n + 8, 99) for n in range(20)]
    for count in (20, 2):
        for shown in screen.set(figures[:count]).pictures(12):
            assert sorted(shown) == sorted(RESERVED + sprites_of(figures[: min(count, 13)]))


def test_a_late_update_shows_whole_or_not_at_all():
    text = """program P; var X: byte; Sum, W: word; M: metasprite;
        procedure Update; var I: byte; begin
            inc(X); nes.metasprite_set_position(M, X, 99);
            for I := 0 to 3 do begin
                nes.draw(shape.all_0, X, 20 * I + 9);
                for W := 1 to (X and 7) * 150 do Sum := Sum xor (W + 1)
            end
        end;
        begin M := nes.metasprite_create(block.all_0); nes.metasprite_show(M); X := 9;
            nes.on_update(Update); nes.run end."""
    pictures = Stage(Rom(text, art())).pictures(30)
    assert all([x - each[0][0] for x, *_ in each] == [0, 8, 0, 8, 4, 4, 4, 4] for each in pictures)
    steps = Counter(each[0][0] for each in pictures)
    assert max(steps.values()) >= 3 and len(steps) == max(steps) - min(steps) + 1


def test_a_loop_that_never_waits_shows_what_it_draws():
    spin = "repeat nes.draw(shape.all_2, 50, 50) until nes.frame_count() > 9; "
    text = program("", "", spin + "repeat until nes.frame_count() > 19")
    pictures = Stage(Rom(text, art())).pictures(25)
    assert pictures[2:15] == [sprites_of([(SQUARE, 50, 50)])] * 13 and not pictures[-1]


def cycles_of_calls(screen, symbol, frames):
    """From each `jsr` to the end of its `rts`."""
    cpu, start, found, calls = screen.console.cpu, screen.symbols[symbol], [], []
    step = cpu.step

    def watched():
        if cpu.pc == start and not calls:
            calls.append((cpu.sp, cpu.processorCycles - 6))
        step()
        if calls and cpu.sp > calls[0][0]:
            found.append(cpu.processorCycles - calls.pop()[1])

    cpu.step = watched
    screen.pictures(frames - 1)
    cpu.step = step
    return found


def test_it_takes_50_cycles_a_sprite_and_120_a_figure():
    shapes = [CENTRED, CORNERED, PAIR, SQUARE, SQUARE + 1, SCATTERED, LARGE]
    calls = [
        f"nes.draw(shape.all_{n}, X, X, {mirrored}, false, {palette})"
        for n in shapes
        for mirrored, palette in (("false", 255), ("true", 2))
    ]
    body = f"X := 100; nes.draw(shape.all_0, X, 9); {'; '.join(calls)}"
    text = program(f"var X: word; procedure U; begin {body} end;", "nes.on_update(U)")
    counts = [len(SHAPES[n]) for n in shapes for _ in range(2)]
    found = cycles_of_calls(Stage(Rom(text, art())), "nes_draw", 8)
    # The first figure also opens the page. Each order comes, since lines are crowded.
    for start in range(0, len(found), len(calls) + 1):
        for cycles, sprites in zip(found[start + 1 :], counts, strict=False):
            assert cycles <= 50 * sprites + 120


def test_rotation_is_cheap():
    figures = [(SQUARE, 9 + 20 * n, 99) for n in range(10)]
    found = cycles_of_calls(Stage(stage()).set(figures), "nes_finish_figures", 70)
    assert max(found) < 1300 and sum(found) / len(found) < 600


def test_misuse_is_refused():
    def code(before, declarations=""):
        return [each.code.value for each in errors(program(declarations, before))]

    assert code("nes.draw(hero.walk_0, 1)") == code("nes.draw(hero.walk_0, 1, 2, true, true, 1, 1)")
    assert len(code("nes.draw(hero.walk, 1, 2)")) == 1
    assert code("nes.draw(hero.walk_0, 1, 2, false, false, 4)") == code(
        "nes.sprite_set_palette(1, 4)"
    )
    all_taken = "nes.sprite_create_all(S); nes.draw(hero.walk_0, 1, 2)"
    assert code(all_taken, "var S: array[0..63] of sprite;") == ["E3180"]
    assert len(code("nes.on_vblank(V)", "procedure V; begin nes.draw(hero.walk_0, 1, 2) end;")) == 1


def test_a_reload_leaves_no_figure_that_is_no_longer_drawn():
    game = """program P; var X: byte;
    procedure Update; begin
        if nes.controller_down(1, nes.button_right) then inc(X);
        if (X > 0) and true then nes.draw(hero.stand_0, 100 + X, 100)
    end;
    begin nes.on_update(Update); nes.run end."""
    result = reloaded(("and true", "and (X < 5)"), game=game)
    before, after = (set(b64decode(result[when]["pixels"])) for when in ("earlier", "last"))
    assert result["reason"] == "" and after < before
