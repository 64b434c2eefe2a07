"""Plays a song's patterns in turn, until it ends or repeats."""

from nes_pascal.assets.formats.famistudio.channel import Channel
from nes_pascal.assets.formats.famistudio.drums import Drums
from nes_pascal.assets.formats.famistudio.project import Project
from nes_pascal.assets.formats.famistudio.score import Score
from nes_pascal.assets.formats.famistudio.text import Line
from nes_pascal.assets.models.sound.channels import CHANNELS
from nes_pascal.assets.models.sound.performance import Pace, Performance


def perform(project: Project, song: Line, *, may_loop: bool) -> Performance:
    score, performance = Score(project, song), Performance(may_loop=may_loop)
    channels = [
        *(Channel(score, performance, n) for n in range(len(CHANNELS))),
        Drums(score, performance),
    ]
    speed = score.speed
    place: int | None = 0
    while place is not None:
        if performance.is_complete(place, (speed, *(channel.state for channel in channels))):
            break
        for row in range(*score.starts[place : place + 2]):
            first, speed = performance.frames, score.speeds.get(row, speed)
            pace = Pace.of(speed, score.tempo) if project.has_rows else Pace(score.frames[row], 1)
            frames = performance.add_row(pace)
            if row in score.cues:
                performance.cues[first] = score.cues[row]
            for channel in channels:
                channel.take_row(row)
                channel.play(first, frames)
        place = place + 1 if place + 2 < len(score.starts) else score.loop
    return performance
