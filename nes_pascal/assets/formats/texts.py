"""An asset under `texts`: its file, the file that it translates, and the letters drawn for it."""

import unicodedata
from collections.abc import Iterator

from msgspec.structs import replace

from nes_pascal.assets.formats.text_file import read_text_file
from nes_pascal.assets.models import font, tiles
from nes_pascal.assets.models.texts import END_OF_FILL, FILL, Entry, Texts
from nes_pascal.assets.reading.request import Request
from nes_pascal.diagnostics import Code, Diagnostic, Failure, did_you_mean
from nes_pascal.diagnostics.messages import MAX_ERRORS


def read_texts(request: Request) -> Texts:
    texts = read_text_file(request.name, request.file)
    if "original" in request.options:
        original = read_text_file(request.name, request.options["original"])
        differences = zip(range(MAX_ERRORS), _differences(texts, original), strict=False)
        if found := [each for _, each in differences]:
            raise Failure(found)
    return replace(texts, glyphs=_glyphs(request))


def _glyphs(request: Request) -> dict[str, bytes]:
    from nes_pascal.assets.formats.png import read_tile_sheet

    letters = unicodedata.normalize("NFC", request.options.get("letters", ""))
    if ("glyphs" in request.options) != bool(letters):
        hint = "`glyphs` is a picture of letters, and `letters` says which they are"
        raise request.failure("`glyphs` and `letters` go together", hint)
    if not letters:
        return {}
    sheet = read_tile_sheet(request.options["glyphs"])
    if (cells := len(sheet) // tiles.TILE_BYTES) < len(letters):
        message = f"`letters` lists {len(letters)}, and `glyphs` has only {cells} cells of 8x8"
        raise request.failure(message)
    _, *glyphs = tiles.split(font.from_sheet(tiles.BLANK + sheet))
    return dict(zip(letters, glyphs, strict=False))


def _differences(texts: Texts, original: Texts) -> Iterator[Diagnostic]:
    own = {each.name.lower(): each for each in texts.entries}
    wanted = {each.name.lower(): each for each in original.entries}
    missing = [each for key, each in wanted.items() if key not in own]
    for entry in missing:
        message = f"{texts.path} has no translation of `{entry.name}`"
        hint = f"add an entry `[{entry.name}]` to it"
        yield Diagnostic(Code.TRANSLATION_DIFFERS, original.locate(entry), message, hint)
    for key, entry in own.items():
        if key in wanted:
            yield from _compared(texts, entry, wanted[key], original.path)
        else:
            message = f"{original.path} has no entry `{entry.name}`"
            hint = did_you_mean(entry.name, (each.name for each in missing), "remove it here too")
            yield Diagnostic(Code.TRANSLATION_DIFFERS, texts.locate(entry), message, hint)


def _compared(texts: Texts, entry: Entry, original: Entry, path: str) -> Iterator[Diagnostic]:
    def difference(part: str, message: str, hint: str) -> Diagnostic:
        return Diagnostic(Code.TRANSLATION_DIFFERS, texts.locate(entry, part), message, hint)

    if entry.is_phrase != original.is_phrase:
        kind, where = ("phrase", "of") if original.is_phrase else ("passage", "below")
        hint = f"start its text on the line {where} its name"
        yield difference("", f"in {path}, `{entry.name}` is a {kind}", hint)
    own, wanted = set(entry.placeholders), set(original.placeholders)
    hint = "a translation has the same placeholders, in any order"
    for name in sorted(own - wanted):
        message = f"in {path}, `{entry.name}` has no `{{{name}}}`"
        yield difference(FILL + name + END_OF_FILL, message, hint)
    for name in sorted(wanted - own):
        yield difference("", f"`{entry.name}` lacks the `{{{name}}}` that it has in {path}", hint)
