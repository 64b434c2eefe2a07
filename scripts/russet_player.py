"""Plays the platformer from a list of moves, which tests/support/russet_search.py finds."""

from collections.abc import Iterator
from pathlib import Path

from nes_pascal.testing import Game

ROOT = Path(__file__).resolve().parents[1]
RECORDING = ROOT / "tests/data/russet_moves.txt"  # a line for each level
FRAMES_A_MOVE = 8
MOVES = {
    "r": ("right", "b"),
    "R": ("right", "b", "a"),
    "l": ("left", "b"),
    "L": ("left", "b", "a"),
    "u": ("up",),
    "d": ("down",),
    "J": ("a",),
    ".": (),
}


def start_level(game: Game) -> None:
    game.run_until(lambda: game["Phase"] != "Playing")
    if game["Phase"] == "Title" or game["Level"] == 0:
        game.run_until(lambda: game["Phase"] == "Title")
        game.run(30).run(1, "start")
    game.run_until(lambda: game["Phase"] == "Playing", limit=900)


def play(game: Game, moves: str, waits_for_updates: bool = False) -> Iterator[None]:
    """Pauses after each frame, and stops once the level is over."""
    for move in moves:
        for _ in range(FRAMES_A_MOVE):
            if game["Phase"] == "Playing":
                clock = game["Clock"]
                while game.run(1, *MOVES[move])["Clock"] == clock and waits_for_updates:
                    pass
                yield


def recorded() -> list[str]:
    return RECORDING.read_text(encoding="utf-8").split()
