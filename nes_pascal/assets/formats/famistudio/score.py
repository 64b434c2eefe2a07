"""Lays a song's patterns end to end. In FamiStudio's own tempo, a row is one frame or two."""

import re
from bisect import bisect_right
from functools import cache
from itertools import accumulate, cycle, islice

from nes_pascal.assets.formats.famistudio.project import STOP, Note, Project
from nes_pascal.assets.formats.famistudio.text import Line
from nes_pascal.assets.models.sound.performance import MOST_FRAMES
from nes_pascal.diagnostics import Code, Failure

CHANNELS = ("Square1", "Square2", "Triangle", "Noise", "DPCM")
_LONGEST_SLIDE = 256  # in rows
_USUAL_TEMPO = 150
_CUE = re.compile(r"\bcue *([0-9]{1,3})\b", re.IGNORECASE)


def _row_frames(line: Line, length: str) -> list[int]:
    """A groove lists the frames of each note in turn. A longer note has a frame of padding."""
    least = line.whole("NoteLength", 1, 32)
    groove = line.wholes("Groove", least, least + 1, "-") if "Groove" in line else [least]
    padded = {"Beginning": 0, "End": least}.get(
        line.values.get("GroovePaddingMode", ""), least // 2
    )
    pads = [frames > least and n == padded for frames in groove for n in range(frames)]
    count, rows = least * line.whole(length, 1, 2048), [1]
    for is_pad in islice(cycle(pads), 1, None):
        if is_pad:
            rows[-1] += 1
        elif len(rows) < count:
            rows.append(1)
        else:
            break
    return rows


class Score:
    def __init__(self, project: Project, song: Line) -> None:
        self.project, self.song = project, song
        self.frames: list[int] = []  # of each row, in FamiStudio's own tempo
        self.starts = [0]  # the first row of each pattern, and the end
        custom = {each.whole("Time", 0, 255): each for each in song.all("PatternCustomSettings")}
        for place in range(song.whole("Length", 1, 256)):
            self._add_pattern(
                *((custom[place], "Length") if place in custom else (song, "PatternLength"))
            )
        self.rows = self.starts[-1]
        loop = song.whole("LoopPoint", -1, 255, 0)
        self.loop = loop if 0 <= loop < len(self.starts) - 1 else None
        self.cues: dict[int, int] = {}  # by row, as are each channel's notes
        self.notes: list[dict[int, Note]] = [{} for _ in CHANNELS]
        self.speeds: dict[int, int] = {}
        for channel in song.all("Channel"):
            self._add_channel(channel)
        self.tempo = song.whole("FamiTrackerTempo", 1, 255, _USUAL_TEMPO)
        self.speed = speed = song.whole("FamiTrackerSpeed", 1, 255, 6)
        lengths: list[float] = [*self.frames]
        for row in range(self.rows if project.has_rows else 0):
            speed = self.speeds.get(row, speed)
            lengths.append(speed * _USUAL_TEMPO / self.tempo)
        self.times = [0.0, *accumulate(lengths)]
        self._refuse_beyond(self.times[-1])
        self.ends = [
            sorted(row for row, note in notes.items() if _ends_a_slide(note))
            for notes in self.notes
        ]
        self.volumes = [
            sorted(row for row, note in notes.items() if note.volume is not None)
            for notes in self.notes
        ]

    def _refuse_beyond(self, frames: float) -> None:
        if frames > MOST_FRAMES:
            message = "this song plays for more than an hour before it repeats"
            raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, self.song.at, message)

    def _add_pattern(self, line: Line, length: str) -> None:
        if self.project.has_rows:
            self.starts.append(self.starts[-1] + line.whole(length, 1, 2048))
        else:
            self.frames += _row_frames(line, length)
            self.starts.append(len(self.frames))
        self._refuse_beyond(self.starts[-1])

    def _add_channel(self, channel: Line) -> None:
        kind, patterns = channel.text("Type"), channel.by_name("Pattern")

        @cache
        def notes_of(pattern: Line) -> dict[int, Note]:
            return {n.whole("Time", 0, 0xFFFF): self.project.note(n) for n in pattern.all("Note")}

        for instance in channel.all("PatternInstance"):
            place, pattern = instance.whole("Time", 0, 255), instance.named("Pattern", patterns)
            if place >= len(self.starts) - 1:
                continue
            start, end = self.starts[place : place + 2]
            notes = {start + n: note for n, note in notes_of(pattern).items() if start + n < end}
            self.speeds |= {
                row: note.speed or 1 for row, note in notes.items() if note.speed is not None
            }
            if (cue := _CUE.search(pattern.text("Name"))) and int(cue[1]) <= 0xFF:
                self.cues[start] = int(cue[1])
            if kind in CHANNELS:
                self.notes[CHANNELS.index(kind)] |= notes
            elif notes:
                message = "an expansion chip's channels are not played"
                self.project.warn(channel, message, Code.CHANNEL_NOT_PLAYED)

    def _next(self, rows: list[int], row: int, most: int) -> int:
        following = rows[bisect_right(rows, row) :][:1]
        return min(*following, row + most, self.rows)

    def slide_frames(self, channel: int, row: int) -> float:
        note = self.notes[channel][row]
        if note.cut_delay is not None:
            return note.cut_delay
        end = self._next(
            self.ends[channel], row, min(note.duration or _LONGEST_SLIDE, _LONGEST_SLIDE)
        )
        following = self.notes[channel].get(end, Note())
        delays = [each for each in (following.delay, following.cut_delay) if each is not None]
        return self.times[end] - self.times[row] + min(delays, default=0) - (note.delay or 0)

    def fade_frames(self, channel: int, row: int) -> float:
        end = self._next(self.volumes[channel], row, _LONGEST_SLIDE)
        delays = [self.notes[channel].get(each, Note()).delay or 0 for each in (row, end)]
        return self.times[end] - self.times[row] + delays[1] - delays[0]


def _ends_a_slide(note: Note) -> bool:
    return note.is_musical or note.value == STOP or note.cut_delay is not None
