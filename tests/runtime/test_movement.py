"""The `Movement` unit, in random worlds. What it may do is judged pixel by pixel."""

import random
from functools import cache
from math import floor

import pytest
from PIL import Image
from support.nestopia import Nestopia
from support.roms import SCRATCH, Rom

from nes_pascal.profile.sampler import sample
from nes_pascal.testing.names import Names

COLUMNS, ROWS, BODIES = 16, 15, 6
CLASSES = {"=": "ledge", "H": "ladder", "/": "slope_up", "\\": "slope_down"}
TILES = ".#" + "".join(CLASSES)
TERRAIN = """Terrain.Ledge := worlds.ledge; Terrain.Ladder := worlds.ladder;
    Terrain.SlopeUp := worlds.slope_up; Terrain.SlopeDown := worlds.slope_down;"""
PROGRAM = """program Boxes;
uses Movement;
const Maps: array[0..{last}] of world = ({names});
var Bodies: array[0..5] of Body;
    Orders: array[0..5] of (Go, GrabUp, GrabDown, Drop);
    Answers: array[0..5] of boolean;
    Map, Shown, N: byte;
    IsWanted: boolean;
begin
    {terrain}
    Shown := 255;
    nes.run;
    repeat
        if Map <> Shown then
        begin
            Shown := Map;
            nes.show_world(Maps[Shown], 0, 0);
        end;
        if IsWanted then
            for N := 0 to 5 do
                case Orders[N] of
                    Go: Travel(Bodies[N]);
                    Drop: Answers[N] := DropThrough(Bodies[N]);
                else
                    Answers[N] := Grab(Bodies[N], Orders[N] = GrabUp);
                end;
        IsWanted := false;
        nes.wait_frame;
    until false;
end."""


