"""Turns cells into the driver's commands, settling all that need not wait until the song plays."""

from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from nes_pascal.assets.models.sound import cells
from nes_pascal.assets.models.sound.cells import Cell
from nes_pascal.assets.models.sound.module import DUTY, Module
from nes_pascal.assets.models.sound.songs import Instrument
from nes_pascal.assets.models.sound.tuning import NOTES
from nes_pascal.assets.pack.sound.macros import is_steady, macros_of, unrolled

MAX_DELAY = 254


class Op(IntEnum):
    """From CUT to GLIDE, these are the bytes that runtime/sound/music_rows.inc reads."""

    NOTE = 0
    VOLUME = 1
    CUT = NOTES
    NOTHING = auto()
    CUT_AFTER = auto()
    SLIDE = auto()
    THEN = auto()
    NEXT_PATTERN = auto()
    STOP = auto()
    TIMES = auto()
    DELAY = auto()
    INSTRUMENT = auto()
    MACROS = auto()
    VIBRATO = auto()
    FADE = auto()
    DETUNE = auto()
    DUTY = auto()
    CHORD = auto()
    RISE = auto()
    FALL = auto()
    GLIDE = auto()


_BENDS = {"0": Op.CHORD, "1": Op.RISE, "2": Op.FALL, "3": Op.GLIDE}


class Command(NamedTuple):
    op: Op
    operands: tuple[int, ...] = ()
    instrument: Instrument | None = None  # of NOTE and MACROS


class Context(NamedTuple):
    """What a channel's earlier cells mean for its next one."""

    instrument: int = 0
    is_released: bool = False
    is_gliding: bool = False
    may_be_cut: bool = False


def _settings(cell: Cell, effects: dict[str, int]) -> list[Command]:
    commands = []
    if effects.get("G"):
        commands.append(Command(Op.DELAY, (min(effects["G"], MAX_DELAY) + 1,)))
    if cell.volume is not None:
        commands.append(Command(Op.VOLUME, (cell.volume,)))
    if "4" in effects:
        speed, depth = divmod(effects["4"], 16)
        commands.append(Command(Op.VIBRATO, (depth << 4 | speed,)))
    if "A" in effects:
        commands.append(Command(Op.FADE, (effects["A"],)))
    if "P" in effects:
        commands.append(Command(Op.DETUNE, (effects["P"] ^ 0x80,)))
    if "V" in effects:
        commands.append(Command(Op.DUTY, (effects["V"] & 3,)))
    return commands


class Translator:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.unrolled = cache(unrolled)

    def _instrument(self, context: Context, at_release: bool = False) -> Instrument:
        module, number = self.module, context.instrument
        return self.unrolled(module, number, is_released=context.is_released, at_release=at_release)

    def _note(self, cell: Cell, before: Context) -> tuple[list[Command], Context]:
        after = before if cell.instrument is None else before._replace(instrument=cell.instrument)
        if cell.note == cells.CUT:
            return [Command(Op.CUT)], after
        if cell.note is not None and cell.note != cells.RELEASE:
            after = after._replace(is_released=False, may_be_cut=False)
            return [Command(Op.NOTE, (cell.note,), self._instrument(after))], after
        if cell.note == cells.RELEASE and not before.is_released:
            after = after._replace(is_released=True)
            instrument = self._instrument(after, at_release=True)
            changes = [bool(run.values) for run in instrument.runs]
        elif after != before:  # the macros that the two instruments share run on
            old, new = (macros_of(self.module, each.instrument) for each in (before, after))
            instrument = self._instrument(after)
            changes = [a is not b for a, b in zip(old, new, strict=True)]
        else:
            return [], after
        mask = sum(changed << kind for kind, changed in enumerate(changes))
        return [Command(Op.MACROS, (mask,), instrument)] * bool(mask), after

    def commands(self, cell: Cell, context: Context) -> tuple[list[Command], Context]:
        effects = dict(cell.effects)
        commands = _settings(cell, effects)
        bend = next((letter for letter, _ in reversed(cell.effects) if letter in "0123QR"), "")
        if bend in _BENDS:
            commands.append(Command(_BENDS[bend], (effects[bend],)))
        elif bend and context.is_gliding:  # the note must not glide before it slides
            commands.append(Command(Op.GLIDE, (0,)))
        if bend:
            context = context._replace(is_gliding=bend == "3" and bool(effects[bend]))
        note, context = self._note(cell, context)
        if "V" in effects and is_steady(macros_of(self.module, context.instrument)[DUTY]):
            commands.append(Command(Op.MACROS, (1 << DUTY,), self._instrument(context)))  # it wins
        commands += note
        if bend in ("Q", "R"):
            speed, distance = divmod(effects[bend], 16)
            commands.append(
                Command(Op.SLIDE, (2 * speed + 1, distance * (1 if bend == "Q" else -1)))
            )
        if "S" in effects or (cell.note == cells.RELEASE and context.may_be_cut):
            commands.append(Command(Op.CUT_AFTER, (effects.get("S", -1) + 1 & 0xFF,)))
            context = context._replace(may_be_cut="S" in effects)
        return commands, context
