"""What each asset adds to the program's ROM, found by packing the others without it."""

import json
from collections.abc import Iterator
from typing import Any

from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.assets.pack.rom import pack
from nes_pascal.build import steps
from nes_pascal.build.settings import RomSettings

_WIDTHS = {".byte": 1, ".lobytes": 1, ".hibytes": 1, ".addr": 2, ".word": 2}
_BY_FEATURE = {"load_background": "nametable", "collision_map": "collision_map"}


def packed_bytes(source: str) -> int:
    """Of the PRG-ROM."""
    total = 0
    for line in source.partition('"RODATA"')[2].partition('"CHR"')[0].splitlines():
        directive, _, values = line.rpartition(":")[2].strip().partition(" ")
        total += _WIDTHS.get(directive, 0) * (values.count(",") + 1) * bool(values)
    return total


def asset_sizes(
    needs: bytes, converted: steps.Converted, settings: RomSettings
) -> Iterator[dict[str, Any]]:
    assets, features = steps.loaded(converted), steps.features_in(needs)
    art = steps.arranged(needs, assets, settings)._replace(chr=b"")
    use = AssetUse.from_json(json.loads(needs)["assets"])._replace(instances=[])
    whole: dict[str, Any] = {"use": use, "features": features, "art": art}
    whole |= {"mapper": settings.mapper, "mirroring": settings.mirroring}

    def size(**changes: Any) -> int:
        return packed_bytes(pack(assets, **whole | changes))

    def row(kind: str, name: str, **changes: Any) -> dict[str, Any]:
        return {"name": name, "kind": kind, "bytes": total - size(**changes)}

    total = size()
    for placed in art.screens:
        others = [each for each in art.screens if each is not placed]
        yield row("screens", placed.screen.name, art=art._replace(screens=others))
    for name in dict.fromkeys(frame.asset for frame in use.frames):
        frames = [frame for frame in use.frames if frame.asset != name]
        yield row("sprites", name, use=use._replace(frames=frames))
    for kind in ("data", "music", "sounds"):
        for name in getattr(use, kind):
            rest: dict[str, Any] = {kind: [each for each in getattr(use, kind) if each != name]}
            yield row(kind, name, use=use._replace(**rest))
    for feature, key in _BY_FEATURE.items():
        if feature in features and (path := getattr(settings, key)):
            yield row(key, path, features=[each for each in features if each != feature])
