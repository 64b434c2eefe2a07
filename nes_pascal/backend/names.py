"""Turns Pascal names into labels that are plain ASCII, distinct, and no word of the assembler's."""

import re
import unicodedata
from collections.abc import Iterable


class Names:
    def __init__(self, reserved: Iterable[str]) -> None:
        self.labels: dict[object, str] = {}
        self.taken: dict[str, int] = dict.fromkeys(reserved, 1)

    def label(self, owner: object, name: str) -> str:
        if owner not in self.labels:
            plain = unicodedata.normalize("NFKD", name[:60]).encode("ascii", "ignore").decode()
            stem = label = "_" + re.sub(r"\W", "_", plain).lstrip("_")
            while label in self.taken:
                self.taken[stem] += 1
                label = f"{stem}_{self.taken[stem]}"
            self.taken[label] = 1
            self.labels[owner] = label
        return self.labels[owner]
