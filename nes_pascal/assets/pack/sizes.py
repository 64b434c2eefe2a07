"""What each asset adds to the program's ROM. What several share is divided among them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator

from msgspec.structs import replace

from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.assets.pack.arrangement import Arrangement
from nes_pascal.assets.pack.rom import NOTHING_SOLID, compress, pack, screen_record
from nes_pascal.assets.pack.sheets import sheet_sizes
from nes_pascal.assets.pack.shelf import Shelf, packed_bytes
from nes_pascal.assets.pack.texts import text_sizes
from nes_pascal.assets.pack.tile_codec import compress_tiles
from nes_pascal.assets.pack.tile_scripts import script_bytes
from nes_pascal.assets.pack.tile_sets import stream_at_reset
from nes_pascal.assets.pack.wording import TEXT, Wording
from nes_pascal.cartridge.boards import BOARDS
from nes_pascal.diagnostics.overflow import User

_COUNTED_APART = {"screens", "sheets", "screen_collision", "load_background", "collision_map", TEXT}
_POINTER_BYTES, _PLACE_BYTES = 2, 2  # in the tables that list the screens


def asset_sizes(
    assets: Assets, whole: AssetUse, linked: Collection[str], arranged: Arrangement, region: str
) -> Iterator[User]:
    """A kind is the manifest's key. What a ROM has only one of has no name."""
    yield from (User("data", name, len(assets.data[name].contents)) for name in whole.data)
    yield from _screens(assets, linked, arranged)
    yield from (
        sheet_sizes([*arranged.screens, *arranged.worlds], whole) if "sheets" in linked else ()
    )
    yield from text_sizes(Wording(assets, whole, linked)) if TEXT in linked else ()
    none = replace(whole, instances=[], data=[], frames=[], music=[], sounds=[])
    features, art = set(linked) - _COUNTED_APART, arranged._replace(screens=[], worlds=[], ram=None)

    def size(use: AssetUse) -> int:
        pack(assets, use, features, art, "horizontal", region, shelf := Shelf(BOARDS["nrom"]))
        return packed_bytes(shelf.lines)

    def with_figures(names: list[str]) -> int:
        return size(replace(none, frames=[each for each in whole.frames if each.asset in names]))

    yield from _shares("sprites", [frame.asset for frame in whole.frames], with_figures)
    yield from _shares("music", whole.music, lambda names: size(replace(none, music=names)))
    yield from _shares("sounds", whole.sounds, lambda names: size(replace(none, sounds=names)))
    if "load_background" in linked:
        yield User("nametable", "", len(compress(assets.nametable)))
    if "collision_map" in linked:
        yield User("collision_map", "", len(NOTHING_SOLID))
    if arranged.ram:
        at_reset = (stream_at_reset(each) for each in (arranged.ram.first, arranged.ram.second))
        yield User("chr", "tiles that stay loaded", sum(map(len, at_reset)))


def _shares(kind: str, names: list[str], size: Callable[[list[str]], int]) -> Iterator[User]:
    """Each is packed alone, and all are packed together once."""
    if names:
        least = size([])
        alone = {name: size([name]) - least for name in dict.fromkeys(names)}
        together, apart = size(list(alone)) - least, max(sum(alone.values()), 1)
        yield from (User(kind, name, own * together // apart) for name, own in alone.items())


def _screens(assets: Assets, linked: Collection[str], art: Arrangement) -> Iterator[User]:
    common = assets.collision_map or NOTHING_SOLID
    placed = [*art.screens, *art.worlds]
    parts = [[screen_record(each, n < len(art.screens))] for n, each in enumerate(placed)]
    if "screen_collision" in linked:
        for own, each in zip(parts, placed, strict=True):
            own.append(each.screen.solid if each.screen.solid != common else b"")
    sharers = Counter(part for own in parts for part in own)
    drawn = Counter[int]()
    for each in placed:
        drawn[each.table] += len(each.screen.tiles)
    sets = dict(enumerate(art.ram.sets, 1)) if art.ram else {}
    scripts = art.ram.scripts if art.ram else {}
    players = Counter(scripts.values())
    for own, each in zip(parts, placed, strict=True):
        size = _PLACE_BYTES + sum(_POINTER_BYTES + len(part) // sharers[part] for part in own)
        if chr_ := sets.get(each.table):
            size += len(compress_tiles(chr_)) * len(each.screen.tiles) // drawn[each.table]
        if script := scripts.get(each.screen.name):
            size += script_bytes(script) // players[script]
        if not (name := each.screen.name).startswith("worlds."):
            yield User("screens", name, size)
        else:
            yield User("worlds", f"{name.partition('.')[2]} (tiles and colours)", size)
