"""Boxes open at any place of any kind of world, spoil nothing, and put the world back."""

import random

import numpy as np
import pytest
from support.roms import ROOT, Rom
from support.talking import begin, started, story, talker
from support.world_costs import SWITCHING
from support.world_maps import BACKDROP, RandomWorld
from support.world_writes import latest_write

from nes_pascal.cartridge.timing import VBLANK_CYCLES

TEXT = "[hello]\nGood day to you.\n[yes] Yes\n[no] Not on your life"
SCRIPT = "LetterFrames := 0; Ask(story.hello, [story.yes, story.no])"
DECLARE = "var GoalX, GoalY, AtX, AtY, FromX, FromY: word; Changes, Ends: byte; Jumps: boolean;"
UPDATE = """if Jumps then nes.show_world(worlds.w, GoalX, GoalY);
    Jumps := false;
    nes.set_camera(GoalX, GoalY);
    while Changes > 0 do
    begin
        dec(Changes);
        nes.set_world_cell(AtX + 16 * Changes, AtY, nes.world_cell(FromX, FromY));
    end"""
LAYOUTS = {
    "both ways": ((40, 40), 0, "auto"),
    "both ways under a bar": ((40, 40), 4, "mmc3"),
    "across": ((50, 15), 0, "auto"),
    "down": ((16, 40), 0, "auto"),
    "across under a bar": ((50, 15), 2, "mmc1"),
    "down under an odd bar": ((16, 40), 3, "mmc1"),
    "bands": ((50, 15), 2, "mmc3"),
}
USUAL = "both ways under a bar"


def rom_of(folder, layout, update=UPDATE, setup="", assets=None):
    size, rows, mapper = LAYOUTS[layout]
    world = RandomWorld(folder, "w", *size, seed=1)
    if layout == "bands":
        world.with_bands((64, 0.5))
    setup += f"nes.show_status({rows});" * bool(rows) + "nes.show_world(worlds.w, 0, 0)"
    assets = story(folder, TEXT) | {"worlds": {"w": world.entry}} | (assets or {})
    text = talker(SCRIPT, DECLARE, update, setup, "Ends := Updates")
    banks = {"policy": SWITCHING} if mapper != "auto" else {}
    return world, Rom(text, assets, mapper=mapper, changed_cells=255, **banks)


