"""A ROM that is running in cynes."""

import os
import random
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from math import floor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from PIL import Image

from nes_pascal.build.failed_checks import failed_check, has_failed
from nes_pascal.cartridge.emulation import caveat, refusal
from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START, PRG_START, RAM_END
from nes_pascal.diagnostics import Failure, render
from nes_pascal.testing import conversation
from nes_pascal.testing import screens as stored_screens
from nes_pascal.testing.colors import as_previewed
from nes_pascal.testing.dialogue import Dialogue, DialogueReader
from nes_pascal.testing.names import Names
from nes_pascal.testing.roms import Rom
from nes_pascal.testing.worlds import Worlds

BUTTONS = ("right", "left", "down", "up", "start", "select", "b", "a")  # cynes's bits, from 0 up
MAX_SETUP_FRAMES = 600
HOW_TO_RECORD = "if the game is right, run `nes-pascal test --record`"
RECORDED_TWICE = "another screen has just been recorded under this name"
_CARTRIDGE_RAM = range(CARTRIDGE_RAM_START, PRG_START)
EMULATOR = "cynes, the emulator of game tests,"


class UnsupportedBoard(Exception):
    """The emulator lacks the ROM's board. The text offers another."""


def _bits(buttons: Iterable[str]) -> int:
    names = {str(name).lower() for name in ([buttons] if isinstance(buttons, str) else buttons)}
    if unknown := names.difference(BUTTONS):
        raise ValueError(f"`{min(unknown)}` is not a button; they are {', '.join(BUTTONS[::-1])}")
    return sum(1 << BUTTONS.index(name) for name in names)


def _console(image: bytes) -> Any:
    try:
        import cynes
    except ModuleNotFoundError as error:
        error.add_note("game tests need an emulator: install nes-pascal with its `test` extra")
        raise
    with TemporaryDirectory() as folder:
        (path := Path(folder, "game.nes")).write_bytes(image)
        return cynes.NES(str(path))


