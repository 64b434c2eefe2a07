"""What each code means, with an example. `explain`, the manual and the tests all read these files.

An entry has `about`, and an example unless no file can cause the error. The example is made of:

    declare, main   parts of `game.pas`; `nes.run` is added unless `main` mentions it
    rom             lines of the manifest, under `[rom.game]`
    files           other files by name, or one of those two in full
    command         what to run, if `nes-pascal check` would not meet the error

In any of them, `<<this|that>>` fails as this and is mended as that, `»` is where the message
points, and `{{3:A#, }}` is `A0, A1, A2, ` (`#+` counts from 1), shown to readers with a gap.
"""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from textwrap import indent
from types import MappingProxyType
from typing import Any, NamedTuple

import tomli

from nes_pascal.diagnostics.codes import Code

PROGRAM, MANIFEST, COMMAND = "game.pas", "nes-pascal.toml", "command"
POINTER = "»"
_CHOICE = re.compile(r"<<(.*?)\|(.*?)>>", re.DOTALL)
_REPEAT = re.compile(r"\{\{(\d+):(.*?)\}\}", re.DOTALL)
_SPELLINGS = {word.lower(): word for word in ("RAM", "ROM", "CHR", "JSON", "TOML", "FamiTracker")}
_SPELLINGS |= {"color": "colour", "colors": "colours", "tiled": "Tiled"}


def _repeated(match: re.Match[str], abridged: bool) -> str:
    count, text = int(match[1]), match[2]
    copies = [text.replace("#+", str(n + 1)).replace("#", str(n)) for n in range(count)]
    gap = f"... {count} in all ..." + ("\n" if text.endswith("\n") else " ")
    return copies[0] + gap + copies[-1] if abridged else "".join(copies)


class Explanation(NamedTuple):
    code: Code
    about: str
    declare: str = ""
    main: str = ""
    rom: str = ""
    files: Mapping[str, str] = MappingProxyType({})
    command: str = ""

    @property
    def title(self) -> str:
        title = " ".join(_SPELLINGS.get(word, word) for word in self.code.name.lower().split("_"))
        return title[0].upper() + title[1:]

    @property
    def has_example(self) -> bool:
        return any((self.declare, self.main, self.rom, self.files, self.command))

    def _templates(self, abridged: bool) -> dict[str, str]:
        """A reader is spared the files that have nothing to do with it."""
        statements = [self.main, "" if "nes.run" in self.main.replace(POINTER, "") else "nes.run;"]
        body = indent("\n".join(filter(None, statements)), "    ")
        texts = {}
        if self.declare or self.main or not abridged:
            parts = ("program Game;", self.declare, "begin", body, "end.")
            texts[PROGRAM] = "\n".join(filter(None, parts))
        if self.rom or not abridged:
            texts[MANIFEST] = f'[rom.game]\nsource = "{PROGRAM}"\n{self.rom}'
        command = {COMMAND: f"nes-pascal {self.command}"} if self.command else {}
        return texts | dict(self.files) | command

    def example(self, mended: bool, abridged: bool = False) -> dict[str, str]:
        """Each file's text, and any command. Only a whole failing example keeps its pointer."""
        texts = {}
        for name, text in self._templates(abridged).items():
            text = _CHOICE.sub(lambda match: match[1 + mended], text)
            text = _REPEAT.sub(lambda match: _repeated(match, abridged), text)
            text = text.replace(POINTER, "") if mended or abridged else text
            if lines := [line.rstrip() for line in text.splitlines() if line.strip()]:
                texts[name] = "\n".join([*lines, ""])
        return texts


@cache
def explanations() -> dict[str, Explanation]:
    entries: dict[str, Any] = {}
    for path in Path(__file__).parent.glob("*.toml"):
        entries |= tomli.loads(path.read_text(encoding="utf-8"))
    return {code: Explanation(Code(code), **entries[code]) for code in sorted(entries)}
