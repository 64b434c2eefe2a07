"""What a running program remembers, so that tools can show it and carry it over a reload.

These reach the player's page as JSON. Handles and assets are listed under names that stay the same
when their numbers change.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, NotRequired, TypedDict

from nes_pascal.debuginfo.worlds import Level


class Values(TypedDict):
    type: str
    low: int
    high: int
    members: list[str] | None  # of an enumeration
    synonyms: NotRequired[dict[str, int]]  # members whose number an earlier one has


class Condition(TypedDict):
    """A variant of a record, which is in use while its tag is in one of the spans."""

    tag: str | None  # the path of that leaf, if there is one
    spans: list[tuple[int, int]]


class Leaf(Values):
    """One scalar or set of a variable, with all the arrays that it is in."""

    path: str
    size: int
    indexes: list[Values]
    text: bool
    address: int  # within its variable, until it is linked
    element: NotRequired[Values]  # of a set
    isRow: NotRequired[bool]  # a set whose bytes are side by side even in an array
    isInternal: NotRequired[bool]  # private to a standard unit, so of no interest to a user
    conditions: NotRequired[list[Condition]]  # the variants round it, outermost first
    offsets: NotRequired[list[int]]  # of its bytes, in a variable of a task, which may lie apart


def renamed(leaf: Leaf, old: str, new: str) -> Leaf:
    """A copy, with another start to its path."""
    result = leaf.copy()
    result["path"] = new + leaf["path"].removeprefix(old)
    if "conditions" in leaf:
        result["conditions"] = [
            {**each, "tag": each["tag"] and new + each["tag"].removeprefix(old)}
            for each in leaf["conditions"]
        ]
    return result


def placed(leaves: Iterable[Leaf], address: int) -> Iterator[Leaf]:
    """Those of one value, which starts at this address."""
    for leaf in leaves:
        yield {**leaf, "address": address + leaf["address"]}


class Run(NamedTuple):
    """Memory that each instance of a task has."""

    symbol: str
    offset: int
    size: int


class Input(Leaf):
    """A scalar of a task's parameter."""

    isIndex: bool
    bytes: list[Run | None]


class Task(TypedDict):
    name: str
    digest: str
    handles: list[str]
    labels: list[str | None]
    reaches: list[list[str]]
    isStarted: bool
    back: list[Run] | None
    memory: list[Run]
    inputs: list[Input]


class Instances(TypedDict):
    shape: Leaf
    first: int
    count: int
    address: list[Run]
    tasks: dict[str, Task]


class Handles(TypedDict):
    sprites: dict[str, int]
    metasprites: list[str]
    metasprite_entries: list[int]
    screens: list[str]
    worlds: list[str]
    cells: list[str]  # with the colours of text
    songs: list[str]
    sounds: list[str]
    text_names: list[str]  # of passages and phrases
    frames: list[str]


class Unlinked(Handles):
    instances: dict[str, Instances]
    carried: dict[str, int]  # the runtime's variables that a reload keeps
    hasFrameLoop: bool


class State(Unlinked):
    leaves: list[Leaf]
    locals: dict[str, list[Leaf]]  # of tasks and call sites, by the names that they start with
    texts: dict[str, int]  # the literals that a task may refer to, in hexadecimal
    symbols: dict[str, int]
    kinds: dict[str, int]  # of the worlds' cells and objects
    levels: list[Level]  # for each of `worlds` but the first, which is none
