"""Cuts what one channel plays into notes.

Starting a note is not heard, since the driver writes only what has changed. So the cuts can go
anywhere, and they go where the pieces are most alike.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from nes_pascal.assets.models.sound.channels import NOISE, PULSE_1
from nes_pascal.assets.models.sound.performance import Mark, Performance
from nes_pascal.assets.models.sound.tones import SWEEP_STARTS, Tone
from nes_pascal.assets.models.sound.tuning import PERIODS
from nes_pascal.assets.pack.sound.envelopes import STEADY, Bend, pitch_envelope, tone_envelope
from nes_pascal.assets.pack.sound.timing import Steps

NO_SWEEP = 0x08
_METALLIC = 0x80
_NOTE_BYTES = 9  # about what one more costs, with a shape of its own
_WORTH_CUTTING = 24
MOST_DIFFERENT = 4096  # of one channel's notes, whatever their pitches


class TooVaried(Exception):
    """It has too many different notes to be worth packing further."""


class Opening(NamedTuple):
    """What a note does before its first step."""

    cue: int = 0
    vibrato: tuple[tuple[int, ...], int] | None = None  # a cycle or none, and where to start it
    sweep: int = 0
    is_swept: bool = False  # so the driver must leave its period alone


class Note(NamedTuple):
    frame: int
    steps: int
    pitch: int
    tones: bytes
    bends: tuple[Bend, ...]  # as far as anything is heard
    opening: Opening = Opening()

    @property
    def is_rest(self) -> bool:
        return not self.bends and self.opening == Opening()


class _Running(NamedTuple):
    """What a note leaves to the next."""

    cycle: tuple[int, ...] = ()
    phase: int = 0  # of the song's first frame, had it been running then
    is_swept: bool = False


def _running(heard: list[tuple[int, Tone]], frame: int) -> _Running:
    """A vibrato that begins or changes within a note is a part of its pitch envelope instead."""
    place, first = heard[0]
    if not any(cycle := first.vibrato) or len(cycle) == 1 or max(map(abs, cycle)) > 127:
        return _Running(is_swept=bool(first.sweep))
    start = first.phase - place
    if all(tone.vibrato is cycle and tone.phase == (start + n) % len(cycle) for n, tone in heard):
        return _Running(cycle, (start - frame) % len(cycle))
    return _Running()


def _pitches(
    heard: list[tuple[int, Tone]], channel: int, running: _Running
) -> list[tuple[int, int]]:
    """A note and an offset for each."""
    if channel == NOISE:
        return [(15 - tone.period, _METALLIC * tone.duty) for _, tone in heard]
    cycle = running.cycle
    return [
        (tone.note, tone.period - PERIODS[tone.note] - (cycle[tone.phase] if cycle else 0))
        for _, tone in heard
    ]


@lru_cache(maxsize=4096)
def _size(tones: bytes, bends: tuple[Bend, ...]) -> int:
    return len(tone_envelope(tones)) + len(pitch_envelope(bends)) if bends else 0


class _Cutter:
    def __init__(self, performance: Performance, channel: int, steps: Steps) -> None:
        self.part, self.channel, self.steps = performance.parts[channel], channel, steps
        cues = performance.cues if channel == PULSE_1 else {}
        last = steps.is_pad.rfind(0)
        self.cues = {min(steps.first_from(frame), last): cue for frame, cue in cues.items() if cue}
        starts = [n for n, tone in enumerate(self.part.tones) if tone.sweep & SWEEP_STARTS]
        self.sweeps = set(map(steps.first_from, starts))
        marks = self.part.marks
        self.turns = sorted({steps.first_from(n) for n in marks if marks[n] is Mark.TURN})
        self.cuts = {steps.first_from(n) for n in marks if marks[n] is Mark.NOTE}
        self.cuts |= {0, performance.frames, *self.cues, *self.sweeps}
        self.cuts |= {performance.loop.frame} if performance.loop else set()

    def note(self, start: int, end: int) -> tuple[Note, _Running | None]:
        """A rest leaves what is running as it is."""
        tones = self.part.tones[start:end]
        heard = [(place, tone) for place, tone in enumerate(tones) if tone.volume]
        shift = 0 if self.channel == NOISE else 64
        levels = bytes([tone.volume + shift * tone.duty for tone in tones])
        steps = self.steps.before[end] - self.steps.before[start]
        opening = Opening(self.cues.get(start, 0))
        if not heard:
            return Note(start, steps, 0, levels, (), opening), None
        running = _running(heard, start)
        if running.is_swept:
            sweep = heard[0][1].sweep & 0xFF if start in self.sweeps else 0
            heard, opening = [(0, heard[0][1])], opening._replace(sweep=sweep, is_swept=True)
        pitches = _pitches(heard, self.channel, running)
        bends, before = [STEADY] * (heard[-1][0] + 1), (pitches[0][0], 0)
        for number, pitch in enumerate(pitches):
            if pitch != before:
                semitones = pitch[0] - before[0]
                semitones = (semitones + 8) % 16 - 8 if self.channel == NOISE else semitones
                bends[heard[number][0] if number else 0] = Bend(semitones, pitch[1] - before[1])
                before = pitch
        return Note(start, steps, pitches[0][0], levels, tuple(bends), opening), running

    def pieces(self, start: int, end: int, turns: list[int]) -> list[tuple[Note, _Running | None]]:
        """The note whole, or cut at its turns if that is smaller."""
        whole = self.note(start, end)
        if not turns or (size := _size(whole[0].tones, whole[0].bends)) < _WORTH_CUTTING:
            return [whole]
        pieces = [self.note(*span) for span in pairwise([start, *turns, end])]
        sizes = (_size(*each) for each in {(note.tones, note.bends) for note, _ in pieces})
        return pieces if sum(each + _NOTE_BYTES for each in sizes) + len(pieces) < size else [whole]

    def notes(self) -> list[tuple[Note, _Running | None]]:
        found, turns, different = [], self.turns[::-1], set[object]()
        for start, end in pairwise(sorted(self.cuts)):
            within = []
            while turns and turns[-1] < end:
                within.append(turns.pop())
            pieces = self.pieces(start, end, [each for each in within if each > start])
            found += pieces
            different.update((note.tones, note.bends) for note, _ in pieces)
            if len(different) > MOST_DIFFERENT:
                raise TooVaried
        return found


def _opened(note: Note, running: _Running, befores: Sequence[_Running]) -> Note:
    """With the commands that lead from any of `befores` to `running`."""
    opening, cycle = note.opening, running.cycle
    if any((before.cycle, before.phase) != (cycle, running.phase) for before in befores):
        phase = (running.phase + note.frame) % len(cycle) if cycle else 0
        opening = opening._replace(vibrato=(cycle, phase))
    if not running.is_swept and any(before.is_swept for before in befores):
        opening = opening._replace(sweep=NO_SWEEP)
    return note._replace(opening=opening)


def notes_of(performance: Performance, channel: int, steps: Steps) -> list[Note]:
    pieces = _Cutter(performance, channel, steps).notes()
    at_the_end = next((running for _, running in reversed(pieces) if running), _Running())
    loop = performance.loop.frame if performance.loop else None
    notes, befores = [], [_Running()]
    for note, running in pieces:
        if note.frame == loop:
            befores.append(at_the_end)
        if running:
            if befores[1:] and at_the_end.cycle == running.cycle:  # the phase may as well run on
                befores[1] = at_the_end._replace(phase=running.phase)
            notes.append(_opened(note, running, befores))
            befores = [running]
        else:
            notes.append(note)
    return notes