class Visit:
    def __init__(self, game, rom, world, top, seed):
        self.game, self.world, self.top = game, world, max(top, 8)
        self.symbols, self.chance = rom.layout.state["symbols"], random.Random(seed)
        self.grid, self.unsettled, self.room = world.grid.copy(), {}, 200
        self.is_late = self.has_changed_many = False

    def boxes(self):
        def value(name, index):
            return self.game.console[self.symbols[f"nes_box_{name}"] + index]

        for box in (box for box in (0, 1) if value("states", box)):
            x = (16 * value("lefts", box) + value("shift", 0)) % 256
            y = (16 * value("tops", box) + value("shift", 1)) % 256
            yield np.s_[y : y + 16 * value("heights", box), x : x + 16 * value("widths", box)]

    def frame(self, *buttons):
        """All is the world, but for the boxes and for cells that have only just changed."""
        game, (x, y) = self.game, self.game.camera
        game["GoalX"], game["GoalY"] = max(x + self.speed[0], 0), max(y + self.speed[1], 0)
        before, boxes = game["Updates"], list(self.boxes())
        wrong = game.run(1, *buttons).console.picture != self.world.view(self.grid, x, y)
        was_late, self.is_late = self.is_late, game["Ends"] != (before + 1) % 256
        if was_late or self.is_late:
            assert self.has_changed_many
            return
        for box in boxes:
            assert box[0].start >= self.top
            wrong[box] = False
        for column, row in self.unsettled:
            left, top = 16 * column - x, 16 * row - y
            wrong[max(top, 0) : max(top + 16, 0), max(left, 0) : max(left + 16, 0)] = False
        self.unsettled = {cell: left - 1 for cell, left in self.unsettled.items() if left}
        assert not wrong[self.top : 232, 8:248].any(), (x, y, np.argwhere(wrong[self.top :])[0])

    def change_cells(self):
        game, chance, count = self.game, self.chance, self.chance.choice((1, 1, 1, 2, 14))
        if chance.random() < 0.25 and self.room >= count and not self.is_late:
            self.has_changed_many |= len(self.unsettled) + count > 11  # which makes the game wait
            self.room -= count
            column = min((game.camera[0] + chance.randrange(256)) // 16, len(self.grid[0]) - count)
            row = (game.camera[1] + chance.randrange(self.top, 240)) // 16
            source = chance.randrange(len(self.grid)), chance.randrange(len(self.grid[0]))
            game["FromY"], game["FromX"] = (16 * each for each in source)
            game["AtX"], game["AtY"], game["Changes"] = 16 * column, 16 * row, count
            self.grid[row, column : column + count] = self.grid[source]
            self.unsettled |= {(column + n, row): 50 for n in range(count)}

    def frames(self, count, changing=False):
        for _ in range(count):
            if changing:
                self.change_cells()
            self.frame()

    def jump(self):
        goal = (self.chance.randrange(side) for side in (self.world.width, self.world.height))
        self.game["GoalX"], self.game["GoalY"] = goal
        self.game["Jumps"], self.grid = True, self.world.grid.copy()
        self.game.run(20)

    def aim(self):
        self.speed = [self.chance.randint(-8, 8) for _ in "xy"]

    def talk(self):
        game = self.game
        if self.chance.random() < 0.7:
            self.jump()
        self.aim()
        self.frames(self.chance.randrange(1, 20))
        game["BoxAtTop"], game["BoxLines"] = self.chance.random() < 0.4, self.chance.randint(1, 4)
        game["Talks"] = True
        self.frames(3)
        camera = game.camera
        self.frames(70, changing=True)
        self.frames(25)
        shown = game.dialogue
        assert (shown.text, shown.menu[0], shown.cursor) == ("Good day to you.", "Yes", 0)
        for box in self.boxes():
            assert set(np.unique(game.console.picture[box])) == {BACKDROP, self.ink(box)}
        assert game.camera == camera
        self.frame("a")
        self.frames(15, changing=True)
        self.frames(55)
        self.aim()
        self.frames(12)
        assert (game["IsOver"], game["Choice"], game.dialogue) == (True, 1, None)

    def ink(self, box):
        return self.game.console.picture[box][4, 8]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_box_keeps_to_itself(layout, tmp_path, exhaustive):
    if layout != USUAL and not exhaustive:
        pytest.skip("runs with --exhaustive")
    world, rom = rom_of(tmp_path, layout)
    top = 64 if world.bands else 8 * LAYOUTS[layout][1]
    for seed in range(5 if exhaustive else 1):
        visit = Visit(started(rom, tmp_path).run(9), rom, world, top, seed)
        for _ in range(4 if exhaustive else 1):
            visit.talk()


def test_no_write_falls_outside_the_vblank(tmp_path):
    update = """nes.set_camera(3 * Updates, 5 * Updates); Talks := Updates = 3;
        nes.set_world_cell(nes.camera_x + 99, nes.camera_y + 180, Updates and 3);
        nes.draw(fly.all_0, 99, 99); nes.print_number(2, 1, Updates, 3)"""
    assets = {"sprites": {"fly": ROOT / "assets/firefly.png"}}
    _, rom = rom_of(tmp_path, USUAL, update, assets=assets)
    assert 1500 < latest_write(rom, 12) <= VBLANK_CYCLES
    game = begin(started(rom, tmp_path))
    game.run_until(lambda: game.run(9).dialogue.menu == ["Yes", "Not on your life"], limit=20)
