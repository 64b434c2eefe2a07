"""What a ROM of the manifest takes from `[defaults]`, and from the ROM that it extends."""

from typing import Any

from nes_pascal.build.asset_options import KEYS, Asset
from nes_pascal.build.settings import UNNAMED_ASSETS

LONGEST_LINEAGE = 32
_CHOOSE_THE_CODE = ("source", "defines", "unit_paths")
Table = dict[str, Any]


def lineage(name: str, bases: dict[str, str]) -> list[str]:
    """The ROM, the one that it extends, and so on. It stops at one that has come before."""
    names = [name]
    while names[-1] in bases and len(names) <= LONGEST_LINEAGE and names[-1] not in names[:-1]:
        names.append(bases[names[-1]])
    return names


def combined(tables: list[Table], defaults: Table) -> Table:
    """`tables` are those of a lineage.

    The defaults' assets are for any ROM that wants them, so one may leave them unused. So may a
    variant with other code. One with the same code keeps the same settings, to share a compilation.
    """
    values, spare = defaults, _asset_keys(defaults)
    for number, own in enumerate(reversed(tables)):
        if number and any(key in own for key in _CHOOSE_THE_CODE):
            spare = _asset_keys(values)
        replaced = set(_asset_keys(own))
        spare = [key for key in spare if key not in replaced]
        values = _overlaid(values, _with_originals(own, values) if number else own)
        if own is not tables[0]:
            values.pop("output", None)
    return values | {"optional_assets": (*values.get("optional_assets", ()), *spare)}


def _asset_keys(table: Table) -> list[str]:
    named = [f"{kind}.{asset.name.lower()}" for kind in KEYS for asset in table.get(kind, ())]
    return [key for key in UNNAMED_ASSETS if key in table] + named


def _with_originals(variant: Table, base: Table) -> Table:
    """A variant's texts are translations of those that they replace."""
    originals = {each.name.lower(): dict(each.files) for each in base.get("texts", ())}

    def translating(asset: Asset) -> Asset:
        if "original" in dict(asset.files) or not (files := originals.get(asset.name.lower())):
            return asset
        return asset._replace(files=(*asset.files, ("original", files["file"])))

    return variant | {"texts": tuple(map(translating, variant.get("texts", ())))}


def _overlaid(below: Table, above: Table) -> Table:
    """Tables of assets add up, and any other key is replaced."""
    values = below | above
    for kind in KEYS.keys() & below.keys() & above.keys():
        assets = {asset.name.lower(): asset for asset in (*below[kind], *above[kind])}
        values[kind] = tuple(assets.values())
    return values
