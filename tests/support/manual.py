"""The pages of the manual, and the examples in them."""

import re

from support.roms import ROOT

PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}


def blocks_in(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def assets_of(table, folder):
    """Those of a ROM's table in a manifest, as `support.roms.Rom` takes them."""

    def located(entry):
        if isinstance(entry, str):
            return folder / entry
        return entry | {
            key: folder / entry[key] for key in entry.keys() & {"file", "collision_map"}
        }

    kinds = table.keys() & {"screens", "sprites", "worlds", "sounds"}
    return {k: {name: located(entry) for name, entry in table[k].items()} for k in sorted(kinds)}
