"""How a ROM is exported. The manifest, the command and the builder all come down to this."""

import os
import re
from typing import NamedTuple

from nes_pascal.assets.models.option_shapes import TEXT, matching


class ExportSettings(NamedTuple):
    """The fields are the keys of `[export.NAME]`."""

    title: str = ""
    save_id: str = ""


def new_save_id() -> str:
    return os.urandom(8).hex()


_LINE = re.compile("(?=.*\\S)[^\0-\x1f\ud800-\udfff]{1,200}")
EXPORT_KEYS = {
    "title": (
        TEXT.where(lambda text: bool(_LINE.fullmatch(text))),
        "one line of text, of up to 200 characters",
    ),
    "save_id": (
        matching(r"[A-Za-z0-9._-]{1,64}"),
        "a name of up to 64 letters from A to Z, digits, dots, dashes and underscores",
    ),
}
