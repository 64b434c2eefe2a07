"""The fixtures of game tests. pytest loads this in every run, so it imports the rest on use."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from nes_pascal.testing import Game, Rom

_BUILT: pytest.StashKey[dict[tuple[str, str], Rom | str]] = pytest.StashKey()  # or why it is not


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("nes-pascal").addoption(
        "--nes-record", action="store_true", help="store the screens that game tests compare"
    )


def pytest_terminal_summary(
    terminalreporter: pytest.TerminalReporter, config: pytest.Config
) -> None:
    for rom in config.stash.get(_BUILT, {}).values():
        for path, is_written in () if isinstance(rom, str) else rom._recorded.items():
            if is_written:
                terminalreporter.write_line(f"recorded {path}")


def _built(request: pytest.FixtureRequest, name: str) -> Rom | str:
    """Each run builds each ROM once, and remembers nothing from the run before."""
    from nes_pascal.build.project import find_project
    from nes_pascal.diagnostics import Failure, render
    from nes_pascal.testing import BuildError, build

    try:
        root = find_project(request.path.parent).root
    except Failure as failure:
        return render(failure.diagnostics)
    built = request.config.stash.setdefault(_BUILT, {})
    if (root, name) not in built:
        try:
            built[root, name] = build(name, root)
        except BuildError as error:
            built[root, name] = str(error)
    return built[root, name]


@pytest.fixture
def start_game(request: pytest.FixtureRequest) -> Callable[..., Game]:
    """start_game(rom="", *, ram_seed=None, saves=None) builds a ROM and switches it on."""
    from nes_pascal.testing import Game, UnsupportedBoard

    def start(rom: str = "", *, ram_seed: int | None = None, saves: bytes | None = None) -> Game:
        __tracebackhide__ = True
        if isinstance(built := _built(request, rom), str):
            pytest.fail(built, pytrace=False)
        record = request.config.getoption("--nes-record")
        screens = request.path.parent
        try:
            return Game(built, ram_seed=ram_seed, screens=screens, record=record, saves=saves)
        except UnsupportedBoard as problem:
            message = str(problem)
        pytest.fail(message, pytrace=False)

    return start


@pytest.fixture
def game(start_game: Callable[..., Game]) -> Game:
    """The project's first ROM, freshly built and just switched on."""
    return start_game()