class Land:
    """Rows of `TILES`, and solid squares of 8 pixels beside those."""

    def __init__(self, rows, squares=()):
        self.rows, self.squares = rows, set(squares)

    def at(self, x, y):
        return self.rows[y // 16][x // 16] if 0 <= x < 256 and 0 <= y < 240 else "."

    def is_solid(self, x, y):
        return not 0 <= x < 256 or self.at(x, y) == "#" or (x // 8, y // 8) in self.squares

    def is_hill(self, x, y):
        return y % 16 >= {"/": 15 - x % 16, "\\": x % 16}.get(self.at(x, y), 16)

    def is_ledge(self, x, y):
        is_top = self.at(x, y) == "H" != self.at(x, y - 1)
        return y % 16 == 0 and (is_top or self.at(x, y) == "=")

    def fits(self, x, y, half, height):
        """On a slope, the corners of the feet may be sunk in the hill."""
        sunk = min(half, y % 16) if self.at(x, y) in "/\\" else 0
        lines = {*range(y - height, y - sunk, 8), y - sunk - 1}
        box = any(self.is_solid(i, j) for i in (x - half, x, x + half - 1) for j in lines)
        return not (box or self.is_solid(x, y - 1) or self.is_hill(x, y - 1))

    def saved(self, name, classes):
        Image.new("RGB", (16 * len(TILES), 16)).save(SCRATCH / "blank.png")
        typed = "".join(f'<tile id="{TILES.index(c)}" type="{k}"/>' for c, k in classes.items())
        cells = ",".join(str(TILES.index(each) + 1) for row in self.rows for each in row)
        squares = "".join(
            f'<object x="{8 * x}" y="{8 * y}" width="8" height="8"/>' for x, y in self.squares
        )
        (path := SCRATCH / f"{name}.tmx").write_text(
            f"""<map orientation="orthogonal" width="16" height="15" tilewidth="16" tileheight="16">
            <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="blank.png"/>{typed}
            <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties>
            </tile></tileset><layer name="Land"><data encoding="csv">{cells}</data></layer>
            <objectgroup name="collision">{squares}</objectgroup></map>"""
        )
        return str(path)


def random_land(seed, ground="/\\/\\..+-", clutter="##==H"):
    """In `ground`, `+` and `-` are steps up and down."""
    choose, top = random.Random(seed), 11
    rows = [["."] * COLUMNS for _ in range(ROWS)]
    for x in range(COLUMNS):
        barred = "/+" * (top < 8) + "\\-" * (top > 12)
        if x and rows[top][x - 1] == "/":  # a slope's upper end rests against ground
            barred += "-"
        if x and rows[top - 1][x - 1] == "\\":
            barred += "-"
        shape = choose.choice([each for each in ground if each not in barred])
        top += (shape == "-") - (shape in "/+")
        for y in range(top, ROWS):
            rows[y][x] = shape if y == top and shape in "/\\" else "#"
        top += shape == "\\"
    squares = []
    for _ in range(36 * bool(clutter)):
        x, y = choose.randrange(COLUMNS), choose.randrange(2, ROWS)
        if choose.random() < 0.25 and rows[y][x] == ".":
            squares.append((2 * x + choose.randrange(2), 2 * y + choose.randrange(2)))
        tile = choose.choice(clutter)
        for row in rows[y : y + (3 if tile == "H" else 1)]:
            if row[x] == "." and not any(i // 2 == x for i, _ in squares):
                row[x] = tile
    return Land(rows, squares)


class Bench:
    def __init__(self, lands, classes=CLASSES, terrain=TERRAIN, **settings):
        worlds = {f"w{n}": land.saved(f"movement{n}", classes) for n, land in enumerate(lands)}
        names = ", ".join(f"worlds.{name}" for name in worlds)
        text = PROGRAM.format(last=len(lands) - 1, names=names, terrain=terrain)
        rom = Rom(text, {"worlds": worlds}, **settings)
        self.lands, self.console, self.names = lands, Nestopia(rom.image).run(9), Names(rom.layout)

    def __getitem__(self, name):
        return self.names.read(name, self.console)

    def __setitem__(self, name, value):
        for address, byte in self.names.stores(name, value):
            self.console[address] = byte

    def show(self, number):
        self["Map"] = number
        while self["Shown"] != number:
            self.console.run()
        return self.lands[number]

    def step(self, bodies, orders=("Go",) * BODIES):
        self["Bodies"], self["Orders"], self["IsWanted"] = bodies, list(orders), True
        while self["IsWanted"]:
            self.console.run()
        return self["Bodies"]


def body(x, y, half=5, height=20, **more):
    flags = dict.fromkeys(("OnGround", "AtBrink", "HitWall", "HitCeiling", "OnLadder"), False)
    speeds = {"SpeedX": 0, "SpeedY": 0}
    return {"X": x, "Y": y, "HalfWidth": half, "Height": height, **speeds, **flags, **more}


def box_of(it):
    return floor(it["X"]), floor(it["Y"]), it["HalfWidth"], it["Height"]


def dropped_in(land, choose):
    while True:
        half = choose.randint(1, 8)
        x, y, height = choose.randrange(256), choose.randrange(224), choose.randint(half + 1, 34)
        if land.fits(x, y, half, height):
            return body(x, y, half, height)


def judge(land, before, after):
    (_, old_y, half, height), (x, y, *_) = box_of(before), box_of(after)
    across, feet = before["SpeedX"], (x - half, x, x + half - 1)
    is_plain = not any(
        land.at(x + i, y + j) in "/\\" for i in range(-24, 25, 8) for j in range(-40, 17, 8)
    )
    assert land.fits(x, y, half, height)
    assert abs(after["X"] - before["X"]) <= abs(across) + 1 and abs(y - old_y) <= 16
    if not after["HitWall"]:
        assert after["X"] == before["X"] + across
    elif is_plain:
        assert after["SpeedX"] == 0 and not land.fits(x + (across > 0 or -1), old_y, half, height)
    if after["HitCeiling"]:
        assert any(land.is_solid(i, y - height - 1) for i in feet)
    if after["OnGround"]:
        assert land.is_hill(x, y) or any(land.is_solid(i, y) or land.is_ledge(i, y) for i in feet)
    elif is_plain and not after["HitCeiling"]:
        assert after["Y"] == before["Y"] + before["SpeedY"]
    if is_plain and not before["OnLadder"]:
        assert not any(land.is_ledge(i, line) for i in feet for line in range(old_y, y))
    if after["OnLadder"]:
        assert "H" in (land.at(x, y), land.at(x, y - 1))


def wander(bench, number, frames):
    land, choose = bench.show(number), random.Random(number)
    bodies, seen = [dropped_in(land, choose) for _ in range(BODIES)], set()

    def speed():
        return choose.choice((-8, 8, choose.randint(-2048, 2048) / 256, choose.randint(-2, 2)))

    for _ in range(frames):
        for n, it in enumerate(bodies):
            if choose.random() < 0.02:
                it = bodies[n] = dropped_in(land, choose)
            if choose.random() < 0.2 or not it["SpeedX"]:
                it["SpeedX"] = speed()
            it["SpeedY"] = speed() if choose.random() < 0.15 else min(it["SpeedY"] + 0.75, 8)
        orders = choose.choices(("Go", "GrabUp", "GrabDown", "Drop"), (20, 1, 1, 1), k=BODIES)
        moved = bench.step(bodies, orders)
        for before, order, after in zip(bodies, orders, moved, strict=True):
            if order == "Go":
                judge(land, before, after)
            assert land.fits(*box_of(after)), (before, order)
            seen |= {flag for flag, value in after.items() if value is True}
        bodies = moved
    return seen


def test_a_box_never_enters_what_is_solid_and_stops_only_for_a_reason(request):
    count, frames = (25, 600) if request.config.getoption("--exhaustive") else (3, 150)
    bench = Bench([random_land(seed) for seed in range(count)], checks=True)
    seen = set().union(*(wander(bench, number, frames) for number in range(count)))
    assert seen == {"OnGround", "AtBrink", "HitWall", "HitCeiling", "OnLadder"}


def test_it_needs_no_kinds_of_tile():
    lands = [random_land(seed, ".+-", "#") for seed in range(2)]
    assert wander(Bench(lands, {}, ""), 1, 100) == {"OnGround", "AtBrink", "HitWall", "HitCeiling"}


LADDER = ["." * 16] * 8 + ["...=H=.........."] + ["....H..........."] * 3 + ["#" * 16] * 3


@cache
def hills():
    return Bench([Land(LADDER), *(random_land(seed, "/\\.", "") for seed in range(3))])


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_walker_keeps_to_the_hills_at_any_speed(number):
    land = hills().show(number)
    surface = [
        next(y for y in range(240) if land.is_solid(x, y) or land.is_hill(x, y)) for x in range(256)
    ]
    speeds = [1, 2.5, 3.75, 5, 7.25, 8]
    bodies = [body(128, surface[128], 8 - n, 9 + 4 * n, OnGround=True) for n in range(BODIES)]
    for _ in range(100):
        for n, it in enumerate(bodies):
            speeds[n] *= 1 if 8 <= it["X"] + speeds[n] <= 248 else -1
            it |= {"SpeedX": speeds[n], "SpeedY": 0.25}
        bodies = hills().step(bodies)
        for it in bodies:
            assert (it["Y"], it["OnGround"], it["HitWall"]) == (
                surface[floor(it["X"])],
                True,
                False,
            )


def test_a_ladder_leads_up_to_a_ledge_and_down_again():
    def after(it, order, frames=1, **changes):
        for _ in range(frames):
            it = hills().step([it | changes] * BODIES, [order] * BODIES)[0]
        return it

    hills().show(0)
    assert not after(body(60, 192), "GrabUp")["OnLadder"]
    assert not after(body(66, 192), "GrabDown")["OnLadder"]
    it = after(body(66, 192), "GrabUp")
    assert (it["X"], it["OnLadder"]) == (72, True)
    it = after(after(it, "Go", 33, SpeedY=-2), "Go", 2, SpeedY=2)
    assert (it["Y"], it["OnLadder"], it["OnGround"]) == (128, False, True)
    assert after(after(it, "Drop", X=56), "Go", SpeedY=2)["Y"] == 131
    it = after(after(it, "GrabDown"), "Go", 40, SpeedY=2)
    assert (it["Y"], it["OnLadder"], it["OnGround"]) == (192, False, True)
    assert after(it, "Drop")["Y"] == 192 and hills()["Answers"][0] is False


def cycles_a_body(land, speed):
    """The mean and the worst frame of thirteen bodies that pace to and fro."""
    text = f"""program Crowd; uses Movement;
    var Bodies: array[0..12] of Body; Speeds: array[0..12] of shortfixed; N: byte;
    begin
        {TERRAIN} nes.show_world(worlds.land, 0, 0);
        for N := 0 to 12 do
        begin Place(Bodies[N], 20 + 17 * N, 90, 6, 14); Speeds[N] := {speed} end;
        nes.run;
        repeat
            for N := 0 to 12 do
            begin
                Bodies[N].SpeedX := Speeds[N];
                Fall(Bodies[N], 0.25, 6);
                if Bodies[N].HitWall then Speeds[N] := -Speeds[N];
            end;
            nes.wait_frame;
        until false;
    end."""
    rom = Rom(text, {"worlds": {"land": land.saved("paced", CLASSES)}})
    frames = [each.cycles / 13 for each in sample(rom.image, rom.layout, [0] * 70).frames[40:]]
    return sum(frames) / len(frames), max(frames)


def test_thirteen_walkers_on_hills_leave_a_third_of_a_frame():
    assert 13 * cycles_a_body(random_land(0, "/\\.", ""), 1.5)[1] < 29_781 * 2 / 3