class Game:
    """It starts with its first frame done. `screens` is where `assert_screen` looks."""

    def __init__(
        self,
        rom: Rom,
        *,
        ram_seed: int | None = None,
        screens: str | os.PathLike[str] = ".",
        record: bool = False,
        saves: bytes | None = None,
    ) -> None:
        if not isinstance(rom, Rom):
            raise TypeError(f"a game starts from what `build` gives, not from {rom!r}")
        self._rom, self._screens, self._record = rom, Path(screens).absolute(), record
        self._cartridge = cartridge = rom._layout.cartridge
        if problem := refusal(cartridge, EMULATOR):
            raise UnsupportedBoard(problem)
        if warning := caveat(cartridge, EMULATOR):
            warnings.warn(warning, stacklevel=2)
        if saves is not None and not cartridge.has_saves:
            raise ValueError("this program never saves or loads a game, so it has no `saves`")
        if saves is not None and (
            not isinstance(saves, bytes) or len(saves) != len(_CARTRIDGE_RAM)
        ):
            raise ValueError(f"`saves` takes the {len(_CARTRIDGE_RAM)} bytes of a game's `saves`")
        self._names, self._worlds = Names(rom._layout), Worlds(rom._layout)
        self._symbols: dict[str, int] = rom._layout.state["symbols"]
        self._dialogue = DialogueReader(self._symbols, rom._letters)
        self._noise = None if ram_seed is None else random.Random(ram_seed)
        self._switch_on(saves)

    def _switch_on(self, saves: bytes | None) -> None:
        __tracebackhide__ = True
        self._nes = _console(self._rom._image)
        for addresses in (range(RAM_END), _CARTRIDGE_RAM if self._cartridge.has_ram else range(0)):
            held = self._noise.randbytes(len(addresses)) if self._noise else bytes(len(addresses))
            held = saves if saves and addresses is _CARTRIDGE_RAM else held
            for address, byte in zip(addresses, held, strict=True):
                self._nes[address] = byte
        self._start()

    @property
    def saves(self) -> bytes | None:
        """What the battery keeps, as in an emulator's `.sav` file. None if there is no battery."""
        if not self._cartridge.has_saves:
            return None
        return bytes(self._nes[address] for address in _CARTRIDGE_RAM)

    def power_cycle(self) -> Self:
        """Switches the console off and on. Saved games stay, and all else starts afresh."""
        __tracebackhide__ = True
        self._switch_on(self.saves)
        return self

    def _start(self) -> None:
        """Frames count from the first NMI, since how soon that comes varies with the set-up."""
        __tracebackhide__ = True
        counter = self._symbols["nes_frames"]
        for watched in (counter, self._symbols.get("nes_check_kind", counter)):
            self._nes[watched] = 0
        for _ in range(MAX_SETUP_FRAMES):
            self._step(0)
            if self._nes[counter]:
                return
        raise AssertionError(f"the program did not reach `nes.run` in {MAX_SETUP_FRAMES} frames")

    def _step(self, pads: int) -> None:
        __tracebackhide__ = True
        self._nes.controller = pads
        self._pixels = self._nes.step(1)
        if self._nes.has_crashed:
            raise AssertionError("the CPU has crashed on an illegal instruction")
        if has_failed(self._nes.__getitem__, self._symbols):
            self._nes.step(1)  # the frame may have ended while the report was being written
            file, line, what = failed_check(self._nes.__getitem__, self._symbols)
            raise AssertionError(f"{file}:{line}: {what}")

    def run(self, frames: int = 1, *buttons: str, pad2: Iterable[str] = ()) -> Self:
        """Runs so many frames with these buttons held, and no others."""
        __tracebackhide__ = True
        if not isinstance(frames, int) or frames < 0:
            raise ValueError(f'the number of frames comes first, as in run(1, "a"), not {frames!r}')
        pads = _bits(buttons) | _bits(pad2) << 8
        for _ in range(frames):
            self._step(pads)
        return self

    def run_until(
        self, done: Callable[[], object], *buttons: str, pad2: Iterable[str] = (), limit: int = 600
    ) -> int:
        """Gives the number of frames that it took, and fails if `limit` is not enough."""
        __tracebackhide__ = True
        pads, frames = _bits(buttons) | _bits(pad2) << 8, 0
        while not done():
            if frames >= limit:
                raise AssertionError(f"the condition is still false after {limit} frames")
            self._step(pads)
            frames += 1
        return frames

    def __getitem__(self, name: str) -> Any:
        __tracebackhide__ = True
        try:
            return self._names.read(name, self._nes)
        except LookupError as problem:
            raise problem.with_traceback(None) from None  # the slip is in the test's own line

    def __setitem__(self, name: str, value: object) -> None:
        __tracebackhide__ = True
        try:
            stores = self._names.stores(name, value)  # all or nothing
        except (LookupError, TypeError, ValueError) as problem:
            raise problem.with_traceback(None) from None
        for address, byte in stores:
            self._nes[address] = byte

    def position(self, name: str) -> tuple[int, int]:
        """The x and y that the metasprite in this variable was last given."""
        __tracebackhide__ = True
        try:
            handle = self._names.metasprite(name, self._nes)
        except (LookupError, TypeError) as problem:
            raise problem.with_traceback(None) from None
        if handle >= len(self._rom._layout.state["metasprites"]):
            raise ValueError(f"`{name}` holds no metasprite that the program has created")
        if "nes_metasprite_x" not in self._symbols:  # nothing moves or shows one
            return 0, 0
        x, y = (self._nes[self._symbols[f"nes_metasprite_{axis}"] + handle] for axis in "xy")
        return x, y

    @property
    def world(self) -> str | None:
        """The name of the one that is showing."""
        return self._rom._layout.state["worlds"][self._worlds.shown(self._nes)] or None

    @property
    def camera(self) -> tuple[int, int]:
        """As `nes.camera_x` and `nes.camera_y` give it."""
        return self._worlds.camera(self._nes)

    def world_solid(self, x: float, y: float) -> bool:
        return self._worlds.pixel(self._nes, floor(x), floor(y)).is_solid

    def world_kind(self, x: float, y: float) -> str:
        """The name of the class there, which is empty for none."""
        return self._worlds.pixel(self._nes, floor(x), floor(y)).kind

    def objects(self, kind: str) -> list[tuple[int, int]]:
        """Where the editor has those of that kind, from left to right."""
        return self._worlds.objects(self._nes, kind)

    @property
    def dialogue(self) -> Dialogue | None:
        """What the boxes of the `Dialogue` unit show, as read from the picture."""
        indent = 0
        with suppress(LookupError):  # a program that only has menus lacks it
            indent = self["Dialogue.BoxIndent"]
        return self._dialogue.read(self._nes.__getitem__, self.screenshot, indent)

    def read_on(self) -> list[str]:
        """Turns the pages until a menu waits or the boxes close, and gives the text of each."""
        __tracebackhide__ = True
        return conversation.read_on(self)

    def choose(self, row: str) -> Self:
        """Reads on to the next menu, and picks the row with these words."""
        __tracebackhide__ = True
        conversation.choose(self, row)
        return self

    def screenshot(self) -> Image.Image:
        return Image.frombytes("RGB", (256, 240), self._pixels.tobytes())

    def picture(self) -> Image.Image:
        """The screen in the colours of the preview and the player, for people to look at."""
        return as_previewed(self.screenshot())

    def assert_screen(self, path: str | os.PathLike[str]) -> None:
        """Fails unless the screen equals that PNG. When recording, it writes the PNG instead."""
        __tracebackhide__ = True
        if (stored := self._screens / path).suffix.lower() != ".png":
            raise ValueError(f"a stored screen's name ends in `.png`, and `{path}` does not")
        recorded = self._rom._recorded
        try:
            if self._record and stored not in recorded:  # later cases must show the same
                recorded[stored] = stored_screens.record(self.screenshot(), stored)
            problem = stored_screens.mismatch(self.screenshot(), stored, self._rom._work_folder)
        except Failure as failure:
            raise AssertionError(render(failure.diagnostics)) from None
        if problem:
            raise AssertionError(f"{problem}\n{RECORDED_TWICE if self._record else HOW_TO_RECORD}")
