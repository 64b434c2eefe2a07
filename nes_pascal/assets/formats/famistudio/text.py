"""Reads the lines of a FamiStudio text export, such as `Note Time="0" Value="C4"`, into a tree."""

import re

from nes_pascal.diagnostics import Code, Failure, Location, Source

MAX_LINES = 200_000
_ATTRIBUTE = re.compile(r'\s*([^"=\s]+)\s*=\s*"((?:""|[^"])*+)"')
_NOTE = re.compile(r"([A-G]#?)([0-7])")
_NAMES = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"]
# By kind, what a line can belong to. Before version 4.1, samples were mapped for the whole project.
_PARENTS = {
    **dict.fromkeys(("DPCMSample", "Instrument", "Arpeggio", "Song"), ("Project",)),
    "DPCMMapping": ("Instrument", "Project"),
    "Envelope": ("Instrument",),
    **dict.fromkeys(("PatternCustomSettings", "Channel"), ("Song",)),
    **dict.fromkeys(("Pattern", "PatternInstance"), ("Channel",)),
    "Note": ("Pattern",),
}


class Line:
    def __init__(self, source: Source, number: int) -> None:
        self.source, self.number = source, number
        text = source.lines[number - 1]
        self.kind = text.split(None, 1)[0]
        self.values: dict[str, str] = {}
        self.children: list[Line] = []
        place = text.index(self.kind) + len(self.kind)
        while match := _ATTRIBUTE.match(text, place):
            self.values[match[1]], place = match[2].replace('""', '"'), match.end()
        if text[place:].strip():
            raise self.failure('this line is not a word and then pairs such as `Time="0"`')

    @property
    def at(self) -> Location:
        text = self.source.lines[self.number - 1][:200].rstrip()
        indent = len(text) - len(text.lstrip())
        return Location(self.source.path, self.number, indent + 1, len(text) - indent, text)

    def failure(self, message: str) -> Failure:
        return Failure.of(Code.BAD_FAMISTUDIO_FILE, self.at, message, "export the project again")

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def text(self, key: str) -> str:
        if key not in self.values:
            raise self.failure(f"this line has no `{key}`")
        return self.values[key]

    def is_true(self, key: str, usually: bool = False) -> bool:
        return self.values[key].lower() == "true" if key in self else usually

    def wholes(self, key: str, low: int, high: int, separator: str = ",") -> list[int]:
        words = [word.strip() for word in self.text(key).split(separator)]
        for word in words:
            if not (re.fullmatch("-?[0-9]{1,7}", word) and low <= int(word) <= high):
                raise self.failure(f"`{key}` has `{word[:20]}`, and must be from {low} to {high}")
        return list(map(int, words))

    def whole(self, key: str, low: int, high: int, usually: int | None = None) -> int:
        return (
            usually
            if usually is not None and key not in self
            else self.wholes(key, low, high, "\n")[0]
        )

    def optional(self, key: str, low: int, high: int) -> int | None:
        return self.whole(key, low, high) if key in self else None

    def pitch(self, key: str) -> int:
        """From C0, which is FamiTracker's C-0."""
        match = _NOTE.fullmatch(self.text(key))
        if not (match and match[1] in _NAMES):
            raise self.failure(f"`{self.text(key)[:20]}` is not a note from C0 to B7")
        return _NAMES.index(match[1]) + 12 * int(match[2])

    def all(self, kind: str) -> list["Line"]:
        return [child for child in self.children if child.kind == kind]

    def by_name(self, kind: str) -> dict[str, "Line"]:
        return {child.text("Name"): child for child in self.all(kind)}

    def named(self, key: str, choices: dict[str, "Line"]) -> "Line":
        if (name := self.text(key)) not in choices:
            raise self.failure(f"the file has no {key.lower()} named `{name[:60]}`")
        return choices[name]


def is_a_project(source: Source) -> bool:
    return bool(re.match(r"\s*Project(\s|$)", source.text))


def read_project(source: Source) -> tuple[Line, list[Line]]:
    """Also gives the lines of unknown kinds."""
    if len(source.lines) > MAX_LINES:
        message = f"this has more than {MAX_LINES:,} lines"
        raise Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, Location(source.path), message)
    project, *lines = (Line(source, n) for n, text in enumerate(source.lines, 1) if text.strip())
    opened, unknown = [project], []
    for line in lines:
        if line.kind not in _PARENTS:
            unknown.append(line)
            continue
        while opened and opened[-1].kind not in _PARENTS[line.kind]:
            opened.pop()
        if not opened:
            raise line.failure(f"this line must come under a `{_PARENTS[line.kind][0]}` line")
        opened[-1].children.append(line)
        opened.append(line)
    return project, unknown
