"""Follows a song through its jumps and changes of speed, until it ends or repeats."""

from typing import NamedTuple

from nes_pascal.assets.formats.famitracker.cells import EMPTY, Cell, read_cell
from nes_pascal.assets.formats.famitracker.channel import Channel
from nes_pascal.assets.formats.famitracker.drums import Drums
from nes_pascal.assets.formats.famitracker.module import Module, Track, malformed
from nes_pascal.assets.models.sound.channels import CHANNELS
from nes_pascal.assets.models.sound.performance import MOST_FRAMES, Pace, Performance
from nes_pascal.diagnostics import Code, Failure

MAX_ROWS = 32768
USUAL_SPEED = 6
GROOVES = 32

Place = tuple[int, int]  # a frame of the order, and a row


class Timing(NamedTuple):
    speed: int
    tempo: int
    groove: tuple[int, ...] = ()  # the speeds of the rows to come, in turn

    def next_row(self) -> "Timing":
        if not (groove := self.groove):
            return self
        return Timing(groove[0], self.tempo, (*groove[1:], groove[0]))


class _Player:
    def __init__(self, module: Module, track: Track, performance: Performance) -> None:
        self.module, self.track, self.performance = module, track, performance
        self.channels: list[Channel | Drums] = [
            *(Channel(module, performance, number) for number in range(len(CHANNELS))),
            Drums(module, performance),
        ]
        self.timing = Timing(track.speed or 1, track.tempo)
        if any(module.tracks[n - 1] is track for n in module.grooved if n <= len(module.tracks)):
            self.timing = Timing(USUAL_SPEED, track.tempo, self.groove(track.speed))
        self.cells: dict[tuple[int, str], Cell] = {}

    def groove(self, number: int) -> tuple[int, ...]:
        return tuple(self.module.grooves.get(number % GROOVES, ()))

    def cell(self, channel: int, pattern: int, number: int) -> Cell:
        if not (row := self.track.patterns.get(pattern, {}).get(number)):
            return EMPTY
        if (key := (channel, row.cells[channel])) not in self.cells:
            self.cells[key] = read_cell(self.module, row, channel)
        return self.cells[key]

    def change_timing(self, effects: list[tuple[str, int]]) -> None:
        timing = self.timing.next_row()
        for letter, value in effects:
            if letter == "O" and (groove := self.groove(value)):
                timing = timing._replace(groove=groove).next_row()
            elif letter == "F" and value >= self.module.split and timing.tempo:
                timing = timing._replace(tempo=value or 1)
            elif letter == "F":
                timing = Timing(value or 1, timing.tempo)
        self.timing = timing

    def passage(self, frame: int, first: int) -> Place | None:
        """Plays to the end of a pattern. Gives what comes next, unless the song stops."""
        order, rows = self.track.order, self.track.rows
        following = (frame + 1) % len(order)
        for number in range(first, rows):
            row = [self.cell(channel, each, number) for channel, each in enumerate(order[frame])]
            effects = [each for cell in row for each in cell.effects]
            self.change_timing(effects)
            frames = self.performance.add_row(Pace.of(self.timing.speed, self.timing.tempo))
            self.check_length()
            for channel, cell in zip(self.channels, row, strict=False):
                channel.take_row(cell)
                channel.play(frames)
            if "C" in (last := dict(effects)):
                return None
            if "B" in last:
                return min(last["B"], len(order) - 1), 0
            if "D" in last:
                return following, min(last["D"], rows - 1)
        return following, 0

    def check_length(self) -> None:
        performance = self.performance
        times = 1 if performance.first_time is None else 4  # a later time round may be slower
        if len(performance.paces) > times * MAX_ROWS or performance.frames > times * MOST_FRAMES:
            message = f"this song plays more than {MAX_ROWS:,} rows, or an hour, before it repeats"
            at = self.module.locate(self.track.line)
            raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, at, message)


def perform(module: Module, track: Track, *, may_loop: bool) -> Performance:
    if not track.order:
        raise malformed(module.locate(track.line), "this song has no ORDER line")
    performance = Performance(may_loop=may_loop)
    player = _Player(module, track, performance)
    place: Place | None = (0, 0)
    while place:
        state = player.timing, *(channel.state for channel in player.channels)
        if performance.is_complete(place, state):
            break
        place = player.passage(*place)
    return performance
