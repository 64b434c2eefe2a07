"""Writes a score as the patterns and order lists that runtime/sound/music_rows.inc reads."""

from itertools import pairwise

from nes_pascal.assets.models.sound.channels import CHANNELS
from nes_pascal.assets.models.sound.songs import Instrument, Order, Song
from nes_pascal.assets.pack.sound.commands import Command, Op
from nes_pascal.assets.pack.sound.score import Part, Score

SHORT_LENGTH, SHORT_VOLUME, SHORT_INSTRUMENT = 0x80, 0xC0, 0xD0
MAX_LENGTH = 64
_ENDS_A_CELL = (Op.NOTE, Op.CUT, Op.CUT_AFTER, Op.SLIDE)

# Songs share instruments, so only packing can number them. Until then a pattern holds, besides
# bytes, one of these two plus the instrument's place in the song's own list.
CHOOSES, NAMES = 0x10000, 0x20000


def words(values: tuple[int, ...] | list[int]) -> list[int]:
    return [byte for value in values for byte in value.to_bytes(2, "little")]


class _Writer:
    def __init__(self) -> None:
        self.instruments: dict[Instrument | None, int] = {}
        self.patterns: dict[tuple[int, ...], int] = {}
        self.chosen: Instrument | None = None

    def number(self, instrument: Instrument | None) -> int:
        return self.instruments.setdefault(instrument, len(self.instruments))

    def command(self, command: Command) -> list[int]:
        op, operands, instrument = command
        if op is Op.NOTE:
            is_new, self.chosen = instrument != self.chosen, instrument
            return [CHOOSES + self.number(instrument)] * is_new + [*operands]
        if op is Op.VOLUME:
            return [SHORT_VOLUME + operands[0]]
        if op is Op.MACROS:
            return [op, *operands, NAMES + self.number(instrument)]
        return [op, *(words(operands) if op is Op.TIMES else (each & 0xFF for each in operands))]

    def cell(self, commands: list[Command]) -> list[int]:
        codes: list[int] = []
        for command, following in pairwise([*commands, None]):
            assert command
            codes += [Op.THEN] * bool(following and command.op in _ENDS_A_CELL)
            codes += self.command(command)
        return codes + [Op.NOTHING] * (not commands or commands[-1].op not in _ENDS_A_CELL)

    def pattern(self, part: Part) -> int:
        """It relies on nothing that came before it, so that it can be shared."""
        starts = [0]
        for row in range(1, len(part)):
            starts += [row] * bool(part[row] or row - starts[-1] == MAX_LENGTH)
        codes: list[int] = []
        self.chosen, length = None, 0
        for start, end in pairwise([*starts, len(part)]):
            codes += [SHORT_LENGTH + end - start - 1] * (end - start != length)
            codes += self.cell(part[start])
            length = end - start
        return self.stored([*codes, Op.NEXT_PATTERN])

    def stored(self, codes: list[int]) -> int:
        return self.patterns.setdefault(tuple(codes), len(self.patterns))

    def order(self, score: Score, channel: int) -> Order:
        patterns, loop = [self.pattern(each[channel]) for each in score.passages], score.loop
        if loop is None:
            return Order([*patterns, self.stored([Op.STOP])], None)
        while loop and patterns[loop - 1] == patterns[-1]:  # the second time round is the same
            patterns.pop()
            loop -= 1
        return Order(patterns, loop)


def encode_song(name: str, path: str, score: Score) -> Song:
    writer = _Writer()
    orders = [writer.order(score, channel) for channel in range(len(CHANNELS))]
    depths = (
        command.operands[0] >> 4
        for parts in score.passages
        for part in parts
        for row in part
        for command in row
        if command.op is Op.VIBRATO
    )
    patterns, instruments = list(writer.patterns), list(filter(None, writer.instruments))
    return Song(
        name, path, words(score.times), orders, patterns, instruments, max(depths, default=0)
    )
