"""Puts objects into the random maps of `world_maps`."""

import json
import random
from typing import NamedTuple

from support.world_maps import RandomWorld

KINDS = ("bat", "door", "key")


class Thing(NamedTuple):
    kind: str
    x: int
    y: int
    width: int
    height: int
    tag: int  # its own number, as a property
    speed: float

    def is_near(self, camera):
        left, top = (each // 16 * 16 for each in camera)
        is_across = left - 24 - self.width < self.x < left + 296
        return is_across and top - 24 - self.height < self.y < top + 280


def random_things(world, count, seed):
    """Many are on the edge of a zone. A few are very large."""
    chance = random.Random(seed)

    def span(side):
        start = chance.randrange(side)
        start = chance.choice((start, start // 8 * 8, min(start | 7, side - 1)))
        size = chance.choices((0, 16, chance.randrange(70), chance.randrange(side)), (3, 9, 3, 0.2))
        return start, min(size[0], side - start)

    things = []
    for tag in range(count):
        (x, width), (y, height) = span(world.width), span(world.height)
        speed = chance.choice((0, 0, -1.5, 300.25))
        things.append(Thing(chance.choice(KINDS), x, y, width, height, tag, speed))
    return things


def place(world, things):
    """Saves the map again, with these objects and with its grid as that is now."""

    def saved(thing):
        values = [("tag", "int", thing.tag), ("speed", "float", thing.speed)]
        properties = [{"name": name, "type": kind, "value": v} for name, kind, v in values if v]
        box = {key: getattr(thing, key) for key in ("x", "y", "width", "height")}
        return {"type": thing.kind, "properties": properties, **box}

    path = world.entry["file"]
    whole = json.loads(path.read_text())
    layer = {"type": "objectgroup", "name": "Things", "objects": list(map(saved, things))}
    ground = whole["layers"][0] | {"data": (world.grid + 1).ravel().tolist()}
    path.write_text(json.dumps(whole | {"layers": [ground, layer]}))


def cave(folder, rows=15):
    """It has a bat every 48 pixels, each with that count as its tag."""
    world = RandomWorld(folder, "cave", 60, rows, 1)
    bats = [Thing("bat", 48 * n, 100, 16, 16, n, 0.5) for n in range(1, 20)]
    others = [Thing("start", 200, 120, 0, 0, 0, 0), Thing("door", 900, 120, 16, 32, 0, 0)]
    world.things = bats + others
    place(world, world.things)
    return world
