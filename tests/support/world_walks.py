"""Leads a game's camera along a random path, and compares every frame with the world as drawn."""

import random

import numpy as np

from support.cynes_colors import as_cynes_shows
from support.roms import Rom

SOURCE = """program Walk;
var GoalX, GoalY, CameraX, CameraY, AtX, AtY, FromX, FromY, Delay, N: word;
    Changes, Wanted, Starts, Updates, Kind, Spin: byte; IsSolid: boolean;
procedure Update;
var Change: byte;
begin
    inc(Starts);
    case Wanted of {shows} end;
    Wanted := 0;
    nes.set_camera(GoalX, GoalY);
    for Change := 1 to Changes do
        nes.set_world_cell(AtX + 16 * (Change - 1), AtY, nes.world_cell(FromX, FromY));
    Changes := 0;
    IsSolid := nes.world_solid(AtX, AtY);
    case nes.world_kind(AtX, AtY) of
        0: Kind := 0; worlds.coin: Kind := 1; worlds.ladder: Kind := 2 else Kind := 9
    end;
    {extra};
    for N := 1 to Delay do Spin := Spin xor lo(N);
    CameraX := nes.camera_x;
    CameraY := nes.camera_y;
    inc(Updates);
end;
begin
    {setup};
    nes.show_world(worlds.{first}, 0, 0);
    nes.on_update(Update);
    nes.run;
end."""
BAR = "nes.show_status({rows}); nes.print(0, 0, 'THE QUICK BROWN FOX JUMPS OVER X')"
KIND_NUMBERS = {"": 0, "coin": 1, "ladder": 2}
REST = 14  # frames, which is enough to draw all the changes that wait


def walking_rom(worlds, rows=0, extra="", assets=None, **settings):
    shows = (
        f"{n}: nes.show_world(worlds.{name}, GoalX, GoalY);" for n, name in enumerate(worlds, 1)
    )
    setup = BAR.format(rows=rows) if rows else ""
    text = SOURCE.format(shows=" ".join(shows), first=next(iter(worlds)), setup=setup, extra=extra)
    entries = {name: world.entry for name, world in worlds.items()}
    return Rom(text, {"worlds": entries} | (assets or {}), **settings)


