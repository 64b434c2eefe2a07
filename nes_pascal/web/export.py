"""Makes the files of an export. The same ROM and settings always give the same bytes.

The page holds all that it needs, so no cache or half-finished upload can mix two versions.
"""

import base64
import hashlib
import html
import io
import json
import zipfile
from pathlib import Path
from string import Template

from nes_pascal.debuginfo.layout import Linked
from nes_pascal.runtime.files import DATA
from nes_pascal.web import jsnes
from nes_pascal.web.bundle import bundled
from nes_pascal.web.seals import sealed
from nes_pascal.web.settings import ExportSettings

PAGE = Path(__file__).with_name("page")
FILES = ("index.html", "LICENSES.txt")
STORAGE_KEY = "nes-pascal saves {}"  # a stored format, which docs/shipping.md describes
_ORDINARY_FILE, _UNIX = 0o100644, 3


def _parts() -> dict[str, str]:
    return {
        "template": (PAGE / "index.html").read_text(encoding="utf-8"),
        "style": (PAGE / "game.css").read_text(encoding="utf-8"),
        "script": bundled(PAGE / "game.js"),
        "licence": (DATA / "LICENSE").read_text(encoding="utf-8"),
    }


def fingerprint() -> str:
    """Of what goes into every export, beside the Python."""
    return hashlib.sha256(ascii(_parts()).encode()).hexdigest()


def _game(linked: Linked, settings: ExportSettings) -> str:
    symbols = linked.layout.state["symbols"]
    game = {
        "image": base64.b64encode(linked.image).decode(),
        "symbols": {name: symbols.get(name) for name in ("nes_saves", "nes_saves_end")},
        "storageKey": STORAGE_KEY.format(settings.save_id),
    }
    return json.dumps(game)


def site(linked: Linked, settings: ExportSettings, emulator: jsnes.Emulator) -> dict[str, bytes]:
    """Each of `FILES`."""
    parts = _parts()
    licences = (
        "These licences are for the software that plays the game, and not for the game itself.\n\n"
        f"The emulator is jsnes {jsnes.VERSION}:\n{emulator.licence.decode()}\n\n"
        f"The page, and the runtime in the game, are from nes-pascal:\n\n{parts['licence']}\n"
    )
    page = Template(parts["template"]).substitute(
        parts,
        title=html.escape(settings.title),
        licences=html.escape(licences),
        game=_game(linked, settings),
        jsnes=emulator.script.decode().partition("\n//# sourceMappingURL")[0],
    )
    contents = sealed(f"{page}<!-- ".encode(errors="replace"), b" -->"), sealed(licences.encode())
    return dict(zip(FILES, contents, strict=True))


def zipped(files: dict[str, bytes]) -> bytes:
    """It has no dates, and is not compressed, since builds of zlib differ in what they give."""
    buffer, room = io.BytesIO(), sealed(b"")
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, _ORDINARY_FILE << 16
            archive.writestr(entry, data)
        archive.comment = room
    return sealed(buffer.getvalue().removesuffix(room))
