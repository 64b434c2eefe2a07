"""Finds a song's shapes: the pairs of envelopes that its notes play.

A note can play the beginning of a longer note's shape, so the longest go first.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from nes_pascal.assets.models.sound.songs import Block, Link
from nes_pascal.assets.pack.sound import envelopes
from nes_pascal.assets.pack.sound.envelopes import STEADY, Bend, Command
from nes_pascal.assets.pack.sound.notes import Note, Opening

_MUTE = -0x4000  # as an offset; a channel that comes back in the middle of a sweep stays silent

Contour = tuple[bytes, tuple[Bend, ...], Opening]


class Blocks:
    def __init__(self) -> None:
        self.numbers: dict[Block, int] = {}

    @property
    def next(self) -> int:
        """For a block that links to itself."""
        return len(self.numbers)

    def add(self, block: Block) -> int:
        return self.numbers.setdefault(block, len(self.numbers))


class Shape(NamedTuple):
    tone: int  # these are blocks
    pitch: int | None

    @property
    def record(self) -> Block:
        return Link(self.tone, -1), *((0, 0) if self.pitch is None else [Link(self.pitch, -1)])


def contour_of(note: Note) -> Contour:
    return note.tones, note.bends, note.opening


def _opening(opening: Opening, blocks: Blocks) -> Block:
    codes: list[int | Link] = []
    if opening.cue:
        codes += [int(Command.SET_CUE), opening.cue]
    if opening.vibrato:
        cycle, phase = opening.vibrato
        address = [Link(blocks.add(envelopes.vibrato_envelope(cycle)), phase - 1)] if cycle else []
        codes += [int(Command.SET_VIBRATO), *(address or (0, 0))]
    if opening.sweep:
        codes += [int(Command.SET_SWEEP), opening.sweep]
    return tuple(codes)


def _pitch_block(bends: tuple[Bend, ...], opening: Opening, blocks: Blocks) -> int | None:
    if opening == Opening() and all(bend == STEADY for bend in bends):
        return None
    body = envelopes.pitch_envelope(bends) if bends else (int(Command.END),)
    if opening.is_swept:
        first = body[:-1] if opening.sweep else ()
        body = *first, *map(int, envelopes.far_offset(_MUTE)), int(Command.END)
    return blocks.add(_opening(opening, blocks) + body)


def _longest_beginning(texts: Iterable[str]) -> dict[str, str]:
    """For each, one that begins with it and begins no other."""
    found, longer = {}, ""
    for text in sorted(texts, reverse=True):
        found[text] = longer = longer if longer.startswith(text) else text
    return found


def shapes_of(notes: list[Note], blocks: Blocks) -> dict[Contour, Shape]:
    """Envelopes are compared as text, with a letter for each frame."""
    counts = Counter(contour_of(note) for note in notes if not note.is_rest)
    letters: dict[object, str] = {}
    texts = {}
    for contour in counts:
        tones, bends, opening = contour
        pitch = (letters.setdefault(each, chr(len(letters))) for each in (opening, *bends))
        texts[contour] = tones.decode("latin-1"), "".join(pitch)
    leaders: dict[tuple[str, str], list[Contour]] = {}  # by how they start
    leader_of, uses = {}, Counter[Contour]()
    for contour in sorted(counts, key=lambda each: -len(each[0])):
        tone, pitch_text = texts[contour]
        alike = leaders.setdefault((tone[:1], pitch_text[:1]), [])
        fitting = [
            each
            for each in alike
            if texts[each][0].startswith(tone) and texts[each][1].startswith(pitch_text)
        ]
        alike += [] if fitting else [contour]
        leader_of[contour] = leader = max(fitting, key=uses.__getitem__, default=contour)
        uses[leader] += counts[contour]
    whole_tones = _longest_beginning(texts[each][0] for each in uses)
    whole_pitches = _longest_beginning(texts[each][1] for each in uses)
    by_pitch = {texts[each][1]: each for each in uses}
    shapes = {}
    for leader in uses:
        tone, pitch_text = texts[leader]
        is_steady = all(bend == STEADY for bend in leader[1])
        _, bends, opening = leader if is_steady else by_pitch[whole_pitches[pitch_text]]
        tone_block = blocks.add(envelopes.tone_envelope(whole_tones[tone].encode("latin-1")))
        shapes[leader] = Shape(tone_block, _pitch_block(bends, opening, blocks))
    return {contour: shapes[leader] for contour, leader in leader_of.items()}
