"""Times the language server on a large game, against an empty SCons run.

Usage: python benchmarks/editor.py [LINES]
"""

import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from projects import Yardstick

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "tests"))

from support.editing import CURSOR, Editor  # noqa: E402

ROUNDS = 7
# The file, the text before which something is typed, and that with a place for a number.
KEYSTROKES = {
    "an unknown name in a body": ("part3", r"    B := Actors", "A := Oops{};"),
    "an unfinished statement": ("part3", r"    B := Actors", "if A > {} + Actors[N]."),
    "an unknown type in the interface that all units use": (
        "common",
        "implementation",
        "var V{}: T",
    ),
    "an unknown name in the program": ("game", r"    inc\(Clock", "Oops{};"),
    "a read before any assignment": ("part3", r"    A := Cells", "A := B + {};"),
}


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def keystroke(editor: Editor, path: Path, text: str) -> tuple[float, float]:
    """The seconds until completion answers, and until the error shows, each from a sound game."""

    def from_the_start(work: Callable[[], object]) -> float:
        editor.type(path, path.read_text())
        assert not editor.diagnostics(path)
        return timed(work)

    def errors() -> None:
        editor.type(path, text)
        editor.first_diagnostics(path, bool)

    return from_the_start(lambda: editor.offers(editor.type(path, text))), from_the_start(errors)


def main(lines: str = "20000") -> None:
    with TemporaryDirectory() as scratch, Editor() as editor:
        game, empty = Path(scratch, "game"), Yardstick(Path(scratch))
        subprocess.run([sys.executable, HERE / "large_game.py", game, lines], check=True)
        editor.type(first := game / "src/game.pas")
        print(f"opening the game: {timed(lambda: editor.diagnostics(first)):.2f} s")
        for title, (name, before, typed) in KEYSTROKES.items():
            text, rounds = (path := game / f"src/{name}.pas").read_text(), []
            for number in range(ROUNDS):
                edited = re.sub(f"(?={before})", f"{typed.format(number)}{CURSOR}\n", text, count=1)
                empty.sample()
                rounds.append(keystroke(editor, path, edited))
            editor.type(path, text)
            print(title)
            samples = empty.samples
            empty.report("  completion", [each[0] for each in rounds], 0.3)
            empty.samples = samples
            empty.report("  errors", [each[1] for each in rounds], 1.5)


if __name__ == "__main__":
    main(*sys.argv[1:])
