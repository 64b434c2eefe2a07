"""Follows a song through its jumps and changes of speed, until it ends or repeats."""

from typing import NamedTuple

from nes_pascal.assets.models.sound.cells import EMPTY, Cell
from nes_pascal.assets.models.sound.channels import CHANNELS, NOISE
from nes_pascal.assets.models.sound.module import Module, Track, malformed
from nes_pascal.assets.pack.sound.commands import Command, Context, Op, Translator
from nes_pascal.diagnostics import Code, Failure

MAX_ROWS = 32768
FRAMES_A_MINUTE = 3600

Part = list[list[Command]]  # one channel's commands, row by row


class Pace(NamedTuple):
    speed: int
    tempo: int

    @property
    def times(self) -> tuple[int, int]:
        """What a row adds to the driver's clock, and what a frame takes from it."""
        if not self.tempo:
            return self.speed, 1
        tick, remainder = divmod(24 * self.tempo, self.speed)
        return FRAMES_A_MINUTE - remainder, min(max(tick, 1), FRAMES_A_MINUTE - remainder)


class Score(NamedTuple):
    times: tuple[int, int]
    passages: list[list[Part]]  # each is the rows of one frame that are played, by channel
    loop: int | None  # the passage that comes after the last


class _Player:
    def __init__(self, module: Module, track: Track) -> None:
        self.module = module
        self.track = track
        self.translator = Translator(module)
        self.pace = Pace(track.speed, track.tempo)
        self.contexts = [Context()] * len(CHANNELS)
        self.cells: dict[tuple[int, str], Cell] = {}

    def cell(self, channel: int, pattern: int, number: int) -> Cell:
        if not (row := self.track.patterns.get(pattern, {}).get(number)):
            return EMPTY
        if (key := (channel, row.cells[channel])) not in self.cells:
            self.cells[key] = self.module.read_cell(self.module, row, channel)
        return self.cells[key]

    def change_pace(self, effects: list[tuple[str, int]]) -> list[Command]:
        before = self.pace
        for value in (value for letter, value in effects if letter == "F"):
            if value >= self.module.split and self.pace.tempo:
                self.pace = self.pace._replace(tempo=value or 1)
            else:
                self.pace = self.pace._replace(speed=value or 1)
        return [Command(Op.TIMES, self.pace.times)] if self.pace != before else []

    def passage(self, frame: int, first: int) -> tuple[list[Part], tuple[int, int] | None]:
        """Also gives the frame and row that come next, unless the song stops."""
        order, rows = self.track.order, self.track.rows
        parts: list[Part] = [[] for _ in CHANNELS]
        following = (frame + 1) % len(order)
        for number in range(first, rows):
            row = [self.cell(channel, each, number) for channel, each in enumerate(order[frame])]
            for channel, part in enumerate(parts):
                cell, context = row[channel], self.contexts[channel]
                commands, self.contexts[channel] = (
                    ([], context) if cell == EMPTY else self.translator.commands(cell, context)
                )
                part.append(commands)
            effects = [each for cell in row for each in cell.effects]
            parts[NOISE][-1][:0] = self.change_pace(effects)
            if "C" in (last := dict(effects)):
                return parts, None
            if "B" in last:
                return parts, (min(last["B"], len(order) - 1), 0)
            if "D" in last:
                return parts, (following, min(last["D"], rows - 1))
        return parts, (following, 0)


def score_of(module: Module, track: Track) -> Score:
    at = module.locate(track.line)
    if not track.order:
        raise malformed(at, "this song has no ORDER line")
    player = _Player(module, track)
    score, rows = Score(player.pace.times, [], None), 0
    place: tuple[int, int] | None = (0, 0)
    seen: dict[object, int] = {}
    while place:
        state = place, player.pace, *player.contexts
        if state in seen:
            return score._replace(loop=seen[state])
        seen[state] = len(seen)
        parts, place = player.passage(*place)
        score.passages.append(parts)
        if (rows := rows + len(parts[0])) > MAX_ROWS:
            message = f"this song plays more than {MAX_ROWS:,} rows before it repeats"
            raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, at, message)
    return score
