"""Describes what a running program remembers, so that tools can show it and carry it over.

A leaf is one scalar of a global, with all the arrays that it is in. Handles and frames are listed
under names that stay the same when their numbers change.
"""

from collections import Counter
from collections.abc import Iterator

from nes_pascal.debuginfo.state import Handles, Leaf, Values
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.resources import Resources
from nes_pascal.types import ArrayType, Enumeration, Record, RoutineType, Scalar, String, Type


def _scalar(kind: Scalar) -> Values:
    base = kind.base
    if isinstance(base, RoutineType):
        return {
            "type": "enumeration",
            "low": 0,
            "high": len(base.members) - 1,
            "members": base.members,
        }
    members = base.members if isinstance(base, Enumeration) else None
    name = "enumeration" if members else base.name
    values: Values = {"type": name, "low": kind.lowest, "high": kind.highest, "members": members}
    if isinstance(base, Enumeration) and base.synonyms:
        values["synonyms"] = base.synonyms
    return values


def _leaves(kind: Type, path: str, indexes: list[Values], is_text: bool) -> Iterator[Leaf]:
    if isinstance(kind, Record):
        for field in kind.fields.values():
            yield from _leaves(field.type, f"{path}.{field.name}", indexes, False)
    elif isinstance(kind, ArrayType):
        is_text = isinstance(kind, String)
        inner = path if is_text else f"{path}[]"
        yield from _leaves(kind.element, inner, [*indexes, _scalar(kind.index)], is_text)
    elif isinstance(kind, Scalar):
        yield {
            **_scalar(kind),
            "path": path,
            "size": kind.size,
            "indexes": indexes,
            "text": is_text,
            "address": 0,
        }


def leaves_of(variable: typed.Variable) -> list[Leaf]:
    return list(_leaves(variable.type, variable.full_name, [], False))


def place_name(place: typed.Place) -> str:
    if isinstance(place, typed.ElementPlace):
        return f"{place_name(place.array)}[{getattr(place.index, 'value', '')}]"
    if isinstance(place, typed.FieldPlace):
        return f"{place_name(place.record)}.{place.field.name}"
    return place_name(place.record) if isinstance(place, typed.Opened) else place.variable.full_name


def _distinct(handles: list[typed.Handle]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for handle in handles:
        seen[name := f"{handle.asset} in {handle.owner}".lower()] += 1
        names.append(f"{name} {seen[name]}")
    return names


def describe_handles(resources: Resources) -> Handles:
    sprites = {f"number {entry}": entry for entry in resources.named_entries}
    sprites |= zip(_distinct(resources.sprites), (h.value for h in resources.sprites), strict=True)
    return {
        "sprites": dict(sorted(sprites.items())),
        "metasprites": _distinct([handle for handle, _ in resources.metasprites]),
        "metasprite_entries": resources.metasprite_entries,
        "screens": ["", *resources.screen_ids],
        "songs": ["", *resources.audio_ids["music"]],
        "sounds": ["", *resources.audio_ids["sounds"]],
        "frames": ["", *(each.name for each in resources.frame_ids)],
    }
