"""The banks as bars, with a letter or a colour for each sort of contents."""

from collections import Counter
from itertools import groupby
from typing import Any, NamedTuple

from nes_pascal.banking.source import CROSSINGS
from nes_pascal.diagnostics.render import printable
from nes_pascal.report.banks import BOARD

Json = dict[str, Any]
WIDTH = 32  # in letters
NAMED = 3  # of a bank's largest contents


class Sort(NamedTuple):
    letter: str
    title: str
    kinds: tuple[str, ...] = ()


ART = Sort("a", "art and asset tables")  # takes every kind that no other does
SWITCHING = Sort("b", "board and far calls", (BOARD, CROSSINGS))
SORTS = (
    Sort("p", "Pascal", ("routines",)),
    Sort("c", "constants", ("constants",)),
    Sort("d", "data and texts", ("data", "texts")),
    ART,
    Sort("m", "music and sounds", ("music", "sounds")),
    Sort("r", "runtime and assembly", ("runtime", "assembly files")),
    SWITCHING,
)
_BY_KIND = {kind: sort for sort in SORTS for kind in sort.kinds}


class Bar(NamedTuple):
    """One bank, or a run of them that hold nothing of the game's."""

    title: str
    used: int
    limit: int
    contents: list[Json]  # largest first
    purpose: str = ""  # of banks that hold nothing of the game's

    @property
    def names(self) -> list[str]:
        own = (each for each in self.contents if sort_of(each) is not SWITCHING)
        return list(dict.fromkeys(each["name"] or each["kind"] for each in own))

    @property
    def summary(self) -> str:
        more = f", and {len(self.names) - NAMED} more" if len(self.names) > NAMED else ""
        return ", ".join(self.names[:NAMED]) + more or self.purpose


def sort_of(item: Json) -> Sort:
    return _BY_KIND.get(item["kind"], ART)


def by_sort(contents: list[Json]) -> dict[Sort, int]:
    sizes = Counter[Sort]()
    for each in contents:
        sizes[sort_of(each)] += each["bytes"]
    return {sort: sizes[sort] for sort in SORTS if sizes[sort]}


def totals(banks: list[Json]) -> dict[Sort, int]:
    return by_sort([each for bank in banks for each in bank["contents"]])


def _purpose(bank: Json) -> str:
    if bank["for_saves"]:
        return "saved games"
    return "free" if all(each["kind"] == BOARD for each in bank["contents"]) else ""


def bars(banks: list[Json]) -> list[Bar]:
    """The fixed bank comes first, since it is the one that can run out alone."""
    *numbered, fixed = banks
    found = [Bar("fixed", fixed["used"], fixed["limit"], fixed["contents"])]
    for purpose, run in groupby(numbered, _purpose):
        for own in [list(run)] if purpose else ([bank] for bank in run):
            title = "-".join(dict.fromkeys(str(own[end]["bank"]) for end in (0, -1)))
            used, limit = (sum(bank[key] for bank in own) for key in ("used", "limit"))
            sizes = Counter[tuple[str, str]]()
            for each in (each for bank in own for each in bank["contents"]):
                sizes[each["kind"], each["name"]] += each["bytes"]
            contents = [{"kind": k, "name": name, "bytes": n} for (k, name), n in sizes.items()]
            found.append(Bar(title, used, limit, contents, purpose))
    return found


def _letters(bar: Bar) -> str:
    letters, size = "", 0
    for sort, own in by_sort(bar.contents).items():
        size += own
        letters = letters.ljust(round(WIDTH * size / bar.limit), sort.letter)
    return letters.ljust(WIDTH, ".")


def as_lines(banks: list[Json]) -> list[str]:
    if not banks:
        return []
    rows = (
        f"{bar.title:6} {_letters(bar)} {bar.used / bar.limit:4.0%}  {printable(bar.summary)}"
        for bar in bars(banks)
    )
    key = (
        f"{sort.letter:>6} is {sort.title}: {size} bytes" for sort, size in totals(banks).items()
    )
    return ["", f"{'Banks':{WIDTH + 7}} Used  Largest", *rows, *key]
