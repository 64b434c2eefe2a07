"""Ways to damage a file. Most respect its structure, so that they get past its first check."""

import io
import json
import re
import struct
import warnings
import zlib
from contextlib import suppress

from PIL import Image

NUMBERS = """0 1 2 3 7 8 9 15 16 17 63 64 127 128 254 255 256 257 1000 32767 32768 65535 65536
    4294967295 99999999999999999999 -1 -128 -129 -32769 0.5 1e308 1e999 nan inf 00 FF 7F ²"""
NUMBERS = [*NUMBERS.split(), "9" * 5000]
ODD_TEXT = [
    *"\0\r\n\t\\/\"'`%$#&<>{}[]()=,.:;é€İ٣\u2028\ufeff\U0001f47e",
    "\\u0000",
    "\\ud800",
    "..",
]
OPERATORS = [*"+-*=<", "div", "mod", "shl", "shr", "and", "or", "xor", "<>", ">="]
WORDS = {
    "pas": """program unit uses interface implementation initialization type const var state task
        procedure function forward external absolute begin end if then else case of while do repeat
        until for to downto with exit break continue yield become start resume stop finished delay
        self result array record string set in not and or xor div mod shl shr true false byte word
        shortint smallint boolean char sprite metasprite frame low high length sizeof ord chr lo hi
        abs min max succ fillchar assert inc dec nes nes.run nes.wait_frame := .. <> <= + - * ; ( )
        [ ] , . '' 'a' 'ab' #0 $FF {$ifdef X} {$else} {$endif} {$I game} (* //""",
    "toml": """[rom.x] [defaults] [build] [run] [[rom]] rom source output asm chr file frame palette
        colors at layer song notes table anchor box cache true false [] {} [[]] [0,0] "" "." "art"
        1979-05-27 0x0F -0.0 transparent duration loop frames palette_number volume duty length""",
}
VALUES = [
    None,
    True,
    0,
    -1,
    255,
    256,
    1 << 40,
    10**400,
    0.5,
    1e308,
    "",
    "x",
    "\0",
    "\ud800",
    [],
    {},
]
VALUES += [[[]], [None], [{}], {"": 1}, float("nan"), float("inf")]
_TOKEN = re.compile(r"\$?\w+|\s+|:=|\.\.|.", re.DOTALL)


def _bytes(chance, data, _):
    data = bytearray(data)
    start = chance.randrange(min(len(data), chance.choice([64, 1 << 20])) + 1)
    end = start + chance.choice([1, 1, 1, 2, 4, 16, 300])
    match chance.randrange(7):
        case 0:
            del data[start:]
        case 1:
            del data[start:end]
        case 2:
            data[start:start] = data[start:end] * chance.choice([1, 2, 50])
        case 3:
            data[start:end] = chance.choice([b"\0", b"\xff", b"\x7f", b"\x80"]) * len(
                data[start:end]
            )
        case _:
            data[start:end] = chance.randbytes(len(data[start:end]))
    return bytes(data)


def _of_tokens(change):
    def mutate(chance, data, suffix):
        tokens = _TOKEN.findall(data.decode(errors="replace")) or [""]
        change(chance, tokens, suffix)
        return "".join(tokens).encode()

    return mutate


def _place(chance, tokens, wanted):
    """Each different token is equally likely, so long runs of data do not crowd out keys."""
    if not (found := [each for each in dict.fromkeys(tokens) if re.match(wanted, each)]):
        return 0
    token = chance.choice(found)
    return chance.choice([n for n, each in enumerate(tokens) if each == token])


@_of_tokens
def _number(chance, tokens, _):
    other = chance.choice([chance.choice(NUMBERS), str(chance.randrange(300))])
    tokens[_place(chance, tokens, r"[$\d]")] = other


@_of_tokens
def _name(chance, tokens, _):
    tokens[_place(chance, tokens, r"[^\W\d]")] = tokens[_place(chance, tokens, r"\$?\w")]


@_of_tokens
def _word(chance, tokens, suffix):
    words = WORDS[suffix].split() if suffix in WORDS and chance.random() < 0.8 else ODD_TEXT
    at, word = _place(chance, tokens, r"\S"), chance.choice(words)
    tokens[at] = chance.choice([word, f"{word} {tokens[at]}", tokens[at] + word])


@_of_tokens
def _operator(chance, tokens, _):
    tokens[_place(chance, tokens, r"[-+*<>=]|(div|mod|and|or)$")] = f" {chance.choice(OPERATORS)} "


