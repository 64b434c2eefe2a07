"""Plays a recording through the calls that its test will make, and picks what that checks.

Every expected value is read from this run, so the test passes. The run must also end as the game in
the player did, or the test would be of something that nobody has seen.
"""

from collections.abc import Iterable
from itertools import islice
from math import ceil

from nes_pascal.cartridge.memory_map import CARTRIDGE_RAM_START, PRG_START, RAM_END
from nes_pascal.live.recording import Recording, Refusal, Stretch
from nes_pascal.testing.game import BUTTONS, Game, UnsupportedBoard, _bits
from nes_pascal.testing.recorded.scalars import Scalar, differing, scalars_of
from nes_pascal.testing.recorded.script import Script, literal
from nes_pascal.testing.roms import Rom

MOST_STOPS = 60  # on the way, at which it checks anything
CHECKS_AT_A_STOP = 6
LAST_CHECKS = 150
OAM_BYTES, LAST_LINE = 256, 239
AGAIN = "Press Reset, play, and try again."
_RELOADED = (
    "A new build arrived while you played. A test runs the new one from the start, and there"
)
_DIVERGED = "The emulator of game tests does not agree with the player's. There"


def _buttons(pad: int) -> list[str]:
    return [name for bit, name in enumerate(reversed(BUTTONS)) if pad >> bit & 1][::-1]


def _memory(game: Game) -> bytes:
    memory = bytearray(PRG_START)
    memory[:RAM_END] = map(game._nes.__getitem__, range(RAM_END))
    if game._cartridge.has_ram:
        extra = range(CARTRIDGE_RAM_START, PRG_START)
        memory[CARTRIDGE_RAM_START:] = map(game._nes.__getitem__, extra)
    return bytes(memory)


def _saves(memory: bytes, symbols: dict[str, int]) -> object:
    return memory[symbols.get("nes_saves", 0) : symbols.get("nes_saves_end", 0)]


def _sprites(memory: bytes, symbols: dict[str, int]) -> object:
    """Those in the picture. Their order turns round, and a reload starts that again."""
    oam = memory[symbols["nes_oam"] :][:OAM_BYTES] if "nes_oam" in symbols else b""
    return sorted(oam[at : at + 4] for at in range(0, len(oam), 4) if oam[at] < LAST_LINE)


class _Rehearsal:
    def __init__(self, rom: Rom, recording: Recording) -> None:
        self.recording = recording
        saves = recording.saves if rom._layout.cartridge.has_saves else None
        self.script = Script(recording.name.removesuffix(".nes"), saves)
        self.game, self.twin = Game(rom, saves=saves), Game(rom)
        names = self.game._names
        self.globals, self.locals = scalars_of(names.variables), scalars_of(names.locals)
        # A game is mostly about the variables that are in no array.
        self.checkable = [each for each in self.globals if not each.is_incidental]
        self.checkable.sort(key=lambda each: bool(each.part.places))
        self.first = self.checked = _memory(self.game)
        self.pads = (0, 0)

    def play(self) -> Script:
        stretches = self.recording.stretches
        spacing = ceil(len(stretches) / MOST_STOPS)
        for number, stretch in enumerate(stretches, 1):
            self.edit(stretch)
            if number % spacing or number == len(stretches) or stretch.is_late:
                self.run(stretch)
            else:
                self.run_and_check(stretch)
        memory = _memory(self.game)
        self.compare_with_the_player(memory)
        singles = [e for e in self.checkable if not e.part.places and e.is_in_use(memory)]
        changed = differing(self.checkable, memory, self.first)
        self.check([*changed[: LAST_CHECKS // 2], *singles, *changed], LAST_CHECKS)
        self.script.screen = self.game.screenshot()
        return self.script

    def edit(self, stretch: Stretch) -> None:
        for each in stretch.edits:
            value = set(each.value) if isinstance(each.value, list) else each.value
            try:
                self.game[each.name] = value
            except (LookupError, TypeError, ValueError) as problem:
                why = f"A test cannot repeat your edit of {each.name}: {problem.args[0]}."
                raise Refusal(f"{why} {AGAIN}") from None
            self.script.edit(each.name, value)

    def run(self, stretch: Stretch) -> None:
        if stretch.frames:
            first, second = map(_buttons, stretch.pads)
            self.game.run(stretch.frames, *first, pad2=second)
            self.script.run(stretch.frames, first, second)
            self.pads = stretch.pads

    def run_and_check(self, stretch: Stretch) -> None:
        """What the change of buttons has caused comes first. A twin that keeps them shows that."""
        console = self.twin._nes
        console.load(self.game._nes.save())
        console.controller = _bits(_buttons(self.pads[0])) | _bits(_buttons(self.pads[1])) << 8
        console.step(stretch.frames)
        self.run(stretch)
        memory = _memory(self.game)
        caused = differing(self.checkable, memory, _memory(self.twin))
        self.check([*caused, *differing(self.checkable, memory, self.checked)], CHECKS_AT_A_STOP)
        self.checked = memory

    def check(self, scalars: Iterable[Scalar], most: int) -> None:
        unique = {each.part.name: each for each in scalars}
        names = islice((name for name, each in unique.items() if self.is_named(each)), most)
        self.script.check({name: self.game[name] for name in names})

    def is_named(self, scalar: Scalar) -> bool:
        """The compiler's own variables are not, nor is an element with an index such as `','`."""
        try:
            return self.game._names.select(scalar.part.name).addresses() == scalar.addresses
        except LookupError:
            return False

    def compare_with_the_player(self, memory: bytes) -> None:
        played, symbols = self.recording.memory, self.game._symbols
        opening = _RELOADED if self.recording.was_reloaded else _DIVERGED
        # A reload drops what a task no longer needs, which keeps its name all the same.
        kept = self.globals if self.recording.was_reloaded else self.globals + self.locals
        if wrong := differing(kept, played, memory):
            part = next(filter(self.is_named, wrong), wrong[0]).part
            theirs, ours = (literal(part.read(each)) for each in (memory, played))
            raise Refusal(f"{opening} {part.name} ends as {theirs}, not {ours}. {AGAIN}")
        for name, part_of in {"saved games": _saves, "sprites": _sprites}.items():
            if part_of(memory, symbols) != part_of(played, symbols):
                raise Refusal(f"{opening} the {name} end differently. {AGAIN}")


def rehearse(rom: Rom, recording: Recording) -> Script:
    try:
        return _Rehearsal(rom, recording).play()
    except UnsupportedBoard as problem:
        raise Refusal(str(problem)) from None
    except AssertionError as problem:
        raise Refusal(f"The test would fail: {problem}.") from None
