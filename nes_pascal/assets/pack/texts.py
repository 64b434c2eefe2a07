"""Packs a program's texts for runtime/dialogue/text.s, and fits the boxes' runtime to the ROM."""

from collections import Counter
from collections.abc import Collection
from itertools import accumulate

from nes_pascal.assets.models.interface import AssetUse, Filling
from nes_pascal.assets.models.texts import FILL, PHRASE_LETTERS, PLACEHOLDER, Entry, width_of
from nes_pascal.assets.pack.labels import exported
from nes_pascal.assets.pack.shelf import Blob, Shelf, bank_symbol, byte_lines
from nes_pascal.assets.pack.text_codec import Packed, compress_texts
from nes_pascal.assets.pack.wording import BOXES, Wording
from nes_pascal.diagnostics.overflow import User

RETURN, FIRST_FILLING = 3, 16
BLOB_BYTES = 1024  # small ones fill the gaps in banks
INDEX_BYTES, FILLING_BYTES = 4, 5
_KINDS = {"string": 0x00, "unsigned": 0x00, "signed": 0x80, "char": 0x10, "phrase": 0x10}
_OPENING_A_TEXT = 4  # entries of the stack
_LONGEST_NUMBER = 6  # of a menu's row, with its end
# As in runtime/units/dialogue.pas.
_COLUMNS, _TEXT_ROWS, _MENU_ROWS = 14, 5, 7


def _encoded(entry: Entry, wording: Wording) -> bytes:
    numbers = {name: FIRST_FILLING + n for n, name in enumerate(wording.fillings)}
    parts = PLACEHOLDER.split(entry.text)
    codes = {ord(letter): code for letter, code in wording.codes.items()}
    parts[::2] = [each.translate(codes) for each in parts[::2]]
    parts[1::2] = [FILL + chr(numbers[name]) for name in parts[1::2]]
    return "".join([*parts, chr(RETURN)]).encode("latin-1")


def _packed(wording: Wording) -> Packed:
    """Text 0 is that of a variable which has not been set, and is empty."""
    return compress_texts([bytes([RETURN]), *(_encoded(e, wording) for _, e in wording.lines)])


def _filling_lines(fillings: list[Filling]) -> list[str]:
    addresses = [f"{each.variable}+{each.offset}" for each in fillings]
    strides = [each.letters if each.kind == "string" else each.stride for each in fillings]
    kinds = bytes(_KINDS[each.kind] | each.size for each in fillings)
    return [
        *(f".import {label}" for label in sorted({each.variable for each in fillings})),
        ".export nes_text_fillings",
        "nes_text_fillings:",
        *(f"{part} {address}" for part in (".lobytes", ".hibytes") for address in addresses),
        *byte_lines(kinds + bytes(n & 0xFF for n in strides) + bytes(n >> 8 for n in strides)),
    ]


def _word_tables(label: str, words: list[int]) -> list[str]:
    low, high = bytes(each & 0xFF for each in words), bytes(each >> 8 for each in words)
    return exported(f"{label}_low", low) + exported(f"{label}_high", high)


def pack_texts(wording: Wording, use: AssetUse, features: Collection[str], shelf: Shelf) -> None:
    packed, blobs, size = _packed(wording), list[Blob](), BLOB_BYTES
    owners = [texts.name for texts, _ in wording.lines]
    owners.insert(0, owners[0] if owners else "none")
    widths = [0, *(width_of(e.text, wording.widest) * e.is_phrase for _, e in wording.lines)]
    index = [".export nes_text_index", "nes_text_index:"]
    for owner, data, width in zip(owners, packed.texts, widths, strict=True):
        if size + len(data) > BLOB_BYTES or owner != blobs[-1].name:
            label, size = f"nes_texts_{len(blobs)}", 0
            blobs.append(Blob(label, "texts", owner, [f"{label}:"]))
        label = blobs[-1].label
        bank = f"<{bank_symbol(label)}" if shelf.switches_banks else "0"
        index += [f".addr {label}+{size}", f".byte {bank},{width}"]
        blobs[-1].lines.extend(byte_lines(data))
        size += len(data)
    fillings = list(wording.fillings.values())
    pairs = exported("nes_text_pairs", packed.pairs) + _filling_lines(fillings)
    tables = [
        Blob("nes_text_index", "texts", owners[0], index),
        Blob("nes_text_pairs", "texts", owners[0], pairs),
    ]
    if shelf.store("texts", tables + blobs):
        shelf.lines += [f".exportzp {b.label}_prg = <{bank_symbol(b.label)}" for b in tables]
    shelf.lines += _word_tables("nes_codes", packed.codes)
    shelf.lines += _word_tables("nes_first_code", [256 + n for n in accumulate(packed.codes)])
    longest = max([_LONGEST_NUMBER, *(each.letters for each in fillings)])
    # A passage, a phrase and a value in that; and then a phrase and a value for `TextOf`.
    depth = 3 * (_OPENING_A_TEXT + packed.depth + 1) + 2 * longest
    shelf.defines |= {"TEXT_DEPTH": depth, "TEXT_FILLINGS": len(fillings)}
    if BOXES in features:
        shelf.defines |= _for_boxes(max(widths), use, features)


def _for_boxes(widest: int, use: AssetUse, features: Collection[str]) -> dict[str, int]:
    """See runtime/dialogue/boxes.inc."""
    menu_columns = (min(widest + _LONGEST_NUMBER, PHRASE_LETTERS) + 4) // 2
    areas = _COLUMNS * _TEXT_ROWS + menu_columns * _MENU_ROWS
    defines = {
        "BOX_AREAS": areas * bool(use.screens),
        "BOXES_SCROLL": int("scroll_wide" in features),
        "BOXES_AND_SPRITES": int("sprites" in features),
        "BOXES_AND_DRAW": int("drawn_sprites" in features),
    }
    return {name: value for name, value in defines.items() if value}


def text_sizes(wording: Wording) -> list[User]:
    """The files share the table of pairs by their sizes."""
    packed, sizes = _packed(wording), Counter[str]()
    for (texts, _), data in zip(wording.lines, packed.texts[1:], strict=True):
        sizes[texts.name] += len(data) + INDEX_BYTES
    shared = len(packed.pairs) + 4 * len(packed.codes) + FILLING_BYTES * len(wording.fillings)
    return [User("texts", name, own + shared * own // sizes.total()) for name, own in sizes.items()]
