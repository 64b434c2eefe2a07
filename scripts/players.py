"""Scripted players for the repository's games. Each gives the buttons to hold just now."""

from collections import deque
from collections.abc import Callable
from functools import cache
from pathlib import Path

from nes_pascal.testing import Game

ASSETS = Path(__file__).resolve().parents[1] / "assets"
GARDENS = ("garden.cmap", "fireflies/pond.cmap", "fireflies/maze.cmap")
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
Cell = tuple[int, int]


def _towards(here: int, there: int, slack: int) -> list[str]:
    return ["right"] if there > here + slack else ["left"] if there < here - slack else []


@cache
def _distances(garden: str, goal: Cell) -> dict[Cell, int]:
    """In steps of four pixels, round the hedges."""
    solid = (ASSETS / garden).read_text(encoding="utf-8").split()
    found, pending = {goal: 0}, deque([goal])
    while pending:
        here = pending.popleft()
        for dx, dy in STEPS.values():
            x, y = there = here[0] + dx, here[1] + dy
            corners = (solid[(4 * y + j) // 8][(4 * x + i) // 8] for i in (-5, 7) for j in (0, 10))
            is_open = found[here] < 2 or "1" not in corners  # the goal may hover over a hedge
            if there not in found and 3 < x < 61 and 11 < y < 55 and is_open:
                found[there] = found[here] + 1
                pending.append(there)
    return found


def gardener(game: Game) -> list[str]:
    place, glow = game["Place"], game["Glow"]
    distances = _distances(
        GARDENS[(game["Level"] - 1) % 3], (glow["X"] // 8 * 2, glow["Y"] // 8 * 2)
    )
    x, y = place["X"] // 4, place["Y"] // 4
    step = min(STEPS, key=lambda name: distances.get((x + STEPS[name][0], y + STEPS[name][1]), 999))
    bats = (max(abs(b["X"] // 256 - 4 * x), abs(b["Y"] // 256 - 4 * y)) for b in game["Flights"])
    return [step, *["a"] * (min(bats) < 24)]


def bricklayer(game: Game) -> list[str]:
    balls = [ball for ball in game["Flights"] if ball["Y"] // 256 < 226]
    if not balls or not balls[0]["SpeedY"]:
        return ["a"]
    lowest = max(balls, key=lambda ball: ball["Y"] * (ball["SpeedY"] > 0))
    slant = (game["Score"] * 7 + lowest["SpeedX"] // 9) % 25 - 12
    return _towards(game["PaddleX"], lowest["X"] // 256 + slant, 2)


def pilot(game: Game) -> list[str]:
    here = game["Place.X"]
    alive = [
        it["X"] // 256 for it, health in zip(game["Flights"], game["Health"], strict=True) if health
    ]
    return ["a", *_towards(here, min(alive, key=lambda x: abs(x - here), default=128), 2)]


PLAYERS: dict[str, Callable[[Game], list[str]]] = {
    "game": gardener,
    "bricks": bricklayer,
    "stars": pilot,
}
