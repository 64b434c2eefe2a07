"""Collects ca65 data for the sound driver. What is alike is stored once."""

from collections.abc import Iterable, Sequence

from nes_pascal.assets.models.sound.songs import Block, Song, Sound
from nes_pascal.cartridge.timing import consoles_of
from nes_pascal.diagnostics import Code, Failure, Location


class Data:
    """All of one `Data` must be in view together, since any part may refer to an earlier one."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.lines: list[str] = []
        self.labels: dict[object, str] = {}

    def add(self, label: str, values: Iterable[object], directive: str = ".byte") -> None:
        items = list(map(str, values))
        self.lines.append(f"{label}:")
        self.lines += [
            f"{directive} {','.join(items[n : n + 32])}" for n in range(0, len(items), 32)
        ]

    def export(self, label: str, values: Iterable[object], directive: str = ".byte") -> None:
        self.lines.append(f".export {label}")
        self.add(label, values, directive)

    def export_addresses(self, template: str, labels: list[str]) -> None:
        self.export(template.format("low"), labels, ".lobytes")
        self.export(template.format("high"), labels, ".hibytes")

    def shared(self, values: Sequence[object], directive: str = ".byte") -> str:
        """In the values, `{}` stands for their own label."""
        if (key := (directive, *values)) not in self.labels:
            label = self.labels[key] = f"{self.prefix}_{len(self.labels)}"
            own = [each.format(label) if isinstance(each, str) else each for each in values]
            self.add(label, own, directive)
        return self.labels[key]

    def block(self, block: Block, earlier: Sequence[str] = (), samples: Sequence[str] = ()) -> str:
        """Gives its label. Its links lead to those labels, or else to itself."""
        values: list[object] = []
        for code in block:
            if isinstance(code, int):
                values.append(code)
            elif code.is_sample:
                values.append(f"<(({samples[code.target]}+{code.offset})/64)")
            else:
                label = earlier[code.target] if code.target < len(earlier) else "{}"
                values += [f"{half}({label}{code.offset:+})" for half in "<>"]
        return self.shared(values)

    def taken(self) -> list[str]:
        """The lines since the last call."""
        lines, self.lines = self.lines, []
        return lines


def table_prefixes(region: str) -> dict[str, str]:
    """For each console that the ROM is for."""
    first, *others = consoles_of(region)
    return {first: "nes_"} | {console: f"nes_{console}_" for console in others}


def too_many(limit: int, what: str, last: Song | Sound, hint: str = "") -> Failure:
    message = f"with `{last.name}`, the program uses more than {limit} {what}"
    return Failure.of(Code.TOO_MUCH_MUSIC_OR_SOUND, Location(last.path), message, hint)
