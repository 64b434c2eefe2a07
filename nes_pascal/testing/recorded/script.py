"""The text of a recorded test."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field

from PIL import Image

_OPENING = '''\
"""Recorded in the player. It plays the same buttons again, and expects the same results.

Delete any check that you do not care about. If only the last picture has changed, and it is
right, run `nes-pascal test --record`.
"""
'''


def literal(value: object) -> str:
    if isinstance(value, Set):
        return f"{{{', '.join(map(literal, sorted(value)))}}}" if value else "set()"
    text = repr(str(value) if isinstance(value, str) else value)
    return f'"{text[1:-1]}"' if text.startswith("'") and '"' not in text else text


@dataclass
class Script:
    rom: str
    saves: bytes | None
    screen: Image.Image | None = None
    lines: list[str] = field(default_factory=list)

    def edit(self, name: str, value: object) -> None:
        self.lines.append(f"game[{literal(name)}] = {literal(value)}")

    def run(self, frames: int, first: Iterable[str], second: Iterable[str]) -> None:
        arguments = [str(frames), *map(literal, first)]
        if others := ", ".join(map(literal, second)):
            arguments.append(f"pad2=[{others}]")
        self.lines.append(f"game.run({', '.join(arguments)})")

    def check(self, values: dict[str, object]) -> None:
        for name, value in values.items():
            comparison = "is" if isinstance(value, bool) else "=="
            self.lines.append(f"assert game[{literal(name)}] {comparison} {literal(value)}")
        if values:
            self.lines.append("")

    def text(self, name: str, screen: str, saves: str) -> str:
        """The paths lead from the test's folder."""
        rom, imports = literal(self.rom), ""
        start = [f"game = start_game({rom})"]
        if self.saves:
            imports = "\nfrom pathlib import Path\n"
            start = [
                f"saves = (Path(__file__).parent / {literal(saves)}).read_bytes()",
                f"game = start_game({rom}, saves=saves)",
            ]
        body = (*start, *self.lines, f"game.assert_screen({literal(screen)})")
        indented = "".join(f"    {line}\n" if line else "\n" for line in body)
        return f"{_OPENING}{imports}\n\ndef test_{name}(start_game):\n{indented}"
