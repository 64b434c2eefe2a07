"""Writes one channel's events as a track for runtime/sound/music_tracks.inc."""

from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from nes_pascal.assets.models.sound.songs import Block, Link, size_of
from nes_pascal.assets.pack.sound.shapes import Shape
from nes_pascal.assets.pack.sound.timing import tightened

WAIT, REST, END = 0x7D, 0x7E, 0x7F
SHORT_SHAPE, SHORT_LENGTH = 0x80, 0xC0
LENGTH, SHAPE, ECHO, JUMP = range(0xFC, 0x100)
SHAPE_BYTES, ECHO_BYTES = 4, 4
LONGEST = 255
_LEAST_ECHOES = (ECHO_BYTES + 1, 10, 24)  # in bytes; refusing short ones leaves longer ones to find
_SOURCES_TRIED = 12


class Event(NamedTuple):
    """In a track, it has only the length and shape that differ from the last."""

    code: int
    steps: int
    shape: Shape | None = None

    @property
    def size(self) -> int:
        return 1 + bool(self.steps) + bool(self.shape)


class Echo(NamedTuple):
    first: int
    events: int


def _in_reach(events: list[Event]) -> list[Event]:
    """A long one goes on in waits, and rests that follow each other are joined."""
    joined: list[Event] = []
    for event in events:
        if joined and joined[-1].code == event.code == REST:
            event = Event(REST, joined.pop().steps + event.steps)
        joined.append(event)
    return [
        Event(WAIT, min(event.steps - done, LONGEST))
        if done
        else event._replace(steps=min(event.steps, LONGEST))
        for event in joined
        for done in range(0, event.steps, LONGEST)
    ]


def _changes(events: list[Event]) -> list[Event]:
    steps, shape, found = 0, None, []
    for event in events:
        new_shape = None if event.shape == shape else event.shape
        found.append(Event(event.code, 0 if event.steps == steps else event.steps, new_shape))
        steps, shape = event.steps, event.shape or shape
    return found


def _with_echoes(events: list[Event], loop: int, least: int) -> dict[int, Event | Echo]:
    """By the place of each one's first event. An echo is of events that are spelt out."""
    numbers: dict[Event, int] = {}
    codes = [numbers.setdefault(event, len(numbers)) for event in events]
    sizes = [0, *accumulate(event.size for event in events)]
    spelt = [-1] * (len(events) + 1)
    sources: dict[tuple[int, ...], list[int]] = {}
    found: dict[int, Event | Echo] = {}
    place = 0
    while place < len(events):
        most = min(LONGEST, (loop if place < loop else len(events)) - place)
        best, alike = Echo(0, 0), sources.setdefault(tuple(codes[place : place + 3]), [])
        for first in alike[:_SOURCES_TRIED] + alike[_SOURCES_TRIED:][-_SOURCES_TRIED:]:
            count = 0
            while count < most and spelt[first + count] == codes[place + count]:
                count += 1
            best = Echo(first, count) if count > best.events else best
        if sizes[place + best.events] - sizes[place] >= least:
            found[place] = best
            place += best.events
        else:
            found[place], spelt[place] = events[place], codes[place]
            alike.append(place)
            place += 1
    return found


class Track:
    def __init__(self, lead: list[Event], loop: list[Event]) -> None:
        """Without a loop, the song ends."""
        lead, loop = _in_reach(lead), _in_reach(loop)
        if loop:
            lead, loop = tightened(lead, loop)
        self.loop = len(lead) if loop else None
        events = _changes(lead) + (_changes(loop) or [Event(END, 0)])
        tries = (_with_echoes(events, self.loop or 0, least) for least in _LEAST_ECHOES)
        self.items = min(
            tries,
            key=lambda items: sum(
                ECHO_BYTES if isinstance(n, Echo) else n.size for n in items.values()
            ),
        )

    @property
    def shapes(self) -> list[Shape]:
        """Each time that it names one."""
        return [
            each.shape for each in self.items.values() if isinstance(each, Event) and each.shape
        ]

    def block(self, number: int, table: int, places: Mapping[Shape, int]) -> Block:
        """`places` are those in the block `table`."""
        codes: list[int | Link] = []
        offsets, size = {}, 0
        for place, item in self.items.items():
            offsets[place] = size
            if isinstance(item, Echo):
                own: Block = ECHO, item.events, Link(number, offsets[item.first])
            else:
                own = *_length(item.steps), *_shape(item.shape, table, places), item.code
            codes += own
            size += size_of(own)
        return *codes, *(() if self.loop is None else (JUMP, Link(number, offsets[self.loop])))


def _length(steps: int) -> Block:
    if SHORT_LENGTH + steps > LENGTH:
        return LENGTH, steps
    return (SHORT_LENGTH + steps - 1,) if steps else ()


def _shape(shape: Shape | None, table: int, places: Mapping[Shape, int]) -> Block:
    if not shape:
        return ()
    if SHORT_SHAPE + places[shape] < SHORT_LENGTH:
        return (SHORT_SHAPE + places[shape],)
    return SHAPE, Link(table, SHAPE_BYTES * places[shape])


def idle_track(number: int) -> Block:
    return LENGTH, LONGEST, WAIT, JUMP, Link(number)
