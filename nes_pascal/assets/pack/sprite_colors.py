"""Gives the coloured sprites of a ROM its four palettes, and so turns their colours into values."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from nes_pascal.assets.models import colors, tiles
from nes_pascal.assets.models.screens import KEEP
from nes_pascal.assets.models.sprites import CLEAR, SpriteAsset
from nes_pascal.assets.solve.palettes import COLORS, PALETTES, Colors, best_effort, covers
from nes_pascal.diagnostics import Code, Failure, Location

Used = dict[
    str, tuple[SpriteAsset, list[int]]
]  # each asset with the tiles that the program can show


class SpritePalettes(NamedTuple):
    colors: dict[int, list[int]]  # by number

    def pattern(self, asset: SpriteAsset, pixels: bytes) -> tuple[bytes, int]:
        needed = set(pixels) - {CLEAR}
        numbers = [n for n, own in self.colors.items() if needed <= set(own)]
        number = numbers[0] if asset.palette_number is None else asset.palette_number
        values = {color: slot for slot, color in enumerate(self.colors[number], 1)}
        return tiles.recolored(pixels, values | {CLEAR: 0}), number


def _spelt(palette: Collection[int]) -> str:
    return " ".join(f"${color:02X}" for color in sorted(palette))


def _fixed_slots(used: Used, at: Location) -> dict[int, dict[int, int]]:
    """For each palette, the colours that figures want in particular slots."""
    fixed: dict[int, dict[int, int]] = {}
    for asset, numbers in used.values():
        if (number := asset.palette_number) is None or not asset.slots:
            continue
        shown = set(b"".join(asset.tiles[n] for n in numbers))
        slots = fixed.setdefault(number, {})
        for slot, color in (each for each in asset.slots if each[1] in shown):
            if slots.setdefault(slot, color) != color or list(slots.values()).count(color) > 1:
                message = f"`{asset.name}` orders sprite palette {number} unlike another figure"
                hint = "give them the same `palette`, or each its own `palette_number`"
                raise Failure.of(Code.TOO_MANY_SPRITE_COLORS, at, message, hint)
    return fixed


def _in_order(own: Colors, fixed: dict[int, int]) -> list[int]:
    """Those without a fixed slot fill the others, from dark to light."""
    table = colors.TABLES["mesen"]
    rest = iter(sorted(own - set(fixed.values()), key=lambda c: (colors.brightness(table[c]), c)))
    count = max(len(own), max(fixed, default=-1) + 1)
    return [fixed[slot] if slot in fixed else next(rest, KEEP) for slot in range(count)]


def share_palettes(used: Used, taken: Collection[int], at: Location) -> SpritePalettes:
    """`taken` are the palettes that the program or its uncoloured sprites see to."""
    pinned: dict[int, Colors] = {}
    sets: dict[Colors, str] = {}
    for asset, numbers in (each for each in used.values() if each[0].is_colored):
        own = [frozenset(asset.tiles[n]) - {CLEAR} for n in numbers]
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
    fixed = _fixed_slots(used, at)
    found = pinned | {n: own for n, own in zip(free, cover, strict=True) if own}
    return SpritePalettes({n: _in_order(own, fixed.get(n, {})) for n, own in sorted(found.items())})
