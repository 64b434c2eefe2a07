"""Joins JavaScript modules into one script, as a page that is opened from a disk can load none.

It knows only the forms of `import` and `export` that these modules use, and refuses any other.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[\w,\s]+\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function) (\w+))", re.MULTILINE)
_ANY_OTHER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def bundled(entry: Path) -> str:
    modules: dict[Path, str] = {}  # each after those that it imports

    def include(path: Path) -> str:
        """Gives the constant that holds its exports."""
        name = f"{path.parent.name}_{path.stem}".replace("-", "_")

        def imported(line: re.Match[str]) -> str:
            other = include((path.parent / line[2]).resolve())
            return f"const {line[1].replace(' as ', ': ')} = {other};"

        if path not in modules:
            text = _IMPORT.sub(imported, path.read_text(encoding="utf-8"))
            exports = ", ".join(each[2] for each in _EXPORT.finditer(text))
            text = _EXPORT.sub(r"\1", text)
            if other := _ANY_OTHER.search(text):
                raise ValueError(f"{path} cannot be bundled: {other[0]}")
            modules[path] = f"const {name} = (() => {{\n{text}return {{ {exports} }};\n}})();\n"
        return name

    include(entry.resolve())
    return "\n".join(['"use strict";', *modules.values()])
