"""Finds the moves that finish the platformer. After a change to the game, run:

    PYTHONPATH=tests:scripts .venv/bin/python -m support.russet_search

It tries a move, and goes back to an earlier state of the emulator when that leads nowhere.
"""

from heapq import heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple

from russet_player import RECORDING, ROOT, play, start_level

from nes_pascal.testing import build
from support.nestopia_game import NestopiaGame

FAR_RIGHT = 9000, 208
# The corners of the way through a level that does not just lead to the right.
ROUTES = {
    2: [(1832, 336), (1832, 464), (1896, 464), (1896, 592), (290, 592), (290, 912), (2100, 848),
        (2130, 784), (2088, 720), (2088, 592), (2216, 592), (2216, 464), FAR_RIGHT],
}  # fmt: skip


class _Attempt(NamedTuple):
    moves: str
    leg: int  # of the route
    state: bytes


def _apart(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) * (b != FAR_RIGHT)


def _cost(game, route, moves):
    """Each blow to the boss counts as a long way, and waiting for the next as a short one."""
    cost = -400.0 * game["Hearts"] - 2 * game["Score"]
    if health := game["OwlHealth"]:
        owl = _apart((game["HeroX"], game["HeroY"]), (game["OwlX"], game["OwlY"] - 40))
        return cost + 1000 * health - 10_000 + (owl - 300 if game["IsDazed"] else -len(moves) / 9)
    if game["Level"] == 4 and game["OwlY"] > 200:
        return cost - 20_000 - len(moves)
    return cost + sum(_apart(*leg) for leg in pairwise([(game["HeroX"], game["HeroY"]), *route]))


def search(game):
    """Leaves the game at the end of the level."""
    route, console = ROUTES.get(game["Level"], [FAR_RIGHT]), game.console
    order, seen = count(), set()
    pending = [(0.0, next(order), ".", _Attempt("", 0, console.save()))]
    while True:
        _, _, move, before = heappop(pending)
        console.load(before.state)
        list(play(game, move))
        moves, here = before.moves + move, (game["HeroX"], game["HeroY"])
        if game["HeroFate"] == "Through":
            return moves
        leg = before.leg + (_apart(here, route[before.leg]) < 16)
        time = len(moves) if game["Level"] == 4 and game["OwlY"] else len(moves) // 16
        key = here[0] // 6, here[1] // 6, game["Hero.SpeedY"] // 2, game["Hearts"], leg, time
        if game["HeroFate"] == "Lost" or key in seen:
            continue
        seen.add(key)
        cost, attempt = _cost(game, route[leg:], moves), _Attempt(moves, leg, console.save())
        for each in "rRud.lLJ" if route[leg][0] > here[0] else "lLud.rRJ":
            heappush(pending, (cost, next(order), each, attempt))


if __name__ == "__main__":
    game, found = NestopiaGame(build("russet", ROOT)), []
    for _ in game["Stages"]:
        start_level(game)
        found.append(search(game))
        print(f"level {len(found)} takes {len(found[-1])} moves")
    RECORDING.write_text("\n".join(found) + "\n", encoding="utf-8")
