"""Objects arrive as a model in Python says, on every board."""

import random

import pytest
from support.roms import Rom, errors, program
from support.world_maps import RandomWorld
from support.world_things import KINDS, Thing, place, random_things

SOURCE = """program Things;
var GoalX, GoalY, CameraX, CameraY, Freed, First: word; Order, Shown, Kind: byte; Found: boolean;
    OwnKind: byte; X, Y, Width, Height, Number: word; Tag: smallint; Speed: fixed;
procedure Note;
begin
    case nes.object_kind of worlds.bat: OwnKind := 0; worlds.door: OwnKind := 1;
        worlds.key: OwnKind := 2 end;
    X := nes.object_x; Y := nes.object_y; Number := nes.object_number;
    Width := nes.object_width; Height := nes.object_height;
    Tag := nes.object_property(worlds.tag); Speed := nes.object_property(worlds.speed);
end;
const Levels: array[0..1] of world = (worlds.w0, worlds.w1);
    Kinds: array[0..2] of byte = (worlds.bat, worlds.door, worlds.key);
begin
    nes.run;
    repeat
        case Order of
            1: nes.show_world(Levels[Shown], GoalX, GoalY);
            2: begin Found := nes.next_object; Note end;
            3: nes.release_object(Freed);
            4: begin Found := nes.find_object(Levels[Shown], Kinds[Kind], First); Note end;
            5: repeat nes.set_camera(GoalX, GoalY); nes.wait_frame
               until (nes.camera_x = GoalX) and (nes.camera_y = GoalY);
        end;
        CameraX := nes.camera_x; CameraY := nes.camera_y;
        Order := 0;
        nes.wait_frame;
    until false;
end."""
SHOW, NEXT, RELEASE, FIND, MOVE = range(1, 6)
# For each of two worlds, its size in cells and its number of objects.
SHAPES = {
    "across": [(120, 15, 150), (12, 10, 9)],
    "down": [(16, 90, 90), (16, 20, 0)],
    "both": [(60, 50, 200), (70, 15, 17)],
    "vast": [(1024, 300, 2300), (16, 1024, 300)],
}
USUAL_SHAPES = {
    "nrom": "across",
    "uxrom": "down",
    "mmc1": "vast",
    "mmc3": "both",
    "unrom512": "across",
}


class Game:
    def __init__(self, folder, shape, seed, **settings):
        self.chance, self.worlds, self.things = random.Random(seed), [], []
        for n, (columns, rows, count) in enumerate(SHAPES[shape]):
            self.worlds.append(world := RandomWorld(folder, f"w{n}", columns, rows, seed, 4))
            self.things.append(random_things(world, count, seed + n))
            place(world, self.things[-1])
        entries = {f"w{n}": world.entry for n, world in enumerate(self.worlds)}
        self.machine = Rom(SOURCE, {"worlds": entries}, **settings).boot_quickly().run(10)

    def order(self, order, **values):
        for name, value in (values | {"Order": order}).items():
            self.machine[name] = value
        for _ in range(300):
            if not self.machine.run(1)["Order"]:
                return self.machine["Found"]
        pytest.fail("the game is stuck")

    def current(self):
        machine = self.machine
        words = (machine[name] for name in ("X", "Y", "Width", "Height", "Tag"))
        speed = int.from_bytes(machine.bytes("Speed"), "little", signed=True) / 256
        return Thing(KINDS[machine["OwnKind"]], *words, speed)

    def inside(self, x, y):
        room = self.world.width - 256, self.world.height - 240
        return tuple(max(min(each, most), 0) for each, most in zip((x, y), room, strict=True))

    def show(self, number):
        self.world, self.own = self.worlds[number], self.things[number]
        sides = self.world.width, self.world.height
        x, y = (self.chance.choice((0, side, self.chance.randrange(side))) for side in sides)
        self.order(SHOW, Shown=number, GoalX=x, GoalY=y)
        self.camera, self.near, self.due, self.taken = self.inside(x, y), set(), set(), {}

    def ask(self):
        """Those that were due come first, wherever the camera has gone since."""
        if not self.due:
            near = {each for each in self.own if each.is_near(self.camera)}
            self.due, self.near = near - self.near - set(self.taken), near
        assert self.order(NEXT) == bool(self.due), self.camera
        if was_due := bool(self.due):
            self.due.remove(thing := self.current())
            self.taken[thing] = self.machine["Number"]
        return was_due

    def play(self, moves):
        chance = self.chance
        for _ in range(moves):
            steps = (chance.choice((0, 16, -16, chance.randint(-90, 90))) for _ in "xy")
            x, y = self.camera = self.inside(*map(sum, zip(self.camera, steps, strict=True)))
            self.order(MOVE, GoalX=x, GoalY=y)
            left = chance.choice((0, 1, 999, 999))
            while left and self.ask():
                left -= 1
            if left:
                for thing in chance.sample(list(self.taken), min(len(self.taken), 3)):
                    self.order(RELEASE, Freed=self.taken.pop(thing))
                self.order(RELEASE, Freed=len(self.own) + chance.choice((0, 9, 60000)))


