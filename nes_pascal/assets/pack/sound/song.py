"""Writes a performance as the blocks of a song."""

from collections import Counter
from contextlib import suppress
from itertools import accumulate, pairwise

from nes_pascal.assets.models.sound.channels import CHANNELS, NOISE
from nes_pascal.assets.models.sound.performance import Performance
from nes_pascal.assets.models.sound.samples import Hit
from nes_pascal.assets.models.sound.songs import Song, size_of
from nes_pascal.assets.pack.sound.hits import HIT_BYTES, hit_block, merged
from nes_pascal.assets.pack.sound.notes import MOST_DIFFERENT, Note, TooVaried, notes_of
from nes_pascal.assets.pack.sound.shapes import Blocks, contour_of, shapes_of
from nes_pascal.assets.pack.sound.timing import Steps, needs_pads, pads_block
from nes_pascal.assets.pack.sound.tracks import REST, WAIT, Event, Track
from nes_pascal.cartridge.memory_map import PRG_BYTES
from nes_pascal.diagnostics import Code, Failure, Location

SHORTER_SONG = "let it repeat more of its patterns, or split it into songs that play in turn"
MOST_HITS = WAIT
_FEW_PADS = 256  # in bytes


def _track(events: dict[int, Event], performance: Performance) -> Track:
    """The events go by frame."""
    loop = performance.loop.frame if performance.loop else performance.frames
    lead = [event for frame, event in events.items() if frame < loop]
    return Track(lead, list(events.values())[len(lead) :])


def _drums(performance: Performance, steps: Steps) -> tuple[Track, list[Hit]]:
    hits: dict[int, Hit] = {}
    last = steps.is_pad.rfind(0)
    for frame, hit in performance.hits.items():
        start = min(steps.first_from(frame), last)
        hits[start] = merged(hits.get(start), hit)
    numbers = {hit: number for number, hit in enumerate(dict.fromkeys(hits.values()))}
    cuts = {0, *hits, performance.loop.frame if performance.loop else 0, performance.frames}
    events = {
        start: Event(
            numbers[hits[start]] if start in hits else WAIT, steps.before[end] - steps.before[start]
        )
        for start, end in pairwise(sorted(cuts))
    }
    return _track(events, performance), list(numbers)


def _range_of(parts: list[list[Note]]) -> tuple[int, int]:
    pitches = {
        pitch
        for first, bends in {(note.pitch, note.bends) for part in parts[:NOISE] for note in part}
        if bends
        for pitch in accumulate((bend.semitones for bend in bends), initial=first)
    }
    return (min(pitches), max(pitches)) if pitches else (0, -1)


def _encoded(name: str, at: Location, performance: Performance, steps: Steps) -> Song:
    blocks, samples = Blocks(), list[bytes]()
    try:
        parts = [notes_of(performance, channel, steps) for channel in range(len(CHANNELS))]
    except TooVaried:
        message = f"one channel of this song plays its notes in more than {MOST_DIFFERENT:,} ways"
        raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, at, message, SHORTER_SONG) from None
    notes = [note for part in parts for note in part]
    shapes = shapes_of(notes, blocks)

    def event(note: Note) -> Event:
        if note.is_rest:
            return Event(REST, note.steps)
        return Event(note.pitch, note.steps, shapes[contour_of(note)])

    tracks = [_track({note.frame: event(note) for note in part}, performance) for part in parts]
    named = Counter(shape for track in tracks for shape in track.shapes).most_common()
    places = {shape: place for place, (shape, _) in enumerate(named)}
    table = blocks.add(tuple(code for shape in places for code in shape.record))
    hit_table = None
    if performance.hits:
        drums, hits = _drums(performance, steps)
        if len(hits) > MOST_HITS:
            message = (
                f"this song plays its samples in {len(hits)} ways, and the most is {MOST_HITS}"
            )
            hint = "each rate, offset and level counts; use fewer of them"
            raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, at, message, hint)
        tracks.append(drums)
        records = ((*hit_block(hit, samples), 0, 0)[:HIT_BYTES] for hit in hits)
        hit_table = blocks.add(tuple(code for record in records for code in record))
    numbers = [blocks.add(track.block(blocks.next, table, places)) for track in tracks]
    pads = blocks.add(pads_block(steps.lead, steps.loop, blocks.next)) if steps.has_pads else None
    needs = {
        "SAMPLES": bool(performance.hits),
        "PADDED_ROWS": steps.has_pads,
        "VIBRATO": any(note.opening.vibrato for note in notes),
        "CUES": any(note.opening.cue for note in notes),
        "SWEEPS": any(note.opening.sweep for note in notes),
    }
    return Song(
        name=name,
        path=at.path,
        blocks=list(blocks.numbers),
        samples=samples,
        tracks=numbers,
        shapes=table,
        hits=hit_table,
        pads=pads,
        notes=_range_of(parts),
        needs=[part for part, is_needed in needs.items() if is_needed],
        frames=performance.frames,
        first_time=performance.first_time or performance.frames,
        repeated=performance.repeated,
    )


def _size(song: Song) -> int:
    return sum(map(size_of, song.blocks))


def encode_song(name: str, at: Location, performance: Performance) -> Song:
    """Where the tempo changes, pads cannot loop, and may then cost more than they save."""
    song = _encoded(name, at, performance, Steps(performance))
    has_many_pads = song.pads is not None and size_of(song.blocks[song.pads]) > _FEW_PADS
    if has_many_pads and not needs_pads(performance):
        with suppress(Failure):
            plain = _encoded(name, at, performance, Steps(performance, may_pad=False))
            song = min(song, plain, key=_size)
    if _size(song) > PRG_BYTES:
        message = f"this song needs more than {PRG_BYTES} bytes, which no board can show at once"
        raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, at, message, SHORTER_SONG)
    return song
