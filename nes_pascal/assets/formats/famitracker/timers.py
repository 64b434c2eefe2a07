"""What a channel has put off: a cell with `Gxx`, and the effects that act some frames later."""

from collections.abc import Hashable

from nes_pascal.assets.formats.famitracker.cells import EMPTY, Cell

_ORDER = "SLMT"


class Timers:
    def __init__(self) -> None:
        self.cell: Cell | None = None
        self.delay = 0
        self.effects: dict[str, tuple[int, int]] = {}  # the frames to go, and a value

    @property
    def state(self) -> Hashable:
        return self.cell, self.delay, *sorted(self.effects.items())

    @property
    def are_running(self) -> bool:
        return bool(self.cell or self.effects)

    def take_row(self, cell: Cell) -> list[Cell]:
        """Gives those to obey now. A delay lasts no longer than its row."""
        due, self.cell = [self.cell] if self.cell else [], None
        self.delay = next((value for letter, value in cell.effects if letter == "G" and value), 0)
        if self.delay:
            self.cell = cell
        elif cell != EMPTY:
            due.append(cell)
        return due

    def start(self, letter: str, frames: int, value: int = 0) -> None:
        self.effects[letter] = frames, value

    def cancel(self, letters: str) -> None:
        for letter in letters:
            self.effects.pop(letter, None)

    def due_cell(self) -> Cell | None:
        """To be asked once a frame, as is `due_effects`."""
        if self.delay:
            self.delay -= 1
            return None
        cell, self.cell = self.cell, None
        return cell

    def due_effects(self) -> list[tuple[str, int]]:
        due = [(letter, value) for letter, (frames, value) in self.effects.items() if not frames]
        self.effects = {key: (n - 1, value) for key, (n, value) in self.effects.items() if n}
        return sorted(due, key=lambda effect: _ORDER.index(effect[0]))
