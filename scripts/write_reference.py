"""Rewrites the tables of the manual that come from the code: the builtins and the error codes."""

import re
from pathlib import Path

from nes_pascal.builtins import GROUPS
from nes_pascal.diagnostics import Code

DOCS = Path(__file__).resolve().parents[1] / "docs"
_TABLE = re.compile(r"(<!-- table: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(name: str) -> str:
    if name == "codes":
        rows = [f"| {code} | {code.name.replace('_', ' ').capitalize()} |" for code in Code]
        return "\n".join(["| Code | Meaning |", "|---|---|", *rows, ""])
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
