"""Gives the coloured sprites of a ROM its four palettes, and so turns their colours into values."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from nes_pascal.assets import colors, tiles
from nes_pascal.assets.palettes import COLORS, PALETTES, Colors, best_effort, covers
from nes_pascal.assets.sprites import CLEAR, SpriteAsset
from nes_pascal.diagnostics import Code, Failure, Location

Used = dict[
    str, tuple[SpriteAsset, list[int]]
]  # each asset with the tiles that the program can show


class SpritePalettes(NamedTuple):
    colors: dict[int, list[int]]  # by number, from dark to light

    def pattern(self, asset: SpriteAsset, pixels: bytes) -> tuple[bytes, int]:
        needed = set(pixels) - {CLEAR}
        numbers = [n for n, own in self.colors.items() if needed <= set(own)]
        number = numbers[0] if asset.palette_number is None else asset.palette_number
        values = {color: slot for slot, color in enumerate(self.colors[number], 1)}
        return tiles.recolored(pixels, values | {CLEAR: 0}), number


def _spelt(palette: Collection[int]) -> str:
    return " ".join(f"${color:02X}" for color in sorted(palette))


def share_palettes(used: Used, taken: Collection[int], at: Location) -> SpritePalettes:
    """`taken` are the palettes that the program or its uncoloured sprites see to."""
    pinned: dict[int, Colors] = {}
    sets: dict[Colors, str] = {}
    for asset, numbers in (each for each in used.values() if each[0].is_colored):
        own = [frozenset(bytes.fromhex(asset.tiles[n])) - {CLEAR} for n in numbers]
        if (number := asset.palette_number) is None:
            sets |= {each: asset.name for each in own if each not in sets}
        elif len(joined := pinned.get(number, frozenset()).union(*own)) <= COLORS:
            pinned[number] = joined
        else:
            message = f"with `{asset.name}`, sprite palette {number} would need {_spelt(joined)}"
            raise Failure.of(
                Code.TOO_MANY_SPRITE_COLORS, at, message, "a palette has three colours"
            )
    free = [n for n in range(PALETTES) if n not in taken]
    start = tuple(pinned.get(n, frozenset()) for n in free)
    if (cover := next(covers(sets, start), None)) is None:
        cover = best_effort(Counter(list(sets)), start)
        left = next(each for each in sets if not any(each <= palette for palette in cover))
        message = f"no sprite palette is left for `{sets[left]}`, which needs {_spelt(left)}"
        rows = [f"palette {n}: {_spelt(own)}" for n, own in zip(free, cover, strict=True)]
        rows += [f"palette {n} is set by the program or used by raw sprites" for n in sorted(taken)]
        raise Failure.of(
            Code.TOO_MANY_SPRITE_COLORS,
            at,
            message,
            "\n".join(["let figures share colours:", *rows]),
        )
    table = colors.TABLES["mesen"]
    found = pinned | {n: own for n, own in zip(free, cover, strict=True) if own}
    return SpritePalettes(
        {
            n: sorted(own, key=lambda c: (colors.brightness(table[c]), c))
            for n, own in sorted(found.items())
        }
    )
