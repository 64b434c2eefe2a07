"""What each asset adds to the program's ROM, found by packing the others without it."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.assets.pack.arrangement import Arrangement
from nes_pascal.assets.pack.rom import pack
from nes_pascal.assets.pack.shelf import Shelf, packed_bytes
from nes_pascal.cartridge.boards import BOARDS
from nes_pascal.diagnostics.overflow import User

_BY_FEATURE = {"load_background": "nametable", "collision_map": "collision_map"}


def asset_sizes(
    assets: Assets, whole: AssetUse, linked: Collection[str], arranged: Arrangement, region: str
) -> Iterator[User]:
    """A kind is the manifest's key. The ROM's one nametable and collision map have no name."""
    yield from (User("data", name, len(assets.data[name].contents)) for name in whole.data)
    whole, arranged = replace(whole, instances=[], data=[]), arranged._replace(chr=b"")

    def size(
        use: AssetUse = whole, features: Collection[str] = linked, art: Arrangement = arranged
    ) -> int:
        pack(assets, use, features, art, "horizontal", region, shelf := Shelf(BOARDS["nrom"]))
        return packed_bytes(shelf.lines)

    total = size()
    for placed in arranged.screens:
        others = arranged._replace(
            screens=[each for each in arranged.screens if each is not placed]
        )
        yield User("screens", placed.screen.name, total - size(art=others))
    for name in dict.fromkeys(frame.asset for frame in whole.frames):
        frames = [frame for frame in whole.frames if frame.asset != name]
        yield User("sprites", name, total - size(replace(whole, frames=frames)))
    for kind, names in (("music", whole.music), ("sounds", whole.sounds)):
        for name in names:
            rest = replace(whole, **{kind: [each for each in names if each != name]})
            yield User(kind, name, total - size(rest))
    for feature, key in _BY_FEATURE.items():
        if feature in linked:
            yield User(key, "", total - size(features=set(linked) - {feature}))
