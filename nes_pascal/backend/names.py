"""Turns keys into labels that are plain ASCII, distinct, and no word of the assembler's."""

import re
import unicodedata
from collections.abc import Iterable

from nes_pascal.ir.keys import Key, digest


def _plain(name: str) -> str:
    if name.isascii() and name.isalnum():
        return name[:60]
    plain = unicodedata.normalize("NFKD", name[:60]).encode("ascii", "ignore").decode()
    return re.sub(r"\W", "_", plain.strip("()")).lstrip("_")


class Names:
    """A label comes from its key alone, unless an earlier one is spelt the same."""

    def __init__(self, reserved: Iterable[str]) -> None:
        self.labels: dict[object, str] = {}
        self.taken = set(reserved)

    def label(self, owner: object, key: Key) -> str:
        if owner not in self.labels:
            label = "_" + "__".join(map(_plain, key))
            while label in self.taken:
                label += f"_{digest(key, label)[:6]}"
            self.taken.add(label)
            self.labels[owner] = label
        return self.labels[owner]
