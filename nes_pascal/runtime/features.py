"""The runtime's features, as the `;;` lines that open each file in `runtime/` declare them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

import tomli

from nes_pascal.runtime.files import feature_sources

_NONE: Mapping[str, Any] = MappingProxyType({})


class Feature(NamedTuple):
    name: str
    needs: Iterable[str] = ()
    when: Iterable[str] = ()  # it joins by itself once all of these are linked
    defines: Iterable[str] = ()  # for the files that include `board.inc`, on any board
    zero_page: Mapping[str, int] = _NONE  # the size of each variable
    ram: Mapping[str, int] = _NONE
    carried: Iterable[str] = ()  # the variables that a reload keeps
    labels: Mapping[str, int] = _NONE  # for the label file, with their sizes
    per_metasprite: Iterable[str] = ()  # arrays whose length only the compiler knows
    per_queue_slot: Iterable[str] = ()
    per_sign_area: Iterable[str] = ()
    vblank: int = 0  # worst-case cycles
    vblank_per_write: int = 0
    vblank_per_tile: int = 0  # it takes whatever time is left, in such steps
    takes_turns: bool = False  # beside a world, it waits for a vblank that has time for it
    routines: Mapping[str, Mapping[str, Any]] = _NONE


@lru_cache(maxsize=256)
def _parse(name: str, text: str) -> Feature:
    header = "\n".join(line[2:] for line in text.splitlines() if line.startswith(";;"))
    return Feature(name, **tomli.loads(header))


def read_features() -> dict[str, Feature]:
    texts = {name: path.read_text(encoding="utf-8") for name, path in feature_sources().items()}
    return {name: _parse(name, text) for name, text in texts.items()}


def closure(features: dict[str, Feature], wanted: Iterable[str]) -> list[Feature]:
    linked: set[str] = set()
    fresh = {"core", *wanted}
    while fresh:
        linked |= fresh
        fresh = {need for name in fresh for need in features[name].needs}
        fresh |= {name for name, f in features.items() if f.when and linked.issuperset(f.when)}
        fresh -= linked
    return [features[name] for name in sorted(linked)]


def defines_of(linked: Iterable[str]) -> dict[str, int]:
    features = read_features()
    return {symbol: 1 for name in linked for symbol in features[name].defines}
