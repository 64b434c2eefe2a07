"""NES colours as RGB. No two emulators agree on that, so a picture is tried against several."""

from collections.abc import Collection, Sequence

BLACK, WHITE = 0x0F, 0x30
Rgb = tuple[int, int, int]
Table = list[Rgb]

# Colours $x0 to $xD of each row; the last two are black everywhere.
_TABLES = {
    "mesen": """
        666666 002a88 1412a7 3b00a4 5c007e 6e0040 6c0600 561d00 333500 0b4800 005200 004f08 00404d
        000000 adadad 155fd9 4240ff 7527fe a01acc b71e7b b53120 994e00 6b6d00 388700 0c9300 008f32
        007c8d 000000 fffeff 64b0ff 9290ff c676ff f36aff fe6ecc fe8170 ea9e22 bcbe00 88d800 5ce430
        45e082 48cdde 4f4f4f fffeff c0dfff d3d2ff e8c8ff fbc2ff fec4ea feccc5 f7d8a5 e4e594 cfef96
        bdf4ab b3f3cc b5ebf2 b8b8b8""",
    "fceux": """
        747474 24188c 0000a8 44009c 8c0074 a80010 a40000 7c0800 402c00 004400 005000 003c14 183c5c
        000000 bcbcbc 0070ec 2038ec 8000f0 bc00bc e40058 d82800 c84c0c 887000 009400 00a800 009038
        008088 000000 fcfcfc 3cbcfc 5c94fc cc88fc f478fc fc74b4 fc7460 fc9838 f0bc3c 80d010 4cdc48
        58f898 00e8d8 787878 fcfcfc a8e4fc c4d4fc d4c8fc fcc4fc fcc4d8 fcbcb0 fcd8a8 fce4a0 e0fca0
        a8f0bc b0fccc 9cfcf0 c4c4c4""",
    "classic": """
        7c7c7c 0000fc 0000bc 4428bc 940084 a80020 a81000 881400 503000 007800 006800 005800 004058
        000000 bcbcbc 0078f8 0058f8 6844fc d800cc e40058 f83800 e45c10 ac7c00 00b800 00a800 00a844
        008888 000000 f8f8f8 3cbcfc 6888fc 9878f8 f878f8 f85898 f87858 fca044 f8b800 b8f818 58d854
        58f898 00e8d8 787878 fcfcfc a4e4fc b8b8f8 d8b8f8 f8b8f8 f8a4c0 f0d0b0 fce0a8 f8d878 d8f878
        b8f8b8 b8f8d8 00fcfc f8d8f8""",
    "screentool": """
        666765 001f9d 210dad 45049c 6b036e 72031e 651100 451f00 232e00 003900 003d00 003821 003266
        080808 b1b1af 0855ea 473dff 7730fe ad2cce bd2a64 b53a00 8f4c00 636000 1b7000 007700 00743c
        006d99 080808 f8f8f8 4dadff 8795ff b986ff f180ff ff7ad3 ff875f ef9812 c9ab00 7fbe00 47c820
        2cc870 2fc4cc 51514f ffffff bae5ff d1dbff e6d5ff fdd2ff ffcff5 ffd5c5 ffdba3 efe391 d0ec8f
        b9f0a6 aef0c7 afeeee bbbcba""",
}
# $0D upsets some televisions, and the rest that are left out look like ones that are in.
DISTINCT = [BLACK, 0x2D, 0x3D, *(n for n in range(64) if n & 15 < 13 and n != 0x20)]


def table_from(data: bytes) -> Table:
    return [(data[n], data[n + 1], data[n + 2]) for n in range(0, 192, 3)]


def _parsed(text: str) -> Table:
    data = bytes.fromhex(text)
    return table_from(b"".join(data[row : row + 42] + bytes(6) for row in range(0, 168, 42)))


TABLES = {name: _parsed(text) for name, text in _TABLES.items()}


def spelt(color: Rgb | None) -> str:
    return f"#{bytes(color).hex()}" if color else "transparent"


def brightness(color: Rgb) -> int:
    return 3 * color[0] + 6 * color[1] + color[2]


def _distance(a: Rgb, b: Rgb) -> int:
    return 3 * (a[0] - b[0]) ** 2 + 4 * (a[1] - b[1]) ** 2 + 2 * (a[2] - b[2]) ** 2


def usual(color: int) -> int:
    """The one in `DISTINCT` that looks like it. Other numbers stay as they are."""
    if color in DISTINCT or color > 0x3F:
        return color
    return WHITE if color == 0x20 else BLACK


def brightness_of(color: int) -> int:
    return brightness(TABLES["mesen"][color])


def nearest(color: int, among: Collection[int]) -> int:
    table = TABLES["mesen"]
    return min(sorted(among), key=lambda each: _distance(table[color], table[each]))


def _fit(colors: Sequence[Rgb], table: Table, allowed: Collection[int]) -> tuple[int, list[int]]:
    pairs = sorted((_distance(c, table[n]), i, n) for i, c in enumerate(colors) for n in allowed)
    chosen: dict[int, int] = {}
    error = 0
    for may_repeat in (False, True):
        for distance, index, number in pairs:
            if index not in chosen and (may_repeat or number not in chosen.values()):
                chosen[index] = number
                error += distance
    return error, [chosen[index] for index in range(len(colors))]


def match(colors: Sequence[Rgb], tables: Sequence[Table], allowed: Collection[int]) -> list[int]:
    """The nearest by the table that fits best. Colours that differ stay different if they can."""
    return min((_fit(colors, table, allowed) for table in tables), key=lambda fit: fit[0])[1]