@pytest.mark.parametrize("mapper", USUAL_SHAPES)
def test_objects_arrive_as_the_camera_nears_them(mapper, tmp_path, exhaustive):
    shapes = [each for each in SHAPES if (mapper, each) != ("nrom", "vast")]
    for shape in shapes if exhaustive else [USUAL_SHAPES[mapper]]:
        game = Game(tmp_path, shape, len(mapper), mapper=mapper)
        for number in (0, 1, 0):
            game.show(number)
            game.play(100 if exhaustive else 15)


@pytest.mark.parametrize("shape", ["across", "both"])
def test_every_object_of_a_kind_can_be_found_in_any_world(shape, tmp_path):
    game = Game(tmp_path, shape, 1, mapper="mmc1")
    for number, things in enumerate(game.things):
        found, first = [], 0
        while game.order(FIND, Shown=number, Kind=1, First=first):
            found.append(game.current())
            first = game.machine["Number"] + 1
        assert sorted(found) == sorted(each for each in things if each.kind == "door")
        assert not game.order(FIND, First=0xFFFF)


@pytest.fixture
def level(tmp_path):
    world = RandomWorld(tmp_path, "level", 20, 15, 1, 4)
    place(world, [Thing("bat", 40, 50, 16, 16, 7, 1.5)])
    return {"worlds": {"level": world.entry}}


@pytest.mark.parametrize("has_level", [False, True])
def test_nothing_comes_while_no_world_shows(level, has_level):
    shows = "if Count = 9 then nes.show_world(worlds.level, 0, 0);" * has_level
    body = f"{shows} nes.release_object(0); while nes.next_object do inc(Count)"
    rom = Rom(program("var Count: byte;", body), level if has_level else {})
    assert rom.boot().run_until()["Count"] == 0


def test_a_start_point_can_be_found_before_its_world_shows(level):
    body = """if nes.find_object(worlds.level, worlds.bat) then
        nes.show_world(worlds.level, nes.object_x, 0);
    X := nes.camera_x; Tag := nes.object_property(worlds.tag);
    Speed := nes.object_property(worlds.speed) * 2"""
    rom = Rom(program("var X: word; Tag: byte; Speed: shortfixed;", body), level)
    machine = rom.boot().run_until()
    assert (machine["X"], machine["Tag"], machine["Speed"]) == (40, 7, 3 * 256)
    assert "objects" not in rom.features


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ("nes.object_property(worlds.bat)", "E3005"),
        ("nes.object_property(0)", "E4004"),
        ("nes.object_property(W)", "E4004"),
        ("nes.object_property(worlds.tag + 1)", "E3200"),
        ("nes.object_property(worlds.speed)", "E4004"),
        ("worlds.tag", "E3200"),
    ],
)
def test_a_misused_property_is_an_error(level, value, code):
    (error,) = errors(program("var W: word;", f"W := {value}"), level)
    assert error.code.value == code
