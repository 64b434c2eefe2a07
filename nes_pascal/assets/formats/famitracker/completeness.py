"""Notices an export that was cut off.

FamiTracker and its forks leave empty patterns out, so a missing one proves nothing. But they and
FamiStudio write patterns in rising order with all their rows, and end with a closing comment.
"""

import re

from nes_pascal.assets.formats.famitracker.module import Module, Track
from nes_pascal.diagnostics import Code, Diagnostic

_OPENING = re.compile(r"\s*#.*text export", re.IGNORECASE)
_CLOSING = re.compile(r"\s*#\s*End of export", re.IGNORECASE)


def _lacking(module: Module, track: Track) -> str:
    named, last = {n for frame in track.order for n in frame}, max(track.patterns, default=-1)
    if lost := sorted(number for number in named if number > last):
        return f"pattern {lost[0]:02X}" + (f" and {len(lost) - 1} more" if lost[1:] else "")
    rows = max(track.patterns.get(last, ()), default=-1) + 1
    # A song that is written by hand has no opening comment, and may leave out its empty rows.
    if last in named and rows < track.rows and _OPENING.match(module.source.text):
        return f"the rows of pattern {last:02X} from {rows:02X} on"
    return ""


def cut_off(module: Module, track: Track) -> list[Diagnostic]:
    """The warning, if this song has lost its end."""
    lines = module.source.lines
    if track is not module.tracks[-1] or any(map(_CLOSING.match, lines[track.line :])):
        return []
    if not (lacking := _lacking(module, track)):
        return []
    at = module.locate(max(n for n, line in enumerate(lines, 1) if line.strip()))
    message = f"this export seems cut off: it ends without {lacking}, which the song plays"
    hint = "export it again; if what is missing should be silent, end it with `# End of export`"
    return [Diagnostic(Code.EXPORT_CUT_OFF, at, message, hint)]
