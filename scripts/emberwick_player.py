"""Plays Emberwick with the buttons alone. It knows the maps, finds its own way, and fights back.

So the same walkthrough serves for any language and any emulator, and outlasts edits to the game.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from heapq import heappop, heappush
from pathlib import Path
from typing import Any, NamedTuple

from nes_pascal.testing import Game

PROJECT = Path(__file__).resolve().parents[1] / "games/emberwick"
CELL = 16
WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
BACK = {"up": "down", "down": "up", "left": "right", "right": "left"}
TOOLS = {
    "bush": "Cutlass",
    "pot": "Cutlass",
    "boulder": "Pick",
    "thorn": "Lantern",
    "locked": "Key",
}
BARRIERS = ("barred", "locked")
PATIENCE = 30_000  # frames for one errand
Cell = tuple[int, int]


class Thing(NamedTuple):
    """An entity of the LDtk project."""

    level: str
    kind: str
    cells: tuple[Cell, ...]
    fields: dict[str, Any]


@cache
def levels() -> dict[str, Any]:
    paths = sorted(PROJECT.glob("levels/emberwick/*.ldtkl"))
    return {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in paths}


@cache
def things(kind: str) -> list[Thing]:
    def cells(entity: Any) -> tuple[Cell, ...]:
        (left, top), width, height = entity["__grid"], entity["width"], entity["height"]
        return tuple(
            (left + x, top + y) for x in range(width // CELL) for y in range(height // CELL)
        )

    return [
        Thing(name, kind, cells(e), {f["__identifier"]: f["__value"] for f in e["fieldInstances"]})
        for name, level in levels().items()
        for layer in level["layerInstances"]
        for e in layer["entityInstances"]
        if e["__identifier"] == kind
    ]


def flagged(flag: int) -> Thing:
    kinds = ("Chest", "Lever", "Brazier", "Boss")
    return next(each for kind in kinds for each in things(kind) if each.fields["Flag"] == flag)


def door_towards(here: str, there: str) -> Thing:
    """The levels and their doors make a tree."""
    pending = [(there, "")]
    for level, came_from in pending:
        links = {each.fields["Link"] for each in things("Door") if each.level == level}
        for door in things("Door"):
            if door.fields["Link"] in links and door.level not in (level, came_from):
                if door.level == here:
                    return door
                pending.append((door.level, level))
    raise LookupError(f"no door leads from {here} to {there}")


def _next_to(cell: Cell, way: str, distance: int = 1) -> Cell:
    return cell[0] + WAYS[way][0] * distance, cell[1] + WAYS[way][1] * distance


class _Interrupted(Exception):
    """The story has taken over, so she may be somewhere else by now."""


class Player:
    def __init__(self, game: Game, watch: Callable[[Game], object] = lambda _: None) -> None:
        """`watch` is called after each frame."""
        self.game, self.watch = game, watch
        self.heard: list[str] = []
        self.frames = self.exploring_frames = self.defeats = 0
        self.late: list[tuple[str, int, int]] = []  # where, while exploring
        self.deadline = PATIENCE

    # Buttons and boxes

    def hold(self, *buttons: str, frames: int = 1) -> None:
        game = self.game
        for _ in range(frames):
            clock, was_exploring = game["Clock"], game["Phase"] == "Exploring"
            game.run(1, *buttons)
            self.frames += 1
            self.watch(game)
            if was_exploring and game["Phase"] == "Exploring":
                self.exploring_frames += 1
                if game["Clock"] == clock:
                    self.late.append((game["Here"], game["HeroX"], game["HeroY"]))
        assert self.frames < self.deadline, f"stuck in {game['Here']} at {self.cell}"

    def tap(self, *buttons: str) -> None:
        self.hold(*buttons, frames=2)
        self.hold(frames=2)

    def listen(self, *answers: int, until: Callable[[], object] | None = None) -> None:
        """Turns pages until she can move. Answers are rows, from 0; then it backs out of menus."""
        rows = list(answers)
        while not (until() if until else self.game["Phase"] in ("Exploring", "TheEnd")):
            self.hold(frames=16)
            if not (box := self.game.dialogue) or not box.is_waiting:
                continue
            self.heard.append(box.text)
            if not box.menu:
                self.tap("a")
            elif rows:
                for _ in range(rows.pop(0)):
                    self.tap("down")
                self.tap("a")
            else:
                self.tap("b")

    def show_logs(self) -> None:
        """From the title."""
        self.deadline = self.frames + PATIENCE
        while not ((box := self.game.dialogue) and box.is_waiting):
            self.tap("start")
            self.hold(frames=16)

    def open_log(self, slot: int) -> None:
        """A blank one is signed with the name that it offers."""
        self.show_logs()
        self.listen(slot, until=lambda: not self.game.dialogue)
        self.hold(frames=30)
        if self.game["Phase"] != "Exploring" and not self.game["Quest.MaxHealth"]:
            self.tap("start")
        self.listen()

    def has(self, item: str) -> int:
        return int(self.game[f"Quest.Bag[{item}]"])

    def drink(self) -> None:
        self.tap("start")
        self.listen(0, 0)

    # Finding the way

    @property
    def cell(self) -> Cell:
        return self.game["HeroX"] // CELL, (self.game["HeroY"] + 3) // CELL

    def kind_at(self, cell: Cell) -> str:
        """It is empty where she can walk."""
        x, y = cell[0] * CELL + 8, cell[1] * CELL + 8
        return (self.game.world_kind(x, y) or "wall") if self.game.world_solid(x, y) else ""

    def in_the_way(self) -> set[Cell]:
        """Doors, and the people who are about."""
        here, deeds = self.game["Here"], self.game["Quest.Deeds"]
        left_after = {"Fog": "LiftedFog", "Ulf": "FoundUlf", "Pip": "FoundPip"}
        found = {cell for door in things("Door") if door.level == here for cell in door.cells}
        for person in (each for each in things("Person") if each.level == here):
            if person.fields["Who"] == "Garrick" and self.has("Cutlass"):
                found.add(_next_to(_next_to(person.cells[0], "right"), "down"))
            elif left_after.get(person.fields["Who"]) not in deeds:
                found |= {*person.cells}
        return found

    def route_to(self, goals: Iterable[Cell], is_a_door: bool) -> dict[Cell, str]:
        """The way to go from each cell that leads there. A goal itself has none."""
        here, flags, blocked = self.game["Here"], self.game["Quest.Flags"], self.in_the_way()
        columns, rows = (levels()[here][side] // CELL for side in ("pxWid", "pxHei"))
        opening = {
            gate.cells[0]
            for gate in things("Gate")
            if gate.level == here
            and all(gate.fields["Flag"] + n in flags for n in range(gate.fields["Count"]))
        }
        opening |= {e.cells[0] for e in things("Lock") if e.fields["Flag"] in flags}
        breakable = {kind for kind, tool in TOOLS.items() if self.has(tool)}

        def cost(cell: Cell) -> int | None:
            if cell in blocked or not (0 <= cell[0] < columns and 0 <= cell[1] < rows):
                return None
            if not (kind := self.kind_at(cell)):
                return 1
            return 4 if kind in breakable or (cell in opening and kind in BARRIERS) else None

        ways: dict[Cell, str] = {}
        pending = [(0, goal, "") for goal in sorted(goals) if is_a_door or cost(goal)]
        while pending:
            distance, cell, way = heappop(pending)
            if cell in ways:
                continue
            ways[cell] = way
            for way in WAYS:
                before = _next_to(cell, way, -1)
                if before not in ways and (more := cost(before)):
                    heappush(pending, (distance + more, before, way))
        return ways

    def walk(self, goals: Iterable[Cell], is_a_door: bool = False) -> None:
        """To the middle of the nearest."""
        ways = self.route_to(goals, is_a_door)
        assert self.cell in ways, f"no way from {self.cell} to {goals} in {self.game['Here']}"
        while True:
            self.take_care()
            cell, x, y = self.cell, self.game["HeroX"], self.game["HeroY"]
            across, down = x - cell[0] * CELL - 8, y - cell[1] * CELL - 6
            if cell not in ways:  # a blow has thrown her off
                way = next(way for way in WAYS if _next_to(cell, way) in ways)
                self.hold(way)
                continue
            way = ways[cell]
            obstacle = self.kind_at(_next_to(cell, way)) if way else ""
            is_stopping = obstacle or not way
            if abs(across) > 2 and (is_stopping or way in ("up", "down")):
                self.hold("left" if across > 0 else "right")
            elif abs(down) > 2 and (is_stopping or way in ("left", "right")):
                self.hold("up" if down > 0 else "down")
            elif not way:
                return
            else:
                self.hold(way)
                if obstacle in TOOLS:
                    self.tap("b" if obstacle == "thorn" else "a")

    # Fighting

    def way_to_strike(self, x: int, y: int, reach: int) -> str:
        across, down = x - self.game["HeroX"], y - self.game["HeroY"] - 2
        level = "left" if across < 0 else "right"
        way = level if abs(across) > abs(down) else "up" if down < 0 else "down"
        step_x, step_y = WAYS[way]
        return way if max(abs(across - 14 * step_x), abs(down - 14 * step_y)) < reach else ""

    def take_care(self) -> None:
        """Deals with whatever is more urgent than walking."""
        game = self.game
        while True:
            if game["Phase"] != "Exploring":
                raise _Interrupted
            if 0 < game["Quest.Health"] <= 3 and self.has("Tonic"):
                self.drink()
            ways = (
                self.way_to_strike(game[f"Pack[{n}].X"], game[f"Pack[{n}].Y"], 16)
                for n in range(game["MostMonsters"])
                if game[f"Pack[{n}].Health"] and not game[f"Pack[{n}].Stun"]
            )
            way = next(filter(None, ways), "")
            if not (way and self.has("Cutlass")):
                return
            self.hold(way)
            self.tap("a")

    def duel(self) -> None:
        while self.game["Boss.Stage"] == "Fighting":
            self.take_care()
            boss = self.game["Boss"]
            across, down = boss["X"] - self.game["HeroX"], boss["Y"] - self.game["HeroY"]
            if not (way := self.way_to_strike(boss["X"], boss["Y"], 20)):
                sideways = ["left" if across < 0 else "right"] * (abs(across) > 8)
                self.hold(*sideways, *["up" if down < 0 else "down"] * (abs(down) > 8))
            elif boss["Height"] or boss["IsHidden"] or boss["Stun"] > 4:
                self.hold(*[BACK[way]] * (max(abs(across), abs(down)) < 28))
            else:
                self.hold(way)
                self.tap("a")

    # Errands

    def errand(self, level: str, is_done: Callable[[], object], act: Callable[[], None]) -> None:
        """Goes to that level and acts, as often as it takes. A defeat only sets her back."""
        self.deadline = self.frames + PATIENCE
        while not is_done():
            try:
                if self.game["Here"] == level:
                    act()
                else:
                    self.walk(door_towards(self.game["Here"], level).cells, is_a_door=True)
                    self.hold()
            except _Interrupted:
                self.defeats += self.game["Quest.Health"] == 0
                self.listen()

    def face(self, thing: Thing, button: str) -> None:
        """She can talk across a counter, and throw a spark over water."""

        def stands() -> Iterator[tuple[Cell, str]]:
            between = {"a": "counter", "b": "water"}[button]
            for way in WAYS:
                cell = _next_to(thing.cells[0], way, -1)
                for _ in range(3):
                    if self.kind_at(cell) == between:
                        cell = _next_to(cell, way, -1)
                yield cell, way

        ways = dict(stands())
        self.walk(ways)
        self.hold(ways[self.cell])
        self.tap(button)

    def examine(self, thing: Thing, *answers: int) -> None:
        is_done = False

        def act() -> None:
            nonlocal is_done
            self.face(thing, "a")
            is_done = self.game["Phase"] != "Exploring" and self.game["Quest.Health"] > 0
            self.listen(*answers)

        self.errand(thing.level, lambda: is_done, act)

    def talk_to(self, who: str, *answers: int) -> None:
        self.examine(next(e for e in things("Person") if e.fields["Who"] == who), *answers)

    def read(self, notice: str) -> None:
        self.examine(next(e for e in things("Sign") if e.fields["Says"] == notice))

    def rest(self, level: str, lamp: int = 0) -> None:
        """And saves."""
        self.examine([each for each in things("Lamp") if each.level == level][lamp], 0)

    def trigger(self, *flags: int) -> None:
        """Opens each chest, pulls each lever, lights each brazier, or beats the boss."""
        for flag in flags:
            thing = flagged(flag)
            self.errand(thing.level, partial(self.is_set, flag), partial(self.tackle, thing))

    def is_set(self, flag: int) -> bool:
        return flag in self.game["Quest.Flags"]

    def tackle(self, thing: Thing) -> None:
        if thing.kind != "Boss":
            self.face(thing, "b" if thing.kind == "Brazier" else "a")
            self.hold(frames=24 * (thing.kind == "Brazier"))
        elif self.game["Boss.Stage"] == "Fighting":
            self.duel()
        else:
            self.walk([_next_to(thing.cells[0], "down")])
        self.listen()


# The walkthrough. The numbers are the flags that the levels give to chests, levers and so on.


def arm_herself(player: Player) -> None:
    player.talk_to("Maud")
    player.trigger(4)
    player.rest("Town")


def win_the_green_ember(player: Player) -> None:
    player.talk_to("Nell")
    player.talk_to("Bram")
    player.trigger(2)
    player.talk_to("Rowan")
    player.trigger(7, 6)
    player.talk_to("Biscuit")
    player.rest("Oak")
    player.trigger(14, 15, 16, 17, 18, 19, 20)
    player.talk_to("Pip")
    player.rest("Oak")
    player.trigger(21, 5)
    player.rest("Wood")


def win_the_blue_ember(player: Player) -> None:
    player.talk_to("Tinker", 0)
    for who in ("Nell", "Rosa", "Pip_home", "Hetty", "Fenn", "Silas", "Jory", "Odo", "Maud"):
        player.talk_to(who)
    player.read("Sign_chart")
    player.talk_to("Tobin", 1, 0)
    player.talk_to("Hetty", 0)
    player.trigger(1)
    player.talk_to("Odile", 0, 1)
    player.talk_to("Wick")
    player.trigger(10, 11)
    player.rest("Chapel")
    player.trigger(24, 25, 26, 27, 28, 29, 30, 31, 32)
    player.rest("Chapel", 1)
    player.trigger(33)
    player.rest("Fen")


def win_the_red_ember(player: Player) -> None:
    player.trigger(3)
    player.talk_to("Dagny")
    player.trigger(13, 12)
    player.talk_to("Anselm")
    player.rest("Mine")
    player.talk_to("Ulf")
    player.trigger(36, 35, 37, 38, 39, 40, 41, 42, 43)
    player.rest("Mine", 1)
    player.trigger(44)
    player.rest("Peak")
    player.talk_to("Dagny")


def light_the_lamp(player: Player) -> None:
    player.talk_to("Marin")
    player.trigger(9, 8)
    player.talk_to("Corin")
    player.talk_to("Perpetua")
    player.talk_to("Tobin", 1, 0)
    player.talk_to("Fog")
    player.rest("Tower")
    player.trigger(47, 48, 53, 49, 50, 51, 52)
    player.read("Diary_4")
    player.rest("Tower", 1)
    player.trigger(54)


CHAPTERS = (arm_herself, win_the_green_ember, win_the_blue_ember, win_the_red_ember, light_the_lamp)
