"""Describes what a running program remembers, so that tools can show it and carry it over.

A leaf is one scalar of a global, with all the arrays that it is in. Handles and frames are listed
under names that stay the same when their numbers change.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple, cast

from nes_pascal.debuginfo.state import Condition, Handles, Leaf, Values
from nes_pascal.semantics import typed
from nes_pascal.semantics.program.resources import Resources
from nes_pascal.types import (
    BYTE,
    ArrayType,
    Enumeration,
    Record,
    RoutineType,
    Scalar,
    SetType,
    String,
    Type,
    Variant,
)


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


class _Route(NamedTuple):
    """To a part of a variable."""

    path: str
    first_stripe: int = 0
    indexes: tuple[Values, ...] = ()
    conditions: tuple[Condition, ...] = ()
    is_text: bool = False


def _condition(path: str, variant: Variant) -> Condition:
    return {"tag": f"{path}.{variant.tag.name}" if variant.tag else None, "spans": variant.spans}


def _leaves(kind: Type, route: _Route, offsets: list[int]) -> Iterator[Leaf]:
    path, first_stripe, indexes, conditions, is_text = route
    if isinstance(kind, Record):
        for key, field in kind.fields.items():
            own = tuple(_condition(path, each) for each in kind.variants.get(key, ()))
            first = first_stripe + field.first_stripe
            inner = _Route(f"{path}.{field.name}", first, indexes, conditions + own)
            yield from _leaves(field.type, inner, offsets)
    elif isinstance(kind, ArrayType):
        is_text, indexes = isinstance(kind, String), (*indexes, _scalar(kind.index))
        inner = _Route(path + "[]" * (not is_text), first_stripe, indexes, conditions, is_text)
        yield from _leaves(kind.element, inner, offsets)
    elif isinstance(kind, Scalar | SetType):
        values = _scalar(kind if isinstance(kind, Scalar) else BYTE)
        place = {"path": path, "size": kind.size, "address": offsets[first_stripe]}
        leaf = cast(Leaf, {**values, **place, "indexes": list(indexes), "text": is_text})
        if isinstance(kind, SetType):
            leaf["type"], leaf["element"] = "set", _scalar(kind.element)
            leaf["isRow"] = not kind.is_flat
        if conditions:
            leaf["conditions"] = list(conditions)
        yield leaf


def leaves_of(variable: typed.Variable) -> list[Leaf]:
    offsets = [0, *accumulate(stripe.length for stripe in variable.type.stripes())]
    leaves = list(_leaves(variable.type, _Route(variable.full_name), offsets))
    for leaf in leaves if variable.is_internal else ():
        leaf["isInternal"] = True
    return leaves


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
    sprites = {f"number {entry}": entry for entry in resources.fixed_entries}
    sprites |= zip(_distinct(resources.sprites), (h.value for h in resources.sprites), strict=True)
    return {
        "sprites": dict(sorted(sprites.items())),
        "metasprites": _distinct([handle for handle, _ in resources.metasprites]),
        "metasprite_entries": resources.metasprite_entries,
        "screens": ["", *resources.ids["screens"]],
        "worlds": ["", *resources.ids["worlds"]],
        "cells": ["", *(each.name for each in resources.cell_ids)],
        "songs": ["", *resources.ids["music"]],
        "sounds": ["", *resources.ids["sounds"]],
        "text_names": ["", *resources.ids["texts"]],
        "frames": ["", *(each.name for each in resources.frame_ids)],
    }
