"""Diagnostics as text, in the `path:line:column:` form that editors parse."""

from collections.abc import Iterable, Sequence

from nes_pascal.diagnostics.messages import Diagnostic, Location

QUOTED_WIDTH = 120
LISTED_ROMS = 4
BOLD, RED, YELLOW, CYAN = "1", "1;31", "1;33", "36"


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal or an assembler would act on."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def for_roms(diagnostic: Diagnostic, names: Sequence[str]) -> Diagnostic:
    """With a last line that names the ROMs, since one file may be a part of several."""
    if not names:
        return diagnostic
    listed = ", ".join(f"`{name}`" for name in names[:LISTED_ROMS])
    more = f" and {len(names) - LISTED_ROMS} more" if len(names) > LISTED_ROMS else ""
    note = f"in {'ROMs' if len(names) > 1 else 'ROM'} {listed}{more}"
    return diagnostic._replace(hint=f"{diagnostic.hint}\n{note}" if diagnostic.hint else note)


def render(diagnostics: Iterable[Diagnostic], color: bool = False) -> str:
    return "".join(_render(diagnostic, color) for diagnostic in diagnostics)


def _render(diagnostic: Diagnostic, color: bool) -> str:
    def paint(style: str, text: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if color else text

    at = diagnostic.location
    tone = RED if diagnostic.severity == "error" else YELLOW
    where = paint(BOLD, f"{printable(at.path)}:{at.line}:{at.column}:")
    label = paint(tone, f"{diagnostic.severity} {diagnostic.code}:")
    lines = [f"{where} {label} {printable(diagnostic.message)}"]
    if at.text.strip():
        text, marker = _quote(at)
        lines += [f"{at.line:5} | {text}", f"      | {paint(tone, marker)}"]
    lines += [f"  {paint(CYAN, printable(line))}" for line in diagnostic.hint.splitlines()]
    return "\n".join(lines) + "\n"


def _quote(at: Location) -> tuple[str, str]:
    start = 0 if at.column < QUOTED_WIDTH else at.column - QUOTED_WIDTH // 2
    text = printable(at.text[start : start + QUOTED_WIDTH]).rstrip()
    indent = at.column - 1 - start
    return text, " " * indent + "^" * max(1, min(at.length, len(text) - indent))
