"""The error for anything that has run out: who uses it, and the likely way out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from nes_pascal.diagnostics.codes import Code
from nes_pascal.diagnostics.messages import Diagnostic, Failure, Locatable

LISTED = 4  # of each kind


class User(NamedTuple):
    kind: str  # in the plural, such as "routines"
    name: str
    size: int


class Shortage(NamedTuple):
    resource: str  # such as "ROM"
    unit: str  # in the plural
    used: int
    limit: int
    users: list[User]


class Overflow(Failure):
    shortage: Shortage


def largest_users(users: Iterable[User]) -> list[str]:
    """Each kind's total, and under it the largest of that kind."""
    kinds: dict[str, Counter[str]] = {}
    for kind, name, size in users:
        if size:
            kinds.setdefault(kind, Counter())[name] += size
    lines = []
    for kind, sizes in sorted(kinds.items(), key=lambda pair: -pair[1].total()):
        lines.append(f"{sizes.total():6} {kind}")
        lines += [f"{size:12} {name}" for name, size in sizes.most_common(LISTED)]
        lines += [f"{'':12} and {len(sizes) - LISTED} more"] if len(sizes) > LISTED else []
    return lines


def overflow(
    code: Code, at: Locatable, message: str, shortage: Shortage, ways_out: Mapping[str, str]
) -> Overflow:
    """`ways_out` has advice by kind. That of the largest kind which has any is given."""
    totals = Counter[str]()
    for user in shortage.users:
        totals[user.kind] += user.size
    advice = [ways_out[kind] for kind, size in totals.most_common() if size and kind in ways_out]
    lines = [f"the largest users, in {shortage.unit}:", *largest_users(shortage.users), *advice[:1]]
    failure = Overflow([Diagnostic(code, at.locate(), message, "\n".join(lines))])
    failure.shortage = shortage
    return failure
