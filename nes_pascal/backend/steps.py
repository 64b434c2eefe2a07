"""Writes a routine's lines as text, with each Pascal line above the code that it became.

The text holds no line number and no asset's number, so edits elsewhere leave it alone.
"""

from collections.abc import Callable

from nes_pascal.backend.modes import LABEL, Line
from nes_pascal.cartridge.code import Step
from nes_pascal.debuginfo.owners import Spot

COMMENT_WIDTH = 100


def comment(text: str) -> str:
    """ca65 takes any bytes in a comment, but some editors and control characters do not."""
    text = text.strip()[:COMMENT_WIDTH]
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def steps_of(
    lines: list[Line], quoted: Callable[[Spot], str]
) -> tuple[list[Step], list[tuple[int, Spot]]]:
    """Also gives the offset at which the code of each Pascal line starts."""
    steps: list[Step] = []
    sources: list[tuple[int, Spot]] = []
    plain: list[str] = []
    last, offset, start = None, 0, 0

    for line in lines:
        opens_line = line.at and line.at != last
        stands_alone = line.use or line.is_local or line.mnemonic == LABEL
        if plain and (opens_line or stands_alone):
            steps.append(Step("\n".join(plain), offset - start))
            plain.clear()
        if opens_line and line.at:
            sources.append((offset, last := line.at))
            steps.append(Step(quoted(line.at), opens_line=True))
        if stands_alone:
            steps.append(_step(line))
        else:
            start = start if plain else offset
            plain.append(str(line))
        offset += line.mode.size
    return steps + [Step("\n".join(plain), offset - start)] * bool(plain), sources


def _step(line: Line) -> Step:
    return Step(
        str(line),
        line.size,
        line.use,
        branch=line.operand if line.is_local else "",
        label=line.operand if line.mnemonic == LABEL else "",
        in_full=list(map(_step, line.in_full)),
    )
