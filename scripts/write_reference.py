"""Rewrites the tables of the manual that come from the code: the builtins and the error codes."""

import difflib
import re
from pathlib import Path

from nes_pascal.builtins import GROUPS
from nes_pascal.diagnostics.explanations import Explanation, explanations

DOCS = Path(__file__).resolve().parents[1] / "docs"
_TABLE = re.compile(r"(<!-- table: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def section(entry: Explanation) -> str:
    text = f"\n### {entry.code}\n\n**{entry.title}.**\n{entry.about}\n"
    if not entry.has_example:
        return text
    failing, mended = (entry.example(mended, abridged=True) for mended in (False, True))
    lines = []
    for name in failing | mended:
        old, new = (each.get(name, "").splitlines() for each in (failing, mended))
        lines += [f"# {name}", *(line for line in difflib.ndiff(old, new) if line[0] != "?")]
    return "\n".join([text, "```diff", *lines, "```", ""])


def table(name: str) -> str:
    if name == "codes":
        return "".join(map(section, explanations().values()))
    rows = [
        f"| `{each.signature}` | {each.summary} | {'yes' * each.vblank_safe} |"
        for each in GROUPS[name]
    ]
    return "\n".join(["| Builtin | What it does | In vblank |", "|---|---|---|", *rows, ""])


def refreshed(page: str) -> str:
    return _TABLE.sub(lambda match: match[1] + table(match[2]) + match[3], page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")
