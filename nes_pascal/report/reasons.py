"""Traces each linked feature back to the lines of Pascal that asked for it."""

from typing import Any

from nes_pascal.debuginfo.program import Asker
from nes_pascal.runtime.features import Feature

Json = dict[str, Any]
# The back end links these for figures that bring their own colours, and no call names them.
BY_ART = {"sprite_palettes": "metasprites", "palette_queue": "sprite_palettes"}


def reasons(features: list[Feature], askers: dict[str, list[Asker]]) -> dict[str, Json]:
    """`asked_at` has every line that leads to a feature, nearest first. `through` has the features
    by which the first of them does, and is empty if that line asks for it directly. `with` has
    the others that must be linked too, where a feature only joins two.
    """
    causes: dict[str, list[str]] = {feature.name: list(feature.when) for feature in features}
    for feature in features:
        for need in feature.needs:
            causes[need].append(feature.name)
    if "update_loop" in causes and not askers.get("update_loop"):  # it has no line but `nes.run`
        askers = askers | {"update_loop": askers.get("core", [])}
    if "sprite_palettes" in causes and "metasprites" in causes:
        for name, cause in BY_ART.items():
            causes[name].append(cause)
    if "box_sprites" in causes:  # the update loop asks for it, on behalf of the boxes
        causes["box_sprites"].append("boxes")
    joined, result = {feature.name: feature.when for feature in features}, {}
    for name in causes:
        chains, nearest_first = {name: list[str]()}, [name]
        for reached in nearest_first:
            for cause in causes[reached]:
                if cause not in chains:
                    chains[cause] = [*chains[reached], cause]
                    nearest_first.append(cause)
        asked = [each for each in nearest_first if askers.get(each)]
        places = dict.fromkeys(asker for each in asked for asker in askers[each])
        chain = chains[asked[0]] if asked else []
        result[name] = {
            "asked_at": [{"path": at.path, "line": at.line} for at in places],
            "through": chain,
            "with": [n for each in (name, *chain)[:-1] for n in joined[each] if n not in chain],
        }
    return result
