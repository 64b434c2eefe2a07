"""Plays FamiTracker text the way version 0.4.6 does, a tick at a time, straight from its cells.

It shares nothing with the importer, and trusts its input.
"""

import math
from itertools import chain, islice, repeat

NAMES = ["C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-"]
DEPTHS = [1, 1.5, 2.5, 4, 5, 7, 10, 12, 14, 17, 22, 30, 44, 64, 96, 128]
PERIODS = [min(2047, round(1789773 / 16 / (55 * 2 ** ((n - 9) / 12)) - 1)) for n in range(96)]
SILENCE = [None] * 4
OPENING = 2  # the frames before the driver lets a song be heard


def height(depth, angle):
    step = min(angle % 32, 31 - angle % 32)
    return int(DEPTHS[depth] * math.sin(step / 16 * math.pi / 2))


class Sequence:
    def __init__(self, loop, release, setting, *items):
        self.loop, self.release, self.setting, self.items = loop, release, setting, items
        self.at, self.state = 0, "running" if items else "halted"

    def advance(self, released):
        value = self.items[self.at]
        self.at += 1
        if self.at in (self.release + 1, len(self.items)):
            if self.loop >= 0 and not (released and self.release >= 0):
                self.at = self.loop
            elif self.at == len(self.items):
                self.state = "ended"
            elif not released:
                self.at -= 1
        return value


