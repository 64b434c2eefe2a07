"""Keeps a world's spare cells where the ROM has room for their tiles."""

from collections.abc import Collection, Sequence

from nes_pascal.assets.models.bundle import Assets
from nes_pascal.assets.models.interface import AssetUse
from nes_pascal.assets.pack.arrangement import arrange
from nes_pascal.assets.pack.lettering import Lettering
from nes_pascal.cartridge.boards import Board
from nes_pascal.diagnostics import Failure, Location


def with_lean_worlds(assets: Assets, names: Collection[str]) -> Assets:
    lean = {name: each.world for name in names if (each := assets.worlds[name].lean)}
    return assets._replace(worlds=assets.worlds | lean)


def crowded_worlds(
    assets: Assets, use: AssetUse, features: Collection[str], boards: Sequence[Board], at: Location
) -> list[str]:
    """Those that must be lean, since spare cells may cost a ROM neither its board nor a letter."""

    def lettering(lean: list[str], board: Board) -> Lettering | None:
        try:
            return arrange(with_lean_worlds(assets, lean), use, features, board, at).lettering
        except Failure:
            return None

    crowded = [name for name in use.worlds if assets.worlds[name].lean]
    for board in boards if crowded else ():
        if (wanted := lettering(crowded, board)) is not None:
            for name in list(crowded):
                if lettering(others := [each for each in crowded if each != name], board) == wanted:
                    crowded = others
            break
    return crowded