@_of_tokens
def _run(chance, tokens, _):
    start = _place(chance, tokens, r"\S")
    end = start + chance.choice([1, 1, 2, 3, 5, 9])
    tokens[start:end] *= chance.choice([0, 0, 0, 2, 2, 3, 70, 300, 6000])


def _lines(chance, data, _):
    lines = data.splitlines(keepends=True) or [b""]
    line = lines[at := chance.randrange(len(lines))]
    if chance.random() < 0.6:
        del lines[at]
    lines.insert(chance.randrange(len(lines) + 1), line * chance.choice([0, 1, 1, 1, 2, 70]))
    return b"".join(lines)


def _json(chance, data, suffix):
    try:
        pending = [root := [json.loads(data)]]
    except (ValueError, RecursionError):
        return _bytes(chance, data, suffix)
    places = []
    for parent in pending:
        for key in parent if isinstance(parent, dict) else range(min(len(parent), 3)):
            places.append((parent, key))
            pending += [parent[key]] * isinstance(parent[key], dict | list)
    (parent, key), (donor, its_key) = chance.choice(places), chance.choice(places)
    if parent is not root and chance.random() < 0.2:
        del parent[key]
    else:
        parent[key] = json.loads(json.dumps(chance.choice([donor[its_key]] * 5 + VALUES)))
    return json.dumps(root[0]).encode()


def _chunks(chance, data, suffix):
    """A PNG, with checksums that hide the damage."""
    data, at = bytearray(_bytes(chance, data, suffix)), 8
    while at + 12 <= len(data):
        if (end := at + 8 + int.from_bytes(data[at : at + 4])) + 4 <= len(data):
            struct.pack_into(">I", data, end, zlib.crc32(data[at + 4 : end]))
        at = end + 4
    return bytes(data)


def _field(chance, data, _):
    """A binary file, with one number changed and all else in its place."""
    at = chance.randrange(len(data) or 1)
    number = chance.choice([0, 1, 2, 3, 8, 255, 256, 2048, 0x7FFF, 0x8000, 0xFFFF, 0xFFFFFFFF])
    field = number.to_bytes(4, "little")[: chance.choice([1, 2, 2, 4])]
    return data[:at] + field + data[at + len(field) :]


def _pixels(chance, data, suffix):
    # An earlier mutation may have spoilt it.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        image, saved = Image.open(io.BytesIO(data)), io.BytesIO()
        if image.width * image.height > 1 << 18:
            return data
        image, options = image.convert("RGBA"), {}
        x, y, size = (
            chance.randrange(image.width),
            chance.randrange(image.height),
            chance.choice([1, 8, 40, 999]),
        )
        match chance.randrange(5):
            case 0:
                image = image.crop(
                    (0, 0, *(chance.choice([n, 1, 8, n + 8, 2 * n]) for n in image.size))
                )
            case 1:
                image = image.convert(chance.choice(["1", "L", "LA", "P", "RGB", "I;16"]))
                options = chance.choice([{}, {"transparency": 0}])
            case 2:
                image.paste(image.copy(), (x, y))
            case 3:
                image.paste(image.getpixel((y % image.width, 0)), (x, y, x + size, y + size))
            case _:
                image.paste(tuple(chance.randbytes(4)), (x - size, y - size, x + 1, y + 1))
        image.save(saved, suffix, **options)
        return saved.getvalue()
    return _bytes(chance, data, suffix)


_TEXT = [_bytes, _number, _number, _name, _name, _word, _word, _run, _lines]
_BY_SUFFIX = {
    "pas": [*_TEXT, _name, _name, _operator, _lines],
    **dict.fromkeys(["ase", "ftm", "wav"], (_bytes, _field, _field, _field)),
    "png": [_bytes, _chunks, _chunks, _pixels, _pixels],
    **dict.fromkeys(["gif", "bmp"], (_bytes, _bytes, _pixels)),
    **dict.fromkeys(["json", "tmj", "tsj", "tj"], _TEXT + [_json] * 12),
    **dict.fromkeys(["chr", "nam", "rle", "atr", "pal", "msb", "bin", "dmc"], (_bytes,)),
}


def mutated(chance, name, data):
    """Always differs from the original."""
    suffix, result = name.rpartition(".")[2], data
    while result == data:
        for _ in range(chance.choice([1, 1, 1, 1, 2, 2, 4])):
            result = chance.choice(_BY_SUFFIX.get(suffix, _TEXT))(chance, result, suffix)[: 1 << 20]
    return result