class Walk:
    def __init__(self, machine, worlds, rows, seed):
        self.machine, self.worlds, self.top = machine, list(worlds.values()), 8 * rows
        self.chance, self.bar, self.frames = random.Random(seed), None, 0
        machine.run(30)
        self.arrive(0, (0, 0))

    def arrive(self, number, goal):
        self.world = self.worlds[number]
        self.grid, self.unsettled = self.world.grid.copy(), set()
        self.camera = self.inside(goal)
        self.shown = self.camera, self.grid.copy()

    def inside(self, goal):
        room = self.world.width - 256, self.world.height - 240
        return tuple(max(min(each, most), 0) for each, most in zip(goal, room, strict=True))

    def anywhere(self, beyond=0):
        sides = self.world.width, self.world.height
        return tuple(self.chance.randrange(side + beyond) for side in sides)

    def nearby(self):
        return tuple(max(each + self.chance.randrange(-90, 340), 0) for each in self.camera)

    def tile_at(self, x, y):
        inside = x < self.world.width and y < self.world.height
        return self.grid[y // self.world.size, x // self.world.size] if inside else None

    def check_picture(self):
        nes, ((x, y), grid) = self.machine.nes, self.shown
        expected = self.world.view(grid, x, y)
        if hasattr(nes, "picture"):
            picture = nes.picture
            wrong = picture != expected
        else:
            picture = self.machine.picture
            wrong = (picture != as_cynes_shows(expected)).any(axis=2)
        for column, row in self.unsettled:
            left, top = 16 * column - x, 16 * row - y
            wrong[max(top, 0) : max(top + 16, 0), max(left, 0) : max(left + 16, 0)] = False
        first = self.top or 8
        places = (np.argwhere(wrong[first:232, 8:248]) + np.array([first, 8])).tolist()
        assert not places, f"frame {self.frames} at {x, y}: {places[0]} to {places[-1]}"
        if self.top:
            self.bar = picture[: self.top, 8:].copy() if self.bar is None else self.bar
            assert (picture[: self.top, 8:] == self.bar).all(), f"frame {self.frames}"
            assert len(np.unique(self.bar[:8])) > 1

    def step(self, goal, changes=0, delay=0):
        """One update. It starts once the last one is on the screen."""
        machine, world = self.machine, self.world
        at, source = (
            self.nearby() if self.chance.random() < 0.8 else self.anywhere(40),
            self.anywhere(),
        )
        values = {"GoalX": goal[0], "GoalY": goal[1], "AtX": at[0], "AtY": at[1]}
        values |= {"FromX": source[0], "FromY": source[1], "Changes": changes, "Delay": delay}
        for name, value in values.items():
            machine[name] = value
        changed = [(at[0] + 16 * n, at[1]) for n in range(changes)]
        changed = [place for place in changed if self.tile_at(*place) is not None]
        self.unsettled |= {(x // 16, y // 16) for x, y in changed if changes > 1}
        before = machine["Updates"]
        for _ in range(10):
            machine.run(1)
            self.frames += 1
            if machine["Starts"] != before:
                self.shown = self.camera, self.grid.copy()
            self.check_picture()
            if machine["Updates"] != before:
                break
        assert machine["Updates"] == (before + 1) % 256
        for x, y in changed:
            self.grid[y // 16, x // 16] = self.tile_at(*source)
        pairs = zip(self.camera, self.inside(goal), strict=True)
        self.camera = tuple(own + max(-8, min(8, wanted - own)) for own, wanted in pairs)
        assert (machine["CameraX"], machine["CameraY"]) == self.camera
        tile = self.tile_at(*at)
        solid = at[0] >= world.width if tile is None else world.solid[tile]
        kind = 0 if tile is None else KIND_NUMBERS[world.kinds[tile]]
        assert (machine["IsSolid"], machine["Kind"]) == (solid, kind), at
        return changed

    def rest(self):
        for _ in range(REST):
            self.step(self.camera)
        self.unsettled.clear()

    def show(self, number):
        goal = self.chance.randrange(3000), self.chance.randrange(3000)
        world = self.worlds[number]
        goal = goal[0] % world.width, goal[1] % world.height
        self.machine["GoalX"], self.machine["GoalY"] = goal
        self.machine["Wanted"], self.machine["Delay"] = number + 1, 0
        self.machine.run(20)
        self.arrive(number, goal)

    def stretch(self, room):
        """A few frames in one manner. Gives how many more cells may be changed."""
        chance, manner = self.chance, self.chance.random()
        speed = [chance.choice((-8, 8, 0, chance.randint(-8, 8))) for _ in "xy"]
        far = self.anywhere()
        for frame in range(chance.randint(1, 24)):
            sign = -1 if manner < 0.15 and frame % 2 else 1
            goal = [max(own + sign * each, 0) for own, each in zip(self.camera, speed, strict=True)]
            can_change = self.world.size == 16 and room > 16
            changes = chance.choices((0, 1, 16), (40, 4, 0.4))[0] if can_change else 0
            delay = chance.randrange(700, 2500) if chance.random() < 0.1 else 0  # mostly late
            changed = self.step(far if manner > 0.85 else goal, changes, delay)
            is_crowded = self.top and (all(speed) or manner > 0.85)  # so that a change may wait
            if is_crowded or self.unsettled:
                self.unsettled |= {(x // 16, y // 16) for x, y in changed}
            room -= changes
        if self.unsettled:
            self.rest()
        return room

    def wander(self, frames):
        """So long in each world."""
        for number in range(len(self.worlds)):
            if number or self.chance.random() < 0.7:
                self.show(number)
            end, room = self.frames + frames, 64
            while self.frames < end:
                room = self.stretch(room)
