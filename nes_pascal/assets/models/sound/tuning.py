"""The trackers' scale, in the APU's periods."""

from functools import cache

from nes_pascal.cartridge.timing import CONSOLES, NTSC

NOTES = 96  # from C-0; note 45, A-3, is 440 Hz
MAX_PERIOD = 0x7FF


def period_of(note: float, console: str = NTSC) -> int:
    hertz = 440 * 2 ** ((note - 45) / 12)
    return min(round(CONSOLES[console].cpu_hertz / (16 * hertz) - 1), MAX_PERIOD)


PERIODS = [period_of(note) for note in range(NOTES)]


@cache
def _notes_by_period() -> dict[int, int]:
    return {period: note for note in range(NOTES) if (period := period_of(note)) < MAX_PERIOD}


def retuned(period: int, console: str) -> int:
    """From NTSC's. A note of the scale is worked out afresh, so that it is rounded only once."""
    if (note := _notes_by_period().get(period)) is not None:
        return period_of(note, console)
    return round((period + 1) * CONSOLES[console].cpu_hertz / CONSOLES[NTSC].cpu_hertz) - 1
