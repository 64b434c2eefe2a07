"""Presses the buttons that take a test through a conversation."""

from typing import Protocol

from nes_pascal.testing.dialogue import Dialogue

MOST_PAGES = 200
MOST_ROWS = 24  # as in runtime/units/dialogue.pas
PATIENCE = 3600  # in frames, for one page
BETWEEN_BOXES = 12  # frames without a box that still belong to the conversation
_STRIDE = 3  # reading the picture takes longer than running a frame


class Talker(Protocol):
    @property
    def dialogue(self) -> Dialogue | None: ...

    def run(self, frames: int = 1, *buttons: str) -> object: ...


def _next_wait(game: Talker, most_without_a_box: int) -> Dialogue | None:
    __tracebackhide__ = True
    without_a_box = 0
    for _ in range(PATIENCE // _STRIDE):
        game.run(_STRIDE)
        if (shown := game.dialogue) and shown.is_waiting:
            return shown
        if shown:
            without_a_box, most_without_a_box = 0, BETWEEN_BOXES
        elif (without_a_box := without_a_box + _STRIDE) >= most_without_a_box:
            return None
    raise AssertionError(f"a box is open, and it has not waited for a button in {PATIENCE} frames")


def _press(game: Talker, button: str) -> None:
    """The picture then needs a few frames to stop showing that it waits."""
    __tracebackhide__ = True
    game.run(1, button)
    game.run(_STRIDE)


def read_on(game: Talker) -> list[str]:
    __tracebackhide__ = True
    pages: list[str] = []
    if not (shown := _next_wait(game, PATIENCE // 6)):
        raise AssertionError(f"no box has opened in {PATIENCE // 6} frames")
    while shown:
        pages += [shown.text] if shown.text or not shown.menu else []
        if shown.menu:
            break
        if len(pages) > MOST_PAGES:
            raise AssertionError(f"the conversation goes on for more than {MOST_PAGES} pages")
        _press(game, "a")
        shown = _next_wait(game, BETWEEN_BOXES)
    return pages


def choose(game: Talker, row: str) -> None:
    __tracebackhide__ = True
    read_on(game)
    seen: dict[str, None] = {}
    for _ in range(MOST_ROWS):
        if not (shown := _next_wait(game, BETWEEN_BOXES)) or shown.cursor is None:
            raise AssertionError("the conversation has ended without a menu")
        if (here := shown.menu[shown.cursor]) == row:
            _press(game, "a")
            return
        seen[here] = None
        _press(game, "down")
    raise AssertionError(f"the menu has no row {row!r}; its rows are {list(seen)}")