class Channel:
    def __init__(self, number, macros, instruments):
        self.number, self.macros, self.instruments = number, macros, instruments
        self.sequences = [None] * 5
        self.gate = self.released = False
        self.waiting = self.cut_in = self.effect = None
        self.instrument = self.note = self.period = self.goal = self.amount = self.turn = 0
        self.slide = self.vibrato = self.angle = self.duty = self.default_duty = self.level = 0
        self.speed = self.tremolo = self.shiver = 0
        self.column, self.fine = 127, 128

    def pitch(self, note):
        return note | 16 if self.number == 3 else PERIODS[sorted((0, note, 95))[1]]

    def limited(self, period):
        return sorted((0, period, 2047))[1]

    def aim(self):
        self.note += self.amount % 16 * (1 if self.effect == "Q" else -1)
        self.goal, self.speed = self.pitch(self.note), self.amount // 16 * 2 + 1

    def cut(self):
        self.gate, self.period, self.goal = False, 0, 0

    def row(self, cell):
        if self.waiting:
            self.play(self.waiting[1])
        delay = next((int(word[1:], 16) for word in cell[3:] if word[0] == "G"), 0)
        self.waiting = [delay, cell] if delay else None
        if not delay:
            self.play(cell)

    def take_effect(self, letter, value):
        if letter in "0123QR":
            self.effect, self.amount = letter, value
            if letter in "QR":
                self.aim()
            elif letter != "0":
                self.speed, self.goal = value, self.goal * ((letter, value) != ("3", 0))
        elif letter == "7":
            self.tremolo, self.shiver = value, self.shiver if value else 0
        elif letter == "4":
            self.vibrato, self.angle = value, self.angle if value else 0
        elif letter == "A":
            self.slide = value
        elif letter == "P":
            self.fine = value
        elif letter == "S":
            self.cut_in = value
        elif letter == "V":
            self.duty = self.default_duty = value

    def play(self, cell):
        name, instrument, volume, *effects = cell
        is_note = name not in ("...", "---", "===")
        if name != "...":
            self.cut_in = None
        if is_note and self.effect in ("Q", "R"):
            self.effect = None
        for word in effects:
            if word != "...":
                self.take_effect(word[0], int(word[1:], 16))
        if volume != ".":
            self.column = 8 * int(volume, 16)
        before = self.instruments[self.instrument]
        if instrument != ".." and name not in ("---", "==="):
            self.instrument = int(instrument, 16)
        for kind, index in enumerate(self.instruments[self.instrument]):
            if is_note or index != before[kind]:
                self.sequences[kind] = Sequence(*self.macros.get((kind, index), (-1, -1, 0)))
        if is_note:
            self.strike(name)
        elif name == "---":
            self.cut()
            self.released = False
        elif name == "===" and not self.released:
            self.released = True
            for sequence in filter(None, self.sequences):
                if sequence.release >= 0 and sequence.state != "halted":
                    sequence.at, sequence.state = sequence.release, "running"
        if is_note and self.effect in ("Q", "R"):
            self.aim()

    def strike(self, name):
        is_noise = self.number == 3
        self.note = int(name[0], 16) if is_noise else NAMES.index(name[:2]) + 12 * int(name[2])
        self.note += 16 * is_noise
        glides = self.effect == "3" and self.speed
        self.goal = self.pitch(self.note) if glides else self.goal
        self.period = self.period if glides and self.period else self.pitch(self.note)
        self.gate, self.released = True, False
        self.level, self.duty, self.turn = 15, self.default_duty, self.turn * is_noise

    def bend(self):
        x, y = divmod(self.amount, 16)
        if self.effect == "0" and self.amount:
            self.period = self.limited(self.pitch(self.note + (0, x, y)[self.turn]))
            self.turn = 0 if self.turn == 1 and not y else (self.turn + 1) % 3
        elif self.effect in ("1", "2") and self.period:
            self.period = self.limited(self.period + self.speed * (int(self.effect) * 2 - 3))
        elif self.effect == "3" and self.goal:
            step = sorted((-self.speed, self.goal - self.period, self.speed))[1]
            self.period = self.limited(self.period + step)
        elif self.effect in ("Q", "R"):
            grows = (self.effect == "R") != (self.number == 3)
            self.period = self.limited(self.period + (self.speed if grows else -self.speed))
            if self.period > self.goal if grows else self.period < self.goal:
                self.period, self.goal, self.effect = self.limited(self.goal), 0, None

    def run_sequence(self, kind, sequence):
        if sequence.state == "ended":
            sequence.state = "halted"
            if (kind, sequence.setting) == (1, 1):
                self.period = self.limited(self.pitch(self.note))
        if sequence.state != "running":
            return
        value = sequence.advance(self.released)
        if kind == 0:
            self.level = value
        elif kind == 4:
            self.duty = value
        elif kind > 1:
            self.period = self.limited(self.period + value * (16 if kind == 3 else 1))
        else:
            note = value if sequence.setting == 1 else self.note + value
            self.note = note if sequence.setting == 2 else self.note
            self.period = self.limited(self.pitch(note))

    def tick(self):
        """The volume, period and duty that are heard, or None."""
        if self.waiting:
            self.waiting[0] -= 1
            if self.waiting[0] < 0:
                self.play(self.waiting[1])
                self.waiting = None
        if self.cut_in is not None:
            if not self.cut_in:
                self.cut()
            self.cut_in -= 1
        self.column = min(127, max(0, self.column - self.slide % 16) + self.slide // 16)
        self.angle = (self.angle + self.vibrato // 16) % 64
        self.shiver = (self.shiver + self.tremolo // 16) % 64
        self.bend()
        if not self.gate:
            return None
        for kind, sequence in enumerate(self.sequences):
            self.run_sequence(kind, sequence)
        if not (self.level and self.column):
            return None
        swing = height(self.vibrato % 16, self.angle)
        period = self.limited(
            self.period + (swing if self.angle > 31 else -swing) + 128 - self.fine
        )
        volume = self.level * (self.column // 8) // 15
        volume = max(volume - height(self.tremolo % 16, self.shiver // 2) // 2, 1)
        if self.number == 3:
            return volume, 15 - period % 16, self.duty % 2
        return (15, period, 0) if self.number == 2 else (volume, period, self.duty % 4)


class Song:
    def __init__(self, text, number=1):
        macros, instruments, tracks = {}, {}, 0
        self.order, self.cells, self.split = [], {}, 32
        for line in text.splitlines():
            command, *words = [word for word in line.split('"')[0].split() if word != ":"] or [""]
            tracks += command == "TRACK"
            if command == "MACRO":
                macros[int(words[0]), int(words[1])] = list(map(int, words[2:]))
            elif command == "INST2A03":
                instruments[int(words[0])] = list(map(int, words[1:]))
            elif command == "SPLIT":
                self.split = int(words[0])
            elif tracks != number:
                continue
            elif command == "TRACK":
                self.rows, self.speed, self.tempo = map(int, words)
            elif command == "ORDER":
                self.order.append([int(word, 16) for word in words[1:]])
            elif command == "PATTERN":
                pattern = int(words[0], 16)
            elif command == "ROW":
                for channel, cell in enumerate(line.split(":")[1:]):
                    self.cells[channel, pattern, int(words[0], 16)] = cell.split()
        self.channels = [Channel(n, macros, instruments) for n in range(4)]
        self.place, self.visited, self.repeats = (0, 0), set(), False

    def play_row(self):
        self.repeats |= self.place in self.visited
        self.visited.add(self.place)
        (frame, row), found = self.place, {}
        for number, pattern in enumerate(self.order[frame]):
            cell = self.cells.get((number, pattern, row), ["...", "..", "."])
            if number < 4:
                self.channels[number].row(cell)
            for letter, value in ((w[0], int(w[1:], 16)) for w in cell[3:] if w != "..."):
                found[letter] = value
                if letter == "F":
                    is_tempo = value >= self.split and self.tempo
                    setattr(self, "tempo" if is_tempo else "speed", max(value, 1))
        if "C" in found:
            self.place = None
        elif "B" in found:
            self.place = min(found["B"], len(self.order) - 1), 0
        elif "D" in found or row + 1 == self.rows:
            self.place = (frame + 1) % len(self.order), min(found.get("D", 0), self.rows - 1)
        else:
            self.place = frame, row + 1

    def ticks(self):
        """What each channel sounds, until the song stops."""
        due = 0
        while due > 0 or self.place:
            if due <= 0:
                self.play_row()
                due += 3600 - 24 * self.tempo % self.speed if self.tempo else self.speed
            due -= 24 * self.tempo // self.speed or 1
            yield [channel.tick() for channel in self.channels]

    def heard(self, frames):
        """From the NMI that takes the request."""
        return list(islice(chain([SILENCE] * OPENING, self.ticks(), repeat(SILENCE)), frames))

    def once_through(self):
        ticks = []
        for tick in self.ticks():
            if self.repeats:
                break
            ticks.append(tick)
        return ticks
